"""Runs instructions over all dice at once, carrying weighted states from step to step.

A block is planned backwards, from the slots that are wanted at its end. Each roll, call and loop
pass remembers its results by the slots that it reads.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import gcd, lcm
from typing import NamedTuple, assert_never

from rulewright.engine.analysis import liveness
from rulewright.engine.analysis.liveness import FACTS, Live, pools_in, with_facts
from rulewright.engine.analysis.slicing import can_stop, every_step
from rulewright.engine.errors import TooMuchWork, Work
from rulewright.engine.exact.graph.flowchart import settling
from rulewright.engine.exact.graph.stages import Graph
from rulewright.engine.exact.plain_steps import PlainSteps
from rulewright.engine.exact.pools import pool_odds
from rulewright.engine.exact.states import (
    Notes,
    Spread,
    State,
    Stop,
    linked,
    mapped,
    merged,
    note,
    picker,
)
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.language import instructions, pools, types
from rulewright.language.chance import Randomizer, Throw
from rulewright.language.expressions import (
    Expr,
    Slot,
)
from rulewright.language.instructions import (
    AIM,
    POOL,
    RECORDS,
    SHARED,
    Alias,
    Block,
    Choose,
    Instruction,
    New,
    Repeat,
    Require,
    Say,
    Set,
    SetField,
    Slots,
    walk,
)
from rulewright.language.pools import Query
from rulewright.language.values import Entries, Face
from rulewright.support.problems import RulewrightError

Stage = Callable[[Spread, Notes], Spread]
# Groups states by a flag or a count.
Splitter = Callable[[Spread, Notes], dict[int, Spread]]


class Plan(NamedTuple):
    """`run` takes states of the `reads` slots to states of the slots that were wanted."""

    run: Stage
    reads: Live


class Planner:
    def __init__(self, explode_limit: int, *, any_choice: bool = False) -> None:
        """With `any_choice`, each choice is made at random, which shows all that can happen."""
        self.explode_limit, self.any_choice = explode_limit, any_choice
        self._graphs: dict[tuple[Repeat | Block, Live], Graph] = {}
        self.pool_odds = pool_odds.PoolOdds(explode_limit)
        self.work = Work()
        # Dice that are settled already. While any are left there is only one state.
        self.given = GivenDice((), None)
        self._plans: dict[tuple[Block, Live], Plan] = {}
        self._routines: dict[tuple[Block, Live], Callable[[Slots], Spread]] = {}

    def reads(self, block: Block, wanted: Live) -> Live:
        return self._plan(block, wanted | {AIM} if self._has_choices(block) else wanted).reads

    def graph(self, of: Repeat | Block, wanted: Live) -> Graph:
        if (of, wanted) not in self._graphs:
            reads = self.reads((of,) if isinstance(of, Repeat) else of, wanted)
            self._graphs[of, wanted] = Graph(of, reads, wanted, self)
        return self._graphs[of, wanted]

    def _has_choices(self, block: Block) -> bool:
        """Whether it is a whole rule, or the rest of one, that is played for its aim."""
        has_aim = any(type(step) is Set and step.slot == AIM for step in block)
        return has_aim and not self.any_choice and any(type(s) is Choose for s in walk(block))

    def _best_play(self, block: Block, wanted: Live) -> Plan:
        def stage(spread: Spread, notes: Notes) -> Spread:
            found = self.graph(block, wanted).run(spread)
            notes.update(found.notes)
            return found

        return Plan(stage, self.reads(block, wanted))

    def routine(self, block: Block, wanted: Live, remember: bool = True) -> Callable[..., Spread]:
        """The block as a function from slots to the spread of the wanted ones."""
        if (block, wanted) in self._routines:
            return self._routines[block, wanted]
        run, reads = (self._best_play if self._has_choices(block) else self._plan)(block, wanted)
        layout = sorted(reads)

        def results(state: State) -> Spread:
            notes: Notes = {}
            spread = run(Spread({state: 1}), notes)
            if (common := gcd(spread.total, *spread.weights.values())) > 1:
                weights = {state: weight // common for state, weight in spread.weights.items()}
                return Spread(weights, spread.total // common, notes)
            return Spread(spread.weights, spread.total, notes)

        found = self._remembering(results) if remember else results
        self._routines[block, wanted] = lambda slots: found(tuple(map(slots.get, layout)))
        return self._routines[block, wanted]

    def _remembering(self, work_out: Callable[[State], Spread]) -> Callable[[State], Spread]:
        memory: dict[State, Spread] = {}

        def remembered(state: State) -> Spread:
            if self.given.faces and self.given.left:
                return work_out(state)
            found = memory.get(state)
            if found is None:
                self.work.spend(4)
                found = memory[state] = work_out(state)
            return found

        return remembered

    def _plan(self, block: Block, after: Live) -> Plan:
        if (block, after) not in self._plans:
            stages, live, end = list[Stage](), after, len(block)
            for place in range(len(block) - 1, -2, -1):
                if place >= end or (
                    place >= 0 and _is_plain(block[place], block[place + 1 : end], live)
                ):
                    continue
                stage, live = self._plain(block[place + 1 : end], live)
                stages += [stage] if stage else []
                end = place
                if place >= 0:
                    end = _roll_behind(block, place, live)
                    stage, live = (
                        self._step(block[place], live)
                        if end == place
                        else self._seen_roll(block[end], block[place], live)
                    )
                    stages.append(stage)
            self._plans[block, after] = Plan(_chained(stages[::-1]), live)
        return self._plans[block, after]

    def _step(self, step: Instruction, after: Live) -> Plan:
        """One that is not plain."""
        match step:
            case instructions.Chance():
                return self._chance(step, after)
            case instructions.Observe():
                return self._observe(step, after)
            case instructions.Call():
                return self._call(step, after)
            case instructions.If():
                return self._if(step, after)
            case instructions.Choose():
                return self._any_choice(step, after)
            case instructions.Repeat():
                return self._repeat(step, after) if step.times else self._until(step, after)
            case Set() | Alias() | SetField() | New() | Require() | Say():
                raise AssertionError(f"{type(step).__name__} is plain")
            case _:
                assert_never(step)

    def _plain(self, block: Block, after: Live) -> tuple[Stage | None, Live]:
        block, before = liveness.pruned(tuple(map(_unobserved, block)), after)
        before = with_facts(before)
        layout, wanted = sorted(before), sorted(after)
        if not block:
            return None, before
        steps, cost = PlainSteps(block, layout, wanted), 1 + len(list(walk(block))) // 3

        def stage(spread: Spread, notes: Notes) -> Spread:
            self._spend(cost * len(spread.weights), layout, spread)
            weights: dict[State, int] = {}
            for state, weight in spread.weights.items():
                try:
                    state = steps.run(state)
                except RulewrightError as error:
                    note(notes, Stop.of(error), Fraction(weight, spread.total))
                    continue
                weights[state] = weights.get(state, 0) + weight
            return Spread(weights, spread.total)

        return stage, before

    def _spend(self, units: int, layout: list[str], spread: Spread) -> None:
        try:
            self.work.spend(units, spread.total)
        except TooMuchWork as error:
            error.blame(layout, spread.weights)
            raise

    def _branching(
        self, reads: Live, writes: Sequence[str], after: Live, move: Callable[[Slots], Spread]
    ) -> Plan:
        """A step that takes the slots it `reads` to a spread of those it `writes`."""
        others = sorted(after - set(writes))
        before = with_facts(reads | set(others))
        layout, read = sorted(before), sorted(reads)
        key_of, others_of = picker(layout, read), picker(layout, others)
        in_order = picker([*others, *writes], in_layout := sorted(after))

        def moves(key: State) -> Spread:
            try:
                return move(dict(zip(read, key, strict=False)))
            except RulewrightError as error:
                return Spread({}, 1, {Stop.of(error): Fraction(1)})

        moves_of = self._remembering(moves)

        def stage(spread: Spread, notes: Notes) -> Spread:
            try:
                found = [moves_of(key_of(state)) for state in spread.weights]
            except TooMuchWork as error:
                error.blame(layout, spread.weights)
                raise
            if not others and len(found) == 1 and not found[0].notes and writes == in_layout:
                # Nothing to merge, as at the start of most rules.
                (weight,), only = spread.weights.values(), found[0]
                self._spend(len(only.weights) // 2 + 1, layout, spread)
                scaled = (
                    {s: w * weight for s, w in only.weights.items()}
                    if weight != 1
                    else only.weights
                )
                return Spread(scaled, spread.total * only.total)
            common = lcm(*{each.total for each in found})
            self._spend(sum([len(each.weights) + 1 for each in found]) // 2, layout, spread)
            weights: dict[State, int] = {}
            noted: dict[Spread, int] = {}
            for (state, weight), each in zip(spread.weights.items(), found, strict=False):
                if each.notes:
                    noted[each] = noted.get(each, 0) + weight
                rest, weight = others_of(state), weight * (common // each.total)
                for written, share in each.weights.items():
                    state = in_order(rest + written)
                    weights[state] = weights.get(state, 0) + weight * share
                if len(weights) > self.work.most_states:
                    (too_many := TooMuchWork()).blame(sorted(after), weights)
                    raise too_many
            for each, weight in noted.items():
                for key, chance in each.notes.items():
                    note(notes, key, chance * Fraction(weight, spread.total))
            return Spread(weights, spread.total * common)

        return Plan(stage, before)

    def _chance(self, roll: instructions.Chance, after: Live) -> Plan:
        wanted = roll.slot in after
        others = pools_in(after) - {roll.slot} if wanted else frozenset()

        def move(slots: Slots) -> Spread:
            randomizer = roll.randomizer(slots)
            thrown = self._given_for(randomizer)
            if not wanted:
                return Spread({(): 1})
            held, facts = _held(slots, others)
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

    def _call(self, call: instructions.Call, after: Live) -> Plan:
        callee, prefix = call.procedure, f"{call.slot}."
        wanted = frozenset(s.removeprefix(prefix) for s in after if s.startswith(prefix))
        if RECORDS in after and callee.kinds & {SetField, New}:
            wanted |= {RECORDS}
        wanted = with_facts(wanted | after & callee.shared_writes)
        run, inner = self.routine(callee.body, wanted), self.reads(callee.body, wanted)
        shared = [slot for slot in inner if slot == RECORDS or slot[0] == SHARED]
        arguments = {n: expr for n, expr in call.arguments.items() if n in inner or expr.fallible}
        reads = frozenset().union(shared, *(expr.reads for expr in arguments.values()))
        writes = [
            slot if slot in (RECORDS, FACTS) or slot[0] == SHARED else prefix + slot
            for slot in sorted(wanted)
        ]
        others = pools_in(after) - set(writes) if FACTS in wanted else frozenset()
        # Such as a table whose text nothing reads: its draws need not be followed.
        is_idle = not wanted and not any(
            can_stop(step) or getattr(step, "open_ended", False) for step in every_step(callee.body)
        )

        def move(slots: Slots) -> Spread:
            inputs = {name: expr.run(slots) for name, expr in arguments.items()}
            if is_idle and not self.given.left:
                return Spread({(): 1})
            for slot in shared:
                inputs[slot] = slots[slot]
            spread: Spread = run(inputs)
            if not others:
                return spread
            held, facts = _held(slots, others)
            by = pool_odds.next_serial(held, facts)
            apart = mapped(spread, lambda state: _imported(writes, state, facts, by))
            return Spread(apart.weights, apart.total, spread.notes)

        return self._branching(reads | with_facts(others), writes, after, move)

    def _if(self, choice: instructions.If, after: Live) -> Plan:
        otherwise = self._plan(choice.otherwise, after)
        live, arms = otherwise.reads, list[tuple[Stage, Splitter, Stage]]()
        for arm in reversed(choice.arms):
            body = self._plan(arm.body, after)
            tested = with_facts(arm.test.reads | body.reads | live)
            prelude = self._plan(arm.prelude, tested)
            split = self._splitter(arm.test, tested, body.reads, live)
            arms.insert(0, (prelude.run, split, body.run))
            live = prelude.reads

        def stage(spread: Spread, notes: Notes) -> Spread:
            ends = []
            for prelude, split, body in arms:
                groups = split(prelude(spread, notes), notes)
                if True in groups:
                    ends.append(body(groups[True], notes))
                if False not in groups:
                    return merged(ends)
                spread = groups[False]
            return merged([*ends, otherwise.run(spread, notes)])

        return Plan(stage, live)

    def _splitter(self, expr: Expr, before: Live, if_so: Live, if_not: Live) -> Splitter:
        """Groups states by a value, and keeps the slots that each group goes on to read."""
        layout = sorted(before)
        picks = picker(layout, sorted(if_not)), picker(layout, sorted(if_so))

        def split(spread: Spread, notes: Notes) -> dict[int, Spread]:
            self.work.spend(len(spread.weights))
            groups: dict[int, dict[State, int]] = {}
            for state, weight in spread.weights.items():
                try:
                    value = expr.run(dict(zip(layout, state, strict=False)))
                except RulewrightError as error:
                    note(notes, Stop.of(error), Fraction(weight, spread.total))
                    continue
                assert isinstance(value, int)
                group, state = groups.setdefault(value, {}), picks[bool(value)](state)
                group[state] = group.get(state, 0) + weight
            return {value: Spread(group, spread.total) for value, group in groups.items()}

        return split

    def _until(self, loop: Repeat, after: Live) -> Plan:
        """The slots that the loop leaves alone are kept out of its graph."""
        assert loop.until
        writes = with_facts(frozenset(filter(liveness.writer_of(loop.body), after))) - {FACTS}
        head: Live = frozenset()
        while (
            not (
                reads := self._plan(loop.body, with_facts(head | writes | {loop.until})).reads
                - {FACTS}
            )
            <= head
        ):
            head |= reads
        others = after - writes
        before = with_facts(head | others)
        settle = self._plan(settling(head), before)
        layout = sorted(before)
        flowed = partial(
            self._flowed,
            loop,
            writes,
            layout,
            sorted(after),
            sorted(others),
            picker(layout, sorted(with_facts(head))),
        )
        return Plan(_chained([settle.run, flowed]), settle.reads)

    def _flowed(
        self,
        loop: Repeat,
        writes: Live,
        layout: list[str],
        wanted: list[str],
        others: list[str],
        start_of: Callable[[State], State],
        spread: Spread,
        notes: Notes,
    ) -> Spread:
        graph, others_of = self.graph(loop, with_facts(writes)), picker(layout, others)
        in_order = picker([*others, *sorted(with_facts(writes))], wanted)
        groups: dict[State, dict[State, int]] = {}
        for state, weight in spread.weights.items():
            group, start = groups.setdefault(others_of(state), {}), start_of(state)
            group[start] = group.get(start, 0) + weight
        ends, known = [], dict[frozenset[tuple[State, int]], Spread]()
        for rest, group in groups.items():
            common = gcd(*group.values()) or 1
            starts = {start: weight // common for start, weight in group.items()}
            if (key := frozenset(starts.items())) not in known:
                known[key] = graph.run(Spread(starts))
            found = known[key]
            for reason, chance in found.notes.items():
                note(notes, reason, chance * Fraction(common, spread.total))
            weights = {in_order(rest + end): w * common for end, w in found.weights.items()}
            self.work.spend(len(weights), found.total)
            ends.append(Spread(weights, found.total * spread.total))
        return merged(ends)

    def _repeat(self, loop: instructions.Repeat, after: Live) -> Plan:
        assert loop.times
        may_write, ending = liveness.writer_of(loop.body), frozenset(filter(None, [loop.until]))
        head = after
        while True:
            writes = frozenset(filter(may_write, head)) | ending
            if pools_in(writes | self._plan(loop.body, with_facts(writes)).reads):
                # The body tidies the facts, so it must see every pool that they are about.
                writes = with_facts(writes | pools_in(head))
            reads = self._plan(loop.body, writes).reads
            if reads <= head:
                break
            head = with_facts(head | reads)
        body = self.routine(loop.body, writes, remember=False)
        one_pass, needs = self._branching(reads, sorted(writes), head | ending, body)
        before = with_facts(needs | after | loop.times.reads)
        by_times = self._splitter(loop.times, before, head, after)
        until = Slot(types.Flag(), loop.until) if loop.until else None
        done = until and self._splitter(until, head | ending, after, head)
        enter, leave = picker(sorted(head), sorted(needs)), picker(sorted(head), sorted(after))
        tidies = RECORDS in head and New in instructions.kinds_in(loop.body)

        def stage(spread: Spread, notes: Notes) -> Spread:
            groups = by_times(spread, notes)
            ends = [groups.pop(0)] if 0 in groups else []
            tidy = _record_tidier(sorted(head), list(groups.values())) if tidies else None
            going = Spread({})
            for left in range(max(groups, default=0), 0, -1):
                going = merged([going, groups[left]]) if left in groups else going
                if not going.weights:
                    continue
                self.work.spend(3)
                going = one_pass(going if needs == head else mapped(going, enter), notes)
                if done:
                    parts = done(going, notes)
                    ends += [parts[True]] if True in parts else []
                    going = parts.get(False, Spread({}))
                going = mapped(going, tidy) if tidy else going
            return merged([*ends, mapped(going, leave)])

        return Plan(stage, before)


def _is_plain(instruction: Instruction, following: Block, after: Live) -> bool:
    if isinstance(instruction, instructions.Observe):
        return instruction.slot not in liveness.pruned(tuple(map(_unobserved, following)), after)[1]
    return liveness.is_plain(instruction)


def _roll_behind(block: Block, place: int, after: Live) -> int:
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


def _unobserved(instruction: Instruction) -> Instruction:
    """A look at a pool that nothing reads is left with only its chance of failing."""
    if isinstance(instruction, instructions.Observe):
        return Say(instruction.question)
    return instruction


def _chained(stages: list[Stage]) -> Stage:
    def run(spread: Spread, notes: Notes) -> Spread:
        for stage in stages:
            spread = stage(spread, notes)
        return spread

    return stages[0] if len(stages) == 1 else run


def _facts(held: object) -> pool_odds.Facts:
    return held if isinstance(held, tuple) else ()


def _pools(slots: Slots, names: Live) -> list[pools.Dice]:
    """A slot whose step has not run holds none."""
    return [pool for name in names if isinstance(pool := slots[name], pools.Dice)]


def _held(slots: Slots, names: Live) -> tuple[list[pools.Dice], pool_odds.Facts]:
    """The pools in these slots, and what has been learnt about them."""
    held = _pools(slots, names)
    return held, pool_odds.bearing_on(held, _facts(slots.get(FACTS)))


def _imported(slots: list[str], state: State, facts: pool_odds.Facts, by: int) -> State:
    values = []
    for slot, value in zip(slots, state, strict=True):
        if slot == FACTS:
            learnt = ((Query(pool_odds.renumbered(p, by), m), a) for (p, m), a in _facts(value))
            value = (*facts, *learnt) or None
        elif slot.endswith(POOL) and isinstance(value, pools.Dice):
            value = pool_odds.renumbered(value, by)
        values.append(value)
    return tuple(values)


def _record_tidier(layout: list[str], starts: list[Spread]) -> Callable[[State], State]:
    """Drops the records that a loop made and no longer points at."""
    place = layout.index(RECORDS)

    def records_of(state: State) -> Entries:
        records = state[place]
        assert isinstance(records, Entries)
        return records

    older = {name for spread in starts for state in spread.weights for name in records_of(state)}

    def tidy(state: State) -> State:
        wanted = older | linked(state)
        records = Entries(each for each in records_of(state).items() if each[0] in wanted)
        return (*state[:place], records, *state[place + 1 :])

    return tidy
