"""The values of types that have very many or no end, in ever wider rounds, and smaller ones."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, islice, product
from typing import Any

from rulewright.checks.inputs.cases import Relevance, any_value, entry_ids
from rulewright.game.inputs import whole_type
from rulewright.language import types
from rulewright.language.values import Data, Entries, Span

# In round n, a list is up to n longer than its shortest, and a number this far from its plainest.
_DISTANCES = (0, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
LAST_ROUND = 50
# A range of no more than this is whole from the first round.
_SHORT_RANGE = 100


class Enumeration:
    def __init__(self, relevance: Relevance, most: int) -> None:
        """No more than `most` values and one are listed, since more would not be tried."""
        self._relevance, self._most = relevance, most
        self.texts = list(dict.fromkeys(["", *relevance.words, "a", "b"]))

    def values(self, kind: types.Type, round_: int) -> list[Data]:
        """Smallest first."""
        return list(islice(self._values(kind, round_), self._most + 1))

    def _values(self, kind: types.Type, round_: int) -> Iterator[Data]:
        match kind:
            case types.Number():
                span = numbers_in(kind, round_)
                yield from sorted(range(int(span.low or 0), int(span.high or 0) + 1), key=abs)
            case types.Text():
                yield from self.texts
            case types.Record(fields=fields):
                # A record may hold lists of its own kind, so what is inside lags a round behind.
                columns = [
                    self.values(field.type, round_ - isinstance(field.type, types.Roster))
                    if self._relevance.reads(field) and round_ > 0
                    else [any_value(field.type, field.default)]
                    for field in fields.values()
                ]
                yield from (Entries(zip(fields, each, strict=True)) for each in product(*columns))
            case types.ListOf(item, size):
                items = self.values(item, round_)
                for length in lengths_in(size, round_):
                    if self._relevance.order_matters:
                        yield from product(items, repeat=length)
                    else:
                        yield from combinations_with_replacement(items, length)
            case types.Roster(record, size):
                records = self.values(record, round_)
                for length in lengths_in(size, round_):
                    for ids in self._ids(length):
                        for each in product(records, repeat=length):
                            yield Entries(zip(ids, each, strict=True))
            case _:
                yield from whole_type(kind) or ()

    def _ids(self, length: int) -> Iterator[tuple[str, ...]]:
        named = self._relevance.words if self._relevance.ids_matter else []
        return combinations(dict.fromkeys([*entry_ids(length), *named]), length)

    def is_whole(self, kind: types.Type, round_: int, within: tuple[types.Type, ...] = ()) -> bool:
        """Whether the round has every value that can make a difference."""
        match kind:
            case types.Number():
                return numbers_in(kind, round_) == kind.span
            case types.Record(fields=fields):
                return kind not in within and all(
                    self.is_whole(
                        f.type, round_ - isinstance(f.type, types.Roster), (*within, kind)
                    )
                    for f in filter(self._relevance.reads, fields.values())
                )
            case types.ListOf(item, size) | types.Roster(item, size):
                if isinstance(kind, types.Roster) and self._relevance.ids_matter:
                    return False
                is_longest = round_ > 0 and lengths_in(size, round_)[-1] == size.high
                return is_longest and self.is_whole(item, round_, within)
        return not isinstance(kind, types.Text)


def lengths_in(size: types.Number, round_: int) -> range:
    shortest = max(0, size.low or 0)
    longest = shortest + round_ if size.high is None else min(size.high, shortest + round_)
    return range(shortest, max(shortest, longest) + 1)


def numbers_in(kind: types.Number, round_: int) -> Span:
    if kind.low is not None and kind.high is not None and kind.high - kind.low < _SHORT_RANGE:
        return kind.span
    middle, distance = _plainest(kind), _DISTANCES[min(round_, len(_DISTANCES) - 1)]
    low = middle - distance if kind.low is None else max(kind.low, middle - distance)
    return Span(low, middle + distance if kind.high is None else min(kind.high, middle + distance))


def _plainest(kind: types.Number) -> int:
    return min(max(0, kind.low or 0), kind.high) if kind.high is not None else max(0, kind.low or 0)


def smaller(kind: types.Type, value: Any) -> Iterator[Data]:
    """Values that are one step plainer than this one, the boldest steps first."""
    match kind:
        case types.Number():
            step = value - _plainest(kind)
            while step:
                yield value - step
                step = step // 2 if step > 0 else -(-step // 2)
        case types.Text() if value:
            yield ""
        case types.Record(fields=fields):
            for name, field in fields.items():
                yield from (value.put((name,), each) for each in smaller(field.type, value[name]))
        case types.ListOf(item, size):
            if len(value) - 1 in size.span:
                yield from (value[:n] + value[n + 1 :] for n in range(len(value)))
            for n, old in enumerate(value):
                yield from ((*value[:n], each, *value[n + 1 :]) for each in smaller(item, old))
        case types.Roster(record, size):
            if len(value) - 1 in size.span:
                yield from (value.put((id_,), None) for id_ in reversed(value))
            for id_, old in value.items():
                yield from (value.put((id_,), each) for each in smaller(record, old))
        case types.Flag() | types.Scale():
            every = list(whole_type(kind) or ())
            yield from every[: every.index(value)]
