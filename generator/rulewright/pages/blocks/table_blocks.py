"""Random tables as HTML, from the rules or from a page's own Markdown."""

import json
import re

from markupsafe import Markup

from rulewright.figures.block_keys import FRAME, NOTE
from rulewright.figures.tables.markdown_tables import markdown_tables
from rulewright.figures.tables.random_table import (
    Pending,
    RandomTable,
    TableRow,
    Text,
    random_table,
)
from rulewright.figures.tables.roll_headers import roll_in
from rulewright.figures.variation import node_at
from rulewright.game.ranges import read_faces
from rulewright.markdown.escaping import literal
from rulewright.pages.blocks.figure_frame import (
    FigureFrame,
    cell_markdown,
    cut_off_remarks,
    frame,
    render,
    reworded,
)
from rulewright.pages.context import Cell, PageContext
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key, Shape
from rulewright.support.problems import did_you_mean

_TABLE = Shape("a table block", {"name": Key("The table's name.", required=True), **NOTE, **FRAME})
# Marks the place of a roll while its row is read as Markdown. It is a noncharacter.
_ROLL = "\ufdd2"
_MARKUP = re.compile(r"[`&\\*_]|<\w")


def table_block(node: Node, context: PageContext) -> str:
    keys, tables = node.section(_TABLE), context.game.tables
    if (name := keys["name"].text()) not in tables:
        keys["name"].fail(f'there is no table called "{name}"', did_you_mean(name, tables))
    made = random_table(context.game, tables[name], context.templates.words)
    return _html(made, frame(keys, tables[name].title, context, "table", name=name), context)


def dice_table(header: list[Cell], rows: list[list[Cell]], context: PageContext) -> str | None:
    first, *rest = ([node_at(c.where, c.text.strip()) for c in row] for row in [header, *rows])
    top = first if any(heading.value for heading in first) or not rest else rest[0]
    if not roll_in(top[0]):
        return None
    # Faces are read as a reader sees them, so they may be bold or come from a `calc:`.
    for place in (n for n, heading in enumerate(top) if roll_in(heading)):
        for row in rest:
            if _MARKUP.search(row[place].text()):
                seen = cell_markdown(row[place], context).striptags()
                if read_faces(seen, 0):
                    row[place] = reworded(row[place], seen)
    figures = []
    for made in markdown_tables(context.game, first, rest, context.templates.words):
        roll = made.roll_heading.text() if made.roll_heading else made.roll
        name = " ".join([roll, *(heading.text() for heading in made.headings[:1])])
        figures.append(_html(made, frame({}, "", context, "table", name=name), context))
    return "".join(figures) or None


def _html(table: RandomTable, framed: FigureFrame, context: PageContext) -> str:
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
    return render(
        "table",
        context,
        table=table,
        frame=framed,
        cell=cell,
        results=results,
        choices=json.dumps(choices, ensure_ascii=False) if choices else "",
        remarks=cut_off_remarks(table.rolls.cut_off, context),
    )
