"""The words of scales, and texts."""

from enum import member
from typing import NamedTuple

from rulewright.language.errors import Fault
from rulewright.language.operations.family import Family
from rulewright.language.operations.lists import to_choose_from
from rulewright.language.types import Scale
from rulewright.language.values import Data, Numeric, as_prose, as_text
from rulewright.support import limits
from rulewright.support.problems import did_you_mean


def _joined(*parts: str) -> str:
    text = "".join(parts)
    if len(text) > limits.TEXT_LENGTH:
        raise Fault(f"this text grows past the limit of {limits.TEXT_LENGTH:,} characters")
    return text


class Texts(Family):
    JOIN = member(_joined)
    STRIP = member(str.strip)
    # A number as the id of an entry.
    AS_ID = member(as_text)


class Prose(NamedTuple):
    """A value for a hole in a text, with each `old` in it as `new`."""

    old: str
    new: str
    # Words, each with its translation.
    translated: tuple[tuple[str, str], ...] = ()

    def function(self, value: Data) -> str:
        if self.translated:
            said = dict(self.translated)
            items = value if isinstance(value, tuple) else (value,)
            value = tuple(said.get(str(item), item) for item in items)
        return as_prose(value).replace(self.old, self.new)


class Rank(NamedTuple):
    """It is `implied` where words are compared, and the author wrote no rank()."""

    scale: Scale
    implied: bool

    def function(self, word: str) -> int:
        words = self.scale.words
        if word not in words:
            message = f'"{word}" is not on the scale "{self.scale.name}"'
            raise Fault(message, did_you_mean(word, words))
        return words.index(word) + 1


class Shift(NamedTuple):
    scale: Scale

    def function(self, rank: int, by: Numeric) -> str:
        if by.denominator != 1:
            raise Fault(f"a word can't move {by} steps", "Round it with floor() or ceil().")
        return self.scale.words[max(1, min(rank + int(by), len(self.scale.words))) - 1]


class ExtremeWord(NamedTuple):
    """`name` is min or max. It takes one list of words, or two words."""

    name: str
    scale: Scale

    def function(self, first: str | tuple[str, ...], *others: str) -> str:
        words = (first, *others) if isinstance(first, str) else to_choose_from(first, self.name)
        return (max if self.name == "max" else min)(words, key=self.scale.words.index)
