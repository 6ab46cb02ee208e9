"""Reading a printer's file back, for whatever would have it refused or printed badly."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pikepdf import Dictionary, Name, Object, Page, Pdf

from rulewright.pdf.postprocess.editing import opened
from rulewright.pdf.printers.colour import most_ink_in
from rulewright.pdf.printers.finishing import POINTS_PER_INCH, Leaf
from rulewright.pdf.printers.marks import Box, Mark, marks_on
from rulewright.pdf.printers.needs import LEAST_DPI, Printer, Stock
from rulewright.support.problems import Problem

# In points.
_TOLERANCE = 0.05
_MOST_PAGES_NAMED = 8
_OWN_STYLE = "Look at the game's style sheet and templates, and at any HTML on the page."


@dataclass(frozen=True)
class WantedPage:
    """What one page of the file must be."""

    leaf: Leaf
    # Each run of text lies within one of these, and outside `clear`.
    safe: Sequence[Box]
    clear: Box | None = None
    is_blank: bool = False


def preflight(
    file: bytes, expected: Sequence[WantedPage], printer: Printer, *, is_cover: bool = False
) -> Iterator[Problem]:
    faults: dict[tuple[str, str], list[int]] = {}
    with opened(file) as pdf:
        for message in _file_faults(pdf, printer):
            yield Problem(None, f"the file {message}, which {printer.title} refuses")
        for number, (page, wanted) in enumerate(zip(pdf.pages, expected, strict=True), 1):
            for fault in dict.fromkeys(_page_faults(page, wanted, printer)):
                faults.setdefault(fault, []).append(number)
    for (message, fix), pages in faults.items():
        yield Problem(None, f"{message} on {_named(pages, is_cover)}", fix)


def page_count(pages: int, printer: Printer, stock: Stock) -> Iterator[Problem]:
    has = f"the book has {pages} pages, and {printer.title} binds"
    if pages < stock.least_pages:
        more = stock.least_pages - pages
        fix = f"Add {more} more, choose a smaller --paper, or staple it: rulewright print booklet"
        yield Problem(None, f"{has} no fewer than {stock.least_pages}", fix)
    if pages > stock.most_pages:
        fix = "Choose a larger --paper or --columns 2, or make two volumes."
        yield Problem(None, f"{has} no more than {stock.most_pages}", fix)


def small_pictures(
    pdf: Pdf, name_of: Callable[[str], str], *, is_cover: bool = False
) -> Iterator[Problem]:
    """For a PDF that is not yet flattened, since that would draw a small picture with more dots."""
    pages: dict[tuple[str, int, int], list[int]] = {}
    scales: dict[tuple[str, int, int], float] = {}
    for number, page in enumerate(pdf.pages, 1):
        for mark in marks_on(page):
            if mark.kind == "picture" and mark.source is not None:
                width, height, drawn = int(mark.source.Width), int(mark.source.Height), mark.matrix
                points = max(
                    math.hypot(drawn.a, drawn.b) / width, math.hypot(drawn.c, drawn.d) / height
                )
                scale = points / POINTS_PER_INCH * LEAST_DPI
                if round(LEAST_DPI / scale) < LEAST_DPI:
                    key = name_of(mark.name), width, height
                    pages.setdefault(key, []).append(number)
                    scales[key] = max(scale, scales.get(key, 0))
    for key, scale in scales.items():
        (name, width, height), where = key, _named(pages[key], is_cover)
        message = f"{name} on {where} prints at {LEAST_DPI / scale:.0f} dpi, and will look blurred"
        wanted = "×".join(str(math.ceil(side * scale - 0.25)) for side in (width, height))
        fix = (
            f"It has {width}×{height} pixels, and needs {wanted} for {LEAST_DPI} dpi at this size."
        )
        yield Problem(None, message, fix, "warning")


def _named(pages: list[int], is_cover: bool) -> str:
    if is_cover:
        return "the cover"
    pages = sorted(set(pages))
    more = len(pages) - _MOST_PAGES_NAMED
    listed = ", ".join(map(str, pages[:_MOST_PAGES_NAMED])) + f" and {more} more" * (more > 0)
    return f"page{'s' * (len(pages) > 1)} {listed}"


def _file_faults(pdf: Pdf, printer: Printer) -> Iterator[str]:
    if "/Outlines" in pdf.Root:
        yield "has bookmarks"
    if printer.most_ink and not ("/GTS_PDFXVersion" in pdf.docinfo and "/Title" in pdf.docinfo):
        yield "is not PDF/X"


def _page_faults(page: Page, wanted: WantedPage, printer: Printer) -> Iterator[tuple[str, str]]:
    edges = zip(
        (*Box.of(page.mediabox), *Box.of(page.trimbox)),
        (*wanted.leaf.paper, *wanted.leaf.trim),
        strict=True,
    )
    if any(abs(found - edge) > _TOLERANCE for found, edge in edges):
        yield "the paper is the wrong size", ""
    if "/Annots" in page.obj:
        yield "there are links or form fields", ""
    marks = marks_on(page)
    if wanted.is_blank and marks:
        yield f"{printer.title} needs a blank, but there is something", ""
    for mark in marks:
        if mark.is_transparent:
            yield "there is transparency", ""
        if mark.kind == "text":
            yield from _text_faults(mark, wanted)
        if printer.most_ink:
            yield from _ink_faults(mark, printer.most_ink)


def _text_faults(mark: Mark, wanted: WantedPage) -> Iterator[tuple[str, str]]:
    assert mark.source is not None
    if not _is_embedded(mark.source):
        yield f"the font {mark.source.get('/BaseFont')} is not embedded", "Use another font."
    if not any(mark.box.within(safe.grown(_TOLERANCE)) == mark.box for safe in wanted.safe):
        fix = f"Keep text half an inch inside the edges, also in drawings. {_OWN_STYLE}"
        yield "text is too near the trim or the binding", fix
    if wanted.clear and mark.box.meets(wanted.clear):
        yield "text lies where the barcode goes", "Shorten the blurb."


def _is_embedded(font: Object) -> bool:
    face = font.DescendantFonts[0] if "/DescendantFonts" in font else font
    keys = face.get("/FontDescriptor", Dictionary()).keys()
    return font.Subtype == Name.Type3 or any(key.startswith("/FontFile") for key in keys)


def _ink_faults(mark: Mark, most: int) -> Iterator[tuple[str, str]]:
    inks = [sum(colour) for colour in mark.colours if len(colour) == 4]
    is_cmyk = mark.kind != "gradient" and all(len(colour) in (1, 4) for colour in mark.colours)
    if mark.kind == "picture" and mark.source is not None:
        space = mark.source.get("/ColorSpace", Name.DeviceGray)
        base = space if isinstance(space, Name) else space[1]
        is_cmyk = base in (Name.DeviceCMYK, Name.DeviceGray)
        inks.append(most_ink_in(mark.source))
    if not is_cmyk:
        yield "a colour is not CMYK", ""
    if max(inks, default=0) * 100 > most:
        yield f"there is more than {most}% ink", ""
    if mark.kind == "text" and is_cmyk and len(mark.colours[0]) == 4:
        *colours, black = mark.colours[0]
        if black > 0.85 and min(colours) > 0.2:
            yield "black text is mixed from four inks", f"Make it plain black. {_OWN_STYLE}"
