"""Links, which stand in a page as marks until every page and anchor is known."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import unquote, urlsplit

from rulewright.markdown.escaping import TAG
from rulewright.support.locations import Location

# How a `[[wiki link]]` travels through HTML that a block has made.
WIKI = "wiki:"

_OLD = "data-old"
_MARK = re.compile("\ufdd0(\\d+)\ufdd1")
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:(?![ %])|//|\{[{%]")
_ADDRESS = re.compile(
    r"""(?<=\s)(href|src|poster)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))""", re.I
)
_BASE_URL = re.compile(r"^(?:\{\{\s*site\.(?:base|github\.)?url\s*\}\})+/?")
_LIQUID = re.compile(
    r"""\{%\s*link\s+/?(\S+)\s*%\}|\{\{\s*["']/?([^"']*)["']\s*\|\s*\w+_url\s*\}\}"""
)


@dataclass(frozen=True)
class PageLink:
    target: str
    where: Location | None
    # The page that the target is relative to.
    origin: PurePosixPath
    # An `embed` is one that is left to be a link.
    form: Literal["link", "image", "embed", "attribute"]
    # Markdown, which may hold marks of its own; or the attribute's name.
    label: str
    title: str = ""
    # Whether it stands in a secret.
    secret: bool = False
    # A picture's, in pixels, such as "300" or "300x200".
    size: str = ""
    # Whether it stands in rules that are no more, and so may lead to what went with them.
    is_old: bool = False


def own_target(address: str) -> str | None:
    """The address without Jekyll's ways to say "from the root"; None if it leaves the site.

    A malformed address, such as http://[your site], stays in, to be reported as a dead link.
    """
    address = _LIQUID.sub(lambda found: f"/{found[1] or found[2]}", address.strip())
    address = _BASE_URL.sub("/", address)
    leaves = _ELSEWHERE.match(address) and is_well_formed(address)
    return address if address.startswith(WIKI) or not leaves else None


def with_old_links(text: str) -> str:
    """HTML in which a link that is dead is no fault, and is left as its words."""
    return TAG.sub(lambda tag: _ADDRESS.sub(rf"{_OLD} \g<0>", tag[0]), text)


def is_well_formed(address: str) -> bool:
    try:
        urlsplit(address)
    except ValueError:
        return False
    return True


class PageLinks(list[PageLink]):
    """The links of one page."""

    def mark(self, link: PageLink) -> str:
        self.append(link)
        return f"\ufdd0{len(self) - 1}\ufdd1"

    def filled(self, text: str, fill: Callable[[PageLink], str]) -> str:
        return _MARK.sub(lambda found: self.filled(fill(self[int(found[1])]), fill), text)

    def marked_html(
        self, text: str, near: Location | None, origin: PurePosixPath, secret: bool
    ) -> str:
        def address(found: re.Match[str]) -> str:
            written = html.unescape(found[2] or found[3] or found[4] or "")
            if not written or (target := own_target(written)) is None:
                return found[0]
            where = near and _place_of(target, near)
            is_secret = secret or " data-secret" in found.string
            is_old = found.string.endswith(f" {_OLD} ", 0, found.start())
            return self.mark(
                PageLink(
                    target, where, origin, "attribute", found[1], secret=is_secret, is_old=is_old
                )
            )

        def tag(found: re.Match[str]) -> str:
            # Inside a drawing, an address is one of the drawing's own parts.
            return (
                found[0]
                if found[0][1] == "!" or found[2] == "use"
                else _ADDRESS.sub(address, found[0])
            )

        if not re.search("(?i)href|src|poster", text):
            return text
        return re.sub(rf"(?s){TAG.pattern}|<!--.*?-->", tag, text)


def _place_of(target: str, near: Location) -> Location:
    """Where the target was typed, if that is at or soon after `near`."""
    typed = unquote(target.removeprefix(WIKI))
    for number, line in enumerate(near.source.lines[near.line - 1 : near.line + 200], near.line):
        if typed in line:
            return near.source.at(number, line.index(typed) + 1)
    return near
