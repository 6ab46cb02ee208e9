"""A block as points with arrows between them. What runs from one to the next is planned as usual.

No pool is unobserved at a point, since a player sees the dice and a loop must forget their past.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Protocol

from rulewright.engine.analysis import liveness
from rulewright.engine.analysis.liveness import FACTS, Live, pools_in, with_facts
from rulewright.engine.errors import Work
from rulewright.engine.exact.graph.stretches import on_the_table, settling, with_one_roll
from rulewright.engine.exact.plain_steps import PlainSteps
from rulewright.engine.exact.states import Spread, State, Stop, linked, mapped, picker
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.language import instructions, types
from rulewright.language.expressions import Constant, Expr, Slot, apply
from rulewright.language.instructions import (
    RECORDS,
    Block,
    Choose,
    If,
    Instruction,
    New,
    Repeat,
    Set,
)
from rulewright.language.operations import Arithmetic, Comparison
from rulewright.language.values import Entries, as_entries
from rulewright.support.problems import RulewrightError

# The names of the records that there were before the graph began.
OLDER = "#older"
_NUMBER = types.Number()


class Planning(Protocol):
    work: Work
    given: GivenDice

    def reads(self, block: Block, wanted: Live) -> Live: ...

    def routine(self, block: Block, wanted: Live) -> Callable[[instructions.Slots], Spread]: ...


class Point:
    """The end, unless it is one of the kinds below. A state here holds its `live` slots."""

    def __init__(self, live: Live, loop: Repeat | None = None) -> None:
        self.live, self.loop = live - {FACTS}, loop
        self.layout = sorted(self.live)
        self.nodes: dict[State, int] = {}

    def moves(self, state: State) -> "tuple[Point, list[State], Spread]":
        """The next point, and a state there for each weight of the spread."""
        raise NotImplementedError

    def only_move(self, state: State) -> "tuple[Point, State] | None":
        """Where there is no chance, choice or fault on the way."""
        return None

    def stopped(self, error: RulewrightError) -> "tuple[Point, list[State], Spread]":
        return self, [], Spread({}, 1, {Stop.of(error): Fraction(1)})


SURE = Spread({(): 1})


class Leg(Point):
    def __init__(self, block: Block, after: Point, planner: Planning, loop: Repeat | None) -> None:
        writes = frozenset(filter(liveness.writer_of(block), after.live))
        self.block, self.wanted = block + settling(writes), with_facts(writes)
        reads = planner.reads(self.block, self.wanted) - {FACTS}
        super().__init__(after.live - writes | reads, loop)
        self.after, self.planner, self.read = after, planner, sorted(reads)
        self.key_of = picker(self.layout, self.read)
        # A written slot stands before the old value of the same name.
        self.in_order = picker([*sorted(writes), *self.layout], after.layout)
        self.without_facts = picker(sorted(self.wanted), sorted(writes))
        self.quickly = with_one_roll(block, self.read, writes)
        self.tidies = after.live >= {RECORDS, OLDER} and RECORDS in writes
        self.known: dict[State, Spread] = {}

    def moves(self, state: State) -> tuple[Point, list[State], Spread]:
        key = self.key_of(state)
        if self.planner.given.faces and self.planner.given.left:
            found = self._planned(key)
        elif key in self.known:
            found = self.known[key]
        else:
            found = self.known[key] = self._listed(key) or self._planned(key)
        in_order = self.in_order
        states = [in_order(written + state) for written in found.weights]
        return self.after, list(map(self._tidied, states)) if self.tidies else states, found

    def _listed(self, key: State) -> Spread | None:
        try:
            return self.quickly(key) if self.quickly else None
        except RulewrightError:
            return None

    def _planned(self, key: State) -> Spread:
        run = self.planner.routine(self.block, self.wanted)
        found = run(dict(zip(self.read, key, strict=True)))
        return Spread(mapped(found, self.without_facts).weights, found.total, found.notes)

    def _tidied(self, state: State) -> State:
        """Without the records that were made on the way and that nothing points at any more."""
        place, older = self.after.layout.index(RECORDS), state[self.after.layout.index(OLDER)]
        assert isinstance(older, frozenset)
        wanted = older | linked(state)
        records = Entries(each for each in as_entries(state[place]).items() if each[0] in wanted)
        return (*state[:place], records, *state[place + 1 :])


class Plain(Point):
    """One that leads to a single state."""

    def follow(self, state: State) -> tuple[Point, State]:
        raise NotImplementedError

    def only_move(self, state: State) -> tuple[Point, State] | None:
        try:
            return self.follow(state)
        except RulewrightError:
            return None

    def moves(self, state: State) -> tuple[Point, list[State], Spread]:
        try:
            point, state = self.follow(state)
        except RulewrightError as error:
            return self.stopped(error)
        return point, [state], SURE


class Straight(Plain):
    def __init__(self, block: Block, live: Live, after: Point, loop: Repeat | None) -> None:
        super().__init__(live, loop)
        self.after, self.steps = after, PlainSteps(block, self.layout, after.layout)

    def follow(self, state: State) -> tuple[Point, State]:
        return self.after, self.steps.run(state)


class Fork(Plain):
    def __init__(self, test: Expr, live: Live, loop: Repeat | None) -> None:
        super().__init__(live | test.reads, loop)
        self.test = PlainSteps((Set("#test", test),), self.layout, ["#test"])

    def leads(self, if_so: Point, if_not: Point) -> "Fork":
        self.ways = [(point, picker(self.layout, point.layout)) for point in (if_not, if_so)]
        return self

    def follow(self, state: State) -> tuple[Point, State]:
        point, pick = self.ways[1 if self.test.run(state)[0] else 0]
        return point, pick(state)


class Pick(Point):
    """A choice. Its weights are those of choosing at random."""

    def __init__(self, step: Choose, after: Point, loop: Repeat | None) -> None:
        super().__init__(after.live - {step.slot} | step.options.reads, loop)
        self.step, self.after = step, after
        self.in_order = picker([step.slot, *self.layout], after.layout)
        self._evenly: dict[int, Spread] = {}

    def options(self, state: State) -> tuple[object, ...]:
        return self.step.options_in(dict(zip(self.layout, state, strict=True)))

    def moves(self, state: State) -> tuple[Point, list[State], Spread]:
        try:
            options = self.options(state)
        except RulewrightError as error:
            return self.stopped(error)
        if (size := len(options)) not in self._evenly:
            self._evenly[size] = Spread({(place,): 1 for place in range(size)}, size)
        in_order = self.in_order
        return self.after, [in_order((option, *state)) for option in options], self._evenly[size]


class Flowchart:
    def __init__(self, planner: Planning, *, has_choices: bool) -> None:
        """Without `has_choices`, a choice is made at random, like any other roll."""
        self.planner, self.has_choices = planner, has_choices
        self.picks: list[Pick] = []

    def block(self, block: Block, after: Point, loop: Repeat | None, carried: Live) -> Point:
        """In a loop with no limit, there is a point wherever only the `carried` slots are live.

        Each stretch then remembers its results by its own few slots, and the arrows of two rolls
        add up instead of multiplying.
        """
        point, live, end = after, after.live, len(block)
        for place in reversed(range(len(block))):
            step, needs_points = block[place], self._needs_points(block[place])
            if carried and not needs_points:
                live = self.planner.reads((step,), with_facts(live)) - {FACTS}
                if not live <= carried or pools_in(live):
                    continue
                needs_points = isinstance(step, If) and not liveness.is_plain(step)
                if not (needs_points and place + 1 == end):
                    point, end = self._stretch(block[place:end], point, loop), place
                    continue
            if needs_points:
                point = self._stretch(block[place + 1 : end], point, loop)
                point = self._control(step, point, loop, carried)
                live, end = point.live, place
        return self._stretch(block[:end], point, loop)

    def _needs_points(self, step: Instruction) -> bool:
        return self.has_choices and any(isinstance(s, Choose) for s in instructions.walk((step,)))

    def _stretch(self, block: Block, after: Point, loop: Repeat | None) -> Point:
        plain = on_the_table(block)
        if not all(map(liveness.is_plain, plain)) or New in instructions.kinds_in(block):
            return Leg(block, after, self.planner, loop)
        plain, live = liveness.pruned(plain, after.live)
        return Straight(plain, live, after, loop) if plain else after

    def _control(
        self, step: Instruction, after: Point, loop: Repeat | None, carried: Live
    ) -> Point:
        if isinstance(step, Choose):
            self.picks.append(Pick(step, after, loop))
            return self.picks[-1]
        if isinstance(step, Repeat):
            return self.loop(step, after, loop)
        assert isinstance(step, If)
        point = self.block(step.otherwise, after, loop, carried)
        for arm in reversed(step.arms):
            body = self.block(arm.body, after, loop, carried)
            fork = Fork(arm.test, body.live | point.live, loop).leads(body, point)
            point = self._stretch(arm.prelude, fork, loop)
        return point

    def loop(self, step: Repeat, after: Point, outer: Repeat | None = None) -> Point:
        kept = after.live & {OLDER}
        if step.times is None:
            assert step.until
            live = self.planner.reads((step,), with_facts(after.live)) | after.live
            test = Fork(Slot(types.Flag(), step.until), live, step)
            head = self.block(step.body, test, step, test.live - {step.until} or frozenset([""]))
            test.leads(after, head)
            return head
        left, one = Slot(_NUMBER, step.counter), Constant(_NUMBER, 1)
        live = self.planner.reads((replace(step, times=left),), with_facts(after.live)) | kept
        more = Fork(apply(types.Flag(), Comparison(">="), left, one), live | after.live, outer)
        end: Point = more
        if step.until:
            end = Fork(Slot(types.Flag(), step.until), more.live, outer).leads(after, more)
        count = Set(step.counter, apply(_NUMBER, Arithmetic("-"), left, one))
        more.leads(self.block((count, *step.body), end, outer, frozenset()), after)
        return self._stretch((Set(step.counter, step.times),), more, outer)
