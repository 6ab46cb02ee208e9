"""A line plot of an odds table, as coordinates that a template draws."""

import math
import textwrap
from dataclasses import dataclass
from fractions import Fraction

from rulewright.figures.odds.table import OddsTable
from rulewright.figures.text.numbers import number, percent
from rulewright.figures.text.words import Words
from rulewright.source.nodes import Node

# Each line has a marker of its own, so that colour is never all that tells them apart.
_MOST_LINES = 8

# Small enough that its text is still legible when the drawing is as wide as a phone.
_WIDTH, _HEIGHT = 400, 250
_RIGHT, _TOP, _BOTTOM = 390, 10, 208
# The label of the upright axis: the letters that fit along it, and its lines and their height.
_UPRIGHT_LETTERS, _MOST_UPRIGHT_LINES, _LINE_HEIGHT = 30, 3, 15
_INSET = 12
_LETTER_WIDTH = 7
_MOST_MARKERS = 25
_MOST_LEVELS = 5


@dataclass(frozen=True)
class Tick:
    at: float
    label: str


@dataclass(frozen=True)
class PlotLine:
    label: str
    # SVG path data. It breaks where the rule refuses an input.
    path: str
    markers: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Plot:
    x_label: str
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    lines: tuple[PlotLine, ...]
    # Its lines, each at its distance from the left edge.
    y_label: tuple[Tick, ...]
    # What the lines vary by. Empty for one line, which the upright axis names.
    legend: str
    left: int
    width: int = _WIDTH
    height: int = _HEIGHT
    top: int = _TOP
    right: int = _RIGHT
    bottom: int = _BOTTOM


def plot(table: OddsTable, words: Words, asked: Node) -> Plot:
    """One line for each column, against the rows."""
    _check(table, asked)
    cells = table.drawn_cells()
    chances = all(cell.is_chance for cell in cells)
    levels = _levels([cell.value for cell in cells] + [Fraction(0)] * chances)
    write = percent if chances else number
    marks = [write(level, words) for level in levels]
    said = _y_label(table, chances, words)
    upright = textwrap.wrap(said, _UPRIGHT_LETTERS, max_lines=_MOST_UPRIGHT_LINES, placeholder="…")
    left = len(upright) * _LINE_HEIGHT + max(map(len, marks)) * _LETTER_WIDTH + _INSET + 4
    across = _across(table, left)

    def height(value: Fraction) -> float:
        share = (value - levels[0]) / (levels[-1] - levels[0])
        return round(float(_BOTTOM - share * (_BOTTOM - _TOP)), 1)

    lines = []
    for index, label in enumerate(table.columns[: table.drawn]):
        column = [row.cells[index] for row in table.rows]
        points = sorted(zip(across, column, strict=True), key=lambda point: point[0])
        lines.append(
            _line(label, [(x, height(cell.value)) if cell else None for x, cell in points])
        )
    return Plot(
        x_label=table.row_headings[0],
        x_ticks=_x_ticks(table, across),
        y_ticks=tuple(map(Tick, map(height, levels), marks)),
        lines=tuple(lines),
        y_label=tuple(Tick(n * _LINE_HEIGHT - 2, line) for n, line in enumerate(upright, 1)),
        legend=table.column_heading or (table.unheaded if lines[1:] else ""),
        left=left,
    )


def _y_label(table: OddsTable, chances: bool, words: Words) -> str:
    kind = words("odds.chance" if chances else "odds.mean")
    named = table.measure if table.column_heading or table.drawn > 1 else table.columns[0]
    if not named or kind.casefold() in named.casefold():
        return named or kind
    return words("odds.chance_of" if chances else "odds.mean_of", name=named)


def _check(table: OddsTable, asked: Node) -> None:
    if len(table.row_headings) > 1 or len(table.rows) < 2:
        fix = 'Vary one input with "rows", and any other with "columns".'
        asked.fail("a plot needs one input with several choices along its foot", fix)
    if table.drawn > _MOST_LINES:
        fix = 'Ask about a few tests with "of", or use "view: mean" or "show: heat_map".'
        asked.fail(
            f"this plot would have {table.drawn} lines, over the limit of {_MOST_LINES}", fix
        )
    if len({cell.is_chance for cell in table.drawn_cells()}) > 1:
        asked.fail("a plot can't show both chances and means", "Use a block for each.")


def _across(table: OddsTable, left: int) -> list[float]:
    """Numbers stand to scale; words stand evenly."""
    numbers = [row.values[0] for row in table.rows]
    places = [n if isinstance(n, int | Fraction) else i for i, n in enumerate(numbers)]
    low, high = min(places), max(places)
    longest = max(len(row.labels[0]) for row in table.rows)
    inset = min(max(_INSET, longest * _LETTER_WIDTH // 2), (_RIGHT - left) // 4)
    span = _RIGHT - left - 2 * inset
    return [round(float(left + inset + span * (p - low) / (high - low or 1)), 1) for p in places]


def _levels(values: list[Fraction]) -> list[Fraction]:
    """Round, evenly spaced values that take in all of these."""
    low, high = min(values), max(values)
    high += low == high
    step = Fraction(1, 100)
    while True:
        for factor in (1, 2, 5):
            first, last = math.floor(low / (step * factor)), math.ceil(high / (step * factor))
            if last - first <= _MOST_LEVELS:
                return [step * factor * n for n in range(first, last + 1)]
        step *= 10


def _line(label: str, points: list[tuple[float, float] | None]) -> PlotLine:
    moves = [
        f"{'L' if before else 'M'}{point[0]} {point[1]}"
        for before, point in zip([None, *points], points, strict=False)
        if point
    ]
    every = math.ceil(len(points) / _MOST_MARKERS)
    return PlotLine(label, "".join(moves), tuple(point for point in points[::every] if point))


def _x_ticks(table: OddsTable, across: list[float]) -> tuple[Tick, ...]:
    """Every label if they fit; or else those of round numbers; or else as many as will."""
    ticks = sorted(
        (
            (Tick(x, row.labels[0]), row.values[0])
            for x, row in zip(across, table.rows, strict=True)
        ),
        key=lambda pair: pair[0].at,
    )
    for step in (1, 2, 5, 10, 20, 50, 100, 200, 500):
        chosen = [tick for tick, value in ticks if type(value) is int and value % step == 0]
        if len(chosen) > 2 and len(_spaced(chosen)) == len(chosen):
            return tuple(chosen)
    return _spaced([tick for tick, _ in ticks])


def _spaced(ticks: list[Tick]) -> tuple[Tick, ...]:
    """Leaves out each label that would run into the one before it."""
    kept = ticks[:1]
    for tick in ticks[1:]:
        if tick.at - kept[-1].at >= (len(tick.label + kept[-1].label) / 2 + 1) * _LETTER_WIDTH:
            kept.append(tick)
    return tuple(kept)
