"""The dice that a Markdown table's header names, alone or among words."""

import re

from rulewright.figures.text.words import Words
from rulewright.game.ranges import with_hyphens
from rulewright.source.nodes import Node

_TERM = r"\d{0,4}d(?:\d{1,5}|f|%)!{0,2}(?:[kd][hl]\d{0,4})?"
ROLL = re.compile(rf"{_TERM}(?:\s*[-+−×*]\s*(?:{_TERM}|\d{{1,9}}))*", re.IGNORECASE)

_AMONG_WORDS = re.compile(rf"(?<![a-z\d]){ROLL.pattern}(?![a-z\d])", re.IGNORECASE)
_NOT_SHOWN = re.compile(r"<[^<>]*>|(?<=\])\([^()]*\)")
# With one of these, what is looked up is not the total of the dice, so its odds are unknown.
_MORE_THAN_DICE = re.compile(
    r"[+±×]|\0\s*[/÷x]\s*\d|\d[-\s]*\0|\b(?:plus|minus|(?:dis)?advantage|highest|lowest)\b"
    r"|\b(?:vorteil|nachteil|höchste|niedrigste)",
    re.IGNORECASE,
)
_SAYS_ROLL = re.compile(r"\broll\b|\bdice:|\bw(?:urf|ürfle)\b", re.IGNORECASE)


def bare(cell: Node) -> str:
    return cell.text().strip("*_` \t\N{NO-BREAK SPACE}")


def with_d(text: str, words: Words) -> str:
    """Only the project's language says that the W of W6 means dice."""
    letter = re.escape(words("dice.letter"))
    own = rf"(?<![^\W\d]){letter}(?=[0-9%])"
    return text if letter == "d" else re.sub(own, "d", text, flags=re.IGNORECASE)


def in_d(cell: Node, words: Words) -> Node:
    """The cell itself, unless it holds such dice."""
    text = with_d(cell.text(), words)
    return (
        cell
        if text == cell.text()
        else Node(text, cell.source, cell.line, cell.column, cell.end, cell.style)
    )


def is_roll(cell: Node) -> bool:
    """Whether it is dice and nothing else."""
    return bool(ROLL.fullmatch(bare(cell)))


def roll_in(cell: Node) -> str:
    """Its one roll, whatever words stand around that. Empty if it has none, or several."""
    if is_roll(cell):
        return bare(cell)
    text = with_hyphens(_NOT_SHOWN.sub(" ", bare(cell)))
    rolls = _AMONG_WORDS.findall(text)
    is_all = len(rolls) == 1 and not _MORE_THAN_DICE.search(_AMONG_WORDS.sub("\0", text))
    return str(rolls[0]) if is_all else ""


def says_roll(cell: Node) -> bool:
    return bool(_SAYS_ROLL.search(cell.text()))


def has_own_words(cell: Node) -> bool:
    """The `dice:` of Obsidian's Dice Roller is an order to that plugin, not words to show."""
    return not (is_roll(cell) or bare(cell).lower().startswith("dice:"))
