"""A game's glossary: its terms in order, and how to know one in running text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from rulewright.figures.text.alphabets import filed_as
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.game.reading import read_term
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
    # Where the author says that its rule is.
    see: Node | None = None
    # Those in which the word has another sense.
    phrases: tuple[str, ...] = ()

    @property
    def definition(self) -> str:
        """As Markdown."""
        return self.source.prose()

    @property
    def spelling(self) -> str:
        """A pattern, for Python and JavaScript alike, for the term or its plural."""
        return self._spelt(self.name)

    @property
    def other_senses(self) -> str:
        """The same for its phrases. Empty if it has none."""
        return "|".join(map(self._spelt, sorted(self.phrases, key=len, reverse=True)))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For `uses`, which passes over what its group matches."""
        letter = _LETTER.pattern
        skipped = f"(?<!{letter})({self.other_senses})(?!{letter})|" if self.phrases else ""
        return re.compile(skipped + self.spelling, re.IGNORECASE)

    def _spelt(self, text: str) -> str:
        words = [_SYNTAX.sub(r"\\\g<0>", word) for word in text.split()]
        return re.sub("['’]", "['’]", r"\s+".join(words)) + f"(?:{self.endings})?"

    def is_all_of(self, text: str) -> bool:
        found = self.pattern.fullmatch(text)
        return bool(found and not found.lastindex)


@dataclass(frozen=True)
class TermSource:
    """The section of a page that has a term's rule. The page's top has no anchor."""

    path: PurePosixPath
    anchor: str
    title: str


def uses(term: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Each place where a term stands in the text as a whole word, in its own sense."""
    start = 0
    while found := term.search(text, start):
        start, end = found.span()
        is_whole = not _LETTER.search(text[start - 1 : start] + text[end : end + 1])
        if is_whole and not found.lastindex:
            yield found
        start = end if is_whole else start + 1


def mentions(term: re.Pattern[str], text: str) -> bool:
    return any(uses(term, text))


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
        text, see, phrases = read_term(game.glossary[name])
        others = tuple(phrase.text() for phrase in phrases)
        terms[anchor] = GlossaryTerm(name, text, anchor, endings, see, others)
    return list(terms.values())
