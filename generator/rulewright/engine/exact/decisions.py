"""Every situation in which a rule asks for a choice, with the options that are best there."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulewright.engine.action import Action
from rulewright.engine.errors import Work
from rulewright.engine.exact.graph.best_play import BestPlay
from rulewright.engine.exact.states import State
from rulewright.engine.exact.workings import Prepared, planning, prepared
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.language.instructions import AIM, Choose
from rulewright.language.values import Entries


class Situation(NamedTuple):
    state: State
    options: tuple[object, ...]
    # The places of the options that are worth the most.
    best: list[int]
    # Those of them that can be taken every time. Another might put off the end for ever.
    sound: list[int]
    # What the best option is worth more than the worst, with best play after either.
    gain: Fraction


class Decision(NamedTuple):
    """One `choose` step. `layout` names the slots of its situations' states."""

    step: Choose
    layout: list[str]
    situations: list[Situation]


@dataclass(frozen=True)
class Decisions:
    each: list[Decision]
    # The form of the rule that the slots are from.
    ready: Prepared
    # As the rule begins.
    records: Entries
    # The chance or mean of the aim, under best play from the start.
    worth: Fraction
    cut_off: Fraction


def decisions(action: Action, work: Work) -> Decisions:
    """Of the rule's own choices. The situations include those that only bad play leads to."""
    game, rule = action.game, action.rule
    ready = prepared(game, rule.body, action.start, AIM)
    with planning(game, rule, action.where, work) as planner:
        planner.given = GivenDice((), None)
        graph = planner.graph(ready.block, frozenset())
        play, chain, slots = graph.play, graph.chain, ready.slots(action.start)
        assert play
        start = chain.node(graph.start, graph.entered(tuple(map(slots.get, graph.layout))))
        play.solve([start])
        if start in play.faulty:
            raise play.fault(start)
        notes = chain.flow({start: 1}, 1, play.arrows).notes
        for stop in filter(None, notes):
            raise stop.kind(stop.problem)
        work.spend(len(reached := _reached(play, start)))
        best = {node: _best(play, node) for node in reached if node in play.best}
        circling = _circling(play, reached, best)
        found = [Decision(pick.step, pick.layout, []) for pick in graph.picks]
        for pick, decision in zip(graph.picks, found, strict=True):
            for node in [node for node in best if chain.places[node][0] is pick]:
                state, targets = chain.places[node][1], chain.arrows[node].targets
                sound = [
                    n for n in best[node] if n == play.best[node] or targets[n] not in circling
                ]
                gain = play.worth(node) - min(play.worth(targets[n]) for n in play.allowed(node))
                situation = Situation(state, pick.options(state), best[node], sound, gain)
                decision.situations.append(situation)
        found.sort(key=lambda each: (each.step.where.line, each.step.where.column))
        cut_off = notes.get(None, Fraction(0))
        return Decisions(found, ready, action.records, play.worth(start), cut_off)


def _followed(play: BestPlay, node: int, places: Iterable[int] | None) -> set[int]:
    targets = play.chain.arrows[node].targets
    return set(targets) if places is None else {targets[place] for place in places}


def _reached(play: BestPlay, start: int) -> list[int]:
    found, seen = [start], {start}
    for node in found:
        new = _followed(play, node, play.allowed(node) if node in play.best else None) - seen
        seen |= new
        found += sorted(new)
    return found


def _best(play: BestPlay, node: int) -> list[int]:
    targets, worth = play.chain.arrows[node].targets, play.worths.of
    return [place for place in play.allowed(node) if worth[targets[place]] == worth[node]]


def _circling(play: BestPlay, nodes: list[int], best: dict[int, list[int]]) -> set[int]:
    """Those from which best options alone can go round for ever, as waiting at no cost does."""
    before: dict[int, list[int]] = {node: [] for node in nodes}
    # How many more of its ways on must be known to end: any one roll, but every best option.
    lacking = {}
    for node in nodes:
        targets = _followed(play, node, best.get(node))
        lacking[node] = len(targets) if node in best else min(len(targets), 1)
        for target in targets:
            before[target].append(node)
    ending = [node for node in nodes if not lacking[node]]
    for node in ending:
        for other in before[node]:
            lacking[other] -= 1
            if not lacking[other]:
                ending.append(other)
    return set(nodes) - set(ending)
