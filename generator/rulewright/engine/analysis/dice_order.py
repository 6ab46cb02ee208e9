"""Whether a plain list of dice could fall otherwise, if a rule's records held other values.

A list that comes up short or long stops the replay, so only a change that keeps the count matters.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache, reduce
from typing import assert_never

from rulewright.engine.interpret.dice_labels import item_slots, item_step, named_steps
from rulewright.language import instructions
from rulewright.language.expressions import (
    Apply,
    Expr,
)
from rulewright.language.instructions import RECORDS, Block, Instruction, Procedure
from rulewright.language.operations import (
    LinkToField,
    Records,
)
from rulewright.language.types import Record, Roster, Type


class _Cause(IntEnum):
    """The most that a value depends on."""

    INPUTS = 0
    DICE = 1
    RECORDS = 2


@dataclass(frozen=True)
class _DiceRolled:
    """What some steps roll."""

    # How many of them roll.
    steps: int = 0
    # What the number of dice depends on.
    cause: _Cause = _Cause.INPUTS
    drifts: bool = False

    def then(self, later: "_DiceRolled") -> "_DiceRolled":
        # Dice that the records add here may be made up for by fewer later.
        made_up = self.cause == _Cause.RECORDS and later.cause > _Cause.INPUTS
        drifts = self.drifts or later.drifts or made_up
        return _DiceRolled(self.steps + later.steps, max(self.cause, later.cause), drifts)

    def or_else(self, other: "_DiceRolled", test: _Cause) -> "_DiceRolled":
        steps = self.steps + other.steps
        swapped = test == _Cause.RECORDS and self.steps > 0 and other.steps > 0
        cause = max(self.cause, other.cause, test) if steps else _Cause.INPUTS
        return _DiceRolled(steps, cause, self.drifts or other.drifts or swapped)


def may_drift(rule: Procedure, outcome: str | None) -> bool:
    """`outcome` is one that the event expects, so that no other can pass unnoticed."""
    return _rolls(rule, (), _several(rule), outcome).drifts


def rolls_at_one_step(rule: Procedure) -> bool:
    return _rolls(rule, (), _several(rule), None).steps == 1


@lru_cache(maxsize=256)
def _several(rule: Procedure) -> frozenset[Type]:
    """The kinds of record of which the inputs may hold more than one."""
    found = Counter[Type]()
    waiting = [field.type for field in rule.inputs.values()]
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, Roster):
            waiting += [kind.record] * 2
        elif isinstance(kind, Record) and found[kind] < 2:
            found[kind] += 1
            waiting += [field.type for field in kind.fields.values()]
    return frozenset(kind for kind, count in found.items() if count > 1)


@lru_cache(maxsize=1024)
def _rolls(
    rule: Procedure,
    arguments: tuple[tuple[str, _Cause], ...],
    several: frozenset[Type],
    outcome: str | None,
) -> _DiceRolled:
    return _DiceOrder(rule, dict(arguments), several, outcome).rolls()


@dataclass
class _DiceOrder:
    rule: Procedure
    causes: dict[str, _Cause]
    several: frozenset[Type]
    outcome: str | None

    def rolls(self) -> _DiceRolled:
        self.causes[RECORDS] = _Cause.RECORDS
        known = None
        while known != self.causes:
            known = dict(self.causes)
            self._spread(self.rule.body, _Cause.INPUTS)
        rolls = self._block(self.rule.body)
        owners = {slot for step in named_steps(self.rule).values() for slot in step.owners}
        picks = any(
            self._is_picked(step.value, [step.slot])
            for step in instructions.walk(self.rule.body)
            if isinstance(step, instructions.Set)
            if "#" not in step.slot or step.slot in owners
            if step.slot not in item_slots(self.rule)
        )
        return replace(rolls, drifts=True) if picks and rolls.steps else rolls

    def _of(self, slots: Iterable[str]) -> _Cause:
        found = (self.causes.get(_variable(slot), _Cause.INPUTS) for slot in slots)
        return max(found, default=_Cause.INPUTS)

    def _is_picked(self, expr: Expr, slots: Iterable[str]) -> bool:
        """Whether it is one record of several, and the records decide which."""
        is_record = isinstance(expr.type, Record) and expr.type in self.several
        return is_record and self._of(slots) == _Cause.RECORDS

    def _times(self, loop: instructions.Repeat) -> _Cause:
        return self._of([*(loop.times.reads if loop.times else ()), loop.until or ""])

    def _spread(self, block: Block, around: _Cause) -> None:
        """A slot depends on what sets it, and on whatever decides that the step runs."""
        for step in block:
            match step:
                case instructions.If(arms, otherwise):
                    test = around
                    for arm in arms:
                        self._spread(arm.prelude, test)
                        test = max(test, self._of(arm.test.reads))
                        self._spread(arm.body, test)
                    self._spread(otherwise, test)
                case instructions.Repeat():
                    self._spread(step.body, max(around, self._times(step)))
                case instructions.Set(slot, expr) | instructions.Observe(slot, expr):
                    self._raise(slot, around, self._of(_deciding(expr)))
                case instructions.Alias(slot, source):
                    self._raise(slot, around, self._of(source.reads))
                case instructions.Chance(slot, expr):
                    self._raise(slot, around, _Cause.DICE, self._of(expr.reads))
                case instructions.Choose(slot, options):
                    self._raise(slot, around, _Cause.DICE, self._of(options.reads))
                case instructions.Call(slot, _, arguments):
                    exprs = arguments.values()
                    reads = [each for expr in exprs for each in expr.reads]
                    reads += [RECORDS] * any(isinstance(c.type, Record | Roster) for c in exprs)
                    self._raise(slot, around, _Cause.DICE, self._of(reads))
                case instructions.SetField() | instructions.New():
                    # The records are at their greatest cause from the start.
                    pass
                case instructions.Require() | instructions.Say():
                    pass
                case _:
                    assert_never(step)

    def _raise(self, slot: str, *causes: _Cause) -> None:
        self.causes[_variable(slot)] = max(self._of([slot]), *causes)

    def _block(self, block: Block) -> _DiceRolled:
        return reduce(_DiceRolled.then, map(self._step, block), _DiceRolled())

    def _step(self, step: Instruction) -> _DiceRolled:
        match step:
            case instructions.Chance():
                least = _Cause.DICE if step.open_ended else _Cause.INPUTS
                return _DiceRolled(1, max(least, self._of(step.source.reads)))
            case instructions.Call(_, callee, arguments):
                causes = tuple((name, self._of(_deciding(c))) for name, c in arguments.items())
                rolls = _rolls(callee, causes, self.several, None)
                picks = any(self._is_picked(expr, _deciding(expr)) for expr in arguments.values())
                return replace(rolls, drifts=True) if picks and rolls.steps else rolls
            case instructions.If():
                return self._branches(step)
            case instructions.Repeat() if (body := self._block(step.body)).steps:
                cause = max(body.cause, self._times(step))
                if item := item_step(step):
                    moves = _Cause.RECORDS in (cause, self._of([item.slot]))
                else:
                    moves = body.cause == _Cause.RECORDS and body.steps > 1
                return _DiceRolled(body.steps, cause, body.drifts or moves)
        return _DiceRolled()

    def _branches(self, choice: instructions.If) -> _DiceRolled:
        rolls = self._block(choice.otherwise)
        for arm in reversed(choice.arms):
            first, body = next(iter(arm.body), None), self._block(arm.body)
            outcome = first.value.constant if isinstance(first, instructions.Conclude) else None
            if self.outcome and outcome == self.outcome:
                return body
            rolls = self._block(arm.prelude).then(body.or_else(rolls, self._of(arm.test.reads)))
        return rolls


def _deciding(expr: Expr) -> frozenset[str]:
    """The slots that decide its value. Which record a path names is not up to the records."""
    match expr:
        case Apply(operation=Records.ENTRY | LinkToField()):
            # The first operand is only there to check that the record exists.
            return frozenset().union(*map(_deciding, expr.operands[1:]))
    return expr.reads


def _variable(slot: str) -> str:
    """A roll's dice and a result's parts count with the variable that holds them."""
    return slot.partition(".")[0].removesuffix(instructions.POOL)
