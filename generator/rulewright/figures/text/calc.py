"""What a `calc:` prints, and an author's Markdown as plain text with those filled in."""

from dataclasses import dataclass
from fractions import Fraction

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulewright.engine.calculation import calculate
from rulewright.figures.text.labels import rule_behind, shown
from rulewright.figures.text.numbers import exact, percent
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

_MARKDOWN = MarkdownIt()


@dataclass(frozen=True)
class Calc:
    text: str
    # Empty unless the value is a fraction.
    exact: str
    cut_off: Fraction


def worked_out(game: Ruleset, node: Node, words: Words) -> Calc:
    found = calculate(game, node)
    value = found.value
    text = shown(value, found.type, words, rule_behind(found.type, game))
    if isinstance(value, int | Fraction) and found.is_chance:
        text = percent(value, words)
    fraction = exact(value) if isinstance(value, Fraction) and value.denominator != 1 else ""
    mark = words("calc.cut_off_mark") * bool(found.cut_off)
    return Calc(mark + text, fraction, found.cut_off)


def as_plain(markdown: str, game: Ruleset, words: Words) -> str:
    """For a terminal, or a label."""

    def seen(token: Token) -> str:
        if token.type == "code_inline" and token.content.startswith("calc:"):
            try:
                return worked_out(game, Node.typed(token.content.removeprefix("calc:")), words).text
            except RulewrightError:
                # The page that shows this text reports it, with its place.
                return token.content
        return {"html_inline": "", "softbreak": " ", "hardbreak": " "}.get(
            token.type, token.content
        )

    tokens = _MARKDOWN.parseInline(markdown)[0].children or []
    return " ".join("".join(map(seen, tokens)).split())
