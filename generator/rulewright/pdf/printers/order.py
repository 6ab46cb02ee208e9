"""A book as it is ordered from a printer, and what its interior and its cover share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import md5
from html import unescape
from urllib.parse import quote, unquote, urlsplit

from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.job import Printed
from rulewright.pdf.printers.finishing import MM_PER_INCH
from rulewright.pdf.printers.needs import BLEED, Printer, Stock
from rulewright.pdf.printing import print_one
from rulewright.support.problems import Problems


@dataclass(frozen=True)
class PrintOrder:
    printer: Printer
    stock: Stock
    # In inches, in place of what the page count gives.
    spine: float | None = None


@dataclass(frozen=True)
class PrinterFile:
    pdf: bytes
    # Its measures, for the printer's form.
    summary: str
    # What preflight found.
    problems: Problems


def with_bleed(manuscript: Manuscript) -> Manuscript:
    return replace(manuscript, options=replace(manuscript.options, bleed=BLEED * MM_PER_INCH))


def trim_of(manuscript: Manuscript) -> tuple[float, float]:
    """In inches."""
    width, height = manuscript.options.book_paper.size
    return width / MM_PER_INCH, height / MM_PER_INCH


def laid_out(draft: PdfDraft, manuscript: Manuscript, problems: Problems) -> Printed:
    """The art runs into the bleed, but a job that has none gets no crop marks."""
    job = replace(draft.job, bleed=0, with_booklet=False)
    return print_one(replace(draft, job=job), manuscript, problems)


def picture_names(draft: PdfDraft, printed: Printed) -> Callable[[str], str]:
    """WeasyPrint names a picture in a PDF after the digest of its address, as that was written."""
    job = draft.job
    html = " ".join([job.html, job.front, *(text.html for text in job.texts)])
    written = [unescape(found) for found in re.findall(r'src="(/[^"]*)"', html)]
    files = {}
    for address in (*written, *printed.files, *map(quote, printed.files)):
        url = quote(f"file://{address}", safe="/:?#[]@!$&'()*+,;=~%")
        digest = md5(url.encode(), usedforsecurity=False).hexdigest()
        files[digest] = unquote(urlsplit(url).path).lstrip("/")
    return lambda name: files.get(name[2:-1], "a picture")
