"""`deck()` and `draw()`."""

from dataclasses import replace

from rulewright.language import syntax, types
from rulewright.language.checker import entries
from rulewright.language.checker.access import contents, field_link, field_value
from rulewright.language.checker.conversion import bounded
from rulewright.language.checker.scope import Scope
from rulewright.language.expressions import Constant, Expr, Slot, apply
from rulewright.language.instructions import POOL, Chance, Observe, Set, SetField, Variable
from rulewright.language.operations import ByName, DrawFrom, InOrder, Lists, Piles, Pools, Records
from rulewright.language.pools import Die, Measure
from rulewright.language.syntax import Spot, Tree
from rulewright.language.types import Type, describe

_NUMBER = types.Number()
_PILE = "#pile" + POOL


def deck(scope: Scope, tree: Tree) -> Expr:
    return _as_pile(scope, scope.compile(tree), tree.at)


def _as_pile(scope: Scope, expr: Expr, at: Spot) -> Expr:
    """A list of numbers, words or entries."""
    match expr.type:
        case types.Catalogue():
            # A step of its own, so that exact odds can swap in cards that stand for their like.
            return scope.assign(scope.temporary(_NUMBER), entries.whole_deck(expr, at))
        case types.Lookup(counts):
            if not all(isinstance(kind, types.Number) for kind in counts.values()):
                at.fail("a deck is made from a mapping of counts", "Write it as {hit: 3, miss: 2}.")
            words = tuple(key for key in counts if isinstance(key, str))
            if (words and len(words) < len(counts)) or any(
                type(k) not in (int, str) for k in counts
            ):
                at.fail("a deck's items must be all whole numbers or all words")
            kind = types.ListOf(types.OneOf(words) if words else _NUMBER)
            return apply(kind, Piles.OF_COUNTS, expr, at=at, can_fail=True)
        case types.Range():
            return apply(types.ListOf(_NUMBER), Lists.NUMBERS, expr, at=at, can_fail=True)
        case types.Pool():
            return scope.faces(expr)
        case types.ListOf(item) if isinstance(item, types.Face):
            return expr.as_type(types.ListOf(item))
    fix = "Give a list of numbers or words, a mapping of counts, or a catalogue."
    at.fail(f"a pile can't be made of {describe(expr.type)}", fix)


def draw(scope: Scope, tree: Tree, n: Tree | None = None) -> Expr:
    count = scope.hold(scope.whole(n, "the number to draw")) if n else None
    field = None
    if isinstance(tree, syntax.Attribute) and not _is_derived(scope, tree):
        owner = scope.hold(scope.compile(tree.owner))
        if isinstance(owner.type, types.Record):
            link, field = field_link(owner, owner.type, tree.name, tree.at)
    if field and not isinstance(field.type, types.Roster):
        return _from_field(scope, link, field, field_value(owner, field, tree.at), count, tree.at)
    expr = link if field else scope.compile(tree)
    if isinstance(expr.type, types.Roster):
        name = field.name if field else "pile"
        stand_in = types.Field(name, expr.type, name, tree.at.where)
        return _from_records(scope, scope.hold(expr), field or stand_in, count, tree.at)
    if isinstance(tree, syntax.Name) and tree.name in scope.variables:
        return _from_variable(scope, tree.name, expr, count, tree.at)
    return _given(scope, _drawn(scope, _as_hand(scope, expr, tree.at), count, tree.at), count)


def _is_derived(scope: Scope, tree: syntax.Attribute) -> bool:
    """Or anything else that is no stored field of a record."""
    with scope.writing([]):
        kind = scope.compile(tree.owner).type
    return not (isinstance(kind, types.Record) and tree.name in kind.fields)


def _as_hand(scope: Scope, expr: Expr, at: Spot) -> Expr:
    pile = _as_pile(scope, expr, at)
    assert isinstance(pile.type, types.ListOf)
    item = _NUMBER if isinstance(pile.type.item, types.Number) else pile.type.item
    hand = apply(types.Pool(item), Pools.AS_HAND, pile, at=at, can_fail=item == _NUMBER)
    return scope.hold(hand)


def _drawn(
    scope: Scope, pile: Expr, count: Expr | None, at: Spot, records: Expr | None = None
) -> Slot:
    """With `records`, the pile is of their ids."""
    assert isinstance(pile.type, types.Pool)
    face: Type = pile.type.face
    label = face.catalogue.label if isinstance(face, types.Entry) else None
    operation = DrawFrom(Die("draw", (), label))
    source = apply(face, operation, pile, count or Constant(_NUMBER, 1), at=at, can_fail=True)
    if records and isinstance(records.type, types.Roster):
        source = apply(face, ByName(records.type.record), source, records)
    kind = types.Pool(face, is_drawn=True)
    scope.out.append(Chance(slot := scope.temporary(kind), source, scope.setting))
    return Slot(kind, slot)


def _given(scope: Scope, drawn: Slot, count: Expr | None) -> Expr:
    """With no count, the item itself."""
    assert isinstance(drawn.type, types.Pool)
    return drawn if count else apply(drawn.type.face, Lists.FIRST, scope.faces(drawn))


def _from_variable(scope: Scope, name: str, expr: Expr, count: Expr | None, at: Spot) -> Expr:
    """Beside its list, the variable keeps the rest of the shuffled pile for the next draw."""
    variable = scope.variables[name]
    if variable.is_shuffled:
        assert isinstance(variable.type, types.ListOf)
        pile: Expr = Slot(types.Pool(variable.type.item), name + _PILE)
    else:
        pile = _as_hand(scope, expr, at)
    assert isinstance(pile.type, types.Pool)
    drawn = _drawn(scope, pile, count, at)
    rest = scope.assign(name + _PILE, apply(pile.type, Piles.REST, pile, drawn))
    if isinstance(variable.type, types.Pool):
        scope.assign(name + POOL, apply(pile.type, Pools.OBSERVED, scope.faces(rest)))
        scope.assign(name, scope.plain(Slot(variable.type, name + POOL)))
        return _given(scope, drawn, count)
    kind = types.ListOf(pile.type.face)
    query = apply(kind, Pools.QUERY, rest, Constant(kind, Measure("faces")))
    scope.out.append(Observe(name, query))
    # Left unseen in a loop, it would carry the history of every pass.
    scope.variables[name] = Variable(kind, variable.maybe, is_shuffled=not scope.is_repeated)
    return _given(scope, drawn, count)


def _from_field(
    scope: Scope, link: Expr, field: types.Field, value: Expr, count: Expr | None, at: Spot
) -> Expr:
    pile, kind = _as_hand(scope, value, at), field.type
    assert isinstance(kind, types.ListOf)
    drawn = _drawn(scope, pile, count, at)
    left = scope.faces(apply(pile.type, Piles.REST, pile, drawn))
    left = apply(kind, InOrder(kind.item.words if isinstance(kind.item, types.Scale) else ()), left)
    scope.out.append(
        SetField(link, bounded(left, kind, at, field.name) if kind.size.low else left, field)
    )
    return _given(scope, drawn, count)


def _from_records(
    scope: Scope, link: Expr, field: types.Field, count: Expr | None, at: Spot
) -> Expr:
    """The records that are drawn move to a list of their own, where they keep their ids."""
    kind, ids = link.type, types.ListOf(types.Text())
    assert isinstance(kind, types.Roster)
    held = scope.hold(contents(link, at))
    pile = _as_hand(scope, apply(ids, Lists.KEYS, held), at)
    drawn = scope.faces(_drawn(scope, pile, count, at, held))
    hand = entries.new_record(scope, apply(kind, Piles.RECORDS_IN, held, drawn))
    left = apply(kind, Piles.RECORDS_OUT, held, drawn)
    field = replace(field, type=kind)
    scope.out.append(SetField(link, bounded(left, kind, at, field.name), field))
    links = apply(types.ListOf(kind.record), Records.ENTRIES, contents(hand, at), hand)
    found = links if count else apply(kind.record, Lists.FIRST, links)
    scope.out.append(Set(slot := scope.temporary(found.type), found))
    return Slot(found.type, slot)
