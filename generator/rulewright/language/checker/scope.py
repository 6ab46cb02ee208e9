"""The state of compiling one rule: its variables, and the instructions so far."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import itemgetter
from typing import Any

from rulewright.language import types
from rulewright.language.instructions import (
    POOL,
    RECORDS,
    Alias,
    Code,
    Instruction,
    Observe,
    Op,
    Operation,
    Procedure,
    Set,
    Slots,
    Usage,
    Variable,
)
from rulewright.language.pools import Measure
from rulewright.language.syntax import Spot, Tree
from rulewright.language.types import Type, describe
from rulewright.support.problems import Problems, RulewrightError

ALL_RECORDS = Code(itemgetter(RECORDS), types.Mixed(), frozenset([RECORDS]), slot=RECORDS)


@dataclass(frozen=True)
class Names:
    """All that an expression can reach beside its own variables."""

    values: Mapping[str, Code | None]
    scales: Mapping[str, types.Scale]
    records: Mapping[str, types.Record]
    procedures: Mapping[str, Procedure]
    # Makes sure that a rule is compiled before its caller goes on.
    prepare: Callable[[Procedure, Spot], None] = lambda procedure, at: None
    # Works out `chance(...)` or `mean(...)`, where those are allowed.
    statistic: Callable[[str, Tree], Fraction] | None = None


def constant(value: Any, kind: Type) -> Code:
    return Code(lambda slots: value, kind, constant=value)


def in_slot(slot: str, kind: Type) -> Code:
    return Code(itemgetter(slot), kind, frozenset([slot]), slot=slot)


def combine(
    kind: Type,
    function: Callable[..., Any],
    *parts: Code,
    fallible: bool = False,
    op: Op = "",
    detail: object = None,
) -> Code:
    """The code that applies `function` to the parts' values."""
    if all(part.constant is not None for part in parts):
        try:
            return constant(function(*(part.constant for part in parts)), kind)
        except RulewrightError:
            # It is a problem only if this branch ever runs.
            fallible = True
    return _code(kind, _applier(function, parts), Operation(op, parts, function, fallible, detail))


def lazy(
    kind: Type, run: Callable[[Slots], Any], *parts: Code, op: Op, detail: object = None
) -> Code:
    """Code whose `run` evaluates the parts itself."""
    return _code(kind, run, Operation(op, parts, None, False, detail))


def _code(kind: Type, run: Callable[[Slots], Any], operation: Operation) -> Code:
    reads = frozenset().union(*(part.reads for part in operation.parts))
    fallible = operation.fallible or any(part.fallible for part in operation.parts)
    return Code(run, kind, reads, fallible, operation=operation)


def _applier(function: Callable[..., Any], parts: tuple[Code, ...]) -> Callable[[Slots], Any]:
    runs = [part.run for part in parts]
    if len(parts) == 1:
        only = runs[0]
        return lambda slots: function(only(slots))
    if len(parts) == 2:
        (first, second), fixed = runs, parts[1].constant
        if fixed is not None:
            return lambda slots: function(first(slots), fixed)
        return lambda slots: function(first(slots), second(slots))
    return lambda slots: function(*[run(slots) for run in runs])


def packed(*values: Any) -> tuple[Any, ...]:
    return values


class Scope:
    def __init__(self, names: Names, variables: Mapping[str, Variable], problems: Problems) -> None:
        self.names = names
        self.variables = dict(variables)
        self.problems = problems
        self.usage = Usage()
        self.out: list[Instruction] = []
        # The variable that the current step sets, which names its dice in a trace.
        self.setting: str | None = None
        self.narrating = False
        self._temporaries = 0

    def compile(self, tree: Tree) -> Code:
        raise NotImplementedError

    def temporary(self, kind: Type) -> str:
        self._temporaries += 1
        return f"#{self._temporaries}{POOL if isinstance(kind, types.Pool) else ''}"

    @contextmanager
    def writing(self, out: list[Instruction]) -> Iterator[None]:
        """Sends instructions to `out` for a while."""
        before, self.out = self.out, out
        try:
            yield
        finally:
            self.out = before

    def assign(self, slot: str, code: Code) -> Code:
        if isinstance(code.type, types.Result):
            self.out.append(Alias(slot, str(code.slot)))
        else:
            self.out.append(Set(slot, code))
        return in_slot(slot, code.type)

    def hold(self, code: Code) -> Code:
        """Works the value out now, before a later roll or call."""
        if code.constant is not None or code.slot:
            return code
        return self.assign(self.temporary(code.type), code)

    def in_order(self, *makers: Callable[[], Code]) -> list[Code]:
        """Compiles operands so that they are evaluated from left to right."""
        codes: list[Code] = []
        for make in makers:
            later: list[Instruction] = []
            with self.writing(later):
                code = make()
            codes = [*(map(self.hold, codes) if later else codes), code]
            self.out += later
        return codes

    def observe(self, pool: Code, measure: Code, kind: Type) -> Code:
        slot = self.temporary(kind)
        self.out.append(Observe(slot, combine(types.Mixed(), packed, pool, measure, op="list")))
        return in_slot(slot, kind)

    def plain(self, code: Code) -> Code:
        """A roll becomes its total; anything else is left as it is."""
        if not isinstance(code.type, types.Pool):
            return code
        if code.total:
            return code.total
        kind = code.type.plain
        if isinstance(kind, types.Number):
            return self.observe(code, constant(Measure("sum"), kind), kind)
        faces = self.faces(code)
        return faces if isinstance(kind, types.ListOf) else combine(kind, itemgetter(0), faces)

    def faces(self, pool: Code) -> Code:
        assert isinstance(pool.type, types.Pool)
        kind = types.ListOf(pool.type.face)
        return self.observe(pool, constant(Measure("faces"), kind), kind)

    def value(self, tree: Tree) -> Code:
        return self.plain(self.compile(tree))

    def number(self, tree: Tree) -> Code:
        return expect(self.value(tree), types.Number(), tree.at)

    def flag(self, tree: Tree) -> Code:
        return expect(self.value(tree), types.Flag(), tree.at)

    def whole(self, tree: Tree, what: str) -> Code:
        """A count of something: a whole number, not below zero."""

        def checked(number: Any) -> int:
            if number < 0 or number.denominator != 1:
                tree.at.fail(f"{what} is {number}, but must be a whole number from 0 up")
            return int(number)

        return combine(types.Number(), checked, self.number(tree), fallible=True, op="whole")


def expect(code: Code, kind: types.Number | types.Flag, at: Spot) -> Code:
    if isinstance(code.type, types.Nothing):
        return replace(code, type=kind)
    if not isinstance(code.type, type(kind)):
        fixes: dict[tuple[type, type], str] = {
            (types.Flag, types.Number): "Compare it with something, as in x > 0.",
            (types.Number, types.Flag): "Write (1 if TEST else 0).",
            (types.Number, types.Scale): "For its place on the scale, write rank(word).",
        }
        fix = fixes.get((type(kind), type(code.type)), "")
        if isinstance(code.type, types.Result):
            fix = "Add the part that you want, such as .outcome."
        at.fail(f"expected {describe(kind)} here, but this is {describe(code.type)}", fix)
    return code
