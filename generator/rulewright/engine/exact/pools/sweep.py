"""Joint odds of any measures of pools, by dealing out dice and cards from the highest face down.

At each face, some of each source's remaining dice show it. A state is what each source has left,
and what each query must remember.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import groupby, product
from math import prod
from operator import getitem
from typing import Any, NamedTuple

from rulewright.engine.errors import Work
from rulewright.engine.exact.pools import tallies
from rulewright.engine.exact.pools.sources import Dealing, FaceSource, Left, OnTable, Rolling
from rulewright.engine.exact.pools.tallies import Collector, Ordered, Run, Sets, Total, Use, uses_in
from rulewright.language.pools import Answer, Dealt, Hand, Leaf, Query, Shuffled, Unobserved
from rulewright.language.values import Face

# Each kind of tally has its own kind of memory, which the sweep only hands back to it.
Tally = tallies.Tally[Any]
Memories = tuple[Hashable, ...]
States = dict[tuple[Left, ...], dict[Memories, int]]
_MOST_REMEMBERED = 20_000
Origin = Hand | Unobserved | Shuffled


class _Stop(NamedTuple):
    """Faces of one source that no query can tell apart. `value` is what the sweep goes by."""

    value: Face | None
    source: int
    face: Face
    weight: int


class _Memo(dict[Hashable, Hashable]):
    def __init__(self, work_out: Callable[[Hashable], Hashable]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Hashable) -> Hashable:
        found = self[key] = self._work_out(key)
        return found


class Sweep:
    def __init__(self, queries: Sequence[Query], limit: int, work: Work) -> None:
        self.work = work
        self._memos: dict[Hashable, _Memo] = {}
        self._deals: dict[Hashable, list[tuple[Left, Left, int]]] = {}
        uses = [use for query in queries for use in uses_in(query.pool)]
        self.origins = list(dict.fromkeys(_origin(use.leaf) for use in uses))
        self.sources = [_source(origin, uses, limit) for origin in self.origins]
        self.words = next((q.measure.words for q in queries if q.measure.words), ())
        # Each source goes in the order of the field that tells the most of its faces apart.
        self.leading: dict[Origin, Use] = {}
        ordered = (use for q in queries if not tallies.is_additive(q) for use in uses_in(q.pool))
        for use in sorted(ordered, key=lambda use: len(self._values(use)), reverse=True):
            self.leading.setdefault(_origin(use.leaf), use)
        self.tallies = [self._tally(query) for query in queries]

    def _values(self, use: Use) -> set[Face | None]:
        return set(map(use.value, self.sources[self.origins.index(_origin(use.leaf))].weights))

    def _tally(self, query: Query) -> Tally:
        if tallies.is_additive(query):
            return Total(query)
        leads = all(u.field == self.leading[_origin(u.leaf)].field for u in uses_in(query.pool))
        is_in_order = leads and query.measure.words in ((), self.words)
        if is_in_order and tallies.is_flat(query.pool) and query.measure.kind == "matches":
            return Sets(query)
        if is_in_order and tallies.is_flat(query.pool) and query.measure.kind == "straight":
            return Run(query, (value for use in uses_in(query.pool) for value in self._values(use)))
        return Ordered(query) if is_in_order and tallies.is_sized(query.pool) else Collector(query)

    def joint(self) -> dict[tuple[Answer, ...], int]:
        states, finished = self._starts(), dict[Memories, int]()
        later = [sum(source.weights.values()) for source in self.sources]
        groups = [list(group) for _, group in groupby(self._stops(), lambda stop: stop.value)]
        self._find_symmetry(groups)
        scoring = [self._last_score(tally, groups) for tally in self.tallies]
        for place, group in enumerate(groups):
            for stop in group:
                later[stop.source] -= stop.weight
                states = self._deal(states, stop, later[stop.source], closes=stop is group[-1])
            self._set_aside(states, finished, later, [last > place for last in scoring])
            if sum(map(len, self._memos.values())) > _MOST_REMEMBERED:
                self._memos.clear()
        for found in states.values():
            for memories, weight in found.items():
                finished[memories] = finished.get(memories, 0) + weight
        answers: dict[tuple[Answer, ...], int] = {}
        for memories, weight in finished.items():
            key = tuple([t.answer(m) for t, m in zip(self.tallies, memories, strict=True)])
            answers[key] = answers.get(key, 0) + weight
        return {key: weight for key, weight in answers.items() if weight}

    def _last_score(self, tally: Tally, groups: list[list[_Stop]]) -> int:
        """The place of the last group that could change the tally."""
        if not isinstance(tally, Total):
            return len(groups)
        origins = [(use, self.origins.index(_origin(use.leaf))) for use in tally.uses]
        for place in reversed(range(len(groups))):
            stops = product(groups[place], origins)
            if any(
                stop.source == own and tally.kind_of(stop.face, use) for stop, (use, own) in stops
            ):
                return place
        return -1

    def _stops(self) -> list[_Stop]:
        found: dict[Hashable, _Stop] = {}
        for place, (origin, source) in enumerate(zip(self.origins, self.sources, strict=True)):
            own = [(t, use) for t in self.tallies for use in t.uses if _origin(use.leaf) == origin]
            leading = self.leading.get(origin)
            self.work.spend(len(source.weights) * len(own))
            for face, weight in source.weights.items():
                value = leading.value(face) if leading else None
                key = (place, value, face == source.top, *[t.kind_of(face, use) for t, use in own])
                found[key] = _Stop(
                    value, place, face, weight + (key in found and found[key].weight)
                )
        return sorted(found.values(), key=self._order)

    def _order(self, stop: _Stop) -> tuple[int, int, str]:
        if isinstance(stop.value, str):
            return 1, -self.words.index(stop.value) if stop.value in self.words else 1, stop.value
        return (2, 0, "") if stop.value is None else (0, -stop.value, "")

    def _find_symmetry(self, groups: list[list[_Stop]]) -> None:
        """Where every rank has the same cards in each suit, only the suits' sizes matter."""
        collectors = [tally for tally in self.tallies if isinstance(tally, Collector)]
        if len(collectors) != 1 or len(self.sources) != 1:
            return
        tally, use = collectors[0], collectors[0].uses[0]
        if tally.measure.kind != "matches" or not tally.is_flat or use.field is None:
            return
        values = {
            value for face in self.sources[0].weights if (value := use.value(face)) is not None
        }
        others = [(t, each) for t in self.tallies if t is not tally for each in t.uses]
        if all(each.field == use.field for each in tally.uses) and all(
            len(group) == len(values)
            and {use.value(stop.face) for stop in group} == values
            and len({(s.weight, *[t.kind_of(s.face, u) for t, u in others]) for s in group}) == 1
            for group in groups
        ):
            tally.alike, tally.closes = tuple(sorted(values)), True

    def _starts(self) -> States:
        options = [source.starts(self.work) for source in self.sources]
        self.work.spend(4 * prod(map(len, options)))
        states: States = {}
        for chosen in product(*(each.items() for each in options)):
            lefts = tuple(left for left, _ in chosen)
            memories = tuple(t.start([self._count(u, lefts) for u in t.uses]) for t in self.tallies)
            states[lefts] = {memories: prod(weight for _, weight in chosen)}
        return states

    def _count(self, use: Use, parts: Sequence[Left]) -> int:
        place = self.origins.index(_origin(use.leaf))
        return self.sources[place].count(use.leaf, parts[place]) if parts[place] else 0

    def _deal(self, states: States, stop: _Stop, later: int, *, closes: bool) -> States:
        place, source = stop.source, self.sources[stop.source]
        after: States = {}
        changes: dict[Left, list[_Memo]] = {}
        for lefts, found in states.items():
            spent = 0
            own = lefts[place]
            alike = (place, own, stop.weight, stop.face == source.top, min(later, sum(own)))
            if alike not in self._deals:
                self._deals[alike] = list(source.deals(own, stop.face, stop.weight, later))
            for shown, left, ways in self._deals[alike]:
                if shown not in changes:
                    changes[shown] = [self._change(t, stop, shown, closes) for t in self.tallies]
                memos = changes[shown]
                into = after.setdefault((*lefts[:place], left, *lefts[place + 1 :]), {})
                for memories, weight in found.items():
                    key = tuple(map(getitem, memos, memories))
                    into[key] = into.get(key, 0) + weight * ways
                spent += len(found) * (3 + len(memos)) // 2 + 1
                if spent > self.work.left:
                    break
            self.work.spend(spent, weight)
        self.work.hold(sum(map(len, after.values())))
        return after

    def _change(self, tally: Tally, stop: _Stop, shown: Left, closes: bool) -> _Memo:
        parts = [shown if place == stop.source else () for place in range(len(self.sources))]
        counts = [self._count(use, parts) for use in tally.uses]
        if (
            key := (tally, closes, tally.likeness(stop.face, counts, stop.value))
        ) not in self._memos:
            show = partial(tally.show, face=stop.face, counts=counts) if any(counts) else _unchanged
            if closes and tally.closes:
                self._memos[key] = _Memo(lambda memory: tally.close(show(memory), stop.value))
            else:
                self._memos[key] = _Memo(show)
        return self._memos[key]

    def _set_aside(
        self, states: States, finished: dict[Memories, int], later: list[int], is_open: list[bool]
    ) -> None:
        """Takes out the states that no later face can change."""
        waiting = [(n, tally) for n, tally in enumerate(self.tallies) if is_open[n]]
        can_finish = all(tally.can_finish for _, tally in waiting)
        for lefts, found in list(states.items()):
            done = [] if any(map(any, lefts)) else list(found)
            if can_finish and not done:
                done = [m for m in found if all(tally.is_done(m[n]) for n, tally in waiting)]
            if done:
                rests = zip(self.sources, lefts, later, strict=True)
                ways = prod([source.ways(left, weight) for source, left, weight in rests])
                for memories in done:
                    finished[memories] = finished.get(memories, 0) + found.pop(memories) * ways
            if not found:
                del states[lefts]


def _unchanged(memory: Hashable) -> Hashable:
    return memory


def _origin(leaf: Leaf) -> Origin:
    return leaf.pile if isinstance(leaf, Dealt) else leaf


def _source(origin: Origin, uses: list[Use], limit: int) -> FaceSource:
    if isinstance(origin, Shuffled):
        hands = [use.leaf for use in uses if isinstance(use.leaf, Dealt)]
        return Dealing(origin, [hand for hand in hands if hand.pile == origin])
    return OnTable(origin) if isinstance(origin, Hand) else Rolling(origin, limit)
