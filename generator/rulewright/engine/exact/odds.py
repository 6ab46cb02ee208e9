"""Exact odds, as fractions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain, cycle

from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import Slices, every_step, is_endless
from rulewright.engine.errors import Impossible, OverLimit, Refused, Work
from rulewright.engine.exact.states import Spread, State
from rulewright.engine.exact.workings import planning, prepared, workings_of
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.engine.question import ANSWERS, Question, ask, averaged, usual_question
from rulewright.language import types
from rulewright.language.instructions import (
    RECORDS,
    Block,
    Call,
    Chance,
    Choose,
    Repeat,
    owned,
    walk,
)
from rulewright.language.values import (
    Change,
    Data,
    Entries,
    Face,
    Numeric,
    as_text,
    changes,
    simplest,
)
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problem

Place = Numeric | str | list["Place"]
_QUICK_WORK = 2_000


@dataclass(frozen=True)
class Distribution:
    """`chances` are in the order of display. At most `cut_off` of the chance is misplaced,
    because explosions were followed only as far as the game's `explode_limit`."""

    chances: dict[Data, Fraction]
    type: types.Type
    cut_off: Fraction = Fraction(0)

    @property
    def mean(self) -> Fraction | None:
        if not isinstance(self.type, types.Number):
            return None
        return sum((n * chance for n, chance in self.totals.items()), Fraction(0))

    @property
    def totals(self) -> dict[Numeric, Fraction]:
        """The chances, where they are of numbers."""
        return {n: chance for n, chance in self.chances.items() if isinstance(n, Numeric)}

    @property
    def at_most(self) -> dict[Data, Fraction]:
        return dict(zip(self.chances, accumulate(self.chances.values()), strict=True))

    @property
    def at_least(self) -> dict[Data, Fraction]:
        return {value: 1 - below + self.chances[value] for value, below in self.at_most.items()}


@dataclass(frozen=True)
class Ending:
    answers: tuple[Data, ...]
    changes: tuple[Change, ...]
    chance: Fraction


def explore(
    action: Action,
    question: Question,
    *,
    work: Work | None = None,
    first_dice: Sequence[Face] = (),
    with_records: bool = False,
    only: Block | None = None,
    any_choice: bool = False,
    for_mean: bool = False,
) -> Spread:
    """Every way that the action can end. A state is (answers,), or (answers, records).

    `only` is a slice of the rule and the question, to run in their place. With `any_choice`, each
    choice is made at random and not by best play. With `for_mean`, only the answer's mean is right.
    """
    game, slots = action.game, action.start
    block = action.rule.body + question.block if only is None else only
    if not with_records:
        ready = prepared(game, block, slots, None if first_dice else ANSWERS, for_mean=for_mean)
        block, slots = ready.block, ready.slots(slots)
    wanted = frozenset([ANSWERS, RECORDS] if with_records else [ANSWERS])
    with planning(
        game, action.rule, action.where, work or Work(), any_choice=any_choice
    ) as planner:
        planner.given = GivenDice(first_dice, None)
        return planner.routine(block, wanted)(slots)


def _explore_needed(action: Action, question: Question, work: Work, for_mean: bool) -> Spread:
    """If the whole rule is much work, leaves out the rolls that the answer doesn't depend on."""
    rule, workings = action.rule, workings_of(action.game)
    spare, tries = Work(limits.SIDE_WORK), partial(explore, action, question)
    kinds = [type(step) for step in walk(rule.body + question.block)]
    if kinds.count(Chance) < 2 and Call not in kinds and Repeat not in kinds:
        return tries(work=work)
    if not for_mean and question not in workings.slices:
        # Most rules are done long before it would pay to take them apart.
        with suppress(OverLimit), work.share(_QUICK_WORK) as share:
            return tries(work=share)
    if question not in workings.slices:
        workings.slices[question] = Slices(rule.body + question.block, ANSWERS)
    slices = workings.slices[question]
    if not slices.spares_work:
        return tries(work=work, for_mean=for_mean)
    for block in chain([None] * (not for_mean), slices.faults()):
        if (question, block) not in workings.too_much:
            with suppress(OverLimit), spare.share(spare.left // 4) as share:
                spread = tries(work=share, only=block)
                if block is None or any(stop and stop.kind is not Refused for stop in spread.notes):
                    return spread
                continue
            workings.too_much.add((question, block))
    return tries(work=work, only=slices.answer, for_mean=for_mean)


def _finished(action: Action, spread: Spread, given: Node | None) -> tuple[dict[State, int], int]:
    """The states where `given` holds, with their total. Raises if any dice stop the rule."""
    stops = [(stop, chance) for stop, chance in spread.notes.items() if stop]
    if stops:
        stop = next((stop for stop, _ in stops if stop.kind is not Refused), stops[0][0])
        chance = sum(chance for other, chance in stops if other.problem.where == stop.problem.where)
        inputs = ", ".join(f"{name}={as_text(value)}" for name, value in action.inputs.items())
        when = f"With {inputs}, this" if inputs else "This"
        is_sure = chance == 1 or stop.kind is Refused or Choose not in action.rule.kinds
        how_often = (
            f" has a chance of {chance}"
            if is_sure and chance.denominator < 10**12
            else " can happen"
        )
        when += " always happens" if chance == 1 else how_often
        if stop.kind is Refused:
            fix = f'{when}, so "{action.rule.name}" has no odds. See {stop.problem.where}.'
            raise Refused(Problem(action.where, stop.problem.message, fix))
        asked = f"{when} (asked at {action.where})." if action.where else f"{when}."
        raise stop.kind(replace(stop.problem, fix=f"{stop.problem.fix}\n{asked}".strip()))
    weights = {state: weight for state, weight in spread.weights.items() if state[0] is not False}
    if not weights:
        assert given is not None
        raise Impossible(Problem(given.where, "this condition can never hold here"))
    return weights, sum(weights.values()) if given else spread.total


def odds(
    action: Action, of: Node | None = None, given: Node | None = None, *, work: Work | None = None
) -> Distribution:
    of = of or usual_question(action.game, action.rule, action.where)
    if inner := averaged(action.game, action.rule, of):
        return mean(action, inner, given, work=work)
    return _odds(action, of, given, work or Work(), for_mean=False)


def mean(
    action: Action, of: Node, given: Node | None = None, *, work: Work | None = None
) -> Distribution:
    """Its one value is the mean, which is exact even for a count that has no greatest value."""
    of = averaged(action.game, action.rule, of) or of
    steps = every_step(action.rule.body + ask(action.game, action.rule, [of], given).block)
    found = _odds(action, of, given, work or Work(), for_mean=any(map(is_endless, steps)))
    if (average := found.mean) is None:
        of.fail(f"only a number has a mean, and this is {found.type.noun}")
    return replace(found, chances={simplest(average): Fraction(1)})


def _odds(
    action: Action, of: Node, given: Node | None, work: Work, *, for_mean: bool
) -> Distribution:
    question = ask(action.game, action.rule, [of], given)
    spread = _explore_needed(action, question, work, for_mean)
    weights, total = _finished(action, spread, given)
    kind = question.types[0]
    by_value = {answers_in(state)[0]: weight for state, weight in weights.items()}
    chances = {v: Fraction(by_value[v], total) for v in sorted(by_value, key=display_order(kind))}
    cut_off = spread.notes.get(None, Fraction(0)) * Fraction(spread.total, total)
    return Distribution(chances, kind, min(cut_off, Fraction(1)))


def joint_odds(action: Action, of: Sequence[Node], work: Work) -> dict[tuple[Data, ...], Fraction]:
    """The chance of each set of answers."""
    spread = _explore_needed(action, ask(action.game, action.rule, of), work, for_mean=False)
    weights, total = _finished(action, spread, None)
    return {answers_in(state): Fraction(weight, total) for state, weight in weights.items()}


def endings(
    action: Action, of: Sequence[Node], given: Node | None = None, *, work: Work | None = None
) -> list[Ending]:
    """Each set of answers, with what the action has changed by then."""
    question = ask(action.game, action.rule, of, given)
    spread = explore(action, question, work=work, with_records=True)
    weights, total = _finished(action, spread, given)
    start = owned(action.records)
    found: dict[tuple[tuple[Data, ...], tuple[Change, ...]], int] = {}
    for state, weight in weights.items():
        records = state[1]
        assert isinstance(records, Entries)
        key = (answers_in(state), tuple(changes(start, owned(records))))
        found[key] = found.get(key, 0) + weight
    order = display_order(types.ListOf(types.Mixed(), parts=question.types))
    keys = sorted(found, key=lambda key: (order(key[0]), -found[key]))
    return [Ending(key[0], key[1], Fraction(found[key], total)) for key in keys]


def type_of(action: Action, of: Node) -> types.Type:
    of = averaged(action.game, action.rule, of) or of
    return ask(action.game, action.rule, [of]).types[0]


def answers_in(state: State) -> tuple[Data, ...]:
    """Of a state that `explore` gives, in which `given` holds."""
    answers = state[0]
    assert isinstance(answers, tuple)
    return tuple(map(_simplified, answers))


def _simplified(value: Data) -> Data:
    if isinstance(value, tuple):
        return tuple(map(_simplified, value))
    return simplest(value) if type(value) is Fraction else value


def display_order(kind: types.Type) -> Callable[[Data], Place]:
    """Outcomes and scales keep their own order. Numbers go from low to high."""
    match kind:
        case types.Number() | types.Flag():
            return lambda value: value if isinstance(value, Numeric) else 0
        case types.Scale(_, words) | types.OneOf(words):
            places: dict[Data, int] = {word: place for place, word in enumerate(words)}
            return places.__getitem__
        case types.Entry():
            return display_order(types.OneOf(kind.every))
        case types.ListOf(item, _, parts):
            orders = [display_order(part) for part in parts or [item]]

            def of_items(value: Data) -> Place:
                assert isinstance(value, tuple)
                return [order(each) for order, each in zip(cycle(orders), value)]

            return of_items
    return as_text
