"""The faces that a row of a random table takes, as people write them."""

import re
import unicodedata

from rulewright.language.values import Span
from rulewright.support.patterns import LazyPattern

_NUMBER = r"([-+]?[0-9]{1,9})"
_ONE = LazyPattern(_NUMBER)
_BETWEEN = LazyPattern(rf"{_NUMBER}\s*(?:-|\.\.|…|to)\s*{_NUMBER}")
_UPWARD = LazyPattern(rf"{_NUMBER}\s*(?:\+|\.\.|or (?:more|higher))|(?:≥|>=)\s*{_NUMBER}")
_DOWNWARD = LazyPattern(rf"{_NUMBER}\s*(?:-|or (?:less|lower|fewer))|(?:≤|<=|\.\.)\s*{_NUMBER}")


def with_hyphens(text: str) -> str:
    """With a hyphen for the minus sign and for each of Unicode's dashes."""
    return "".join("-" if c == "−" or unicodedata.category(c) == "Pd" else c for c in text)


def read_faces(text: str, highest_face: int) -> tuple[Span, ...] | None:
    """None if the text names no faces. `00` is 100 on a die that goes up to 100."""
    text = with_hyphens(" ".join(text.lower().split()))
    parts = re.split(r"[,/&]| or (?=[-+]?[0-9])", text)
    spans = tuple(_span(part.strip(), highest_face) for part in parts)
    return tuple(filter(None, spans)) if all(spans) else None


def _span(text: str, highest_face: int) -> Span | None:
    if _ONE.compiled.fullmatch(text):
        wraps = len(text) > 1 and not text.strip("0") and highest_face >= 10 ** len(text)
        face = 10 ** len(text) if wraps else int(text)
        return Span(face, face)
    if between := _BETWEEN.compiled.fullmatch(text):
        low, high = int(between[1]), int(between[2])
        if low > 0 and not between[2].strip("0"):
            high = 10 ** len(between[2])
        return Span(low, high) if low <= high else None
    if upward := _UPWARD.compiled.fullmatch(text):
        return Span(int(upward[1] or upward[2]), None)
    if downward := _DOWNWARD.compiled.fullmatch(text):
        return Span(None, int(downward[1] or downward[2]))
    return None
