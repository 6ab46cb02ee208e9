"""Exact solutions of the equations of one strongly connected part of a graph."""

import heapq
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from operator import mul

from rulewright.engine.errors import Work

# One equation's factors, by the place of the unknown. None on the diagonal is ever 0.
Row = dict[int, int]
# Numerators over one denominator.
Solution = tuple[list[int], int]
# Small parts are mostly alike, as those where both sides miss are, so their inverses are kept.
_SMALL = 6
# Once taking out one unknown would touch this many factors, FLINT is quicker at the rest.
_DENSE = 150


def solve(rows: list[Row], sums: list[int], work: Work) -> Solution:
    if len(rows) > _SMALL:
        return _over_one(_eliminated(rows, list(sums), work))
    inverse, denominator = _inverse(tuple([tuple(row.items()) for row in rows]))
    return [sum(map(mul, line, sums)) for line in inverse], denominator


@lru_cache(maxsize=1024)
def _inverse(rows: tuple[tuple[tuple[int, int], ...], ...]) -> tuple[list[list[int]], int]:
    size = len(rows)
    units = ([int(place == one) for place in range(size)] for one in range(size))
    columns = [_eliminated(list(map(dict, rows)), unit, Work()) for unit in units]
    numerators, denominator = _over_one([each for column in columns for each in column])
    return [numerators[place::size] for place in range(size)], denominator


def _over_one(values: Sequence[Fraction]) -> Solution:
    denominator = lcm(*{value.denominator for value in values})
    return [v.numerator * (denominator // v.denominator) for v in values], denominator


def _eliminated(rows: list[Row], sums: list[int], work: Work) -> list[Fraction]:
    """Takes out first the unknowns that fewest equations share, which keeps the rest sparse."""
    users = [set[int]() for _ in rows]
    for place, row in enumerate(rows):
        for unknown in row.keys() - {place}:
            users[unknown].add(place)

    def cost(place: int) -> int:
        return len(users[place]) * (len(rows[place]) - 1)

    waiting, order = sorted((cost(place), place) for place in range(len(rows))), list[int]()
    left = set(range(len(rows)))
    while waiting:
        price, place = heapq.heappop(waiting)
        if price < cost(place):
            heapq.heappush(waiting, (cost(place), place))
            continue
        if price > _DENSE:
            break
        pivot = rows[place]
        work.spend(2 * (cost(place) + len(users[place])) + 4, pivot[place] ** 4)
        for unknown in pivot:
            users[unknown].discard(place)
        for other in users[place]:
            factor, own = rows[other].pop(place), pivot[place]
            row = {unknown: value * own for unknown, value in rows[other].items()}
            for unknown, value in pivot.items():
                if unknown != place:
                    row[unknown] = row.get(unknown, 0) - factor * value
                    users[unknown].update({other} - {unknown})
            total = sums[other] * own - factor * sums[place]
            common = gcd(*row.values(), total)
            rows[other], sums[other] = {u: v // common for u, v in row.items()}, total // common
        order.append(place)
        left.remove(place)
    found = _by_flint(sorted(left), rows, sums, work) if left else {}
    for place in reversed(order):
        known = sum(value * found[u] for u, value in rows[place].items() if u != place)
        found[place] = (sums[place] - Fraction(known)) / rows[place][place]
        work.spend(4 * len(rows[place]), found[place].denominator ** 4)
    return [found[place] for place in range(len(rows))]


def _by_flint(
    places: list[int], rows: list[Row], sums: list[int], work: Work
) -> dict[int, Fraction]:
    bits = max(abs(rows[place][place]).bit_length() for place in places)
    work.spend(len(places) ** 3 * (60 + bits) // 20_000)
    import flint

    factors = flint.fmpz_mat([[rows[place].get(each, 0) for each in places] for place in places])
    found = factors.solve(flint.fmpz_mat([[sums[place]] for place in places])).entries()
    return {place: Fraction(int(x.p), int(x.q)) for place, x in zip(places, found, strict=True)}
