"""A laid-out PDF into a printer's file: its boxes and colours, with nothing made for a screen."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from pikepdf import Array, ObjectStreamMode, Pdf

from rulewright.pdf.printers import colour
from rulewright.pdf.printers.flattening import flatten
from rulewright.pdf.printers.marks import Box
from rulewright.pdf.printers.needs import BLEED, Printer
from rulewright.pdf.printers.repainting import paint, repainted

POINTS_PER_INCH = 72
MM_PER_INCH = 25.4


class Leaf(NamedTuple):
    """A page as a printer wants it."""

    paper: Box
    trim: Box


def leaf(width: float, height: float, *, left: bool = True, right: bool = True) -> Leaf:
    """From its trimmed size in inches, and the sides that bleed."""
    across = (0, BLEED * left, BLEED * left + width, BLEED * (left + right) + width)
    up = (0, BLEED, BLEED + height, 2 * BLEED + height)
    x, y = ([round(edge * POINTS_PER_INCH, 3) for edge in edges] for edges in (across, up))
    return Leaf(Box(x[0], y[0], x[3], y[3]), Box(x[1], y[1], x[2], y[2]))


def finished(pdf: Pdf, leaves: Sequence[Leaf], printer: Printer) -> bytes:
    """Leaves beyond the last page are blank."""
    _strip(pdf)
    for page, wanted in zip(pdf.pages, leaves, strict=False):
        form, trim = repainted(pdf, page, {}), Box.of(page.trimbox)
        shift = (wanted.trim.left - trim.left, wanted.trim.bottom - trim.bottom)
        form.Matrix = Array([1, 0, 0, 1, *shift])
        paint(pdf, page, form)
    while len(pdf.pages) < len(leaves):
        # Ghostscript stops at an empty stream.
        pdf.add_blank_page().obj.Contents = pdf.make_stream(b"q Q")
    _set_boxes(pdf, leaves)
    flatten(pdf, to_cmyk=bool(printer.most_ink))
    if printer.most_ink:
        pdf = colour.in_cmyk(pdf, printer.most_ink)
        _set_boxes(pdf, leaves)
    else:
        colour.label_srgb(pdf)
    pdf.save(
        output := io.BytesIO(),
        force_version="1.3" if printer.most_ink else "1.7",
        object_stream_mode=ObjectStreamMode.disable,
        deterministic_id=True,
    )
    return output.getvalue()


def _strip(pdf: Pdf) -> None:
    """Bookmarks, links, form fields and tags go."""
    for key in set(pdf.Root.keys()) - {"/Type", "/Pages", "/Lang"}:
        del pdf.Root[key]
    for page in pdf.pages:
        for key in set(page.obj.keys()) & {"/Annots", "/StructParents", "/Tabs"}:
            del page.obj[key]


def _set_boxes(pdf: Pdf, leaves: Sequence[Leaf]) -> None:
    for page, wanted in zip(pdf.pages, leaves, strict=True):
        for key in ("/MediaBox", "/CropBox", "/BleedBox"):
            page.obj[key] = Array(wanted.paper)
        page.obj.TrimBox = Array(wanted.trim)
