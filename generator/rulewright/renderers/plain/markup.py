"""Writing GitHub's Markdown: plain text, lists, quotations and tables."""

import re
from collections.abc import Container, Iterable, Sequence

# No more than must be, since people read these files as text too.
_ESCAPED = re.compile(
    r"[\\`*\[\]{}|]|(?<![^\W_])_|_(?![^\W_])|^[#>]|^[-+](?=[ -]|$)|#$"
    r"|(?P<entity>[<~$]|&(?=#?\w+;)|(?<=--)>|(?<=%)%|(?<==)=)"
)
_NUMBERED = re.compile(r"^(\d+)(?=[.)](?: |$))")
_NAMED = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# What can't follow other words on its line.
_BLOCK_START = re.compile(r"\d+[.)]\s|[-+*]\s|[#>|]|```|~~~|---|<(?:div|table|p|ul|ol|details)\b")


def text(plain: object) -> str:
    """Plain text as one line of Markdown that shows just that text."""

    def escaped(found: re.Match[str]) -> str:
        return _NAMED.get(found[0], f"&#{ord(found[0])};") if found["entity"] else f"\\{found[0]}"

    return _NUMBERED.sub(r"\1\\", _ESCAPED.sub(escaped, " ".join(str(plain).split())))


def bold(plain: object) -> str:
    return f"**{shown}**" if (shown := text(plain)) else ""


def italic(plain: object) -> str:
    return f"*{shown}*" if (shown := text(plain)) else ""


def paragraphs(*pieces: str) -> str:
    return "\n\n".join(piece for piece in pieces if piece)


def led(lead: str, markdown: str) -> str:
    """The lead runs into the first paragraph, if that is what the Markdown starts with."""
    if _BLOCK_START.match(markdown):
        return paragraphs(lead, markdown)
    return f"{lead} {markdown}".strip()


def hanging(marker: str, markdown: str, indent: int = 0) -> str:
    inside = re.sub(r"\n(?=.)", "\n" + " " * (indent or len(marker) + 1), markdown)
    return f"{marker} {inside}".rstrip()


def bullets(items: Iterable[str]) -> str:
    return "\n".join(hanging("-", item) for item in items if item)


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.split("\n"))


def heading(level: int, markdown: str) -> str:
    return f"{'#' * min(level, 6)} {markdown}" if markdown else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]], right: Container[int] = ()) -> str:
    """Its cells are Markdown. `right` has the places of the columns of numbers."""
    rule = "|".join("--:" if place in right else "---" for place in range(len(header)))
    return "\n".join([_row(header), f"|{rule}|", *map(_row, rows)])


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_cell, cells))} |"


def _cell(markdown: str) -> str:
    line = re.sub(r"\n\s*\n|\\?\n(?= *(?:[-|>]|\d+\.))|(?:\\|  )\n", "<br />", markdown.strip())
    return re.sub(r"\\.|(\|)", lambda found: "\\|" if found[1] else found[0], line).replace(
        "\n", " "
    )
