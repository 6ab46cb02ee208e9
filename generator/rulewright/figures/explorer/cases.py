"""Numbering the choices of the controls, so that those which the rule can't tell apart share one.

Words and flags often decide which numbers a rule reads. So each combination of them has a group
of its own, in which only the controls that are read then count.
"""

import itertools
import math
from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from rulewright.figures.variation import Axis
from rulewright.language.values import Data

# For each control, the place of its choice.
Chosen = tuple[int, ...]
# Given the values of some controls, the names of the controls that can be read.
Reading = Callable[[Mapping[str, Data]], Collection[str]]

_MOST_GROUPS = 200


@dataclass(frozen=True)
class Group:
    first: int
    # For each control, how far a step of it moves the number.
    strides: tuple[int, ...]
    # The places of the controls that are read.
    read: tuple[int, ...]
    # The choices that make it this group, with 0 for the other controls.
    chosen: Chosen


class Cases:
    def __init__(self, axes: Sequence[Axis], deciding: Collection[str], reading: Reading) -> None:
        """`deciding` names the controls that may have groups."""
        self._axes, self.sizes = axes, [len(axis.choices) for axis in axes]
        self._deciding: list[int] = []
        for place, axis in enumerate(axes):
            groups = math.prod(self.sizes[each] for each in (*self._deciding, place))
            if axis.name in deciding and groups <= _MOST_GROUPS:
                self._deciding.append(place)
        # The same as a group's, for the place of a group among `groups`.
        self.group_strides = self._strides(self._deciding)
        self.groups: list[Group] = []
        self.count = 0
        distinct: dict[tuple[tuple[int, ...], Chosen], Group] = {}
        ranges = (range(size if n in self._deciding else 1) for n, size in enumerate(self.sizes))
        for chosen in itertools.product(*ranges):
            names = reading(self.known(chosen))
            read = tuple(place for place, axis in enumerate(axes) if axis.name in names)
            own = tuple(choice * (place in read) for place, choice in enumerate(chosen))
            if (read, own) not in distinct:
                counted = [place for place in read if place not in self._deciding]
                distinct[read, own] = Group(self.count, self._strides(counted), read, own)
                self.count += math.prod(self.sizes[place] for place in counted)
            self.groups.append(distinct[read, own])
        self._distinct = list(distinct.values())

    def _strides(self, places: Sequence[int]) -> tuple[int, ...]:
        """Those of nested loops over these controls, the last innermost."""
        return tuple(
            math.prod(self.sizes[later] for later in places if later > place) * (place in places)
            for place in range(len(self.sizes))
        )

    def known(self, chosen: Chosen) -> dict[str, Data]:
        """The values of the controls that decide its group."""
        return {self._axes[n].name: self._axes[n].choices[chosen[n]].value for n in self._deciding}

    def group_of(self, chosen: Chosen) -> Group:
        return self.groups[_offset(chosen, self.group_strides)]

    def number_of(self, chosen: Chosen) -> int:
        group = self.group_of(chosen)
        return group.first + _offset(chosen, group.strides)

    def chosen_for(self, number: int) -> Chosen:
        """One of the choices that have this number."""
        group = self._distinct[bisect_right(self._distinct, number, key=lambda g: g.first) - 1]
        return tuple(
            (number - group.first) // stride % size if stride else choice
            for stride, size, choice in zip(group.strides, self.sizes, group.chosen, strict=True)
        )

    def near(self, chosen: Chosen) -> list[Chosen]:
        """Itself, and then each way to change one control that is read."""
        changed = (
            (*chosen[:place], choice, *chosen[place + 1 :])
            for place in self.group_of(chosen).read
            for choice in range(self.sizes[place])
        )
        return list(dict.fromkeys([chosen, *changed]))


def _offset(chosen: Chosen, strides: Sequence[int]) -> int:
    return sum(choice * stride for choice, stride in zip(chosen, strides, strict=True))
