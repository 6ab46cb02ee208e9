"""`{list: TYPE}`: what all lists share, and lists of anything but records."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import TYPE_CHECKING, TypeVar

from rulewright.language.types.appearance import Drawing, Wording
from rulewright.language.types.base import Clues, Container, ValueType, listed, structured
from rulewright.language.types.number import Number
from rulewright.language.types.scale import Scale
from rulewright.language.values import Data, Entries
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problems

if TYPE_CHECKING:
    from rulewright.language.types import Type

ANY_SIZE = Number(0)
# `check` tries no longer list than this, unless it is told to or the size demands it.
_LONG = 20

Held = TypeVar("Held", tuple[Data, ...], Entries)


class Listing(Container):
    size: Number

    @property
    @abstractmethod
    def member(self) -> Type:
        """The type of each thing in it."""

    def part(self, key: str) -> Type:
        return self.member

    @abstractmethod
    def without(self, value: Data, key: str) -> tuple[Data, ...] | Entries:
        """The list less one of its `parts_of`, whatever size that leaves."""

    @property
    def takes(self) -> str:
        return self.noun if self.size == ANY_SIZE else f"a list of {self.size.span} items"

    @property
    def declaration(self) -> dict[str, object]:
        return {"list": self.member.declaration, "size": str(self.size.span)}

    def _checked(self, value: Held, node: Node) -> Held:
        if reason := self.misfit(value):
            node.fail(f"a list of {len(value)} is {reason}")
        return value

    def misfit(self, value: Data) -> str | None:
        fits = isinstance(value, tuple | Entries) and len(value) in self.size.span
        return None if fits else f"outside the size {self.size.span}"

    def _edge_lengths(self, longest: int) -> tuple[int, int]:
        fewest = self.size.low or 0
        return fewest, min(self.size.high or longest, max(fewest, _LONG, longest))

    def reach(self, round_: int) -> range:
        """In round n, a list is up to n longer than its shortest."""
        shortest, high = max(0, self.size.low or 0), self.size.high
        longest = shortest + round_ if high is None else min(high, shortest + round_)
        return range(shortest, max(shortest, longest) + 1)

    def is_covered(self, clues: Clues, round_: int, within: tuple[ValueType, ...] = ()) -> bool:
        is_longest = round_ > 0 and self.reach(round_)[-1] == self.size.high
        return is_longest and self.member.is_covered(clues, round_, within)


@dataclass(frozen=True)
class ListOf(Listing):
    """A list of plain values, held as a tuple."""

    item: Type
    size: Number = ANY_SIZE
    # The type at each place, for a list that is written out.
    parts: tuple[Type, ...] | None = None

    noun = "a list"
    part_noun = "item"
    blank = ()
    is_checked = True

    @property
    def member(self) -> Type:
        return self.item

    def parts_of(self, value: Data) -> Mapping[str, Data]:
        assert isinstance(value, tuple)
        return {str(item): item for item in value}

    def without(self, value: Data, key: str) -> tuple[Data, ...]:
        assert isinstance(value, tuple)
        index = [str(item) for item in value].index(key)
        return value[:index] + value[index + 1 :]

    def read(self, node: Node, problems: Problems) -> tuple[Data, ...]:
        parsed = structured(node)
        items = _counted(parsed) if isinstance(parsed.value, dict) else parsed.items()
        if len(items) > limits.LIST_ITEMS:
            node.fail(f"this list is over the limit of {limits.LIST_ITEMS:,} items")
        return self._checked(tuple(self.item.read(each, problems) for each in items), node)

    def _accepts(self, found: ValueType) -> bool:
        return isinstance(found, ListOf) and self.item.accepts(found.item)

    def misfit(self, value: Data) -> str | None:
        items = value if isinstance(value, tuple) else ()
        return super().misfit(value) or next(filter(None, map(self.item.misfit, items)), None)

    @property
    def plainest(self) -> tuple[Data, ...]:
        return (self.item.plainest,) * self.size.low if self.size.low else ()

    def _edges(self, clues: Clues, longest: int, depth: int) -> Sequence[Data]:
        items, lengths = self.item.trials(clues, longest, depth), self._edge_lengths(longest)
        lists = [(each,) * n for n in sorted(lengths) for each in (*items[:2], items[-1])]
        return list(dict.fromkeys(lists))

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterator[Data]:
        items = self.item.in_round(clues, round_, most)
        for length in self.reach(round_):
            if clues.order_matters:
                yield from product(items, repeat=length)
            else:
                yield from combinations_with_replacement(items, length)

    def smaller(self, value: Data) -> Iterator[Data]:
        assert isinstance(value, tuple)
        if len(value) - 1 in self.size.span:
            yield from (value[:n] + value[n + 1 :] for n in range(len(value)))
        for n, old in enumerate(value):
            yield from ((*value[:n], each, *value[n + 1 :]) for each in self.item.smaller(old))

    @property
    def holds_text(self) -> bool:
        return self.item.is_word and self.item.holds_text

    def shown(self, value: object, wording: Wording) -> str:
        if not isinstance(value, tuple):
            return super().shown(value, wording)
        pairs = zip(self.parts or [self.item] * len(value), value, strict=False)
        return listed((kind.shown(item, wording) for kind, item in pairs), wording)

    @property
    def forms(self) -> list[str]:
        return ["box", "track"]

    def drawing(self, value: Data | None, form: str) -> Drawing:
        held, item, size = value if isinstance(value, tuple) else (), self.item, self.size
        texts = [item.printed(each) for each in held]
        if form == "box":
            return Drawing("line", ", ".join(texts))
        items = [(text, False) for text in texts]
        if form == "track" or item.fits_a_cell:
            return Drawing("track", items=items, places=min(size.high or 10, 30))
        if isinstance(item, Scale) and item.fits_a_ladder and len(set(held)) == len(held):
            return Drawing("picks", items=[(item.printed(w), w in held) for w in item.words])
        return Drawing("list", items=items, places=min(size.high or max(3, size.low or 0), 12))


def _counted(node: Node) -> list[Node]:
    """A bag may be written as {gold: 4, trap: 2}."""
    found: list[Node] = []
    counts = node.entries()
    if not counts or not all(str(count.value).isdecimal() for count in counts.values()):
        return node.items()
    for name, count in counts.items():
        at = count.key_where
        item = Node(name, at.source, at.line, at.column)
        found += [item] * min(count.whole(), limits.LIST_ITEMS + 1 - len(found))
    return found
