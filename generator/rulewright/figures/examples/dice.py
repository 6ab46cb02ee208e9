"""Rolled dice as they are drawn and spoken."""

from dataclasses import dataclass

from rulewright.engine.interpret.trace import Rolled
from rulewright.figures.text.numbers import number
from rulewright.figures.text.words import Words
from rulewright.language.chance import Shown
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Face

_SOLIDS = {"d4", "d6", "d8", "d10", "d12", "d20"}
_FATE = {-1: "−", 0: "", 1: "+"}
_MOST_DIGITS = 3


@dataclass(frozen=True)
class ShownDie:
    label: str
    # One of the solids, "square", or "word" for a face that is too long for a die.
    shape: str
    spoken: str
    kept: bool = True
    # The further roll of a die that exploded.
    extra: bool = False


def dice_of(rolled: Rolled, words: Words) -> tuple[ShownDie, ...]:
    return tuple(drawn(d.die.name, _face(d), d.kept, d.extra, words) for d in rolled.dice)


def _face(shown: Shown) -> Face:
    return shown.die.label(str(shown.face)) if shown.die.label else shown.face


def drawn(name: str, face: Face, kept: bool, extra: bool, words: Words) -> ShownDie:
    """`name` is the kind of die, such as d20."""
    label = spoken = label_of(face) if isinstance(face, str) else number(face, words)
    shape = name if name in _SOLIDS else "square"
    if isinstance(face, str) or len(label) > _MOST_DIGITS:
        shape = "word"
    elif name == "dF":
        label = _FATE[face]
    if extra:
        spoken = words("narration.extra", face=spoken)
    if not kept:
        spoken = words("narration.dropped", face=spoken)
    return ShownDie(label, shape, spoken, kept, extra)
