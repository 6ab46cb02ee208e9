"""Exact odds, as fractions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, chain, cycle
from weakref import WeakKeyDictionary

from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import Slices
from rulewright.engine.errors import Impossible, OverLimit, Refused, TooMuchWork, Work
from rulewright.engine.exact.interpreter import Planner
from rulewright.engine.exact.states import Spread, State
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.engine.question import ANSWERS, Question, ask, usual_question
from rulewright.game.model import Ruleset
from rulewright.language import types
from rulewright.language.instructions import RECORDS, Block, Chance, owned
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


@dataclass
class _Workings:
    """What one question about a game leaves for the next, such as the next cell of a table."""

    # Those that are not in use, each with the work that it has done.
    planners: list[tuple[Planner, int]] = field(default_factory=list)
    slices: dict[Question, Slices] = field(default_factory=dict)
    # What was too much work once is not tried again. None is the whole rule.
    too_much: set[tuple[Question, Block | None]] = field(default_factory=set)


_workings = WeakKeyDictionary[Ruleset, _Workings]()


def _workings_of(game: Ruleset) -> _Workings:
    return _workings.get(game) or _workings.setdefault(game, _Workings())


def explore(
    action: Action,
    question: Question,
    *,
    work: Work | None = None,
    first_dice: Sequence[Face] = (),
    with_records: bool = False,
    only: Block | None = None,
) -> Spread:
    """Every way that the action can end. A state is (answers,), or (answers, records).

    `only` is a slice of the rule and the question, to run in their place.
    """
    planners, work = _workings_of(action.game).planners, work or Work()
    try:
        # It is taken out while it works, so that another thread gets one of its own.
        planner, done = planners.pop()
    except IndexError:
        planner, done = Planner(action.game.explode_limit), 0
    planner.work, planner.given, before = work, GivenDice(first_dice, None), work.left
    wanted = frozenset([ANSWERS, RECORDS] if with_records else [ANSWERS])
    try:
        block = action.rule.body + question.block if only is None else only
        spread: Spread = planner.routine(block, wanted)(action.start)
    except TooMuchWork:
        message = f'the exact odds of "{action.rule.name}" take more work than the limit allows'
        fix = "Reduce its dice, sides or repeats, or the range of the numbers that it keeps."
        raise OverLimit(Problem(action.where or action.rule.where, message, fix)) from None
    finally:
        # What a planner remembers grows with its work, so it is replaced now and then.
        if (done := done + before - work.left) <= limits.WORK // 2:
            planners.append((planner, done))
    return spread


def _explore_needed(action: Action, question: Question, work: Work) -> Spread:
    """If the whole rule is much work, leaves out the rolls that the answer doesn't depend on."""
    rule, workings = action.rule, _workings_of(action.game)
    if Chance not in rule.kinds or len(rule.variables) == 1:
        return explore(action, question, work=work)
    if question not in workings.slices:
        workings.slices[question] = Slices(rule.body + question.block, ANSWERS)
    slices = workings.slices[question]
    if not slices.spares_a_roll:
        return explore(action, question, work=work)
    spare = Work(limits.SIDE_WORK)
    for block in chain([None], slices.faults()):
        if (question, block) not in workings.too_much:
            with suppress(OverLimit), spare.share(spare.left // 4) as share:
                spread = explore(action, question, work=share, only=block)
                if block is None or any(stop and stop.kind is not Refused for stop in spread.notes):
                    return spread
                continue
            workings.too_much.add((question, block))
    return explore(action, question, work=work, only=slices.answer)


def _finished(action: Action, spread: Spread, given: Node | None) -> tuple[dict[State, int], int]:
    """The states where `given` holds, with their total. Raises if any dice stop the rule."""
    stops = [(stop, chance) for stop, chance in spread.notes.items() if stop]
    if stops:
        stop = next((stop for stop, _ in stops if stop.kind is not Refused), stops[0][0])
        chance = sum(chance for other, chance in stops if other.problem.where == stop.problem.where)
        inputs = ", ".join(f"{name}={as_text(value)}" for name, value in action.inputs.items())
        when = f"With {inputs}, this" if inputs else "This"
        when += " always happens" if chance == 1 else f" has a chance of {chance}"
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
    question = ask(action.game, action.rule, [of], given)
    spread = _explore_needed(action, question, work or Work())
    weights, total = _finished(action, spread, given)
    kind = question.types[0]
    by_value = {answers_in(state)[0]: weight for state, weight in weights.items()}
    chances = {v: Fraction(by_value[v], total) for v in sorted(by_value, key=display_order(kind))}
    cut_off = spread.notes.get(None, Fraction(0)) * Fraction(spread.total, total)
    return Distribution(chances, kind, min(cut_off, Fraction(1)))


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
