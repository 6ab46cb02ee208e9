"""Binding pages of the site into one document: its links, its headings and its contents."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element, SubElement

import tinyhtml5  # type: ignore[import-untyped]

from rulewright.pdf.html import markup, tables
from rulewright.pdf.job import Job, PageText

_HEADING = re.compile("h[1-6]")
# With more entries than this, the contents name only the chapters.
_LONGEST_CONTENTS = 150
_ONE_COLUMN_OF_CONTENTS = 28


def chapter_id(number: int) -> str:
    """The ids within a chapter start with this and a hyphen."""
    return f"c{number}"


def bind(main: Element, job: Job) -> None:
    """Adds the job's texts to the element."""
    chapters = {text.path: _chapter(text, chapter_id(n)) for n, text in enumerate(job.texts, 1)}
    for chapter in chapters.values():
        tables.fit(chapter, job.room, job.columns)
    ids = {element.get("id") for chapter in chapters.values() for element in chapter.iter()}
    for path, chapter in chapters.items():
        for link in list(chapter.iter("a")):
            _aim(link, path, chapters, ids)
            link.set("data-page", main.get("data-page", ""))
    _refer_to_entries(list(chapters.values()))
    main.extend(chapters.values())


def _chapter(text: PageText, name: str) -> Element:
    # Each is parsed alone, so that an element left open can't swallow the next chapter.
    chapter: Element = tinyhtml5.parse(f"<body>{text.html}", namespace_html_elements=False)[-1]
    is_glossary = PurePosixPath(text.path).name == "glossary.md"
    chapter.tag = "section"
    chapter.attrib = {"class": "rw-chapter rw-glossary" if is_glossary else "rw-chapter"}
    markup.for_paper(chapter)
    _order_headings(chapter, text.title)
    seen = set()
    for element in chapter.iter():
        # Within SVG, which has a namespace, ids are referred to in many ways.
        if not element.tag.startswith("{") and (own := element.attrib.pop("id", "")) not in seen:
            seen.add(own)
            if own:
                element.set("id", f"{name}-{own}")
    chapter.attrib.update({"id": name, "data-title": "".join(chapter[0].itertext())})
    return chapter


def _order_headings(chapter: Element, title: str) -> None:
    """One title comes first, and no level is skipped, as PDF/UA requires."""
    headings = [element for element in chapter.iter() if _HEADING.fullmatch(element.tag)]
    if headings and headings[0].tag == "h1" and headings[0] in chapter:
        first = headings.pop(0)
        markup.remove(chapter, first)
    else:
        first = Element("h1")
        first.text = title
    first.tail, chapter.text = chapter.text, None
    chapter.insert(0, first)
    above: list[str] = []
    for heading in headings:
        above = [*(tag for tag in above if tag < heading.tag), heading.tag]
        heading.tag = f"h{min(len(above) + 1, 6)}"


def _aim(link: Element, path: str, chapters: dict[str, Element], ids: set[str | None]) -> None:
    """A link leads within the document, to the web, or nowhere."""
    written = link.attrib.pop("href", "")
    link.attrib.pop("rel", None)
    if written.startswith(markup.WEB):
        link.set("href", written)
        return
    parts = urlsplit(written if written.startswith(("#", "/")) else "/")
    chapter = chapters.get(unquote(parts.path).removeprefix("/content/").lstrip("/"))
    if written.startswith("#"):
        chapter = chapters[path]
    if chapter is None:
        link.tag = "span"
        return
    target = f"{chapter.get('id')}-{unquote(parts.fragment)}"
    link.set("href", f"#{target if target in ids else chapter.get('id')}")
    if chapter is not chapters[path]:
        markup.add_class(link, "rw-elsewhere")


def _refer_to_entries(chapters: list[Element]) -> None:
    """A bestiary is long, so a link to an entry gives its page even within one chapter."""
    entries = {
        f"#{entry.get('id')}": entry
        for chapter in chapters
        for entry in chapter.iterfind(".//*[@data-entry]")
    }
    for link in (link for chapter in chapters for link in chapter.iter("a")):
        entry = entries.get(link.get("href", ""))
        if entry is not None and entry.tag == "tr" and "rw-row-name" in markup.classes(link):
            link.tag, link.attrib = "span", {}
        elif entry is not None:
            link.set("data-number", "")
            if "rw-elsewhere" not in markup.classes(link):
                markup.add_class(link, "rw-elsewhere")


def list_contents(front: Element, main: Element) -> None:
    """The entries go in the `div` of the `nav` element, before any that it already has."""
    headings = [h for chapter in main for h in chapter if h.tag in ("h1", "h2")]
    if len(headings) > _LONGEST_CONTENTS:
        headings = [heading for heading in headings if heading.tag == "h1"]
    for contents in front.iterfind(".//nav/div"):
        if len(headings) > _ONE_COLUMN_OF_CONTENTS:
            markup.add_class(contents, "rw-entries")
        for number, heading in enumerate(headings):
            target = heading.attrib.setdefault("id", f"heading-{number}")
            entry = Element("p", {"class": f"rw-to-{heading.tag}"})
            SubElement(entry, "a", href=f"#{target}").text = "".join(heading.itertext())
            contents.insert(number, entry)
