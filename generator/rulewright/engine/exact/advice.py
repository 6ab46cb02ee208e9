"""The best choice for a rule that is being played."""

from collections.abc import Iterator

from rulewright.engine.analysis.rewriting import continuation
from rulewright.engine.errors import Work
from rulewright.engine.exact.workings import planning, prepared, workings_of
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.game.model import Ruleset
from rulewright.language.instructions import AIM, Choose, Procedure
from rulewright.language.runner import Frame


def best_option(game: Ruleset, rule: Procedure, step: Choose, frame: Frame) -> int:
    """Its place among the step's options."""
    known = workings_of(game).continuations
    if step not in known:
        known[step] = continuation(rule.body, step) or ()
    start = dict(_slots_in(frame))
    ready = prepared(game, known[step], start, AIM)
    with planning(game, rule, step.where, Work()) as planner:
        planner.given = GivenDice((), None)
        best = planner.graph(ready.block, frozenset()).best_option(ready.slots(start))
    options = step.options_in(frame)
    if classes := ready.classes:
        options = tuple(classes.standing_in(step.slot, option) for option in options)
    return options.index(best)


def _slots_in(frame: Frame, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Exact odds have a slot for each part of a rule's result."""
    for slot, value in frame.items():
        if isinstance(value, Frame):
            yield from _slots_in(value, f"{prefix}{slot}.")
        else:
            yield prefix + slot, value
