"""The rolls that an explore block can show: all of them where they are few, or else a sample."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import every_step, is_endless
from rulewright.engine.errors import OverLimit
from rulewright.engine.exact.odds import Distribution
from rulewright.engine.interpret.play import Resolution, play
from rulewright.engine.interpret.search import Faces, Goal, every_play
from rulewright.engine.interpret.trace import Rolled
from rulewright.engine.question import ask
from rulewright.language.types import Number
from rulewright.language.values import Data
from rulewright.source.nodes import Node

_SAMPLE = 40
# A sample goes on looking for the results that it lacks, until they are this rare together.
_UNSEEN = Fraction(1, 500)
_DICE_TRIED_PER_ROLL = 40
_ROLLS_PER_SEARCH = 20


@dataclass(frozen=True)
class ShownRolls:
    """By the result that they give, rolls with their weights. A sample may lack a rare result."""

    by_result: dict[Data, list[tuple[Resolution, Fraction]]]
    sampled: bool


def rolls_of(action: Action, of: Node, found: Distribution, budget: int) -> ShownRolls:
    """About `budget` rolls at most."""
    may_circle = any(map(is_endless, every_step(action.rule.body)))
    if not may_circle and _ways_like(play(action, seed=0)) <= budget:
        every = list(itertools.islice(every_play(action), budget + 1))
        if len(every) <= budget:
            return ShownRolls(_grouped(iter(every), of), sampled=False)
    sample = _grouped(_sample(action, of, found, budget), of)
    lacking = sorted(
        found.chances.keys() - sample.keys(), key=lambda r: (-found.chances[r], str(r))
    )
    # The rarest outcome is the one that a reader most wants to see dice for. A sum's tails aren't.
    searches = 0 if isinstance(found.type, Number) else budget // _ROLLS_PER_SEARCH
    for result in lacking[:searches]:
        if (dice := _dice_for(action, of, result)) is not None:
            sample[result] = [(play(action, dice), Fraction(1))]
    return ShownRolls(sample, sampled=True)


def _dice_for(action: Action, of: Node, result: Data) -> Faces | None:
    goal = Goal(action, ask(action.game, action.rule, [of]), lambda answers: answers == (result,))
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
    action: Action, of: Node, found: Distribution, budget: int
) -> Iterator[tuple[Resolution, Fraction]]:
    unseen, missing, dice = dict(found.chances), Fraction(1), 0
    for seed in itertools.count():
        resolution = play(action, seed=f"{action.inputs} {seed}")
        chance = unseen.pop(resolution.evaluate(of), 0)
        wanted = seed < min(budget, _SAMPLE) and dice < 4 * budget
        if chance or wanted:
            yield resolution, Fraction(1)
        missing -= chance
        dice += len(resolution.dice) or 1
        if not wanted and (missing < _UNSEEN or dice > _DICE_TRIED_PER_ROLL * budget):
            return


def _grouped(
    rolls: Iterator[tuple[Resolution, Fraction]], of: Node
) -> dict[Data, list[tuple[Resolution, Fraction]]]:
    grouped = defaultdict(list)
    for resolution, chance in rolls:
        grouped[resolution.evaluate(of)].append((resolution, chance))
    return dict(grouped)
