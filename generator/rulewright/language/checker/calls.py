"""A name followed by arguments: a function, a rule or table, or a new record."""

from collections.abc import Callable
from functools import partial

from rulewright.language import syntax, types
from rulewright.language.checker.access import contents_as
from rulewright.language.checker.conversion import bounded, fit
from rulewright.language.checker.entries import (
    as_record,
    catalogue_of,
    is_held,
    need_copies,
    new_record,
)
from rulewright.language.checker.functions.built_in import FUNCTIONS
from rulewright.language.checker.scope import ALL_RECORDS, Scope
from rulewright.language.expressions import (
    Constant,
    Expr,
    Slot,
    apply,
)
from rulewright.language.instructions import Call, Procedure, SetField, walk
from rulewright.language.operations import (
    Narrow,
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
        for argument in tree.arguments:
            record.refuse_derived(argument.name or "", argument.at.where)
        exprs = _arguments(scope, record.fields, tree, "a field", stored)
        made = NewRecord(tuple(exprs), tuple(str(each.name) for each in tree.arguments))
        return new_record(scope, apply(record, made, *exprs.values()))
    fix = did_you_mean(tree.name, [*names.procedures, *names.records, *FUNCTIONS])
    tree.at.fail(f'"{tree.name}" is not a function, rule, table or record', fix)


def _call(scope: Scope, procedure: Procedure, tree: syntax.Applied) -> Expr:
    scope.names.prepare(procedure, tree.at)
    exprs = _arguments(scope, procedure.inputs, tree, "an input", partial(_passed, procedure))
    for name, expr in exprs.items():
        if isinstance(expr.type, _LINKED) and expr.constant is not None:
            exprs[name] = new_record(scope, expr)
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


def _passed(callee: Procedure, scope: Scope, tree: Tree, field: Field) -> Expr:
    """An argument. Records, and lists of them, pass by reference."""
    expr, kind = _value_for(scope, tree, field), field.type
    if isinstance(kind, types.Roster):
        entries = to_store(scope, expr, field, tree.at)
        if not isinstance(expr.type, types.Roster):
            return new_record(scope, entries)
        if expr.type.record is not kind.record and kind in (f.type for f in _changed_by(callee)):
            message = f'"{callee.name}" could put any "{kind.record.name}" in {expr.type.noun}'
            tree.at.fail(message, f'Make "{field.name}" {expr.type.noun}.')
        return apply(kind, Records.PASS, entries, expr)
    if isinstance(kind, types.Record) and isinstance(expr.type, types.Entry):
        if is_held(expr) and _fields_within(kind) & _changed_by(callee):
            need_copies(scope, expr.type)
        expr = as_record(scope, expr)
    return fit(scope, expr, kind, tree.at, field.name)


def _changed_by(callee: Procedure) -> set[Field]:
    steps = (step for each in callee.reached for step in walk(each.body))
    return {step.field for step in steps if isinstance(step, SetField)}


def _fields_within(record: types.Record) -> set[Field]:
    waiting, found = [record], set[Field]()
    while waiting:
        new = set(waiting.pop().fields.values()) - found
        waiting += filter(None, (field.type.inner_record for field in new))
        found |= new
    return found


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
    if not isinstance(kind, _LINKED):
        return fit(scope, expr, kind, at, field.name)
    record, catalogue = kind.inner_record, catalogue_of(expr.type)
    if catalogue and isinstance(expr.type, types.Entry) == (kind is record):
        fit(scope, expr.as_type(catalogue.record), record, at, field.name)
        value = contents_as(expr, kind, at)
    elif isinstance(kind, types.Roster) and isinstance(expr.type, types.ListOf):
        fit(scope, expr.as_type(expr.type.item), record, at, field.name)
        value = apply(kind, Records.NONE, expr)
        if expr.constant != ():
            value = apply(kind, Records.NUMBERED, ALL_RECORDS, expr)
            value = apply(kind, Narrow(record, True), value) if record.is_extended else value
    else:
        value = contents_as(fit(scope, expr, kind, at, field.name), kind, at)
    return value if kind is record else bounded(value, kind, at, field.name)
