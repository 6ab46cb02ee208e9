"""The built-in functions."""

import math
from collections.abc import Callable
from functools import partial
from operator import add
from typing import Any, NamedTuple

from rulewright.language import pools, syntax, types
from rulewright.language.checker.access import items_of
from rulewright.language.checker.conversion import ranked, scale_of
from rulewright.language.checker.dice import as_group, check_countable, count_among
from rulewright.language.checker.scope import Scope, combine, constant, expect
from rulewright.language.instructions import Code, Op
from rulewright.language.pools import Measure
from rulewright.language.syntax import Tree
from rulewright.language.types import describe

_NUMBER = types.Number()


class Function(NamedTuple):
    """`parameters` are in order. A ? marks one that may be left out, and * any number more."""

    parameters: tuple[str, ...]
    compile: Callable[..., Code]

    def call(self, scope: Scope, tree: syntax.Applied) -> Code:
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


def _pool(scope: Scope, tree: Tree) -> Code:
    """A roll. A number or a list stands for dice that already show those faces."""
    code = scope.compile(tree)
    if isinstance(code.type, types.Pool):
        return code
    face = code.type.item if isinstance(code.type, types.ListOf) else code.type
    if not isinstance(face, types.Number | types.Wordlike | types.Nothing):
        tree.at.fail(f"expected dice here, but this is {describe(code.type)}")

    def as_hand(value: Any) -> pools.Hand:
        faces = value if isinstance(value, tuple) else [value]
        if any(not isinstance(face, str) and face.denominator != 1 for face in faces):
            tree.at.fail("only whole numbers can stand for dice")
        return pools.hand([face if isinstance(face, str) else int(face) for face in faces])

    kind = types.Pool(face if isinstance(face, types.Wordlike) else _NUMBER)
    return combine(kind, as_hand, code, fallible=True)


def _kept(mode: str, pool: Code, amount: Code, tree: Tree) -> Code:
    if pool.type != types.Pool():
        tree.at.fail("dice with words on them have no highest or lowest")

    def keep(dice: pools.Dice, number: int) -> pools.Dice:
        return pools.keep(dice, mode, number)

    return combine(pool.type, keep, pool, amount, op="keep", detail=mode)


def _keep(mode: str, scope: Scope, tree: Tree, n: Tree | None = None) -> Code:
    pool, amount = scope.in_order(
        lambda: _pool(scope, tree),
        lambda: scope.whole(n, "the number to keep") if n else constant(1, _NUMBER),
    )
    return _kept(mode, pool, amount, tree)


def _join(scope: Scope, *trees: Tree) -> Code:
    parts = scope.in_order(*(partial(_pool, scope, tree) for tree in trees))
    kind = types.common_of([part.type for part in parts])
    if not isinstance(kind, types.Pool):
        trees[0].at.fail("a pool can't mix dice with numbers and dice with words")

    def joined(*dice: pools.Dice) -> pools.Dice:
        pool = pools.join(*dice)
        pools.check_size(pool, trees[0].at)
        return pool

    return combine(types.Pool(kind.face), joined, *parts, op="join")


def _count(scope: Scope, tree: Tree, faces: Tree | None = None) -> Code:
    wanted = [partial(scope.value, faces)] if faces else []
    group, *among = scope.in_order(lambda: scope.compile(tree), *wanted)
    if isinstance(group.type, types.Pool):
        if faces:
            return count_among(scope, group, among[0], faces.at)
        return scope.observe(group, constant(Measure("count"), _NUMBER), _NUMBER)
    if isinstance(group.type, types.Number):
        fix = "A roll becomes its total once it is added to, or stored in a field."
        tree.at.fail("expected dice or a list here, but this is a number", fix)
    items = items_of(scope, group, tree.at)
    if not faces:
        return combine(_NUMBER, len, items, op="length")
    assert isinstance(items.type, types.ListOf)
    check_countable(scope, items.type.item, among[0], faces.at)

    def counted(all_: tuple[Any, ...], wanted: Any) -> Any:
        return Measure("count", as_group(wanted)).of(all_)

    return combine(_NUMBER, counted, items, *among, op="count")


def _matches(scope: Scope, tree: Tree) -> Code:
    return scope.observe(_pool(scope, tree), constant(Measure("matches"), _NUMBER), _NUMBER)


def _fold(scope: Scope, make: Callable[[Tree], Code], pair: Any, trees: tuple[Tree, ...]) -> Code:
    """Two at a time, so that exact odds never hold all of the arguments at once."""
    first = partial(_fold, scope, make, pair, trees[: len(trees) // 2])
    second = partial(_fold, scope, make, pair, trees[len(trees) // 2 :])
    return make(trees[0]) if len(trees) == 1 else pair(*scope.in_order(first, second))


def _sum(scope: Scope, *trees: Tree) -> Code:
    def total(tree: Tree) -> Code:
        code = scope.value(tree)
        if isinstance(code.type, types.ListOf):
            expect(Code(code.run, code.type.item), _NUMBER, tree.at)
            return combine(_NUMBER, sum, code, op="total")
        return expect(code, _NUMBER, tree.at)

    return _fold(scope, total, lambda *two: combine(_NUMBER, add, *two, op="+"), trees)


def _extreme(pick: Callable[..., Any], scope: Scope, *trees: Tree) -> Code:
    at = trees[0].at

    def of(kind: types.Type, *parts: Code) -> Code:
        order = None
        if isinstance(kind, types.Wordlike):
            kind = scale = scale_of(scope, at, kind)
            order = {word: rank for rank, word in enumerate(scale.words)}.__getitem__
        else:
            kind = expect(Code(parts[0].run, kind), _NUMBER, at).type

        def choose(*values: Any) -> Any:
            if values == ((),):
                at.fail(f"{pick.__name__}() has nothing to choose from: the list is empty")
            return pick(*values, key=order)

        if order:
            return combine(kind, choose, *parts, fallible=len(parts) == 1)
        op: Op = "max" if pick is max else "min"
        return combine(kind, pick if parts[1:] else choose, *parts, fallible=not parts[1:], op=op)

    if len(trees) == 1:
        code = scope.compile(trees[0])
    elif all(map(_is_one_die, trees)):
        # As a pool, the best of them is found without pairing up their faces.
        code = _join(scope, *trees)
    else:
        return _fold(scope, scope.value, lambda a, b: of(types.common(a.type, b.type), a, b), trees)
    if code.type == types.Pool():
        mode = "kh" if pick is max else "kl"
        return scope.plain(_kept(mode, code, constant(1, _NUMBER), trees[0]))
    items = items_of(scope, code, at)
    assert isinstance(items.type, types.ListOf)
    return of(items.type.item, items)


def _is_one_die(tree: Tree) -> bool:
    return isinstance(tree, syntax.Dice) and not (tree.count or tree.keeps or tree.explode == "!")


def _rounding(op: Op, run: Callable[[Any], Any]) -> Function:
    return Function(("x",), lambda scope, tree: combine(_NUMBER, run, scope.number(tree), op=op))


def _clamp(scope: Scope, *trees: Tree) -> Code:
    def clamp(number: Any, low: Any, high: Any) -> Any:
        if low > high:
            trees[1].at.fail(f"clamp() has a low of {low}, which is above its high of {high}")
        return max(low, min(number, high))

    parts = scope.in_order(*(partial(scope.number, tree) for tree in trees))
    low, high = parts[1].constant, parts[2].constant
    fallible = low is None or high is None or low > high
    return combine(_NUMBER, clamp, *parts, fallible=fallible, op="clamp")


def _shift(scope: Scope, tree: Tree, n: Tree) -> Code:
    word, steps = scope.in_order(lambda: scope.value(tree), lambda: scope.number(n))
    scale = scale_of(scope, tree.at, word.type)

    def shift(rank: int, by: Any) -> str:
        if by.denominator != 1:
            n.at.fail(f"a word can't move {by} steps", "Round it with floor() or ceil().")
        return scale.words[max(1, min(rank + int(by), len(scale.words))) - 1]

    fallible = type(steps.constant) is not int
    return combine(scale, shift, ranked(word, scale, tree.at), steps, fallible=fallible)


def _rank(scope: Scope, tree: Tree) -> Code:
    word = scope.value(tree)
    return ranked(word, scale_of(scope, tree.at, word.type), tree.at)


def _statistic(name: str, scope: Scope, tree: Tree) -> Code:
    if not scope.names.statistic:
        tree.at.fail(f"{name}() works only in a page's calc:, and not inside chance() or mean()")
    return constant(scope.names.statistic(name, tree), _NUMBER)


FUNCTIONS = {
    "highest": Function(("pool", "n?"), partial(_keep, "kh")),
    "lowest": Function(("pool", "n?"), partial(_keep, "kl")),
    "count": Function(("pool", "faces?"), _count),
    "matches": Function(("pool",), _matches),
    "pool": Function(("dice*",), _join),
    "sum": Function(("x*",), _sum),
    "min": Function(("x*",), partial(_extreme, min)),
    "max": Function(("x*",), partial(_extreme, max)),
    "abs": _rounding("abs", abs),
    "floor": _rounding("floor", math.floor),
    "ceil": _rounding("ceil", math.ceil),
    "clamp": Function(("x", "low", "high"), _clamp),
    "shift": Function(("word", "n"), _shift),
    "rank": Function(("word",), _rank),
    "chance": Function(("test",), partial(_statistic, "chance")),
    "mean": Function(("x",), partial(_statistic, "mean")),
}
