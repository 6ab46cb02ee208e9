"""A roll as books write it, such as 2d6 + 1: reading it, its mean, and rolling it."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import comb
from typing import NamedTuple

from rulewright.language import pools
from rulewright.language.chance import DiceRoll, Randomizer, Shown, Throw, Thrown, Weighted
from rulewright.language.errors import Fault
from rulewright.language.pools import SPECIAL_DICE, Die
from rulewright.language.values import Numeric, simplest
from rulewright.support import limits

_NUMBER = f"[0-9]{{1,{limits.NUMBER_DIGITS}}}"
_KEEP = re.compile(rf"(kh|kl|dh|dl|k)({_NUMBER})?")
_TERM = re.compile(
    rf" ?(?P<sign>[-+]?) ?(?:(?P<count>{_NUMBER})? ?[dw](?P<die>{_NUMBER}|f|%)(?P<explode>!{{0,2}})"
    rf"(?P<keeps>(?:{_KEEP.pattern})*)(?: ?[x×*] ?(?P<times>{_NUMBER}))?|(?P<number>{_NUMBER}))"
)
# As bestiaries have it: 13 (2d8 + 4).
_AFTER_ITS_MEAN = re.compile(rf"({_NUMBER}) \((.+)\)")
_FLIPPED = {"kh": "kl", "kl": "kh", "dh": "dl", "dl": "dh"}
_HOW = "Write one such as d6, 2d6 + 1, 4d6kh3 or 3."
_IN_A_RULE = "Write such a roll in a rule, and keep only its numbers in fields."


class DiceGroup(NamedTuple):
    """Dice of one kind. `times` is -1 for dice that are taken away."""

    roll: DiceRoll
    times: int

    @property
    def counted(self) -> DiceRoll:
        """The same dice, with what each face adds to the total in its place."""
        roll, times = self
        if times == 1:
            return roll
        die = Die(roll.die.name, tuple(int(face) * times for face in roll.die.faces))
        keeps = tuple((_FLIPPED[mode] if times < 0 else mode, n) for mode, n in roll.keeps)
        return DiceRoll(roll.count, die, roll.explode, keeps)


class WrittenRoll(Randomizer):
    """Its result is a pool. Its total is the sum of that pool, plus `modifier`."""

    __slots__ = ("_counted", "_mean", "groups", "modifier", "text")

    def __init__(self, text: str, groups: list[DiceGroup], modifier: int) -> None:
        self.text, self.groups, self.modifier = text, groups, modifier
        self._counted = [group.counted for group in groups]
        self._mean: Numeric | None = None

    @property
    def mean(self) -> Numeric:
        if self._mean is None:
            self._mean = simplest(sum(map(_mean_of, self._counted), self.modifier))
        return self._mean

    @property
    def notation(self) -> str:
        return self.text

    @property
    def expression(self) -> str:
        """As a rule would write it."""
        terms = [
            f"{'-' if times < 0 else '+'} {roll.notation}" + f" * {abs(times)}" * (abs(times) > 1)
            for roll, times in self.groups
        ]
        terms += [f"{self.modifier:+}"] * bool(self.modifier or not terms)
        return " ".join(terms).removeprefix("+").strip()

    @property
    def is_fixed(self) -> bool:
        return not self.groups

    def in_words(self, words: Callable[..., str]) -> str:
        return words("narration.roll", dice=self.text)

    def next_throw(self, thrown: Thrown) -> Throw | None:
        throws = (group.roll.next_throw(own) for group, own in self._shares(thrown))
        return next(filter(None, throws), None)

    def result(self, thrown: Thrown) -> pools.Dice:
        return pools.join(*(roll.result(own) for roll, own in self._as_counted(thrown)))

    def shown(self, thrown: Thrown) -> list[Shown]:
        return [die for group, own in self._shares(thrown) for die in group.roll.shown(own)]

    def weighted(self, thrown: Thrown, serial: int, explode_limit: int) -> Weighted:
        parts: list[pools.Dice] = []
        cut_offs = []
        for place, (roll, own) in enumerate(self._as_counted(thrown)):
            (pool,), cut_off = roll.weighted(own, serial + place, explode_limit)
            assert isinstance(pool, pools.Dice)
            parts.append(pool)
            cut_offs += [cut_off] if cut_off else []
        return Weighted({pools.join(*parts): 1}, sum(cut_offs, Fraction(0)) or None)

    def _shares(self, thrown: Thrown) -> Iterator[tuple[DiceGroup, Thrown]]:
        start = 0
        for group in self.groups:
            yield group, thrown[start : start + group.roll.count]
            start += group.roll.count

    def _as_counted(self, thrown: Thrown) -> Iterator[tuple[DiceRoll, Thrown]]:
        for roll, (group, own) in zip(self._counted, self._shares(thrown), strict=True):
            yield roll, [[int(face) * group.times for face in chain] for chain in own]


@lru_cache(maxsize=4096)
def read_roll(text: str) -> WrittenRoll:
    """Raises a `Fault` for any other text."""
    if len(text) > limits.ROLL_LENGTH:
        raise Fault(f"this roll is over the limit of {limits.ROLL_LENGTH} characters", _HOW)
    tidy = " ".join(text.split())
    if stated := _AFTER_ITS_MEAN.fullmatch(tidy):
        roll = read_roll(stated[2])
        if not roll.mean - 1 < int(stated[1]) < roll.mean + 1:
            fix = f"Its mean is {float(roll.mean):g}. Mend the number, or write only the roll."
            raise Fault(f"{stated[1]} is not the mean of {stated[2]}", fix)
        return roll
    plain = re.sub("[−–]", "-", tidy.lower())
    groups: list[DiceGroup] = []
    modifier = place = numbers = 0
    while place < len(plain) or not place:
        term = _TERM.match(plain, place)
        if not term or (place and not term["sign"]):
            raise Fault(f'"{tidy}" is not a roll', _HOW)
        place, sign = term.end(), -1 if term["sign"] == "-" else 1
        if term["number"]:
            modifier, numbers = modifier + sign * int(term["number"]), numbers + 1
        else:
            groups.append(_group(term, sign * int(term["times"] or 1)))
    if not groups and numbers > 1:
        # Older books give 2d4 as 2-8, which must not be taken for −6.
        raise Fault(f'"{tidy}" is not a roll', "Write the dice that give it, such as 2d4 for 2–8.")
    if (count := sum(group.roll.count for group in groups)) > limits.DICE:
        raise Fault(f"{count:,} dice are over the limit of {limits.DICE:,}", "Roll fewer dice.")
    return WrittenRoll(tidy, [each for each in groups if each.roll.count], modifier)


def _group(term: re.Match[str], times: int) -> DiceGroup:
    count, explode, size = int(term["count"] or 1), term["explode"], term["die"].upper()
    die = SPECIAL_DICE.get(size) or pools.sided(int(size))
    keeps = tuple(
        ("kh" if mode == "k" else mode, int(n or 1)) for mode, n in _KEEP.findall(term["keeps"])
    )
    if not times:
        raise Fault("dice can't be multiplied by 0", _HOW)
    if explode and len(die.weights) == 1:
        raise Fault(f"a {die.name} always shows its top face, so it would explode for ever")
    if explode and (keeps or times < 0):
        raise Fault("here, dice that explode can't be kept, dropped or taken away", _IN_A_RULE)
    if keeps and count * len(die.faces) > limits.KEPT_FACES:
        message = f"the dice to keep from have more faces than the limit of {limits.KEPT_FACES:,}"
        raise Fault(message, _IN_A_RULE)
    return DiceGroup(DiceRoll(count, die, explode, keeps), times)


def _mean_of(roll: DiceRoll) -> Fraction:
    count, sides = roll.count, len(roll.die.faces)
    faces = sorted(map(int, roll.die.faces))
    if not roll.keeps:
        # Each top face earns another roll, which makes a geometric series.
        return Fraction(count * sum(faces), sides - bool(roll.explode))
    skip, take = 0, count
    for mode, amount in roll.keeps:
        skipped, take = pools.window(take, mode, amount)
        skip += skipped
    # Each step up from one face to the next adds to every kept die that is above it.
    weighted = sum(
        (high - low)
        * min(above - skip, take)
        * comb(count, above)
        * (sides - below) ** above
        * below ** (count - above)
        for below, (low, high) in enumerate(pairwise(faces), 1)
        for above in range(skip + 1, count + 1)
    )
    return take * faces[0] + Fraction(weighted, sides**count)
