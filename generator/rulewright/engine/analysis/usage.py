"""What a block's own steps refer to, read from their expressions."""

from dataclasses import dataclass, field
from functools import lru_cache

from rulewright.language import types
from rulewright.language.expressions import Apply, Constant, Expr, Slot, nodes_of
from rulewright.language.instructions import Block, Require, Say, expressions_of, walk
from rulewright.language.operations import (
    Comparison,
    Derived,
    FieldOfEach,
    LinkToField,
    NewRecord,
    ReadField,
)


@dataclass(eq=False)
class Usage:
    names: set[str] = field(default_factory=set)
    values: set[str] = field(default_factory=set)
    derived: set[str] = field(default_factory=set)
    # (record, field), leaving out those that are only narrated.
    fields: set[tuple[str, str]] = field(default_factory=set)
    # (record, field) for each that is named: read, set, narrated or given to a new record.
    mentioned: set[tuple[str, str]] = field(default_factory=set)
    literals: set[int | str] = field(default_factory=set)
    # (rule, name) for each name that is read from a rule's result.
    results: set[tuple[str, str]] = field(default_factory=set)


@lru_cache(maxsize=256)
def usage_of(block: Block) -> Usage:
    usage = Usage()
    for step in walk(block):
        for expr in nodes_of(*expressions_of(step)):
            _note(usage, expr, narrated=isinstance(step, Say | Require))
    return usage


def _note(usage: Usage, expr: Expr, *, narrated: bool) -> None:
    match expr:
        case Constant(origin="values"):
            usage.values.add(expr.name)
        case Constant(origin="key"):
            usage.literals.add(expr.name)
        case Constant(_, int() | str() as value, "literal") if not narrated:
            # In a set, true would stand in for 1.
            usage.literals |= set() if isinstance(value, bool) else {value}
        case Slot(owner=Slot(types.Result(rules)) as owner):
            usage.results |= {(rule, expr.name) for rule in rules}
            _note(usage, owner, narrated=narrated)
        case Slot() if expr.name:
            usage.names.add(expr.name)
        case Apply(_, ReadField(read) | LinkToField(read), (_, holder)):
            assert isinstance(holder.type, types.Record)
            usage.mentioned.add(pair := (holder.type.name, read.name))
            usage.fields |= set() if narrated else {pair}
        case Apply(_, FieldOfEach(read), (_, links)):
            assert isinstance(links.type, types.ListOf) and isinstance(
                links.type.item, types.Record
            )
            usage.mentioned.add(pair := (links.type.item.name, read.name))
            usage.fields |= set() if narrated else {pair}
        case Apply(_, Derived(read)):
            usage.derived.add(read.name)
        case Apply(types.Record(record), NewRecord(_, given)):
            usage.mentioned |= {(record, name) for name in given}
        case Apply(_, Comparison(), (left, _)):
            usage.fields |= types.fields_within(left.type)
