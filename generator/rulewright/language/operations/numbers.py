"""Arithmetic, comparisons and ranges."""

import math
import operator
from collections.abc import Callable
from enum import member
from fractions import Fraction
from typing import NamedTuple

from rulewright.language.errors import Fault, OverLimit
from rulewright.language.operations.family import Family
from rulewright.language.values import Numeric, Span, simplest
from rulewright.support import limits

_TOO_BIG = 10**limits.NUMBER_DIGITS


def _divide(top: Numeric, bottom: Numeric) -> Numeric:
    if bottom == 0:
        raise Fault("this divides by zero")
    return simplest(Fraction(top, bottom))


def _clamp(number: Numeric, low: Numeric, high: Numeric) -> Numeric:
    if low > high:
        raise Fault(f"clamp() has a low of {low}, which is above its high of {high}")
    return max(low, min(number, high))


def _within_digits(number: Numeric) -> Numeric:
    if type(number) is int and -_TOO_BIG < number < _TOO_BIG:
        return number
    if max(abs(number.numerator), number.denominator) >= _TOO_BIG:
        message = f"this number grows past the limit of {limits.NUMBER_DIGITS} digits"
        raise Fault(message, "Round it, or keep it in a range.", OverLimit)
    return simplest(number)


def _within_repeats(times: int) -> int:
    if times > limits.REPEATS:
        message = f"{times:,} repeats are over the limit of {limits.REPEATS:,}"
        raise Fault(message, "Repeat fewer times.", OverLimit)
    return times


class Math(Family):
    NOT = member(operator.not_)
    NEGATE = member(operator.neg)
    ABS = member(abs)
    FLOOR = member(math.floor)
    CEIL = member(math.ceil)
    MIN = member(min)
    MAX = member(max)
    CLAMP = member(_clamp)
    RANGE = member(lambda low, high: Span(low, high))
    RANGE_FROM = member(lambda low: Span(low, None))
    RANGE_TO = member(lambda high: Span(None, high))
    WITHIN_DIGITS = member(_within_digits)
    WITHIN_REPEATS = member(_within_repeats)


ARITHMETIC: dict[str, Callable[[Numeric, Numeric], Numeric]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}
ORDER: dict[str, Callable[[Numeric, Numeric], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_COMPARISONS = ORDER | {"==": operator.eq, "!=": operator.ne}


class Arithmetic(NamedTuple):
    symbol: str

    @property
    def function(self) -> Callable[[Numeric, Numeric], Numeric]:
        return ARITHMETIC[self.symbol]


class Comparison(NamedTuple):
    """== and != take any two values, and the others take numbers."""

    symbol: str

    @property
    def function(self) -> Callable[[Numeric, Numeric], bool]:
        return _COMPARISONS[self.symbol]
