"""Derived fields. Each use is compiled in place, so odds and checks see the fields behind it."""

from dataclasses import replace

from rulewright.language import types
from rulewright.language.checker.scope import Scope, View
from rulewright.language.expressions import Expr, apply
from rulewright.language.instructions import Chance, Choose, Instruction, SetField, kinds_in
from rulewright.language.operations import Derived
from rulewright.language.parser import parse
from rulewright.language.syntax import Spot
from rulewright.support import limits
from rulewright.support.problems import RulewrightError

_NOT_PLAIN = types.Record | types.Roster | types.Result | types.Range | types.Lookup | types.Mixed


def derived(scope: Scope, view: View, field: types.Field, at: Spot) -> Expr:
    assert field.derived
    if field.name in view.record.broken:
        raise RulewrightError
    outer = scope.view
    within = outer.within if outer else ()
    if field in within:
        circle = " → ".join(each.name for each in (*within[within.index(field) :], field))
        at.fail(f"a derived field may not depend on itself: {circle}", "Give one a type instead.")
    scope.derivations = scope.derivations + 1 if within else 0
    if scope.derivations > limits.DERIVATIONS:
        message = f"derived fields use each other over the limit of {limits.DERIVATIONS} times"
        at.fail(message, "Work out less in each.")
    variables, block = scope.variables, list[Instruction]()
    scope.view = replace(view, within=(*within, field))
    scope.variables = {} if view.owner else variables
    try:
        with scope.writing(block):
            expr = scope.value(parse(field.derived))
    finally:
        scope.view, scope.variables = outer, variables
    if Chance in kinds_in(tuple(block)):
        fix = "For the average of a dice field, write mean(damage)."
        field.derived.fail("a derived field may not roll dice", fix)
    if kinds_in(tuple(block)) & {SetField, Choose}:
        field.derived.fail("a derived field may not run a rule that chooses, or changes a record")
    kind = expr.type.item if isinstance(expr.type, types.ListOf) else expr.type
    if isinstance(kind, _NOT_PLAIN):
        message = f"a derived field holds a plain value, but this is {expr.type.noun}"
        field.derived.fail(message, "Give a number, a word, a test or a list of those.")
    scope.out += block
    return apply(expr.type, Derived(field), expr)
