"""The quick ways through the steps between two points, where every pool is on the table."""

from collections.abc import Callable
from dataclasses import replace

from rulewright.engine.analysis import liveness
from rulewright.engine.analysis.liveness import Live, pools_in
from rulewright.engine.analysis.rewriting import rewritten
from rulewright.engine.exact.plain_steps import PlainSteps
from rulewright.engine.exact.states import Spread, State
from rulewright.language import instructions, types
from rulewright.language.chance import Randomizer
from rulewright.language.expressions import Apply, Constant, Slot, apply
from rulewright.language.instructions import Block, Chance, If, Instruction, Observe, Set
from rulewright.language.operations import Pools
from rulewright.language.pools import Measure
from rulewright.support import limits

_SOURCE = "#source"
# A roll with more results than this is read without listing them, unless its dice are kept.
_FEW = 40


def settling(live: Live) -> Block:
    """Steps that look at every die of the pools among these slots."""
    steps: list[Instruction] = []
    for slot in sorted(pools_in(live)):
        pool, faces = Slot(types.Pool(), slot), Slot(types.Mixed(), "#faces")
        query = apply(faces.type, Pools.QUERY, pool, Constant(faces.type, Measure("faces")))
        look = instructions.Observe(faces.slot, query)
        seen = Set(slot, apply(pool.type, Pools.OBSERVED, faces))
        steps.append(
            If((instructions.Arm((), apply(types.Flag(), Pools.IS_UNSEEN, pool), (look, seen)),))
        )
    return tuple(steps)


def on_the_table(block: Block) -> Block:
    """With no roll unseen, a look at a pool is a plain step."""

    def read(step: Instruction) -> Instruction:
        if not isinstance(step, Observe):
            return step
        query = step.question
        assert isinstance(query, Apply)
        if query.operands[1].constant == Measure("faces"):
            return Set(step.slot, apply(query.type, Pools.FACES, query.operands[0]))
        return Set(step.slot, replace(query, operation=Pools.READ))

    return rewritten(block, read, into_calls=False)


def with_one_roll(
    block: Block, layout: list[str], writes: Live
) -> Callable[[State], Spread | None] | None:
    """Where the block has one roll or draw, goes through its results one by one."""
    block = on_the_table(block)
    places = [place for place, step in enumerate(block) if not liveness.is_plain(step)]
    if len(places) != 1 or not isinstance(roll := block[places[0]], Chance):
        return None
    after, live = liveness.pruned(block[places[0] + 1 :], writes)
    kept = [*sorted(live - {roll.slot}), _SOURCE]
    before, _ = liveness.pruned((*block[: places[0]], Set(_SOURCE, roll.source)), frozenset(kept))
    first, then = (
        PlainSteps(before, layout, kept),
        PlainSteps(after, [*kept, roll.slot], sorted(writes)),
    )
    most = limits.LIST_ITEMS if pools_in(writes) else _FEW

    def moves(state: State) -> Spread | None:
        state = first.run(state)
        source = state[-1]
        assert isinstance(source, Randomizer)
        if (results := source.listed(most)) is None:
            return None
        weights: dict[State, int] = {}
        for result, weight in results.items():
            end = then.run((*state, result))
            weights[end] = weights.get(end, 0) + weight
        return Spread(weights, sum(results.values()))

    return moves
