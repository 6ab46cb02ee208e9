"""What every kind of step is planned with: stages that take weighted states to others."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from rulewright.engine.analysis.liveness import Live, with_facts
from rulewright.engine.errors import TooMuchWork, Work
from rulewright.engine.exact.states import (
    Notes,
    Spread,
    State,
    Stop,
    note,
    picker,
)
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.language.expressions import (
    Expr,
)
from rulewright.language.instructions import (
    Block,
    Slots,
)
from rulewright.support.problems import RulewrightError

Stage = Callable[[Spread, Notes], Spread]
# Groups states by a flag or a count.
Splitter = Callable[[Spread, Notes], dict[int, Spread]]


class Plan(NamedTuple):
    """`run` takes states of the `reads` slots to states of the slots that were wanted."""

    run: Stage
    reads: Live


class Stages:
    def __init__(self) -> None:
        self.work = Work()
        # Dice that are settled already. While any are left there is only one state.
        self.given = GivenDice((), None)

    @abstractmethod
    def _plan(self, block: Block, after: Live) -> Plan: ...

    @abstractmethod
    def routine(
        self, block: Block, wanted: Live, remember: bool = True
    ) -> Callable[..., Spread]: ...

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


def chained(stages: list[Stage]) -> Stage:
    def run(spread: Spread, notes: Notes) -> Spread:
        for stage in stages:
            spread = stage(spread, notes)
        return spread

    return stages[0] if len(stages) == 1 else run
