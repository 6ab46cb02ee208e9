"""Reading variables, fields, and the items of lists and mappings."""

import re
from dataclasses import replace
from fractions import Fraction

from rulewright.language import syntax, types
from rulewright.language.checker import entries
from rulewright.language.checker.conversion import check_words
from rulewright.language.checker.derived import derived
from rulewright.language.checker.scope import ALL_RECORDS, Scope, View, expect
from rulewright.language.expressions import Constant, Expr, Slot, apply
from rulewright.language.instructions import POOL, RECORDS, Instruction, Procedure, Variable
from rulewright.language.operations import (
    EntryField,
    FieldOfEach,
    FieldOfPool,
    LinkToField,
    Lists,
    MappingItem,
    Narrow,
    Pools,
    Present,
    ReadField,
    Records,
    Texts,
)
from rulewright.language.parser import german_die, is_german_die
from rulewright.language.runner import Frame, Runner
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, common_of, describe
from rulewright.language.values import Entries, as_text
from rulewright.support.problems import RulewrightError, did_you_mean, nearest


def name(scope: Scope, tree: syntax.Name) -> Expr:
    if view := scope.view:
        if view.owner and tree.name in {*view.record.all_fields, *view.record.broken}:
            return field_of(scope, view.owner, view.record, tree.name, tree.at)
        if tree.name in view.record.derived:
            return derived(scope, view, view.record.derived[tree.name], tree.at)
    if variable := scope.variables.get(tree.name):
        if variable.one_branch:
            fix = "Set it before the if, or in both then and else."
            tree.at.fail(f'"{tree.name}" is set in only one branch of an if', fix)
        if isinstance(variable.type, types.Mixed):
            fix = "Keep it a number, a word or a flag on every path to here."
            tree.at.fail(f'"{tree.name}" may hold unlike kinds of value here', fix)
        return _variable(tree.name, None, variable, tree.at)
    if tree.name in scope.names.catalogues:
        if not (catalogue := scope.names.catalogues[tree.name]):
            raise RulewrightError
        return Constant(catalogue, catalogue.listed, "catalogues", tree.name)
    if tree.name not in scope.names.values:
        # Beside a w1 and a w2, a w3 is more likely a slip than a die.
        if is_german_die(tree.name) and not any(map(is_german_die, _known(scope))):
            return scope.compile(german_die(tree))
        tree.at.fail(f'"{tree.name}" is not a variable, input or value', _name_fix(scope, tree))
    if expr := scope.names.values[tree.name]:
        return expr
    raise RulewrightError


def _known(scope: Scope) -> list[str]:
    known = [*scope.variables, *scope.names.values, *scope.names.catalogues]
    return (
        known + [n for n in scope.view.record.all_fields if n not in known] if scope.view else known
    )


def _name_fix(scope: Scope, tree: syntax.Name) -> str:
    word, known = tree.name, _known(scope)
    kinds = [*scope.names.scales.values(), *(each.type for each in scope.variables.values())]
    kinds += [
        variable.type
        for procedure in scope.names.procedures.values()
        if (variable := procedure.variables.get("outcome"))
    ]
    words = [w for kind in kinds if isinstance(kind, types.Wordlike) for w in types.words_of(kind)]
    if word in words:
        return f'If you mean the word, put it in quotes: "{word}".'
    if word in scope.names.procedures:
        return f"To run it, write {word}(...)."
    if (dice := re.fullmatch(r"(\w+?)([dDW][0-9F]\w*)", word)) and dice[1] in known:
        return f"For a number of dice, write ({dice[1]}){dice[2]}."
    if word in ("yes", "no", "TRUE", "FALSE"):
        return "A flag is true or false."
    for owner, variable in scope.variables.items():
        if isinstance(variable.type, types.Record) and word in variable.type.all_fields:
            return f"Did you mean {owner}.{word}?"
    if nearest(word, known):
        return did_you_mean(word, known)
    return f"{did_you_mean(word, known)} A word needs quotes around it.".strip()


def _variable(name: str, owner: Slot | None, variable: Variable, at: Spot) -> Expr:
    """`owner` is the rule's result that the variable is in, if any."""
    kind, slot = variable.type, f"{owner.slot}.{name}" if owner else name
    if kind is None:
        raise RulewrightError
    if isinstance(kind, types.Result):
        return Slot(replace(kind, maybe=kind.maybe or variable.maybe), slot, name, owner)
    found = Slot(kind, slot, name, owner)
    if isinstance(kind, types.Pool):
        if owner and isinstance(kind.die, str):
            kind = replace(kind, die=f"{owner.slot}.{kind.die}")
        total = _variable(name, owner, replace(variable, type=kind.plain), at)
        found = Slot(kind, slot + POOL, name, owner, total)
    return apply(kind, Present(name), found, at=at, can_fail=True) if variable.maybe else found


def member(scope: Scope, tree: syntax.Attribute) -> Expr:
    owner = scope.compile(tree.owner)
    if isinstance(owner.type, types.Result):
        return _result_part(scope, owner, owner.type, tree)
    if isinstance(owner.type, types.Record):
        return field_of(scope, owner, owner.type, tree.name, tree.at)
    match owner.type:
        case types.Pool(types.Entry(), single=True):
            owner = scope.plain(owner)
        case types.Pool(types.Entry(catalogue)) | types.ListOf(types.Entry(catalogue)):
            return _field_of_pool(scope, owner, catalogue, tree)
        case types.ListOf(types.Record() as record):
            field = _stored_field(record, tree.name, tree.at)
            if not field.type.inner_record:
                return apply(types.ListOf(field.type), FieldOfEach(field), ALL_RECORDS, owner)
    if isinstance(owner.type, types.Entry):
        return field_of(scope, owner, owner.type.catalogue.record, tree.name, tree.at)
    if isinstance(owner.type, types.Lookup | types.Roster | types.Catalogue):
        key = Constant(types.OneOf((tree.name,), quoted=True), tree.name, "key", tree.name)
        return item(scope, owner, key, tree.at)
    tree.at.fail(f'{describe(owner.type)} has no part called "{tree.name}"')


def _field_of_pool(
    scope: Scope, pool: Expr, catalogue: types.Catalogue, tree: syntax.Attribute
) -> Expr:
    """The field is worked out for every entry now, so that no hand need be listed later."""
    entry, steps = Slot(types.Entry(catalogue), "#entry"), list[Instruction]()
    with scope.writing(steps):
        field = field_of(scope, entry, catalogue.record, tree.name, tree.at)
    values, runner = Entries(), Runner(Procedure(tree.name, tree.at.where, {}))
    for id_ in catalogue.entries:
        frame, runner.steps = Frame({entry.slot: id_, RECORDS: Entries()}), 0
        if steps:
            runner.run(tuple(steps), frame)
        value = field.run(frame)
        if not isinstance(value, int | str) and not (
            isinstance(value, Fraction) and value.denominator == 1
        ):
            message = f'a pool holds whole numbers or words, but "{tree.name}" of {id_} is neither'
            tree.at.fail(message, "Go through the hand with a for step instead.")
        values[id_] = int(value) if isinstance(value, Fraction) else value
    if isinstance(pool.type, types.ListOf):
        pool = apply(types.Pool(entry.type), Pools.AS_HAND, pool)
    face = types.Number() if isinstance(field.type, types.Number) else field.type
    return apply(types.Pool(face), FieldOfPool(tree.name, values), pool)


def _result_part(scope: Scope, owner: Expr, kind: types.Result, tree: syntax.Attribute) -> Expr:
    everyone = [scope.names.procedures[rule].variables for rule in kind.rules]
    found = [variables[tree.name] for variables in everyone if tree.name in variables]
    if not found:
        fix = did_you_mean(tree.name, everyone[0])
        tree.at.fail(f'"{kind.rules[0]}" has no input or variable called "{tree.name}"', fix)
    kinds = [variable.type for variable in found if variable.type]
    unsure = kind.maybe or len(found) < len(everyone)
    unsure = unsure or any(variable.maybe or variable.one_branch for variable in found)
    variable = Variable(common_of(kinds) if len(kinds) == len(found) else None, maybe=unsure)
    assert isinstance(owner, Slot)
    return _variable(tree.name, owner, variable, tree.at)


def field_of(scope: Scope, owner: Expr, record: types.Record, name: str, at: Spot) -> Expr:
    """`owner` is a link to a record, or an entry of a catalogue."""
    if name in record.derived:
        return derived(scope, View(record, owner), record.derived[name], at)
    field = _stored_field(record, name, at)
    if isinstance(owner.type, types.Entry):
        found = apply(field.type, EntryField(owner.type.catalogue, field), owner)
        return entries.new_record(scope, found) if field.type.inner_record else found
    if field.type.inner_record:
        return field_link(owner, record, name, at)[0]
    return field_value(owner, field, at)


def _stored_field(record: types.Record, name: str, at: Spot) -> types.Field:
    if name not in record.fields:
        if name in record.broken:
            raise RulewrightError
        record.refuse_derived(name, at.where)
        fix = did_you_mean(name, record.all_fields)
        at.fail(f'"{name}" is not a field of "{record.name}"', fix)
    return record.fields[name]


def field_link(owner: Expr, record: types.Record, name: str, at: Spot) -> tuple[Expr, types.Field]:
    field = _stored_field(record, name, at)
    return apply(field.type, LinkToField(field), ALL_RECORDS, owner, at=at), field


def field_value(owner: Expr, field: types.Field, at: Spot) -> Expr:
    return apply(field.type, ReadField(field), ALL_RECORDS, owner, at=at)


def contents(link: Expr, at: Spot) -> Expr:
    """What a link points at."""
    return apply(link.type, Records.CONTENTS, ALL_RECORDS, link, at=at)


def contents_as(link: Expr, kind: types.Record | types.Roster, at: Spot) -> Expr:
    """A copy of a record, a list of them or an entry, with just the fields that `kind` has."""
    if entries.catalogue_of(link.type):
        return entries.copied(link, kind)
    found, record = contents(link, at), kind.inner_record
    if not record.is_extended:
        return found
    return apply(kind, Narrow(record, kind is not record), found)


def index(scope: Scope, tree: syntax.Index) -> Expr:
    owner, key = scope.in_order(lambda: scope.value(tree.owner), lambda: scope.value(tree.key))
    if isinstance(owner.type, types.Number):
        tree.at.fail("only lists and mappings have items", "For a roll, use highest() or lowest().")
    return item(scope, owner, key, tree.key.at)


def item(scope: Scope, owner: Expr, key: Expr, at: Spot) -> Expr:
    match owner.type:
        case types.Lookup():
            return _mapping_item(scope, owner, owner.type, key, at)
        case types.ListOf(kind, _, parts):
            place = expect(key, types.Number(), at).constant
            if parts and type(place) is int and 1 <= place <= len(parts):
                kind = parts[place - 1]
            return apply(kind, Lists.ITEM, owner, key, at=at, can_fail=True)
        case types.Catalogue():
            return entries.entry(scope, owner.type, as_id(key, at), at)
        case types.Roster(record):
            operands = contents(owner, at), owner, as_id(key, at)
            return apply(record, Records.ENTRY, *operands, at=at, can_fail=True)
    at.fail(f"only lists and mappings have items, and this is {describe(owner.type)}")


def as_id(key: Expr, at: Spot) -> Expr:
    if not isinstance(key.type, types.Wordlike | types.Number | types.Entry):
        at.fail(f"a list of records goes by id, but this is {describe(key.type)}")
    return apply(types.Text(), Texts.AS_ID, key) if isinstance(key.type, types.Number) else key


def _mapping_item(scope: Scope, owner: Expr, kind: types.Lookup, key: Expr, at: Spot) -> Expr:
    if not isinstance(key.type, types.Wordlike | types.Number | types.Flag | types.Nothing):
        at.fail(f"a mapping goes by word or number, but this is {describe(key.type)}")
    by_text = {as_text(name): each for name, each in kind.entries.items()}
    if isinstance(key.type, types.OneOf) and key.type.quoted:
        check_words(scope, key, types.OneOf(tuple(by_text)), at)
    possible = types.words_of(key.type) if isinstance(key.type, types.Wordlike) else ()
    if key.constant is not None:
        possible = (as_text(key.constant),)
    kinds: list[Type] = [by_text[word] for word in possible if word in by_text]
    found = common_of(kinds or [*by_text.values()])
    return apply(found, MappingItem(tuple(by_text)), owner, key, at=at, can_fail=True)


def items_of(scope: Scope, expr: Expr, at: Spot) -> Expr:
    """Whatever can be counted through, as a list."""
    match expr.type:
        case types.ListOf():
            return expr
        case types.Pool():
            return scope.faces(expr)
        case types.Catalogue():
            return expr.as_type(types.ListOf(types.Entry(expr.type)))
        case types.Lookup(entries):
            keys = common_of([types.of_scalar(key) for key in entries])
            return apply(types.ListOf(keys), Lists.KEYS, expr)
        case types.Roster(record):
            return apply(types.ListOf(record), Records.ENTRIES, contents(expr, at), expr)
        case types.Range():
            return apply(types.ListOf(types.Number()), Lists.NUMBERS, expr, at=at, can_fail=True)
    at.fail(f"expected a list here, but this is {describe(expr.type)}")
