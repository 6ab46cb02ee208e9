"""Going through a block and all the rules that it calls."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rulewright.language import types
from rulewright.language.expressions import Slot
from rulewright.language.instructions import Arm, Block, Call, If, Instruction, Procedure, Repeat


def rewritten(
    block: Block, change: Callable[[Instruction], Instruction], *, into_calls: bool = True
) -> Block:
    """`change` is given each step that has no steps inside it."""
    callees: dict[Procedure, Procedure] = {}

    def steps(block: Block) -> Block:
        return tuple(map(step, block))

    def step(old: Instruction) -> Instruction:
        if isinstance(old, If):
            arms = (Arm(steps(arm.prelude), arm.test, steps(arm.body)) for arm in old.arms)
            return If(tuple(arms), steps(old.otherwise))
        if isinstance(old, Repeat):
            return replace(old, body=steps(old.body))
        if isinstance(old, Call) and into_calls:
            if (own := old.procedure) not in callees:
                callees[own] = Procedure(own.name, own.where, own.inputs, steps(own.body))
            return replace(old, procedure=callees[own])
        return change(old)

    return steps(block)


def continuation(block: Block, step: Instruction) -> Block | None:
    """All that is left to run from this step on. None if it isn't in the block."""
    for place, each in enumerate(block):
        if each is step:
            return block[place:]
        for inner in _blocks_in(each):
            if (rest := continuation(inner, step)) is not None:
                return (*rest, *_passes_left(each), *block[place + 1 :])
    return None


def _blocks_in(step: Instruction) -> Iterator[Block]:
    if isinstance(step, Repeat):
        yield step.body
    elif isinstance(step, If):
        yield from (*(arm.body for arm in step.arms), step.otherwise)


def _passes_left(step: Instruction) -> Block:
    if not isinstance(step, Repeat):
        return ()
    again = replace(step, times=step.times and Slot(types.Number(), step.counter))
    if not step.until:
        return (again,)
    return (If((Arm((), Slot(types.Flag(), step.until), ()),), (again,)),)
