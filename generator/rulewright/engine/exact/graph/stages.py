"""Graphs as the planner uses them: from the states before a loop or a rule, to those after."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from rulewright.engine.analysis.liveness import Live
from rulewright.engine.exact.graph.best_play import BestPlay
from rulewright.engine.exact.graph.chain import Chain
from rulewright.engine.exact.graph.flowchart import OLDER, Flowchart, Pick, Planning, Point
from rulewright.engine.exact.states import Notes, Spread, State, Stop, mapped, note, picker
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.language.instructions import AIM, RECORDS, Block, New, Repeat, Slots, kinds_in
from rulewright.language.values import as_entries
from rulewright.support.problems import RulewrightError


class Graph:
    """Of one loop with no limit, or of a whole rule whose choices are made for its aim."""

    def __init__(self, of: Repeat | Block, reads: Live, wanted: Live, planner: Planning) -> None:
        self.planner, self.layout = planner, sorted(reads)
        is_loop = isinstance(of, Repeat)
        self._tidies = RECORDS in reads and New in kinds_in((of,) if isinstance(of, Repeat) else of)
        kept = {OLDER, RECORDS} if self._tidies else set()
        end = Point(wanted | kept | (set() if is_loop else {AIM}))
        chart = Flowchart(planner, has_choices=not is_loop)
        if isinstance(of, Repeat):
            self.start = chart.loop(of, end)
        else:
            self.start = chart.block(of, end, None, frozenset())
        self.picks = chart.picks
        self.chain = Chain(end, planner)
        self.play = None if is_loop else BestPlay(self.chain)
        self._enter = picker([OLDER, *self.layout], self.start.layout)
        self._leave = picker(end.layout, sorted(wanted))

    def entered(self, state: State) -> State:
        older = frozenset(as_entries(state[self.layout.index(RECORDS)])) if self._tidies else None
        return self._enter((older, *state))

    def best_option(self, slots: Slots) -> object:
        """Of a block that starts with a choice."""
        first = self.start
        assert isinstance(first, Pick) and self.play
        # In a loop it is met again, and only there is a tie broken so that the loop ends.
        point = next(
            p for p in self.picks if (p.step.slot, p.layout) == (first.step.slot, first.layout)
        )
        state = self.entered(tuple(map(slots.get, self.layout)))
        self.play.solve([node := self.chain.node(point, state)])
        if node in self.play.faulty:
            raise self.play.fault(node)
        return point.options(state)[self.play.best[node]]

    def run(self, before: Spread) -> Spread:
        notes: Notes = {}
        point, spread = self.start, mapped(before, self.entered)
        try:
            while (
                self.planner.given.left and len(spread.weights) == 1 and point is not self.chain.end
            ):
                point, spread = self._given_step(point, spread, notes)
            with self._no_given_dice():
                found = self._flow(point, spread)
        except RulewrightError as error:
            return Spread(
                {}, 1, {Stop.of(error): Fraction(sum(before.weights.values()), before.total)}
            )
        for key, chance in found.notes.items():
            note(notes, key, chance)
        return Spread(mapped(found, self._leave).weights, found.total, notes)

    def _flow(self, point: Point, spread: Spread) -> Spread:
        chain, starts = self.chain, dict[int, int]()
        for state, weight in spread.weights.items():
            node = chain.node(point, state)
            starts[node] = starts.get(node, 0) + weight
        chain.reach(starts)
        if self.play:
            self.play.solve(starts)
            if self.play.faulty.isdisjoint(starts):
                return chain.flow(starts, spread.total, self.play.arrows)
        return chain.flow(starts, spread.total, chain.arrows.__getitem__)

    def _given_step(self, point: Point, spread: Spread, notes: Notes) -> tuple[Point, Spread]:
        """While there are given dice there is one state, and nothing is remembered."""
        ((state, weight),) = spread.weights.items()
        self.planner.work.spend(4)
        following, states, moves = point.moves(state)
        if isinstance(point, Pick) and self.play and states:
            with self._no_given_dice():
                self.play.solve([node := self.chain.node(point, state)])
            return following, Spread({states[self.play.best.get(node, 0)]: weight}, spread.total)
        for key, chance in moves.notes.items():
            note(notes, key, chance * Fraction(weight, spread.total))
        weights: dict[State, int] = {}
        for each, share in zip(states, moves.weights.values(), strict=True):
            weights[each] = weights.get(each, 0) + weight * share
        return following, Spread(weights, spread.total * moves.total)

    @contextmanager
    def _no_given_dice(self) -> Iterator[None]:
        given, self.planner.given = self.planner.given, GivenDice((), None)
        try:
            yield
        finally:
            self.planner.given = given
