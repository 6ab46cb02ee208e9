"""The table block: a random table from the rules, with each row's chance."""

from dataclasses import dataclass, replace

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME, NOTE
from rulewright.figures.tables.random_table import RandomTable, random_table
from rulewright.figures.text.assumptions import cut_off_remarks
from rulewright.source.shapes import Key, Shape
from rulewright.support.problems import did_you_mean

_KEYS = Shape(
    "a table block",
    {
        "name": Key("The table's name.", required=True),
        "chance": Key("Whether to show the Chance column. Left out, the table says."),
        **NOTE,
        **FRAME,
    },
)


@dataclass(frozen=True)
class TableFigure(CaptionedFigure):
    template = "figures/table.html"

    table: RandomTable
    remarks: list[str]


def _figure(given: BlockInput) -> TableFigure:
    keys, tables = given.keys, given.game.tables
    if (name := keys["name"].text()) not in tables:
        keys["name"].fail(f'there is no table called "{name}"', did_you_mean(name, tables))
    made = random_table(given.game, tables[name], given.words, given.gm)
    if "chance" in keys:
        made = replace(made, shows_chance=keys["chance"].flag())
    remarks = cut_off_remarks(made.rolls.cut_off, given.words)
    return TableFigure(given.caption(tables[name].title, name), made, remarks)


TABLE = Block("table", _KEYS, _figure, subject_keys=("name",))
