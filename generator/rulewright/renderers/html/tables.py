"""What a random table's template needs: its cells as HTML, and what roll-button.js looks up."""

from markupsafe import Markup

from rulewright.figures.tables.random_table import RandomTable
from rulewright.figures.tables.rows import TableRow, Text, as_printed
from rulewright.figures.variation import node_at
from rulewright.markdown.escaping import literal
from rulewright.renderers.html.own_roll_script import OWN_SCRIPT, PlainRollLookup
from rulewright.renderers.html.prose import cell_markdown, secret_tag
from rulewright.renderers.html.roll_lookup import RollLookup
from rulewright.renderers.page_context import PageContext

_LONG_LIST = 20
# In letters: a line of a small book, and the faces with the space around them.
_LINE, _FACES = 72, 10


def table_values(table: RandomTable, context: PageContext, on_site: bool) -> dict[str, object]:
    def cell(text: Text, row: TableRow) -> Markup:
        printed = as_printed(text, lambda label: f"<i>{literal(label)}</i>")
        made = cell_markdown(node_at(row.where, printed), context)
        if not (row.is_secret and text is row.texts[0]):
            return made
        words = made.removesuffix("</p>")
        return words + secret_tag(context) + made[len(words) :]

    def across() -> int:
        """On paper, a long list of short results is folded into columns."""
        if on_site or table.shows_chance or table.headings[1:] or len(table.rows) < _LONG_LIST:
            return 1
        lengths = sorted(len(cell(row.texts[0], row).striptags()) for row in table.rows)
        # The longest few may take two lines.
        return max(1, min(3, _LINE // (lengths[len(lengths) * 9 // 10] + _FACES)))

    lookup = (PlainRollLookup if context.templates.find(OWN_SCRIPT) else RollLookup)(table, context)
    choices = lookup.whole() if on_site else ""
    return {"cell": cell, "results": lookup.row, "choices": choices, "across": across()}
