"""A name followed by arguments: a function, a rule or table, or a new record."""

from collections.abc import Callable
from functools import partial

from rulewright.language import syntax, types
from rulewright.language.checker.access import contents
from rulewright.language.checker.conversion import bounded, fit
from rulewright.language.checker.functions import FUNCTIONS
from rulewright.language.checker.scope import ALL_RECORDS, Scope
from rulewright.language.expressions import (
    Constant,
    Expr,
    Slot,
    apply,
)
from rulewright.language.instructions import Call, New, Procedure
from rulewright.language.operations import (
    NewRecord,
    Records,
)
from rulewright.language.syntax import Spot, Tree
from rulewright.language.types import Field
from rulewright.support.problems import did_you_mean

_LINKED = types.Record | types.Roster


def applied(scope: Scope, tree: syntax.Applied) -> Expr:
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
        exprs = _arguments(scope, record.fields, tree, "a field", stored)
        made = NewRecord(tuple(exprs), tuple(str(each.name) for each in tree.arguments))
        return _new(scope, apply(record, made, *exprs.values()))
    fix = did_you_mean(tree.name, [*names.procedures, *names.records, *FUNCTIONS])
    tree.at.fail(f'"{tree.name}" is not a function, rule, table or record', fix)


def _new(scope: Scope, value: Expr) -> Expr:
    slot = scope.temporary(value.type)
    scope.out.append(New(slot, value))
    return Slot(value.type, slot)


def _call(scope: Scope, procedure: Procedure, tree: syntax.Applied) -> Expr:
    scope.names.prepare(procedure, tree.at)
    exprs = _arguments(scope, procedure.inputs, tree, "an input", _passed)
    for name, expr in exprs.items():
        if isinstance(expr.type, _LINKED) and expr.constant is not None:
            exprs[name] = _new(scope, expr)
    kind = types.Result((procedure.name,))
    slot = scope.temporary(kind)
    scope.out.append(Call(slot, procedure, exprs))
    return Slot(kind, slot)


def _arguments(
    scope: Scope,
    fields: dict[str, Field],
    tree: syntax.Applied,
    noun: str,
    convert: Callable[[Scope, Tree, Field], Expr],
) -> dict[str, Expr]:
    """Expr for every field, in the order in which the fields are declared."""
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
    exprs = dict(zip(given, scope.in_order(*makers), strict=True))
    return {
        name: exprs.get(name) or Constant(field.type, field.default)
        for name, field in fields.items()
    }


def _passed(scope: Scope, tree: Tree, field: Field) -> Expr:
    """An argument. Records, and lists of them, pass by reference."""
    expr = _value_for(scope, tree, field)
    if isinstance(field.type, types.Roster):
        entries = to_store(scope, expr, field, tree.at)
        if not isinstance(expr.type, types.Roster):
            return _new(scope, entries)
        return apply(field.type, Records.PASS, entries, expr)
    return fit(scope, expr, field.type, tree.at, field.name)


def stored(scope: Scope, tree: Tree, field: Field) -> Expr:
    return to_store(scope, _value_for(scope, tree, field), field, tree.at)


def _value_for(scope: Scope, tree: Tree, field: Field) -> Expr:
    expr = scope.compile(tree)
    if isinstance(expr.type, types.Pool) and isinstance(field.type, types.ListOf):
        return scope.faces(expr)
    return scope.plain(expr)


def to_store(scope: Scope, expr: Expr, field: Field, at: Spot) -> Expr:
    """A field's new value. Storing a record copies it."""
    kind = field.type
    if isinstance(kind, types.Roster) and isinstance(expr.type, types.ListOf):
        fit(scope, expr.as_type(expr.type.item), kind.record, at, field.name)
        entries = apply(kind, Records.NONE, expr)
        if expr.constant != ():
            entries = apply(kind, Records.NUMBERED, ALL_RECORDS, expr)
        return bounded(entries, kind, at, field.name)
    expr = fit(scope, expr, kind, at, field.name)
    if isinstance(kind, types.Roster):
        return bounded(contents(expr, at), kind, at, field.name)
    return contents(expr, at) if isinstance(kind, types.Record) else expr
