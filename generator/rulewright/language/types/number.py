"""`number`, and ranges such as `1..20`. A field holds a whole one; an expression may give any."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from rulewright.language.errors import Fault
from rulewright.language.types.appearance import Drawing
from rulewright.language.types.base import Clues, Fail, Graded, Sort, ValueType
from rulewright.language.values import Data, Numeric, Span, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problems

_END = rf"\s*([-+]?[0-9]{{1,{limits.NUMBER_DIGITS}}})?\s*"
_RANGE = re.compile(rf"{_END}(?:\.\.|…){_END}")

# How far `check` goes where a range has no end.
_FAR = 1_000
# In round n, a claim goes this far from the number nearest to zero.
_DISTANCES = (0, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
# A range of no more than this is covered from the first round.
_SHORT_RANGE = 100

# Pips and ladders have a place for each value.
_MOST_DRAWN = 60
_USUAL_PIPS = 10


@dataclass(frozen=True)
class Number(Graded):
    low: int | None = None
    high: int | None = None

    keyword = "number"
    mistaken_for = ("int", "integer")
    noun = "a number"
    sort: ClassVar[Sort | None] = "whole"
    is_checked = True
    fits_a_cell = True

    @property
    def span(self) -> Span:
        return Span(self.low, self.high)

    @property
    def _is_open(self) -> bool:
        return self.low is None and self.high is None

    @property
    def takes(self) -> str:
        return self.noun if self._is_open else f"a whole number in {self.span}"

    @property
    def declaration(self) -> str:
        return self.keyword if self._is_open else str(self.span)

    def read(self, node: Node, problems: Problems) -> Data:
        value = node.whole()
        if reason := self.misfit(value):
            node.fail(f"{value} is {reason}")
        return value

    def read_between(self, node: Node) -> Sequence[Data] | None:
        if not (wanted := read_range(node)):
            return None
        low = self.low if wanted.low is None else wanted.low
        high = self.high if wanted.high is None else wanted.high
        try:
            numbers = Span(low, high).numbers()
        except Fault as fault:
            raise fault.at(node.where) from None
        for end in (low, high):
            if end is not None and (reason := self.misfit(end)):
                node.fail(f"{end} is {reason}")
        return numbers

    def _accepts(self, found: ValueType) -> bool:
        return isinstance(found, Number)

    def misfit(self, value: Data) -> str | None:
        if not isinstance(value, int | Fraction) or value.denominator != 1:
            return "not a whole number"
        return None if value in self.span else f"outside {self.span}"

    def admit(self, value: Data, name: str, fail: Fail) -> Data:
        low, high = self.low, self.high
        # Nearly every value is a whole number within its range, which is quick to see.
        if type(value) is int and (low is None or value >= low) and (high is None or value <= high):
            return value
        if reason := self.misfit(value):
            fix = "Guard the step with an if or a require, or use clamp(x, low, high)."
            fail(f'"{name}" would be {as_text(value)}, which is {reason}', fix)
        return int(self.level(value))

    @property
    def every(self) -> range | None:
        return None if self.low is None or self.high is None else range(self.low, self.high + 1)

    @property
    def plainest(self) -> Data:
        return self.low if self.low is not None else min(0, self.high or 0)

    @property
    def _nearest_zero(self) -> int:
        above = max(0, self.low or 0)
        return above if self.high is None else min(above, self.high)

    def _edges(self, clues: Clues, longest: int, depth: int) -> Sequence[Data]:
        """The ends of the range, zero, and the numbers around those that the rule names."""
        low = self.low if self.low is not None else min(0, self.high or 0) - _FAR
        high = self.high if self.high is not None else max(0, low) + _FAR
        near = [low, high, 0, *clues.numbers[:12]]
        return sorted({n + by for n in near for by in (-1, 0, 1) if low <= n + by <= high})

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterable[Data]:
        span = self.reach(round_)
        numbers: list[int] = sorted(range(int(span.low or 0), int(span.high or 0) + 1), key=abs)
        return numbers

    def is_covered(self, clues: Clues, round_: int, within: tuple[ValueType, ...] = ()) -> bool:
        return self.reach(round_) == self.span

    def reach(self, round_: int) -> Span:
        if 0 < self.steps <= _SHORT_RANGE:
            return self.span
        middle, distance = self._nearest_zero, _DISTANCES[min(round_, len(_DISTANCES) - 1)]
        low, high = middle - distance, middle + distance
        return Span(
            low if self.low is None else max(self.low, low),
            high if self.high is None else min(self.high, high),
        )

    def smaller(self, value: Data) -> Iterator[Data]:
        number = int(self.level(value))
        step = number - self._nearest_zero
        while step:
            yield number - step
            step = step // 2 if step > 0 else -(-step // 2)

    @property
    def steps(self) -> int:
        return 0 if self.low is None or self.high is None else self.high - self.low + 1

    def level(self, value: Data) -> Numeric:
        assert isinstance(value, int | Fraction)
        return value

    def at_level(self, level: int) -> Data:
        return level

    def levels_around(self, low: int, high: int, most: int) -> range:
        if high - low < most - 2:
            low, high = low - (low - 1 in self.span), high + (high + 1 in self.span)
        step = -(-(high - low) // (most - 1))
        return range(low, high + step, step)

    def prominence(self, *, is_required: bool) -> int | None:
        return self.steps if is_required or self.steps > 1 else None

    @property
    def is_count(self) -> bool:
        return self.low is not None and self.low >= 0

    def printed(self, value: Data) -> str:
        return str(value).replace("-", "−")

    @property
    def _drawable(self) -> range:
        """Every value, if the range is short enough to draw."""
        return self.every if self.every and self.steps <= _MOST_DRAWN + 1 else range(0)

    @property
    def forms(self) -> list[str]:
        if not (numbers := self._drawable):
            return ["box"]
        return ["box", "ladder", *["pips"] * (self.is_count and numbers[-1] <= _MOST_DRAWN)]

    def drawing(self, value: Data | None, form: str) -> Drawing:
        numbers = self._drawable
        is_short_count = numbers and numbers[0] in (0, 1) and 1 < numbers[-1] <= _USUAL_PIPS
        if form == "pips" or (not form and is_short_count):
            filled = self.level(value or 0)
            return Drawing("pips", items=[(str(n), n <= filled) for n in range(1, numbers.stop)])
        if form == "ladder":
            return Drawing("ladder", items=[(self.printed(n), n == value) for n in numbers])
        hint = ""
        if self.low is not None and self.high is not None:
            between = " … " if self.low < 0 else "–"
            hint = self.printed(self.low) + between + self.printed(self.high)
        return Drawing("number", "" if value is None else self.printed(value), hint=hint)


def read_range(node: Node) -> Number | None:
    """`1..20`, `0..` or `..5`; None if the text is something else."""
    found = _RANGE.fullmatch(re.sub("[−–]", "-", node.text()))
    if not found:
        return None
    low, high = (None if end is None else int(end) for end in found.groups())
    if low is not None and high is not None and low > high:
        node.fail(f"the range {low}..{high} holds no numbers", f"Write {high}..{low}.")
    return Number(low, high)
