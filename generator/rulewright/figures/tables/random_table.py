"""A random table of the rules, as a figure and as printed rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rulewright.figures.tables.row_rolls import RowRolls
from rulewright.figures.tables.rows import TableRow, as_printed
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.game.model import Ruleset, Table
from rulewright.language.operations import Sentences
from rulewright.source.nodes import Node


@dataclass(frozen=True)
class RandomTable:
    """A sentence has no `roll`, and one row."""

    roll: str
    # Markdown.
    headings: Sequence[Node]
    rows: list[TableRow]
    rolls: RowRolls
    # Markdown: what heads the faces, where the author put words around the roll.
    roll_heading: Node | None = None
    shows_chance: bool = True
    # The roll as an expression, where the author spelt it otherwise.
    expression: str = ""


def random_table(game: Ruleset, table: Table, words: Words, gm: bool) -> RandomTable:
    rolls = RowRolls(game, words, gm)
    headings = table.headings or [node_at(table.rule.where, words("table.result"))]
    return RandomTable(table.roll, headings, rolls.rows(table), rolls, None, table.shows_chance)


def is_generator(table: Table) -> bool:
    """Whether its rows are printed otherwise than they are typed."""
    has_blanks = any(blank.table and not blank.is_called for blank in table.blanks)
    has_labels = any(row.shown_as for row in table.rows)
    return has_blanks or has_labels or table.is_sentence or bool(table.entries)


@lru_cache(maxsize=8)
def printed_rows(game: Ruleset, table: Table, words: Words, gm: bool) -> list[str]:
    """The Markdown of each row, for a card or a label."""

    def label(text: str) -> str:
        return f"<i>{Sentences.ESCAPE.function(text)}</i>"

    rows = RowRolls(game, words, gm).rows(table)
    return [str(Sentences.COLUMNS.function(*(as_printed(t, label) for t in r.texts))) for r in rows]
