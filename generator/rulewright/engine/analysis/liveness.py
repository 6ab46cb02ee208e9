"""Which slots later steps still read. Exact odds drop the rest, so that equal states merge."""

from collections.abc import Callable
from typing import assert_never

from rulewright.language import instructions, types
from rulewright.language.expressions import (
    Slot,
)
from rulewright.language.instructions import POOL, RECORDS, Arm, Block, If, Instruction, Repeat, Set

Live = frozenset[str]
# What a state has learnt about its unseen pools.
FACTS = "#facts"
_BRANCHING = {
    instructions.Chance,
    instructions.Observe,
    instructions.Call,
    instructions.Repeat,
    instructions.Choose,
}


def pools_in(live: Live) -> Live:
    return frozenset(slot for slot in live if slot.endswith(POOL))


def with_facts(live: Live) -> Live:
    return live | {FACTS} if pools_in(live) else live - {FACTS}


def is_plain(instruction: Instruction) -> bool:
    """Whether it takes each state to just one other."""
    if type(instruction) is not If:
        return type(instruction) not in _BRANCHING
    return not any(type(each) in _BRANCHING for each in instructions.walk((instruction,)))


def is_within(slot: str, result: str) -> bool:
    return slot.startswith(f"{result}.")


def writer_of(block: Block) -> Callable[[str], bool]:
    """Tells whether the block may write a slot."""
    slots = {getattr(each, "slot", None) for each in instructions.walk(block)}
    if instructions.kinds_in(block) & {instructions.SetField, instructions.New}:
        slots.add(RECORDS)
    for each in instructions.walk(block):
        if isinstance(each, instructions.Call):
            slots |= each.procedure.shared_writes
    return lambda slot: slot.partition(".")[0] in slots


def pruned(block: Block, live: Live) -> tuple[Block, Live]:
    """Plain instructions without those that nothing needs, and the slots live before them."""
    kept: list[Instruction] = []
    for instruction in reversed(block):
        steps, live = _needed(instruction, live)
        kept[:0] = steps
    return tuple(kept), live


def _needed(instruction: Instruction, live: Live) -> tuple[Block, Live]:
    match instruction:
        case Set(slot, value) if slot in live or value.fallible:
            return (instruction,), live - {slot} | value.reads
        case instructions.Alias(slot, source):
            targets = sorted((each for each in live if is_within(each, slot)), key=len)
            sources = [Slot(types.Mixed(), source.slot + each[len(slot) :]) for each in targets]
            return pruned(tuple(map(Set, targets, sources)), live)
        case instructions.SetField(link, value):
            return (instruction,), live | link.reads | value.reads | {RECORDS}
        case instructions.New(slot, value):
            return (instruction,), live - {slot} | value.reads | {RECORDS}
        case instructions.Require(message):
            return (instruction,), message.reads
        case instructions.Say(text) if text.fallible:
            return (instruction,), live | text.reads
        case If():
            return _needed_of_if(instruction, live)
        case (
            instructions.Chance()
            | instructions.Observe()
            | instructions.Call()
            | Repeat()
            | instructions.Choose()
        ):
            raise AssertionError(f"{type(instruction).__name__} is not plain")
        case Set() | instructions.Say():
            return (), live
        case _:
            assert_never(instruction)


def _needed_of_if(choice: If, after: Live) -> tuple[Block, Live]:
    otherwise, live = pruned(choice.otherwise, after)
    arms: list[Arm] = []
    for arm in reversed(choice.arms):
        body, body_live = pruned(arm.body, after)
        if body or arms or otherwise or arm.test.fallible or arm.prelude:
            prelude, live = pruned(arm.prelude, live | body_live | arm.test.reads)
            arms.insert(0, Arm(prelude, arm.test, body))
    return ((If(tuple(arms), otherwise),), live) if arms else (otherwise, live)
