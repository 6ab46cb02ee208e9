"""A catalogue, which is a read-only list of records, and one of its entries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulewright.language.types.appearance import Wording, label_of
from rulewright.language.types.base import ValueType, listed
from rulewright.language.values import Data, Entries
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import did_you_mean, fail

if TYPE_CHECKING:
    from rulewright.language.types.records import Record

# The field that says how often an entry is in a deck, or on a die.
COPIES = "copies"
_DECK = re.compile(r"deck\(\s*(\w+)\s*\)")


@dataclass(eq=False)
class Catalogue(ValueType):
    """In an expression its name is the tuple of its `listed` ids."""

    name: str
    title: str
    record: Record
    where: Location
    # All of them by id, with their stored fields.
    entries: dict[str, Entries] = field(default_factory=dict, repr=False)
    places: dict[str, Location] = field(default_factory=dict, repr=False)
    secret: frozenset[str] = field(default=frozenset(), repr=False)
    is_secret: bool = False
    # Whether this is the players' edition of it.
    hides: bool = False
    # A translation's names for entries that are known only by their ids.
    labels: dict[str, str] = field(default_factory=dict, repr=False)

    has_odds = False

    def __post_init__(self) -> None:
        self.listed = tuple(id_ for id_ in self.entries if not (self.hides and id_ in self.secret))

    @property
    def noun(self) -> str:
        return f'the catalogue "{self.name}"'

    def label(self, id_: str) -> str:
        return self.record.name_in(self.entries[id_]) or self.labels.get(id_) or label_of(id_)

    def lacks(self, id_: str) -> tuple[str, str]:
        """The message and the fix for an id that it doesn't have."""
        return f'"{self.name}" has no entry "{id_}"', did_you_mean(id_.lower(), self.listed)

    def check_public(self, id_: str, where: Location) -> None:
        if self.hides and id_ in self.secret:
            fix = "Put this in a secret part of the page, or make the entry public."
            fail(where, f"{self.name}.{id_} is secret, and players would see it here", fix)

    def shown(self, value: object, wording: Wording) -> str:
        assert isinstance(value, tuple)
        return listed(map(self.label, value), wording)


@dataclass(frozen=True)
class Entry(ValueType):
    """An entry that no step changes, held as its id, so that exact odds carry no copy of it."""

    catalogue: Catalogue

    @property
    def noun(self) -> str:
        return f'an entry of "{self.catalogue.name}"'

    @property
    def every(self) -> tuple[str, ...]:
        return tuple(self.catalogue.entries)

    def shown(self, value: object, wording: Wording) -> str:
        if isinstance(value, dict):
            return self.catalogue.record.shown(value, wording)
        return self.printed(str(value))

    def printed(self, value: Data) -> str:
        return self.catalogue.label(str(value))


def catalogue_named(node: Node, catalogues: Mapping[str, Catalogue]) -> Catalogue | None:
    """The catalogue that a text such as `beasts`, `beasts.wolf` or `deck(beasts)` names."""
    text = node.value.strip() if isinstance(node.value, str) else ""
    return catalogues.get(deck[1] if (deck := _DECK.fullmatch(text)) else text.partition(".")[0])


def entries_named(node: Node, catalogue: Catalogue) -> tuple[str, ...]:
    """The id in `beasts.wolf`, or all that are listed for `beasts`. A deck has their copies."""
    if _DECK.fullmatch(node.text().strip()):
        counts = {id_: catalogue.entries[id_].get(COPIES, 1) for id_ in catalogue.listed}
        if not all(type(count) is int and count >= 0 for count in counts.values()):
            node.fail(f'in a deck, "{COPIES}" must be a whole number from 0 up')
        if sum(counts.values()) > limits.LIST_ITEMS:
            node.fail(f"this deck is over the limit of {limits.LIST_ITEMS:,} items")
        return tuple(id_ for id_, count in counts.items() for _ in range(count))
    _, dot, id_ = node.text().strip().partition(".")
    if dot and id_ not in catalogue.entries:
        node.fail(*catalogue.lacks(id_))
    return (id_,) if dot else catalogue.listed


def references_in(
    node: Node, catalogues: Mapping[str, Catalogue]
) -> Iterator[tuple[Catalogue, str, Node]]:
    """Each entry that is named anywhere inside a value."""
    if isinstance(node.value, dict | list):
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from references_in(inner, catalogues)
    elif catalogue := catalogue_named(node, catalogues):
        yield catalogue, node.text().strip().partition(".")[2], node
