"""Averages that their dice don't have, as in "13 (2d8 + 3)".

Books also put dice in brackets after a level, a bonus or a number of attacks. So a number counts
as an average only if the words around it, its size or the rest of the page say that it is one.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulewright.language.errors import Fault
from rulewright.language.notation import WrittenRoll, read_roll
from rulewright.project.prose.passages import HOW_TO_KEEP, UNREAD, PageProse, Passage
from rulewright.support.problems import Problem

_DIE = r"\d{0,4}[dw]\d{1,4}!{0,2}(?:[kd][hl]\d{0,3})?"
DICE = rf"{_DIE}(?:\s*+[-+×x]\s*+(?:{_DIE}|\d{{1,3}}(?:,\d{{3}})++|\d{{1,6}}))*+"
_STATED = r"(?P<stated>\d{1,3}(?:,\d{3}){1,2}|\d{1,9}(?:[.,]\d{1,2})?)"
_AMOUNT = r"(?:hit\s+points?|hp|damage|dmg|healing|health)\b"
_BEFORE_DICE = re.compile(
    rf"(?<![\w.,/-]){_STATED}\s*+(?P<unit>{_AMOUNT})?\s*+\(\s*+(?P<dice>{DICE})\s*+\)", re.I
)
_AFTER_DICE = re.compile(
    rf"(?<![\w.,/-])(?P<dice>{DICE})\s*+(?:{_AMOUNT}\s*+)?"
    r"(?:[(,]\s*+(?:an\s+)?(?:average|avg\.?|mean)(?:\s+of|:)?|averages|has\s+an\s+average\s+of)"
    rf"\s*+{_STATED}(?=\s*+(?:{_AMOUNT}|\)|[.,;](?!\d)|$))",
    re.IGNORECASE,
)
_SAYS_SO_BEFORE = re.compile(
    rf"\b(?:{_AMOUNT}|hit\s*:|takes?|taking|deals?|regains?|heals?|average(?:\s+(?:of|is))?)"
    r"[\s:.]*$",
    re.IGNORECASE,
)
_SAYS_SO_AFTER = re.compile(rf"\s*+(?:[a-z]++\s++){{0,2}}{_AMOUNT}", re.IGNORECASE)
_IS_SOMETHING_ELSE = re.compile(
    rf"(?:[+×/#<>≤≥{UNREAD}]|\d\s*-|\d\s+(?:to|or|in|and)\s|\dx"
    r"|\b(?:levels?|lvl|lv|rank|tier|circle|step|stage|size|grade|round|turn|day|week|dc|tn|ac|cr"
    r"|hd|dice|attacks?|att?k?|appearing|range|page|p|table|chapter|room|area|roll(?:s|ed|ing)?"
    r"|results?|total|score|max|maximum|min|minimum|most|least|on|than|under|over)"
    r"(?:\s+(?:an?|of|is))?[:.]?)\s*$",
    re.IGNORECASE,
)
_LIST = re.compile(r"[\s,;]*+(?:and|or|then)?\s*+")
# With this many right averages, and few wrong ones, a page has shown how it writes them.
_HABIT = 3


@dataclass(frozen=True)
class _Average:
    passage: Passage
    found: re.Match[str]
    roll: WrittenRoll

    @property
    def digits(self) -> str:
        return re.sub(r",(?=\d{3})", "", self.found["stated"]).replace(",", ".")

    @property
    def before(self) -> str:
        start = self.found.start()
        return self.passage.text[max(0, start - 40) : start].strip() or self.passage.column

    @property
    def error(self) -> Fraction:
        return Fraction(self.digits) - self.roll.mean

    @property
    def is_right(self) -> bool:
        """Rounded either way, or raised to the 1 that is the least that most games allow."""
        last_place = Fraction(1, 10 ** len(self.digits.partition(".")[2]))
        if abs(self.error) < last_place or (self.digits in ("0", "1") and self.roll.mean < 1):
            return True
        # Books that write "hp" in small letters give a character's first die in full.
        first = self.roll.groups[0].roll.die.faces
        return self.before.endswith("hp") and abs(self.error - Fraction(len(first) - 1, 2)) < 1

    def is_meant(self, by_habit: bool) -> bool:
        if self.found.re is _AFTER_DICE or self.found["unit"]:
            return True
        if _SAYS_SO_BEFORE.search(self.before):
            return True
        if _SAYS_SO_AFTER.match(self.passage.text, self.found.end()):
            return True
        if abs(self.error) > max(2, self.roll.mean / (2 if by_habit else 4)):
            return False
        # "Might 12 (3d6)" is a score and how it was rolled.
        follows_label = re.search(r"\b[A-Z]\w*:?$", self.before)
        is_several = self.roll.groups[0].roll.count > 1 and not follows_label
        return by_habit or is_several or bool(self.roll.modifier)


def written_roll(text: str) -> WrittenRoll | None:
    """None for what is not dice, or is a d66, which may be two dice or one."""
    try:
        roll = read_roll(text.lower().replace("w", "d").replace(",", ""))
    except Fault:
        return None
    return roll if roll.groups and not re.search(r"[dwDW]666?\b", text) else None


def wrong_averages(prose: PageProse) -> Iterator[Problem]:
    averages = [each for passage in prose.passages for each in _averages(passage)]
    wrong = [each for each in averages if not each.is_right]
    by_habit = len(averages) - len(wrong) >= _HABIT * max(1, len(wrong))
    for each in (each for each in wrong if each.is_meant(by_habit)):
        dice, mean = " ".join(each.found["dice"].split()), each.roll.mean
        shown = f"{float(mean):.2f}".rstrip("0").removesuffix(".")
        message = f"the average of {dice} is {shown}, not {each.found['stated']}"
        right = shown if "." in each.digits else max(1, math.floor(mean))
        fix = f"Write {right}, or change the dice. {HOW_TO_KEEP}"
        yield Problem(each.passage.at(each.found.start("stated")), message, fix, "warning")


def _averages(passage: Passage) -> Iterator[_Average]:
    for pattern in (_BEFORE_DICE, _AFTER_DICE):
        passed_over = 0
        for found in pattern.finditer(passage.text):
            if not (roll := written_roll(found["dice"])):
                continue
            average = _Average(passage, found, roll)
            sign = _IS_SOMETHING_ELSE.search(average.before)
            # With the word "average" there, only a longer sum could mislead.
            is_other = sign and not (pattern is _AFTER_DICE and sign[0][0].isalpha())
            # "Levels 5 (2d6), 9 (3d6) and 13 (4d6)" are all levels.
            if is_other or (
                passed_over and _LIST.fullmatch(passage.text, passed_over, found.start())
            ):
                passed_over = found.end()
            else:
                yield average
