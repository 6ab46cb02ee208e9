"""The typed tree of an expression. It rolls no dice and has no effects: instructions do those.

Everything after the checker reads this tree. A part whose value is known when the game loads
stays in it as written, and has a `constant`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from operator import itemgetter
from typing import Literal, Self, assert_never

from rulewright.language.errors import Fault
from rulewright.language.operations import Operation, Present
from rulewright.language.syntax import Spot
from rulewright.language.types import Type
from rulewright.source.nodes import Node
from rulewright.support.frozen import frozen
from rulewright.support.locations import Location

# What a slot holds is data, a link, a pool or a rule's result. The expression's type says which.
Evaluator = Callable[[Mapping[str, object]], object]


@frozen
class _Typed:
    type: Type

    @property
    def parts(self) -> "tuple[Expr, ...]":
        return ()

    @property
    def constant(self) -> object:
        """Its value if that is known when the game loads, or else None."""
        return None

    @property
    def total(self) -> "Expr | None":
        """For a roll that a variable holds, its total."""
        return None

    @cached_property
    def reads(self) -> frozenset[str]:
        """The slots that it needs."""
        return frozenset().union(*(part.reads for part in self.parts))

    @cached_property
    def fallible(self) -> bool:
        """Whether some values in those slots could stop it."""
        return any(part.fallible for part in self.parts)

    @cached_property
    def run(self) -> Evaluator:
        assert isinstance(self, Expr)
        return _evaluator(self)

    def as_type(self, kind: Type) -> Self:
        return replace(self, type=kind)


@frozen
class Constant(_Typed):
    """`origin` is how the author wrote it, if they did, and `name` is its name in that case.

    A "key" is the word after a dot, and "values" and "catalogues" are sections of the rules.
    """

    value: object
    origin: Literal["", "literal", "key", "values", "catalogues"] = ""
    name: str = ""

    @property
    def constant(self) -> object:
        return self.value


@frozen
class Slot(_Typed):
    """`name` is what the author calls it, if they name it, and `owner` the result that it is in."""

    slot: str
    name: str = ""
    owner: "Slot | None" = None
    summed: "Expr | None" = None

    @property
    def total(self) -> "Expr | None":
        return self.summed

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset([self.slot])


@frozen
class IfElse(_Typed):
    """Only one of its two sides is worked out."""

    test: "Expr"
    then: "Expr"
    otherwise: "Expr"

    @property
    def parts(self) -> "tuple[Expr, ...]":
        return self.test, self.then, self.otherwise


@frozen
class AndOr(_Typed):
    """The right side is worked out only if the left doesn't settle it."""

    joint: Literal["and", "or"]
    left: "Expr"
    right: "Expr"

    @property
    def parts(self) -> "tuple[Expr, ...]":
        return self.left, self.right


@frozen
class Apply(_Typed):
    """An operation on all of its operands. A `Fault` in it is reported `at` its place.

    `can_fail` says that the checks should look for one.
    """

    operation: Operation
    operands: "tuple[Expr, ...]"
    at: Spot | Node | Location | None = None
    can_fail: bool = False

    @property
    def parts(self) -> "tuple[Expr, ...]":
        return self.operands

    @property
    def constant(self) -> object:
        return None if isinstance(self._folded, Fault) else self._folded

    @property
    def total(self) -> "Expr | None":
        return self.operands[0].total if isinstance(self.operation, Present) else None

    @cached_property
    def fallible(self) -> bool:
        if self._folded is not None:
            # A fault among constants is a problem only if its branch ever runs.
            return isinstance(self._folded, Fault)
        return self.can_fail or any(part.fallible for part in self.operands)

    @cached_property
    def function(self) -> Callable[..., object]:
        return self.operation.function

    @cached_property
    def _folded(self) -> object:
        values = [part.constant for part in self.operands]
        if any(value is None for value in values):
            return None
        try:
            return self.function(*values)
        except Fault as fault:
            return fault.with_traceback(None)


Expr = Constant | Slot | IfElse | AndOr | Apply


def apply(
    kind: Type,
    operation: Operation,
    *operands: Expr,
    at: Spot | Node | Location | None = None,
    can_fail: bool = False,
) -> Apply:
    return Apply(kind, operation, operands, at, can_fail)


def nodes_of(*roots: Expr) -> Iterator[Expr]:
    """Each node once, though several may share it."""
    waiting, seen = list(roots), set(roots)
    while waiting:
        yield (expr := waiting.pop())
        waiting += [part for part in expr.parts if part not in seen]
        seen.update(expr.parts)


def _evaluator(expr: Expr) -> Evaluator:
    """Closures, since they run several times as fast as a walk of the tree."""
    match expr:
        case Constant(_, value):
            return lambda slots: value
        case Slot(_, slot):
            return itemgetter(slot)
        case IfElse():
            test, then, otherwise = (part.run for part in expr.parts)
            return lambda slots: then(slots) if test(slots) else otherwise(slots)
        case AndOr(_, joint):
            left, right = (part.run for part in expr.parts)
            if joint == "and":
                return lambda slots: left(slots) and right(slots)
            return lambda slots: left(slots) or right(slots)
        case Apply():
            known = expr.constant
            return _applier(expr) if known is None else lambda slots: known
        case _:
            assert_never(expr)


def _applier(expr: Apply) -> Evaluator:
    """The usual numbers of operands are spelt out, which saves a list on each run."""
    function, runs, at = expr.function, [part.run for part in expr.operands], expr.at
    first, last, fixed = runs[0], runs[-1], expr.operands[-1].constant

    def placed(fault: Fault) -> Exception:
        return fault.at(at.where if isinstance(at, Spot | Node) else at)

    def of_one(slots: Mapping[str, object]) -> object:
        try:
            return function(first(slots))
        except Fault as fault:
            raise placed(fault) from None

    def of_two(slots: Mapping[str, object]) -> object:
        try:
            return function(first(slots), last(slots) if fixed is None else fixed)
        except Fault as fault:
            raise placed(fault) from None

    def of_any(slots: Mapping[str, object]) -> object:
        try:
            return function(*[run(slots) for run in runs])
        except Fault as fault:
            raise placed(fault) from None

    return {1: of_one, 2: of_two}.get(len(runs), of_any)
