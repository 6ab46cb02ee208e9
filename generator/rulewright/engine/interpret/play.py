"""One resolution of an action, with given or random dice."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

from rulewright.engine.action import Action
from rulewright.engine.expectation import expected_entries, read_expected
from rulewright.engine.interpret.choices import Chooser, SameChoices
from rulewright.engine.interpret.dice_labels import PurposePlayer
from rulewright.engine.interpret.dice_source import DiceSource, GivenDice, RandomDice, read_dice
from rulewright.engine.interpret.interpreter import RulePlayer, TracingPlayer, data_of
from rulewright.engine.interpret.trace import Event
from rulewright.engine.question import ANSWERS, Question, compile_question, scope_after
from rulewright.game.model import Rule, Ruleset
from rulewright.language import values as data
from rulewright.language.instructions import Block, Chance, Choose, kinds_in, owned, records_in
from rulewright.language.parser import expression_text, parse_holes
from rulewright.language.runner import Frame
from rulewright.language.types import Entry, Type
from rulewright.language.values import Change, Data, Entries, Face, as_data, as_text
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, Problems, RulewrightError

__all__ = ["Quoted", "Resolution", "play", "read_dice"]

# A long campaign expects the same few things thousands of times.
_by_text = WeakKeyDictionary[Ruleset, dict[tuple[Rule, str], Question]]()


@dataclass(frozen=True)
class Quoted:
    """A value that a story quotes."""

    value: Data
    type: Type


@dataclass(frozen=True, eq=False)
class Resolution:
    action: Action
    dice: tuple[Face, ...]
    frame: Frame
    # As they are written, and as places among their options.
    choices: tuple[Data, ...] = ()
    picks: tuple[int, ...] = ()

    @property
    def outcome(self) -> str | None:
        outcome = self.frame["outcome"]
        return outcome if isinstance(outcome, str) else None

    @cached_property
    def values(self) -> dict[str, Data]:
        """The inputs and variables at the end, with rolls as totals."""
        records = records_in(self.frame)
        values = {name: data_of(v, records) for name, v in self.frame.items() if "#" not in name}
        for name, variable in self.action.rule.variables.items():
            if isinstance(kind := variable.type, Entry) and isinstance(
                id_ := values.get(name), str
            ):
                values[name] = kind.catalogue.entries[id_]
        if self.action.rule.outcomes:
            del values["outcome"]
        return values

    @cached_property
    def world(self) -> Entries:
        return owned(records_in(self.frame))

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return tuple(data.changes(owned(records_in(self.action.start)), self.world))

    @cached_property
    def trace(self) -> tuple[Event, ...]:
        """Made by playing the same dice again, so that a replay which needs none is quick."""
        player = TracingPlayer(GivenDice(self.dice, None), SameChoices(self.action, self.picks))
        player.run(self.action.rule.body, Frame(self.action.start))
        return tuple(player.events)

    def followed(self) -> PurposePlayer:
        """The same dice played again, to learn what each was for."""
        chooser = SameChoices(self.action, self.picks)
        return PurposePlayer(GivenDice(self.dice, None), chooser).played()

    def evaluate(self, node: Node) -> Data:
        return self._answer(node).value

    def _answer(self, node: Node) -> Quoted:
        game, rule = self.action.game, self.action.rule
        known, key = _by_text.setdefault(game, {}), (rule, expression_text(node))
        if key in known:
            # A problem must name this node, so the question is then compiled from it.
            with suppress(RulewrightError):
                return self._answered(known[key])
        question = compile_question(game, rule, [node], None)
        _forbid_dice(question.block, node.where)
        known[key] = question
        return self._answered(question)

    def _answered(self, question: Question) -> Quoted:
        answers = self._after(question.block, {})[ANSWERS]
        assert isinstance(answers, tuple)
        return Quoted(answers[0], question.types[0])

    def _after(self, block: Block, more: Mapping[str, Frame]) -> Frame:
        frame = Frame(self.frame, **more)
        RulePlayer(DiceSource(), Chooser(self.action)).run(block, frame)
        return frame

    def fill(
        self, node: Node, earlier: "Mapping[str, Resolution] | None" = None
    ) -> list[str | Quoted]:
        """A story's text and the values that it quotes. It can name `earlier` resolutions."""
        rules = {name: each.action.rule for name, each in (earlier or {}).items()}
        frames = {name: each.frame for name, each in (earlier or {}).items()}
        parts: list[str | Quoted] = []
        problems = Problems()
        for part in parse_holes(node):
            if isinstance(part, str):
                parts.append(part)
                continue
            scope = scope_after(self.action.game, self.action.rule, rules)
            scope.problems = problems
            with problems.collecting():
                expr = scope.answer(part)
                _forbid_dice(tuple(scope.out), part.at.where)
                value = expr.run(self._after(tuple(scope.out), frames))
                parts.append(Quoted(as_data(value), expr.type))
        problems.raise_errors()
        return parts

    def check(self, expect: Node) -> None:
        """Raises a problem at each entry of `expect` that is not so."""
        problems = []
        for expression, wanted in expected_entries(expect):
            try:
                found = self._answer(expression)
                if not read_expected(wanted, found.type).met_by(found.value):
                    rolled = f"with the dice {as_text(self.dice)}, " if self.dice else ""
                    message = f"{rolled}{expression.text()} is {as_text(found.value)}"
                    message += f", but {expression_text(wanted)} is expected"
                    problems.append(Problem(wanted.where, message))
            except RulewrightError as error:
                problems += error.problems
        if problems:
            raise RulewrightError(*problems)


def _forbid_dice(block: Block, where: Location) -> None:
    if kinds_in(block) & {Chance, Choose}:
        fix = "Quote a variable that the rule has set."
        raise RulewrightError(Problem(where, "this may not roll dice of its own", fix))


def play(
    action: Action,
    dice: Sequence[Face] | None = None,
    *,
    seed: int | str | None = None,
    dice_where: Location | None = None,
) -> Resolution:
    chooser = Chooser(action)
    if dice is None:
        resolution = play_with(action, RandomDice(random.Random(seed)), chooser)
    else:
        source = GivenDice(dice, dice_where or action.where)
        resolution = play_with(action, source, chooser)
        source.finish()
    chooser.finish()
    return resolution


def play_with(action: Action, source: DiceSource, chooser: Chooser | None = None) -> Resolution:
    frame, chooser = Frame(action.start), chooser or Chooser(action)
    RulePlayer(source, chooser).run(action.rule.body, frame)
    return Resolution(action, tuple(source.used), frame, tuple(chooser.made), tuple(chooser.picks))
