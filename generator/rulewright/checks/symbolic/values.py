"""Records, lists and lists of records that are only partly known."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any

from rulewright.checks.symbolic.terms import (
    Scalar,
    Term,
    Unsupported,
    all_of,
    any_of,
    common_sort,
    equal,
    negated,
    sort_of,
    when,
    worked,
)
from rulewright.language import types
from rulewright.language.values import Entries

# Any of the classes here, a term, or a known value. None is a slot that no step has set.
Value = Any
_LONGEST = 100


class Symbolic:
    """Not wholly known, so the engine's own functions can't be given it."""


@dataclass(frozen=True, eq=False)
class Either(Symbolic):
    test: Term
    then: Value
    otherwise: Value


class Fields(Symbolic, dict[Any, Value]):
    """A record. With no `record`: a rule's slots, or all the records. Stored ones never change."""

    record: types.Record | None = None

    def but(self, changes: dict[Any, Value]) -> "Fields":
        return fields_of(self.record, self | changes)


def fields_of(record: types.Record | None, values: dict[Any, Value]) -> Fields:
    fields = Fields(values)
    fields.record = record
    return fields


class Path(Symbolic, tuple[Any, ...]):
    """A link, whose ids may be unknown."""


class Items(Symbolic, tuple[Value, ...]):
    """A list of known length."""


@dataclass(frozen=True, eq=False)
class Bag(Symbolic):
    """A list with its order forgotten. `total` means something only if it holds numbers."""

    length: Scalar
    count: Callable[[Scalar], Scalar]
    total: Scalar
    # For an input, the items that were asked about.
    asked: list[Scalar] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class UnknownRoster(Symbolic):
    """`entry` gives some record for any id, and means something only where `has` holds."""

    record: types.Record
    length: Scalar
    has: Callable[[Scalar], Scalar]
    entry: Callable[[Scalar], Value]
    # For an input, the ids that were asked about.
    asked: list[Scalar] = field(default_factory=list)

    def put(self, id_: Scalar, record: Value) -> "UnknownRoster":
        return UnknownRoster(
            self.record,
            worked(self.length, "+", when(self.has(id_), 0, 1)),
            cache(lambda other: any_of(equal(other, id_), self.has(other))),
            cache(lambda other: merged(equal(other, id_), record, self.entry(other))),
        )

    def without(self, id_: Scalar) -> "UnknownRoster":
        has = cache(lambda other: all_of(negated(equal(other, id_)), self.has(other)))
        return UnknownRoster(self.record, worked(self.length, "-", 1), has, self.entry)


@dataclass(frozen=True, eq=False)
class UnknownLinks(Symbolic):
    """The links to all the entries of a list of records."""

    path: Path
    roster: UnknownRoster


@dataclass(frozen=True, eq=False)
class UnknownRange(Symbolic):
    low: Scalar | None
    high: Scalar | None


# What a loop may have done anything to.
LOST = Symbolic()


def is_known(value: Value) -> bool:
    return not isinstance(value, Symbolic | Term)


def merged(test: Scalar, then: Value, otherwise: Value) -> Value:
    if not isinstance(test, Term) or then is otherwise:
        return then if test else otherwise
    if isinstance(then, Scalar) and isinstance(otherwise, Scalar) and common_sort(then, otherwise):
        return then if then == otherwise else when(test, then, otherwise)
    if isinstance(then, Fields) and isinstance(otherwise, Fields):
        if then.record is otherwise.record:
            both = {n: merged(test, then.get(n), otherwise.get(n)) for n in then | otherwise}
            return fields_of(then.record, both)
    elif isinstance(then, Path) and isinstance(otherwise, Path) and then == otherwise:
        return then
    return Either(test, then, otherwise)


def mapped(value: Value, change: Callable[[Value], Value]) -> Value:
    """Changes each thing that the value may be."""
    if isinstance(value, Either):
        return merged(value.test, mapped(value.then, change), mapped(value.otherwise, change))
    return change(value)


def lifted(value: Value, kind: types.Type) -> Value:
    """A known record or list of records, in the form that unknowns can be stored in."""
    if isinstance(value, Either):
        return mapped(value, lambda each: lifted(each, kind))
    if isinstance(value, Entries) and isinstance(kind, types.Record):
        if len(value) < len(kind.fields):
            raise Unsupported
        return fields_of(kind, {n: lifted(value[n], f.type) for n, f in kind.fields.items()})
    if isinstance(value, Entries) and isinstance(kind, types.Roster):
        roster = UnknownRoster(kind.record, 0, lambda id_: False, lambda id_: None)
        for id_, record in value.items():
            roster = roster.put(id_, lifted(record, kind.record))
        return roster
    return value


def appended(bag: Bag, item: Value, times: int = 1) -> Bag:
    if not isinstance(item, Scalar) or sort_of(item) == "fraction":
        raise Unsupported
    return Bag(
        worked(bag.length, "+", times),
        cache(lambda other: worked(bag.count(other), "+", when(equal(other, item), times, 0))),
        worked(bag.total, "+", worked(item, "*", times) if sort_of(item) == "whole" else 0),
    )


def as_bag(items: Value) -> Bag:
    if isinstance(items, Bag):
        return items
    if type(items) not in (tuple, Items) or len(items) > _LONGEST:
        raise Unsupported
    return reduce(appended, items, Bag(0, lambda item: 0, 0))
