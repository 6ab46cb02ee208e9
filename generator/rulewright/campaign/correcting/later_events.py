"""The events after a correction, played again with the dice and choices that they had."""

import random
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rulewright.campaign.correcting.numbering import NumberedEvent, outcomes, reason
from rulewright.campaign.file.event_dice import to_record
from rulewright.campaign.file.reading import Event
from rulewright.campaign.replay.actions import action_of
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import happen, settle
from rulewright.campaign.secrets.marks import Marks
from rulewright.engine.action import Action
from rulewright.engine.interpret.choices import Chooser
from rulewright.engine.interpret.dice_labels import PurposePlayer
from rulewright.engine.interpret.dice_source import Purpose, RandomDice
from rulewright.engine.interpret.play import Resolution
from rulewright.language.chance import Throw
from rulewright.language.instructions import Choose, Procedure
from rulewright.language.runner import Frame
from rulewright.language.values import Face, as_text
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError


@dataclass
class Consequences:
    """Each by the number that its event had."""

    # How an event now goes otherwise than it did at the table.
    otherwise: dict[int, str] = field(default_factory=dict)
    # Why an event can no longer be played.
    impossible: dict[int, str] = field(default_factory=dict)
    # Those that go as they did, but leave other numbers.
    shifted: list[int] = field(default_factory=list)

    def play(
        self, cast: Cast, event: Event, old: NumberedEvent, chance: random.Random
    ) -> dict[str, object]:
        """Gives the keys that it needs anew, with None for one that is to go."""
        was = old.moment and old.moment.resolution
        try:
            if was and not old.fault:
                marks = Marks()
                action = action_of(cast, event, marks)
                if (action.world, action.game.digest) != (was.action.world, was.action.game.digest):
                    source = _SameDice(was, chance)
                    now = source.played(action)
                    settle(cast, event, now, marks)
                    return self._compared(old.number, event, was, now, source)
            happen(cast, event)
        except RulewrightError as error:
            if not old.fault:
                self.impossible[old.number] = reason(error)
        return {}

    def _compared(
        self, number: int, event: Event, was: Resolution, now: Resolution, source: "_SameDice"
    ) -> dict[str, object]:
        keys: dict[str, object] = {}
        told = [f"needs {each}" for each in source.rolled]
        if spare := source.spare:
            told.append(f"has no use for the dice {as_text(spare)}")
        if told or now.dice != was.dice:
            keys["dice"] = to_record(now) or None
        if now.choices != was.choices:
            told.append(f"chooses {as_text(now.choices)}, not {as_text(was.choices)}")
            keys |= {"choices": list(now.choices) or None} if "choices" in event.keys else {}
        if outcomes(now) != outcomes(was):
            told.append(f"ends in {outcomes(now) or 'nothing'}, not {outcomes(was) or 'nothing'}")
        if "expect" in event.keys:
            keys["expect"] = still_expected(event.keys["expect"], now) or None
        if told:
            self.otherwise[number] = ", and ".join(told)
        elif now.changes != was.changes:
            self.shifted.append(number)
        return keys


def still_expected(expect: Node, resolution: Resolution) -> dict[str, object]:
    """Each expression with the value that it has now. One that has none any more is left out."""
    found: dict[str, object] = {}
    for text, node in expect.entries().items():
        try:
            resolution.check(expect.holding({text: node}))
            found[text] = node.plain()
        except RulewrightError:
            with suppress(RulewrightError):
                found[text] = resolution.evaluate(node.key or node)
    return found


class _SameDice(RandomDice):
    """Each die stays with what it was rolled for. What is missing is rolled."""

    def __init__(self, was: Resolution, chance: random.Random) -> None:
        super().__init__(chance)
        self._faces = defaultdict[Purpose, deque[Face]](deque)
        for purpose, face in zip(was.followed().purposes, was.dice, strict=True):
            self._faces[purpose].append(face)
        self._unfit: list[Face] = []
        self.rolled: list[str] = []

    @property
    def spare(self) -> list[Face]:
        return [*self._unfit, *(face for faces in self._faces.values() for face in faces)]

    def played(self, action: Action) -> Resolution:
        chooser = FittingChoices(action)
        frame = PurposePlayer(self, chooser).played().frame
        return Resolution(
            action, tuple(self.used), frame, tuple(chooser.made), tuple(chooser.picks)
        )

    def draw(self, throw: Throw) -> Face:
        if faces := self._faces[self.purpose]:
            if (face := faces.popleft()) in throw.die.weights:
                self.used.append(face)
                return face
            self._unfit.append(face)
        face = super().draw(throw)
        self.rolled.append(f'a new {throw.die.name} for "{self.purpose.label()}" (rolled: {face})')
        return face


class FittingChoices(Chooser):
    """Where a choice that was given is no longer among the options, best play is taken."""

    def _place(self, rule: Procedure, step: Choose, frame: Frame, options: Sequence[object]) -> int:
        with suppress(RulewrightError):
            return super()._place(rule, step, frame, options)
        return Chooser(replace(self.action, choices=()))._place(rule, step, frame, options)
