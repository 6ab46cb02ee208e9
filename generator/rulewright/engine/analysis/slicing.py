"""The steps of a rule that some result depends on, and the inputs and fields that they read."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulewright.language import instructions, types
from rulewright.language.checker.scope import combine, constant
from rulewright.language.instructions import (
    RECORDS,
    Arm,
    Block,
    Code,
    Instruction,
    Operation,
    Procedure,
)
from rulewright.language.types import Field, Record

# A slot; a field, in any record of its kind; or, as a record, which entries its lists hold.
Need = str | Field | Record
Needs = frozenset[Need]
# Stands among the needs once the ids of entries make a difference.
IDS = "#ids"
# And this once the order of a list's items does.
ORDER = "#order"
_IN_ANY_ORDER = frozenset(
    {"length", "count", "total", "min", "max", "in", "append", "remove", "bounded", "within limit"}
    | {"present", "if", "record", "part", "field", "contents", "entry", "put", "without", "pass"}
)
_HOLDERS = (types.ListOf, types.Mixed, Record)
_BY_ID = ("entry", "put", "without", "in", "==", "!=")


class Slice(NamedTuple):
    block: Block
    needs: Needs


def sliced(block: Block, wanted: Needs, watched: Callable[[Instruction], bool]) -> Slice:
    """The steps behind `wanted`, and behind whether each `watched` step stops the rule."""
    return _Slicer(watched).block(block, wanted)


class Slices:
    """A block taken apart: the steps behind one slot, and those behind each way to go wrong."""

    def __init__(self, block: Block, slot: str) -> None:
        self._block = block
        self.answer = sliced(block, frozenset([slot]), is_refusal).block
        kept = {step for step in every_step(self.answer) if isinstance(step, instructions.RollDice)}
        rolls = (step for step in every_step(block) if isinstance(step, instructions.RollDice))
        self.spares_a_roll = not kept.issuperset(rolls)
        self._faults: dict[Instruction, Block] = {}

    def faults(self) -> Iterator[Block]:
        for step in every_step(self._block):
            if can_stop(step) and not is_refusal(step):
                if step not in self._faults:
                    watched = partial(_is_or_refusal, step)
                    self._faults[step] = sliced(self._block, frozenset(), watched).block
                yield self._faults[step]


def _is_or_refusal(one: Instruction, step: Instruction) -> bool:
    return step is one or is_refusal(step)


def is_refusal(step: Instruction) -> bool:
    return isinstance(step, instructions.Require) and step.error is instructions.Refused


def _is_fault(step: Instruction) -> bool:
    return isinstance(step, instructions.Require) and not is_refusal(step)


def can_stop(step: Instruction) -> bool:
    return isinstance(step, instructions.Require) or any(code.fallible for code in codes_of(step))


def codes_of(step: Instruction) -> list[Code]:
    """Those of the step itself, without the steps inside it."""
    if isinstance(step, instructions.If):
        return [arm.test for arm in step.arms]
    if isinstance(step, instructions.Call):
        return list(step.arguments.values())
    return [each for each in vars(step).values() if isinstance(each, Code)]


def every_step(block: Block) -> Iterator[Instruction]:
    """In the rules that the block calls too, each rule once."""
    calls = [step for step in instructions.walk(block) if isinstance(step, instructions.Call)]
    reached = {each for call in calls for each in call.procedure.reached}
    yield from instructions.walk(block)
    for procedure in sorted(reached, key=lambda each: each.name):
        yield from instructions.walk(procedure.body)


def parts_within(kind: types.Type) -> set[Need]:
    """The fields and lists of records that a value of this type holds, at any depth."""
    found: set[Need] = set()
    waiting = [kind]
    while waiting:
        record = waiting.pop()
        if isinstance(record, types.Roster):
            found.add(record := record.record)
        if isinstance(record, Record):
            waiting += [field.type for field in record.fields.values() if field not in found]
            found.update(record.fields.values())
    return found


def _needs_of(*codes: Code) -> Needs:
    found: set[Need] = {slot for code in codes for slot in code.reads}
    waiting = list(codes)
    while waiting:
        code = waiting.pop()
        if not (operation := code.operation):
            continue
        waiting += operation.parts
        first = operation.parts[0].type
        if _sees_order(operation):
            found.add(ORDER)
        if operation.op == "field":
            found.add(operation.detail)
        elif isinstance(code.type, types.Roster):
            found.add(code.type.record)
        if operation.op in ("==", "!=") and isinstance(first, Record | types.Roster):
            found |= parts_within(first) | {IDS}
        elif operation.op in _BY_ID and isinstance(first, types.Roster):
            found.add(IDS)
    return frozenset(found)


def _sees_order(operation: Operation) -> bool:
    kinds = [part.type for part in operation.parts]
    if operation.op in _IN_ANY_ORDER:
        return any(isinstance(k, types.ListOf) and isinstance(k.item, _HOLDERS) for k in kinds)
    return any(isinstance(kind, types.ListOf | Record | types.Roster) for kind in kinds)


def _shared(needs: Needs) -> Needs:
    """Those that are not one rule's own slots."""
    return frozenset(n for n in needs if not isinstance(n, str) or n in (RECORDS, IDS, ORDER))


def _below(needs: Needs, slot: str) -> Needs:
    """The wanted slots of the result in `slot`, by their names inside it."""
    names = (need for need in needs if isinstance(need, str))
    return frozenset(name[len(slot) + 1 :] for name in names if name.startswith(f"{slot}."))


class _Slicer:
    def __init__(self, watched: Callable[[Instruction], bool]) -> None:
        self._watched = watched
        self._known: dict[tuple[Block, Needs], Slice] = {}

    def block(self, block: Block, after: Needs) -> Slice:
        if (block, after) not in self._known:
            kept: list[Instruction] = []
            needs = after
            for step in reversed(block):
                steps, needs = self._step(step, needs)
                kept[:0] = steps
            self._known[block, after] = Slice(tuple(kept), needs)
        return self._known[block, after]

    def _step(self, step: Instruction, after: Needs) -> Slice:
        match step:
            case instructions.If():
                return self._if(step, after)
            case instructions.Repeat():
                return self._repeat(step, after)
            case instructions.Call():
                return self._call(step, after)
            case instructions.Alias(slot, source):
                names = _below(after, slot)
                after -= {f"{slot}.{name}" for name in names}
                return Slice((step,) * bool(names), after | {f"{source}.{name}" for name in names})
            case instructions.New(slot, value) if slot in after:
                value = self._with_blanks(value, after, self._watched(step))
                return Slice((replace(step, value=value),), after - {slot} | _needs_of(value))
            case (
                instructions.Set(slot) | instructions.RollDice(slot) | instructions.Observe(slot)
            ) if slot in after:
                return Slice((step,), after - {slot} | _needs_of(*codes_of(step)))
            case instructions.SetField(link, value, field) if after & {
                field,
                *parts_within(field.type),
            }:
                return Slice((step,), after | _needs_of(link, value))
            case instructions.Require(message) if self._watched(step):
                return Slice((step,), after | _needs_of(message))
        return self._only_faults(step, codes_of(step), after)

    def _only_faults(self, step: Instruction, codes: list[Code], after: Needs) -> Slice:
        """Values that nothing needs are worked out only to see whether they fail."""
        risky = [code for code in codes if code.fallible] if self._watched(step) else []
        return Slice(tuple(map(instructions.Say, risky)), after | _needs_of(*risky))

    def _with_blanks(self, record: Code, after: Needs, is_watched: bool) -> Code:
        """A new record, with nothing worked out for the fields that nothing reads."""
        made, kind = record.operation, record.type
        if not (made and made.op == "record" and made.function and isinstance(kind, Record)):
            return record
        parts = [
            part
            if after & {field, *parts_within(field.type)} or (is_watched and part.fallible)
            else constant(0, field.type)
            for field, part in zip(kind.fields.values(), made.parts, strict=True)
        ]
        return combine(kind, made.function, *parts, op="record")

    def _if(self, choice: instructions.If, after: Needs) -> Slice:
        otherwise, needs = self.block(choice.otherwise, after)
        arms: list[Arm] = []
        for arm in reversed(choice.arms):
            body = self.block(arm.body, after)
            risky = arm.test.fallible and self._watched(choice)
            if body.block or arms or otherwise or risky or self.block(arm.prelude, after).block:
                prelude, needs = self.block(arm.prelude, needs | body.needs | _needs_of(arm.test))
                arms.insert(0, Arm(prelude, arm.test, body.block))
        if len(arms) == len(choice.arms) and any(map(_is_fault, choice.otherwise)):
            # Where no outcome fits, later steps would find no value in what the outcomes set.
            otherwise = otherwise or tuple(filter(_is_fault, choice.otherwise))
        return Slice((instructions.If(tuple(arms), otherwise),) if arms else (), needs)

    def _repeat(self, loop: instructions.Repeat, after: Needs) -> Slice:
        if not self.block(loop.body, after).block:
            return self._only_faults(loop, [loop.times], after)
        head, ending = after, frozenset(filter(None, [loop.until]))
        while not (body := self.block(loop.body, head | ending)).needs <= head:
            head |= body.needs
        return Slice((replace(loop, body=body.block),), head | _needs_of(loop.times))

    def _call(self, call: instructions.Call, after: Needs) -> Slice:
        callee, results = call.procedure, _below(after, call.slot)
        body, inside = self.block(callee.body, _shared(after) | results)
        arguments = {name: code for name, code in call.arguments.items() if name in inside}
        spare = [code for name, code in call.arguments.items() if name not in inside]
        needs = after - {f"{call.slot}.{name}" for name in results}
        checks, needs = self._only_faults(call, spare, needs)
        if not (body or results):
            return Slice(checks, needs)
        part = Procedure(callee.name, callee.where, callee.inputs, body)
        needs |= _shared(inside) | _needs_of(*arguments.values())
        return Slice((*checks, instructions.Call(call.slot, part, arguments)), needs)
