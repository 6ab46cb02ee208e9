"""An EPUB's contents and index. With no page numbers, both lead to headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright.epub.chapters import EpubChapter
from rulewright.epub.ebook import Ebook
from rulewright.epub.xhtml import text_of
from rulewright.figures.text.glossary import mentions, uses
from rulewright.pdf.documents.books import IndexLine
from rulewright.pdf.html.chapters import chapter_id

# For a term that many sections use, the index names those that use it most.
_MOST_PLACES = 5


@dataclass
class ContentsEntry:
    title: str
    address: str
    children: list["ContentsEntry"] = field(default_factory=list)
    # All that stands under it, up to the next heading in the contents.
    text: str = ""


@dataclass(frozen=True)
class IndexEntry:
    name: str
    # Its stat block, or else its definition.
    address: str
    sections: list[ContentsEntry]


def contents_and_index(
    book: Ebook, chapters: list[EpubChapter], parts: dict[int, EpubChapter]
) -> tuple[list[ContentsEntry], list[IndexEntry]]:
    """`parts` has the title page of each, by the place of the chapter that starts it."""
    contents: list[ContentsEntry] = []
    level, indexed, defined = contents, [], {}
    for number, chapter in enumerate(chapters):
        heading = _outline(chapter)
        if part := parts.get(number):
            contents.append(ContentsEntry(part.title, part.start))
            level = contents[-1].children
        if chapter.path == book.glossary and not part:
            level = contents
        level.append(heading)
        if chapter.path == book.glossary:
            defined = {name: chapter.places.get(anchor, "") for name, anchor in book.terms}
        else:
            indexed.append(heading)
    return contents, list(_index_entries(book.index_lines, chapters, indexed, defined))


def _outline(chapter: EpubChapter) -> ContentsEntry:
    top = latest = ContentsEntry(chapter.title, chapter.start)
    texts: dict[str, list[str]] = {}
    for file, part in chapter.documents.items():
        for element in part:
            if element.tag == "h2" and text_of(element):
                latest = ContentsEntry(text_of(element), f"{file}#{element.get('id')}")
                top.children.append(latest)
            texts.setdefault(latest.address, []).append(text_of(element))
    for heading in (top, *top.children):
        heading.text = "\n".join(texts[heading.address])
    return top


def _index_entries(
    lines: list[IndexLine],
    chapters: list[EpubChapter],
    headings: list[ContentsEntry],
    definitions: dict[str, str],
) -> Iterator[IndexEntry]:
    """`definitions` has the address of each term in the glossary."""
    places = {
        f"{chapter_id(number)}-{anchor}": address
        for number, chapter in enumerate(chapters, 1)
        for anchor, address in chapter.places.items()
    }
    sections = [section for top in headings for section in (top, *top.children)]
    for line in lines:
        shown = (places[anchor] for anchor in line.anchors if anchor in places)
        address = next(shown, definitions.get(line.name, ""))
        using = _using(re.compile(line.pattern, re.I), sections) if line.pattern else []
        if address or using:
            yield IndexEntry(line.name, address, using)


def _using(term: re.Pattern[str], sections: list[ContentsEntry]) -> list[ContentsEntry]:
    weights = {
        place: (mentions(term, section.title), len([*uses(term, section.text)]))
        for place, section in enumerate(sections)
        if mentions(term, section.text)
    }
    best = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_PLACES]
    return [sections[place] for place in sorted(best)]
