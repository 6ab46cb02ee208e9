"""Weighted states. A state holds the value of each live slot, in the order of the slots' names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from operator import itemgetter
from typing import NamedTuple

from rulewright.language.values import Link
from rulewright.support.problems import Problem, RulewrightError

State = tuple[object, ...]


class Stop(NamedTuple):
    """A refusal or a problem that some dice lead to."""

    kind: type[RulewrightError]
    problem: Problem

    @classmethod
    def of(cls, error: RulewrightError) -> "Stop":
        return cls(type(error), error.problems[0])


# The chance of each stop. Under the key None, a bound on the chance that an explosion was cut off.
Notes = dict[Stop | None, Fraction]


@dataclass(eq=False, slots=True)
class Spread:
    """Each state's chance is its weight over `total`. Chance that is missing has stopped."""

    weights: dict[State, int]
    total: int = 1
    notes: Notes = field(default_factory=dict)


def note(notes: Notes, key: Stop | None, chance: Fraction) -> None:
    notes[key] = notes.get(key, 0) + chance


def merged(spreads: Sequence[Spread]) -> Spread:
    spreads = [spread for spread in spreads if spread.weights]
    if len(spreads) == 1:
        return spreads[0]
    total = lcm(*(spread.total for spread in spreads))
    weights: dict[State, int] = {}
    for spread in spreads:
        scale = total // spread.total
        for state, weight in spread.weights.items():
            weights[state] = weights.get(state, 0) + weight * scale
    return Spread(weights, total)


def mapped(spread: Spread, change: Callable[[State], State]) -> Spread:
    weights: dict[State, int] = {}
    for state, weight in spread.weights.items():
        state = change(state)
        weights[state] = weights.get(state, 0) + weight
    return Spread(weights, spread.total)


def picker(layout: Sequence[str], wanted: Sequence[str]) -> Callable[[State], State]:
    """Takes a state in one layout to another. A slot that the first lacks is None."""
    places = [layout.index(slot) if slot in layout else None for slot in wanted]
    found = [place for place in places if place is not None]
    if len(found) < len(places):
        return lambda state: tuple([None if place is None else state[place] for place in places])
    first = found[0] if found else 0
    if found == list(range(first, first + len(found))):
        return itemgetter(slice(first, first + len(found)))
    return itemgetter(*found)


def linked(value: object) -> set[str | int]:
    """The records that a state points into."""
    if isinstance(value, Link):
        return {value[0]}
    return set().union(*map(linked, value)) if type(value) is tuple else set()
