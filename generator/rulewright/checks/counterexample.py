"""A case that shows something to be so, and the command that replays it."""

import json
import re
import shlex
from dataclasses import dataclass
from fractions import Fraction

from rulewright.engine.action import Action
from rulewright.engine.errors import OverLimit
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.engine.interpret.play import Resolution, play_with
from rulewright.engine.interpret.search import Goal
from rulewright.game.inputs import field_at
from rulewright.game.values import read_value
from rulewright.language.values import Data, Face, NamedEntry, as_json, as_text
from rulewright.support.locations import Source
from rulewright.support.problems import RulewrightError


@dataclass(frozen=True)
class Counterexample:
    """`chance` is that of any such result with these inputs. A stopped rule has no resolution."""

    action: Action
    dice: tuple[Face, ...]
    chance: Fraction
    resolution: Resolution | None

    @property
    def unusual(self) -> dict[str, Data]:
        """The inputs that are not at their defaults."""
        return {
            name: value
            for name, value in self.action.inputs.items()
            if value != field_at(self.action.rule, name, None).default
        }

    @property
    def arguments(self) -> list[str]:
        return [f"{name}={typed(value)}" for name, value in self.unusual.items()]

    @property
    def command(self) -> str:
        game = self.action.game
        words = ["rulewright", "roll", self.action.rule.name, *self.arguments]
        if self.dice:
            words += ["--dice", ",".join(map(str, self.dice))]
        if game.files:
            words += ["--game", Source(game.folder, "").name.replace("\\", "/")]
        for name, node in game.overrides:
            value = node.value if isinstance(node.value, str) else typed(read_value(node))
            words += ["--set", f"{name}={value}"]
        return shlex.join(words)

    def __str__(self) -> str:
        parts = [", ".join(self.arguments)] if self.arguments else []
        parts += [f"the dice {as_text(self.dice)}"] if self.dice else []
        case = f"It happens with {' and '.join(parts)}" if parts else "It always happens"
        chance = f" (a chance of {self.chance})" if self.dice else ""
        return f"{case}{chance}. To replay it:\n{self.command}"


def typed(value: Data) -> str:
    """As it is written in YAML and on the command line."""
    if isinstance(value, NamedEntry) or not isinstance(value, tuple | dict):
        return as_text(value)
    quoted = json.dumps(as_json(value), ensure_ascii=False)
    return re.sub(r'"(?!null")([A-Za-z_]\w*)"', r"\1", quoted)


def counterexample(goal: Goal, chance: Fraction) -> Counterexample:
    try:
        dice = goal.smallest_dice() or ()
    except OverLimit:
        dice = ()
    try:
        resolution = play_with(goal.action, GivenDice(dice, None))
    except RulewrightError:
        return Counterexample(goal.action, dice, chance, None)
    return Counterexample(goal.action, resolution.dice, chance, resolution)
