"""Fitting names into drawings, where nothing wraps by itself."""

import re
import unicodedata

# In ems, and a little generous for the serif face.
_NARROW, _USUAL, _CAPITAL, _WIDE = 0.34, 0.56, 0.74, 1.05


def text_width(text: str, size: float) -> float:
    return size * sum(map(_letter_width, text))


def cut(text: str, size: float, room: float) -> str:
    if text_width(text, size) <= room:
        return text
    text = text[: int(room / (size * _NARROW))]
    while text and text_width(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def wrapped(text: str, size: float, room: float, most_lines: int) -> tuple[str, ...]:
    """Breaks between words or after a hyphen, and cuts short what still doesn't fit."""
    lines = [""]
    for word in re.split(r"(?<=[ -])", text):
        fits = text_width((lines[-1] + word).rstrip(), size) <= room
        if fits or not lines[-1] or len(lines) == most_lines:
            lines[-1] += word
        else:
            lines.append(word)
    return tuple(cut(line.rstrip(), size, room) for line in lines)


def _letter_width(letter: str) -> float:
    if letter in "mwMW@…" or unicodedata.east_asian_width(letter) in "WF":
        return _WIDE
    if letter in " .,'’-()!:;|ijlftrI":
        return _NARROW
    return _CAPITAL if letter.isupper() else _USUAL
