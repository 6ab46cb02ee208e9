"""The derived fields of a record, and other expressions over its fields."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rulewright.engine.analysis.usage import usage_of
from rulewright.engine.conditions import secret_fields
from rulewright.game.model import Ruleset
from rulewright.game.rules import VALUE, over_record
from rulewright.game.steps import StepCompiler
from rulewright.language.parser import parse
from rulewright.language.runner import run_over
from rulewright.language.types import Mixed, Record, Type
from rulewright.language.values import Data, Entries, as_data
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems


def with_derived(game: Ruleset, record: Record, data: Entries) -> Entries:
    """All of its own fields, in order. What reads a field that was taken out is left out too."""
    if not record.derived:
        return data
    found = Entries()
    for name in record.all_fields:
        if name in data:
            found[name] = data[name]
            continue
        procedure = game.derivations.get((record.name, name))
        if procedure and usage_of(procedure.body).names <= data.keys():
            # A KeyError is a field that was taken out of a record inside this one.
            with suppress(KeyError):
                found[name] = run_over(procedure, data)[VALUE]
    return found


def as_shown(
    game: Ruleset, record: Record, data: Entries, *, gm: bool, owner: bool = False
) -> Entries:
    """With its derived fields and, for players, without its secret ones, at any depth."""
    hidden = set() if gm else secret_fields(game, record, data, owner=owner)
    found = Entries()
    for name, value in with_derived(game, record, data).items():
        if name in hidden:
            continue
        kind = record.all_fields[name].type
        if isinstance(kind, Record):
            value = as_shown(game, kind, value, gm=gm, owner=owner)
        elif inner := kind.inner_record:
            value = Entries(
                (n, as_shown(game, inner, each, gm=gm, owner=owner)) for n, each in value.items()
            )
        found[name] = value
    return found


class Formula(NamedTuple):
    type: Type
    # The stored fields that it reads, through derived ones too.
    reads: frozenset[str]
    of: Callable[[Entries], Data]


def over_fields(game: Ruleset, record: Record, node: Node) -> Formula:
    """An expression that reads a record's fields by name, and rolls nothing."""
    kinds: list[Type] = [Mixed()]

    def body(scope: StepCompiler) -> None:
        kinds.append(scope.assign(VALUE, scope.answer(parse(node))).type)

    problems = Problems()
    procedure = over_record(record, node.where, body, game.names, problems)
    problems.raise_errors()
    reads = frozenset(usage_of(procedure.body).names)
    return Formula(kinds[-1], reads, lambda data: as_data(run_over(procedure, data)[VALUE]))
