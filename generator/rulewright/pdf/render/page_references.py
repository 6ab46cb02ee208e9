"""The page numbers after links, put into pages that are already laid out.

A page that is still to come has noughts in place of its number. Since the real number takes
their room, nothing moves to another line and no page need be laid out again.
"""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from weasyprint import Document
from weasyprint.formatting_structure import boxes
from weasyprint.text.line_break import line_size

from rulewright.pdf.render.measuring import boxes_on

# The page of each id.
Pages = Mapping[str, int]


def reserve(run: list[Element], known: Pages, digits: int) -> set[str]:
    """Gives the ids whose pages aren't known yet."""
    awaited = set()
    for link in (link for top in run for link in top.iterfind(".//a[@data-number]")):
        link.set("data-number", str(known.get(_target(link), "0" * digits)))
        awaited |= {_target(link)} - known.keys()
    return awaited


def fill_in(document: Document, known: Pages) -> None:
    for page in document.pages:
        for box in boxes_on(page):
            if isinstance(box, boxes.LineBox):
                _fill_line(box, known, 0)


def _fill_line(holder: boxes.Box, known: Pages, moved: float) -> float:
    """Gives how far what follows in the line has moved."""
    for box in holder.children:
        if isinstance(box, boxes.InlineBox):
            box.position_x += moved
            after = _fill_line(box, known, moved)
            box.width, moved = box.width + after - moved, after
        elif box.is_in_normal_flow():
            box.translate(moved, 0)
            if isinstance(box, boxes.TextBox) and box.element_tag == "a::after":
                moved += _fill_text(box, known) * (box.style["direction"] == "ltr")
    return moved


def _fill_text(box: boxes.TextBox, known: Pages) -> float:
    """Gives how much wider the text has become."""
    noughts = box.element.get("data-number", "")
    if not noughts.startswith("0") or noughts not in box.text:
        return 0
    # A link to something that is never shown has no page.
    number, layout = str(known.get(_target(box.element), "–")), box.pango_layout
    box.text, layout.text = box.text.replace(noughts, number), layout.text.replace(noughts, number)
    layout.reactivate(box.style)
    before, box.width = box.width, line_size(layout.get_first_line()[0], box.style)[0]
    layout.deactivate()
    return float(box.width - before)


def _target(link: Element) -> str:
    return link.get("href", "")[1:]
