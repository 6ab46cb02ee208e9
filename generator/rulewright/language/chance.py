"""Sources of chance. Play, odds and the search for dice know only `Randomizer` and `Throw`."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rulewright.language import pools
from rulewright.language.pools import Die
from rulewright.language.values import Face

# What each throw so far gave: one face, and more if it exploded.
Thrown = Sequence[Sequence[Face]]


class Throw(NamedTuple):
    """One face that a randomizer asks for. A draw from a pile is a die of what is left in it."""

    die: Die
    # Whether its top face earns another.
    explodes: bool = False
    # How many like it are still to come, itself included, in an order that makes no difference.
    alike: int = 1


class Shown(NamedTuple):
    """One die as it fell. `extra` marks a roll that an explosion earned."""

    die: Die
    face: Face
    kept: bool = True
    extra: bool = False


class Weighted(NamedTuple):
    """`cut_off` bounds the chance of the results that are left out."""

    weights: dict[Hashable, int]
    cut_off: Fraction | None = None


class Randomizer:
    """One use of chance, with its operands worked out. Not an ABC, which slows `isinstance`."""

    __slots__ = ()

    @property
    @abstractmethod
    def notation(self) -> str:
        """As a rulebook would write it."""

    @property
    def is_fixed(self) -> bool:
        """Whether it is only a number, and so no roll to tell of."""
        return False

    @abstractmethod
    def in_words(self, words: Callable[..., str]) -> str:
        """As an example tells it. `words` fills in one of the project's phrases."""

    @abstractmethod
    def next_throw(self, thrown: Thrown) -> Throw | None:
        """None once it has all that it needs."""

    @abstractmethod
    def result(self, thrown: Thrown) -> Hashable:
        """What these throws give."""

    @abstractmethod
    def shown(self, thrown: Thrown) -> list[Shown]:
        """What lies on the table after them."""

    @abstractmethod
    def weighted(self, thrown: Thrown, serial: int, explode_limit: int) -> Weighted:
        """Every result that it can still give. `serial` is free for an unobserved pool."""

    def listed(self, most: int) -> Mapping[pools.Hand, int] | None:
        """Its results one by one, if that is quick and there are no more than so many."""
        return None


class DiceRoll(Randomizer):
    """Such as 4d6!kh3. `explode` is "", ! or !!, and each keep is a mode and an amount."""

    __slots__ = ("count", "die", "explode", "keeps")

    def __init__(
        self, count: int, die: Die, explode: str, keeps: tuple[tuple[str, int], ...]
    ) -> None:
        self.count, self.die, self.explode, self.keeps = count, die, explode, keeps

    @property
    def dice(self) -> str:
        return f"{self.count if self.count != 1 else ''}{self.die.name}"

    @property
    def notation(self) -> str:
        return self.dice + self.explode + "".join(f"{mode}{n}" for mode, n in self.keeps)

    def in_words(self, words: Callable[..., str]) -> str:
        told = words("narration.roll", dice=self.dice)
        if self.explode:
            told = words("narration.exploding", roll=told)
        for mode, amount in self.keeps:
            told = words(
                f"narration.{mode}", roll=told, count="" if amount == 1 else amount
            ).strip()
        return told

    def next_throw(self, thrown: Thrown) -> Throw | None:
        left = self.count - len(thrown)
        return Throw(self.die, bool(self.explode), left) if left else None

    def result(self, thrown: Thrown) -> pools.Dice:
        return self._kept(pools.hand(self._faces(thrown)))

    def shown(self, thrown: Thrown) -> list[Shown]:
        faces = self._faces(thrown)
        # Of equal dice, the first to be rolled ranks highest.
        kept = sorted(range(len(faces)), key=faces.__getitem__, reverse=True)
        for mode, amount in self.keeps:
            skip, take = pools.window(len(kept), mode, amount)
            kept = kept[skip : skip + take]
        shown: list[Shown] = []
        for place, chain in enumerate(thrown):
            for extra, face in enumerate(chain):
                is_kept = not self.keeps or (place if self.explode == "!!" else len(shown)) in kept
                shown.append(Shown(self.die, face, is_kept, extra > 0))
        return shown

    def weighted(self, thrown: Thrown, serial: int, explode_limit: int) -> Weighted:
        """One pool, whose rolls are not listed until a step looks at it."""
        left, die = self.count - len(thrown), self.die
        if not left:
            return Weighted({self.result(thrown): 1})
        rest = pools.Unobserved(serial, left, die, self.explode)
        pool = self._kept(pools.join(pools.hand(self._faces(thrown)), rest))
        if not self.explode:
            return Weighted({pool: 1})
        again = Fraction(die.weights[die.top], len(die.faces))
        return Weighted({pool: 1}, left * again ** (explode_limit + 1))

    def listed(self, most: int) -> Mapping[pools.Hand, int] | None:
        is_few = comb(len(self.die.weights) + self.count - 1, self.count) <= most
        return _hands(self.die, self.count) if is_few and not (self.explode or self.keeps) else None

    def _faces(self, thrown: Thrown) -> list[Face]:
        """A compounding die is one die, and any other roll is a die of its own."""
        if self.explode == "!!":
            return [sum(map(int, chain)) for chain in thrown]
        return [face for chain in thrown for face in chain]

    def _kept(self, pool: pools.Dice) -> pools.Dice:
        for mode, amount in self.keeps:
            pool = pools.keep(pool, mode, amount)
        return pool


@lru_cache(maxsize=64)
def _hands(die: Die, count: int) -> dict[pools.Hand, int]:
    # By how many dice have a face so far.
    found: list[dict[tuple[Face, ...], int]] = [{(): 1}, *({} for _ in range(count))]
    for face in sorted(die.weights, reverse=True):
        for size in range(count, 0, -1):
            for more in range(1, size + 1):
                ways, run = comb(size, more) * die.weights[face] ** more, (face,) * more
                found[size] |= {faces + run: n * ways for faces, n in found[size - more].items()}
    return {pools.Hand(faces): weight for faces, weight in found[count].items()}


class Reroll(DiceRoll):
    """The dice of an earlier roll that are rolled again."""

    __slots__ = ()

    @property
    def notation(self) -> str:
        return f"{super().notation} again"

    @property
    def is_fixed(self) -> bool:
        return not self.count

    def in_words(self, words: Callable[..., str]) -> str:
        return words("narration.reroll", dice=self.dice)
