"""Plans for the steps that roll, draw or look at a pool."""

from rulewright.engine.analysis.liveness import FACTS, Live, pools_in, with_facts
from rulewright.engine.exact.plans import Plan, Stages
from rulewright.engine.exact.pools import pool_odds
from rulewright.engine.exact.states import (
    Notes,
    Spread,
    State,
    merged,
)
from rulewright.language import instructions, pools
from rulewright.language.chance import Randomizer, Throw
from rulewright.language.expressions import (
    Slot,
)
from rulewright.language.instructions import (
    POOL,
    Block,
    Choose,
    Instruction,
    Set,
    Slots,
)
from rulewright.language.pools import Query
from rulewright.language.values import Face


class Rolls(Stages):
    def __init__(self, explode_limit: int) -> None:
        super().__init__()
        self.explode_limit = explode_limit
        self.pool_odds = pool_odds.PoolOdds(explode_limit)

    def _chance(self, roll: instructions.Chance, after: Live) -> Plan:
        wanted = roll.slot in after
        others = pools_in(after) - {roll.slot} if wanted else frozenset()

        def move(slots: Slots) -> Spread:
            randomizer = roll.randomizer(slots)
            thrown = self._given_for(randomizer)
            if not wanted:
                return Spread({(): 1})
            held, facts = held_in(slots, others)
            serial = pool_odds.next_serial(held, facts)
            results, cut_off = randomizer.weighted(thrown, serial, self.explode_limit)
            weights: dict[State, int] = {(r, facts or None): w for r, w in results.items()}
            notes: Notes = {} if cut_off is None else {None: cut_off}
            return Spread(weights, sum(weights.values()), notes)

        reads = roll.source.reads | with_facts(others)
        return self._branching(reads, [roll.slot, FACTS] if wanted else [], after, move)

    def _seen_roll(self, roll: Instruction, look: Instruction, after: Live) -> Plan:
        """A roll of which one thing is read at once, so that no state need hold its pool."""
        assert isinstance(roll, instructions.Chance) and isinstance(look, instructions.Observe)
        measure = look.question.parts[1].constant
        assert isinstance(measure, pools.Measure)

        def move(slots: Slots) -> Spread:
            randomizer = roll.randomizer(slots)
            results, cut_off = randomizer.weighted(
                self._given_for(randomizer), 0, self.explode_limit
            )
            notes: Notes = {} if cut_off is None else {None: cut_off}
            spreads, total = [], sum(results.values())
            for pool, ways in results.items():
                assert isinstance(pool, pools.Dice)
                found = self.pool_odds.weights(Query(pool, measure), (), self.work)
                spreads.append(
                    Spread({(n,): w * ways for n, w in found.items()}, sum(found.values()) * total)
                )
            spread = merged(spreads)
            return Spread(spread.weights, spread.total, notes)

        return self._branching(roll.source.reads, [look.slot], after, move)

    def _given_for(self, randomizer: Randomizer) -> list[list[Face]]:
        thrown: list[list[Face]] = []
        while self.given.left and (throw := randomizer.next_throw(thrown)):
            thrown.append(self.given.chain(throw))
        return thrown

    def _any_choice(self, choice: Choose, after: Live) -> Plan:
        writes = [choice.slot] if choice.slot in after else []

        def move(slots: Slots) -> Spread:
            options = choice.options_in(slots)
            if self.given.left:
                options = (options[int(self.given.draw(Throw(pools.places(len(options)))))],)
            return (
                Spread({(each,): 1 for each in options}, len(options))
                if writes
                else Spread({(): 1})
            )

        return self._branching(choice.options.reads, writes, after, move)

    def _observe(self, look: instructions.Observe, after: Live) -> Plan:
        others = pools_in(after)

        def move(slots: Slots) -> Spread:
            query, facts = look.query(slots), _facts(slots.get(FACTS))
            weights = self.pool_odds.weights(query, facts, self.work)
            total = sum(weights.values())
            if not others:
                return Spread({(answer,): weight for answer, weight in weights.items()}, total)
            is_new = not isinstance(query[0], pools.Hand) and query not in dict(facts)
            # Which facts are worth keeping does not depend on the answer.
            learnt = (*facts, (query, 0)) if is_new else facts
            kept = pool_odds.bearing_on(_pools(slots, others), learnt)
            if not (is_new and kept and kept[-1][0] == query):
                return Spread({(answer, kept or None): w for answer, w in weights.items()}, total)
            return Spread({(a, (*kept[:-1], (query, a))): w for a, w in weights.items()}, total)

        reads = with_facts(look.question.reads | others)
        writes = [look.slot, FACTS] if others else [look.slot]
        return self._branching(reads, writes, after, move)


def roll_behind(block: Block, place: int, after: Live) -> int:
    """The place of the roll that this step looks at, if nothing else ever does. Or else its own."""
    look = block[place]
    if not isinstance(look, instructions.Observe) or look.question.parts[1].constant is None:
        return place
    pool = look.question.parts[0]
    for earlier in range(place - 1, max(place - 3, -1), -1):
        step = block[earlier]
        if (
            not isinstance(pool, Slot)
            or pool.slot in after
            or getattr(step, "slot", "") != pool.slot
        ):
            break
        if isinstance(step, instructions.Chance):
            # A pile's rest is tied to what was drawn from it before.
            return place if pools_in(step.source.reads) else earlier
        if not isinstance(step, Set):
            break
        pool = step.value
    return place


def _facts(held: object) -> pool_odds.Facts:
    return held if isinstance(held, tuple) else ()


def _pools(slots: Slots, names: Live) -> list[pools.Dice]:
    """A slot whose step has not run holds none."""
    return [pool for name in names if isinstance(pool := slots[name], pools.Dice)]


def held_in(slots: Slots, names: Live) -> tuple[list[pools.Dice], pool_odds.Facts]:
    """The pools in these slots, and what has been learnt about them."""
    held = _pools(slots, names)
    return held, pool_odds.bearing_on(held, _facts(slots.get(FACTS)))


def imported(slots: list[str], state: State, facts: pool_odds.Facts, by: int) -> State:
    values = []
    for slot, value in zip(slots, state, strict=True):
        if slot == FACTS:
            learnt = ((Query(pool_odds.renumbered(p, by), m), a) for (p, m), a in _facts(value))
            value = (*facts, *learnt) or None
        elif slot.endswith(POOL) and isinstance(value, pools.Dice):
            value = pool_odds.renumbered(value, by)
        values.append(value)
    return tuple(values)
