"""Dice terms, and the questions that can be put to a pool."""

from functools import partial

from rulewright.language import syntax, types
from rulewright.language.checker import entries
from rulewright.language.checker.access import items_of
from rulewright.language.checker.conversion import check_words
from rulewright.language.checker.scope import Scope
from rulewright.language.expressions import (
    Constant,
    Expr,
    Slot,
    apply,
)
from rulewright.language.instructions import Chance
from rulewright.language.operations import (
    DiceTerm,
    FacedDie,
    Pools,
)
from rulewright.language.pools import SPECIAL_DICE, Die
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, describe

_NUMBER = types.Number()


def roll(scope: Scope, tree: syntax.Dice) -> Expr:
    how_many = tree.count
    count, die, *amounts = scope.in_order(
        lambda: scope.whole(how_many, "the number of dice") if how_many else Constant(_NUMBER, 1),
        lambda: _die(scope, tree),
        *(partial(scope.whole, amount, "the number to keep or drop") for _, amount in tree.keeps),
    )
    if not isinstance(die.type, types.Number) and (tree.explode or tree.keeps):
        tree.at.fail("dice with words on them can't explode, or be kept or dropped")
    if die.constant is None:
        die = scope.assign(scope.temporary(_NUMBER), die)
    term = DiceTerm(tree.explode, tuple(mode for mode, _ in tree.keeps))
    dice = apply(types.Mixed(), term, count, die, *amounts, at=tree.at, can_fail=True)
    if isinstance(tree.die, str) and isinstance(how_many, syntax.Literal | None) and not dice.reads:
        # Dice that are written out are wrong whether or not their branch runs.
        dice.run({})
    kind = types.Pool(
        die.type,
        single=count.constant == 1 and die.type != _NUMBER,
        die=die.slot
        if isinstance(die, Slot)
        else die.constant
        if isinstance(die.constant, Die)
        else None,
        explode=tree.explode,
    )
    slot = scope.temporary(kind)
    scope.out.append(Chance(slot, dice, scope.setting, open_ended=bool(tree.explode)))
    return Slot(kind, slot)


def _die(scope: Scope, tree: syntax.Dice) -> Expr:
    """It gives a `Die`, though its type is that of the faces."""
    if isinstance(tree.die, str):
        if tree.die in SPECIAL_DICE:
            return Constant(_NUMBER, SPECIAL_DICE[tree.die])
        die = apply(_NUMBER, Pools.SIDED_DIE, Constant(_NUMBER, int(tree.die)), at=tree.at)
        # A size that is written out is wrong whether or not its branch runs.
        die.run({})
        return die
    at, size = tree.die.at, scope.value(tree.die)
    if isinstance(size.type, types.Number):
        return apply(_NUMBER, Pools.SIDED_DIE, size, at=at, can_fail=True)
    if isinstance(size.type, types.Catalogue):
        size = entries.whole_deck(size, at)
    if not isinstance(size.type, types.ListOf | types.Range):
        at.fail(f"a die takes a size or a list of faces, but this is {describe(size.type)}")
    faces = items_of(scope, size, at)
    assert isinstance(faces.type, types.ListOf)
    face: Type = faces.type.item
    if not isinstance(face, types.Number | types.Wordlike | types.Entry):
        at.fail("a die's faces must be all numbers or all words")
    label = tree.die.name if isinstance(tree.die, syntax.Name | syntax.Attribute) else None
    kind = _NUMBER if isinstance(face, types.Number) else face
    names = face.catalogue.label if isinstance(face, types.Entry) else None
    return apply(kind, FacedDie(label, names), faces, at=at, can_fail=True)


def count_among(scope: Scope, pool: Expr, among: Expr, at: Spot) -> Expr:
    """How many dice of the pool show a face, or one of a range or list of faces."""
    assert isinstance(pool.type, types.Pool)
    check_countable(scope, pool.type.face, among, at)
    return scope.observe(pool, apply(_NUMBER, Pools.AMONG, among), _NUMBER)


def check_countable(scope: Scope, item: Type, among: Expr, at: Spot) -> None:
    wanted = among.type.item if isinstance(among.type, types.ListOf) else among.type
    if isinstance(among.type, types.Range):
        wanted = _NUMBER
    if isinstance(item, types.Entry) and isinstance(wanted, types.Wordlike):
        item = types.OneOf(item.every)
    is_apart = isinstance(item, types.Entry) and wanted not in (item, types.Nothing())
    if is_apart or isinstance(types.common(item, wanted), types.Mixed):
        at.fail(f"this looks for {describe(wanted)} where each is {describe(item)}")
    check_words(scope, among.as_type(wanted), item, at)
