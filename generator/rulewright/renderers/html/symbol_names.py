"""Symbols such as ✓, given names that a screen reader can say."""

import re

from markupsafe import Markup, escape

from rulewright.figures.text.words import Words

_NAMES = {
    "✓": "tick",
    "✔": "tick",
    "×": "cross",
    "✗": "cross",
    "✘": "cross",
    "●": "filled",
    "○": "empty",
    "★": "star",
    "→": "arrow",
}
# A tag, or a run of symbols. A × before a number multiplies, and is read well as it is.
_RUN = re.compile(rf"<[^>]*>|(?:(?!×\s?\d)[{''.join(_NAMES)}])+")


def spoken(text: object, words: Words) -> Markup:
    """Plain text is escaped first; `Markup` is taken as HTML."""

    def label(found: re.Match[str]) -> str:
        if found[0].startswith("<"):
            return found[0]
        names = " ".join(words(f"spoken.{_NAMES[symbol]}") for symbol in found[0])
        return Markup('<span role="img" aria-label="{}">{}</span>').format(names, found[0])

    html = escape(text)
    return html if _NAMES.keys().isdisjoint(html) else Markup(_RUN.sub(label, str(html)))
