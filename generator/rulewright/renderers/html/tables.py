"""What a random table's template needs: its cells as HTML, and what roll.js looks up."""

import json
import re

from markupsafe import Markup

from rulewright.figures.tables.random_table import Pending, RandomTable, TableRow, Text, as_printed
from rulewright.figures.variation import node_at
from rulewright.language.operations.sentences import Fit
from rulewright.markdown.escaping import literal
from rulewright.renderers.html.prose import cell_markdown
from rulewright.renderers.page_context import PageContext

# Marks the place of a roll while its row is read as Markdown. It is a noncharacter.
_ROLL = "\ufdd2"
_PLAIN = re.compile(rf"(?:[^\W_]|{_ROLL})+(?:,? (?:[^\W_]|{_ROLL})+)*")
_LONG_LIST = 20
# In letters: a line of a small book, and the faces with the space around them.
_LINE, _FACES = 72, 10
_ScriptPart = str | int | dict[str, object]


def table_values(table: RandomTable, context: PageContext, on_site: bool) -> dict[str, object]:
    def cell(text: Text, row: TableRow) -> Markup:
        printed = as_printed(text, lambda label: f"<i>{literal(label)}</i>")
        return cell_markdown(node_at(row.where, printed), context)

    def parts(text: Text) -> list[_ScriptPart]:
        """Plain text, with what roll.js is to put into it."""
        marked = "".join(p.replace(_ROLL, "") if isinstance(p, str) else _ROLL for p in text)
        plain = marked if _PLAIN.fullmatch(marked) else cell_markdown(marked, context).striptags()
        pending = (_for_script(p) for p in text if not isinstance(p, str))
        first, *rest = plain.split(_ROLL)
        return [p for p in [first, *(p for r in rest for p in (next(pending), r))] if p != ""]

    def columns(texts: list[Text]) -> list[_ScriptPart]:
        return [part for each in map(parts, texts) if each for part in [" · ", *each]][1:]

    def results(row: TableRow) -> str:
        if not row.rolled and all(isinstance(piece, str) for text in row.texts for piece in text):
            return ""
        return _as_json(columns(row.rolled or row.texts))

    def across() -> int:
        """On paper, a long list of short results is folded into columns."""
        if on_site or table.shows_chance or table.headings[1:] or len(table.rows) < _LONG_LIST:
            return 1
        lengths = sorted(len(cell(row.texts[0], row).striptags()) for row in table.rows)
        # The longest few may take two lines.
        return max(1, min(3, _LINE // (lengths[len(lengths) * 9 // 10] + _FACES)))

    rolled = table.rolls.choices if on_site else []
    choices = [[[float(c), columns(texts)] for c, texts in choice] for choice in rolled]
    as_json = _as_json(choices) if choices else ""
    return {"cell": cell, "results": results, "choices": as_json, "across": across()}


def _for_script(piece: Fit | Pending) -> _ScriptPart:
    if isinstance(piece, Fit):
        return {"article": piece.value}
    more = {key: getattr(piece, key) for key in ("count", "drawn", "last", "case")}
    more = {key: value for key, value in more.items() if value not in (None, "")}
    return {"choice": piece.choice, **more} if more else piece.choice


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
