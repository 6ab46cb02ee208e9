"""The built-in functions."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulewright.language import syntax, types
from rulewright.language.checker.access import items_of
from rulewright.language.checker.conversion import ranked, scale_of
from rulewright.language.checker.dice import check_countable, count_among
from rulewright.language.checker.functions import cards, pools
from rulewright.language.checker.functions.written_dice import mean_of, roll_of
from rulewright.language.checker.scope import Scope, expect
from rulewright.language.expressions import (
    Constant,
    Expr,
    apply,
)
from rulewright.language.operations import (
    Arithmetic,
    ExtremeWord,
    Keep,
    Lists,
    Math,
    Operation,
    Pools,
    Shift,
)
from rulewright.language.pools import Measure
from rulewright.language.syntax import Tree
from rulewright.language.values import Numeric

_NUMBER = types.Number()
_OF_TWO = {"min": Math.MIN, "max": Math.MAX}
_OF_A_LIST = {"min": Lists.SMALLEST, "max": Lists.LARGEST}


class Function(NamedTuple):
    """`parameters` are in order. A ? marks one that may be left out, and * any number more."""

    parameters: tuple[str, ...]
    compile: Callable[..., Expr]

    def call(self, scope: Scope, tree: syntax.Applied) -> Expr:
        names = [parameter.rstrip("?*") for parameter in self.parameters]
        usage = f"Write {tree.name}({', '.join(self.parameters).replace('*', ', ...')})."
        for place, argument in enumerate(tree.arguments):
            if argument.name and names[place : place + 1] != [argument.name]:
                argument.at.fail(f'{tree.name}() takes no "{argument.name}" here', usage)
        fewest = sum(not parameter.endswith("?") for parameter in self.parameters)
        most = math.inf if self.parameters[-1].endswith("*") else len(names)
        if not fewest <= len(tree.arguments) <= most:
            amount = "few" if len(tree.arguments) < fewest else "many"
            tree.at.fail(f"{tree.name}() has too {amount} arguments", usage.replace("?", ""))
        return self.compile(scope, *(argument.value for argument in tree.arguments))


def _is_numbered(kind: types.Type) -> bool:
    return isinstance(kind, types.Pool) and isinstance(kind.face, types.Number)


def _kept(mode: str, pool: Expr, amount: Expr, tree: Tree) -> Expr:
    if not _is_numbered(pool.type):
        tree.at.fail("dice with words on them have no highest or lowest")
    return apply(pool.type, Keep(mode), pool, amount)


def _keep(mode: str, scope: Scope, tree: Tree, n: Tree | None = None) -> Expr:
    pool, amount = scope.in_order(
        lambda: pools.as_pool(scope, tree),
        lambda: scope.whole(n, "the number to keep") if n else Constant(_NUMBER, 1),
    )
    return _kept(mode, pool, amount, tree)


def _join(scope: Scope, *trees: Tree) -> Expr:
    parts = scope.in_order(*(partial(pools.as_pool, scope, tree) for tree in trees))
    kinds = [part.type for part in parts]
    kind = types.common_of(
        [replace(k, single=False) if isinstance(k, types.Pool) else k for k in kinds]
    )
    if not isinstance(kind, types.Pool) or isinstance(kind.face, types.Record):
        trees[0].at.fail("a pool can't mix dice with numbers and dice with words")
    return apply(kind, Pools.JOIN, *parts, at=trees[0].at)


def _count(scope: Scope, tree: Tree, faces: Tree | None = None) -> Expr:
    wanted = [partial(scope.value, faces)] if faces else []
    group, *among = scope.in_order(lambda: scope.compile(tree), *wanted)
    if isinstance(group.type, types.Pool):
        if faces:
            return count_among(scope, group, among[0], faces.at)
        return scope.observe(group, Constant(_NUMBER, Measure("count")), _NUMBER)
    if isinstance(group.type, types.Number):
        fix = "A roll becomes its total once it is added to, or stored in a field."
        tree.at.fail("expected dice or a list here, but this is a number", fix)
    items = items_of(scope, group, tree.at)
    if not faces:
        return apply(_NUMBER, Lists.LENGTH, items)
    assert isinstance(items.type, types.ListOf)
    check_countable(scope, items.type.item, among[0], faces.at)
    return apply(_NUMBER, Lists.COUNT, items, *among)


def _fold(
    scope: Scope,
    make: Callable[[Tree], Expr],
    pair: Callable[[Expr, Expr], Expr],
    trees: tuple[Tree, ...],
) -> Expr:
    """Two at a time, so that exact odds never hold all of the arguments at once."""
    first = partial(_fold, scope, make, pair, trees[: len(trees) // 2])
    second = partial(_fold, scope, make, pair, trees[len(trees) // 2 :])
    return make(trees[0]) if len(trees) == 1 else pair(*scope.in_order(first, second))


def _sum(scope: Scope, *trees: Tree) -> Expr:
    def total(tree: Tree) -> Expr:
        expr = scope.value(tree)
        if isinstance(expr.type, types.ListOf):
            expect(expr.as_type(expr.type.item), _NUMBER, tree.at)
            return apply(_NUMBER, Lists.TOTAL, expr)
        return expect(expr, _NUMBER, tree.at)

    return _fold(scope, total, partial(apply, _NUMBER, Arithmetic("+")), trees)


def _extreme(name: str, scope: Scope, *trees: Tree) -> Expr:
    at = trees[0].at

    def of(kind: types.Type, *parts: Expr) -> Expr:
        """Of one list, which may be empty, or of two values."""
        operation: Operation
        if isinstance(kind, types.Wordlike):
            kind = scale_of(scope, at, kind)
            operation = ExtremeWord(name, kind)
        else:
            kind = expect(parts[0].as_type(kind), _NUMBER, at).type
            operation = _OF_TWO[name] if parts[1:] else _OF_A_LIST[name]
        return apply(kind, operation, *parts, at=at, can_fail=not parts[1:])

    if len(trees) == 1:
        expr = scope.compile(trees[0])
    elif all(map(_is_one_die, trees)):
        # As a pool, the best of them is found without pairing up their faces.
        expr = _join(scope, *trees)
    else:
        return _fold(scope, scope.value, lambda a, b: of(types.common(a.type, b.type), a, b), trees)
    if _is_numbered(expr.type):
        mode = "kh" if name == "max" else "kl"
        return scope.plain(_kept(mode, expr, Constant(_NUMBER, 1), trees[0]))
    items = items_of(scope, expr, at)
    assert isinstance(items.type, types.ListOf)
    return of(items.type.item, items)


def _is_one_die(tree: Tree) -> bool:
    return isinstance(tree, syntax.Dice) and not (tree.count or tree.keeps or tree.explode == "!")


def _of_a_number(operation: Operation) -> Function:
    return Function(("x",), lambda scope, x: apply(_NUMBER, operation, scope.number(x), at=x.at))


def _clamp(scope: Scope, *trees: Tree) -> Expr:
    parts = scope.in_order(*(partial(scope.number, tree) for tree in trees))
    low, high = parts[1].constant, parts[2].constant
    is_safe = isinstance(low, Numeric) and isinstance(high, Numeric) and low <= high
    return apply(_NUMBER, Math.CLAMP, *parts, at=trees[1].at, can_fail=not is_safe)


def _shift(scope: Scope, tree: Tree, n: Tree) -> Expr:
    word, steps = scope.in_order(lambda: scope.value(tree), lambda: scope.number(n))
    scale = scale_of(scope, tree.at, word.type)
    rank = ranked(word, scale, tree.at, implied=True)
    return apply(
        scale, Shift(scale), rank, steps, at=n.at, can_fail=type(steps.constant) is not int
    )


def _rank(scope: Scope, tree: Tree) -> Expr:
    word = scope.value(tree)
    return ranked(word, scale_of(scope, tree.at, word.type), tree.at, implied=False)


def _statistic(name: str, scope: Scope, tree: Tree) -> Expr:
    if not scope.names.statistic:
        message = f"{name}() works only in a page's calc:, and not inside chance() or mean()"
        fix = 'Here it takes only written dice, as in mean(foe.damage) or mean("2d6").'
        tree.at.fail(message, fix if name == "mean" else "")
    return Constant(_NUMBER, scope.names.statistic(name, tree))


def _mean(scope: Scope, tree: Tree) -> Expr:
    return mean_of(scope, tree) or _statistic("mean", scope, tree)


FUNCTIONS = {
    "highest": Function(("pool", "n?"), partial(_keep, "kh")),
    "lowest": Function(("pool", "n?"), partial(_keep, "kl")),
    "count": Function(("pool", "faces?"), _count),
    "matches": Function(("pool", "n?"), pools.matches),
    "straight": Function(("pool",), pools.straight),
    "only": Function(("pool", "faces"), pools.only),
    "reroll": Function(("pool", "faces"), pools.reroll),
    "subsets": Function(("pool",), pools.subsets),
    "deck": Function(("counts",), cards.deck),
    "draw": Function(("pile", "n?"), cards.draw),
    "pool": Function(("dice*",), _join),
    "sum": Function(("x*",), _sum),
    "min": Function(("x*",), partial(_extreme, "min")),
    "max": Function(("x*",), partial(_extreme, "max")),
    "abs": _of_a_number(Math.ABS),
    "floor": _of_a_number(Math.FLOOR),
    "ceil": _of_a_number(Math.CEIL),
    "clamp": Function(("x", "low", "high"), _clamp),
    "shift": Function(("word", "n"), _shift),
    "rank": Function(("word",), _rank),
    "chance": Function(("test",), partial(_statistic, "chance")),
    "mean": Function(("x",), _mean),
    "roll": Function(("dice",), roll_of),
}
