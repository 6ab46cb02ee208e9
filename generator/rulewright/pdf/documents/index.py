"""A rulebook's contents, index and references, which need the number of every other page."""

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
        self._lines = lines
        # By page, the lines whose terms it uses.
        self._uses: dict[int, set[Element]] = {}
        self.anchors: dict[str, int] = {}

    def read(self, pages: list[Page], first: int) -> None:
        """Pages that were laid out again take the place of those that had their numbers."""
        for number, page in reversed(list(enumerate(pages, first))):
            self.anchors.update(dict.fromkeys(page.anchors, number))
            self._uses[number] = set()
            if self._lines and page._page_box.page_type.name != "glossary":
                page.anchors[f"page-{number}"] = (0, 0, 0, 0)
                text = _text_of(page) if self._terms else ""
                self._uses[number] = {n for n, term in self._terms.items() if mentions(term, text)}

    def fill_index(self, pages: int) -> None:
        for entry in self._lines:
            numbers = [n for n, used in self._uses.items() if entry in used and n <= pages]
            anchors = [n for n in entry.get("data-anchors", "").split() if n in self.anchors]
            runs = _runs(sorted({*numbers, *(self.anchors[anchor] for anchor in anchors)}))
            for first, last in runs:
                link = SubElement(entry, "a", href=f"#page-{first}")
                link.text = str(first) if first == last else f"{first}–{last}"
                link.tail = "" if last == runs[-1][1] else ", "

    def fill_contents(self, front: Element) -> None:
        """Numbers are padded to one width, so the contents are as long before they are known."""
        for link in front.iterfind(".//nav//a"):
            number = self.anchors.get(link.get("href", "")[1:], 0)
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
