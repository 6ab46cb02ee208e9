"""Joint odds of any measures of pools, by dealing out dice from the highest face down.

At each face, some of each roll's remaining dice show it. A keep then needs to remember only how
many dice it has still to skip and to take.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import comb, prod

from rulewright.engine.errors import Work
from rulewright.engine.exact.sums import chains, power
from rulewright.language.pools import (
    Answer,
    Dice,
    Hand,
    Joined,
    Kept,
    Query,
    Unobserved,
    leaves,
    window,
)
from rulewright.language.values import Face

# For each keep, the dice still to skip and to take.
Keeps = tuple[tuple[int, int], ...]
# For each roll, its dice that have no face yet and its top faces that explosions left to show.
Rests = tuple[tuple[int, int], ...]
# Each query's answer so far. That of matches is the longest run, and the run under way.
Answers = tuple[Answer, ...]
State = tuple[Rests, Keeps, Answers]
_START: dict[str, Answer] = {"sum": 0, "count": 0, "faces": (), "matches": (0, 0)}


def single_die(roll: Unobserved, limit: int) -> dict[Face, int]:
    """The weights of one die's faces. Where top faces add dice, those are counted apart."""
    if roll.explode == "!!":
        weights: dict[Face, int] = {}
        for (tops, face), weight in chains(roll.die, True, limit).items():
            total = tops * int(roll.die.top) + int(face)
            weights[total] = weights.get(total, 0) + weight
        return weights
    return {f: w for f, w in roll.die.weights.items() if not roll.explode or f != roll.die.top}


class Sweep:
    def __init__(self, queries: Sequence[Query], limit: int, work: Work) -> None:
        self.queries, self.limit, self.work = queries, limit, work
        parts = dict.fromkeys(part for pool, _ in queries for part in leaves(pool))
        self.rolls = [part for part in parts if isinstance(part, Unobserved)]
        self.hands = [part for part in parts if isinstance(part, Hand)]

    def joint(self) -> dict[Answers, int]:
        dice = [single_die(roll, self.limit) for roll in self.rolls]
        faces = {face for die in dice for face in die} | {f for h in self.hands for f in h.faces}
        faces |= {roll.die.top for roll in self.rolls if roll.explode == "!"}
        unshown = [sum(die.values()) for die in dice]
        states = dict(self._starts())
        finished: dict[Answers, int] = {}
        for face in sorted(faces, reverse=True):
            for hand in self.hands:
                if shown := hand.faces.count(face):
                    states = self._show_hand(states, hand, face, shown)
            for place, roll in enumerate(self.rolls):
                weight = dice[place].get(face, 0)
                unshown[place] -= weight
                if weight or (roll.explode == "!" and face == roll.die.top):
                    states = self._deal(states, place, face, weight, unshown[place])
            states = self._close_face(states, finished, face)
        for (_, _, values), weight in states.items():
            self._finish(finished, values, weight)
        return finished

    def _starts(self) -> Iterator[tuple[State, int]]:
        values = tuple(_START[measure.kind] for _, measure in self.queries)
        options = [self._explosions(roll) for roll in self.rolls]
        self.work.spend(4 * prod(map(len, options)))
        for chosen in product(*(each.items() for each in options)):
            rests = tuple(rest for rest, _ in chosen)
            sizes = {roll: sum(rest) for roll, rest in zip(self.rolls, rests, strict=True)}
            keeps: list[tuple[int, int]] = []
            for pool, _ in self.queries:
                _size(pool, sizes, keeps)
            yield (rests, tuple(keeps), values), prod(weight for _, weight in chosen)

    def _explosions(self, roll: Unobserved) -> dict[tuple[int, int], int]:
        """Settles the explosions first, because a keep must know the size of its pool."""
        if roll.explode != "!":
            return {(roll.size, 0): 1}
        top, sides, limit = roll.die.weights[roll.die.top], len(roll.die.faces), self.limit
        ending = {tops: top**tops * sides ** (limit - tops) for tops in range(limit + 1)}
        found = {}
        for cut in range(roll.size + 1):
            ways = comb(roll.size, cut) * top ** ((limit + 1) * cut)
            for tops, weight in power(ending, roll.size - cut, self.work).items():
                found[roll.size - cut, tops + cut * (limit + 1)] = ways * weight
        return found

    def _show_hand(
        self, states: dict[State, int], hand: Hand, face: Face, shown: int
    ) -> dict[State, int]:
        self.work.spend(2 * len(states))
        after: dict[State, int] = {}
        for (rests, keeps, values), weight in states.items():
            state = (rests, *self._show(keeps, values, hand, face, shown)[:2])
            after[state] = after.get(state, 0) + weight
        return after

    def _deal(
        self, states: dict[State, int], place: int, face: Face, weight: int, lower: int
    ) -> dict[State, int]:
        """Lets any number of one roll's dice show this face. `lower` is the weight below it."""
        roll, after = self.rolls[place], dict[State, int]()
        shows: dict[tuple[Keeps, Answers, int], tuple[Keeps, Answers, bool]] = {}
        for (rests, keeps, values), before in states.items():
            left, tops = rests[place]
            most = left if weight else 0
            counts = range(0 if lower else most, most + 1)
            self.work.spend(2 * len(counts), before)
            for count in counts:
                key = (keeps, values, count + tops)
                if key not in shows:
                    shows[key] = self._show(keeps, values, roll, face, count + tops)
                new_keeps, new_values, matters = shows[key]
                ways, rest = before * comb(left, count) * weight**count, left - count
                if not matters:
                    ways, rest = ways * lower**rest, 0
                state = ((*rests[:place], (rest, 0), *rests[place + 1 :]), new_keeps, new_values)
                after[state] = after.get(state, 0) + ways
            self.work.hold(len(after))
        return after

    def _show(
        self, keeps: Keeps, values: Answers, source: Dice, face: Face, shown: int
    ) -> tuple[Keeps, Answers, bool]:
        """Passes dice through each query. Also says whether more from `source` could count."""
        waiting, left = iter(keeps), list[tuple[int, int]]()
        measured, matters = list[Answer](), False
        for (pool, measure), value in zip(self.queries, values, strict=True):
            passed, is_open = _pass(pool, source, shown, waiting, left)
            matters = matters or is_open
            if not passed:
                measured.append(value)
            elif isinstance(value, int):
                measured.append(value + passed * measure.score(face))
            elif measure.kind == "faces":
                measured.append(value + (face,) * passed)
            else:
                measured.append((value[0], int(value[1]) + passed))
        return tuple(left), tuple(measured), matters

    def _close_face(
        self, states: dict[State, int], finished: dict[Answers, int], face: Face
    ) -> dict[State, int]:
        """Ends each run of equal dice, and sets aside the states that nothing more can change."""
        runs = [measure.kind == "matches" for _, measure in self.queries]
        more = any(hand.faces and min(hand.faces[-1], face) != face for hand in self.hands)
        idle = None if more else ((0, 0),) * len(self.rolls)
        after: dict[State, int] = {}
        for (rests, keeps, values), weight in states.items():
            if any(runs):
                values = tuple(
                    (max(value), 0) if is_run and isinstance(value, tuple) else value
                    for value, is_run in zip(values, runs, strict=True)
                )
            if rests == idle:
                self._finish(finished, values, weight)
            else:
                after[rests, keeps, values] = after.get((rests, keeps, values), 0) + weight
        return after

    def _finish(self, finished: dict[Answers, int], values: Answers, weight: int) -> None:
        answers = tuple(
            int(value[0]) if measure.kind == "matches" and isinstance(value, tuple) else value
            for (_, measure), value in zip(self.queries, values, strict=True)
        )
        finished[answers] = finished.get(answers, 0) + weight


def _size(pool: Dice, sizes: dict[Unobserved, int], keeps: list[tuple[int, int]]) -> int:
    """The number of dice in a pool. Adds each of its keeps to `keeps`, inner ones first."""
    if isinstance(pool, Kept):
        skip, take = window(_size(pool.pool, sizes, keeps), pool.mode, pool.amount)
        keeps.append((skip if take else 0, take))
        return take
    if isinstance(pool, Joined):
        return sum(_size(part, sizes, keeps) for part in pool.parts)
    return len(pool.faces) if isinstance(pool, Hand) else sizes[pool]


def _pass(
    pool: Dice,
    source: Dice,
    shown: int,
    waiting: Iterator[tuple[int, int]],
    left: list[tuple[int, int]],
) -> tuple[int, bool]:
    """How many of the source's dice reach the pool, and whether later ones could."""
    if isinstance(pool, Kept):
        arrived, is_open = _pass(pool.pool, source, shown, waiting, left)
        skip, take = next(waiting)
        passed = min(take, max(0, arrived - skip))
        left.append((max(0, skip - arrived), take - passed))
        return passed, is_open and take > passed
    if isinstance(pool, Joined):
        parts = [_pass(part, source, shown, waiting, left) for part in pool.parts]
        return sum(passed for passed, _ in parts), any(is_open for _, is_open in parts)
    return (shown, True) if pool == source else (0, False)
