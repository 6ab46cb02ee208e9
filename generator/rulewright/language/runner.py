"""Runs instructions on one set of slots. The engine's players add chance to this."""

from collections.abc import Sequence
from typing import assert_never

from rulewright.language.errors import OverLimit
from rulewright.language.instructions import (
    RECORDS,
    Alias,
    Block,
    Call,
    Chance,
    Choose,
    If,
    New,
    Observe,
    Procedure,
    Repeat,
    Require,
    Say,
    Set,
    SetField,
)
from rulewright.language.values import Entries, Face, Link
from rulewright.support import limits
from rulewright.support.problems import Problem


class Frame(dict[str, object]):
    """The slots of one rule. A rule's result is its whole frame, read by dotted names."""

    def __missing__(self, slot: str) -> object:
        first, _, rest = slot.partition(".")
        result = self.get(first) if rest else None
        return result[rest] if isinstance(result, Frame) else None


class Runner:
    def __init__(self, procedure: Procedure) -> None:
        self.procedure = procedure
        # The one whose steps are running, which it may have called.
        self.rule = procedure
        self.dice: Sequence[Face] = ()
        self.steps = 0

    def run(self, block: Block, frame: Frame) -> None:
        self.steps += len(block) + 1
        if self.steps + len(self.dice) > limits.STEPS_PLAYED:
            limit = f"{limits.STEPS_PLAYED:,}"
            message = f'"{self.procedure.name}" takes more than the limit of {limit} steps'
            raise OverLimit(Problem(self.procedure.where, message, "Use fewer repeats or dice."))
        for step in block:
            match step:
                case If():
                    self._if(step, frame)
                case Set() | Observe():
                    self._set(step, frame)
                case Chance():
                    self._chance(step, frame)
                case SetField():
                    self._store(step, frame)
                case Say():
                    self._say(step, frame)
                case Call():
                    self._call(step, frame)
                case Repeat():
                    self._repeat(step, frame)
                case Choose():
                    self._choose(step, frame)
                case Alias() | New() | Require():
                    step.apply(frame)
                case _:
                    assert_never(step)

    def _set(self, step: Set | Observe, frame: Frame) -> None:
        step.apply(frame)

    def _store(self, step: SetField, frame: Frame) -> None:
        step.apply(frame)

    def _say(self, step: Say, frame: Frame) -> None:
        step.apply(frame)

    def _chance(self, step: Chance, frame: Frame) -> None:
        raise NotImplementedError

    def _choose(self, step: Choose, frame: Frame) -> None:
        raise NotImplementedError

    def _call(self, call: Call, frame: Frame) -> None:
        inner = Frame({name: expr.run(frame) for name, expr in call.arguments.items()})
        inner[RECORDS] = frame[RECORDS]
        outer, self.rule = self.rule, call.procedure
        self.run(call.procedure.body, inner)
        self.rule = outer
        frame[RECORDS], frame[call.slot] = inner.pop(RECORDS), inner

    def _if(self, choice: If, frame: Frame) -> None:
        for arm in choice.arms:
            if arm.prelude:
                self.run(arm.prelude, frame)
            if arm.test.run(frame):
                return self.run(arm.body, frame) if arm.body else None
        return self.run(choice.otherwise, frame)

    def _repeat(self, loop: Repeat, frame: Frame) -> None:
        if loop.times is None:
            return self._until(loop, frame)
        times = loop.times.run(frame)
        assert isinstance(times, int)
        for left in reversed(range(times)):
            frame[loop.counter] = left
            self.run(loop.body, frame)
            if loop.until and frame[loop.until]:
                break

    def _until(self, loop: Repeat, frame: Frame) -> None:
        assert loop.until
        while self.steps + len(self.dice) < limits.STEPS_PLAYED * 9 // 10:
            self.run(loop.body, frame)
            if frame[loop.until]:
                return
        message = f"this loop has not ended within the limit of {limits.STEPS_PLAYED:,} steps"
        raise OverLimit(Problem(loop.where, message, 'Check that its "until" can hold.'))


def run_over(procedure: Procedure, data: Entries) -> Frame:
    """Runs a procedure that rolls nothing, and whose inputs are the fields of this record."""
    frame = Frame(data)
    frame[RECORDS] = data
    for name, field in procedure.inputs.items():
        if field.type.inner_record:
            frame[name] = Link([name])
    Runner(procedure).run(procedure.body, frame)
    return frame
