"""Joint odds of sums and counts, to which each die adds on its own."""

from collections.abc import Callable, Sequence
from math import comb, gcd

from rulewright.engine.errors import Work
from rulewright.engine.exact.pools.tallies import uses_in
from rulewright.language.pools import Answer, Die, Hand, Query, Unobserved
from rulewright.language.values import Face

Weights = dict[int, int]
Scorer = Callable[[Face], int]


def chains(die: Die, explodes: bool, limit: int) -> dict[tuple[int, Face], int]:
    """The weight of each (top faces, last face) of one die. At the limit, a top face is last."""
    if not explodes:
        return {(0, face): weight for face, weight in die.weights.items()}
    top, sides = die.weights[die.top], len(die.faces)
    return {
        (tops, face): top**tops * weight * sides ** (limit - tops)
        for tops in range(limit + 1)
        for face, weight in die.weights.items()
        if face != die.top or tops == limit
    }


def single_die(roll: Unobserved, limit: int) -> dict[Face, int]:
    """The weights of one die's faces. Where top faces add dice, those are counted apart."""
    if roll.explode == "!!":
        weights: dict[Face, int] = {}
        for (tops, face), weight in chains(roll.die, True, limit).items():
            total = tops * int(roll.die.top) + int(face)
            weights[total] = weights.get(total, 0) + weight
        return weights
    return {f: w for f, w in roll.die.weights.items() if not roll.explode or f != roll.die.top}


def joint_sums(queries: Sequence[Query], limit: int, work: Work) -> dict[tuple[Answer, ...], int]:
    """Packs each die's scores into one number, so that adding dice is adding numbers."""
    lowest, scorers = [0] * len(queries), dict[Unobserved, list[tuple[int, Scorer]]]()
    for place, (pool, measure) in enumerate(queries):
        for use in uses_in(pool):
            if isinstance(use.leaf, Unobserved):
                scorers.setdefault(use.leaf, []).append((place, use.score(measure)))
            else:
                assert isinstance(use.leaf, Hand)
                lowest[place] += sum(map(use.score(measure), use.leaf.faces))
    rolls = list(scorers)
    scores = [_scores(roll, scorers[roll], len(queries), limit, work) for roll in rolls]
    floors = [[min(column) for column in zip(*each, strict=True)] for each in scores]
    widths = [1] * len(queries)
    for roll, each, floor in zip(rolls, scores, floors, strict=True):
        for place, column in enumerate(zip(*each, strict=True)):
            lowest[place] += roll.size * floor[place]
            widths[place] += roll.size * (max(column) - floor[place])
    total: Weights | None = None
    for roll, each, floor in zip(rolls, scores, floors, strict=True):
        packed = {_pack(score, floor, widths): weight for score, weight in each.items()}
        rolled = power(packed, roll.size, work)
        total = rolled if total is None else product(total, rolled, work)
    assert total is not None
    if len(queries) == 1:
        return {(number + lowest[0],): weight for number, weight in total.items()}
    return {_unpack(number, lowest, widths): weight for number, weight in total.items()}


def _scores(
    roll: Unobserved,
    scorers: list[tuple[int, Scorer]],
    count: int,
    limit: int,
    work: Work,
) -> dict[tuple[int, ...], int]:
    """What one die of the roll adds to each query."""
    work.spend(len(roll.die.weights) * (limit + 1 if roll.explode else 1))
    scores: dict[tuple[int, ...], int] = {}
    top = roll.die.top
    for (tops, face), weight in chains(roll.die, bool(roll.explode), limit).items():
        if tops and roll.explode == "!!":
            tops, face = 0, tops * int(top) + int(face)
        parts = [0] * count
        for place, of in scorers:
            parts[place] += of(face) + (tops and tops * of(top))
        score = tuple(parts)
        scores[score] = scores.get(score, 0) + weight
    common = gcd(*scores.values())
    return {score: weight // common for score, weight in scores.items()}


def _pack(score: tuple[int, ...], floor: list[int], widths: list[int]) -> int:
    number = 0
    for part, least, width in zip(score, floor, widths, strict=True):
        number = number * width + part - least
    return number


def _unpack(number: int, lowest: list[int], widths: list[int]) -> tuple[int, ...]:
    parts = []
    for least, width in zip(reversed(lowest), reversed(widths), strict=True):
        number, part = divmod(number, width)
        parts.append(part + least)
    return tuple(reversed(parts))


def product(first: Weights, second: Weights, work: Work) -> Weights:
    work.spend(len(first) * len(second) // 4, next(iter(first.values())))
    result: Weights = {}
    for one, weight in first.items():
        for other, other_weight in second.items():
            result[one + other] = result.get(one + other, 0) + weight * other_weight
    work.hold(len(result))
    return result


def power(die: Weights, count: int, work: Work) -> Weights:
    """The sum of `count` dice, by whichever way visits fewer numbers."""
    least = min(die)
    span, kinds = max(die) - least, len(die)
    if count < 3 or span * kinds > min(count * span, comb(count + kinds - 1, kinds - 1)) * 2:
        total = {0: 1}
        for _ in range(count):
            total = product(total, die, work)
        return total
    # J. C. P. Miller's recurrence for the coefficients of a polynomial's power.
    work.spend(count * span * kinds // 4, sum(die.values()) ** count)
    work.hold(count * span)
    first, terms = die[least], [(face - least, w) for face, w in die.items() if face != least]
    found = [first**count]
    for place in range(1, count * span + 1):
        weighted = sum(
            [((count + 1) * k - place) * w * found[place - k] for k, w in terms if k <= place]
        )
        found.append(weighted // (place * first))
    return {place + count * least: weight for place, weight in enumerate(found) if weight}
