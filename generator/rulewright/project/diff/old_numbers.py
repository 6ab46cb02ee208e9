"""The sentences that still hold the number that a value or an entry's field had before."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulewright.game.model import Ruleset
from rulewright.markdown.page import Page
from rulewright.project.prose.named_numbers import (
    NUMBER,
    Amount,
    NamedNumber,
    amount_of,
    folded,
    named_numbers,
)
from rulewright.project.prose.passages import Passage, read_prose
from rulewright.support.locations import Location

_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"
_IN_WORDS = {word: Fraction(number) for number, word in enumerate(_SPELT.split())}
_TYPED = re.compile(rf"{NUMBER}|\b(?P<word>{'|'.join(_IN_WORDS)})\b", re.IGNORECASE)
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)", re.DOTALL)
# Nearly every page has these for other reasons.
_COMMON = (0, 1, 2)
_CONTEXT = 60


@dataclass(frozen=True)
class Mention:
    where: Location
    text: str
    # Whether a word of the number's name is there too.
    is_named: bool


@dataclass(frozen=True)
class OldNumber:
    name: str
    before: str
    after: str
    # The likeliest come first.
    mentions: list[Mention]


def old_numbers(old: Ruleset, new: Ruleset, pages: Iterable[Page], gm: bool) -> list[OldNumber]:
    now = {each.expression: each for each in named_numbers(new, gm=gm)}
    changed = [
        each
        for each in named_numbers(old, gm=gm)
        if each.expression in now and now[each.expression].amount != each.amount
    ]
    typed: dict[Amount | None, list[tuple[Location, str, str]]] = {}
    for page in pages if changed else ():
        prose = read_prose(page, gm=gm)
        for passage in prose.passages:
            for amount, where, text, around in _numbers_in(passage):
                if where.line not in prose.kept_lines:
                    typed.setdefault(amount, []).append((where, text, around))
    found = []
    for was in changed:
        mentions = [
            Mention(where, text, is_named)
            for where, text, around in typed.get(was.amount, ())
            if f" {was.entry}" in around
            and ((is_named := _is_named(was, around)) or was.amount not in _COMMON)
        ]
        if mentions:
            mentions.sort(key=lambda mention: not mention.is_named)
            found.append(OldNumber(was.expression, was.shown, now[was.expression].shown, mentions))
    return found


def _is_named(number: NamedNumber, around: str) -> bool:
    words = (w for name in number.names for w in name.split() if len(w) > 2 or w == name)
    return any(f" {word.removesuffix('s')}" in around for word in words)


def _numbers_in(passage: Passage) -> Iterator[tuple[Amount | None, Location, str, str]]:
    """Each number once for a sentence, with the words to show and the words to search."""
    # A comment is no part of the page, and may hold what players should not read.
    typed = _HIDDEN.sub(lambda comment: " " * len(comment[0]), passage.typed)
    for start, sentence in passage.sentences():
        around = " " + folded(f"{passage.heading} {passage.row} {passage.column} {sentence}")
        seen = set()
        for found in _TYPED.finditer(sentence):
            word = found["word"]
            amount = _IN_WORDS.get(word.lower()) if word else amount_of(found["number"])
            if amount not in seen:
                seen.add(amount)
                text = _excerpt(typed[start : start + len(sentence)], *found.span())
                label = ", ".join(filter(None, (passage.row, passage.column)))
                shown = f"{label}: {text}" if label else text
                yield amount, passage.at(start + found.start()), shown, around


def _excerpt(sentence: str, start: int, end: int) -> str:
    first = sentence.rfind(" ", 0, max(0, start - _CONTEXT)) + 1
    last = sentence.find(" ", end + _CONTEXT)
    words = " ".join(sentence[first : None if last < 0 else last].replace("**", "").split())
    return "…" * (first > 0) + words + "…" * (last >= 0)
