"""A game's glossary: its terms in order, and how to know one in running text."""

import re
from dataclasses import dataclass
from functools import cached_property

from rulewright.figures.text.alphabets import filed_as
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.source.nodes import Node

# Only these may be escaped in a pattern that JavaScript reads too.
_SYNTAX = re.compile(r"[\\^$.*+?()\[\]{}|/]")
# Thai, Chinese, Japanese and Korean put no space between a word and what follows it.
# The class is slow to compile, so it stays out of each term's own pattern.
_LETTER = re.compile(r"[^\W\u0e00-\u0eff\u2e80-\ud7ff]")


@dataclass(frozen=True)
class GlossaryTerm:
    name: str
    source: Node
    anchor: str
    # A pattern for what its plural may add.
    endings: str

    @property
    def definition(self) -> str:
        """As Markdown."""
        return self.source.prose()

    @property
    def spelling(self) -> str:
        """A pattern, for Python and JavaScript alike, for the term or its plural."""
        words = [_SYNTAX.sub(r"\\\g<0>", word) for word in self.name.split()]
        return re.sub("['’]", "['’]", r"\s+".join(words)) + f"(?:{self.endings})?"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.spelling, re.IGNORECASE)


def mentions(term: re.Pattern[str], text: str) -> bool:
    """Whether a term stands in the text as a whole word."""
    start = 0
    while found := term.search(text, start):
        start, end = found.span()
        if not _LETTER.search(text[start - 1 : start] + text[end : end + 1]):
            return True
        start += 1
    return False


def glossary(game: Ruleset, words: Words) -> list[GlossaryTerm]:
    """The terms in alphabetical order, each with an anchor of its own."""
    terms: dict[str, GlossaryTerm] = {}
    listed = [_SYNTAX.sub(r"\\\g<0>", each) for each in words("glossary.endings").split()]
    endings = "e?s" if listed == ["s", "es"] else "|".join(sorted(listed, key=len, reverse=True))
    for name in sorted(game.glossary, key=lambda name: (filed_as(name, words.language), name)):
        if not name.strip():
            game.glossary[name].fail("this definition has no term", "Write it as Term: meaning.")
        anchor = "-".join(["term", *re.findall(r"\w+", name.lower())])
        while anchor in terms:
            anchor += "_"
        terms[anchor] = GlossaryTerm(name, game.glossary[name], anchor, endings)
    return list(terms.values())
