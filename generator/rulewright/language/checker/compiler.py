"""Checks an expression's names and types and compiles it, in one pass."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import assert_never

from rulewright.language import syntax, types
from rulewright.language.checker import access, calls, dice, entries, operators
from rulewright.language.checker.scope import Scope
from rulewright.language.expressions import (
    Constant,
    Expr,
    apply,
)
from rulewright.language.instructions import Chance, Choose, Instruction, kinds_in
from rulewright.language.operations import (
    EntryLabel,
    Lists,
    Prose,
    Texts,
)
from rulewright.language.parser import parse_holes
from rulewright.language.syntax import Tree
from rulewright.language.types import describe
from rulewright.language.types.appearance import label_of
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import fail


class Compiler(Scope):
    def compile(self, tree: Tree) -> Expr:
        match tree:
            case syntax.Literal():
                return _literal(tree)
            case syntax.ListLiteral():
                return _listed(self, tree)
            case syntax.Name():
                return access.name(self, tree)
            case syntax.Attribute():
                return access.member(self, tree)
            case syntax.Index():
                return access.index(self, tree)
            case syntax.Unary():
                return operators.unary(self, tree)
            case syntax.Binary():
                return operators.binary(self, tree)
            case syntax.Between():
                return operators.between(self, tree)
            case syntax.Conditional():
                return operators.conditional(self, tree)
            case syntax.Dice():
                return dice.roll(self, tree)
            case syntax.Applied():
                return calls.applied(self, tree)
            case _:
                assert_never(tree)

    def answer(self, tree: Tree) -> Expr:
        """A value that can be shown: not a record or a rule's whole result."""
        expr = self.value(tree)
        kind = expr.type
        while isinstance(kind, types.ListOf):
            kind = kind.item
        if isinstance(kind, types.Pool):
            tree.at.fail("expected a plain value here, but this is a list of pools")
        if isinstance(kind, types.Record | types.Roster | types.Result):
            part = "outcome" if isinstance(kind, types.Result) else "field"
            fix = f"Name one part of it, with .{part} after it."
            tree.at.fail(f"expected a plain value here, but this is {describe(expr.type)}", fix)
        return expr

    def text(self, node: Node) -> Expr:
        """Text with its `{holes}` filled."""
        makers: list[Callable[[], Expr]] = [
            partial(Constant, types.Text(), part)
            if isinstance(part, str)
            else partial(self.hole, part)
            for part in parse_holes(node)
        ]
        return apply(types.Text(), Texts.JOIN, *self.in_order(*makers), at=node)

    def hole(self, tree: Tree) -> Expr:
        if isinstance(tree, syntax.Applied):
            callee = self.names.procedures.get(tree.name)
            if callee and not callee.inputs:
                self.names.prepare(callee, tree.at)
                tree = (
                    syntax.Attribute(tree.at, tree, "text") if "text" in callee.variables else tree
                )
        expr = self.answer(tree)
        if catalogue := entries.catalogue_of(expr.type):
            expr = apply(types.Text(), EntryLabel(catalogue), expr)
        kind = expr.type.item if isinstance(expr.type, types.ListOf) else expr.type
        # Only words that are names are spaced out. What the author typed as text stays as it is.
        is_name = isinstance(kind, types.Scale | types.OneOf) and not getattr(kind, "quoted", False)
        old, new = ("-", "−") if isinstance(kind, types.Number) else ("_", " " if is_name else "_")
        # The word as it is written is for the middle of a sentence, and its label will do.
        texts = self.names.translated
        words = (
            types.words_of(kind) if texts and isinstance(kind, types.Scale | types.OneOf) else ()
        )
        said = tuple((w, text) for w in words if (text := texts.get(w) or texts.get(label_of(w))))
        return apply(types.Text(), Prose(old, new, said), expr)

    @contextmanager
    def without_dice(self, where: Location, what: str) -> Iterator[None]:
        block: list[Instruction] = []
        with self.writing(block):
            yield
        if Choose in kinds_in(tuple(block)):
            fail(
                where, f"{what} may not run a rule that has a choice", "Run it in an earlier step."
            )
        if Chance in kinds_in(tuple(block)):
            fix = "Roll in an earlier step, such as die = d20, and use that name here."
            fail(where, f"{what} may not roll dice", fix)
        self.out += block


def _literal(tree: syntax.Literal) -> Expr:
    if isinstance(tree.value, str):
        return Constant(types.OneOf((tree.value,), quoted=True), tree.value, "literal")
    return Constant(types.of_scalar(tree.value), tree.value, "literal")


def _listed(scope: Scope, tree: syntax.ListLiteral) -> Expr:
    items = scope.in_order(*(partial(scope.value, item) for item in tree.items))
    if isinstance(types.common_of([item.type for item in items]), types.Record):
        items = [entries.as_record(scope, item) for item in items]
    parts = tuple(item.type for item in items)
    for part, item in zip(parts, tree.items, strict=True):
        if isinstance(part, types.Result):
            item.at.fail("a list can't hold a rule's whole result", "Add .outcome after it.")
        if isinstance(part, types.ListOf) and _levels(part) >= limits.LIST_DEPTH:
            item.at.fail(f"lists nest deeper here than the limit of {limits.LIST_DEPTH} levels")
    return apply(types.ListOf(types.common_of(parts), parts=parts), Lists.LIST, *items)


def _levels(kind: types.Type) -> int:
    return 1 + max(map(_levels, kind.parts or [kind.item])) if isinstance(kind, types.ListOf) else 0
