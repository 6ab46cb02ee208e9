"""Dice and pools of them. A pool is either on the table, or rolled but not yet looked at."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import prod
from typing import NamedTuple

from rulewright.language.errors import Fault, OverLimit
from rulewright.language.values import Entries, Face, Numeric, Span
from rulewright.support import limits


@dataclass(frozen=True)
class Die:
    """A face that is listed twice is twice as likely."""

    name: str = field(compare=False)
    faces: tuple[Face, ...]
    # Where its faces are the ids of entries, what readers call each.
    label: Callable[[str], str] | None = field(default=None, compare=False)

    @cached_property
    def weights(self) -> dict[Face, int]:
        found = dict.fromkeys(self.faces, 1)
        return found if len(found) == len(self.faces) else dict(Counter(self.faces))

    @cached_property
    def top(self) -> Face:
        return max(self.faces)

    @cached_property
    def _hash(self) -> int:
        return hash(self.faces)

    def __hash__(self) -> int:
        return self._hash


@cache
def numbered(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


@cache
def places(count: int) -> Die:
    """For taking one of so many options at random."""
    return Die("choice", tuple(range(count)))


def sided(sides: Numeric) -> Die:
    if sides < 1 or sides.denominator != 1:
        raise Fault(f"a die can't have {sides} sides")
    if sides > limits.SIDES:
        message = f"a die of {sides:,} sides is over the limit of {limits.SIDES:,}"
        raise Fault(message, "Use a smaller die.", OverLimit)
    return numbered(int(sides))


SPECIAL_DICE = {
    "F": Die("dF", (-1, 0, 1)),
    "%": Die("d%", tuple(range(1, 101))),
    "66": Die("d66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))),
}


class Hand(NamedTuple):
    """Dice on the table, highest first."""

    faces: tuple[Face, ...]


class Unobserved(NamedTuple):
    """A roll that exact odds have not looked at. `serial` tells it from other rolls like it."""

    serial: int
    size: int
    die: Die
    explode: str


class Joined(NamedTuple):
    parts: tuple["Dice", ...]


class Kept(NamedTuple):
    """`mode` is kh, kl, dh or dl."""

    pool: "Dice"
    mode: str
    amount: int


class Shuffled(NamedTuple):
    """A pile in an order that exact odds have not looked at. Its die has a face for each card."""

    serial: int
    die: Die


class Dealt(NamedTuple):
    """A stretch of a shuffled pile."""

    pile: Shuffled
    start: int
    size: int


class Mapped(NamedTuple):
    """One field of a pool of entries. An id that `values` lacks is left out."""

    leaf: Unobserved | Dealt
    values: Entries


class Only(NamedTuple):
    """The dice that show some faces or, if those are not `wanted`, the others."""

    pool: "Dice"
    among: Span | frozenset[Face]
    wanted: bool

    def lets(self, face: Face) -> bool:
        return (face in self.among) == self.wanted


Leaf = Hand | Unobserved | Dealt
Dice = Leaf | Joined | Kept | Mapped | Only


def hand(faces: Iterable[Face]) -> Hand:
    return Hand(tuple(sorted(faces, reverse=True)))


def window(size: int, mode: str, amount: int) -> tuple[int, int]:
    """How many of the highest dice a keep skips, and how many it then takes."""
    amount = min(amount, size)
    rest = size - amount
    return {"kh": (0, amount), "kl": (rest, amount), "dh": (amount, rest), "dl": (0, rest)}[mode]


def keep(pool: Dice, mode: str, amount: int) -> Dice:
    if isinstance(pool, Hand):
        skip, take = window(len(pool.faces), mode, amount)
        return Hand(pool.faces[skip : skip + take])
    return Kept(pool, mode, amount)


def join(*pools: Dice) -> Dice:
    parts = [part for pool in pools for part in (pool.parts if type(pool) is Joined else [pool])]
    seen = hand([face for part in parts if isinstance(part, Hand) for face in part.faces])
    unseen = [part for part in parts if not isinstance(part, Hand)]
    parts = [*unseen, seen] if seen.faces or not unseen else [*unseen]
    return parts[0] if len(parts) == 1 else Joined(tuple(parts))


def only(pool: Dice, among: Span | frozenset[Face], wanted: bool) -> Dice:
    found = Only(pool, among, wanted)
    return Hand(tuple(filter(found.lets, pool.faces))) if isinstance(pool, Hand) else found


def mapped(pool: Dice, values: Entries) -> Dice:
    if isinstance(pool, Hand):
        return hand(values[id_] for id_ in pool.faces if id_ in values)
    if isinstance(pool, Joined):
        return join(*(mapped(part, values) for part in pool.parts))
    if isinstance(pool, Only):
        return mapped(pool.pool, Entries(each for each in values.items() if pool.lets(each[0])))
    assert isinstance(pool, Unobserved | Dealt)
    return Mapped(pool, values)


def subsets(faces: tuple[Face, ...], words: tuple[str, ...]) -> tuple[Hand, ...]:
    """Largest first, and then highest, which for a scale is by its `words`."""
    counts = Counter(faces)
    if prod(count + 1 for count in counts.values()) > limits.LIST_ITEMS:
        message = f"this pool has more subsets than the limit of {limits.LIST_ITEMS:,}"
        raise Fault(message, "Choose from fewer dice.", OverLimit)
    found: list[tuple[Face, ...]] = [()]
    for face in sorted(counts, key=words.index, reverse=True) if words else counts:
        runs = [(face,) * count for count in range(counts[face], -1, -1)]
        found = [kept + run for kept in found for run in runs]
    found.sort(key=len, reverse=True)
    return tuple(map(hand if words else Hand, found))


def leaves(pool: Dice) -> Iterator[Leaf]:
    if isinstance(pool, Joined):
        for part in pool.parts:
            yield from leaves(part)
    elif isinstance(pool, Kept | Only):
        yield from leaves(pool.pool)
    else:
        yield pool.leaf if isinstance(pool, Mapped) else pool


def die_of(leaf: Unobserved | Dealt) -> Die:
    return leaf.pile.die if isinstance(leaf, Dealt) else leaf.die


def rolls_in(pool: Dice) -> set[Unobserved | Shuffled]:
    unseen = (leaf for leaf in leaves(pool) if not isinstance(leaf, Hand))
    return {leaf.pile if isinstance(leaf, Dealt) else leaf for leaf in unseen}


def size_of(pool: Dice) -> int:
    """How many dice were rolled for it. A roll of none counts as one, since it takes room."""
    return sum(
        len(leaf.faces) if isinstance(leaf, Hand) else leaf.size or 1 for leaf in leaves(pool)
    )


Answer = int | tuple[Face, ...]


class Measure(NamedTuple):
    """What is read from a pool: its sum, count, matches, straight or faces.

    A count is of the dice whose faces are in `among`, or of them all. Matches are the size of the
    `nth` largest set. A straight runs along `words`, or else along the numbers.
    """

    kind: str
    among: Span | frozenset[Face] | None = None
    nth: int = 1
    words: tuple[str, ...] = ()

    def of(self, faces: tuple[Face, ...]) -> Answer:
        if self.kind == "faces":
            return faces
        if self.kind == "count" and self.among is None:
            return len(faces)
        if self.kind == "matches":
            sizes = sorted(map(faces.count, set(faces)), reverse=True)
            return sizes[self.nth - 1] if len(sizes) >= self.nth else 0
        if self.kind == "straight":
            ranked = enumerate(sorted(set(map(self.place, faces))))
            return max(Counter(place - rank for rank, place in ranked).values(), default=0)
        return self.total(faces)

    def place(self, face: Face) -> int:
        return self.words.index(face) if self.words else int(face)

    def has_place(self, face: Face | None) -> bool:
        return face in self.words if self.words else isinstance(face, int)

    def total(self, faces: tuple[Face, ...]) -> int:
        """A sum or a count."""
        return sum(map(int if self.kind == "sum" else self.score, faces))

    def score(self, face: Face) -> int:
        """What one die adds to a sum or a count."""
        if self.kind == "sum":
            return int(face)
        return int(self.among is None or face in self.among)


def counting(wanted: Face | Span | tuple[Face, ...]) -> Measure:
    """The count of the dice that show a face, or one of a range or list of faces."""
    if isinstance(wanted, Span):
        return Measure("count", wanted)
    return Measure("count", frozenset(wanted if isinstance(wanted, tuple) else [wanted]))


class Query(NamedTuple):
    pool: Dice
    measure: Measure
