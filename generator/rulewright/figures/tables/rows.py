"""A random table's rows, and what a tap on Roll can give, as plain data."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulewright.engine.exact.odds import Distribution
from rulewright.game.ranges import with_hyphens
from rulewright.language.operations.sentences import Fit
from rulewright.language.values import Numeric, Span
from rulewright.support.locations import Location

_DASH_BETWEEN = re.compile(r"(?<=\d)\s*(?:-|\.\.)\s*(?=[-+]?\d)")


@dataclass(frozen=True)
class Pending:
    """Dice, or another table, that a row's text leaves to be rolled."""

    label: str
    # Its place in `RowRolls.choices`, and that of the choice of how many times it is rolled.
    choice: int | None = None
    count: int | None = None
    # The table that it draws from. No row of that comes up twice in the row that holds this.
    drawn: str = ""
    last: str = ""
    case: str = ""


# Markdown, in pieces.
Text = list[str | Fit | Pending]


@dataclass(frozen=True)
class RollResult:
    """One thing that Roll can give."""

    chance: Fraction
    # One for each column.
    texts: tuple[tuple[str | Fit | Pending, ...], ...]
    # What the dice come to when it is given.
    totals: tuple[Span, ...] = ()
    # In a table, the place of the first row that reads as its own does. A draw takes all of them.
    row: int = 0
    # Only in the GM's edition, which tags it.
    is_secret: bool = False


@dataclass(frozen=True)
class RollChoice:
    """What a blank may be filled with. `roll` is its dice, where it has some to show."""

    name: str
    roll: str
    results: tuple[RollResult, ...]


@dataclass(frozen=True)
class TableRow:
    faces: str
    texts: list[Text]
    # None for a row that is only a label.
    chance: Fraction | None
    where: Location
    # A row that quotes the roll has one for each total.
    results: Sequence[RollResult] = ()

    @property
    def is_secret(self) -> bool:
        return any(each.is_secret for each in self.results)


def result_of(chance: Fraction, texts: list[Text], totals: tuple[Span, ...]) -> RollResult:
    return RollResult(chance, tuple(map(tuple, texts)), totals)


def as_printed(text: Text, label: Callable[[str], str]) -> str:
    """Its Markdown, with `label` setting what is left to be rolled."""
    pieces = (label(p.label) if isinstance(p, Pending) else p for p in text)
    return "".join(piece if isinstance(piece, str) else piece.value for piece in pieces)


def chance_of(faces: Sequence[Span], rolled: Distribution) -> Fraction:
    if all(span.low == span.high for span in faces):
        totals: set[Numeric | None] = {span.low for span in faces}
    else:
        totals = {total for total in rolled.totals if any(total in span for span in faces)}
    return Fraction(sum(rolled.chances.get(n, 0) for n in totals if n is not None))


def faces_label(written: str) -> str:
    """A range as a typesetter would set it."""
    label = with_hyphens(written.strip())
    dash = "\N{HORIZONTAL ELLIPSIS}" if label.startswith("-") else "–"
    return _DASH_BETWEEN.sub(dash, label).replace("-", "−")
