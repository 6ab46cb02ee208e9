"""The levels block: expressions tabulated over a range."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME, NOTE
from rulewright.figures.level_table import LevelTable, level_table
from rulewright.figures.text.assumptions import cut_off_remarks
from rulewright.game.model import Ruleset
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "a levels block",
    {
        "rows": Key("A name and its range, such as {level: 1..10}.", required=True),
        "columns": Key("Headings, each with an expression or with texts by row.", required=True),
        "signed": Key("The headings of columns whose numbers take a +."),
        "record": Key("A record whose fields the rows and columns may name."),
        "with": Key("The record's fields that stay the same in every row."),
        **NOTE,
        **FRAME,
    },
)


@dataclass(frozen=True)
class LevelsFigure(CaptionedFigure):
    template = "figures/levels.html"

    table: LevelTable
    remarks: list[str]


def _figure(given: BlockInput) -> LevelsFigure:
    table = level_table(given.game, given.keys, given.words)
    caption = given.caption("", " ".join(column.heading for column in table.columns[:2]))
    return LevelsFigure(caption, table, cut_off_remarks(table.cut_off, given.words))


def _is_one(text: str, game: Ruleset, games: Mapping[str, Ruleset]) -> bool:
    return bool(re.search(r"(?m)^\s*(rows|columns):", text))


LEVELS = Block("levels", _KEYS, _figure, subject_keys=("rows",), recognises=_is_one)
