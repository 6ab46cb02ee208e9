"""The state of compiling one rule: its variables, and the instructions so far."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from rulewright.language import types
from rulewright.language.expressions import Constant, Expr, Slot, apply
from rulewright.language.instructions import (
    POOL,
    RECORDS,
    Alias,
    Instruction,
    Observe,
    Procedure,
    Set,
    Variable,
)
from rulewright.language.operations import Lists, Pools, Whole
from rulewright.language.pools import Measure
from rulewright.language.syntax import Spot, Tree
from rulewright.language.types import Type, describe
from rulewright.support.problems import Problems

ALL_RECORDS = Slot(types.Mixed(), RECORDS)


@dataclass(frozen=True)
class Names:
    """All that an expression can reach beside its own variables."""

    values: Mapping[str, Expr | None]
    scales: Mapping[str, types.Scale]
    records: Mapping[str, types.Record]
    procedures: Mapping[str, Procedure]
    # Makes sure that a rule is compiled before its caller goes on.
    prepare: Callable[[Procedure, Spot], None] = lambda procedure, at: None
    # Works out `chance(...)` or `mean(...)`, where those are allowed.
    statistic: Callable[[str, Tree], Fraction] | None = None
    # None for one whose problems are reported already.
    catalogues: Mapping[str, types.Catalogue | None] = field(default_factory=dict)
    # Whether players will read the expression, so that it may not name a secret entry.
    is_public: bool = False
    # What `translate` gives for each text.
    translated: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class View:
    """A record whose fields go by their bare names. With no `owner`, the stored ones are inputs."""

    record: types.Record
    owner: Expr | None = None
    # The derived fields that are being worked out, outermost first.
    within: tuple[types.Field, ...] = ()


class Scope:
    def __init__(self, names: Names, variables: Mapping[str, Variable], problems: Problems) -> None:
        self.names = names
        self.variables = dict(variables)
        self.problems = problems
        self.out: list[Instruction] = []
        # The variable that the current step sets, which names its dice in a trace.
        self.setting: str | None = None
        self.view: View | None = None
        self.derivations = 0
        # Whether the steps being written may run more than once, or not at all.
        self.is_repeated = False
        # The catalogues whose entries this rule changes. None where it can't be compiled again.
        self.copied: frozenset[types.Catalogue] | None = None
        self._temporaries = 0

    def compile(self, tree: Tree) -> Expr:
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

    @contextmanager
    def repeated(self) -> Iterator[None]:
        before, self.is_repeated = self.is_repeated, True
        try:
            yield
        finally:
            self.is_repeated = before

    def assign(self, slot: str, expr: Expr) -> Slot:
        if isinstance(expr.type, types.Result):
            assert isinstance(expr, Slot)
            self.out.append(Alias(slot, expr))
        else:
            self.out.append(Set(slot, expr))
        return Slot(expr.type, slot)

    def hold(self, expr: Expr) -> Expr:
        """Works the value out now, before a later roll or call."""
        if expr.constant is not None or isinstance(expr, Slot):
            return expr
        return self.assign(self.temporary(expr.type), expr)

    def in_order(self, *makers: Callable[[], Expr]) -> list[Expr]:
        """Compiles operands so that they are evaluated from left to right."""
        exprs: list[Expr] = []
        for make in makers:
            later: list[Instruction] = []
            with self.writing(later):
                expr = make()
            exprs = [*(map(self.hold, exprs) if later else exprs), expr]
            self.out += later
        return exprs

    def observe(self, pool: Expr, measure: Expr, kind: Type) -> Expr:
        slot = self.temporary(kind)
        self.out.append(Observe(slot, apply(types.Mixed(), Pools.QUERY, pool, measure)))
        return Slot(kind, slot)

    def plain(self, expr: Expr) -> Expr:
        """A roll becomes its total; anything else is left as it is."""
        if not isinstance(expr.type, types.Pool):
            return expr
        if expr.total:
            return expr.total
        kind = expr.type.plain
        if isinstance(kind, types.Number):
            return self.observe(expr, Constant(kind, Measure("sum")), kind)
        faces = self.faces(expr)
        return faces if isinstance(kind, types.ListOf) else apply(kind, Lists.FIRST, faces)

    def faces(self, pool: Expr) -> Expr:
        assert isinstance(pool.type, types.Pool)
        kind = types.ListOf(pool.type.face)
        return self.observe(pool, Constant(kind, Measure("faces")), kind)

    def value(self, tree: Tree) -> Expr:
        return self.plain(self.compile(tree))

    def number(self, tree: Tree) -> Expr:
        return expect(self.value(tree), types.Number(), tree.at)

    def flag(self, tree: Tree) -> Expr:
        return expect(self.value(tree), types.Flag(), tree.at)

    def whole(self, tree: Tree, what: str) -> Expr:
        """A count of something: a whole number, not below zero."""
        return apply(types.Number(), Whole(what), self.number(tree), at=tree.at, can_fail=True)


def expect(expr: Expr, kind: types.Number | types.Flag, at: Spot) -> Expr:
    if isinstance(expr.type, types.Nothing):
        return expr.as_type(kind)
    if not isinstance(expr.type, type(kind)):
        fixes: dict[tuple[type, type], str] = {
            (types.Flag, types.Number): "Compare it with something, as in x > 0.",
            (types.Number, types.Flag): "Write (1 if TEST else 0).",
            (types.Number, types.DiceText): "Put it inside roll(...) or mean(...).",
            (types.Number, types.Scale): "For its place on the scale, write rank(word).",
        }
        fix = fixes.get((type(kind), type(expr.type)), "")
        if isinstance(expr.type, types.Result):
            fix = "Add the part that you want, such as .outcome."
        at.fail(f"expected {describe(kind)} here, but this is {describe(expr.type)}", fix)
    return expr
