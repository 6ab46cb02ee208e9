"""Placed pictures and breaks, which GitHub and Obsidian show as a plain picture and as nothing."""

import re

from rulewright.markdown.tree import Line, Part

# The word after a picture's `#`, or a sidebar's `|`, and its class.
PLACES = {
    "left": "rw-left",
    "right": "rw-right",
    "centre": "rw-centre",
    "center": "rw-centre",
    "wide": "rw-across",
    "page": "rw-full-page",
}
_PLACE = rf"#(?P<place>{'|'.join(PLACES)})"
_PICTURES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\s*!\[\[[^\[\]|#]+\.\w+{_PLACE}\s*(?:\|[^\[\]]*)?\]\]",
        rf"""\s*!\[(?:[^\[\]]|\[[^\[\]]*\])*+\]\(<?[^#\n]+?\.\w+{_PLACE}>?(?:\s+["'].*?["'])?\)""",
    )
]
_CAPTION = re.compile(r"(?s)\s*([*_])(?![*_\s])(?P<words>.+?)\1[ \t]*(?:\n|\Z|(?=<small>|©))")
_CREDIT = re.compile(r"\s*(?:<small>(?P<words>(?s:.+?))</small>|(?P<notice>©.*))")
_BREAK = re.compile(r"(?i)\s*<!--\s*(page|column)[ _-]?break\s*-->\s*")


def mark_layout(parts: list[Part]) -> None:
    marked = []
    for part in parts:
        mark_layout(part.children)
        if part.kind == "html" and (found := _BREAK.fullmatch(part.text)):
            part.lines = [Line(part.where, f'<div class="rw-{found[1].lower()}-break"></div>')]
        marked += _with_picture_apart(part) if part.kind == "paragraph" else [part]
    parts[:] = marked


def _with_picture_apart(part: Part) -> list[Part]:
    """A placed picture, with the caption and credit under it, and then any text that is left."""
    text = part.text
    found = next(filter(None, (picture.match(text) for picture in _PICTURES)), None)
    if not found or text.startswith("{", found.end()):
        return [part]
    shown, end = found[0], found.end()
    for name, pattern in (("caption", _CAPTION), ("credit", _CREDIT)):
        if under := pattern.match(text, end):
            breaks = "\n" * text.count("\n", end, under.start(under.lastgroup or 0))
            words = under["words"] or under["notice"]
            shown += f'{breaks}<span class="rw-{name}">{words}</span>'
            end = len(text[: under.end()].rstrip())
    attributes = f" .rw-picture .{PLACES[found['place'].lower()]}{part.attributes}"
    picture = Part("paragraph", part.where, lines=_as_lines(shown, part.lines))
    picture.attributes, picture.joined, picture.secret = attributes, part.joined, part.secret
    if not (rest := text[end:].lstrip()):
        picture.anchor = part.anchor
        return [picture]
    part.lines, part.attributes = _as_lines(rest, part.lines[-1 - rest.count("\n") :]), ""
    return [picture, part]


def _as_lines(text: str, lines: list[Line]) -> list[Line]:
    return [Line(line.start, own) for line, own in zip(lines, text.split("\n"), strict=False)]
