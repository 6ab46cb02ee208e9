"""A printer's file, as `rulewright print --for` asks for it."""

from dataclasses import replace

from rulewright.figures.sheets.layout import read_length
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.options import read_options
from rulewright.pdf.printers.cover import cover
from rulewright.pdf.printers.finishing import MM_PER_INCH
from rulewright.pdf.printers.ghostscript import require_ghostscript
from rulewright.pdf.printers.interior import interior
from rulewright.pdf.printers.needs import PRINTERS
from rulewright.pdf.printers.order import PrinterFile, PrintOrder
from rulewright.pdf.single_document import PrintRequest, book_folder
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, did_you_mean

# In inches.
_WIDEST_SPINE = 4


def read_order(name: str, stock: str | None, spine: str | None) -> PrintOrder:
    printer = PRINTERS[name]
    chosen = (stock or next(iter(printer.stocks))).lower().replace("color", "colour")
    if chosen not in printer.stocks:
        message = f'no stock called "{stock}" is known for {printer.title}'
        Node.typed(chosen, "--stock").fail(message, did_you_mean(chosen, printer.stocks))
    if printer.most_ink:
        require_ghostscript(f"a CMYK file for {printer.title}")
    width = None if spine is None else _read_spine(Node.typed(spine, "--spine"))
    return PrintOrder(printer, printer.stocks[chosen], width)


def print_ordered(
    request: PrintRequest, order: PrintOrder, manuscript: Manuscript, problems: Problems
) -> PrinterFile:
    manuscript = replace(manuscript, options=read_options(request.settings, manuscript.options))
    make = cover if request.kind == "cover" else interior
    return make(manuscript, book_folder(request, manuscript), order, problems)


def _read_spine(node: Node) -> float:
    """Printers give it to many places, and in inches unless they say otherwise."""
    try:
        inches = float(node.text().removesuffix("in"))
    except ValueError:
        inches = read_length(node) / MM_PER_INCH
    if not 0 < inches <= _WIDEST_SPINE:
        fix = "A number with no unit is in inches. For millimetres, write it as 12mm."
        node.fail(f"a spine must be wider than 0, and at most {_WIDEST_SPINE}in", fix)
    return inches
