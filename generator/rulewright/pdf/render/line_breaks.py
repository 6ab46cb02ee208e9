"""Mends one of WeasyPrint's line breaks.

Where a text fills its line but for the space at its end, as before a bold word or a number,
WeasyPrint takes its first word to be too long for a line, and breaks after that.
"""

from typing import Any

from weasyprint.layout import inline

_weasyprints_split = inline.split_first_line


def _split_first_line(text: str, *arguments: Any, **keywords: Any) -> Any:
    found = _weasyprints_split(text, *arguments, **keywords)
    if found[2] is None or not text.endswith(" ") or " " in found[0].text.strip():
        return found
    layout, length, resume, *sizes = _weasyprints_split(text[:-1], *arguments, **keywords)
    return found if resume is not None or not length else (layout, length, length + 1, *sizes)


def mend_line_breaks() -> None:
    inline.split_first_line = _split_first_line
