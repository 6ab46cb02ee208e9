"""A case that shows something to be so, and the command that replays it."""

import json
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.engine.action import Action
from rulewright.engine.errors import Endless, OverLimit
from rulewright.engine.exact.states import Stop
from rulewright.engine.interpret.choices import AnyChoice
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.engine.interpret.play import Resolution, play_with
from rulewright.engine.interpret.search import Goal
from rulewright.engine.question import Question
from rulewright.game.inputs import field_at
from rulewright.game.values import read_value
from rulewright.language.instructions import Choose
from rulewright.language.values import Data, Face, NamedEntry, as_json, as_text
from rulewright.support.locations import Source
from rulewright.support.problems import RulewrightError


@dataclass(frozen=True)
class Counterexample:
    """`chance` is that of any such result with these inputs, unless that depends on choices.

    A stopped rule has no resolution.
    """

    action: Action
    dice: tuple[Face, ...]
    chance: Fraction | None
    resolution: Resolution | None
    choices: tuple[Data, ...] = ()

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
        for choice in self.choices:
            words += ["--choice", as_text(choice)]
        if game.files:
            words += ["--game", Source(game.folder, "").name.replace("\\", "/")]
        for name, node in game.overrides:
            value = node.value if isinstance(node.value, str) else typed(read_value(node))
            words += ["--set", f"{name}={value}"]
        return shlex.join(words)

    def __str__(self) -> str:
        parts = [", ".join(self.arguments)] if self.arguments else []
        parts += [f"the dice {as_text(self.dice)}"] if self.dice else []
        parts += [f"the choices {as_text(self.choices)}"] if self.choices else []
        case = f"It happens with {' and '.join(parts)}" if parts else "It always happens"
        chance = f" (a chance of {self.chance})" if self.dice and self.chance else ""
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
    action, source = goal.action, GivenDice(dice, None)
    chooser, resolution = AnyChoice(action, source), None
    with suppress(RulewrightError):
        resolution = play_with(action, source, chooser)
        dice = resolution.dice
    dice = tuple(face for place, face in enumerate(dice) if place not in chooser.among_dice)
    has_choices = Choose in action.rule.kinds
    resolution = resolution and replace(resolution, dice=dice)
    return Counterexample(
        action, dice, None if has_choices else chance, resolution, (*chooser.made,)
    )


def how_it_stops(action: Action, question: Question, stop: Stop, chance: Fraction) -> str:
    if stop.kind is Endless:
        # No list of dice shows that a loop never ends.
        given = Counterexample(action, (), None, None).arguments
        return f"It happens with {', '.join(given)}." if given else ""
    return str(counterexample(Goal(action, question, stop.__eq__, any_choice=True), chance))
