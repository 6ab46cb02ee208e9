"""Measuring a laid-out document, and reading it for what would be lost on paper."""

import unicodedata
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from weasyprint import Document, Page
from weasyprint.formatting_structure import boxes

from rulewright.pdf.job import Remark

# In CSS pixels: lengths in millimetres don't add up exactly.
_SLACK = 1


def boxes_on(page: Page) -> Iterator[boxes.Box]:
    yield from page._page_box.descendants(placeholders=True)


def characters(document: Document) -> set[str]:
    """The characters that need a glyph."""
    found = {
        character
        for page in document.pages
        for box in boxes_on(page)
        if isinstance(box, boxes.TextBox)
        for character in box.text
    }
    return {c for c in found if not (c.isspace() or _is_invisible(c))}


def _is_invisible(character: str) -> bool:
    name = unicodedata.name(character, "")
    return unicodedata.category(character) == "Cf" or name.startswith("VARIATION SELECTOR")


def too_wide(document: Document) -> list[Element]:
    """The tables that stick out of what holds them."""
    found = []
    for page in document.pages:
        for holder in boxes_on(page):
            for box in getattr(holder, "children", ()):
                if getattr(box, "is_table_wrapper", False):
                    table = box.get_wrapped_table()
                    if table.width > holder.width + _SLACK and table.element is not None:
                        found.append(table.element)
    return list(dict.fromkeys(found))


def heights(pages: list[Page], *marks: str) -> dict[Element, float]:
    """Of the elements that have one of these attributes, as shares of a page."""
    found: dict[Element, float] = {}
    for page in pages:
        for box in boxes_on(page):
            if box.element is not None and any(mark in box.element.attrib for mark in marks):
                found.setdefault(box.element, box.margin_height() / page._page_box.height)
    return found


def is_blank(page: Page) -> bool:
    return bool(page._page_box.page_type.blank)


def share_left(page: Page) -> float:
    """How much of a page is empty at its foot."""
    return share_left_of(page._page_box)


def share_left_of(paper: boxes.PageBox) -> float:
    # A box that runs on to the next page is stretched to the foot of this one.
    ends = (
        box.position_y + box.margin_height()
        for box in _within(paper.children[0])
        if isinstance(box, boxes.LineBox | boxes.BlockReplacedBox)
        or (isinstance(box, boxes.BlockBox) and not box.children)
    )
    top = paper.content_box_y()
    return float(1 - (max(ends, default=top) - top) / paper.height)


def crowded_cards(document: Document) -> list[Element]:
    return [card.element for card in _cards(document) if _spills(card)]


def overflows(document: Document) -> list[Remark]:
    """For each card that can't hold its text, the field that takes the most room on it."""
    remarks = []
    for card in _cards(document):
        if _spills(card):
            fields = [box for box in _within(card) if _attribute(box, "data-field")]
            longest = max(fields, key=_text_length, default=card)
            remarks.append(Remark("overflow", _attribute(longest, "data-field"), _id(card)))
    return remarks


def _cards(document: Document) -> Iterator[boxes.Box]:
    for page in document.pages:
        if page._page_box.page_type.name == "cards":
            found: dict[str, boxes.Box] = {}
            for box in boxes_on(page):
                if _attribute(box, "data-card"):
                    found.setdefault(_id(box), box)
            yield from found.values()


def _id(box: boxes.Box) -> str:
    return _attribute(box, "id")


def _attribute(box: boxes.Box, name: str) -> str:
    return "" if box.element is None else str(box.element.get(name, ""))


def _within(box: boxes.Box) -> Iterator[boxes.Box]:
    yield from box.descendants(placeholders=True)


def _text_length(box: boxes.Box) -> int:
    return sum(len(inner.text) for inner in _within(box) if isinstance(inner, boxes.TextBox))


def _spills(card: boxes.Box) -> bool:
    right = card.content_box_x() + card.width + _SLACK
    bottom = card.content_box_y() + card.height + _SLACK
    return any(
        inner.position_y + inner.height > bottom or inner.position_x + inner.width > right
        for inner in _within(card)
        if isinstance(inner, boxes.LineBox) or _attribute(inner, "data-field")
        if not _attribute(inner, "data-on-border")
    )
