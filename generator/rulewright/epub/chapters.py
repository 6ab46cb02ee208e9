"""A book's pages as an EPUB's documents, with links that lead from one to another."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element

import tinyhtml5  # type: ignore[import-untyped]

from rulewright.epub import figures, xhtml
from rulewright.epub.pictures import Pictures
from rulewright.pages.links.placeholders import is_well_formed
from rulewright.pdf.html import markup
from rulewright.pdf.html.chapters import order_headings
from rulewright.pdf.job import PageText

# In characters. Older readers stall on a document of over about 300 kB.
_LONGEST_DOCUMENT = 200_000


@dataclass
class EpubChapter:
    # Relative to `content/`.
    path: str
    # By their names in the EPUB. A long chapter takes several.
    documents: dict[str, Element] = field(default_factory=dict)
    # For each id that the page had, the address that it has now.
    places: dict[str, str] = field(default_factory=dict)

    @property
    def start(self) -> str:
        return next(iter(self.documents))

    @property
    def title(self) -> str:
        heading = self.documents[self.start].find(".//h1")
        return "" if heading is None else xhtml.text_of(heading)


def read_chapter(text: PageText, name: str, pictures: Pictures, kind: str = "") -> EpubChapter:
    """A page of some other `kind`, such as a dedication, is given no heading."""
    whole: Element = tinyhtml5.parse(f"<body>{text.html}", namespace_html_elements=False)[-1]
    whole.tag, whole.attrib = "section", {}
    markup.for_paper(whole)
    figures.for_readers(whole)
    if not kind:
        order_headings(whole, text.title)
    xhtml.make_valid(whole)
    figures.narrow_tables(whole)
    figures.mark_footnotes(whole)
    pictures.take_in(whole)
    chapter = EpubChapter(text.path)
    for number, part in enumerate(_divided(whole), 1):
        file = f"{name}.xhtml" if number == 1 else f"{name}-{number}.xhtml"
        chapter.documents[file] = part
        part.set("class", f"rw-{kind or 'chapter'}-page")
        _name_places(part, file, chapter.places)
    return chapter


def aim_links(chapters: list[EpubChapter]) -> None:
    """A link leads within the book or to the web, or else is only its words."""
    by_path = {chapter.path: chapter for chapter in chapters}
    for chapter in chapters:
        for link in (link for part in chapter.documents.values() for link in part.iter("a")):
            address = _aimed(link.attrib.pop("href", ""), chapter, by_path)
            is_to_itself = link.get("class") == "rw-proved" or (
                link.get("class") == "rw-row-name" and _is_row(address, chapter)
            )
            if address and not is_to_itself:
                link.set("href", address)
            else:
                link.attrib = {k: v for k, v in link.items() if k not in ("epub:type", "role")}


def _is_row(address: str, chapter: EpubChapter) -> bool:
    file, _, name = address.partition("#")
    part = chapter.documents.get(file)
    return part is not None and any(row.get("id") == name for row in part.iter("tr"))


def _aimed(written: str, own: EpubChapter, chapters: dict[str, EpubChapter]) -> str:
    if not is_well_formed(written):
        return ""
    parts = urlsplit(written)
    if written.startswith(markup.WEB):
        address, _, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", written.strip()).partition("#")
        pieces = (quote(piece, safe="%/:?&=@+,;!$'()*~") for piece in (address, fragment) if piece)
        return "#".join(pieces) if parts.netloc or parts.path else ""
    path = unquote(parts.path).removeprefix("/content/").lstrip("/")
    chapter = own if written.startswith("#") else chapters.get(path)
    return chapter.places.get(unquote(parts.fragment), chapter.start) if chapter else ""


def _divided(whole: Element) -> list[Element]:
    """A heading stays with what follows it."""
    parts, length = [Element("section")], 0
    parts[0].text = whole.text
    for element in whole:
        own = len(xhtml.written(element))
        if length + own > _LONGEST_DOCUMENT and length and parts[-1][-1].tag not in xhtml.HEADINGS:
            parts.append(Element("section"))
            length = 0
        parts[-1].append(element)
        length += own
    return parts


def _name_places(part: Element, file: str, places: dict[str, str]) -> None:
    """Each heading gets an id, and each id is plain enough for any reader and is used once."""
    drawn = {inner for drawing in part.iter("svg") for inner in drawing.iter()}
    taken = {element.get("id") for element in drawn}
    for element in part.iter():
        if element in drawn or not (element.get("id") or element.tag in xhtml.HEADINGS):
            continue
        own = element.get("id", "")
        name = stem = re.sub(r"^(?![A-Za-z])", "at-", re.sub(r"[^A-Za-z0-9_-]+", "-", own))
        while name in taken:
            name = f"{stem}-{len(taken)}"
            stem += "-"
        taken.add(name)
        element.set("id", name)
        if own:
            places.setdefault(own, f"{file}#{name}")
