"""Ordinary Markdown tables that are random tables: those whose first header names a roll."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from rulewright.checks.tables import coverage_problems
from rulewright.engine.exact.odds import Distribution
from rulewright.figures.tables.random_table import RandomTable
from rulewright.figures.tables.roll_headers import (
    ROLL,
    bare,
    has_own_words,
    in_d,
    is_roll,
    roll_in,
    says_roll,
    with_d,
)
from rulewright.figures.tables.row_rolls import TABLE_CALL, RowRolls
from rulewright.figures.tables.rows import TableRow, Text, chance_of, faces_label, result_of
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.game.model import Ruleset
from rulewright.game.ranges import read_faces, with_hyphens
from rulewright.language.values import Span
from rulewright.source.nodes import Node
from rulewright.support.problems import Problem, Problems, RulewrightError

_LIKE_FACES = re.compile(r"(?=.*\d)[-+−–—/,.\s\d]+")
_STARTS_WITH_DIGIT = re.compile(r"[-+]?\d")
_COMMON_DASHES = "-−–—‐‑"
_BRACES = re.compile(r"(?<![{\\])\{([^{}]+)\}(?!\})")

Rows = list[list[Node]]


@dataclass
class _Columns:
    """A roll's column, with those after it up to the next roll."""

    header: list[Node]
    rows: Rows

    @property
    def roll(self) -> str:
        return roll_in(self.header[0])

    def odds(self, rolls: RowRolls) -> Distribution:
        return rolls.odds_of(node_at(self.header[0].where, _typed(self.roll)))

    def faces(self, row: list[Node]) -> tuple[Span, ...] | None:
        die = re.fullmatch(r"1?d(\d+)", self.roll.lower().replace("%", "100"))
        return read_faces(bare(row[0]), int(die[1]) if die else 0)

    def spans(self) -> list[Span]:
        return [span for row in self.rows for span in self.faces(row) or ()]

    def misread(self) -> list[Node]:
        """The first cells that start as faces do, but are neither faces nor dice."""
        firsts = (row[0] for row in self.rows if not (self.faces(row) or is_roll(row[0])))
        return [
            first
            for first in firsts
            if _STARTS_WITH_DIGIT.match(with_hyphens(bare(first)))
            or _LIKE_FACES.fullmatch(bare(first))
        ]

    def carries_on_from(self, other: "_Columns") -> bool:
        if self.roll.lower() != other.roll.lower() or len(self.header) != len(other.header):
            return False
        first = self.spans()[0]
        face = first.high if first.low is None else first.low
        return not any(face is None or face in span for span in other.spans())


def markdown_tables(
    game: Ruleset, header: list[Node], rows: Rows, words: Words, gm: bool
) -> list[RandomTable]:
    """None for an ordinary table; several if they are side by side, or stacked."""
    typed = {}

    def read(cell: Node) -> Node:
        typed[plain := in_d(cell, words)] = cell
        return plain

    header = [*map(read, header)]
    rows = [[*map(read, row)] if roll_in(in_d(row[0], words)) else row for row in rows]
    if all(plain is cell for plain, cell in typed.items()):
        return _read(game, header, rows, words, gm)
    try:
        return [_as_typed(table, typed) for table in _read(game, header, rows, words, gm)]
    except RulewrightError as error:
        # Earlier releases took it for an ordinary table, so it must still build.
        raise RulewrightError(*(replace(p, severity="warning") for p in error.problems)) from None


def _as_typed(table: RandomTable, typed: dict[Node, Node]) -> RandomTable:
    texts = {plain.text(): cell.text() for plain, cell in typed.items()}
    rows = [
        row
        if row.chance is not None
        else replace(row, texts=[[texts.get(str(t[0]), t[0])] for t in row.texts])
        for row in table.rows
    ]
    worded = table.roll_heading and typed.get(table.roll_heading, table.roll_heading)
    headings = [typed.get(each, each) for each in table.headings]
    return replace(
        table,
        rows=rows,
        headings=headings,
        roll_heading=worded,
    )


def _read(
    game: Ruleset, header: list[Node], rows: Rows, words: Words, gm: bool
) -> list[RandomTable]:
    reader, found = _TableReader(game, words, gm), []
    # A row of dice stays a label if the table is sound that way, as when a header is repeated.
    whole, stacked = [[header, *rows]], _stacked(header, rows)
    for reading in [whole] if stacked == whole else [whole, stacked]:
        try:
            if tables := reader.tables(reading):
                return tables
        except RulewrightError as error:
            found = list(error.problems)
    if not found:
        return []
    if not reader.refuses_plainest_reading(header, rows):
        found = [replace(problem, severity="warning") for problem in found]
    raise RulewrightError(*found)


def _stacked(header: list[Node], rows: Rows) -> list[Rows]:
    """Cut before each row of dice that has faces under it."""
    starts = [n for n, row in enumerate(rows) if roll_in(row[0])] + [len(rows)]
    cuts = [
        start
        for start, end in pairwise(starts)
        if _Columns(rows[start], rows[start + 1 : end]).spans()
    ]
    first, *rest = (rows[start:end] for start, end in pairwise([0, *cuts, len(rows)]))
    return [[header, *first]] * bool(first or any(cell.value for cell in header)) + rest


@dataclass(frozen=True)
class _TableReader:
    game: Ruleset
    words: Words
    gm: bool

    def tables(self, stacked: list[Rows], *, strictly: bool = True) -> list[RandomTable]:
        """Unless it reads `strictly`, a first cell such as "2nd floor" is a label."""
        groups: list[_Columns] = []
        for header, *rows in stacked:
            if not roll_in(header[0]):
                return []
            for group in self._side_by_side(header, rows):
                if len(group.header) < 2 or not self._is_rolled(group):
                    return []
                if not (group.spans() or strictly):
                    return []
                if groups and group.spans() and group.carries_on_from(groups[-1]):
                    groups[-1].rows += group.rows
                else:
                    groups.append(group)
        tables, faults = [], Problems()
        for group in groups:
            with faults.collecting():
                _refuse_misread(group, strictly)
                tables.append(_table(group, RowRolls(self.game, self.words, self.gm)))
        faults.raise_errors()
        return tables

    def refuses_plainest_reading(self, header: list[Node], rows: Rows) -> bool:
        """Only such a fault is an error: one under dice alone, among rows with common dashes.

        Any other table can be shown as written, and published pages rely on that.
        """

        def plain(cell: Node) -> Node:
            rare = (c for c in cell.text() if c not in _COMMON_DASHES and with_hyphens(c) == "-")
            return node_at(cell.where, "label") if any(rare) else cell

        faults = Problems()
        if is_roll(header[0]):
            with faults.collecting():
                self.tables([[header, *(list(map(plain, row)) for row in rows)]], strictly=False)
        return bool(faults.errors)

    def _side_by_side(self, header: list[Node], rows: Rows) -> Iterator[_Columns]:
        # An empty column often parts two tables.
        used = [n for n in range(len(header)) if any(row[n].value for row in [header, *rows])]
        header, *rows = ([row[n] for n in used] for row in [header, *rows])
        places = range(len(header))
        header = [header[0] if _carries_on_unnamed(header, rows, n) else header[n] for n in places]
        starts = [0, *(n for n in places[1:] if self._starts_table(header, rows, n)), len(header)]
        for start, end in pairwise(starts):
            own = [row[start:end] for row in rows if any(cell.value for cell in row[start:end])]
            yield _Columns(header[start:end], own)

    def _starts_table(self, header: list[Node], rows: Rows, place: int) -> bool:
        """A column of damage may be headed d6 too, but has no faces under it and nothing after."""
        column = _Columns(header[place:], [row[place:] for row in rows])
        if not (column.roll and header[place + 1 :] and column.spans()):
            return False
        return is_roll(header[place]) or (not is_roll(header[0]) and self._is_rolled(column))

    def _is_rolled(self, group: _Columns) -> bool:
        """Words may make dice something else, as in "Damage (d6)". Then the rows must tell."""
        if is_roll(group.header[0]):
            return bool(group.spans() or group.misread())
        firsts = [bare(row[0]) for row in group.rows if group.faces(row)]
        others = [row for row in group.rows if not group.faces(row) and row[-1].value]
        if len(firsts) <= len(others):
            return False
        totals = group.odds(RowRolls(self.game, self.words)).totals.keys()
        spans = group.spans()
        if min(totals) > 0 and any(with_hyphens(first)[0] in "+-" for first in firsts):
            return False
        covered = sum(any(total in span for span in spans) for total in totals)
        rolled = sum(any(total in span for total in totals) for span in spans)
        is_most = 2 * covered > len(totals) and 2 * rolled > len(spans)
        return is_most or (says_roll(group.header[0]) and covered > 0)


def _carries_on_unnamed(header: list[Node], rows: Rows, place: int) -> bool:
    """Where the faces go on in a later column, its header is often left empty."""
    if bare(header[place]) or not header[place + 1 :]:
        return False
    first, column = (
        _Columns(header[:1], [row[n:] for row in rows if row[n].value]) for n in (0, place)
    )
    return (
        bool(column.rows) and all(map(column.faces, column.rows)) and column.carries_on_from(first)
    )


def _refuse_misread(group: _Columns, strictly: bool) -> None:
    fix = "Write a face or a range from low to high, such as 4, 1-3 or 10+."
    problems = []
    for first in group.misread():
        message = f'"{bare(first)}" names no faces of a die'
        if _LIKE_FACES.fullmatch(bare(first)):
            problems.append(Problem(first.where, message, fix))
        elif strictly:
            problems.append(Problem(first.where, message, f"{fix} Start a label with a word."))
    if problems:
        raise RulewrightError(*problems)


def _table(group: _Columns, rolls: RowRolls) -> RandomTable:
    heading, *headings = group.header
    rolled = group.odds(rolls)
    rows, covered = [], []
    for row in group.rows:
        first, faces = row[0], group.faces(row)
        if faces:
            texts = [_text(cell, rolls) for cell in row[1:]]
            chance = chance_of(faces, rolled)
            results = [result_of(chance, texts, faces)]
            rows.append(TableRow(faces_label(bare(first)), texts, chance, first.where, results))
            covered.append((faces, first.where))
        else:
            rows.append(TableRow("", [[cell.text()] for cell in row], None, first.where))
    if problems := list(coverage_problems(rolled.totals, covered, heading.where)):
        raise RulewrightError(*problems)
    worded = heading if has_own_words(heading) else None
    return RandomTable(group.roll, headings, rows, rolls, worded, expression=_typed(group.roll))


def _text(cell: Node, rolls: RowRolls) -> Text:
    """Braces are text, unless they hold a roll or one of the game's tables."""
    pieces: Text = []
    for place, piece in enumerate(_BRACES.split(cell.text())):
        call = TABLE_CALL.fullmatch(piece)
        if place % 2 == 0:
            pieces.append(piece)
        elif call and call[1] in rolls.game.tables:
            pieces.append(rolls.hole(node_at(cell.where, piece)))
        elif ROLL.fullmatch(with_d(piece.strip(), rolls.words)):
            pieces.append(rolls.hole(node_at(cell.where, _typed(with_d(piece, rolls.words)))))
        else:
            pieces.append(f"{{{piece}}}")
    return pieces


def _typed(roll: str) -> str:
    return roll.lower().replace("f", "F")
