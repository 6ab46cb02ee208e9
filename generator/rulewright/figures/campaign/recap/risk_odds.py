"""The exact odds of a risk, from no more of the cast than an edition shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.secrets.marks import Path, value_at
from rulewright.checks.entry_use import copies_a_secret, entry_use, odds_are_secret
from rulewright.engine.action import Action
from rulewright.engine.analysis.usage import usage_of
from rulewright.engine.errors import Refused, Work
from rulewright.engine.exact.odds import answers_in, explore
from rulewright.engine.exact.states import Spread
from rulewright.engine.question import Question, ask
from rulewright.figures.campaign.recap.risk_rules import Risk
from rulewright.game.inputs import field_at
from rulewright.game.model import Rule, Ruleset
from rulewright.language.instructions import Choose, Procedure, Require, Set, walk
from rulewright.language.types import Graded, Record
from rulewright.language.values import Data, Entries, Link, as_entries, as_text
from rulewright.support import limits
from rulewright.support.problems import RulewrightError

# Why there are no odds: they turn on what the reader doesn't know, or can't be worked out.
NoOdds = Literal["unknown", "unworked"]


@dataclass(frozen=True)
class RiskOdds:
    chance: Fraction = Fraction(0)
    # The parts of that in which the field ends at the foot of its range, or the entry is removed.
    lowest: Fraction = Fraction(0)
    lost: Fraction = Fraction(0)
    cut_off: Fraction = Fraction(0)


class Forecaster:
    def __init__(self, edition: CampaignEdition, game: Ruleset, seen: Entries, *, gm: bool) -> None:
        """The game and the members are as the readers know them."""
        self._game, self._seen, self._work = game, seen, Work(limits.RECAP_WORK)
        self._records = {name: game.records[m.record.name] for name, m in edition.cast.items()}
        self._is_sealed = cache(lambda risk: not gm and _reads_secret_entries(game, risk))
        self._spreads: dict[tuple[object, ...], Spread | None] = {}

    def odds(self, risk: Risk, path: Path, target: str) -> RiskOdds | NoOdds:
        """For the record at `path`, which may be toward the member `target`."""
        places = {"itself": path, "list": path[:-1], "holder": path[:1], "target": (target,)}
        links = {name: Link(places[part]) for name, part in risk.parts.items()}
        if risk.unknown or not all(self._fits(risk, name, link) for name, link in links.items()):
            return "unknown"
        if self._is_sealed(risk):
            return "unknown"
        question = _question(self._game, risk)
        world, blanks = self._world(links)
        watched = risk.field.name if risk.field and not risk.when else ""
        if watched and value_at(self._seen, (*path, watched)) is None:
            return "unknown"
        if any(blank[-1] in _fields_used(risk.rule, question) for blank in blanks):
            return "unknown"
        if not risk.when and path[1:] and _takes_each_alone(risk):
            world = world.put(path[:-1], Entries({path[-1]: world.at(path)}))
        action = Action(self._game, risk.rule, risk.given | links, None, world)
        key = risk, world, *links.values()
        if key not in self._spreads:
            self._spreads[key] = self._explored(action, question, risk)
        spread = self._spreads[key]
        return "unworked" if spread is None else _tallied(spread, risk, path, action)

    def _fits(self, risk: Risk, name: str, link: Link) -> bool:
        if not link or link[0] not in self._seen:
            return False
        return bool(link[1:]) or risk.rule.inputs[name].type.accepts(self._records[link[0]])

    def _world(self, links: dict[str, Link]) -> tuple[Entries, list[Path]]:
        """The members in play with a stand-in for each hidden field, and those within reach."""
        world = Entries({link[0]: self._seen[link[0]] for link in links.values()})
        blanks = []
        for name in list(world):
            for path, value in _blanks(self._records[name], world[name], (name,)):
                world = world.put(path, value)
                blanks += [path] * any(path[: len(link)] == link for link in links.values())
        return world, blanks

    def _explored(self, action: Action, question: Question, risk: Risk) -> Spread | None:
        units = limits.RECAP_WORK // 4 if risk.listing else limits.RISK_WORK
        try:
            with self._work.share(max(0, min(units, self._work.left))) as work:
                spread = explore(action, question, work=work, with_records=True)
        except RulewrightError:
            return None
        stops = [stop for stop in spread.notes if stop]
        # A rule that is refused whatever the dice can't be played now, and so is no risk.
        is_barred = not spread.weights and all(stop.kind is Refused for stop in stops)
        return spread if is_barred or not stops else None


def _question(game: Ruleset, risk: Risk) -> Question:
    return ask(game, risk.rule, [risk.when] if risk.when else [])


def _reads_secret_entries(game: Ruleset, risk: Risk) -> bool:
    """Of a catalogue, by name or by a secret field. Counts and draws pass over those anyway."""
    rule = risk.rule
    asked = Procedure(rule.name, rule.where, {}, _question(game, risk).block)
    given = ((field_at(rule, name, None).type, value) for name, value in risk.given.items())
    return (
        odds_are_secret(game, rule)
        or entry_use(rule, asked).may_read_a_secret
        or any(copies_a_secret(game, *each) for each in given)
    )


def _blanks(record: Record, values: Entries, path: Path) -> Iterator[tuple[Path, Data]]:
    for name, field in record.fields.items():
        if name not in values:
            yield (*path, name), field.any_value()
        elif isinstance(field.type, Record):
            yield from _blanks(field.type, values[name], (*path, name))
        elif inner := field.type.inner_record:
            for key, each in values[name].items():
                yield from _blanks(inner, each, (*path, name, key))


def _fields_used(rule: Rule, question: Question) -> set[str]:
    blocks = [question.block, *(each.body for each in rule.reached)]
    return {name for block in blocks for _, name in usage_of(block).fields}


def _takes_each_alone(risk: Risk) -> bool:
    """Whether the rule only goes through the list, with nothing carried from one turn to the next.

    The other entries can then be left out. Their dice would multiply the work.
    """
    rule = risk.rule
    steps = [step for step in rule.written.get("steps") or () if list(step) != ["say"]]
    if len(steps) != 1 or list(risk.parts.values()) not in (["list"], ["holder"]):
        return False
    (loop,), (name,) = steps, risk.parts
    if not isinstance(loop, dict) or not re.fullmatch(rf"{name}(\.\w+)?", str(loop.get("in"))):
        return False
    refuses = any(
        isinstance(step, Require) and step.error is Refused
        for each in rule.reached
        for step in walk(each.body)
    )
    return not (
        refuses
        or rule.outcomes
        or Choose in rule.kinds
        or re.search(rf"\b{name}\b", as_text(loop["do"]))
        or any(isinstance(step, Set) and step.slot in rule.inputs for step in walk(rule.body))
    )


def _tallied(spread: Spread, risk: Risk, path: Path, action: Action) -> RiskOdds:
    hit = lowest = lost = 0
    for state, weight in spread.weights.items():
        after = value_at(as_entries(state[1]), path)
        if risk.when or risk.field is None:
            hit += weight * (answers_in(state)[0] is True)
        elif after is None:
            hit, lost = hit + weight, lost + weight
        else:
            kind, name = risk.field.type, risk.field.name
            was, now = action.records.at(path)[name], as_entries(after)[name]
            if not isinstance(kind, Graded):
                hit += weight * (was == risk.field.default != now)
            elif kind.level(now) < kind.level(was):
                hit += weight
                lowest += weight * (kind.strength(now) == 0)
    each = Fraction(1, spread.total)
    return RiskOdds(hit * each, lowest * each, lost * each, spread.notes.get(None, Fraction(0)))
