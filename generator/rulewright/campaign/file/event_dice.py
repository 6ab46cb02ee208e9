"""An event's `dice`: a list in the order rolled, or by what each was rolled for."""

from rulewright.campaign.file.editing import inline
from rulewright.campaign.file.reading import Event
from rulewright.engine.action import Action
from rulewright.engine.analysis.dice_order import may_drift, rolls_at_one_step
from rulewright.engine.interpret.choices import Chooser
from rulewright.engine.interpret.dice_labels import PurposePlayer
from rulewright.engine.interpret.dice_source import LabelledDice
from rulewright.engine.interpret.play import Resolution, play, read_dice
from rulewright.language.values import Face
from rulewright.support.problems import Problem


def play_recorded(action: Action, event: Event) -> Resolution:
    dice = event.keys.get("dice")
    if not (dice and isinstance(dice.value, dict)):
        return play(action, read_dice(dice) if dice else (), dice_where=(dice or event).where)
    source = LabelledDice(dice, rolls_at_one_step(action.rule))
    chooser = Chooser(action)
    frame = PurposePlayer(source, chooser).played().frame
    source.finish()
    chooser.finish()
    return Resolution(action, tuple(source.used), frame, tuple(chooser.made), tuple(chooser.picks))


def to_record(resolution: Resolution) -> object:
    """A plain list, wherever no correction to an earlier event could shift it."""
    if _may_shift(resolution, expects_outcome=True):
        return _labelled(resolution)
    return list(resolution.dice)


def drift_warning(event: Event, resolution: Resolution) -> Problem | None:
    dice, expect = event.keys.get("dice"), event.keys.get("expect")
    if not dice or isinstance(dice.value, dict):
        return None
    if not _may_shift(resolution, expects_outcome=bool(expect and "outcome" in expect.entries())):
        return None
    message = "these dice don't say what they were rolled for, so correcting an earlier event "
    message += "could shift them unnoticed"
    fix = "This is how they fall now. If that is right, write it in their place:\n"
    fix += f"dice: {inline(_labelled(resolution))}"
    return Problem(dice.key_where, message, fix, "warning")


def _may_shift(resolution: Resolution, expects_outcome: bool) -> bool:
    action, outcome = resolution.action, resolution.outcome if expects_outcome else None
    return bool(resolution.dice and action.world) and may_drift(action.rule, outcome)


def _labelled(resolution: Resolution) -> dict[str, Face | list[Face]]:
    one_step = rolls_at_one_step(resolution.action.rule)
    found: dict[str, list[Face]] = {}
    for purpose, face in zip(resolution.followed().purposes, resolution.dice, strict=True):
        found.setdefault(purpose.label(one_step), []).append(face)
    # A word stays in its brackets, since a space would part it in two.
    return {
        label: faces[0] if len(faces) == 1 and isinstance(faces[0], int) else faces
        for label, faces in found.items()
    }
