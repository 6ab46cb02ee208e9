"""The pages between the covers."""

from dataclasses import replace

from rulewright.pdf.documents.books import book_draft
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.job import Printed
from rulewright.pdf.postprocess.editing import opened
from rulewright.pdf.printers.finishing import MM_PER_INCH, POINTS_PER_INCH, finished, leaf
from rulewright.pdf.printers.needs import SAFETY, Printer
from rulewright.pdf.printers.order import (
    PrinterFile,
    PrintOrder,
    laid_out,
    picture_names,
    trim_of,
    with_bleed,
)
from rulewright.pdf.printers.preflight import WantedPage, page_count, preflight, small_pictures
from rulewright.support.problems import Problems

# In inches: the least margins, on small paper and on large. Running heads lie within the first.
_TOP_AND_BOTTOM = {True: 0.85, False: 1.0}
_OUTER = {True: 0.56, False: 0.78}
_INNER = {True: 0.68, False: 0.95}
# An italic letter or a list's number may hang this far outside its column.
_OVERHANG = 0.05


def interior(
    manuscript: Manuscript, folder: str, order: PrintOrder, problems: Problems
) -> PrinterFile:
    printer, found = order.printer, Problems()
    draft, printed = set_pages(manuscript, folder, printer, problems)
    pages, (width, height) = printer.padded(printed.pages), trim_of(manuscript)
    expected = [_expected(number, pages, width, height, printer) for number in range(1, pages + 1)]
    with opened(printed.pdf) as pdf:
        found.add(*small_pictures(pdf, picture_names(draft, printed)))
        file = finished(pdf, [page.leaf for page in expected], printer)
    found.add(*page_count(pages, printer, order.stock), *preflight(file, expected, printer))
    return PrinterFile(file, f"{pages} pages of {width:.4g}×{height:.4g} in", found)


def set_pages(
    manuscript: Manuscript, folder: str, printer: Printer, problems: Problems
) -> tuple[PdfDraft, Printed]:
    """A thick book needs a wider gutter, which makes it thicker still."""
    manuscript = with_bleed(manuscript)
    inner = _INNER[manuscript.options.book_paper.is_small]
    while True:
        met, draft = Problems(), _draft(manuscript, folder, inner)
        printed = laid_out(draft, manuscript, met)
        needed = printer.gutter(printer.padded(printed.pages)) + _OVERHANG
        if needed <= inner:
            problems.add(*met)
            return draft, printed
        inner = needed


def _draft(manuscript: Manuscript, folder: str, inner: float) -> PdfDraft:
    paper, draft = manuscript.options.book_paper, book_draft(manuscript, folder, with_cover=False)
    outer, ends = _OUTER[paper.is_small], _TOP_AND_BOTTOM[paper.is_small]
    margins = (
        f"@page {{ margin: {ends}in {outer}in {ends}in {inner}in }}"
        f"@page :left {{ margin-left: {outer}in; margin-right: {inner}in }}"
    )
    job = replace(
        draft.job,
        setup=draft.job.setup + margins,
        styles=(*draft.job.styles, "/templates/print/interior.css"),
        room=paper.size.width - (inner + outer) * MM_PER_INCH,
    )
    return replace(draft, job=job)


def _expected(number: int, pages: int, width: float, height: float, printer: Printer) -> WantedPage:
    """An odd page is on the right, and so is bound at its left."""
    is_odd, both = number % 2 == 1, printer.bleeds_at_binding
    page = leaf(width, height, left=both or not is_odd, right=both or is_odd)
    safe = page.trim.grown(-SAFETY * POINTS_PER_INCH)
    more = max(printer.gutter(pages) - SAFETY, 0) * POINTS_PER_INCH
    safe = safe._replace(left=safe.left + more * is_odd, right=safe.right - more * (not is_odd))
    return WantedPage(page, [safe], is_blank=printer.last_page_blank and number == pages)
