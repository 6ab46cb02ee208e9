"""Runs instructions over all dice at once, carrying weighted states from step to step.

A block is planned backwards, from the slots that are wanted at its end. Each roll, call and loop
pass remembers its results by the slots that it reads.
"""

from collections.abc import Callable
from fractions import Fraction
from math import gcd
from typing import TYPE_CHECKING, assert_never

from rulewright.engine.analysis import liveness
from rulewright.engine.analysis.liveness import FACTS, Live, pools_in, with_facts
from rulewright.engine.analysis.slicing import can_stop, every_step
from rulewright.engine.exact.loops import Loops
from rulewright.engine.exact.plain_steps import PlainSteps
from rulewright.engine.exact.plans import Plan, Splitter, Stage, chained
from rulewright.engine.exact.pools import pool_odds
from rulewright.engine.exact.rolls import Rolls, held_in, imported, roll_behind
from rulewright.engine.exact.states import (
    Notes,
    Spread,
    State,
    Stop,
    mapped,
    merged,
    note,
)
from rulewright.language import instructions
from rulewright.language.instructions import (
    AIM,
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
from rulewright.support.problems import RulewrightError

if TYPE_CHECKING:
    from rulewright.engine.exact.graph.stages import Graph


class Planner(Rolls, Loops):
    def __init__(self, explode_limit: int, *, any_choice: bool = False) -> None:
        """With `any_choice`, each choice is made at random, which shows all that can happen."""
        super().__init__(explode_limit)
        self.any_choice = any_choice
        self._plans: dict[tuple[Block, Live], Plan] = {}
        self._routines: dict[tuple[Block, Live], Callable[[Slots], Spread]] = {}
        self._graphs: dict[tuple[Repeat | Block, Live], Graph] = {}

    def reads(self, block: Block, wanted: Live) -> Live:
        return self._plan(block, wanted | {AIM} if self._has_choices(block) else wanted).reads

    def graph(self, of: Repeat | Block, wanted: Live) -> "Graph":
        # Loaded here, because most rules need none and `odds` should start quickly.
        from rulewright.engine.exact.graph.stages import Graph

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
                    end = roll_behind(block, place, live)
                    stage, live = (
                        self._step(block[place], live)
                        if end == place
                        else self._seen_roll(block[end], block[place], live)
                    )
                    stages.append(stage)
            self._plans[block, after] = Plan(chained(stages[::-1]), live)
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
            held, facts = held_in(slots, others)
            by = pool_odds.next_serial(held, facts)
            apart = mapped(spread, lambda state: imported(writes, state, facts, by))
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


def _is_plain(instruction: Instruction, following: Block, after: Live) -> bool:
    if isinstance(instruction, instructions.Observe):
        return instruction.slot not in liveness.pruned(tuple(map(_unobserved, following)), after)[1]
    return liveness.is_plain(instruction)


def _unobserved(instruction: Instruction) -> Instruction:
    """A look at a pool that nothing reads is left with only its chance of failing."""
    if isinstance(instruction, instructions.Observe):
        return Say(instruction.question)
    return instruction
