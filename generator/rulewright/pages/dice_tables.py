"""The figures of a page's own Markdown table, if its first header names a roll."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.blocks.block import Caption
from rulewright.blocks.table import TABLE, TableFigure
from rulewright.figures.tables.markdown_tables import markdown_tables
from rulewright.figures.tables.roll_headers import in_d, roll_in
from rulewright.figures.text.assumptions import cut_off_remarks
from rulewright.figures.variation import node_at
from rulewright.game.ranges import read_faces
from rulewright.pages.pipe_tables import PipeTable
from rulewright.renderers.html.prose import cell_markdown
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.pdf import PdfRenderer
from rulewright.renderers.rewording import reworded

_MARKUP = re.compile(r"[`&\\*_]|<\w")


def dice_tables(table: PipeTable, context: PageContext) -> Iterator[TableFigure]:
    rows = [table.header, *table.rows]
    first, *rest = ([node_at(c.where, c.text.strip()) for c in row] for row in rows)
    top = first if any(heading.value for heading in first) or not rest else rest[0]
    headings = [in_d(heading, context.templates.words) for heading in top]
    if not roll_in(headings[0]):
        return
    # Faces are read as a reader sees them, so they may be bold or come from a `calc:`.
    in_html = context if context.renderer.writes_html else replace(context, renderer=PdfRenderer())
    for place in (n for n, heading in enumerate(headings) if roll_in(heading)):
        for row in rest:
            if _MARKUP.search(row[place].text()):
                seen = cell_markdown(row[place], in_html).striptags()
                if read_faces(seen, 0):
                    row[place] = reworded(row[place], seen)
    for made in markdown_tables(context.game, first, rest, context.templates.words, context.gm):
        roll = made.roll_heading.text() if made.roll_heading else made.roll
        name = " ".join([roll, *(heading.text() for heading in made.headings[:1])])
        remarks = cut_off_remarks(made.rolls.cut_off, context.templates.words)
        yield TableFigure(Caption("", f"{TABLE.name} {name}"), made, remarks)
