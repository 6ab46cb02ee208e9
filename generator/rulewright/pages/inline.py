"""The inside of a paragraph, heading or cell: its links, its `calc:` and its braces."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal, NamedTuple
from urllib.parse import quote

from markdown_it.common.html_blocks import block_names
from markdown_it.common.utils import normalizeReference, unescapeAll

from rulewright.markdown.escaping import CODE_SPAN, TAG, inert, literal
from rulewright.markdown.html.balancing import balanced_line
from rulewright.markdown.media import (
    WEB_PLAYER,
    is_size,
    kind_of,
    player,
    size_attributes,
    without_size,
)
from rulewright.markdown.reading.grammar import ATTRIBUTES
from rulewright.markdown.tree import Line, Part, place
from rulewright.pages.links.placeholders import (
    WIKI,
    PageLink,
    PageLinks,
    is_well_formed,
    own_target,
)
from rulewright.pages.links.targets import split_target
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems

_LABEL = r"(?:[^\[\]\\]|\\.|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"
_INLINE = re.compile(
    rf"(?=[\\`!\[<{{$])(?:\\(?P<escaped>.)|{CODE_SPAN}|(?P<left><!--.*?-->|\$\$.+?\$\$|<\w+[:@][^\s<>]*+>)"
    rf"|(?P<bang>!?)(?:\[\[(?P<wiki>(?:[^\[\]\n]|\[[^\[\]\n]*+\])++)\]\](?!\()"
    rf"|\[(?P<label>{_LABEL})\](?:\((?P<address>(?:[^()]|\([^()]*+\))*+)\)|\[(?P<name>[^\[\]^]*+)\])?)"
    rf"|(?P<tag>{TAG.pattern})|(?P<braces>\{{))",
    re.DOTALL,
)
_ADDRESS = re.compile(r"""(?s)\s*+(?:<([^<>]*)>|(.*?))(?:\s++(?:"(.*)"|'(.*)'))?\s*+$""")
_CALC = re.compile(r"\s*calc:\s*")
_KNOWN_ESCAPES = "\\`*_{}[]()>#+-.!|"
_INLINE_ELEMENTS = """
    a abbr area audio b bdi bdo big br button canvas cite code data del dfn em embed font i img
    input ins kbd label map mark meter object picture pre progress q rp rt ruby s samp script
    select small span strike strong style sub sup textarea time tt u var video wbr
"""
_ELEMENTS = frozenset([*block_names, *_INLINE_ELEMENTS.split()])


class Embed(NamedTuple):
    start: int
    end: int
    target: str
    is_wiki: bool


def embeds_in(text: str) -> Iterator[Embed]:
    """Each `![[name]]` and `![](name)` of the project's own, but for those in code or in a link."""
    position = 0
    while found := _INLINE.search(text, position):
        position, target = found.end(), None
        if found["bang"] and found["wiki"]:
            target = _wiki_parts(found["wiki"])[0]
            target = WIKI + quote(target, safe="/#") if target else None
        elif found["bang"] and found["address"]:
            target = own_target(_address_and_title(found["address"])[0])
        elif found["label"] is not None and found["address"] is None:
            position = found.start("label")
        if target:
            yield Embed(*found.span(), target, bool(found["wiki"]))


def warn_of_unshown_embed(where: Location | None, problems: Problems) -> None:
    fix = (
        "An embed shows a picture, sound, video or PDF. In a page's paragraph it also shows another"
        " page, a heading's section or a ^id. For a link, remove the ! before it."
    )
    problems.warn(where, "this embed can't be shown in place, so it is a link", fix)


@dataclass
class Inline:
    """With no `links`, each link is written out, to be found again in the finished HTML."""

    links: PageLinks | None
    origin: PurePosixPath
    references: Mapping[str, Part]
    calc: Callable[[Node], str]
    warnings: Problems
    gm: bool
    secret: bool = False

    def converted(self, lines: list[Line]) -> str:
        text = "\n".join(line.text for line in lines)
        return self._span(text, 0, len(text), lines)

    def closed(self, lines: list[Line]) -> str:
        """For a heading, a title or a cell, which no element may outlast."""
        text = self.converted(lines)
        return balanced_line(text, lines[0].at(), self.warnings) if text else ""

    def _span(self, text: str, start: int, end: int, lines: list[Line]) -> str:
        pieces = []
        while found := _INLINE.search(text, start, end):
            pieces.append(text[start : found.start()])
            piece, start = self._piece(found, lines)
            pieces.append(piece)
        return "".join(pieces) + text[start:end]

    def _piece(self, found: re.Match[str], lines: list[Line]) -> tuple[str, int]:
        """What to write for the match, and where to carry on."""
        if found["label"] is not None:
            if link := self._link(found, lines):
                return link, found.end()
            if found.string.endswith("^", 0, found.start()) and " " in found["label"]:
                message = "a footnote written as ^[text] is shown as it is typed"
                fix = "Write [^1] here, and [^1]: text on a line of its own."
                self.warnings.warn(place(lines, found.start() - 1), message, fix)
            # A footnote or a task's box is left whole; anything else may have a link inside.
            return f"{found['bang']}[", found.start("label")
        if found["braces"]:
            return _braces(found)
        piece = found[0]
        if escaped := found["escaped"]:
            if escaped == "\n":
                piece = "  \n"
            elif (
                escaped.isascii() and not escaped.isalnum() and escaped not in _KNOWN_ESCAPES + " "
            ):
                piece = f"&#{ord(escaped)};"
        elif found["code"] and (mark := _CALC.match(found["code"])):
            start = place(lines, found.start("code") + mark.end())
            end = place(lines, found.end("code"))
            expression = found["code"][mark.end() :].rstrip()
            node = Node(expression, start.source, start.line, start.column, style="typed")
            node.end = (end.line, end.column)
            piece = inert(self.calc(node))
        elif found["left"] and not is_well_formed(piece[1:-1]):
            piece = literal(piece)
        elif found["wiki"]:
            piece = self._wiki(found["wiki"], bool(found["bang"]), place(lines, found.start()))
        elif found["tag"]:
            piece = self._tag(found["tag"], found.string, place(lines, found.start()))
        return piece, found.end()

    def _tag(self, tag: str, text: str, where: Location) -> str:
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
        is_closed = f"</{name}>" in text.lower() or tag.endswith("/>")
        if name not in _ELEMENTS and not is_closed:
            # Such as <your name>, which a browser would hide.
            return html.escape(tag, quote=False)
        return self.html(tag, where)

    def html(self, text: str, near: Location) -> str:
        if self.links is None:
            return text
        return self.links.marked_html(text, near, self.origin, self.secret)

    def _link(self, found: re.Match[str], lines: list[Line]) -> str | None:
        if found["address"] is not None:
            address, title = _address_and_title(found["address"])
            where = place(lines, found.start("address"))
        else:
            reference = self.references.get(normalizeReference(found["name"] or found["label"]))
            if not reference or (reference.secret and not self.gm):
                return None
            address, title = (line.text for line in reference.lines)
            where = reference.lines[0].at()
        label = self._span(found.string, *found.span("label"), lines)
        label = balanced_line(label, place(lines, found.start()), self.warnings)
        if found["bang"]:
            return self._embedded(address, where, label, title)
        return self._written(address, where, label, "link", title)

    def _wiki(self, inside: str, embeds: bool, where: Location) -> str:
        target, label = _wiki_parts(inside)
        # The sign may be part of the file's name.
        file, sign, anchor = (target, "", "") if kind_of(target) else target.rpartition("#")
        if embeds and (kind := kind_of(file)):
            name = literal(PurePosixPath(file).stem if kind == "picture" else _shown(file))
            label = f"{name}|{label}" if is_size(label) else label or str(name)
            address = WIKI + quote(file) + sign + quote(anchor, safe="=&")
            return self._embedded(address, where, balanced_line(label, where, self.warnings), "")
        label = self.closed([Line(where, label)]) if label else str(literal(_shown(target)))
        address = WIKI + quote(target, safe="/#")
        return self._written(address, where, label, "embed" if embeds else "link")

    def _embedded(self, address: str, where: Location, label: str, title: str) -> str:
        name, anchor = split_target(address)
        kind, target = kind_of(name), own_target(address)
        label, size = without_size(label, name)
        if WEB_PLAYER.match(address):
            fix = "To show it in the page, paste the HTML that its site offers for embedding."
            self.warnings.warn(where, "this video or post is shown as a link", fix)
            return self._written(address, where, label or str(literal(address)), "link", title)
        if kind and kind != "picture":
            link = self._written(address, where, label or str(literal(_shown(name))), "link", title)
            source = f'src="{html.escape(_spelt_out(address))}"'
            if self.links is not None and target is not None:
                own = PageLink(target, where, self.origin, "attribute", "src", secret=self.secret)
                source = self.links.mark(own)
            return player(kind, source, link, size, anchor)
        if self.links is None and target and PurePosixPath(name).suffix in ("", ".md"):
            return self._written(address, where, label or default_label(target), "embed", title)
        return self._written(address, where, label, "image", title, size)

    def _written(
        self,
        address: str,
        where: Location,
        label: str,
        form: Literal["link", "image", "embed"],
        title: str = "",
        size: str = "",
    ) -> str:
        target = own_target(address)
        if self.links is not None and target is not None:
            link = PageLink(target, where, self.origin, form, label, title, self.secret, size)
            return self.links.mark(link)
        if form == "embed":
            warn_of_unshown_embed(where, self.warnings)
        if address.lower().startswith("obsidian://"):
            message = "this link opens only for readers who have your vault"
            self.warnings.warn(where, message, "For a page of this site, write [[its name]].")
        return markdown_link(label, _spelt_out(address), title, form == "image", size)


def markdown_link(label: str, address: str, title: str, is_image: bool, size: str) -> str:
    title = f' "{title}"'.replace("<", "&lt;") if title else ""
    attributes = f"{{: {size_attributes(size)} }}" if size and is_image else ""
    return f"{'!' * is_image}[{label}]({address}{title}){attributes}"


def default_label(target: str) -> str:
    name, anchor = split_target(target)
    return str(literal(_shown(f"{name.removesuffix('.md')}#{anchor}")))


def _shown(target: str) -> str:
    name, *anchors = target.split("#")
    steps = [step for step in [name.rpartition("/")[2], *anchors] if step]
    return " › ".join(steps[:1] + [step for step in steps[1:] if step[0] != "^"])


def _spelt_out(address: str) -> str:
    target = own_target(address)
    return re.sub(r"[\s<>()|]", lambda c: quote(c[0]), address if target is None else target)


def _wiki_parts(inside: str) -> tuple[str, str]:
    target, _, label = inside.replace("\\|", "|").partition("|")
    return target.strip(), label.strip()


def _address_and_title(written: str) -> tuple[str, str]:
    parts = _ADDRESS.match(written)
    assert parts
    return unescapeAll(parts[1] or parts[2] or ""), (parts[3] or parts[4] or "").replace(
        '"', "&quot;"
    )


def _braces(found: re.Match[str]) -> tuple[str, int]:
    """Python-Markdown takes any braces for attributes, after an element or at the end of a line."""
    text, start = found.string, found.start()
    before = text[start - 1 : start]
    if (attributes := ATTRIBUTES.match(text, start)) and before != "{":
        return attributes[0], attributes.end()
    line = text[start : start + 500].partition("\n")[0].rstrip()
    ends_line = before.isspace() and line.endswith("}")
    return ("\\{" if ends_line or (before and before in "*_`)]>~=") else "{"), start + 1
