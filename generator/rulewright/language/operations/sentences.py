"""Fitting what was rolled into a sentence of Markdown. roll-button.js does the same on the site."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, member
from typing import NamedTuple

from rulewright.language.operations.family import Family
from rulewright.language.operations.words import Texts
from rulewright.support.patterns import LazyPattern

# These four are in roll-button.js too, letter for letter.
SPELT_OUT = LazyPattern(r"^(?:([FHLMNRSX][B-DF-HJ-NP-TV-XZ]*|x(?=-))|U[A-Z]{0,2})(?![A-Za-z'’])")
TAKES_AN = LazyPattern(
    r"^(?:8|1[18](?:[0-9]{3})*(?![0-9])|h(?:our|onest|onou?r|eir)|[aiæœø]|e(?![uw])"
    r"|o(?!nce|ne(?![ri])|uija)|u(?![bfgklrstv][aeiou]|kr|nanim|ni(?![nmd]|ss|ro|ll|gn)))",
    re.IGNORECASE,
)
SMALL_WORD = LazyPattern(r"^(?:an?|and|as|at|but|by|for|from|in|of|on|or|the|to|with)$")
SENTENCE_END = LazyPattern(r"[.!?。！？][\u0022'”’)]*$")

# Code, where a link goes, a tag or an entity: the case of these must stay as it is.
_NOT_WORDS = LazyPattern(r"(`[^`]*`|(?<=\])\([^()]*\)|<[^<>]*>|&#?\w+;)")
_LETTER = LazyPattern(r"[^\W_]")
_WORD = LazyPattern(r"[^\W_]+(?:['’-][^\W_]+)*")
_MARKUP = LazyPattern(r"[\\`*_\[\]<{}~^|$]|&(?=#?\w+;)|=(?==)|\+(?=\+)|:(?=\w+:|//)")
_CALC_OR_HTML = LazyPattern(r"` *calc:[^`]*`|[<{]|\](?=[(:]\s*([^)]{0,200}))")
_RUNS_CODE = LazyPattern(r"(?:javascript|vbscript|data):", re.IGNORECASE)


class Fit(Enum):
    """A place in a sentence that depends on the words after it. Its value is its usual text."""

    ARTICLE = "a"
    CAPITAL_ARTICLE = "A"
    CAPITAL = ""

    def before(self, rest: str) -> str:
        if self is Fit.CAPITAL:
            return _reworded(rest, _LETTER.compiled, _upper)
        return f"{self.value}{'n' * _takes_an(rest)}{rest}"


def _seen(markdown: str) -> str:
    return re.sub(r"[*_\]]", "", "".join(_NOT_WORDS.compiled.split(markdown)[::2])).strip()


def is_sentence(markdown: str) -> bool:
    return bool(SENTENCE_END.compiled.search(_seen(markdown)))


def _takes_an(markdown: str) -> bool:
    text = _seen(markdown)
    start = _LETTER.compiled.search(text)
    words = re.sub(
        "[\u0300-\u036f]", "", unicodedata.normalize("NFD", text[start.start() :] if start else "")
    )
    letters = SPELT_OUT.compiled.search(words)
    return bool(letters[1] if letters else TAKES_AN.compiled.search(words))


def _upper(word: str, is_wanted: bool) -> str:
    return word[0].upper() + word[1:] if is_wanted else word


def _reworded(markdown: str, pattern: re.Pattern[str], change: Callable[[str, bool], str]) -> str:
    """`change` is given each match among the words, and whether it is the first."""
    is_first = True

    def changed(found: re.Match[str]) -> str:
        nonlocal is_first
        new, is_first = change(found[0], is_first), False
        return new

    pieces = _NOT_WORDS.compiled.split(markdown)
    pieces[::2] = [pattern.sub(changed, piece) for piece in pieces[::2]]
    return "".join(pieces)


def _lower(markdown: str) -> str:
    return _reworded(markdown, _WORD.compiled, lambda word, _: word.lower())


def _title(markdown: str) -> str:
    return _reworded(
        markdown,
        _WORD.compiled,
        lambda w, first: _upper(w, first or not SMALL_WORD.compiled.search(w)),
    )


def _series(items: tuple[str, ...], last: str) -> str:
    """`last` is the word before the last item, if there is such a word."""
    texts = [item for item in items if item]
    comma = "; " if any("," in _seen(text) for text in texts) else ", "
    joints = [" " if is_sentence(text) else comma for text in texts[:-1]]
    if last and joints:
        joints[-1] = f" {last} "
    return str(Texts.JOIN.function(*map(str.__add__, texts, [*joints, ""])))


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def _disarmed(found: re.Match[str]) -> str:
    if found[0] == "]":
        # Loaded here, because `odds` should start quickly.
        import html

        address = re.sub(r"[\x00-\x20\\]", "", html.unescape(found[1]))
        return _entity(found) if _RUNS_CODE.compiled.match(address) else "]"
    # A `calc:` needs its comparisons, and no tag starts with a space.
    return re.sub(r"<(?![= ])", "< ", found[0]) if found[0][1:] else _entity(found)


class Sentences(Family):
    LOWER = member(_lower)
    TITLE = member(_title)
    SERIES = member(_series)
    COLUMNS = member(lambda *cells: " · ".join(filter(None, cells)))
    # Plain text as Markdown. It changes as little as it can, since rules may quote the result.
    ESCAPE = member(lambda text: _MARKUP.compiled.sub(_entity, text))
    # A field's Markdown, with any HTML in it as text.
    DISARM = member(lambda text: _CALC_OR_HTML.compiled.sub(_disarmed, text))


def fitted(pieces: Sequence[str | Fit]) -> str:
    text = ""
    for piece in reversed(pieces):
        text = piece + text if isinstance(piece, str) else piece.before(text)
    return text


class Sentence(NamedTuple):
    """Each None among its `pieces` stands for the next operand."""

    pieces: tuple[str | Fit | None, ...]

    def function(self, *fillings: str) -> str:
        left = iter(fillings)
        pieces = [next(left) if piece is None else piece for piece in self.pieces]
        return str(Texts.JOIN.function(fitted(pieces))).strip()
