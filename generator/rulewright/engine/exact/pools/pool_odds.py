"""Looking at a pool without listing its rolls.

A state remembers only the facts that it has learnt about its pools, such as "the highest die is
5". The odds of the next measure come from the joint odds of that measure and those facts.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import prod

from rulewright.engine.errors import Work
from rulewright.engine.exact.pools.kept_sums import highest_sum
from rulewright.engine.exact.pools.sums import joint_sums, single_die
from rulewright.engine.exact.pools.sweep import Sweep
from rulewright.engine.exact.pools.tallies import is_additive
from rulewright.language.pools import (
    Answer,
    Dealt,
    Dice,
    Hand,
    Joined,
    Kept,
    Mapped,
    Measure,
    Only,
    Query,
    Unobserved,
    leaves,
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
    if isinstance(pool, Dealt):
        return pool._replace(pile=pool.pile._replace(serial=pool.pile.serial + by))
    if isinstance(pool, Mapped):
        leaf = renumbered(pool.leaf, by)
        assert isinstance(leaf, Unobserved | Dealt)
        return Mapped(leaf, pool.values)
    if isinstance(pool, Kept | Only):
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
        if not known and (plain := self._plain(query, work)):
            return plain
        if query in known:
            return {known[query]: 1}
        queries = (*known, query)
        if queries not in self._tables:
            table: _Table = {}
            for answers, weight in self._joint(queries, work).items():
                table.setdefault(answers[:-1], {})[answers[-1]] = weight
            self._tables[queries] = table
        return self._tables[queries][tuple(known.values())]

    def _plain(self, query: Query, work: Work) -> dict[Answer, int] | None:
        """The commonest questions, which are asked too often to go the long way."""
        match query:
            case Unobserved(_, 1, die, ""), Measure("sum"):
                work.spend(len(die.faces) // 4)
                return {face: weight for face, weight in die.weights.items() if type(face) is int}
            case Joined((Unobserved() as roll, Hand(held))), Measure("faces"):
                rolled = self.weights(Query(roll._replace(serial=0), query.measure), (), work)
                work.spend(len(rolled))
                return {
                    tuple(sorted(faces + held, reverse=True)): weight
                    for faces, weight in rolled.items()
                    if isinstance(faces, tuple)
                }
        return None

    def _joint(self, queries: Sequence[Query], work: Work) -> Joint:
        is_dealt = any(isinstance(leaf, Dealt) for pool, _ in queries for leaf in leaves(pool))
        if all(map(is_additive, queries)) and not is_dealt:
            return joint_sums(queries, self.limit, work)
        if len(queries) == 1 and queries[0][1].kind == "sum":
            pool = queries[0][0]
            if weights := self._best_die(pool, work) or self._kept_sum(pool, work):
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

    def _kept_sum(self, pool: Dice, work: Work) -> Joint | None:
        """The sum of some of the dice of one roll. For those in the middle, icepool is quickest."""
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
        if take and skip in (0, pool.size - take) and max(die) - min(die) < 4 * len(die):
            sign = -1 if skip else 1
            signed = {sign * face: weight for face, weight in die.items()}
            return {(sign * n,): w for n, w in highest_sum(signed, pool.size, take, work).items()}
        dealt = min(skip + take, pool.size - skip)
        cost = len(die) * dealt**2 * take * (max(die) - min(die)) // 4
        if cost < _WORTH_ICEPOOL or len(die) > _ICEPOOL_FACES:
            return None
        work.spend(cost)
        import icepool

        lowest = pool.size - skip - take
        sums = icepool.Die(die).pool(pool.size)[lowest : lowest + take].sum()
        return {(total,): weight for total, weight in sums.items() if weight}
