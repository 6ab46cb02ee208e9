"""Labels and values as they stand in a sentence."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.types import Type


class Grammar:
    """A label loses its capital, unless the game's own sentences give that word one."""

    def __init__(self, rules_text: str, words: Words) -> None:
        self.words = words
        self._text = rules_text
        self._proper = _capitalised_in(rules_text)

    def label(self, label: str) -> str:
        if " " in label and f" {label.title()}" in self._text:
            return label.title()
        first = re.match(r"\w*", label)
        word = first[0] if first else ""
        is_kept = word in self._proper or not word[1:].islower()
        return label if is_kept or self.words("phrase.nouns") != "small" else _uncapitalised(label)

    def owned(self, owner: str, label: str) -> str:
        """Such as "Wren’s charm", or "the charm" with no owner."""
        name = self.label(label)
        if not owner:
            has_article = name.lower().startswith(self.words("phrase.the", name="").lower())
            return name if has_article else self.words("phrase.the", name=name)
        which = "phrase.of_plural" if owner.endswith("s") else "phrase.of"
        return self.words(which, owner=owner, name=name)

    def agreeing(self, phrase: str, label: str, /, **values: object) -> str:
        """The phrase has a form for a plural, such as "pouches" or "favors owed"."""
        head = re.split(r" (?:of|in|on|at|for|to|this|that) ", label.lower())[0].split()
        endings, others = (self.words(f"phrase.{key}").split() for key in ("plural", "singular"))
        is_plural = any(w.endswith(tuple(endings)) and not w.endswith(tuple(others)) for w in head)
        return self.words(f"{phrase}_plural" if is_plural else phrase, **values)

    def value(self, value: object, kind: Type | None, rule: Rule | None = None) -> str:
        if isinstance(value, tuple) and isinstance(kind, types.ListOf) and value:
            return self.listed([self.value(item, kind.item, rule) for item in value])
        text = shown(value, kind, self.words, rule)
        if isinstance(kind, types.Scale | types.OneOf) or value == ():
            return self.label(text)
        return self.words("phrase.quoted", text=text) if isinstance(kind, types.Text) else text

    def listed(self, items: Sequence[str], joint: str = "and") -> str:
        if len(items) < 2:
            return "".join(items)
        return self.words(f"phrase.{joint}", first=", ".join(items[:-1]), second=items[-1])


def as_sentence(text: str) -> str:
    """With a capital, and with no second full stop after a quotation that has its own."""
    return re.sub(r"([.!?]”)\.$", r"\1", text[:1].upper() + text[1:])


def _uncapitalised(label: str) -> str:
    return label[:1].lower() + label[1:]


@lru_cache(maxsize=16)
def _capitalised_in(text: str) -> frozenset[str]:
    """The words that have a capital in the middle of a sentence, leaving out headings."""
    prose = re.sub(r"\b(?:label|title|subtitle|section):.*|(?m:^\s*#.*)", "", text)
    return frozenset(re.findall(r"(?<=[a-z}`] )[A-Z]\w+", prose))
