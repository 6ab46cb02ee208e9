"""Where a sweep's faces come from: a roll, a shuffled pile, or dice that are on the table."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import comb

from rulewright.engine.errors import Work
from rulewright.engine.exact.pools.sums import power, single_die
from rulewright.language.pools import Dealt, Hand, Leaf, Shuffled, Unobserved
from rulewright.language.values import Face

# How many dice or cards have no face yet, in each part of a source.
Left = tuple[int, ...]


class FaceSource:
    weights: dict[Face, int]
    # A face that explosions add dice of.
    top: Face | None = None

    @abstractmethod
    def starts(self, work: Work) -> dict[Left, int]: ...

    @abstractmethod
    def deals(
        self, left: Left, face: Face, weight: int, later: int
    ) -> Iterator[tuple[Left, Left, int]]:
        """How many of each part show the face, what that leaves, and in how many ways.

        `weight` is that of the face with those like it, and `later` that of all still to come.
        """

    @abstractmethod
    def ways(self, left: Left, later: int) -> int:
        """To give faces to all that is left."""

    def count(self, leaf: Leaf, parts: Left) -> int:
        """How many of these belong to the leaf."""
        return sum(parts)


class OnTable(FaceSource):
    def __init__(self, hand: Hand) -> None:
        self.weights = dict(Counter(hand.faces))

    def starts(self, work: Work) -> dict[Left, int]:
        return {(sum(self.weights.values()),): 1}

    def deals(
        self, left: Left, face: Face, weight: int, later: int
    ) -> Iterator[tuple[Left, Left, int]]:
        yield (weight,), (later,), 1

    def ways(self, left: Left, later: int) -> int:
        return 1


class Rolling(FaceSource):
    """Its parts are its dice, and the top faces that explosions have left to show."""

    def __init__(self, roll: Unobserved, limit: int) -> None:
        self.roll, self.limit = roll, limit
        self.weights = single_die(roll, limit)
        if roll.explode == "!":
            self.top = roll.die.top
            self.weights[self.top] = 0

    def starts(self, work: Work) -> dict[Left, int]:
        """Settles the explosions first, because a keep must know the size of its pool."""
        roll, limit = self.roll, self.limit
        if self.top is None:
            return {(roll.size, 0): 1}
        top, sides = roll.die.weights[self.top], len(roll.die.faces)
        ending = {tops: top**tops * sides ** (limit - tops) for tops in range(limit + 1)}
        found: dict[Left, int] = {}
        for cut in range(roll.size + 1):
            ways = comb(roll.size, cut) * top ** ((limit + 1) * cut)
            for tops, weight in power(ending, roll.size - cut, work).items():
                found[roll.size - cut, tops + cut * (limit + 1)] = ways * weight
        return found

    def deals(
        self, left: Left, face: Face, weight: int, later: int
    ) -> Iterator[tuple[Left, Left, int]]:
        dice, tops = left
        if face == self.top:
            yield (tops,), (dice, 0), 1
            return
        for count in range(0 if later else dice, dice + 1):
            yield (count,), (dice - count, tops), comb(dice, count) * weight**count

    def ways(self, left: Left, later: int) -> int:
        ways: int = later ** left[0]
        return ways


class Dealing(FaceSource):
    """Its parts are the stretches of the pile between the ends of the hands that are read."""

    def __init__(self, pile: Shuffled, hands: Sequence[Dealt]) -> None:
        self.weights = pile.die.weights
        ends = sorted({end for hand in hands for end in (hand.start, hand.start + hand.size)})
        self.parts = [
            (start, end)
            for start, end in pairwise(ends)
            if any(hand.start <= start < hand.start + hand.size for hand in hands)
        ]

    def starts(self, work: Work) -> dict[Left, int]:
        return {tuple(end - start for start, end in self.parts): 1}

    def deals(
        self, left: Left, face: Face, weight: int, later: int
    ) -> Iterator[tuple[Left, Left, int]]:
        if not left:
            yield (), (), 1
            return
        for count in range(max(0, left[0] - later), min(left[0], weight) + 1):
            room = later - left[0] + count
            for counts, rest, ways in self.deals(left[1:], face, weight - count, room):
                yield (count, *counts), (left[0] - count, *rest), comb(weight, count) * ways

    def ways(self, left: Left, later: int) -> int:
        return comb(later, left[0]) * self.ways(left[1:], later - left[0]) if left else 1

    def count(self, leaf: Leaf, parts: Left) -> int:
        assert isinstance(leaf, Dealt)
        pairs = zip(self.parts, parts, strict=True)
        return sum(n for (start, _), n in pairs if leaf.start <= start < leaf.start + leaf.size)
