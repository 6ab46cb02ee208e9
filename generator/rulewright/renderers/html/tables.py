"""What a random table's template needs: its cells as HTML, and what roll.js looks up."""

import json

from markupsafe import Markup

from rulewright.figures.tables.random_table import Pending, RandomTable, TableRow, Text
from rulewright.figures.variation import node_at
from rulewright.markdown.escaping import literal
from rulewright.renderers.html.prose import cell_markdown
from rulewright.renderers.page_context import PageContext

# Marks the place of a roll while its row is read as Markdown. It is a noncharacter.
_ROLL = "\ufdd2"


def table_values(table: RandomTable, context: PageContext) -> dict[str, object]:
    def cell(text: Text, row: TableRow) -> Markup:
        pieces = (p if isinstance(p, str) else f"<i>{literal(p.label)}</i>" for p in text)
        return cell_markdown(node_at(row.where, "".join(pieces)), context)

    def parts(text: Text) -> list[str | int]:
        """Plain text, with the places of the choices that go in it."""
        marked = "".join(p.replace(_ROLL, "") if isinstance(p, str) else _ROLL for p in text)
        plain = marked if marked.isalnum() else cell_markdown(marked, context).striptags()
        pending = iter(p.choice for p in text if isinstance(p, Pending))
        first, *rest = plain.split(_ROLL)
        return [p for p in [first, *(p for r in rest for p in (next(pending), r))] if p != ""]

    def results(row: TableRow) -> str:
        if not any(isinstance(piece, Pending) for text in row.texts for piece in text):
            return ""
        cells = [part for text in row.texts for part in [" · ", *parts(text)]]
        return json.dumps(cells[1:], ensure_ascii=False)

    choices = [[[float(c), parts(text)] for c, text in choice] for choice in table.rolls.choices]
    as_json = json.dumps(choices, ensure_ascii=False) if choices else ""
    return {"cell": cell, "results": results, "choices": as_json}
