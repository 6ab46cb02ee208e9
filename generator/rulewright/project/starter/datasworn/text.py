"""Datasworn's Markdown as ours: its ids become links, and nothing else in it is an order."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from urllib.parse import quote

from rulewright.language.operations import Sentences

LINK = re.compile(
    r"(!?)\[((?:[^\[\]\\]|\\.){0,500})\]\(\s*((?:[^()\s]|\([^()\s]*\)){0,2000})[^()]{0,500}\)"
)
_EMBED = re.compile(r"\{\{\s*table(?:_columns)?[:>]\s*([^{}\s]+)\s*\}\}")
_SPECIAL = re.compile(f"{LINK.pattern}|{_EMBED.pattern}")
# What our pages would take for HTML, attributes, figures, comments, footnotes or boxes.
_ORDERS = re.compile(
    r"(\\\\)|\\?([<{}`\[]|%(?=%)|\$(?=\$)|\^|~(?=~~)|!(?=!!)|\?(?=\?\?)|=(?==))", re.MULTILINE
)
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(.*?)[ \t#]*$", re.MULTILINE)
_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)


@dataclass
class Addresses:
    """Where each thing that was imported is shown, by its id."""

    known: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The ids that were linked to and are not here, and how many pictures were named.
    missing: set[str] = field(default_factory=set)
    pictures: int = 0

    def link(self, label: str, target: str) -> str:
        """`label` is Markdown, and is all that is left of a link that leads nowhere."""
        if _WEB.match(target):
            return f"[{label or plain(target)}]({quote(target, safe=':/?&=#%@+,;~!*')})"
        if (id_ := meant_by(id_in(target), self.known)) not in self.known:
            self.missing.add(id_)
            return label
        address, name = self.known[id_]
        return f"[{label or plain(name)}]({address})"

    def markdown(self, text: str, embed: Callable[[str], str | None] = lambda id_: None) -> str:
        """`embed` gives the blocks that show a table. Where it gives None, there is a link."""
        pieces, position = [], 0
        text = _HEADING.sub(r"**\1**", text)
        for found in _SPECIAL.finditer(text):
            pieces.append(_inert(text[position : found.start()]))
            position = found.end()
            is_picture, label, target, table = found.groups()
            if table and (blocks := embed(table)):
                pieces.append(f"\n\n{blocks}\n\n")
            elif is_picture:
                self.pictures += 1
                pieces.append(_inert(label))
            else:
                pieces.append(self.link(_inert(label or ""), table or target))
        return re.sub(r"\n{3,}", "\n\n", "".join([*pieces, _inert(text[position:])])).strip()


def id_in(target: str) -> str:
    return re.sub(r"^(?:id|datasworn):", "", target)


def meant_by(id_: str, known: Collection[str]) -> str:
    """Released games have ids that leave out a collection. That will do if only one thing fits."""
    if id_ in known:
        return id_
    parent, _, key = id_.rpartition("/")
    paths = ((each, each.replace("/collections/", "/", 1)) for each in known)
    fits = [
        each for each, path in paths if path.startswith(f"{parent}/") and path.endswith(f"/{key}")
    ]
    return fits[0] if len(fits) == 1 else id_


def plain(text: str) -> str:
    """A name or a label, as Markdown that shows just that."""
    return re.sub(
        r"%(?=%)|(?<!&)#|^[-+>!?=:]", lambda f: _entity(f[0]), str(Sentences.ESCAPE.function(text))
    )


def _inert(text: str) -> str:
    return _ORDERS.sub(lambda found: found[1] or _entity(found[2]), text)


def _entity(mark: str) -> str:
    return f"&#{ord(mark)};"
