"""The inputs that `check` tries on a rule: all of them where it can, and the edges first."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from rulewright.checks.inputs.cases import Inputs, Relevance, any_value, entry_ids
from rulewright.game.inputs import whole_type
from rulewright.language import types
from rulewright.language.values import Data, Entries
from rulewright.support import limits

# By dotted name: the choices for an input, or the type to take them from.
Columns = Mapping[str, Sequence[Data] | types.Type]
_LISTED = 1_000
_FAR = 1_000
_LONG = 20


class Trials:
    def __init__(self, relevance: Relevance, inputs: Columns, longest: int = 2) -> None:
        """`longest` is the length to try for a list that has no greatest size."""
        self.relevance, self._longest = relevance, longest
        # Whether the choices are every value that makes a difference.
        self.complete = True
        self.choices = {
            name: each if isinstance(each, Sequence) else self._of(each, 0)
            for name, each in inputs.items()
        }
        if prod(map(len, self.choices.values())) > limits.CHECK_CASES:
            self.complete = False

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

    def _of(self, kind: types.Type, depth: int) -> Sequence[Data]:
        every = whole_type(kind)
        if every is not None and not every[_LISTED:]:
            return every
        self.complete, cap = False, max(_LONG, self._longest)
        match kind:
            case types.Number():
                return self._edges(kind)
            case types.ListOf(item, size):
                items = self._of(item, depth)
                lengths = {size.low or 0, min(size.high or self._longest, max(size.low or 0, cap))}
                lists = [(each,) * n for n in sorted(lengths) for each in (*items[:2], items[-1])]
                return list(dict.fromkeys(lists))
            case types.Roster(record, size) if depth < 2:
                ends = [self._record(record, end, depth + 1) for end in (0, -1)]
                fewest = size.low or 0
                most = min(size.high or self._longest, max(fewest, cap))
                return [
                    Entries((i, end) for i in entry_ids(n)) for n in (fewest, most) for end in ends
                ]
            case types.Text():
                return list(dict.fromkeys(["", "a", *self.relevance.words[:6], "b"]))
        return [any_value(kind)]

    def _record(self, record: types.Record, end: int, depth: int) -> Entries:
        found = Entries()
        for name, field in record.fields.items():
            if isinstance(field.type, types.Record):
                found[name] = self._record(field.type, end, depth)
            elif self.relevance.reads(field):
                found[name] = self._of(field.type, depth)[end]
            else:
                found[name] = any_value(field.type, field.default)
        return found

    def _edges(self, kind: types.Number) -> list[int]:
        """The ends of the range, zero, and the numbers around those that the rule names."""
        low = kind.low if kind.low is not None else min(0, kind.high or 0) - _FAR
        high = kind.high if kind.high is not None else max(0, low) + _FAR
        near = [low, high, 0, *self.relevance.numbers[:12]]
        return sorted({n + by for n in near for by in (-1, 0, 1) if low <= n + by <= high})
