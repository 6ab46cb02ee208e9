"""The rolls that an explore block can show: all of them where they are few, or else a sample."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import every_step, is_endless
from rulewright.engine.errors import OverLimit
from rulewright.engine.interpret.dice_source import RandomDice
from rulewright.engine.interpret.play import Resolution, play, play_with
from rulewright.engine.interpret.search import Faces, Goal, LoadedDice, every_play
from rulewright.engine.interpret.trace import Rolled
from rulewright.engine.question import ask
from rulewright.game.model import Rule
from rulewright.language.values import Data
from rulewright.source.nodes import Node

# A result, and then whether each of the side results holds.
Answers = tuple[Data, ...]
Joint = dict[Answers, Fraction]

_SAMPLE = 40
# A sample goes on looking for the results that it lacks, until they are this rare together.
_UNSEEN = 1 / 500
_DICE_TRIED_PER_ROLL = 40
_DICE_TRIED_PER_RESULT = 150
_HEAVIEST_LOAD = 12
_ROLLS_PER_SEARCH = 20


@dataclass(frozen=True)
class ShownRolls:
    """Rolls with their chances. A sample has None for a rare result that it lacks."""

    by_answers: dict[Answers, list[tuple[Resolution | None, float]]]
    sampled: bool


def rolls_of(
    action: Action, of: Sequence[Node], joint: Joint, budget: int, seed: int
) -> ShownRolls:
    """About `budget` rolls, but one for each result at least."""
    first = play(action, seed=seed)
    if not first.dice:
        return ShownRolls({_answers(first, of): [(first, 1.0)]}, sampled=False)
    if (
        budget > len(first.dice) + 1
        and not _may_circle(action.rule)
        and _ways_like(first) <= budget
    ):
        every = list(itertools.islice(every_play(action), budget + 1))
        if len(every) <= budget:
            exact = ShownRolls({}, sampled=False)
            for roll, chance in every:
                exact.by_answers.setdefault(_answers(roll, of), []).append((roll, float(chance)))
            return exact
    sample: dict[Answers, list[Resolution | None]] = {}
    for answers, roll in _sample(first, of, joint, budget, random.Random(~seed)):
        sample.setdefault(answers, []).append(roll)
    lacking = sorted(joint.keys() - sample.keys(), key=lambda each: (-joint[each], str(each)))
    # The rarest outcome is the one that a reader most wants to see dice for. A sum's tails aren't.
    worded = [each for each in lacking if isinstance(each[0], str | bool)]
    for answers in worded[: budget // _ROLLS_PER_SEARCH]:
        if (dice := _dice_for(action, of, answers)) is not None:
            sample[answers] = [play(action, dice)]
    shown = ShownRolls({}, sampled=True)
    for answers, chance in joint.items():
        rolls = sample.get(answers, [None])
        shown.by_answers[answers] = [(roll, float(chance) / len(rolls)) for roll in rolls]
    return shown


@lru_cache(maxsize=16)
def _may_circle(rule: Rule) -> bool:
    return any(map(is_endless, every_step(rule.body)))


def _answers(roll: Resolution, of: Sequence[Node]) -> Answers:
    return tuple(map(roll.evaluate, of))


def _dice_for(action: Action, of: Sequence[Node], wanted: Answers) -> Faces | None:
    goal = Goal(action, ask(action.game, action.rule, of), lambda answers: answers == wanted)
    try:
        return goal.dice()
    except OverLimit:
        return None


def _ways_like(resolution: Resolution) -> int:
    """How many rolls there are of the dice that this one used, if their order doesn't matter."""
    rolls = (event for event in resolution.trace if isinstance(event, Rolled))
    alike = (pair for roll in rolls for pair in Counter(each.die for each in roll.dice).items())
    return math.prod(math.comb(len(die.weights) + count - 1, count) for die, count in alike)


def _sample(
    roll: Resolution, of: Sequence[Node], joint: Joint, budget: int, chance: random.Random
) -> Iterator[tuple[Answers, Resolution]]:
    """It starts with `roll`. Once it has enough, loaded dice look for the results that it lacks."""
    action, unseen, dice = roll.action, {each: float(joint[each]) for each in joint}, 0
    most_dice = max(
        _DICE_TRIED_PER_ROLL * budget, _DICE_TRIED_PER_RESULT * min(len(joint), _SAMPLE)
    )
    # Loaded dice could keep a loop going for ever.
    may_load = not _may_circle(action.rule)
    for count in itertools.count(1):
        answers = _answers(roll, of)
        is_wanted = count <= min(budget, _SAMPLE) and dice < 4 * budget
        if unseen.pop(answers, None) is not None or is_wanted:
            yield answers, roll
        dice += len(roll.dice) or 1
        is_full = count >= min(budget, _SAMPLE) or dice >= 4 * budget
        if is_full and (sum(unseen.values()) < _UNSEEN or dice > most_dice):
            return
        load = chance.randint(1, min(count, _HEAVIEST_LOAD)) if is_full and may_load else 1
        try:
            roll = play_with(action, LoadedDice(chance, load) if load > 1 else RandomDice(chance))
        except OverLimit:
            if load == 1:
                raise
