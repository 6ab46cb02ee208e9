"""A name followed by arguments: a function, a rule or table, or a new record."""

from functools import partial
from typing import Any

from rulewright.language import syntax, types
from rulewright.language.checker.access import contents
from rulewright.language.checker.conversion import bounded, fit
from rulewright.language.checker.functions import FUNCTIONS
from rulewright.language.checker.scope import ALL_RECORDS, Scope, combine, constant, in_slot
from rulewright.language.instructions import Call, Code, New, Procedure
from rulewright.language.syntax import Spot, Tree
from rulewright.language.types import Field
from rulewright.language.values import Entries
from rulewright.support.problems import did_you_mean

_LINKED = types.Record | types.Roster


def applied(scope: Scope, tree: syntax.Applied) -> Code:
    names = scope.names
    procedure, record = names.procedures.get(tree.name), names.records.get(tree.name)
    # Only functions take arguments with no names, so a rule may share a function's name.
    unnamed = any(argument.name is None for argument in tree.arguments)
    if tree.name in FUNCTIONS and (unnamed or not (procedure or record)):
        return FUNCTIONS[tree.name].call(scope, tree)
    if procedure and record:
        given = {argument.name for argument in tree.arguments}
        if given <= set(procedure.inputs) and given <= set(record.fields):
            tree.at.fail(f'"{tree.name}" is both a rule and a record', "Rename one of them.")
        procedure = None if given <= set(record.fields) else procedure
    if procedure:
        return _call(scope, procedure, tree)
    if record:
        codes = _arguments(scope, record.fields, tree, "a field", stored)
        scope.usage.mentioned |= {(record.name, str(each.name)) for each in tree.arguments}
        entries = partial(_entries, tuple(codes))
        return _new(scope, combine(record, entries, *codes.values(), op="record"))
    fix = did_you_mean(tree.name, [*names.procedures, *names.records, *FUNCTIONS])
    tree.at.fail(f'"{tree.name}" is not a function, rule, table or record', fix)


def _entries(names: tuple[str, ...], *values: Any) -> Entries:
    return Entries(zip(names, values, strict=True))


def _new(scope: Scope, value: Code) -> Code:
    slot = scope.temporary(value.type)
    scope.out.append(New(slot, value))
    return in_slot(slot, value.type)


def _call(scope: Scope, procedure: Procedure, tree: syntax.Applied) -> Code:
    scope.names.prepare(procedure, tree.at)
    codes = _arguments(scope, procedure.inputs, tree, "an input", _passed)
    for name, code in codes.items():
        if isinstance(code.type, _LINKED) and code.constant is not None:
            codes[name] = _new(scope, code)
    kind = types.Result((procedure.name,))
    slot = scope.temporary(kind)
    scope.out.append(Call(slot, procedure, codes))
    return in_slot(slot, kind)


def _arguments(
    scope: Scope, fields: dict[str, Field], tree: syntax.Applied, noun: str, convert: Any
) -> dict[str, Code]:
    """Code for every field, in the order in which the fields are declared."""
    given: dict[str, Tree] = {}
    for argument in tree.arguments:
        if argument.name is None:
            fix = f"Write {tree.name}({', '.join(f'{name}=...' for name in fields)})."
            argument.at.fail("this argument needs a name", fix)
        if argument.name not in fields:
            message = f'"{argument.name}" is not {noun} of "{tree.name}"'
            argument.at.fail(message, did_you_mean(argument.name, fields))
        if argument.name in given:
            argument.at.fail(f'"{argument.name}" is given twice')
        given[argument.name] = argument.value
    if missing := [n for n, field in fields.items() if n not in given and field.default is None]:
        fix = f"Add {', '.join(f'{name}=...' for name in missing)}."
        tree.at.fail(f'"{tree.name}" needs "{missing[0]}"', fix)
    makers = [partial(convert, scope, value, fields[name]) for name, value in given.items()]
    codes = dict(zip(given, scope.in_order(*makers), strict=True))
    return {
        name: codes.get(name) or constant(field.default, field.type)
        for name, field in fields.items()
    }


def _passed(scope: Scope, tree: Tree, field: Field) -> Code:
    """An argument. Records, and lists of them, pass by reference."""
    code = _value_for(scope, tree, field)
    if isinstance(field.type, types.Roster):
        entries = to_store(scope, code, field, tree.at)
        if not isinstance(code.type, types.Roster):
            return _new(scope, entries)
        return combine(field.type, lambda checked, link: link, entries, code, op="pass")
    return fit(scope, code, field.type, tree.at, field.name)


def stored(scope: Scope, tree: Tree, field: Field) -> Code:
    return to_store(scope, _value_for(scope, tree, field), field, tree.at)


def _value_for(scope: Scope, tree: Tree, field: Field) -> Code:
    code = scope.compile(tree)
    if isinstance(code.type, types.Pool) and isinstance(field.type, types.ListOf):
        return scope.faces(code)
    return scope.plain(code)


def to_store(scope: Scope, code: Code, field: Field, at: Spot) -> Code:
    """A field's new value. Storing a record copies it."""
    kind = field.type
    if isinstance(kind, types.Roster) and isinstance(code.type, types.ListOf):
        fit(scope, Code(code.run, code.type.item), kind.record, at, field.name)
        entries = constant(Entries(), kind)
        if code.constant != ():
            entries = combine(kind, _numbered, ALL_RECORDS, code)
        return bounded(entries, kind, at, field.name)
    code = fit(scope, code, kind, at, field.name)
    if isinstance(kind, types.Roster):
        return bounded(contents(code, at), kind, at, field.name)
    return contents(code, at) if isinstance(kind, types.Record) else code


def _numbered(records: Entries, links: tuple[Any, ...]) -> Entries:
    return Entries((str(place), records.at(link)) for place, link in enumerate(links, 1))
