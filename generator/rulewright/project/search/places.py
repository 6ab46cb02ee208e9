"""Cutting a page's HTML into the places that a search can lead to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote

import lxml.html
from lxml.html import HtmlElement

from rulewright.markdown.headings import folded
from rulewright.project.search.secret_marks import TAGS, has_mark, is_box, is_tag, marks_section

# search-matching.js gives each its weight.
PlaceKind = Literal["rule", "section", "entry", "term", "table", "odds", "explorer"]

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_IN_A_LINE = frozenset(
    {"a", "abbr", "b", "code", "data", "del", "em", "i", "ins", "kbd", "mark", "s", "small"}
    | {"span", "strong", "sub", "sup", "u"}
)
_SILENT_TAGS = frozenset({"script", "style", "svg", "form", "button", "nav"})
# Marks and links that are no part of a sentence, and sheets, which have only labels.
_SILENT = frozenset(
    {"rw-proved", "rw-kicker", "rw-share", "rw-preview", "rw-card-secrets"}
    | {"rw-entries-heading", "rw-source", "footnote-ref", "footnote-backref", *TAGS}
)
# The figures that state a rule. The others show one at work.
_STATING: dict[str, PlaceKind] = {
    "rw-rule": "rule",
    "rw-chart": "table",
    "rw-table": "table",
    "rw-levels": "table",
    "rw-explore": "explorer",
}
# As in figures/rule-marks.html.
_RULE_MARK = "rw-of-"
_NO_LEVEL = 7
_WORD = re.compile(r"[^\s.,;:!?()“”\"]{3,}")
# Stand between two blocks of text, and between two cells of a row.
_BREAK, _CELL = "\x1e", "\x1f"


@dataclass
class Findable:
    anchor: str
    name: str
    kind: PlaceKind
    prose: list[str] = field(default_factory=list)
    # Kept apart, so that a preview starts with whole sentences.
    tables: list[str] = field(default_factory=list)
    # Of examples and the like: their words lead here, but are never shown.
    unshown: list[str] = field(default_factory=list)
    # The title of the rule that it states, or else those of the rules that its examples play.
    rules: list[str] = field(default_factory=list)
    # Whether the place itself is a secret, and whether some of its text is.
    is_secret: bool = False
    has_secrets: bool = False

    def as_row(self) -> list[str]:
        """As search-matching.js reads it, with no empty texts at the end."""
        text = _joined([*self.prose, _BREAK, *self.tables])
        known = set(_WORD.findall(f"{self.name} {text}".lower()))
        words = dict.fromkeys(_WORD.findall(_joined(self.unshown).lower()))
        unshown = " ".join(word for word in words if word not in known)
        rules = "\n".join(dict.fromkeys(self.rules))
        secrecy = "secret" if self.is_secret else "partly" if self.has_secrets else ""
        row = [self.kind, self.anchor, self.name, text, unshown, rules, secrecy]
        while len(row) > 3 and not row[-1]:
            row.pop()
        return row


def places_in(html: str, title: str) -> list[Findable]:
    """The page itself, then each heading, entry and stated rule, in the page's order."""
    reader = _PlaceReader(title)
    page = lxml.html.document_fromstring(f"<html><body>{html}")
    reader.read(page.body)
    return reader.places


class _PlaceReader:
    def __init__(self, title: str) -> None:
        self.places = [Findable("", title, "section")]
        self._open = self.places[0]
        self._has_title = False
        # Of the last heading, and of the one under which all is secret.
        self._level, self._secret_level = 1, _NO_LEVEL

    def read(self, parent: HtmlElement) -> None:
        self._open.prose.append(parent.text or "")
        for element in parent:
            if element.tag in _HEADINGS:
                self._heading(element)
            elif not _is_silent(element):
                self._element(element)
            if "rw-card-secrets" in _classes(element):
                # After its tag come the names of the secret fields, unless all of it is secret.
                self._open.is_secret |= not element.xpath("text()[normalize-space()]")
                self._open.has_secrets = True
            self._open.has_secrets |= is_tag(element)
            self._open.prose.append(element.tail or "")

    def _element(self, element: HtmlElement) -> None:
        around, classes = self._open, _classes(element)
        if marks_section(element):
            self._secret_level = min(self._secret_level, self._level)
            around.is_secret = True
        if "rw-figure" in classes and "rw-catalogue" not in classes:
            self._figure(element)
        elif element.tag == "pre" or "example" in classes:
            around.unshown += [*_texts(element), _BREAK]
        elif element.tag == "table":
            around.tables += _texts(element)
            around.has_secrets |= has_mark(element)
        elif "rw-stat-boxes" in classes or "rw-stat-line" in classes:
            around.prose += [_BREAK, *(_CELL + "".join(_texts(stat)) for stat in element), _BREAK]
            around.has_secrets |= has_mark(element)
        elif element.tag in _IN_A_LINE:
            self.read(element)
        else:
            around.prose.append(_BREAK)
            around.has_secrets |= is_box(element)
            self.read(element)
            # What follows a catalogue or a secret is not about its last heading.
            if "rw-catalogue" in classes or is_box(element):
                self._open = around
            self._open.prose.append(_BREAK)

    def _is_in_secret(self, element: HtmlElement) -> bool:
        return self._secret_level < _NO_LEVEL or any(map(is_box, element.iterancestors()))

    def _heading(self, heading: HtmlElement) -> None:
        name, anchor = _joined(list(_texts(heading))), heading.get("id")
        self._level = int(heading.tag[1])
        if self._has_title and 1 < self._level <= self._secret_level:
            self._secret_level = _NO_LEVEL
        if heading.tag == "h1" and not self._has_title:
            self._has_title = True
            self.places[0].name = name or self.places[0].name
        elif not (anchor and name):
            self._open.prose += [_BREAK, "" if _is_silent(heading) else name, _BREAK]
        else:
            is_entry = "data-entry" in heading.attrib or heading.getparent().tag == "template"
            is_term = "rw-entry" in _classes(heading)
            kind: PlaceKind = "entry" if is_entry else "term" if is_term else "section"
            self._open = Findable(anchor, name, kind)
            self._open.is_secret = self._is_in_secret(heading) or has_mark(heading)
            if not _is_silent(heading):
                self.places.append(self._open)

    def _figure(self, figure: HtmlElement) -> None:
        section, caption = self._open, figure.find("figcaption")
        name = "" if caption is None else _joined(list(_texts(caption)))
        kind = next((kind for each, kind in _STATING.items() if each in _classes(figure)), None)
        if not kind:
            stories = (text for story in figure.find_class("rw-story") for text in _texts(story))
            section.unshown += [name, _BREAK, *stories]
            if section.kind == "section" and "rw-odds" in _classes(figure):
                section.kind = "odds"
            if section.kind != "rule":
                section.rules += _played(figure)
            return
        place = section
        if name and (folded(name) != folded(section.name) or kind == "explorer"):
            place = Findable(figure.get("id", ""), name, kind)
            self.places.append(place)
            place.is_secret = self._is_in_secret(figure)
        place.has_secrets |= has_mark(figure)
        if kind == "rule":
            place.kind, place.rules = kind, _played(figure)
        for part in figure:
            if part is not caption and not _is_silent(part):
                (place.prose if kind == "rule" else place.tables).extend(_texts(part))


def _played(figure: HtmlElement) -> list[str]:
    marks = (each for each in _classes(figure) if each.startswith(_RULE_MARK))
    return [unquote(mark.removeprefix(_RULE_MARK)) for mark in marks]


def _classes(element: HtmlElement) -> list[str]:
    return str(element.get("class", "")).split()


def _is_silent(element: HtmlElement) -> bool:
    # A comment's tag is no text.
    if not isinstance(element.tag, str) or element.tag in _SILENT_TAGS:
        return True
    return "data-search-exclude" in element.attrib or not _SILENT.isdisjoint(_classes(element))


def _texts(element: HtmlElement, in_cell: bool = False) -> Iterator[str]:
    is_cell = element.tag in ("td", "th")
    edge = "" if element.tag in _IN_A_LINE else _CELL if is_cell else " " if in_cell else _BREAK
    yield edge
    yield element.text or ""
    for child in element:
        if not _is_silent(child):
            yield from _texts(child, in_cell or is_cell)
        yield child.tail or ""
    yield ":" * (element.tag == "dt")
    yield edge


def _joined(texts: list[str]) -> str:
    """A line for each paragraph or row."""
    lines = (
        " · ".join(filter(None, (" ".join(cell.split()) for cell in line.split(_CELL))))
        for line in "".join(texts).split(_BREAK)
    )
    return "\n".join(filter(None, lines))
