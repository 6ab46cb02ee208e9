"""The odds, and rolls to show, for each choice of a rule's inputs, worked out when asked for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rulewright.engine.action import Action
from rulewright.engine.errors import OverLimit, Refused, Work
from rulewright.engine.exact.odds import Distribution, joint_odds
from rulewright.engine.interpret.play import play
from rulewright.figures.block_keys import Keys
from rulewright.figures.explorer.cases import Chosen, Group
from rulewright.figures.explorer.controls import Control, Controls, Offer
from rulewright.figures.explorer.legality import LegalSubject
from rulewright.figures.explorer.question import Asked
from rulewright.figures.explorer.rolls import Joint, ShownRolls, rolls_of
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Subject
from rulewright.language.values import Data, as_text
from rulewright.support import limits
from rulewright.support.digests import digest
from rulewright.support.problems import fail

# Rolls are shared among all the cases, and again among those that readers try first.
_ROLLS = 1_000
_ROLLS_NEAR_START = 300
_ROLLS_AT_START = 130
_MOST_ROLLS = 260
# For each case of the side results that the author didn't ask for.
_UNASKED_WORK = 20_000
# For the controls and picks that the author didn't list. A roll of more dice counts as several.
_UNASKED_ROLLS = 6_000
_DICE_PER_ROLL = 5
_PROSE = ("title", "id", "note", "table")


@dataclass(frozen=True)
class Answer:
    odds: Distribution
    # The chance or mean of each side result. None where it would be too much work.
    sides: tuple[Fraction | None, ...]
    joint: Joint


@dataclass(frozen=True)
class Case:
    answer: Answer
    rolls: ShownRolls


class Explorer:
    def __init__(self, subject: Subject, keys: Keys, words: Words, offer: Offer) -> None:
        self.keys, self.words, self.asked = keys, words, Asked(subject, keys, words)
        self._set_up(subject, offer, limits.EXPLORE_UNASKED)
        if self.cases.count <= limits.EXPLORE_UNASKED and (room := self._room()) < self.cases.count:
            self._set_up(subject, offer, room)

    def _set_up(self, subject: Subject, offer: Offer, room: int) -> None:
        self.subject = LegalSubject(subject.game, subject.named, subject.fixed, subject.where)
        made = Controls(self.subject, self.asked, self.keys, self.words, offer, room)
        self._controls, self.where = made, made.where
        self.axes, self.cases, self.pickers = made.axes, made.cases, made.pickers
        self._read_by_odds: dict[Group, list[int]] = {}
        self._answers: dict[object, Answer | Refused] = {}

    def _room(self) -> int:
        """For how many cases like the first a build can spare the time, unasked."""
        chosen = self._controls.start
        if isinstance(answer := self.answer(chosen), Refused):
            return limits.EXPLORE_UNASKED
        dice = len(play(self.action(chosen), seed=0).dice)
        return _UNASKED_ROLLS // (len(answer.odds.chances) * (1 + dice // _DICE_PER_ROLL))

    @cached_property
    def digest(self) -> str:
        """Of what its cases are, and of nothing that readers can't see."""
        written = [(name, node.plain()) for name, node in self.keys.items() if name not in _PROSE]
        choices = [(axis.name, [as_text(c.value) for c in axis.choices]) for axis in self.axes]
        return digest(written, choices, self.cases.groups, self._controls.start)

    @cached_property
    def start(self) -> Chosen:
        """Unless the author says where, it begins at a case that is allowed."""
        usual = self._controls.start
        return usual if "start" in self.keys else self.allowed_near(usual)

    @property
    def controls(self) -> list[Control]:
        """Those that a reader sees."""
        pairs = zip(self.axes, self.start, strict=True)
        return [Control(axis, start) for axis, start in pairs if axis in self._controls.visible]

    @property
    def results_so_far(self) -> set[Data]:
        """Those that can happen in the cases that have been worked out."""
        answers = (each for each in self._answers.values() if isinstance(each, Answer))
        return {result for answer in answers for result in answer.odds.chances}

    def allowed_near(self, chosen: Chosen) -> Chosen:
        others = map(self.cases.chosen_for, range(self.cases.count))
        tried = (each for some in (self.cases.near(chosen), others) for each in some)
        return next((each for each in tried if isinstance(self.answer(each), Answer)), chosen)

    def action(self, chosen: Chosen) -> Action:
        pairs = zip(self.axes, chosen, strict=True)
        return self.subject.action((axis, axis.choices[place]) for axis, place in pairs)

    def answer(self, chosen: Chosen) -> Answer | Refused:
        return self._answer(chosen, self.action(chosen))

    def case(self, number: int) -> Case | Refused:
        chosen = self.cases.chosen_for(number)
        answer = self._answer(chosen, action := self.action(chosen))
        if isinstance(answer, Refused):
            return answer
        tests = self.asked.tests[: len(next(iter(answer.joint))) - 1]
        of = [self.asked.of, *(test.expression for test in tests)]
        return Case(answer, rolls_of(action, of, answer.joint, self._budget(number), number))

    def refuse_too_much(self, sample: Sequence[Chosen]) -> None:
        """Judges the whole by a few of its cases, so that the refusal comes at once."""
        found = [each for each in map(self.answer, sample) if isinstance(each, Answer)]
        results = sum(len(each.joint) for each in found) * self.cases.count // len(sample)
        work = self.subject.share_spent * self.cases.count / len(sample)
        narrow = 'Narrow the choices under "inputs"'
        if results > limits.EXPLORE_RESULTS:
            message = (
                f"these inputs have about {round(results, -3):,} results between them, "
                f"over the limit of {limits.EXPLORE_RESULTS:,}"
            )
            fail(self.where, message, f'{narrow}, or ask about fewer results with "of".')
        if work > 1 and self.cases.count > limits.EXPLORE_UNASKED:
            message = f"the odds of {self.cases.count:,} combinations take more work than the limit"
            fail(self.where, message, f'{narrow}, or fix some under "with".')

    @cached_property
    def _near_start(self) -> set[int]:
        return set(map(self.cases.number_of, self.cases.near(self.start)))

    def _budget(self, number: int) -> int:
        near = self._near_start
        own = _ROLLS_NEAR_START // len(near) if number in near else 1
        own = _ROLLS_AT_START if number == self.cases.number_of(self.start) else own
        return min(_MOST_ROLLS, max(own, _ROLLS // self.cases.count))

    def _answer(self, chosen: Chosen, action: Action) -> Answer | Refused:
        """Cases that differ only in their stories have the same odds."""
        try:
            self.subject.check(action)
        except Refused as refusal:
            return refusal
        group = self.cases.group_of(chosen)
        if group not in self._read_by_odds:
            self._read_by_odds[group] = self._controls.read_by_odds(chosen)
        key = tuple((place, chosen[place]) for place in self._read_by_odds[group])
        if key not in self._answers:
            try:
                self._answers[key] = self._worked_out(action)
            except Refused as refusal:
                self._answers[key] = refusal
        return self._answers[key]

    def _worked_out(self, action: Action) -> Answer:
        asked, subject = self.asked, self.subject
        found = subject.odds(action, asked.of, None)
        joint: Joint = {(result,): chance for result, chance in found.chances.items()}
        if asked.tests:
            of = [asked.of, *(test.expression for test in asked.tests)]
            if asked.sides_are_asked:
                joint = subject.joint_odds(action, of)
            else:
                with suppress(OverLimit):
                    joint = joint_odds(action, of, Work(_UNASKED_WORK))
        sides = [
            _chance_of(1 + asked.tests.index(side), joint)
            if side.is_test
            else subject.summary(action, side.expression, None).mean
            for side in asked.sides
        ]
        return Answer(found, tuple(sides), joint)


def _chance_of(place: int, joint: Joint) -> Fraction | None:
    if place >= len(next(iter(joint))):
        return None
    return sum((chance for answers, chance in joint.items() if answers[place]), Fraction(0))
