"""The steps of a rule that some result depends on, and the inputs and fields that they read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, assert_never

from rulewright.language import instructions, types
from rulewright.language.errors import Refused
from rulewright.language.expressions import (
    Apply,
    Constant,
    Expr,
    nodes_of,
)
from rulewright.language.instructions import (
    AIM,
    RECORDS,
    SHARED,
    Arm,
    Block,
    Instruction,
    Procedure,
    expressions_of,
)
from rulewright.language.operations import (
    Bounded,
    Comparison,
    FieldOfEach,
    LinkToField,
    Lists,
    NewRecord,
    Operation,
    Piles,
    Present,
    ReadField,
    Records,
)
from rulewright.language.types import Field, Record

# A slot; a field, in any record of its kind; or, as a record, which entries its lists hold.
Need = str | Field | Record
Needs = frozenset[Need]
# Stands among the needs once the ids of entries make a difference.
IDS = "#ids"
# And this once the order of a list's items does.
ORDER = "#order"
_IN_ANY_ORDER = (
    *(Lists.LENGTH, Lists.COUNT, Lists.TOTAL, Lists.SMALLEST, Lists.LARGEST, Lists.CONTAINS),
    *(Lists.APPEND, Lists.REMOVE, Records.CONTENTS, Records.ENTRY, Records.HAS, Records.PUT),
    *(Records.WITHOUT, Records.PASS),
)
_LINKED = Record | types.Roster
_HOLDERS = (types.ListOf, types.Mixed, Record)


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
        kept = {step for step in every_step(self.answer) if isinstance(step, instructions.Chance)}
        rolls = (step for step in every_step(block) if isinstance(step, instructions.Chance))
        # A count that nothing reads could still give a loop no end of states.
        self.spares_work = not kept.issuperset(rolls) or any(map(is_endless, every_step(block)))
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
    return isinstance(step, instructions.Require) and step.error is Refused


def _is_fault(step: Instruction) -> bool:
    return isinstance(step, instructions.Require) and not is_refusal(step)


def is_endless(step: Instruction) -> bool:
    """Whether it is a loop with no limit."""
    return isinstance(step, instructions.Repeat) and step.times is None


def can_stop(step: Instruction) -> bool:
    return (
        is_endless(step)
        or isinstance(step, instructions.Require)
        or any(expr.fallible for expr in expressions_of(step))
    )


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
            found.update((record := record.record).line)
        if isinstance(record, Record):
            waiting += [field.type for field in record.fields.values() if field not in found]
            found.update(record.fields.values())
    return found


def _needs_of(*exprs: Expr) -> Needs:
    found: set[Need] = {slot for expr in exprs for slot in expr.reads}
    for expr in nodes_of(*exprs):
        if expr.constant is not None or not expr.parts:
            continue
        if _sees_order(expr):
            found.add(ORDER)
        if isinstance(expr.type, types.Roster):
            found.update(expr.type.record.line)
        match expr:
            case Apply(_, ReadField(field) | FieldOfEach(field)):
                found.add(field)
            case Apply(_, Comparison(), (first, _)) if isinstance(first.type, _LINKED):
                found |= parts_within(first.type) | {IDS}
            case Apply(_, Records.ENTRY | Records.PUT | Records.WITHOUT | Records.HAS):
                found.add(IDS)
            case Apply(_, Piles.WITHOUT_RECORDS):
                found.add(IDS)
    return frozenset(found)


def _sees_order(expr: Expr) -> bool:
    kinds = [part.type for part in expr.parts]
    if not isinstance(expr, Apply) or _takes_any_order(expr.operation):
        return any(isinstance(k, types.ListOf) and isinstance(k.item, _HOLDERS) for k in kinds)
    return any(isinstance(kind, types.ListOf | _LINKED) for kind in kinds)


def _takes_any_order(operation: Operation) -> bool:
    """Proofs rest on this, so an operation that is not listed is taken to see the order."""
    return operation in _IN_ANY_ORDER or isinstance(
        operation, Bounded | Present | NewRecord | LinkToField | ReadField
    )


def _shared(needs: Needs) -> Needs:
    """Those that are not one rule's own slots."""
    return frozenset(
        n for n in needs if not isinstance(n, str) or n in (RECORDS, IDS, ORDER) or n[0] == SHARED
    )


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
                return Slice(
                    (step,) * bool(names), after | {f"{source.slot}.{name}" for name in names}
                )
            case instructions.New(slot, value) if slot in after:
                value = self._with_blanks(value, after, self._watched(step))
                return Slice((replace(step, value=value),), after - {slot} | _needs_of(value))
            case (
                instructions.Set(slot)
                | instructions.Chance(slot)
                | instructions.Observe(slot)
                | instructions.Choose(slot)
            ) if slot in after or slot == AIM:
                return Slice((step,), after - {slot} | _needs_of(*expressions_of(step)))
            case instructions.SetField(link, value, field) if after & {
                field,
                *parts_within(field.type),
            }:
                return Slice((step,), after | _needs_of(link, value))
            case instructions.Require(message) if self._watched(step):
                return Slice((step,), after | _needs_of(message))
            case (
                instructions.Set()
                | instructions.Chance()
                | instructions.Observe()
                | instructions.Choose()
                | instructions.New()
                | instructions.SetField()
                | instructions.Require()
                | instructions.Say()
            ):
                return self._only_faults(step, expressions_of(step), after)
            case _:
                assert_never(step)

    def _only_faults(self, step: Instruction, exprs: Sequence[Expr], after: Needs) -> Slice:
        """Values that nothing needs are worked out only to see whether they fail."""
        risky = [expr for expr in exprs if expr.fallible] if self._watched(step) else []
        return Slice(tuple(map(instructions.Say, risky)), after | _needs_of(*risky))

    def _with_blanks(self, record: Expr, after: Needs, is_watched: bool) -> Expr:
        """A new record, with nothing worked out for the fields that nothing reads."""
        kind = record.type
        if not (isinstance(record, Apply) and isinstance(record.operation, NewRecord)):
            return record
        assert isinstance(kind, Record)
        parts = [
            part
            if after & {field, *parts_within(field.type)} or (is_watched and part.fallible)
            else Constant(field.type, 0)
            for field, part in zip(kind.fields.values(), record.operands, strict=True)
        ]
        return replace(record, operands=tuple(parts))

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
        if not (self.block(loop.body, after).block or (is_endless(loop) and self._watched(loop))):
            return self._only_faults(loop, expressions_of(loop), after)
        head, ending = after, frozenset(filter(None, [loop.until]))
        while not (body := self.block(loop.body, head | ending)).needs <= head:
            head |= body.needs
        return Slice((replace(loop, body=body.block),), head | _needs_of(*expressions_of(loop)))

    def _call(self, call: instructions.Call, after: Needs) -> Slice:
        callee, results = call.procedure, _below(after, call.slot)
        body, inside = self.block(callee.body, _shared(after) | results)
        arguments = {name: expr for name, expr in call.arguments.items() if name in inside}
        spare = [expr for name, expr in call.arguments.items() if name not in inside]
        needs = after - {f"{call.slot}.{name}" for name in results}
        checks, needs = self._only_faults(call, spare, needs)
        if not (body or results):
            return Slice(checks, needs)
        part = Procedure(callee.name, callee.where, callee.inputs, body)
        needs |= _shared(inside) | _needs_of(*arguments.values())
        return Slice((*checks, instructions.Call(call.slot, part, arguments)), needs)
