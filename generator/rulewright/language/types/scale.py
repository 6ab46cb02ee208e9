"""A scale: a game's own words, from lowest to highest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulewright.language.types.appearance import Drawing, Wording, label_of
from rulewright.language.types.base import Graded, ValueType
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, did_you_mean

_LONGEST_LADDER = 12


@dataclass(frozen=True)
class Scale(Graded):
    name: str
    words: tuple[str, ...]
    # Only of the words that a translation has others for.
    labels: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)

    sort = "word"
    is_word = True
    is_checked = True

    @property
    def noun(self) -> str:
        return f'a word of the scale "{self.name}"'

    @property
    def takes(self) -> str:
        return f"one of {', '.join(self.words)}"

    @property
    def declaration(self) -> str:
        return self.name

    def read(self, node: Node, problems: Problems) -> str:
        if reason := self.misfit(word := node.text()):
            node.fail(f'"{word}" is {reason}', did_you_mean(word, self.words))
        return word

    def read_between(self, node: Node) -> Sequence[Data] | None:
        words = self.words
        low, high = (end.strip() for end in node.text().split("..", 1))
        if node.text() in words or not {low, high} <= {*words, ""}:
            return None
        return words[words.index(low) if low else 0 : words.index(high) + 1 if high else None]

    def _accepts(self, found: ValueType) -> bool:
        return found.is_word

    def misfit(self, value: Data) -> str | None:
        return None if value in self.words else f'not on the scale "{self.name}"'

    @property
    def every(self) -> tuple[str, ...]:
        return self.words

    @property
    def steps(self) -> int:
        return len(self.words)

    def level(self, value: Data) -> int:
        return self.words.index(value)

    def at_level(self, level: int) -> str:
        return self.words[level]

    def levels_around(self, low: int, high: int, most: int) -> range:
        return range(self.steps) if self.steps <= most else range(low, high + 1)

    def shown(self, value: object, wording: Wording) -> str:
        if not isinstance(value, str):
            return super().shown(value, wording)
        return self.labels.get(value) or word_label(value)

    def printed(self, value: Data) -> str:
        return self.labels.get(str(value)) or word_label(str(value))

    @property
    def forms(self) -> list[str]:
        return ["box", "ladder"]

    @property
    def fits_a_ladder(self) -> bool:
        return self.steps <= _LONGEST_LADDER

    def drawing(self, value: Data | None, form: str) -> Drawing:
        if form == "ladder" or (not form and self.fits_a_ladder):
            return Drawing(
                "ladder", items=[(self.printed(word), word == value) for word in self.words]
            )
        return super().drawing(value, form)


def word_label(word: str) -> str:
    """The name of a die, such as d6, takes no capital."""
    return word if re.fullmatch(r"d\d+", word) else label_of(word)


def read_scale(name: str, node: Node) -> Scale:
    words: list[str] = []
    for item in node.items():
        word = item.text() if item.value is not None else item.written
        if not word or word in words:
            item.fail(f'"{word}" is on this scale twice' if word else "this word is empty")
        words.append(word)
    if not words:
        node.fail(f'the scale "{name}" has no words', "List them in order: [low, middle, high].")
    return Scale(name, tuple(words))
