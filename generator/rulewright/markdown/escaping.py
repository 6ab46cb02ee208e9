"""Keeping text and finished HTML from being read as Markdown."""

import re

from markupsafe import Markup

CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
TAG = re.compile(r"""<(/?)([A-Za-z][\w:-]*+)(?:\s(?:[^<>"']|"[^"]*+"|'[^']*+'|["'])*+)?/?>""")

_IN_TEXT = re.compile(r"[\\`*_\[\]{}~^=:@$+|]|(?<=www)\.")
_IN_TAG = re.compile(r"[\\`\[\]|]")
_IN_PLAIN_TEXT = re.compile(rf"""{_IN_TEXT.pattern}|[&<>"#!?%]|^[->]|(?<=\d)[.)](?= )""")


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def literal(text: object) -> Markup:
    """Plain text as one line of Markdown that shows just that text."""
    return Markup(_IN_PLAIN_TEXT.sub(_entity, " ".join(str(text).split())))


def inert(html: str) -> str:
    """HTML on one line, for places where Markdown reads between the tags, such as a list."""
    pieces, position = [], 0
    html = html.strip()
    for tag in TAG.finditer(html):
        pieces += [_IN_TEXT.sub(_entity, html[position : tag.start()])]
        pieces += [_IN_TAG.sub(_entity, tag[0].replace("\n", " "))]
        position = tag.end()
    line = "".join(pieces) + _IN_TEXT.sub(_entity, html[position:])
    return line.replace("\n", "&#10;") if "<pre" in line else re.sub(r"\n\s*", " ", line)
