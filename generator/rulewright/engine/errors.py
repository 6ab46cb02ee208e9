"""The ways in which the engine stops, beside a plain problem in the rules."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from rulewright.language.errors import OverLimit, Refused
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import RulewrightError

__all__ = ["Endless", "Impossible", "OverLimit", "Refused", "TooMuchWork", "Work"]


class Impossible(RulewrightError):
    """No dice can give what was asked for."""


class Endless(RulewrightError):
    """A loop can reach a state from which it never ends."""


class TooMuchWork(Exception):
    """Raised deep in a calculation, and given its place by whoever asked."""

    layout: Sequence[str] = ()
    states: Collection[Sequence[object]] = ()
    # Where the states are those of a loop with no limit.
    loop: Location | None = None

    def blame(
        self,
        layout: Sequence[str],
        states: Collection[Sequence[object]],
        loop: Location | None = None,
    ) -> None:
        """Keeps the largest set of states that was in hand."""
        if len(states) > len(self.states):
            self.layout, self.states, self.loop = layout, states, loop


class Work:
    """A budget in units of about one state taken through one step."""

    def __init__(self, units: int = limits.WORK) -> None:
        self.left = units
        # Whether running out of it is what the author will be told of.
        self.is_whole = units >= limits.WORK // 4
        self.most_states = limits.STATES

    @contextmanager
    def share(self, units: int) -> "Iterator[Work]":
        """A smaller budget out of this one, which can run out while this one goes on."""
        part = Work(units)
        try:
            yield part
        finally:
            self.left -= min(units, units - part.left + 1)

    def hold(self, states: int) -> None:
        if states > self.most_states:
            raise TooMuchWork

    def spend(self, units: int, weights_like: int = 0) -> None:
        """Long weights are slower to work with, so they cost more."""
        self.left -= units + units * weights_like.bit_length() // 4000
        if self.left < 0:
            raise TooMuchWork
