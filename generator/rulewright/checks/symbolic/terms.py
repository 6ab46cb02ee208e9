"""Formulas over unknown numbers, flags and words. What is known is worked out at once."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from rulewright.language.types.base import Sort
from rulewright.language.values import simplest

Known = bool | int | Fraction | str
MOST_OPTIONS = 400
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
ORDER: dict[str, Callable[..., Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Unsupported(Exception):
    """The rule does something that can't be followed on unknowns, so nothing is proved."""


@dataclass(frozen=True, eq=False)
class Term:
    """An "unknown" has a name, and is a function of its parts. A "same" is its one part."""

    op: str
    parts: "tuple[Scalar, ...]"
    sort: Sort
    name: str = ""
    among: frozenset[Known] | None = None

    @cached_property
    def options(self) -> frozenset[Known] | None:
        """Every value that it can have, where those are few."""
        if self.sort == "flag":
            return frozenset([False, True])
        if self.among is not None or (self.op != "if" and self.op not in ARITHMETIC):
            return self.among
        first, second = map(options_of, self.parts[-2:])
        if first is None or second is None or len(first) * len(second) > MOST_OPTIONS**2 // 10:
            return None
        if self.op == "if":
            found = first | second
        else:
            found = frozenset(ARITHMETIC[self.op](*pair) for pair in product(first, second))
        return found if len(found) <= MOST_OPTIONS else None


Scalar = Term | Known


def options_of(value: Scalar) -> frozenset[Known] | None:
    return value.options if isinstance(value, Term) else frozenset([value])


def sort_of(value: Scalar) -> Sort:
    if isinstance(value, Term):
        return value.sort
    if isinstance(value, str | bool):
        return "word" if isinstance(value, str) else "flag"
    return "whole" if value.denominator == 1 else "fraction"


def common_sort(first: Scalar, second: Scalar) -> Sort | None:
    sorts = {sort_of(first), sort_of(second)}
    if len(sorts) == 1:
        return sorts.pop()
    return "fraction" if sorts == {"whole", "fraction"} else None


def _joined(op: str, settling: bool, tests: tuple[Scalar, ...]) -> Scalar:
    if any(test is settling for test in tests):
        return settling
    open_ = tuple(test for test in tests if isinstance(test, Term))
    return Term(op, open_, "flag") if open_[1:] else open_[0] if open_ else not settling


def all_of(*tests: Scalar) -> Scalar:
    return _joined("and", False, tests)


def any_of(*tests: Scalar) -> Scalar:
    return _joined("or", True, tests)


def negated(test: Scalar) -> Scalar:
    return Term("not", (test,), "flag") if isinstance(test, Term) else not test


def when(test: Scalar, then: Scalar, otherwise: Scalar) -> Scalar:
    if not isinstance(test, Term) or then is otherwise:
        return then if test else otherwise
    sort = common_sort(then, otherwise)
    assert sort
    return Term("if", (test, then, otherwise), sort)


def equal(first: Scalar, second: Scalar) -> Scalar:
    if first is second or not (isinstance(first, Term) or isinstance(second, Term)):
        return first == second
    if common_sort(first, second):
        return Term("==", (first, second), "flag")
    if "word" not in (sort_of(first), sort_of(second)):
        raise Unsupported
    return False


def compared(first: Scalar, op: str, second: Scalar) -> Scalar:
    if isinstance(first, Term) or isinstance(second, Term):
        return Term(op, (first, second), "flag")
    return bool(ORDER[op](first, second))


def between(number: Scalar, low: Scalar | None, high: Scalar | None) -> Scalar:
    above = True if low is None else compared(number, ">=", low)
    return all_of(above, True if high is None else compared(number, "<=", high))


def worked(first: Scalar, op: str, second: Scalar) -> Scalar:
    if op == "/":
        return Term(op, (first, second), "fraction")
    if isinstance(first, Term) or isinstance(second, Term):
        return Term(op, (first, second), common_sort(first, second) or "fraction")
    return simplest(ARITHMETIC[op](first, second))


def floor(number: Scalar) -> Scalar:
    if isinstance(number, Fraction):
        return math.floor(number)
    return Term("floor", (number,), "whole") if sort_of(number) == "fraction" else number


def least(first: Scalar, second: Scalar) -> Scalar:
    return when(compared(first, "<=", second), first, second)


def greatest(first: Scalar, second: Scalar) -> Scalar:
    return when(compared(first, ">=", second), first, second)


def few_numbers(low: object, high: object) -> frozenset[int] | None:
    """The options of a whole number with these bounds."""
    if isinstance(low, int) and isinstance(high, int) and 0 <= high - low < MOST_OPTIONS:
        return frozenset(range(low, high + 1))
    return None
