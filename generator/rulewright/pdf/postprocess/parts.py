"""A laid-out document as a tagged PDF, which may be one part of a longer one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pydyf
from weasyprint import Document
from weasyprint.pdf.anchors import add_outlines

from rulewright.pdf.postprocess import tags

_POINTS_PER_PIXEL = 0.75

# A label, its page and point, the bookmarks under it, and "open" or "closed".
Bookmark = tuple[str, tuple[int, float, float], list["Bookmark"], str]


class PageBookmarks(NamedTuple):
    """All that WeasyPrint needs of a page to make an outline."""

    # The level, the label, the point on the page, and "open" or "closed".
    bookmarks: list[tuple[int, str, tuple[float, float], str]]
    height: float


@dataclass(frozen=True)
class PdfPart:
    """It holds none of the layout, which takes megabytes for each page."""

    pdf: bytes
    pages: list[PageBookmarks]


def outline_of(pages: Sequence[PageBookmarks]) -> list[Bookmark]:
    document = Document(pages, None, None, None, None, None)
    return list(document.make_bookmark_tree(_POINTS_PER_PIXEL, transform_pages=True))


def write_part(document: Document, finish: Callable[[pydyf.PDF], None]) -> PdfPart:
    """`finish` may change the PDF just before it is written."""
    pages = [PageBookmarks(page.bookmarks, page.height) for page in document.pages]
    own = {name for page in document.pages for name in page.anchors}
    for page in document.pages:
        page.bookmarks = []
        tags.drop_inner_links(page)
        # WeasyPrint would drop a link to another part, so each gets an anchor for a while.
        wanted = {target for kind, target, _, _ in page.links if kind == "internal"}
        page.anchors.update(dict.fromkeys(wanted - own, (0, 0, 0, 0)))

    def finisher(document: Document, pdf: pydyf.PDF) -> None:
        tags.repair(pdf)
        finish(pdf)
        # WeasyPrint's ids for table headings are object numbers, which an earlier outline shifts.
        add_outlines(pdf, outline_of(pages))
        _keep_destinations(pdf, own)

    return PdfPart(document.write_pdf(finisher=finisher, pdf_variant="pdf/ua-1"), pages)


def _keep_destinations(pdf: pydyf.PDF, names: set[str]) -> None:
    listed = pdf.catalog.pop("Names", {}).get("Dests", {}).get("Names", [])
    pairs = zip(listed[::2], listed[1::2], strict=True)
    if kept := pydyf.Array([item for pair in pairs if pair[0].string in names for item in pair]):
        pdf.catalog["Names"] = pydyf.Dictionary({"Dests": pydyf.Dictionary({"Names": kept})})
