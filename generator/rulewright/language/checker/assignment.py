"""Steps that set a variable, a field, or an item of a list of records."""

from dataclasses import replace

from rulewright.language import syntax, types
from rulewright.language.checker import entries
from rulewright.language.checker.access import as_id, contents, field_link, field_value
from rulewright.language.checker.calls import stored, to_store
from rulewright.language.checker.conversion import bounded, check_words
from rulewright.language.checker.operators import arithmetic
from rulewright.language.checker.scope import ALL_RECORDS, Scope, expect
from rulewright.language.expressions import Expr, Slot, apply
from rulewright.language.instructions import POOL, Observe, Set, SetField, Variable
from rulewright.language.operations import Lists, Math, Piles, Pools, Records
from rulewright.language.parser import is_name
from rulewright.language.syntax import Assignment, Spot
from rulewright.language.types import Field, describe


def assign(scope: Scope, tree: Assignment, *, in_loop: bool) -> None:
    target = tree.target
    if isinstance(target, syntax.Name):
        return _assign_name(scope, tree, target, in_loop)
    if not isinstance(target, syntax.Attribute | syntax.Index):
        tree.at.fail("only a variable or a record's field can be set", "To compare, write ==.")
    root: syntax.Tree = target
    while isinstance(root, syntax.Attribute | syntax.Index):
        root = root.owner
    if isinstance(root, syntax.Name) and root.name in {*scope.variables, *scope.names.catalogues}:
        kind = scope.compile(root).type
        if isinstance(kind, types.Catalogue):
            fix = "Change a copy: put the entry in a variable first."
            target.at.fail("a catalogue can't be changed", fix)
        entries.need_copies(scope, kind)
    owner = scope.hold(scope.compile(target.owner))
    if isinstance(owner.type, types.Record) and isinstance(target, syntax.Attribute):
        link, field = field_link(owner, owner.type, target.name, target.at)
        return _store(scope, tree, link, field, field_value(owner, field, target.at))
    if isinstance(owner.type, types.Roster) and tree.operator == "=":
        return _store_item(scope, tree, target, owner, owner.type)
    fix = "Values are constants." if owner.constant is not None else ""
    target.at.fail(f"this part of {describe(owner.type)} can't be set", fix)


def _assign_name(scope: Scope, tree: Assignment, target: syntax.Name, in_loop: bool) -> None:
    name = target.name
    before = scope.variables.get(name, Variable(None)).type
    if isinstance(before, types.Roster) and (
        tree.operator != "=" or isinstance(tree.value, syntax.ListLiteral)
    ):
        field = Field(name, before, name, target.at.where)
        link = scope.compile(target)
        return _store(scope, tree, link, field, contents(link, tree.value.at))
    if not is_name(name):
        target.at.fail(f'"{name}" can\'t be the name of a variable')
    if tree.operator == "=":
        expr = scope.compile(tree.value)
    else:
        expr = scope.compile(target)
        is_hand = isinstance(expr.type, types.Pool) and expr.type.is_drawn
        expr = _changed(scope, tree, scope.faces(expr) if is_hand else scope.plain(expr))
    if isinstance(before, types.Scale) and types.common(before, expr.type) == before:
        expr = expr.as_type(before)
    elif isinstance(before, types.Scale) and expr.constant is not None:
        check_words(scope, expr, before, tree.value.at)
    if in_loop and isinstance(expr.type, types.Pool) and _keeps_from(tree.value, name):
        # Left unseen, such a pool would carry the history of every pass.
        expr = apply(expr.type, Pools.OBSERVED, scope.faces(expr))
    return set_variable(scope, name, expr, tree.at)


def _keeps_from(tree: syntax.Tree, name: str) -> bool:
    parts = list(syntax.subtrees(tree))
    return any(isinstance(part, syntax.Name) and part.name == name for part in parts) and any(
        isinstance(part, syntax.Applied) and part.name in ("highest", "lowest", "only", "reroll")
        for part in parts
    )


def set_variable(scope: Scope, name: str, expr: Expr, at: Spot, *, shown: bool = True) -> None:
    expr = entries.for_keeping(scope, expr)
    kind = expr.type
    if isinstance(kind, types.Result):
        scope.assign(name, expr)
    elif isinstance(kind, types.Pool):
        total = scope.plain(scope.assign(name + POOL, expr))
        if isinstance(total, Slot) and isinstance(last := scope.out[-1], Observe):
            scope.out[-1] = replace(last, slot=name, shown=shown)
        else:
            scope.out.append(Set(name, total, shown=shown))
    else:
        if isinstance(kind, types.Number):
            kind, expr = types.Number(), _within_limit(expr, at)
        scope.out.append(Set(name, expr, shown=shown))
    scope.variables[name] = Variable(kind)


def _within_limit(expr: Expr, at: Spot) -> Expr:
    return expr if isinstance(expr, Slot) else apply(expr.type, Math.WITHIN_DIGITS, expr, at=at)


def _changed(scope: Scope, tree: Assignment, current: Expr) -> Expr:
    """What `+=` or `-=` makes of a number or a list."""
    current, change = scope.in_order(lambda: current, lambda: _amount(scope, tree.value, current))
    at = tree.value.at
    if isinstance(current.type, types.ListOf) and isinstance(change.type, types.ListOf):
        return _changed_by_several(scope, tree, current, change)
    if not isinstance(current.type, types.ListOf):
        if isinstance(current.type, types.Wordlike):
            tree.at.fail("a word can't be added to", "To move along a scale, use shift(word, n).")
        current = expect(current, types.Number(), tree.target.at)
        return arithmetic(tree.operator[0], current, expect(change, types.Number(), at), tree.at)
    item = types.common(current.type.item, change.type)
    if isinstance(item, types.Mixed | types.ListOf | types.Result):
        at.fail(f"this list can't hold {describe(change.type)}")
    if isinstance(item, types.Record):
        entries.need_copies(scope, current.type)
        change = entries.as_record(scope, change)
        if entries.catalogue_of(current.type):
            at.fail(f"a list of {current.type.item.noun} can't hold {describe(change.type)}")
    if isinstance(current.type.item, types.Scale):
        check_words(scope, change, current.type.item, at)
    operation = Lists.APPEND if tree.operator == "+=" else Lists.REMOVE
    return apply(types.ListOf(item), operation, current, change, at=at, can_fail=True)


def _amount(scope: Scope, tree: syntax.Tree, current: Expr) -> Expr:
    """A list takes a roll as its total, and a hand as its cards."""
    expr = scope.compile(tree)
    is_hand = isinstance(expr.type, types.Pool) and expr.type.is_drawn
    return (
        scope.faces(expr)
        if is_hand and isinstance(current.type, types.ListOf)
        else scope.plain(expr)
    )


def _changed_by_several(scope: Scope, tree: Assignment, current: Expr, change: Expr) -> Expr:
    assert isinstance(current.type, types.ListOf) and isinstance(change.type, types.ListOf)
    at, item = tree.value.at, types.common(current.type.item, change.type.item)
    is_alike = not isinstance(item, types.Record) or current.type.item in (item, types.Nothing())
    if not (isinstance(item, types.Face | types.Record) and is_alike):
        at.fail(f"this list can't hold {describe(change.type)}")
    if isinstance(current.type.item, types.Scale):
        check_words(scope, change, current.type, at)
    operation = Piles.PUT_BACK if tree.operator == "+=" else Piles.TAKE_OUT
    return apply(types.ListOf(item), operation, current, change, at=at, can_fail=True)


def _with_drawn(scope: Scope, tree: Assignment, field: Field, current: Expr) -> Expr:
    """A list of records with more, which have ids already: entries, or what was drawn."""
    kind, at, more = field.type, tree.value.at, scope.value(tree.value)
    assert isinstance(kind, types.Roster)
    more = _as_links(more, at)
    if not isinstance(more.type, types.ListOf | types.Catalogue):
        more = apply(types.ListOf(more.type), Lists.LIST, more)
    if entries.catalogue_of(more.type):
        copies = to_store(scope, more, replace(field, type=types.Roster(kind.record)), at)
        return apply(kind, Piles.WITH_ENTRIES, current, copies)
    is_new = isinstance(tree.value, syntax.Applied) and tree.value.name in scope.names.records
    if is_new or more.type != types.ListOf(kind.record):
        tree.at.fail("a record on a list needs an id", f"Write {field.name}[id] = ...")
    return apply(kind, Piles.WITH_RECORDS, current, ALL_RECORDS, more)


def _as_links(expr: Expr, at: Spot) -> Expr:
    """A whole list of records, as the records in it."""
    if not isinstance(expr.type, types.Roster):
        return expr
    return apply(types.ListOf(expr.type.record), Records.ENTRIES, contents(expr, at), expr)


def _without(scope: Scope, tree: Assignment, kind: types.Roster, current: Expr) -> Expr:
    """It takes an id, or records that are in the list, such as one that was chosen from it."""
    at, some = tree.value.at, _as_links(scope.value(tree.value), tree.value.at)
    if some.type == kind.record:
        some = apply(types.ListOf(kind.record), Lists.LIST, some)
    if isinstance(some.type, types.ListOf) and some.type.item == kind.record:
        return apply(kind, Piles.WITHOUT_RECORDS, current, some, at=at, can_fail=True)
    return apply(kind, Records.WITHOUT, current, as_id(some, at), at=at, can_fail=True)


def _store(scope: Scope, tree: Assignment, link: Expr, field: Field, current: Expr) -> None:
    if tree.operator == "=":
        value = stored(scope, tree.value, field)
    elif not isinstance(field.type, types.Roster):
        value = _changed(scope, tree, current)
        if not _only_grows(tree, field):
            value = to_store(scope, value, field, tree.at)
    elif tree.operator == "+=":
        value = bounded(_with_drawn(scope, tree, field, current), field.type, tree.at, field.name)
    else:
        value = bounded(_without(scope, tree, field.type, current), field.type, tree.at, field.name)
    if isinstance(field.type, types.Number):
        value = _within_limit(value, tree.at)
    scope.out.append(SetField(link, value, field))


def _only_grows(tree: Assignment, field: Field) -> bool:
    """Such a count needs no check, so exact odds can forget it where nothing reads it."""
    is_open = isinstance(field.type, types.Number) and field.type.high is None
    amount = tree.value.value if isinstance(tree.value, syntax.Literal) else None
    return is_open and tree.operator == "+=" and type(amount) is int and amount >= 0


def _store_item(
    scope: Scope,
    tree: Assignment,
    target: syntax.Attribute | syntax.Index,
    link: Expr,
    kind: types.Roster,
) -> None:
    key = (
        syntax.Literal(target.at, target.name)
        if isinstance(target, syntax.Attribute)
        else target.key
    )
    name = target.owner.name if isinstance(target.owner, syntax.Name | syntax.Attribute) else "list"
    id_, record = scope.in_order(
        lambda: as_id(scope.value(key), key.at),
        lambda: stored(scope, tree.value, Field(name, kind.record, name, target.at.where)),
    )
    value = apply(kind, Records.PUT, contents(link, tree.at), id_, record)
    field = Field(name, kind, name, target.at.where)
    scope.out.append(SetField(link, bounded(value, kind, tree.at, name), field))
