"""Where a played rule's dice come from: a list that was given, or chance."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.game.values import read_scalar
from rulewright.language.chance import Randomizer, Throw, Thrown
from rulewright.language.pools import Die
from rulewright.language.values import Face, as_prose
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, RulewrightError, did_you_mean, fail


def read_dice(node: Node) -> tuple[Face, ...]:
    """A list of faces, or text such as `3,5`. `00` is 100, and a Fate die may be + or -."""
    if isinstance(node.value, list):
        texts = [item.text() for item in node.value]
    else:
        text = node.text().strip("[] ")
        texts = [part.strip() for part in text.split(",")] if "," in text else text.split()
    return tuple(_face(text, node) for text in texts)


def _face(text: str, node: Node) -> Face:
    if special := {"00": 100, "+": 1, "-": -1, "−": -1}.get(text):
        return special
    return int(read_scalar(text, node)) if re.fullmatch(r"[-+−–]?[0-9]+", text) else text


class OutOfDice(RulewrightError):
    """The given dice ran out, with this throw still to come."""

    throw: Throw


class Purpose(NamedTuple):
    """What a roll is for."""

    # The records or items that it is about, unless the inputs say it all.
    subject: str = ""
    step: str = ""

    def label(self, one_step: bool = False) -> str:
        """Where only one step of a rule rolls, a subject is enough."""
        return self.subject if one_step and self.subject else " ".join(filter(None, self))


class DiceSource:
    def __init__(self) -> None:
        self.used: list[Face] = []
        # Of the roll under way, where the player keeps track of that.
        self.purpose = Purpose()

    def draw(self, throw: Throw) -> Face:
        raise NotImplementedError

    def chain(self, throw: Throw) -> list[Face]:
        """One die's face, followed by the extra rolls that it earns."""
        faces = [self.draw(throw)]
        while throw.explodes and faces[-1] == throw.die.top and len(faces) <= limits.STEPS_PLAYED:
            faces.append(self.draw(throw))
        return faces

    def thrown(self, source: Randomizer) -> Thrown:
        thrown: list[list[Face]] = []
        while throw := source.next_throw(thrown):
            thrown.append(self.chain(throw))
        return thrown


class RandomDice(DiceSource):
    def __init__(self, chance: random.Random) -> None:
        super().__init__()
        self.chance = chance

    def draw(self, throw: Throw) -> Face:
        # Of Python's random numbers, only random() is promised to repeat in later versions.
        faces = throw.die.faces
        self.used.append(faces[int(self.chance.random() * len(faces))])
        return self.used[-1]


class GivenDice(DiceSource):
    def __init__(self, faces: Sequence[Face], where: Location | None) -> None:
        super().__init__()
        self.faces = faces
        self.where = where

    @property
    def left(self) -> int:
        return len(self.faces) - len(self.used)

    def draw(self, throw: Throw) -> Face:
        die, place = throw.die, len(self.used)
        if place == len(self.faces):
            so_far = f"after {as_prose(tuple(self.faces[-12:]))}" if place else "and none is given"
            what = "draws from a pile" if die.name == "draw" else f"rolls a {die.name}"
            message = f"too few dice: the rule {what} {so_far}"
            error = OutOfDice(Problem(self.where, message, "List every die, in the order rolled."))
            error.throw = throw
            raise error
        face = self.faces[place]
        if face not in die.weights:
            face = _respelt(face, die)
        if face not in die.weights and die.name == "draw":
            message = f"the pile holds no {face} to draw (number {place + 1} of those given)"
            fix = did_you_mean(str(face), map(str, die.weights))
            fail(self.where, message, "It has been drawn already." if face in self.used else fix)
        if face not in die.weights:
            shown = as_prose(tuple(die.weights))
            if len(die.weights) > 12 and die.name != "d66":
                shown = f"{min(die.faces)} to {die.top}"
            message = f"a {die.name} can't show {face} (die {place + 1} of those given)"
            fail(self.where, message, f"Its faces are {shown}.")
        self.used.append(face)
        return face

    def finish(self) -> None:
        if self.left:
            message = f"too many dice: {len(self.faces)} given, but the rule rolls {len(self.used)}"
            spare = as_prose(tuple(self.faces[len(self.used) :][:12]))
            fail(self.where, message, f"Nothing uses {spare}.")


def _respelt(face: Face, die: Die) -> Face:
    """A word or an id may be all digits, and an entry's later copies go by ambush_2 and onward."""
    id_, _, number = str(face).rpartition("_")
    is_copy = die.label and number.isdecimal() and id_ in die.weights
    if str(face) in die.weights or is_copy:
        return str(face) if str(face) in die.weights else id_
    if not (die.label and die.name == "draw"):
        return face
    # Nobody at the table knows which copy they drew.
    pattern = re.compile(rf"{re.escape(str(face))}_\d+")
    copies = [str(each) for each in die.weights if pattern.fullmatch(str(each))]
    return min(copies) if len(set(map(die.label, copies))) == 1 else face


class LabelledDice(DiceSource):
    """Dice given by purpose, or by its subject alone. None is ever used for anything else."""

    _WHY = "If an earlier event or a rule has changed, roll what is missing and drop what is spare."

    def __init__(self, node: Node, one_step: bool) -> None:
        super().__init__()
        self._where, self._one_step = node.where, one_step
        self._given = {
            label: GivenDice(read_dice(faces), faces.key_where)
            for label, faces in node.entries().items()
        }

    def draw(self, throw: Throw) -> Face:
        labels = (self.purpose.label(), self.purpose.subject)
        label = next((label for label in labels if label in self._given), None)
        if label is None or not self._given[label].left:
            what = f'another {throw.die.name} for "{label}"'
            if label is None:
                what = f'a {throw.die.name} for "{self.purpose.label(self._one_step)}"'
            recorded = ", ".join(f'"{each}"' for each in self._given) or "nothing"
            fix = f"The dice here were rolled for {recorded}.\n{self._WHY}"
            fail(self._where, f"the rule rolls {what}, and none is recorded for that", fix)
        self.used.append(self._given[label].draw(throw))
        return self.used[-1]

    def finish(self) -> None:
        for label, given in self._given.items():
            if given.left:
                spare = as_prose(tuple(given.faces[len(given.used) :][:12]))
                message = f'{spare} was rolled for "{label}", but the rule makes no such roll'
                fail(given.where, message, self._WHY)
