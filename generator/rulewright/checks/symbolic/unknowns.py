"""New unknowns, and the facts that their types give.

Each fact can be met whatever the earlier unknowns are. One that couldn't would rule out real cases.
"""

from collections.abc import Sequence
from functools import cache
from itertools import count

from rulewright.checks.symbolic.terms import (
    Known,
    Scalar,
    Term,
    Unsupported,
    all_of,
    any_of,
    between,
    compared,
    equal,
    few_numbers,
    floor,
    negated,
    sort_of,
    worked,
)
from rulewright.checks.symbolic.values import (
    LOST,
    Bag,
    UnknownRoster,
    Value,
    fields_of,
    lifted,
    merged,
)
from rulewright.language import types
from rulewright.language.types.base import Sort
from rulewright.language.values import Data

_ANY_SIZE = types.Number(0)
_MOST_CHOICES = 200


def sort_for(kind: types.Type) -> Sort:
    """A number whose type has no bounds may be a fraction, unless it is a field or an input."""
    return "fraction" if kind == types.Number() else _declared_sort(kind)


def _declared_sort(kind: types.Type) -> Sort:
    if kind.sort is None:
        raise Unsupported
    return kind.sort


def _options(kind: types.Type) -> frozenset[Known] | None:
    if isinstance(kind, types.Number):
        return few_numbers(kind.low, kind.high)
    return frozenset(kind.words) if isinstance(kind, types.Scale | types.OneOf) else None


def narrowed(value: Scalar, kind: types.Type) -> Scalar:
    """A value that has been found to fit its type."""
    if isinstance(kind, types.Rational):
        return value
    value = floor(value) if isinstance(kind, types.Number) else value
    among = _options(kind)
    return Term("same", (value,), sort_of(value), among=among) if among else value


def is_empty(items: Bag | UnknownRoster) -> Scalar:
    """On a path that isn't taken, more may have been taken out of a list than was in it."""
    return compared(items.length, "<=", 0)


def fits(value: Scalar, kind: types.Type) -> Scalar:
    match kind:
        case types.Rational():
            return True
        case types.Number(low, high):
            return all_of(equal(floor(value), value), between(value, low, high))
        case types.Scale(_, words) | types.OneOf(words):
            return any_of(*(equal(value, word) for word in words))
    return True


class Unknowns:
    def __init__(self) -> None:
        self.facts: list[Scalar] = []
        self._numbers = count()

    def name(self) -> str:
        return str(next(self._numbers))

    def new(self, sort: Sort, among: frozenset[Known] | None = None) -> Term:
        return Term("unknown", (), sort, self.name(), among)

    def number(self, low: Scalar | None, high: Scalar | None) -> Scalar:
        if low is not None and low is high:
            return low
        number = self.new("whole", few_numbers(low, high))
        crossed = False if low is None or high is None else compared(low, ">", high)
        self.facts.append(any_of(crossed, between(number, low, high)))
        return number

    def one_of(self, choices: Sequence[Data], kind: types.Type) -> Value:
        numbers = [each for each in choices if type(each) is int]
        if numbers[1:] and max(numbers) - min(numbers) + 1 == len(numbers) == len(choices):
            return self.number(min(numbers), max(numbers))
        if len(choices) > _MOST_CHOICES:
            raise Unsupported
        value = lifted(choices[0], kind)
        for choice in choices[1:]:
            value = merged(self.new("flag"), lifted(choice, kind), value)
        return value

    def item(self, bag: Bag, kind: types.Type) -> Scalar:
        """Any one of the list's items, if it has some. Only whole numbers get into a bag."""
        item = self.new(_declared_sort(kind), _options(kind))
        self.facts.append(any_of(is_empty(bag), compared(bag.count(item), ">", 0)))
        return item

    def declared(
        self, kind: types.Type, name: str, ids: tuple[Scalar, ...] = (), *, sized: bool = True
    ) -> Value:
        """Any value of a field's or input's type. Inside an entry it depends on the entry's ids."""
        match kind:
            case types.Record(fields=fields):
                values = {
                    own: self.declared(field.type, f"{name}.{own}", ids, sized=sized)
                    for own, field in fields.items()
                }
                return fields_of(kind, values)
            case types.Roster():
                return self._roster(kind, name, ids, sized)
            case types.ListOf(item, size):
                if item.sort in (None, "fraction"):
                    return LOST
                return self.bag(
                    item, self._length(size if sized else _ANY_SIZE, name, ids), name, ids
                )
        term = Term("unknown", ids, _declared_sort(kind), name, _options(kind))
        self.facts.append(fits(term, kind))
        return term

    def bag(self, kind: types.Type, length: Scalar, name: str, ids: tuple[Scalar, ...]) -> Bag:
        total, asked = Term("unknown", ids, "whole", f"{name} total"), list[Scalar]()
        if isinstance(kind, types.Number):
            ends = (
                end if end is None else worked(length, "*", end) for end in (kind.low, kind.high)
            )
            self.facts.append(between(total, *ends))

        taken: Scalar = 0

        @cache
        def count_of(item: Scalar) -> Scalar:
            nonlocal taken
            if sort_of(item) != _declared_sort(kind):
                raise Unsupported
            asked.append(item)
            found = Term("unknown", (*ids, item), "whole", f"{name} count")
            self.facts += [between(found, 0, length), any_of(equal(found, 0), fits(item, kind))]
            if not isinstance(item, Term):
                # Items that are known to differ each take up room of their own.
                taken = worked(taken, "+", found)
                self.facts.append(compared(taken, "<=", length))
            return found

        return Bag(length, count_of, total, asked)

    def _length(self, size: types.Number, name: str, ids: tuple[Scalar, ...]) -> Scalar:
        length: Scalar = self.declared(types.Number(max(0, size.low or 0), size.high), name, ids)
        return length

    def _roster(
        self, kind: types.Roster, name: str, ids: tuple[Scalar, ...], sized: bool
    ) -> UnknownRoster:
        length, asked = self._length(kind.size if sized else _ANY_SIZE, name, ids), list[Scalar]()

        @cache
        def has(id_: Scalar) -> Scalar:
            asked.append(id_)
            found = Term("unknown", (*ids, id_), "flag", f"{name} has")
            self.facts.append(any_of(negated(found), compared(length, ">", 0)))
            return found

        @cache
        def entry(id_: Scalar) -> Value:
            return self.declared(kind.record, name, (*ids, id_), sized=sized)

        return UnknownRoster(kind.record, length, has, entry, asked)
