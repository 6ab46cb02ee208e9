"""Dice and pools of them. A pool is either on the table, or rolled but not yet looked at."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from rulewright.language.errors import Fault, OverLimit
from rulewright.language.values import Face, Numeric, Span
from rulewright.support import limits


@dataclass(frozen=True)
class Die:
    """A face that is listed twice is twice as likely."""

    name: str = field(compare=False)
    faces: tuple[Face, ...]

    @cached_property
    def weights(self) -> dict[Face, int]:
        return dict(Counter(self.faces))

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


Dice = Hand | Unobserved | Joined | Kept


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


def leaves(pool: Dice) -> Iterator[Hand | Unobserved]:
    if isinstance(pool, Joined):
        for part in pool.parts:
            yield from leaves(part)
    elif isinstance(pool, Kept):
        yield from leaves(pool.pool)
    else:
        yield pool


def rolls_in(pool: Dice) -> set[Unobserved]:
    return {leaf for leaf in leaves(pool) if isinstance(leaf, Unobserved)}


def size_of(pool: Dice) -> int:
    """How many dice were rolled for it. A roll of none counts as one, since it takes room."""
    return sum(
        len(leaf.faces) if isinstance(leaf, Hand) else leaf.size or 1 for leaf in leaves(pool)
    )


Answer = int | tuple[Face, ...]


class Measure(NamedTuple):
    """What is read from a pool: its sum, count, matches or faces.

    A count is of the dice whose faces are in `among`, or of them all.
    """

    kind: str
    among: Span | frozenset[Face] | None = None

    def of(self, faces: tuple[Face, ...]) -> Answer:
        if self.kind == "faces":
            return faces
        if self.kind == "matches":
            return max(Counter(faces).values(), default=0)
        return self.total(faces)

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
