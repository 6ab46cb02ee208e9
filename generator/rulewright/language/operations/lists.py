"""Lists of plain values, the mappings in `values`, and the rows of a random table."""

import operator
from collections.abc import Callable
from enum import member
from functools import cache, partial
from typing import NamedTuple, TypeVar

from rulewright.language.errors import Fault, OverLimit
from rulewright.language.operations.family import Family
from rulewright.language.pools import counting
from rulewright.language.values import Data, Entries, Face, Numeric, Span, as_data, as_text
from rulewright.support import limits
from rulewright.support.problems import did_you_mean

Item = TypeVar("Item")


def extended(items: tuple[Data, ...], more: tuple[Data, ...]) -> tuple[Data, ...]:
    if len(items) + len(more) > limits.LIST_ITEMS:
        message = f"this list grows past the limit of {limits.LIST_ITEMS:,} items"
        raise Fault(message, kind=OverLimit)
    return items + more


def _removed(items: tuple[Data, ...], old: Data) -> tuple[Data, ...]:
    if old not in items:
        raise Fault(f'this list has no "{as_text(old)}" to take out', "Test for it first, with in.")
    place = items.index(old)
    return items[:place] + items[place + 1 :]


def _count(items: tuple[Face, ...], wanted: Face | Span | tuple[Face, ...]) -> int:
    return counting(wanted).total(items)


def _item(items: tuple[Data, ...], place: Numeric) -> Data:
    if place.denominator != 1 or not 1 <= place <= len(items):
        raise Fault(f"this list has no item {place}", f"Its {len(items)} items count from 1.")
    return items[int(place) - 1]


def to_choose_from(items: tuple[Item, ...], function: str) -> tuple[Item, ...]:
    if not items:
        raise Fault(f"{function}() has nothing to choose from: the list is empty")
    return items


def _options(items: tuple[Data, ...]) -> tuple[Data, ...]:
    if not items:
        raise Fault("there is nothing to choose from here", "Test count(...) of the list first.")
    return tuple(dict.fromkeys(items))


class Lists(Family):
    LIST = member(lambda *items: items)
    APPEND = member(lambda items, new: extended(items, (new,)))
    # Into a list that is in order, and stays so.
    INSERT = member(lambda items, new: tuple(sorted((*items, new))))
    REMOVE = member(_removed)
    # The list or range comes first.
    CONTAINS = member(operator.contains)
    LENGTH = member(len)
    COUNT = member(_count)
    TOTAL = member(sum)
    SMALLEST = member(lambda items: min(to_choose_from(items, "min")))
    LARGEST = member(lambda items: max(to_choose_from(items, "max")))
    ITEM = member(_item)
    # Of a list that is known to have one item.
    FIRST = member(operator.itemgetter(0))
    # For a loop, which counts from 0 and stays within the list.
    NEXT_ITEM = member(operator.getitem)
    OPTIONS = member(_options)
    KEYS = member(lambda mapping: tuple(mapping))
    NUMBERS = member(Span.numbers)


class MappingItem(NamedTuple):
    """`known` are the keys to suggest."""

    known: tuple[str, ...]

    def function(self, entries: Entries, key: str | Numeric) -> Data:
        if key in entries:
            return as_data(entries[key])
        # A scale's word may be all digits, which as a key in `values` is a number.
        for other, value in entries.items():
            if as_text(other) == as_text(key):
                return as_data(value)
        raise Fault(f'this mapping has no "{as_text(key)}"', did_you_mean(as_text(key), self.known))


class RowFor(NamedTuple):
    """The place of the row that a roll falls in, from 0."""

    table: str
    rows: tuple[tuple[Span, ...], ...]

    @property
    def function(self) -> Callable[[Numeric], int]:
        return cache(partial(_row_for, self))


def _row_for(table: RowFor, roll: Numeric) -> int:
    for place, faces in enumerate(table.rows):
        if any(roll in span for span in faces):
            return place
    raise Fault(f'"{table.table}" has no row for a roll of {roll}')


class RowText(NamedTuple):
    texts: tuple[str, ...]

    def function(self, place: int) -> str:
        return self.texts[place]
