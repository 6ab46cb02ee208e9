"""Piles, and the pools that are drawn from them. Nothing here draws."""

from collections.abc import Mapping
from enum import member
from typing import NamedTuple

from rulewright.language import draws, pools
from rulewright.language.errors import Fault, OverLimit
from rulewright.language.operations.family import Family
from rulewright.language.operations.lists import extended
from rulewright.language.pools import Dealt, Dice, Die, Hand
from rulewright.language.types import Catalogue, Field, Record
from rulewright.language.types.appearance import label_of
from rulewright.language.types.catalogue import COPIES
from rulewright.language.values import Data, Entries, Face, Link, as_prose, with_more
from rulewright.support import limits

_MOST_NAMED = 12


def _counted(counts: Mapping[Face, Data]) -> tuple[Face, ...]:
    found: list[Face] = []
    for face, count in counts.items():
        if not isinstance(count, int) or count < 0:
            raise Fault(
                f'there can\'t be {count} of "{face}"', "A count is a whole number from 0 up."
            )
        if len(found) + count > limits.LIST_ITEMS:
            message = f"this pile is over the limit of {limits.LIST_ITEMS:,} items"
            raise Fault(message, kind=OverLimit)
        found += [face] * count
    return tuple(found)


def _taken_out(pile: tuple[Face, ...], some: tuple[Face, ...]) -> tuple[Face, ...]:
    try:
        return draws.without(pile, some)
    except ValueError:
        raise Fault(f"this list doesn't hold {as_prose(some)} to take out") from None


def _with_records(entries: Entries, records: Entries, links: tuple[Link, ...]) -> Entries:
    """Each goes back under the id that it was drawn by."""
    return with_more(entries, ((str(link[-1]), records.at(link)) for link in links))


def _without_records(entries: Entries, links: tuple[Link, ...]) -> Entries:
    ids = [link[-1] for link in links]
    if not entries.keys() >= set(ids):
        raise Fault("this list doesn't hold that record to take out")
    return Entries(each for each in entries.items() if each[0] not in ids)


class Piles(Family):
    OF_COUNTS = member(_counted)
    REST = member(draws.rest_of)
    PUT_BACK = member(extended)
    TAKE_OUT = member(_taken_out)
    # The same for a list of records, whose ids are drawn.
    RECORDS_IN = member(lambda entries, ids: Entries((id_, entries[id_]) for id_ in ids))
    RECORDS_OUT = member(lambda all_, ids: Entries(e for e in all_.items() if e[0] not in ids))
    WITH_RECORDS = member(_with_records)
    WITHOUT_RECORDS = member(_without_records)
    WITH_ENTRIES = member(lambda entries, more: with_more(entries, more.items()))


class WholeDeck(NamedTuple):
    """Each of these entries, as often as its `copies` says."""

    catalogue: Catalogue

    def function(self, ids: tuple[str, ...]) -> tuple[Face, ...]:
        return _counted({id_: self.catalogue.entries[id_].get(COPIES, 1) for id_ in ids})


class DrawFrom(NamedTuple):
    """It takes the pile and how many to draw."""

    kind: Die

    def function(self, pile: Hand | Dealt, count: int) -> draws.Draw:
        size = len(pile.faces) if isinstance(pile, Hand) else pile.size
        if count > size:
            held = f"only {size}" if size else "none"
            if isinstance(pile, Hand) and 0 < size <= _MOST_NAMED:
                held += f" ({as_prose(pile.faces[::-1])})"
            fix = "Test count(...) of the pile first, or put something back."
            raise Fault(f"this draws {count}, but the pile has {held} left", fix)
        if count > limits.DICE:
            message = f"a draw of {count:,} is over the limit of {limits.DICE:,}"
            raise Fault(message, "Draw fewer.", OverLimit)
        return draws.Draw(pile, count, self.kind)


class ByName(NamedTuple):
    """A draw from a list of records, which tells each by its name and not by its id."""

    record: Record

    def function(self, draw: draws.Draw, entries: Entries) -> draws.Draw:
        def label(id_: str) -> str:
            return self.record.name_in(entries[id_]) or label_of(id_)

        return draws.Draw(draw.pile, draw.count, Die(draw.kind.name, (), label))


class InOrder(NamedTuple):
    """A pile that is kept in a field. `words` are those of its scale, if it has one."""

    words: tuple[str, ...]

    def function(self, faces: tuple[Face, ...]) -> tuple[Face, ...]:
        return tuple(sorted(faces, key=self.words.index) if self.words else sorted(faces))


class FieldOfPool(NamedTuple):
    """From a pool of entries, the pool of one field, whose `values` are by id."""

    name: str
    values: Entries

    def function(self, pool: Dice) -> Dice:
        return pools.mapped(pool, self.values)


class FieldOfEach(NamedTuple):
    """From a list of links, the list of one field."""

    field: Field

    def function(self, records: Entries, links: tuple[Link, ...]) -> tuple[Data, ...]:
        return tuple(records.at((*link, self.field.name)) for link in links)
