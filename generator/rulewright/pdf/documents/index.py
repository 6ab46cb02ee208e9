"""A rulebook's contents and index, which are set once every other page has its number."""

import itertools
import re
from xml.etree.ElementTree import Element, SubElement

from weasyprint import Page
from weasyprint.formatting_structure import boxes

from rulewright.figures.text.glossary import mentions


class PageNumbers:
    def __init__(self, index: Element | None) -> None:
        """A line of the index has a pattern in `data-term`, or ids in `data-anchors`, or both."""
        elements = [] if index is None else index.iter()
        lines = [each for each in elements if {"data-term", "data-anchors"} & {*each.attrib}]
        self._terms = {
            line: re.compile(term, re.I) for line in lines if (term := line.get("data-term"))
        }
        self._uses: dict[Element, list[int]] = {line: [] for line in lines}
        self._anchors: dict[str, int] = {}

    def read(self, pages: list[Page], first: int) -> None:
        for number, page in enumerate(pages, first):
            for anchor in page.anchors:
                self._anchors.setdefault(anchor, number)
            if self._uses and page._page_box.page_type.name != "glossary":
                page.anchors[f"page-{number}"] = (0, 0, 0, 0)
                text = _text_of(page) if self._terms else ""
                for entry, term in self._terms.items():
                    if mentions(term, text):
                        self._uses[entry].append(number)

    def fill_index(self) -> None:
        for entry, numbers in self._uses.items():
            anchors = self._anchors.keys() & entry.get("data-anchors", "").split()
            runs = _runs(sorted({*numbers, *(self._anchors[anchor] for anchor in anchors)}))
            for first, last in runs:
                link = SubElement(entry, "a", href=f"#page-{first}")
                link.text = str(first) if first == last else f"{first}–{last}"
                link.tail = "" if last == runs[-1][1] else ", "

    def fill_contents(self, front: Element) -> None:
        """Numbers are padded to one width, so the contents are as long before they are known."""
        for link in front.iterfind(".//nav//a"):
            number = self._anchors.get(link.get("href", "")[1:], 0)
            link.set("data-number", str(number).rjust(4, "\N{FIGURE SPACE}"))


def _text_of(page: Page) -> str:
    """The words on a page, without its running head and with hyphenated words made whole."""
    pieces = []
    for box in page._page_box.children[0].descendants():
        if isinstance(box, boxes.LineBox):
            pieces.append("\n")
        elif isinstance(box, boxes.TextBox):
            pieces.append(box.text)
    return "".join(pieces).replace("‐\n", "")


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    grouped = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in grouped]
    return [(run[0], run[-1]) for run in runs]
