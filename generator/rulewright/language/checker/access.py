"""Reading variables, fields, and the items of lists and mappings."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from rulewright.language import syntax, types
from rulewright.language.checker.conversion import check_words
from rulewright.language.checker.scope import (
    ALL_RECORDS,
    Scope,
    combine,
    constant,
    expect,
    in_slot,
    lazy,
)
from rulewright.language.instructions import POOL, RECORDS, Code, Slots, Variable
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, common_of, describe
from rulewright.language.values import Entries, Link, as_text
from rulewright.support.problems import RulewrightError, did_you_mean, nearest


def name(scope: Scope, tree: syntax.Name) -> Code:
    if variable := scope.variables.get(tree.name):
        scope.usage.names.add(tree.name)
        if variable.one_branch:
            fix = "Set it before the if, or in both then and else."
            tree.at.fail(f'"{tree.name}" is set in only one branch of an if', fix)
        if isinstance(variable.type, types.Mixed):
            fix = "Keep it a number, a word or a flag on every path to here."
            tree.at.fail(f'"{tree.name}" may hold unlike kinds of value here', fix)
        return _variable(tree.name, variable, tree.at)
    if tree.name not in scope.names.values:
        tree.at.fail(f'"{tree.name}" is not a variable, input or value', _name_fix(scope, tree))
    scope.usage.values.add(tree.name)
    if code := scope.names.values[tree.name]:
        return code
    raise RulewrightError


def _name_fix(scope: Scope, tree: syntax.Name) -> str:
    word, known = tree.name, [*scope.variables, *scope.names.values]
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
    if (dice := re.fullmatch(r"(\w+?)([dD][0-9F]\w*)", word)) and dice[1] in known:
        return f"For a number of dice, write ({dice[1]}){dice[2]}."
    if word in ("yes", "no", "TRUE", "FALSE"):
        return "A flag is true or false."
    for owner, variable in scope.variables.items():
        if isinstance(variable.type, types.Record) and word in variable.type.fields:
            return f"Did you mean {owner}.{word}?"
    if nearest(word, known):
        return did_you_mean(word, known)
    return f"{did_you_mean(word, known)} A word needs quotes around it.".strip()


def _variable(slot: str, variable: Variable, at: Spot) -> Code:
    kind = variable.type
    if kind is None:
        raise RulewrightError
    if isinstance(kind, types.Pool):
        total = _variable(slot, replace(variable, type=kind.plain), at)
        return replace(_checked(in_slot(slot + POOL, kind), variable, at), total=total)
    if isinstance(kind, types.Result):
        return in_slot(slot, replace(kind, maybe=kind.maybe or variable.maybe))
    return _checked(in_slot(slot, kind), variable, at)


def _checked(code: Code, variable: Variable, at: Spot) -> Code:
    def present(value: Any) -> Any:
        if value is None:
            shown = str(code.slot).removesuffix(POOL).rpartition(".")[2]
            message = f'"{shown}" has no value, because the step that sets it did not run'
            at.fail(message, "Give it a value in an earlier step.")
        return value

    return (
        combine(code.type, present, code, fallible=True, op="present") if variable.maybe else code
    )


def member(scope: Scope, tree: syntax.Attribute) -> Code:
    owner = scope.compile(tree.owner)
    if isinstance(owner.type, types.Result):
        return _result_part(scope, owner, owner.type, tree)
    if isinstance(owner.type, types.Record):
        link, field = field_link(scope, owner, owner.type, tree.name, tree.at)
        if isinstance(field.type, types.Record | types.Roster):
            return link
        return field_value(owner, field, tree.at)
    if isinstance(owner.type, types.Lookup | types.Roster):
        scope.usage.literals.add(tree.name)
        key = constant(tree.name, types.OneOf((tree.name,), quoted=True))
        return item(scope, owner, key, tree.at)
    tree.at.fail(f'{describe(owner.type)} has no part called "{tree.name}"')


def _result_part(scope: Scope, owner: Code, kind: types.Result, tree: syntax.Attribute) -> Code:
    everyone = [scope.names.procedures[rule].variables for rule in kind.rules]
    found = [variables[tree.name] for variables in everyone if tree.name in variables]
    if not found:
        fix = did_you_mean(tree.name, everyone[0])
        tree.at.fail(f'"{kind.rules[0]}" has no input or variable called "{tree.name}"', fix)
    scope.usage.results |= {(rule, tree.name) for rule in kind.rules}
    kinds = [variable.type for variable in found if variable.type]
    unsure = kind.maybe or len(found) < len(everyone)
    unsure = unsure or any(variable.maybe or variable.one_branch for variable in found)
    variable = Variable(common_of(kinds) if len(kinds) == len(found) else None, maybe=unsure)
    return _variable(f"{owner.slot}.{tree.name}", variable, tree.at)


def field_link(
    scope: Scope, owner: Code, record: types.Record, name: str, at: Spot
) -> tuple[Code, types.Field]:
    if name not in record.fields:
        if name in record.broken:
            raise RulewrightError
        at.fail(f'"{name}" is not a field of "{record.name}"', did_you_mean(name, record.fields))
    scope.usage.mentioned.add((record.name, name))
    if not scope.narrating:
        scope.usage.fields.add((record.name, name))
    field = record.fields[name]

    def link(records: Entries, path: Link) -> Link:
        _follow(records, path, at)
        return Link((*path, name))

    return combine(field.type, link, ALL_RECORDS, owner, op="part", detail=field), field


def field_value(owner: Code, field: types.Field, at: Spot) -> Code:
    link, name = owner.run, field.name

    def read(slots: Slots) -> Any:
        return _follow(slots[RECORDS], link(slots), at)[name]

    return lazy(field.type, read, ALL_RECORDS, owner, op="field", detail=field)


def _follow(records: Entries, link: Link, at: Spot) -> Any:
    try:
        return records[link[0]] if len(link) == 1 else records.at(link)
    except KeyError as missing:
        at.fail(f'"{missing.args[0]}" was taken off its list by an earlier step')


def contents(link: Code, at: Spot) -> Code:
    """What a link points at."""
    return combine(link.type, partial(_follow, at=at), ALL_RECORDS, link, op="contents")


def index(scope: Scope, tree: syntax.Index) -> Code:
    owner, key = scope.in_order(lambda: scope.value(tree.owner), lambda: scope.value(tree.key))
    if isinstance(owner.type, types.Number):
        tree.at.fail("only lists and mappings have items", "For a roll, use highest() or lowest().")
    return item(scope, owner, key, tree.key.at)


def item(scope: Scope, owner: Code, key: Code, at: Spot) -> Code:
    match owner.type:
        case types.Lookup():
            return _mapping_item(scope, owner, owner.type, key, at)
        case types.ListOf(kind, _, parts):
            place = expect(key, types.Number(), at).constant
            if parts and type(place) is int and 1 <= place <= len(parts):
                kind = parts[place - 1]
            return combine(kind, partial(_list_item, at), owner, key, fallible=True, op="item")
        case types.Roster(record):

            def link(entries: Entries, path: Link, id_: str) -> Link:
                if id_ not in entries:
                    at.fail(f'this list has no "{id_}"', did_you_mean(id_, entries))
                return Link((*path, id_))

            operands = contents(owner, at), owner, as_id(key, at)
            return combine(record, link, *operands, fallible=True, op="entry")
    at.fail(f"only lists and mappings have items, and this is {describe(owner.type)}")


def as_id(key: Code, at: Spot) -> Code:
    if not isinstance(key.type, types.Wordlike | types.Number):
        at.fail(f"a list of records goes by id, but this is {describe(key.type)}")
    return combine(types.Text(), as_text, key) if isinstance(key.type, types.Number) else key


def _list_item(at: Spot, items: tuple[Any, ...], place: Any) -> Any:
    if place.denominator != 1 or not 1 <= place <= len(items):
        at.fail(f"this list has no item {place}", f"Its {len(items)} items count from 1.")
    return items[int(place) - 1]


def _mapping_item(scope: Scope, owner: Code, kind: types.Lookup, key: Code, at: Spot) -> Code:
    if not isinstance(key.type, types.Wordlike | types.Number | types.Flag | types.Nothing):
        at.fail(f"a mapping goes by word or number, but this is {describe(key.type)}")
    by_text = {as_text(name): each for name, each in kind.entries.items()}
    if isinstance(key.type, types.OneOf) and key.type.quoted:
        check_words(scope, key, types.OneOf(tuple(by_text)), at)
    possible = types.words_of(key.type) if isinstance(key.type, types.Wordlike) else ()
    if key.constant is not None:
        possible = (as_text(key.constant),)
    kinds: list[Type] = [by_text[word] for word in possible if word in by_text]

    def look_up(entries: Entries, name: Any) -> Any:
        if name in entries:
            return entries[name]
        # A scale's word may be all digits, which as a key in `values` is a number.
        for other, value in entries.items():
            if as_text(other) == as_text(name):
                return value
        at.fail(f'this mapping has no "{as_text(name)}"', did_you_mean(as_text(name), by_text))

    return combine(common_of(kinds or [*by_text.values()]), look_up, owner, key, fallible=True)


def items_of(scope: Scope, code: Code, at: Spot) -> Code:
    """Whatever can be counted through, as a list."""
    match code.type:
        case types.ListOf():
            return code
        case types.Pool():
            return scope.faces(code)
        case types.Lookup(entries):
            keys = common_of([types.of_scalar(key) for key in entries])
            return combine(types.ListOf(keys), tuple, code)
        case types.Roster(record):
            return combine(types.ListOf(record), _links, contents(code, at), code, op="entries")
        case types.Range():
            kind = types.ListOf(types.Number())
            return combine(kind, lambda span: span.numbers(at.where), code, fallible=True)
    at.fail(f"expected a list here, but this is {describe(code.type)}")


def _links(entries: Entries, path: Link) -> tuple[Link, ...]:
    return tuple(Link((*path, id_)) for id_ in entries)
