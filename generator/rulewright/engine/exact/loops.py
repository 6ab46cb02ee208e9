"""Plans for loops: pass by pass where there is a limit, and by a graph where there is none."""

from abc import abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import gcd
from typing import TYPE_CHECKING

from rulewright.engine.analysis import liveness
from rulewright.engine.analysis.liveness import FACTS, Live, pools_in, with_facts
from rulewright.engine.exact.graph.stretches import settling
from rulewright.engine.exact.plans import Plan, Stages, chained
from rulewright.engine.exact.states import (
    Notes,
    Spread,
    State,
    linked,
    mapped,
    merged,
    note,
    picker,
)
from rulewright.language import instructions, types
from rulewright.language.expressions import (
    Slot,
)
from rulewright.language.instructions import (
    RECORDS,
    Block,
    New,
    Repeat,
)
from rulewright.language.values import Entries

if TYPE_CHECKING:
    from rulewright.engine.exact.graph.stages import Graph


class Loops(Stages):
    @abstractmethod
    def graph(self, of: Repeat | Block, wanted: Live) -> "Graph": ...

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
        return Plan(chained([settle.run, flowed]), settle.reads)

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
