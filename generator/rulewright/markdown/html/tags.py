"""Finding the tags in an author's HTML or Markdown, where a browser will find them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rulewright.markdown.escaping import CODE_SPAN


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


VOID = names("""
    area base basefont bgsound br col embed frame hr image img input keygen link meta param source
    track wbr
""")
# Left open, one of these holds all that follows it, as on GitHub.
WRAPPERS = names("""
    article aside blockquote center dd details div dl fieldset figure footer header li main nav ol
    section table tbody td tfoot th thead tr ul
""")
# Nothing inside these is a tag of the page.
_RAW = "script|style|textarea|title|xmp|iframe|noembed|noframes|template|plaintext"

_VALUE = r"""\s*+=\s*+(?:"[^"]*+"|'[^']*+'|{})"""
# Python-Markdown shows a tag as text unless it has this shape.
_STRICT_VALUE = _VALUE.format(r"""[^\s"'=<>`]++""")
_STRICT = re.compile(
    rf"""<(?:/[\w:-]++\s*+|[\w:-]++(?:\s++[^\s"'=<>`/]++(?:{_STRICT_VALUE})?+)*+\s*+/?)>"""
)
_LOOSE_VALUE = _VALUE.format(r"""(?!["'])[^\s<>]*+""")
_ATTRIBUTE = re.compile(rf"([^\s/<>=]++)({_LOOSE_VALUE}|(?!\s*+=))")
_TAG = rf"</?(?P<name>[A-Za-z][\w:-]*+)(?=[\s/>])(?:[\s/]++|{_ATTRIBUTE.pattern})*+>"
_DECLARATION = r"<!\[CDATA\[[^>]*\]\]>|<![A-Za-z][^<>]*+>|<\?[^<>]*\?>"
_COMMENT = r"<!--(?:-?>|.*?-->)"
# Python-Markdown shows any other as text.
_STRICT_COMMENT = r"<!--(?!-?>)(?:(?!<!--|\\?--!?>).)*+-->"
_UNFINISHED = r"(?P<unfinished><(?=[A-Za-z/!?]))"
_AUTOLINK = r"<(?:(?:ht|f)tps?://[^<>\s]*+|[^<>\s!@]++@[^<>\s@]++)>"
_IN_HTML = re.compile(rf"(?s){_TAG}|{_COMMENT}|{_DECLARATION}|{_UNFINISHED}")
_IN_MARKDOWN = re.compile(
    rf"(?s)\\[\\`]|{CODE_SPAN}|{_AUTOLINK}"
    rf"|{_TAG}|{_STRICT_COMMENT}|{_DECLARATION}|{_UNFINISHED}"
)


class Tag(NamedTuple):
    """An `empty` one has no inside to balance. A `raw` one starts what has no end."""

    kind: Literal["start", "end", "empty", "raw", "unfinished"]
    name: str
    start: int
    end: int
    # As it is to be written.
    text: str


def tags_in(text: str, *, is_markdown: bool) -> Iterator[Tag]:
    """A whole script or the like is passed over, as is a comment."""
    pattern, position = _IN_MARKDOWN if is_markdown else _IN_HTML, 0
    while found := pattern.search(text, position):
        start, position = found.span()
        name, written = (found["name"] or "").lower(), found[0]
        if found["unfinished"]:
            yield Tag("unfinished", "", start, position, "<")
        if not name:
            continue
        if not _STRICT.fullmatch(written):
            written = _strictly(written, found["name"])
        if written[1] == "/":
            yield Tag("empty" if name in VOID else "end", name, start, position, written)
        elif not re.fullmatch(_RAW, name):
            yield Tag("empty" if name in VOID else "start", name, start, position, written)
        elif name != "plaintext" and (
            end := re.compile(rf"(?i)</{name}\s*>").search(text, position)
        ):
            yield Tag("empty", name, start, position, written)
            position = end.end()
        else:
            yield Tag("raw", name, start, position, written)


def missing_end(html: str) -> str:
    """What would end the comment, script or the like that is still open, if one is."""
    for tag in tags_in(html, is_markdown=False):
        if tag.kind == "raw" and not tag.text.endswith("/>"):
            return f"</{tag.name}>"
        if html.startswith("<!--", tag.start):
            return "-->"
    return ""


def _strictly(tag: str, name: str) -> str:
    if tag[1] == "/":
        return f"</{name}>"
    written = f"<{name}"
    for key, value in _ATTRIBUTE.findall(tag, len(name) + 1):
        if not re.search("[\"'`]", key):
            bare = value.strip().removeprefix("=").strip()
            quoted = bare if bare[:1] in ('"', "'") else '"{}"'.format(bare.replace('"', "&quot;"))
            written += f" {key}={quoted}" if value else f" {key}"
    return written + ("/>" if re.search(r"""[\s"']/>$""", tag) else ">")
