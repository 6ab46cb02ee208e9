"""Arithmetic, comparisons and logic."""

from collections.abc import Callable

from rulewright.language import syntax, types
from rulewright.language.checker import entries
from rulewright.language.checker.access import as_id, contents, contents_as, items_of
from rulewright.language.checker.conversion import check_words, ranked, scale_of
from rulewright.language.checker.dice import count_among
from rulewright.language.checker.scope import Scope, expect
from rulewright.language.expressions import (
    AndOr,
    Constant,
    Expr,
    IfElse,
    Slot,
    apply,
)
from rulewright.language.instructions import Arm, If, Instruction
from rulewright.language.operations import (
    Arithmetic,
    Comparison,
    Lists,
    Math,
    Records,
)
from rulewright.language.operations.numbers import ORDER
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, common, describe

_NUMBER, _FLAG = types.Number(), types.Flag()


def unary(scope: Scope, tree: syntax.Unary) -> Expr:
    if tree.operator == "not":
        return apply(_FLAG, Math.NOT, scope.flag(tree.operand))
    number = scope.number(tree.operand)
    return apply(_NUMBER, Math.NEGATE, number) if tree.operator == "-" else number


def between(scope: Scope, tree: syntax.Between) -> Expr:
    low, high = tree.low, tree.high
    if low and high:
        ends = scope.in_order(lambda: scope.number(low), lambda: scope.number(high))
        return apply(types.Range(), Math.RANGE, *ends)
    end = scope.number(low or high or tree)
    return apply(types.Range(), Math.RANGE_FROM if low else Math.RANGE_TO, end)


def binary(scope: Scope, tree: syntax.Binary) -> Expr:
    symbol = tree.operator
    if symbol in ("and", "or"):
        return _and_or(scope, tree)
    if symbol in ("in", "not in"):
        found = _membership(scope, tree)
        return found if symbol == "in" else apply(_FLAG, Math.NOT, found)
    left, right = scope.in_order(lambda: scope.value(tree.left), lambda: scope.value(tree.right))
    if symbol in ("==", "!="):
        _check_comparable(scope, left, right, tree)
        if isinstance(both := common(left.type, right.type), types.Record | types.Roster):
            left, right = contents_as(left, both, tree.at), contents_as(right, both, tree.at)
        return apply(_FLAG, Comparison(symbol), left, right)
    if symbol in ORDER and isinstance(left.type, types.Wordlike):
        scale = scale_of(scope, tree.at, left.type, right.type)
        check_words(scope, left, scale, tree.left.at)
        check_words(scope, right, scale, tree.right.at)
        left = ranked(left, scale, tree.left.at, implied=True)
        right = ranked(right, scale, tree.right.at, implied=True)
    left, right = expect(left, _NUMBER, tree.left.at), expect(right, _NUMBER, tree.right.at)
    if symbol in ORDER:
        return apply(_FLAG, Comparison(symbol), left, right)
    return arithmetic(symbol, left, right, tree.at)


def arithmetic(symbol: str, left: Expr, right: Expr, at: Spot) -> Expr:
    can_fail = symbol == "/" and not right.constant
    return apply(_NUMBER, Arithmetic(symbol), left, right, at=at, can_fail=can_fail)


def _and_or(scope: Scope, tree: syntax.Binary) -> Expr:
    settled = Constant(_FLAG, tree.operator == "or")
    arms = [lambda: scope.flag(tree.right), lambda: settled]
    found = choose(scope, scope.flag(tree.left), *(arms[::-1] if settled.value else arms))
    if not isinstance(found, IfElse):
        # The right side has steps of its own, so it took an instruction.
        return found
    if settled.value:
        return AndOr(_FLAG, "or", found.test, found.otherwise)
    return AndOr(_FLAG, "and", found.test, found.then)


def _comparable(one: Type, other: Type) -> bool:
    if isinstance(one, types.ListOf) and isinstance(other, types.ListOf):
        if one.parts and other.parts:
            return all(map(_comparable, one.parts, other.parts))
        return _comparable(one.item, other.item)
    if isinstance(one, types.Result) or isinstance(other, types.Result):
        return False
    either_mixed = isinstance(one, types.Mixed) or isinstance(other, types.Mixed)
    return either_mixed or not isinstance(common(one, other), types.Mixed)


def _check_comparable(scope: Scope, left: Expr, right: Expr, tree: syntax.Binary) -> None:
    if isinstance(left.type, types.Wordlike) or isinstance(right.type, types.Wordlike):
        left, right = entries.as_word(left), entries.as_word(right)
    if not _comparable(left.type, right.type):
        is_result = isinstance(left.type, types.Result) or isinstance(right.type, types.Result)
        fix = "Add the part that you want, such as .outcome." if is_result else ""
        tree.at.fail(f"this compares {describe(left.type)} with {describe(right.type)}", fix)
    if isinstance(left.type, types.ListOf) and isinstance(right.type, types.ListOf):
        pairs = zip(left.type.parts or (), right.type.parts or (), strict=False)
        for one, other in pairs:
            _check_comparable(scope, left.as_type(one), right.as_type(other), tree)
        if left.type.parts and right.type.parts:
            return
    if left.constant is None:
        check_words(scope, right, left.type, tree.right.at)
    if right.constant is None and (left.constant is not None or _is_scale(right.type)):
        check_words(scope, left, right.type, tree.left.at)


def _is_scale(kind: Type) -> bool:
    return isinstance(kind, types.Scale)


def _membership(scope: Scope, tree: syntax.Binary) -> Expr:
    item, group = scope.in_order(lambda: scope.value(tree.left), lambda: scope.compile(tree.right))
    if isinstance(group.type, types.Pool):
        showing = count_among(scope, group, item, tree.left.at)
        return apply(_FLAG, Comparison(">"), showing, Constant(_NUMBER, 0))
    if isinstance(group.type, types.Range):
        item = expect(item, _NUMBER, tree.left.at)
    elif isinstance(group.type, types.Roster):
        id_ = as_id(item, tree.left.at)
        return apply(_FLAG, Records.HAS, contents(group, tree.right.at), id_)
    else:
        group = items_of(scope, group, tree.right.at)
        assert isinstance(group.type, types.ListOf)
        for kind in group.type.parts or [group.type.item]:
            if isinstance(kind, types.Range):
                tree.right.at.fail("a list can't hold a range", "Write x in 2..4 with no [ ].")
        if entries.catalogue_of(group.type) and not isinstance(item.type, types.Wordlike):
            _check_is_entry(item, group.type.item, tree.left.at)
        # A fixed list may lack a given word: that is what the test is for.
        if item.constant is None or group.constant is None:
            _check_comparable(scope, item, group.as_type(group.type.item), tree)
    return apply(_FLAG, Lists.CONTAINS, group, item)


def _check_is_entry(item: Expr, wanted: Type, at: Spot) -> None:
    if item.type != wanted:
        fix = "Compare a field instead, such as its name."
        at.fail(f"this looks for {describe(item.type)} where each is {describe(wanted)}", fix)


def conditional(scope: Scope, tree: syntax.Conditional) -> Expr:
    test = scope.flag(tree.test)
    expr = choose(
        scope, test, lambda: scope.compile(tree.then), lambda: scope.compile(tree.otherwise)
    )
    if isinstance(expr.type, types.Mixed):
        tree.at.fail("the two sides of this if give unlike values")
    return expr


def choose(scope: Scope, test: Expr, *makers: Callable[[], Expr]) -> Expr:
    """The first maker's value if the test holds, else the second's. Only one of them runs."""
    blocks: tuple[list[Instruction], ...] = ([], [])
    exprs = []
    for block, make in zip(blocks, makers, strict=True):
        with scope.writing(block), scope.repeated():
            exprs.append(make())
    kind = common(exprs[0].type, exprs[1].type)
    if not isinstance(kind, types.Pool):
        for place, block in enumerate(blocks):
            with scope.writing(block):
                exprs[place] = scope.plain(exprs[place])
                if isinstance(kind, types.Record):
                    exprs[place] = entries.as_record(scope, exprs[place])
    if not any(blocks) and not isinstance(kind, types.Result):
        return IfElse(kind, test, exprs[0], exprs[1])
    slot = scope.temporary(kind)
    for block, expr in zip(blocks, exprs, strict=True):
        with scope.writing(block):
            scope.assign(slot, expr)
    scope.out.append(If((Arm((), test, tuple(blocks[0])),), tuple(blocks[1])))
    return Slot(kind, slot)
