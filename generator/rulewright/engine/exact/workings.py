"""What one question about a game leaves for the next, such as the next cell of a table."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulewright.engine.analysis.card_classes import CardClasses, may_gain
from rulewright.engine.analysis.counters import for_its_mean, with_caps
from rulewright.engine.analysis.flattening import Flat, with_fields_as_slots
from rulewright.engine.analysis.slicing import Slices, every_step, is_endless
from rulewright.engine.errors import OverLimit, TooMuchWork, Work
from rulewright.engine.exact.interpreter import Planner
from rulewright.engine.exact.slot_names import what_to_bound
from rulewright.engine.question import ANSWERS, Question
from rulewright.game.model import Ruleset
from rulewright.language.instructions import (
    Block,
    New,
    Procedure,
    Repeat,
    Slots,
    kinds_in,
    records_in,
)
from rulewright.language.values import Link
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import Problem


class Prepared(NamedTuple):
    """A block in the form that has the fewest states."""

    block: Block
    fields: dict[str, Link]
    classes: CardClasses | None

    def slots(self, start: Slots) -> Slots:
        records = records_in(start)
        slots = start | {slot: records.at(path) for slot, path in self.fields.items()}
        if classes := self.classes:
            return {slot: classes.standing_in(slot, value) for slot, value in slots.items()}
        return slots


@dataclass
class Workings:
    # By whether they try any choice: those not in use, each with the work that it has done.
    planners: dict[bool, list[tuple[Planner, int]]] = field(default_factory=dict)
    slices: dict[Question, Slices] = field(default_factory=dict)
    # What was too much work once is not tried again. None is the whole rule.
    too_much: set[tuple[Question, Block | None]] = field(default_factory=set)
    prepared: dict[tuple[object, ...], Prepared] = field(default_factory=dict)
    # What is left of a rule from each of its choices on.
    continuations: dict[object, Block] = field(default_factory=dict)


_workings = WeakKeyDictionary[Ruleset, Workings]()


def workings_of(game: Ruleset) -> Workings:
    return _workings.get(game) or _workings.setdefault(game, Workings())


def prepared(
    game: Ruleset,
    block: Block,
    start: Mapping[str, object],
    wanted: str | None,
    *,
    for_mean: bool = False,
) -> Prepared:
    """With the slot that is `wanted`, cards that can't be told apart are merged."""
    links = {slot: link for slot, link in start.items() if isinstance(link, Link)}
    known, key = workings_of(game).prepared, (block, wanted, for_mean, *links.items())
    if key not in known:
        steps = list(every_step(block)) if game.records or Repeat in kinds_in(block) else []
        has_records = links or any(isinstance(step, New) for step in steps)
        flat = with_fields_as_slots(block, links) if has_records else Flat(block, {})
        classes = CardClasses(flat.block, wanted) if wanted and may_gain(steps) else None
        block = classes.block if classes else flat.block
        block = with_caps(block, wanted or ANSWERS) if any(map(is_endless, steps)) else block
        block = for_its_mean(block) if for_mean else block
        known[key] = Prepared(block, flat.fields, classes)
    return known[key]


@contextmanager
def planning(
    game: Ruleset, rule: Procedure, where: Location | None, work: Work, *, any_choice: bool = False
) -> Iterator[Planner]:
    planners = workings_of(game).planners.setdefault(any_choice, [])
    try:
        # It is taken out while it works, so that another thread gets one of its own.
        planner, done = planners.pop()
    except IndexError:
        planner, done = Planner(game.explode_limit, any_choice=any_choice), 0
    planner.work, before = work, work.left
    try:
        yield planner
    except TooMuchWork as error:
        message = f'the exact odds of "{rule.name}" take more work than the limit allows'
        fix = what_to_bound(error) if work.is_whole else ""
        fix = fix or "Reduce its dice, sides or repeats, or the range of the numbers that it keeps."
        raise OverLimit(Problem(where or rule.where, message, fix)) from None
    finally:
        # What a planner remembers grows with its work, so it is replaced now and then.
        if (done := done + before - work.left) <= limits.WORK // 2:
            planners.append((planner, done))
