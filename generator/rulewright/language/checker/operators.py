"""Arithmetic, comparisons and logic."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, cast

from rulewright.language import syntax, types
from rulewright.language.checker.access import as_id, contents, items_of
from rulewright.language.checker.conversion import check_words, ranked, scale_of
from rulewright.language.checker.dice import count_among
from rulewright.language.checker.scope import Scope, combine, constant, expect, in_slot, lazy
from rulewright.language.instructions import Arm, Code, If, Instruction, Op
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, common, describe
from rulewright.language.values import Span, simplest

_NUMBER, _FLAG = types.Number(), types.Flag()
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def unary(scope: Scope, tree: syntax.Unary) -> Code:
    if tree.operator == "not":
        return combine(_FLAG, operator.not_, scope.flag(tree.operand), op="not")
    number = scope.number(tree.operand)
    return combine(_NUMBER, operator.neg, number, op="negate") if tree.operator == "-" else number


def between(scope: Scope, tree: syntax.Between) -> Code:
    low, high = tree.low, tree.high
    if low and high:
        ends = scope.in_order(lambda: scope.number(low), lambda: scope.number(high))
        return combine(types.Range(), Span, *ends, op="range")
    end = scope.number(low or high or tree)
    if low:
        return combine(types.Range(), lambda n: Span(n, None), end, op="range from")
    return combine(types.Range(), lambda n: Span(None, n), end, op="range to")


def binary(scope: Scope, tree: syntax.Binary) -> Code:
    symbol = tree.operator
    if symbol in ("and", "or"):
        settled = constant(symbol == "or", _FLAG)
        arms = [lambda: scope.flag(tree.right), lambda: settled]
        return choose(scope, scope.flag(tree.left), *(arms if symbol == "and" else arms[::-1]))
    if symbol in ("in", "not in"):
        found = _membership(scope, tree)
        return found if symbol == "in" else combine(_FLAG, operator.not_, found, op="not")
    left, right = scope.in_order(lambda: scope.value(tree.left), lambda: scope.value(tree.right))
    if symbol in ("==", "!="):
        _check_comparable(scope, left, right, tree)
        if isinstance(left.type, types.Record | types.Roster):
            scope.usage.fields |= types.fields_within(left.type)
            left, right = contents(left, tree.at), contents(right, tree.at)
        compare = operator.eq if symbol == "==" else operator.ne
        return combine(_FLAG, compare, left, right, op=cast(Op, symbol))
    if symbol in _ORDER and isinstance(left.type, types.Wordlike):
        scale = scale_of(scope, tree.at, left.type, right.type)
        check_words(scope, left, scale, tree.left.at)
        check_words(scope, right, scale, tree.right.at)
        left, right = ranked(left, scale, tree.left.at), ranked(right, scale, tree.right.at)
    left, right = expect(left, _NUMBER, tree.left.at), expect(right, _NUMBER, tree.right.at)
    if symbol in _ORDER:
        return combine(_FLAG, _ORDER[symbol], left, right, op=cast(Op, symbol))
    return arithmetic(symbol, left, right, tree.at)


def arithmetic(symbol: str, left: Code, right: Code, at: Spot) -> Code:
    def divide(top: Any, bottom: Any) -> Any:
        if bottom == 0:
            at.fail("this divides by zero")
        return simplest(Fraction(top, bottom))

    if symbol == "/":
        return combine(_NUMBER, divide, left, right, fallible=not right.constant, op="/")
    return combine(_NUMBER, _ARITHMETIC[symbol], left, right, op=cast(Op, symbol))


def _comparable(one: Type, other: Type) -> bool:
    if isinstance(one, types.ListOf) and isinstance(other, types.ListOf):
        if one.parts and other.parts:
            return all(map(_comparable, one.parts, other.parts))
        return _comparable(one.item, other.item)
    if isinstance(one, types.Result) or isinstance(other, types.Result):
        return False
    either_mixed = isinstance(one, types.Mixed) or isinstance(other, types.Mixed)
    return either_mixed or not isinstance(common(one, other), types.Mixed)


def _check_comparable(scope: Scope, left: Code, right: Code, tree: syntax.Binary) -> None:
    if not _comparable(left.type, right.type):
        is_result = isinstance(left.type, types.Result) or isinstance(right.type, types.Result)
        fix = "Add the part that you want, such as .outcome." if is_result else ""
        tree.at.fail(f"this compares {describe(left.type)} with {describe(right.type)}", fix)
    if isinstance(left.type, types.ListOf) and isinstance(right.type, types.ListOf):
        pairs = zip(left.type.parts or (), right.type.parts or (), strict=False)
        for one, other in pairs:
            _check_comparable(scope, _retyped(left, one), _retyped(right, other), tree)
        if left.type.parts and right.type.parts:
            return
    if left.constant is None:
        check_words(scope, right, left.type, tree.right.at)
    if right.constant is None and (left.constant is not None or _is_scale(right.type)):
        check_words(scope, left, right.type, tree.left.at)


def _is_scale(kind: Type) -> bool:
    return isinstance(kind, types.Scale)


def _retyped(code: Code, kind: Type) -> Code:
    return Code(code.run, kind, constant=code.constant)


def _membership(scope: Scope, tree: syntax.Binary) -> Code:
    item, group = scope.in_order(lambda: scope.value(tree.left), lambda: scope.compile(tree.right))
    if isinstance(group.type, types.Pool):
        showing = count_among(scope, group, item, tree.left.at)
        return combine(_FLAG, operator.gt, showing, constant(0, _NUMBER), op=">")
    if isinstance(group.type, types.Range):
        item = expect(item, _NUMBER, tree.left.at)
    elif isinstance(group.type, types.Roster):
        item, group = as_id(item, tree.left.at), contents(group, tree.right.at)
    else:
        group = items_of(scope, group, tree.right.at)
        assert isinstance(group.type, types.ListOf)
        for kind in group.type.parts or [group.type.item]:
            if isinstance(kind, types.Range):
                tree.right.at.fail("a list can't hold a range", "Write x in 2..4 with no [ ].")
        # A fixed list may lack a given word: that is what the test is for.
        if item.constant is None or group.constant is None:
            _check_comparable(scope, item, _retyped(group, group.type.item), tree)
    return combine(_FLAG, operator.contains, group, item, op="in")


def conditional(scope: Scope, tree: syntax.Conditional) -> Code:
    test = scope.flag(tree.test)
    code = choose(
        scope, test, lambda: scope.compile(tree.then), lambda: scope.compile(tree.otherwise)
    )
    if isinstance(code.type, types.Mixed):
        tree.at.fail("the two sides of this if give unlike values")
    return code


def choose(scope: Scope, test: Code, *makers: Callable[[], Code]) -> Code:
    """The first maker's value if the test holds, else the second's. Only one of them runs."""
    blocks: tuple[list[Instruction], ...] = ([], [])
    codes = []
    for block, make in zip(blocks, makers, strict=True):
        with scope.writing(block):
            codes.append(make())
    kind = common(codes[0].type, codes[1].type)
    if not isinstance(kind, types.Pool):
        for place, block in enumerate(blocks):
            with scope.writing(block):
                codes[place] = scope.plain(codes[place])
    if not any(blocks) and not isinstance(kind, types.Result):
        holds, then, otherwise = test.run, codes[0].run, codes[1].run
        return lazy(kind, lambda s: then(s) if holds(s) else otherwise(s), test, *codes, op="if")
    slot = scope.temporary(kind)
    for block, code in zip(blocks, codes, strict=True):
        with scope.writing(block):
            scope.assign(slot, code)
    scope.out.append(If((Arm((), test, tuple(blocks[0])),), tuple(blocks[1])))
    return in_slot(slot, kind)
