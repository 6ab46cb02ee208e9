"""The wraparound cover: the back, the spine and the book's own front, on one sheet."""

from dataclasses import replace
from urllib.parse import quote

from pikepdf import Array, Pdf

from rulewright.pdf.documents import draft
from rulewright.pdf.documents.book_details import book_details
from rulewright.pdf.documents.books import book_draft
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.job import Job
from rulewright.pdf.postprocess.editing import opened
from rulewright.pdf.printers.finishing import POINTS_PER_INCH, Leaf, finished, leaf
from rulewright.pdf.printers.interior import set_pages
from rulewright.pdf.printers.marks import Box
from rulewright.pdf.printers.needs import BARCODE, BARCODE_INSET, BLEED, SAFETY, Printer
from rulewright.pdf.printers.order import (
    PrinterFile,
    PrintOrder,
    laid_out,
    picture_names,
    trim_of,
    with_bleed,
)
from rulewright.pdf.printers.preflight import WantedPage, page_count, preflight, small_pictures
from rulewright.pdf.printers.repainting import paint, repainted
from rulewright.support.problems import Problem, Problems

# In points.
_SMALLEST_SPINE_TYPE, _LARGEST_SPINE_TYPE = 4, 16
# In ems: the room that a line of capitals takes, with accents and tails, when it is centred.
_CAPITALS = 1.08
_CAPITAL_WIDTH = 0.9


def cover(
    manuscript: Manuscript, folder: str, order: PrintOrder, problems: Problems
) -> PrinterFile:
    printer, found = order.printer, Problems()
    pages = printer.padded(set_pages(manuscript, folder, printer, problems)[1].pages)
    spine = order.spine or printer.spine(pages, order.stock)
    manuscript, (width, height) = with_bleed(manuscript), trim_of(manuscript)
    book = book_draft(manuscript, folder)
    lettering = f"{book.title}  {book_details(manuscript, folder).author}"
    type_size = _spine_type(lettering, pages, spine, height, printer)
    back = laid_out(
        _back(manuscript, folder, book, spine, type_size, printer), manuscript, problems
    )
    front_job = Job(book.job.front, book.job.styles, book.job.setup)
    front = laid_out(replace(book, job=front_job), manuscript, problems)
    expected = _expected(leaf(2 * width + spine, height), width, printer, book.job.is_right_to_left)
    with opened(back.pdf) as pdf, opened(front.pdf) as book_front:
        found.add(
            *small_pictures(_first_page(book_front), picture_names(book, front), is_cover=True)
        )
        found.add(*small_pictures(_first_page(pdf), picture_names(book, back), is_cover=True))
        _add_front(pdf, book_front, book.job.is_right_to_left)
        file = finished(pdf, [expected.leaf], printer)
    found.add(*page_count(pages, printer, order.stock))
    found.add(*preflight(file, [expected], printer, is_cover=True))
    if back.pages > 1:
        blurb = manuscript.book_settings(folder).get("blurb")
        where = blurb.node.where if blurb else None
        found.error(where, "the blurb doesn't fit on the back cover", "Shorten it.")
    if not (order.spine or printer.publishes_spine):
        message = f"the spine's width is an estimate, since {printer.title} publishes no formula"
        fix = f"Ask its template generator for {pages} pages, and give that width with --spine."
        found.add(Problem(None, message, fix, "note"))
    size = f"{2 * (width + BLEED) + spine:.3f}×{height + 2 * BLEED:.3f} in"
    blank = "" if type_size else ", too few for text on it"
    return PrinterFile(
        file, f"{size}, with a spine of {spine:.3f} in for {pages} pages{blank}", found
    )


def _spine_type(lettering: str, pages: int, spine: float, height: float, printer: Printer) -> float:
    """In points, or 0 for a blank spine."""
    across = (spine - 2 * printer.spine_safety) / _CAPITALS
    along = (height - 2 * SAFETY) / (_CAPITAL_WIDTH * len(lettering))
    size = min(across * POINTS_PER_INCH, along * POINTS_PER_INCH, _LARGEST_SPINE_TYPE)
    fits = pages >= printer.least_pages_for_spine_text and size >= _SMALLEST_SPINE_TYPE
    return size if fits else 0


def _back(
    manuscript: Manuscript,
    folder: str,
    book: PdfDraft,
    spine: float,
    type_size: float,
    printer: Printer,
) -> PdfDraft:
    """The whole sheet, with room for the front."""
    details, (width, height) = book_details(manuscript, folder), trim_of(manuscript)
    html = draft.frame(
        manuscript,
        "wraparound",
        book.title,
        manuscript.options.book_paper,
        subtitle=details.subtitle,
        author=details.author,
        blurb=details.blurb,
        picture="" if manuscript.options.ink_saving else quote(details.back_cover),
        publisher=details.publisher,
        has_spine_text=bool(type_size),
        has_barcode=printer.adds_barcode,
    )
    inches = {
        "spine": spine,
        "bleed": BLEED,
        "barcode-width": BARCODE[0],
        "barcode-height": BARCODE[1],
        "barcode-inset": BARCODE_INSET,
    }
    variables = "".join(f"--rw-{name}: {length}in;" for name, length in inches.items())
    setup = (
        f"{book.job.setup} @page wraparound {{ size: {2 * width + spine}in {height}in }}"
        f":root {{ {variables} --rw-spine-type: {type_size}pt }}"
    )
    # Before the game's own, so that it can change them.
    styles = list(book.job.styles)
    styles.insert(styles.index("/templates/print/book.css") + 1, "/templates/print/wraparound.css")
    return replace(book, job=Job(html, tuple(styles), setup))


def _first_page(pdf: Pdf) -> Pdf:
    del pdf.pages[1:]
    return pdf


def _add_front(pdf: Pdf, front: Pdf, on_the_left: bool) -> None:
    """It bleeds on three sides, and stops at the spine."""
    sheet, own = Box.of(pdf.pages[0].trimbox), Box.of(front.pages[0].trimbox)
    form = pdf.copy_foreign(repainted(front, front.pages[0], {}))
    bled = own.grown(BLEED * POINTS_PER_INCH)
    form.BBox = Array(
        bled._replace(right=own.right) if on_the_left else bled._replace(left=own.left)
    )
    across = sheet.left - own.left if on_the_left else sheet.right - own.right
    form.Matrix = Array([1, 0, 0, 1, across, sheet.bottom - own.bottom])
    paint(pdf, pdf.pages[0], repainted(pdf, pdf.pages[0], {}), form)


def _expected(sheet: Leaf, width: float, printer: Printer, is_mirrored: bool) -> WantedPage:
    trim, safety = sheet.trim, SAFETY * POINTS_PER_INCH
    back = trim._replace(right=trim.left + width * POINTS_PER_INCH)
    front = trim._replace(left=trim.right - width * POINTS_PER_INCH)
    fold = printer.spine_safety * POINTS_PER_INCH
    spine = Box(back.right + fold, trim.bottom + safety, front.left - fold, trim.top - safety)
    corner = back.grown(-BARCODE_INSET * POINTS_PER_INCH)
    across, up = (side * POINTS_PER_INCH for side in BARCODE)
    barcode = corner._replace(left=corner.right - across, top=corner.bottom + up)
    if is_mirrored:
        both = trim.left + trim.right
        barcode = barcode._replace(left=both - barcode.right, right=both - barcode.left)
    return WantedPage(sheet, [back.grown(-safety), spine, front.grown(-safety)], barcode)
