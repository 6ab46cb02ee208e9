"""The values that rules work on. All are immutable, so equal states can be merged."""

import math
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any, Self, Union

from rulewright.language.errors import Fault
from rulewright.support import limits

Face = int | str
Numeric = int | Fraction
Data = Union[bool, int, Fraction, str, "Span", "Entries", tuple["Data", ...]]


class Entries(dict[Any, Any]):
    """A record, a list of records by id, or a mapping in `values`. Never changed in place."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(tuple(self.items()))
            return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Text hashes differ between processes, so the remembered one must not travel.
        return Entries, (dict(self),)

    def at(self, path: Iterable[object]) -> Any:
        value = self
        for key in path:
            value = value[key]
        return value

    def put(self, path: tuple[object, ...], value: object) -> "Entries":
        """A copy with `value` at the end of `path`; None removes what is there."""
        copy = Entries(self)
        if len(path) > 1:
            copy[path[0]] = self[path[0]].put(path[1:], value)
        elif value is None:
            del copy[path[0]]
        else:
            copy[path[0]] = value
        return copy


class NamedEntry(Entries):
    """A catalogue's entry that was given as an input. It is written as it was named."""

    __slots__ = ("path",)

    def __init__(self, fields: dict[str, Data], path: str) -> None:
        super().__init__(fields)
        self.path = path

    def __reduce__(self) -> tuple[Any, ...]:
        return NamedEntry, (dict(self), self.path)


class ReservingEntries(Entries):
    """A list of records that has ids in use besides its own."""

    __slots__ = ("reserved",)

    def __init__(self, entries: dict[str, Data], reserved: frozenset[str]) -> None:
        super().__init__(entries)
        self.reserved = reserved

    def put(self, path: tuple[object, ...], value: object) -> Entries:
        return ReservingEntries(super().put(path, value), self.reserved)


class Link(tuple[Any, ...]):
    """The path to a record, such as ("ilsa", "bonds", "tobin"): how records pass by reference."""

    __slots__ = ()


class WrittenFraction(Fraction):
    """One that remembers how it was typed, for readers. To all else it is the plain number."""

    __slots__ = ("text",)
    text: str

    @classmethod
    def of(cls, number: Fraction, text: str) -> Self:
        made = cls(number)
        made.text = text
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (Fraction(self), self.text)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True, slots=True)
class Span:
    """An inclusive range; a missing end is open."""

    low: Numeric | None
    high: Numeric | None

    def __contains__(self, number: Numeric | str) -> bool:
        assert not isinstance(number, str)
        return (self.low is None or number >= self.low) and (
            self.high is None or number <= self.high
        )

    def numbers(self) -> tuple[int, ...]:
        if self.low is None or self.high is None:
            raise Fault(f"the range {self} has no end, so it can't be counted through")
        if self.high - self.low >= limits.LIST_ITEMS:
            raise Fault(f"the range {self} is over the limit of {limits.LIST_ITEMS:,} numbers")
        return tuple(range(math.ceil(self.low), math.floor(self.high) + 1))

    def __str__(self) -> str:
        return "..".join("" if end is None else str(end) for end in (self.low, self.high))


def as_entries(value: object) -> Entries:
    assert isinstance(value, Entries), value
    return value


def as_data(value: object) -> Data:
    """For what a slot holds, where its type says that it is data."""
    assert isinstance(value, int | str | tuple | Entries | Span | Fraction), value
    return value


def free_id(id_: str, taken: Container[str]) -> str:
    """The id, or if that is taken, `wolf_2` and onward."""
    return next(each for n in count(1) if (each := f"{id_}_{n}" if n > 1 else id_) not in taken)


def with_more(entries: Entries, more: Iterable[tuple[str, Data]]) -> Entries:
    """A list of records with others added, each under its id or the next free one."""
    if isinstance(entries, ReservingEntries):
        reserved = entries.reserved
        for id_, record in more:
            entries = entries.put((free_id(id_, reserved | entries.keys()),), record)
        return entries
    found = Entries(entries)
    for id_, record in more:
        found[free_id(id_, found)] = record
    return found


def simplest(number: Numeric) -> Numeric:
    return number.numerator if number.denominator == 1 else number


def as_text(value: object) -> str:
    """A value as it is written in a rules file or on the command line."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, NamedEntry):
        return value.path
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple | list):
        return "[" + ", ".join(map(as_text, value)) + "]"
    return str(value)


def as_prose(value: object) -> str:
    """A value in the middle of a sentence."""
    if isinstance(value, WrittenFraction):
        return value.text
    return ", ".join(map(as_prose, value)) if isinstance(value, tuple) else as_text(value)


def as_json(value: object) -> object:
    """A value that `json.dumps` takes. A fraction becomes text such as "7/2"."""
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [as_json(item) for item in value]
    if isinstance(value, Fraction):
        value = simplest(value)
    return str(value) if isinstance(value, Fraction | Span) else value


@dataclass(frozen=True, slots=True)
class Change:
    """One field before and after. A record that was added or removed has None on one side."""

    path: tuple[str, ...]
    before: Any
    after: Any


def changes(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if before is after:
        return
    if isinstance(before, Entries) and isinstance(after, Entries):
        for key in before | after:
            yield from changes(before.get(key), after.get(key), (*path, key))
    elif before != after:
        yield Change(path, before, after)
