"""Rolling on a table while some of its rows are out of play."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rulewright.language.chance import DiceRoll, Randomizer, Shown, Throw, Thrown, Weighted
from rulewright.language.errors import Fault
from rulewright.language.pools import Dice, Die
from rulewright.language.values import Face


class Fall(NamedTuple):
    """One way in which a table's dice can fall."""

    faces: tuple[Face, ...]
    # What each of its rolls gives.
    results: tuple[Dice, ...]
    # The place of the first row that reads like the one that they pick.
    row: int


@dataclass(frozen=True, eq=False)
class TableDice:
    """It takes the rows that have come up already. With no `notation`, its faces are entries."""

    table: str
    notation: str
    rolls: tuple[DiceRoll, ...]
    falls: tuple[Fall, ...]

    def function(self, taken: tuple[int, ...]) -> "SkippingRoll":
        return _without(self, taken)


@lru_cache(maxsize=256)
def _without(dice: TableDice, taken: tuple[int, ...]) -> "SkippingRoll":
    if not (falls := [fall for fall in dice.falls if fall.row not in taken]):
        raise Fault(f'"{dice.table}" has no row left to roll')
    return SkippingRoll(dice, falls)


class SkippingRoll(Randomizer):
    """The roll that stands, once those that had to be rolled again are forgotten.

    It gives what each of its rolls gave, and then the row.
    """

    __slots__ = ("dice", "falls")

    def __init__(self, dice: TableDice, falls: list[Fall]) -> None:
        self.dice, self.falls = dice, falls

    @property
    def notation(self) -> str:
        return self.dice.notation or self.dice.table

    def in_words(self, words: Callable[..., str]) -> str:
        dice = self.dice.notation
        return words("narration.roll", dice=dice) if dice else words("narration.pick")

    def next_throw(self, thrown: Thrown) -> Throw | None:
        falls, place = self._still_open(thrown), len(thrown)
        if place == len(falls[0].faces):
            return None
        die = [roll.die for roll in self.dice.rolls for _ in range(roll.count)][place]
        faces = tuple(fall.faces[place] for fall in falls)
        is_whole = set(faces) == die.weights.keys()
        name = die.name if is_whole else f'{die.name} for the rows left on "{self.dice.table}"'
        return Throw(Die(name, faces))

    def result(self, thrown: Thrown) -> tuple[Dice | int, ...]:
        fall = self._still_open(thrown)[0]
        return (*fall.results, fall.row)

    def shown(self, thrown: Thrown) -> list[Shown]:
        left = iter(thrown)
        rolls = self.dice.rolls
        return [die for r in rolls for die in r.shown([next(left) for _ in range(r.count)])]

    def weighted(self, thrown: Thrown, serial: int, explode_limit: int) -> Weighted:
        return Weighted(dict(Counter((*f.results, f.row) for f in self._still_open(thrown))))

    def _still_open(self, thrown: Thrown) -> list[Fall]:
        faces = tuple(face for (face,) in thrown)
        return [f for f in self.falls if f.faces[: len(faces)] == faces] if faces else self.falls
