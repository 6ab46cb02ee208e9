"""Binding pages of the site into one document: its links, its headings and its contents."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element, SubElement

import tinyhtml5  # type: ignore[import-untyped]

from rulewright.pdf.html import markup, pictures, tables
from rulewright.pdf.job import Job, PageText

_HEADING = re.compile("h[1-6]")
# With more entries than this, the contents name only the chapters.
_LONGEST_CONTENTS = 150
_ONE_COLUMN_OF_CONTENTS = 28
# The first page and the glossary always start a page, which is no division of the book.
_FEWEST_OPENERS = 2


def chapter_id(number: int) -> str:
    """The ids within a chapter start with this and a hyphen."""
    return f"c{number}"


def bind(main: Element, job: Job) -> None:
    """Adds the job's texts to the element."""
    chapters = {}
    for number, text in enumerate(job.texts, 1):
        chapters[text.path] = chapter = _chapter(text, chapter_id(number))
        if text.part:
            main.extend(_parsed(text.part))
        main.extend(pictures.take_frontispiece(chapter))
        main.append(chapter)
        tables.fit(chapter, job.room, text.columns or job.columns)
    ids = {element.get("id") for chapter in chapters.values() for element in chapter.iter()}
    for path, chapter in chapters.items():
        for link in list(chapter.iter("a")):
            _aim(link, path, chapters, ids)
            link.set("data-page", main.get("data-page", ""))
    _refer_to_entries(list(chapters.values()))


def _parsed(html: str) -> Element:
    body: Element = tinyhtml5.parse(f"<body>{html}", namespace_html_elements=False)[-1]
    return body


def _chapter(text: PageText, name: str) -> Element:
    # Each is parsed alone, so that an element left open can't swallow the next chapter.
    chapter = _parsed(text.html)
    is_glossary = PurePosixPath(text.path).name == "glossary.md"
    chapter.tag = "section"
    chapter.attrib = {"class": "rw-chapter rw-glossary" if is_glossary else "rw-chapter"}
    if text.columns:
        markup.add_class(chapter, f"rw-in-{text.columns}")
    if not text.new_page:
        markup.add_class(chapter, "rw-runs-on")
    markup.for_paper(chapter)
    order_headings(chapter, text.title)
    seen = set()
    for element in chapter.iter():
        # Within SVG, which has a namespace, ids are referred to in many ways.
        if not element.tag.startswith("{") and (own := element.attrib.pop("id", "")) not in seen:
            seen.add(own)
            if own:
                element.set("id", f"{name}-{own}")
    chapter.attrib.update({"id": name, "data-title": "".join(chapter[0].itertext())})
    return chapter


def order_headings(chapter: Element, title: str) -> None:
    """One title comes first, and no level is skipped, as PDF/UA requires."""
    headings = [element for element in chapter.iter() if _HEADING.fullmatch(str(element.tag))]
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
        link.set("data-number", "")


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


def open_on_the_right(main: Element) -> None:
    """In a bound book, the text and each part start on a right-hand page."""
    for place, section in enumerate(main):
        names = markup.classes(section)
        if "rw-part" in names or not (place or "rw-plate" in names):
            markup.add_class(section, "rw-recto")


def list_contents(front: Element, main: Element) -> None:
    """The entries go in the `div` of the `nav` element, before any that it already has."""
    listed = _listed(main)
    for contents in front.iterfind(".//nav/div"):
        if len(listed) > _ONE_COLUMN_OF_CONTENTS:
            markup.add_class(contents, "rw-entries")
        for number, (heading, level) in enumerate(listed):
            target = heading.attrib.setdefault("id", f"heading-{number}")
            entry = Element("p", {"class": f"rw-to-{level}"})
            SubElement(entry, "a", href=f"#{target}").text = "".join(heading.itertext())
            contents.insert(number, entry)


def _listed(main: Element) -> list[tuple[Element, str]]:
    """Two levels, or one if that is too many. Pages that run on are the second of them."""
    running_on = [chapter for chapter in main if "rw-runs-on" in markup.classes(chapter)]
    flows = len(running_on) > len(main) / 2
    has_openers = len(main) - len(running_on) > _FEWEST_OPENERS
    listed = []
    for chapter in main:
        names = markup.classes(chapter)
        for heading in chapter:
            if heading.tag == "h1" and "rw-part" in names:
                listed.append((heading, "part"))
            elif heading.tag == "h1" and flows and "rw-runs-on" in names:
                listed.append((heading, "h2" if has_openers else "page"))
            elif heading.tag == "h1" or (heading.tag == "h2" and not flows):
                listed.append((heading, heading.tag))
    is_long = len(listed) > _LONGEST_CONTENTS
    return [(heading, level) for heading, level in listed if not (is_long and level == "h2")]
