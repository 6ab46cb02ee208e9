"""Situations merged into few rows, such that each is in one row and its advice is right there.

A situation is a number for each column, and its advice is a set of bits. Combinations that can't
happen may fall into any row.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice, permutations
from operator import and_
from typing import NamedTuple

Bits = dict[tuple[int, ...], int]
# The orders of columns that are tried, times the situations.
_EFFORT = 100_000
_MOST_ORDERS = 24


class Extent(NamedTuple):
    """A column's values are 0 up to `size`. Those that are in order make ranges."""

    size: int
    is_ordered: bool
    # How many ranges take as much room as one of its values.
    width: int = 1


class MergedRow(NamedTuple):
    cells: tuple[frozenset[int], ...]
    advice: int

    def holds(self, key: tuple[int, ...]) -> bool:
        return all(map(frozenset.__contains__, self.cells, key))


class Merged(NamedTuple):
    columns: tuple[int, ...]
    rows: list[MergedRow]


def merged(table: Bits, extents: Sequence[Extent], most_rows: int) -> Merged:
    """The later columns are the first to be left out. It stops trying far past `most_rows`."""
    tries = []
    for needed in _needed_columns(table, len(extents)):
        small = _projected(table, needed)
        assert small is not None
        orders = permutations(range(len(needed)))
        for order in islice(orders, max(2, min(_MOST_ORDERS, _EFFORT // len(small)))):
            columns = tuple(needed[place] for place in order)
            own = [extents[column] for column in columns]
            turned = {tuple([key[place] for place in order]): v for key, v in small.items()}
            rows = _rows(turned, own, 4 * most_rows)
            rows = _joined(rows) if len(rows) <= 4 * most_rows else rows
            length = sum(_length(row, own) for row in rows)
            tries.append(((length, len(columns), sorted(columns)[::-1]), Merged(columns, rows)))
    columns, rows = min(tries, key=lambda each: each[0])[1]
    if len(rows) <= most_rows:
        keys = {tuple([key[column] for column in columns]) for key in table}
        rows = [_trimmed(row, keys, [extents[column] for column in columns]) for row in rows]
    return Merged(columns, rows)


def _trimmed(row: MergedRow, keys: Iterable[tuple[int, ...]], extents: list[Extent]) -> MergedRow:
    """Its ranges were stretched so that rows could merge. They end again at what can happen."""
    inside, cells = [key for key in keys if row.holds(key)], []
    for cell, extent, real in zip(row.cells, extents, zip(*inside, strict=True), strict=True):
        parts = ([n for n in set(real) if low <= n <= high] for low, high in runs(cell, extent))
        tight = frozenset(n for part in parts if part for n in range(min(part), max(part) + 1))
        cells.append(cell if len(cell) == extent.size else tight)
    return MergedRow(tuple(cells), row.advice)


def _length(row: MergedRow, extents: Sequence[Extent]) -> int:
    """One for the row, and more for each further range or value that its cells list."""
    cells = [(c, e) for c, e in zip(row.cells, extents, strict=True) if len(c) < e.size]
    return 1 + sum(len(runs(cell, extent)) * extent.width - 1 for cell, extent in cells)


def runs(cell: frozenset[int], extent: Extent) -> list[tuple[int, int]]:
    """The first and last of each range in it."""
    found: list[tuple[int, int]] = []
    for value in sorted(cell):
        if found and found[-1][1] == value - 1 and extent.is_ordered:
            found[-1] = (found[-1][0], value)
        else:
            found.append((value, value))
    return found


def _needed_columns(table: Bits, count: int) -> Iterator[tuple[int, ...]]:
    """Sets of columns that settle the advice, and from which none can go."""

    def fewest(spare: Iterable[int]) -> tuple[int, ...]:
        kept, small = list(range(count)), table
        for column in spare:
            places = [place for place, other in enumerate(kept) if other != column]
            if (smaller := _projected(small, places)) is not None:
                kept, small = [kept[place] for place in places], smaller
        return tuple(kept)

    usual = fewest(backwards := range(count - 1, -1, -1))
    others = [fewest([column, *(c for c in backwards if c != column)]) for column in usual[:4]]
    yield from dict.fromkeys([usual, *others])


def _projected(table: Bits, columns: Sequence[int]) -> Bits | None:
    """None if situations that then look alike have no advice in common."""
    return _united({}, ((tuple([key[c] for c in columns]), v) for key, v in table.items()))


def _united(table: Bits, more: Iterable[tuple[tuple[int, ...], int]]) -> Bits | None:
    found = dict(table)
    for key, advice in more:
        found[key] = common = found.get(key, advice) & advice
        if not common:
            return None
    return found


def _rows(table: Bits, extents: Sequence[Extent], most: int) -> list[MergedRow]:
    """Groups the first column's values wherever that saves a row, and so on with the rest."""
    if common := reduce(and_, table.values()):
        return [MergedRow(tuple(frozenset(range(extent.size)) for extent in extents), common)]
    (extent, *rest), parts = extents, dict[int, Bits]()
    for key, advice in table.items():
        parts.setdefault(key[0], {})[key[1:]] = advice
    groups: list[tuple[list[int], Bits, list[MergedRow]]] = []
    count = 0
    for value in sorted(parts):
        rows = _rows(parts[value], rest, most)
        count += len(rows)
        first = max(0, len(groups) - 1) if extent.is_ordered else 0
        for place in range(first, len(groups)) if count <= most else ():
            values, part, own = groups[place]
            both = _united(part, parts[value].items())
            if both and len(together := _rows(both, rest, most)) < len(own) + len(rows):
                count += len(together) - len(own) - len(rows)
                groups[place] = ([*values, value], both, together)
                break
        else:
            groups.append(([value], parts[value], rows))
    found = []
    for place, (values, _, rows) in enumerate(groups):
        low = values[0] if place else 0
        high = values[-1] if place + 1 < len(groups) else extent.size - 1
        cell = frozenset(range(low, high + 1) if extent.is_ordered or not groups[1:] else values)
        found += [MergedRow((cell, *row.cells), row.advice) for row in rows]
    return found


def _joined(rows: list[MergedRow]) -> list[MergedRow]:
    """Rows with the same advice that differ in one cell become one."""
    before = 0
    while before != len(rows):
        before = len(rows)
        for column in reversed(range(len(rows[0].cells))):
            rows = _joined_in(rows, column)
    return rows


def _joined_in(rows: list[MergedRow], column: int) -> list[MergedRow]:
    found: list[MergedRow] = []
    alike: dict[tuple[frozenset[int], ...], list[int]] = {}
    for row in rows:
        start, end = row.cells[:column], row.cells[column + 1 :]
        places = alike.setdefault(start + end, [])
        place = next((place for place in places if found[place].advice & row.advice), None)
        if place is None:
            places.append(len(found))
            found.append(row)
        else:
            cells, advice = found[place]
            cell = cells[column] | row.cells[column]
            found[place] = MergedRow((*start, cell, *end), advice & row.advice)
    return found
