"""Gaps and overlaps in the typed dice tables that a build doesn't check."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rulewright.figures.tables.markdown_tables import markdown_tables
from rulewright.figures.tables.roll_headers import roll_in
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.game.load import empty_game
from rulewright.game.model import Ruleset
from rulewright.project.prose.passages import UNREAD, TypedTable
from rulewright.source.nodes import Node
from rulewright.support.problems import Problem, Problems

_ROLL_COLUMN = re.compile(r"(?:(?:die|dice) )?(?:roll|result|total)|die|dice", re.IGNORECASE)
_CHANGED_ROLL = re.compile(r"\b(?:add|subtract|modif|bonus|penalt|each|twice)", re.IGNORECASE)
_HOW_TO_KEEP = "If you mean it, put <!-- as written --> on a line above the table."


@cache
def _plain_dice() -> tuple[Ruleset, Words]:
    return empty_game(), Words()


def gaps_and_overlaps(table: TypedTable, *, is_built: bool) -> Iterator[Problem]:
    # Braces would be rolled, and only the faces matter here.
    header, *rows = (
        [node_at(cell.at(), cell.words.replace("{", "(")) for cell in row] for row in table.rows
    )
    if roll_in(header[0] if any(cell.value for cell in header) or not rows else rows[0][0]):
        if is_built and not table.is_html:
            return
    elif roll := _roll_above(table, header[0]):
        header[0] = node_at(header[0].where, roll)
    else:
        return
    firsts = [row[0].text() for row in rows]
    # Two single faces are a roll's special cases, such as 1 and 20, and no whole table.
    if any(UNREAD in first for first in firsts) or (len(rows) < 3 and "".join(firsts).isdigit()):
        return
    game, words = _plain_dice()
    faults = Problems()
    with faults.collecting():
        markdown_tables(game, header, rows, words, gm=True)
    overlaps = [fault for fault in faults if "overlaps" in fault.message]
    gaps = [fault for fault in faults if "has a gap" in fault.message]
    # Any other fault, such as a row of 0 on a d10, shows that the dice are read in another way.
    is_understood = len(overlaps) + len(gaps) == len(list(faults))
    for fault in overlaps + gaps * is_understood:
        yield replace(fault, fix=f"{fault.fix} {_HOW_TO_KEEP}".strip(), severity="warning")


def _roll_above(table: TypedTable, top: Node) -> str:
    """For a column that is headed only "Roll", the dice that the words above it name."""
    if not _ROLL_COLUMN.fullmatch(top.text()) or _CHANGED_ROLL.search(table.lead):
        return ""
    return roll_in(node_at(top.where, table.lead)) if UNREAD not in table.lead else ""
