"""Looking at a pool without listing its rolls.

A state remembers only the facts that it has learnt about its pools, such as "the highest die is
5". The odds of the next measure come from the joint odds of that measure and those facts.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import prod

from rulewright.engine.errors import Work
from rulewright.engine.exact.sums import joint_sums
from rulewright.engine.exact.sweep import Sweep, single_die
from rulewright.language.pools import (
    Answer,
    Dice,
    Hand,
    Joined,
    Kept,
    Query,
    Unobserved,
    rolls_in,
    window,
)

Fact = tuple[Query, Answer]
Facts = tuple[Fact, ...]
# Below this much work, a sweep is over before icepool would have loaded.
_WORTH_ICEPOOL = 2_000
_ICEPOOL_FACES = 1_000
Joint = Mapping[tuple[Answer, ...], int]
_Table = dict[tuple[Answer, ...], dict[Answer, int]]


def bearing_on(pools: Iterable[Dice], facts: Facts) -> Facts:
    """The facts about these pools' rolls, and about rolls that other facts tie to them."""
    if not facts:
        return ()
    rolls = {roll for pool in pools for roll in rolls_in(pool)}
    about = [rolls_in(pool) for (pool, _), _ in facts]
    while more := [each for each in about if each & rolls and not each <= rolls]:
        rolls = rolls.union(*more)
    return tuple(fact for fact, each in zip(facts, about, strict=True) if each & rolls)


def next_serial(pools: Iterable[Dice], facts: Facts) -> int:
    everything = [*pools, *(pool for (pool, _), _ in facts)]
    serials = [roll.serial for pool in everything for roll in rolls_in(pool)]
    return max(serials, default=-1) + 1


def renumbered(pool: Dice, by: int) -> Dice:
    """Keeps the rolls that a called rule made apart from its caller's."""
    if isinstance(pool, Unobserved):
        return pool._replace(serial=pool.serial + by)
    if isinstance(pool, Kept):
        return pool._replace(pool=renumbered(pool.pool, by))
    if isinstance(pool, Joined):
        return Joined(tuple(renumbered(part, by) for part in pool.parts))
    return pool


class PoolOdds:
    def __init__(self, explode_limit: int) -> None:
        self.limit = explode_limit
        # For some queries: the weights of the last one's answers, by the answers of the others.
        self._tables: dict[tuple[Query, ...], _Table] = {}

    def weights(self, query: Query, facts: Facts, work: Work) -> dict[Answer, int]:
        pool, measure = query
        if isinstance(pool, Hand):
            return {measure.of(pool.faces): 1}
        known = dict(bearing_on([pool], facts))
        if query in known:
            return {known[query]: 1}
        queries = (*known, query)
        if queries not in self._tables:
            table: _Table = {}
            for answers, weight in self._joint(queries, work).items():
                table.setdefault(answers[:-1], {})[answers[-1]] = weight
            self._tables[queries] = table
        return self._tables[queries][tuple(known.values())]

    def _joint(self, queries: Sequence[Query], work: Work) -> Joint:
        if all(m.kind in ("sum", "count") and not _has_keep(pool) for pool, m in queries):
            return joint_sums(queries, self.limit, work)
        if len(queries) == 1 and queries[0][1].kind == "sum":
            pool = queries[0][0]
            if weights := self._best_die(pool, work) or self._from_icepool(pool, work):
                return weights
        return Sweep(queries, self.limit, work).joint()

    def _numbers(self, roll: Unobserved) -> dict[int, int]:
        return {int(face): weight for face, weight in single_die(roll, self.limit).items()}

    def _best_die(self, pool: Dice, work: Work) -> Joint | None:
        """The highest die is at most a face when every die is, which is a product."""
        if not isinstance(pool, Kept) or pool.amount != 1 or pool.mode not in ("kh", "kl"):
            return None
        parts = set(pool.pool.parts if isinstance(pool.pool, Joined) else [pool.pool])
        rolls = [p for p in parts if isinstance(p, Unobserved) and p.size and p.explode != "!"]
        if len(rolls) < len(parts):
            return None
        dice = [self._numbers(roll) for roll in rolls]
        faces = sorted({face for die in dice for face in die}, reverse=pool.mode == "kl")
        work.spend(len(faces) * (len(rolls) + sum(roll.size for roll in rolls) // 20))
        reached = [
            [ways**roll.size for ways in accumulate(die.get(face, 0) for face in faces)]
            for roll, die in zip(rolls, dice, strict=True)
        ]
        steps = pairwise([0, *map(prod, zip(*reached, strict=True))])
        return {(f,): now - was for f, (was, now) in zip(faces, steps, strict=True) if now > was}

    def _from_icepool(self, pool: Dice, work: Work) -> Joint | None:
        """icepool is quickest at the sum of some of the dice of one large roll."""
        keeps = []
        while isinstance(pool, Kept):
            keeps.append(pool)
            pool = pool.pool
        if not isinstance(pool, Unobserved) or pool.explode == "!":
            return None
        skip, take = 0, pool.size
        for keep in reversed(keeps):
            skipped, take = window(take, keep.mode, keep.amount)
            skip += skipped
        die = self._numbers(pool)
        dealt = min(skip + take, pool.size - skip)
        cost = len(die) * dealt**2 * take * (max(die) - min(die)) // 4
        if cost < _WORTH_ICEPOOL or len(die) > _ICEPOOL_FACES:
            return None
        work.spend(cost)
        import icepool

        lowest = pool.size - skip - take
        sums = icepool.Die(die).pool(pool.size)[lowest : lowest + take].sum()
        return {(total,): weight for total, weight in sums.items() if weight}


def _has_keep(pool: Dice) -> bool:
    return any(map(_has_keep, pool.parts)) if isinstance(pool, Joined) else isinstance(pool, Kept)
