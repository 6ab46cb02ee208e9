"""The inputs that `check` tries on a rule: all of them where it can, and the edges first."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from rulewright.checks.inputs.cases import Inputs, Relevance
from rulewright.language import types
from rulewright.language.values import Data
from rulewright.support import limits

# By dotted name: the choices for an input, or the type to take them from.
Columns = Mapping[str, Sequence[Data] | types.Type]


class Trials:
    def __init__(self, relevance: Relevance, inputs: Columns, longest: int = 2) -> None:
        """`longest` is the length to try for a list that has no greatest size."""
        self.relevance = relevance
        self.choices = {
            name: each if isinstance(each, Sequence) else each.trials(relevance, longest)
            for name, each in inputs.items()
        }
        # Whether the choices are every value that makes a difference.
        self.complete = prod(map(len, self.choices.values())) <= limits.CHECK_CASES and all(
            isinstance(each, Sequence) or each.is_few for each in inputs.values()
        )

    def __iter__(self) -> Iterator[Inputs]:
        columns = list(self.choices.values())
        every = prod(map(len, columns))
        tried: set[tuple[int, ...]] = set()
        for places in self._places(columns, every):
            if places not in tried:
                tried.add(places)
                yield {
                    n: each[at] for (n, each), at in zip(self.choices.items(), places, strict=True)
                }
            if len(tried) >= (
                limits.CHECK_CASES if every <= limits.CHECK_CASES else limits.CHECK_EDGES
            ):
                return

    def _places(self, columns: list[Sequence[Data]], every: int) -> Iterator[tuple[int, ...]]:
        ends = [sorted({0, len(each) - 1}) for each in columns]
        if prod(map(len, ends)) <= limits.CHECK_EDGES // 2:
            yield from product(*ends)
        if every <= limits.CHECK_CASES:
            yield from product(*(range(len(each)) for each in columns))
            return
        bases = [tuple(each[0] for each in ends), tuple(each[-1] for each in ends)]
        for base, (column, choices) in product(bases, enumerate(columns)):
            for place in {*range(len(choices))[:6], *range(len(choices))[-3:]}:
                yield (*base[:column], place, *base[column + 1 :])
        chance = random.Random(0)
        for _ in range(4 * limits.CHECK_EDGES):
            picks = [
                e if chance.random() < 0.5 else range(len(c))
                for c, e in zip(columns, ends, strict=True)
            ]
            yield tuple(each[int(chance.random() * len(each))] for each in picks)
