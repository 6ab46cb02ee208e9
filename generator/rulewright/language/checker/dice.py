"""Dice terms, and the questions that can be put to a pool."""

from functools import partial
from typing import Any

from rulewright.language import syntax, types
from rulewright.language.checker.access import items_of
from rulewright.language.checker.conversion import check_words
from rulewright.language.checker.scope import Scope, combine, constant, in_slot
from rulewright.language.instructions import Code, OverLimit, RollDice
from rulewright.language.pools import SPECIAL_DICE, Die, Measure, numbered
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, describe
from rulewright.language.values import Span, as_text
from rulewright.support import limits
from rulewright.support.problems import Problem

_NUMBER = types.Number()


def roll(scope: Scope, tree: syntax.Dice) -> Code:
    how_many = tree.count
    count, die, *amounts = scope.in_order(
        lambda: scope.whole(how_many, "the number of dice") if how_many else constant(1, _NUMBER),
        lambda: _die(scope, tree),
        *(partial(scope.whole, amount, "the number to keep or drop") for _, amount in tree.keeps),
    )
    if not isinstance(die.type, types.Number) and (tree.explode or tree.keeps):
        tree.at.fail("dice with words on them can't explode, or be kept or dropped")

    def checked(count: int, die: Die, *amounts: int) -> tuple[Any, ...]:
        if count > limits.DICE:
            message = f"{count:,} dice are over the limit of {limits.DICE:,}"
            raise OverLimit(Problem(tree.at.where, message, "Roll fewer dice."))
        if tree.explode and len(die.weights) == 1:
            tree.at.fail(f"a {die.name} always shows its top face, so it would explode for ever")
        return count, die, *amounts

    dice = combine(types.Mixed(), checked, count, die, *amounts, fallible=True, op="list")
    if isinstance(tree.die, str) and isinstance(how_many, syntax.Literal | None) and not dice.reads:
        # Dice that are written out are wrong whether or not their branch runs.
        dice.run({})
    kind = types.Pool(die.type, single=count.constant == 1 and die.type != _NUMBER)
    slot = scope.temporary(kind)
    modes = tuple(mode for mode, _ in tree.keeps)
    scope.out.append(RollDice(slot, dice, tree.explode, modes, scope.setting))
    return in_slot(slot, kind)


def _die(scope: Scope, tree: syntax.Dice) -> Code:
    """Code that gives a `Die`. Its type is that of the faces."""
    if isinstance(tree.die, str):
        return constant(SPECIAL_DICE.get(tree.die) or _sided(int(tree.die), tree.at), _NUMBER)
    at, size = tree.die.at, scope.value(tree.die)
    if isinstance(size.type, types.Number):
        return combine(_NUMBER, lambda sides: _sided(sides, at), size, fallible=True, op="die")
    if not isinstance(size.type, types.ListOf | types.Range):
        at.fail(f"a die takes a size or a list of faces, but this is {describe(size.type)}")
    faces = items_of(scope, size, at)
    assert isinstance(faces.type, types.ListOf)
    face: Type = faces.type.item
    if not isinstance(face, types.Number | types.Wordlike):
        at.fail("a die's faces must be all numbers or all words")
    label = tree.die.name if isinstance(tree.die, syntax.Name | syntax.Attribute) else None

    def faced(faces: tuple[Any, ...]) -> Die:
        if not faces or any(not isinstance(f, str) and f.denominator != 1 for f in faces):
            at.fail("a die needs at least one face, and its numbers must be whole")
        faces = tuple(f if isinstance(f, str) else int(f) for f in faces)
        return Die(f"d({label or as_text(faces)})", faces)

    kind = _NUMBER if isinstance(face, types.Number) else face
    return combine(kind, faced, faces, fallible=True)


def _sided(sides: Any, at: Spot) -> Die:
    if sides < 1 or sides.denominator != 1:
        at.fail(f"a die can't have {sides} sides")
    if sides > limits.SIDES:
        message = f"a die of {sides:,} sides is over the limit of {limits.SIDES:,}"
        raise OverLimit(Problem(at.where, message, "Use a smaller die."))
    return numbered(int(sides))


def count_among(scope: Scope, pool: Code, among: Code, at: Spot) -> Code:
    """How many dice of the pool show a face, or one of a range or list of faces."""
    assert isinstance(pool.type, types.Pool)
    check_countable(scope, pool.type.face, among, at)
    measure = combine(_NUMBER, lambda faces: Measure("count", as_group(faces)), among, op="among")
    return scope.observe(pool, measure, _NUMBER)


def as_group(wanted: Any) -> Span | frozenset[Any]:
    if isinstance(wanted, Span):
        return wanted
    return frozenset(wanted if isinstance(wanted, tuple) else [wanted])


def check_countable(scope: Scope, item: Type, among: Code, at: Spot) -> None:
    wanted = among.type.item if isinstance(among.type, types.ListOf) else among.type
    if isinstance(among.type, types.Range):
        wanted = _NUMBER
    if isinstance(types.common(item, wanted), types.Mixed):
        at.fail(f"this looks for {describe(wanted)} where each is {describe(item)}")
    check_words(scope, Code(among.run, wanted, constant=among.constant), item, at)
