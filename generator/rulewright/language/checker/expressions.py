"""Checks an expression's names and types and compiles it, in one pass."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from rulewright.language import syntax, types
from rulewright.language.checker import access, calls, dice, operators
from rulewright.language.checker.scope import Scope, combine, constant, packed
from rulewright.language.instructions import Code, Instruction, RollDice, kinds_in
from rulewright.language.parser import parse_holes
from rulewright.language.syntax import Tree
from rulewright.language.types import describe
from rulewright.language.values import as_prose
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import fail


class Compiler(Scope):
    def compile(self, tree: Tree) -> Code:
        return _COMPILERS[type(tree)](self, tree)

    def answer(self, tree: Tree) -> Code:
        """A value that can be shown: not a record or a rule's whole result."""
        code = self.value(tree)
        kind = code.type
        while isinstance(kind, types.ListOf):
            kind = kind.item
        if isinstance(kind, types.Record | types.Roster | types.Result):
            part = "outcome" if isinstance(kind, types.Result) else "field"
            fix = f"Name one part of it, with .{part} after it."
            tree.at.fail(f"expected a plain value here, but this is {describe(code.type)}", fix)
        return code

    def text(self, node: Node) -> Code:
        """Text with its `{holes}` filled."""

        def fill(*parts: str) -> str:
            text = "".join(parts)
            if len(text) > limits.TEXT_LENGTH:
                node.fail(f"this text grows past the limit of {limits.TEXT_LENGTH:,} characters")
            return text

        makers = [
            partial(constant, part, types.Text())
            if isinstance(part, str)
            else partial(self._hole, part)
            for part in parse_holes(node)
        ]
        return combine(types.Text(), fill, *self.in_order(*makers))

    def _hole(self, tree: Tree) -> Code:
        if isinstance(tree, syntax.Applied):
            callee = self.names.procedures.get(tree.name)
            if callee and not callee.inputs:
                self.names.prepare(callee, tree.at)
                tree = (
                    syntax.Attribute(tree.at, tree, "text") if "text" in callee.variables else tree
                )
        code = self.answer(tree)
        kind = code.type.item if isinstance(code.type, types.ListOf) else code.type
        # Only words that are names are spaced out. What the author typed as text stays as it is.
        is_name = isinstance(kind, types.Scale | types.OneOf) and not getattr(kind, "quoted", False)
        old, new = ("-", "−") if isinstance(kind, types.Number) else ("_", " " if is_name else "_")
        return combine(types.Text(), lambda value: as_prose(value).replace(old, new), code)

    @contextmanager
    def without_dice(self, where: Location, what: str) -> Iterator[None]:
        block: list[Instruction] = []
        with self.writing(block):
            yield
        if RollDice in kinds_in(tuple(block)):
            fix = "Roll in an earlier step, such as die = d20, and use that name here."
            fail(where, f"{what} may not roll dice", fix)
        self.out += block


def _literal(scope: Scope, tree: syntax.Literal) -> Code:
    if isinstance(tree.value, int | str) and not scope.narrating:
        scope.usage.literals.add(tree.value)
    if isinstance(tree.value, str):
        return constant(tree.value, types.OneOf((tree.value,), quoted=True))
    return constant(tree.value, types.of_scalar(tree.value))


def _listed(scope: Scope, tree: syntax.ListLiteral) -> Code:
    items = scope.in_order(*(partial(scope.value, item) for item in tree.items))
    parts = tuple(item.type for item in items)
    for part, item in zip(parts, tree.items, strict=True):
        if isinstance(part, types.Result):
            item.at.fail("a list can't hold a rule's whole result", "Add .outcome after it.")
        if isinstance(part, types.ListOf) and _levels(part) >= limits.LIST_DEPTH:
            item.at.fail(f"lists nest deeper here than the limit of {limits.LIST_DEPTH} levels")
    return combine(types.ListOf(types.common_of(parts), parts=parts), packed, *items, op="list")


def _levels(kind: types.Type) -> int:
    return 1 + max(map(_levels, kind.parts or [kind.item])) if isinstance(kind, types.ListOf) else 0


_COMPILERS: dict[type, Callable[[Scope, Any], Code]] = {
    syntax.Literal: _literal,
    syntax.ListLiteral: _listed,
    syntax.Name: access.name,
    syntax.Attribute: access.member,
    syntax.Index: access.index,
    syntax.Unary: operators.unary,
    syntax.Binary: operators.binary,
    syntax.Between: operators.between,
    syntax.Conditional: operators.conditional,
    syntax.Dice: dice.roll,
    syntax.Applied: calls.applied,
}
