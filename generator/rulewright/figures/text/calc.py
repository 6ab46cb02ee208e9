"""What a `calc:` prints, and an author's Markdown as plain text with those filled in."""

import re
from dataclasses import dataclass
from fractions import Fraction

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulewright.engine.calculation import calculate
from rulewright.figures.text.labels import rule_behind, shown
from rulewright.figures.text.numbers import exact, percent
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.language.types import MarkdownText
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

_MARKDOWN = MarkdownIt()
_NO_HTML = MarkdownIt(options_update={"html": False})
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")


@dataclass(frozen=True)
class Calc:
    text: str
    # Empty unless the value is a fraction.
    exact: str
    cut_off: Fraction


def worked_out(game: Ruleset, node: Node, words: Words, *, is_quoted: bool = False) -> Calc:
    """One that `is_quoted` stands in a field's text, which might be the very one that it names."""
    found = calculate(game, node)
    value = found.value
    text = shown(value, found.type, words, rule_behind(found.type, game))
    if isinstance(text, MarkdownText) and not is_quoted:
        text = field_as_plain(text, game, words)
    if isinstance(value, int | Fraction) and found.is_chance:
        text = percent(value, words)
    fraction = exact(value) if isinstance(value, Fraction) and value.denominator != 1 else ""
    mark = words("calc.cut_off_mark") * bool(found.cut_off)
    return Calc(mark + text, fraction, found.cut_off)


def field_as_plain(text: str, game: Ruleset, words: Words) -> str:
    """For the middle of a sentence. HTML in it stays text."""
    return _plain(_NO_HTML, _WIKI_LINK.sub(r"\1", text), game, words)


def as_plain(markdown: str, game: Ruleset, words: Words) -> str:
    """For a terminal, or a label."""
    return _plain(_MARKDOWN, markdown, game, words)


def _plain(reader: MarkdownIt, markdown: str, game: Ruleset, words: Words) -> str:
    def seen(token: Token) -> str:
        if token.type == "code_inline" and token.content.startswith("calc:"):
            try:
                node = Node.typed(token.content.removeprefix("calc:"))
                return worked_out(game, node, words, is_quoted=reader is _NO_HTML).text
            except RulewrightError:
                # The page that shows this text reports it, with its place.
                return token.content
        return {"html_inline": "", "softbreak": " ", "hardbreak": " "}.get(
            token.type, token.content
        )

    tokens = reader.parseInline(markdown)[0].children or []
    return " ".join("".join(map(seen, tokens)).split())
