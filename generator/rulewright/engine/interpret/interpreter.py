"""Runs instructions once, with dice from a source."""

from rulewright.engine.interpret import trace
from rulewright.engine.interpret.choices import Chooser
from rulewright.engine.interpret.dice_source import DiceSource
from rulewright.engine.interpret.workings import Origins, Working
from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.chance import Randomizer, Thrown
from rulewright.language.instructions import (
    POOL,
    Call,
    Chance,
    Choose,
    Conclude,
    If,
    Observe,
    Say,
    Set,
    SetField,
    records_in,
)
from rulewright.language.runner import Frame, Runner
from rulewright.language.values import Change, Data, Entries, Link, as_data, changes


def data_of(value: object, records: Entries) -> Data:
    """A slot's value as plain data: records in place of links, and results as mappings."""
    if isinstance(value, Link):
        try:
            return as_data(records.at(value))
        except KeyError:
            return Entries()
    if isinstance(value, Frame):
        named = ((name, each) for name, each in value.items() if "#" not in name)
        return Entries((name, data_of(each, records)) for name, each in named)
    if type(value) is tuple:
        return tuple(data_of(each, records) for each in value)
    return as_data(value)


class RulePlayer(Runner):
    def __init__(self, source: DiceSource, chooser: Chooser) -> None:
        super().__init__(chooser.action.rule)
        self.source, self.dice, self.chooser = source, source.used, chooser

    def _choose(self, step: Choose, frame: Frame) -> None:
        frame[step.slot] = self.chooser.choose(self.rule, step, frame)

    def _chance(self, step: Chance, frame: Frame) -> None:
        randomizer = step.randomizer(frame)
        thrown = self.source.thrown(randomizer)
        frame[step.slot] = randomizer.result(thrown)
        if not randomizer.is_fixed:
            self._rolled(step, randomizer, thrown)

    def _rolled(self, step: Chance, randomizer: Randomizer, thrown: Thrown) -> None:
        """Where a trace takes note of a roll."""


class TracingPlayer(RulePlayer):
    def __init__(self, source: DiceSource, chooser: Chooser) -> None:
        super().__init__(source, chooser)
        rule = chooser.action.rule
        self.events: list[trace.Event] = [trace.Entered(rule)]
        self._rules = [rule]
        self._origins = Origins()
        self._tests: list[Working] = []

    @property
    def _depth(self) -> int:
        return len(self._rules) - 1

    def _if(self, choice: If, frame: Frame) -> None:
        if not any(arm.body and isinstance(arm.body[0], Conclude) for arm in choice.arms[:1]):
            return super()._if(choice, frame)
        tests = []
        for arm in choice.arms:
            if arm.prelude:
                self.run(arm.prelude, frame)
            tests.append(self._origins.working(arm.test, self._rules[-1], frame))
            if arm.test.run(frame):
                self._tests = tests
                return self.run(arm.body, frame)
        return self.run(choice.otherwise, frame)

    def _set(self, step: Set | Observe, frame: Frame) -> None:
        self._origins.note(step, self._rules[-1], frame)
        step.apply(frame)
        value = frame[step.slot]
        if isinstance(step, Conclude):
            row = str(frame["text"]) if step.is_row else None
            tests, self._tests = tuple(self._tests), []
            self.events.append(
                trace.Concluded(self._rules[-1], str(value), self._depth, row, tests)
            )
        elif step.shown and not step.slot.endswith(POOL) and not isinstance(value, Link):
            value = data_of(value, records_in(frame))
            self.events.append(trace.Assigned(step.slot, value, self._depth))

    def _choose(self, step: Choose, frame: Frame) -> None:
        question = str(step.text.run(frame)).strip() if step.text else ""
        super()._choose(step, frame)
        assert isinstance(step.options.type, types.ListOf)
        value, kind = frame[step.slot], step.options.type.item
        if isinstance(kind, types.Pool):
            value, kind = self.chooser.made[-1], types.ListOf(kind.face)
        value = data_of(value, records_in(frame))
        self.events.append(trace.Chose(step.name, question, value, kind, self._depth))

    def _say(self, step: Say, frame: Frame) -> None:
        self.events.append(trace.Said(str(step.text.run(frame)).strip(), self._depth, step.role))

    def _store(self, step: SetField, frame: Frame) -> None:
        link, before = step.path(frame), records_in(frame)
        step.apply(frame)
        for change in changes(before.at(link), records_in(frame).at(link)):
            path = tuple(map(str, (*link, *change.path)))
            altered = Change(path, change.before, change.after)
            self.events.append(trace.Altered(altered, _field(step.field, change.path), self._depth))

    def _call(self, call: Call, frame: Frame) -> None:
        assert isinstance(call.procedure, Rule)
        self._rules.append(call.procedure)
        self.events.append(trace.Entered(call.procedure, self._depth))
        super()._call(call, frame)
        self._rules.pop()

    def _rolled(self, step: Chance, randomizer: Randomizer, thrown: Thrown) -> None:
        shown = tuple(randomizer.shown(thrown))
        self.events.append(trace.Rolled(randomizer, shown, step.name, self._depth))


def _field(field: types.Field, path: tuple[str, ...]) -> types.Field:
    """The innermost field along a path that starts inside `field`."""
    kind = field.type
    for name in path:
        if isinstance(kind, types.Record):
            field = kind.fields[name]
            kind = field.type
        elif isinstance(kind, types.Roster):
            kind = kind.record
    return field
