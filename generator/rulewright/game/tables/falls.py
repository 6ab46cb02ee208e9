"""Every way in which a few plain dice can fall, listed as the game loads."""

from itertools import product
from math import prod
from typing import NamedTuple

from rulewright.language.chance import DiceRoll
from rulewright.language.expressions import Expr
from rulewright.language.instructions import Block, Chance, Observe, Set, Slots
from rulewright.language.pools import Dice
from rulewright.language.values import Face, Numeric
from rulewright.support import limits


class ListedFalls(NamedTuple):
    rolls: tuple[DiceRoll, ...]
    # The faces, what each roll gives, and the total.
    falls: list[tuple[tuple[Face, ...], tuple[Dice, ...], Numeric]]


def falls_of(block: Block, total: Expr, most: int = limits.SIDES) -> ListedFalls | None:
    """None if they explode, depend on anything, or fall in more ways than `most`."""
    steps = [step for step in block if isinstance(step, Chance)]
    rolls = tuple(s.source.constant for s in steps if isinstance(s.source.constant, DiceRoll))
    if len(rolls) < len(steps) or any(roll.explode for roll in rolls):
        return None
    if not all(isinstance(step, Chance | Observe | Set) for step in block):
        return None
    written = {step.slot for step in block if isinstance(step, Chance | Observe | Set)}
    reads = [s.value.reads for s in block if isinstance(s, Set)]
    reads += [s.question.reads for s in block if isinstance(s, Observe)]
    if not written.issuperset(total.reads.union(*reads)):
        return None
    if prod(len(roll.die.faces) ** roll.count for roll in rolls) > most:
        return None
    found = ListedFalls(rolls, [])
    for faces in product(*(product(roll.die.faces, repeat=roll.count) for roll in rolls)):
        results = tuple(r.result([[f] for f in own]) for r, own in zip(rolls, faces, strict=True))
        slots: Slots = {step.slot: result for step, result in zip(steps, results, strict=True)}
        for step in block:
            if not isinstance(step, Chance):
                step.apply(slots)
        number = total.run(slots)
        assert isinstance(number, Numeric)
        found.falls.append((sum(faces, ()), results, number))
    return found
