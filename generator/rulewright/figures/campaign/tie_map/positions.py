"""Where each name stands on the map of ties: down two sides, at even heights.

So no two names can overlap, however many there are. Points are complex numbers, with the middle
of the map at 0.
"""

import itertools
import math
from dataclasses import dataclass

from rulewright.figures.campaign.ties import Party, Tie

# Even where a phone shrinks the map, a finger can pick out one name.
_LEAST_GAP = 56
_MOST_GAP = 150
# A few names spread out until they take this height.
_ROOMY_HEIGHT = 400
_PASSES = 6


@dataclass(frozen=True)
class Seating:
    # Down the left side, then up the right.
    parties: list[Party]
    on_left: int
    # Whether the holders face the others in two columns. If not, all stand in a ring.
    facing: bool
    # A taller map has more room for labels.
    stretch: float = 1

    @property
    def gap(self) -> float:
        """The height that each name has."""
        return self.stretch * max(_LEAST_GAP, min(_MOST_GAP, _ROOMY_HEIGHT / max(self._sides)))

    @property
    def _sides(self) -> tuple[int, int]:
        return self.on_left, len(self.parties) - self.on_left

    def points(self, across: float) -> list[complex]:
        """`across` is how far from the middle the sides stand."""
        points = []
        for sign, count in zip((-1, 1), self._sides, strict=True):
            height = self.gap * (max(self._sides) if self.facing else count)
            for row in range(count):
                share = (2 * row + 1 - count) / count
                x = across if self.facing else across * math.sqrt(1 - share**2)
                points.append(sign * complex(x, -share * height / 2))
        return points


def seating(parties: list[Party], ties: list[Tie]) -> Seating:
    """Swaps names while that shortens the arrows, which also leaves fewer of them crossing."""
    holders = {tie.holder for tie in ties}
    facing = 2 * sum(tie.target not in holders for tie in ties) > len(ties)
    if facing:
        parties = sorted(parties, key=lambda party: party not in holders)
    on_left = len(holders) if facing else math.ceil(len(parties) / 2)
    points = Seating(parties, on_left, facing).points(_ROOMY_HEIGHT / 2)
    number = {party: n for n, party in enumerate(parties)}
    linked: list[set[int]] = [set() for _ in parties]
    for tie in ties:
        linked[number[tie.holder]].add(number[tie.target])
        linked[number[tie.target]].add(number[tie.holder])
    seats = list(range(len(parties)))

    def length(one: int) -> float:
        return sum(abs(points[seats[one]] - points[seats[other]]) for other in linked[one])

    pairs = [
        (one, other)
        for one, other in itertools.combinations(seats, 2)
        if not facing or (one < on_left) == (other < on_left)
    ]
    for one, other in pairs * _PASSES:
        before = length(one) + length(other)
        seats[one], seats[other] = seats[other], seats[one]
        # By a whole unit, so that rounding can't settle a draw differently on another machine.
        if length(one) + length(other) > before - 1:
            seats[one], seats[other] = seats[other], seats[one]
    return Seating(sorted(parties, key=lambda party: seats[number[party]]), on_left, facing)
