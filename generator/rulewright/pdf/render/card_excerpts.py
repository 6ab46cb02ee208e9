"""Copies of a card that hold only a run of its words, lines and boxes, in whatever template."""

import copy
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rulewright.pdf.html import markup

# A word with the space after it, a few letters of a huge word, or a blank.
_TOKEN = re.compile(r"(?<!\S)\S{1,20}(?!\S)[^\S\n]{0,8}\n?|\S{1,4}|\s")
# These say what the rest is, so they come again with each part of it.
_REPEATED = {"card-head", "card-foot", "sheet-label"}
_WHOLE = {"sheet-area", "sheet-pip", "sheet-square", "sheet-clock", "sheet-ticks"}
# Something this short moves whole to the next card.
_FEW_TOKENS = 12


class Excerpts:
    """Places count the card's tokens, and its elements that can't be divided."""

    def __init__(self, card: Element) -> None:
        self._card = card
        self.size = 0
        self._spans: dict[Element, range] = {}
        # By the element, and whether it is the text after it: the first place, and the tokens.
        self._texts: dict[tuple[Element, bool], tuple[int, list[str]]] = {}
        self._read(card)

    def between(self, start: int, end: int) -> Element:
        return self._copy(self._card, range(start, end))

    def bare(self) -> Element:
        """The card with only what is repeated on each, for a front whose back carries on."""
        card = Element(self._card.tag, {k: v for k, v in self._card.items() if k != "id"})
        card.extend(self._copy(face, range(self.size, self.size)) for face in self._card)
        return card

    def tidy_end(self, start: int, end: int) -> int:
        """Moves a cut back, out of something short or barely begun, and from under a heading."""
        for element in self._around(self._card, end):
            span = self._spans[element]
            is_short = len(span) <= _FEW_TOKENS or "card-reminder" in markup.classes(element)
            if start < span.start < end and (is_short or end - span.start <= (end - start) // 4):
                end = span.start
                break
        for element in self._around(self._card, end - 1):
            if "sheet-section" in markup.classes(element) and start < self._spans[element].start:
                return self._spans[element].start
        return end

    def _around(self, element: Element, place: int) -> Iterator[Element]:
        """From the outermost inwards."""
        for child in element:
            if place in self._spans.get(child, ()):
                yield child
                yield from self._around(child, place)

    def _read(self, element: Element) -> None:
        start = self.size
        if not _is_whole(element):
            self._read_text(element, False, element.text)
            for child in element:
                if not _is_repeated(child, element):
                    self._read(child)
                self._read_text(child, True, child.tail)
        self.size = max(self.size, start + 1)
        self._spans[element] = range(start, self.size)

    def _read_text(self, element: Element, is_tail: bool, text: str | None) -> None:
        # Blank lines take room only in what someone wrote.
        if text and (text.strip() or (not is_tail and "sheet-written" in markup.classes(element))):
            tokens = _TOKEN.findall(text)
            self._texts[element, is_tail] = self.size, tokens
            self.size += len(tokens)

    def _copy(self, element: Element, wanted: range) -> Element:
        span = self._spans.get(element)
        if span is None or (wanted.start <= span.start and span.stop <= wanted.stop):
            new = copy.deepcopy(element)
        else:
            new = Element(element.tag, element.attrib)
            new.text = self._text(element, False, wanted)
            for child in element:
                self._add(new, child, wanted)
        if wanted.start > (span or range(0)).start:
            for each in new.iter() if span is None else [new]:
                each.attrib.pop("id", None)
        return new

    def _add(self, parent: Element, child: Element, wanted: range) -> None:
        span = self._spans.get(child, wanted)
        is_wanted = span.start < wanted.stop and wanted.start < span.stop
        # A table's empty cells keep the others under their headings.
        if is_wanted or child.tag in ("td", "th"):
            parent.append(self._copy(child, wanted))
            parent[-1].tail = self._text(child, True, wanted)
        elif (child, True) in self._texts:
            markup.add_text(parent, len(parent), self._text(child, True, wanted))

    def _text(self, element: Element, is_tail: bool, wanted: range) -> str | None:
        if (element, is_tail) not in self._texts:
            return element.tail if is_tail else element.text
        first, tokens = self._texts[element, is_tail]
        return "".join(tokens[max(wanted.start - first, 0) : max(wanted.stop - first, 0)])


def _is_repeated(element: Element, parent: Element) -> bool:
    names = markup.classes(element)
    # A list of records has a section's heading for its label.
    is_label = "sheet-section" in names and "data-field" in parent.attrib
    return is_label or element.tag == "thead" or not _REPEATED.isdisjoint(names)


def _is_whole(element: Element) -> bool:
    # A comment's tag is a function, and a drawing's has a namespace.
    is_plain = isinstance(element.tag, str) and not element.tag.startswith("{")
    return not is_plain or element.tag == "textarea" or bool(_WHOLE & {*markup.classes(element)})
