"""Records and lists of them. A rule holds links, which point into all the records."""

import operator
from enum import member
from typing import NamedTuple

from rulewright.language.errors import Fault
from rulewright.language.operations.family import Family
from rulewright.language.types import Field, Record
from rulewright.language.values import Data, Entries, Link
from rulewright.support.problems import did_you_mean


def _follow(records: Entries, link: Link) -> Entries:
    try:
        found = records[link[0]] if len(link) == 1 else records.at(link)
    except KeyError as missing:
        raise Fault(f'"{missing.args[0]}" was taken off its list by an earlier step') from None
    assert isinstance(found, Entries)
    return found


def _entry(entries: Entries, link: Link, id_: str) -> Link:
    if id_ not in entries:
        raise Fault(f'this list has no "{id_}"', did_you_mean(id_, map(str, entries)))
    return Link((*link, id_))


def _without(entries: Entries, id_: str) -> Entries:
    if id_ not in entries:
        fix = did_you_mean(id_, map(str, entries))
        raise Fault(f'this list has no "{id_}" to take out', fix)
    return entries.put((id_,), None)


def _numbered(records: Entries, links: tuple[Link, ...]) -> Entries:
    return Entries((str(place), records.at(link)) for place, link in enumerate(links, 1))


class Records(Family):
    # What a link points at.
    CONTENTS = member(_follow)
    # The link to one entry of a list, and those to all of them.
    ENTRY = member(_entry)
    ENTRIES = member(lambda entries, link: tuple(Link((*link, id_)) for id_ in entries))
    HAS = member(operator.contains)
    PUT = member(lambda entries, id_, record: entries.put((id_,), record))
    WITHOUT = member(_without)
    # A list of records, made of those that some links point at.
    NUMBERED = member(_numbered)
    # The same, of a list that is known to be empty.
    NONE = member(lambda empty: Entries())
    # A list's link, once its entries have been checked.
    PASS = member(lambda checked, link: link)


class ReadField(NamedTuple):
    field: Field

    def function(self, records: Entries, link: Link) -> Data:
        value: Data = _follow(records, link)[self.field.name]
        return value


class LinkToField(NamedTuple):
    field: Field

    def function(self, records: Entries, link: Link) -> Link:
        _follow(records, link)
        return Link((*link, self.field.name))


class NewRecord(NamedTuple):
    """It takes a value for each of `names`. Those that aren't `given` are defaults."""

    names: tuple[str, ...]
    given: tuple[str, ...]

    def function(self, *values: Data) -> Entries:
        return Entries(zip(self.names, values, strict=True))


class Narrow(NamedTuple):
    """A record, or each of a list's, without what an extending record added to `record`."""

    record: Record
    is_list: bool

    def function(self, value: Entries) -> Entries:
        if self.is_list:
            return Entries((id_, self.record.narrowed(each)) for id_, each in value.items())
        return self.record.narrowed(value)


class Derived(NamedTuple):
    """Marks its operand as the value of a derived field."""

    field: Field

    def function(self, value: Data) -> Data:
        return value
