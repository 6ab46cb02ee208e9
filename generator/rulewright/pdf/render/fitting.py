"""Laying a document out again until its tables, cards, sheets and pages fit."""

import math
from collections.abc import Callable
from xml.etree.ElementTree import Element

from weasyprint import Document, Page

from rulewright.pdf.html import markup, splitting
from rulewright.pdf.postprocess import forms
from rulewright.pdf.render import blank_rows, measuring

_ROUNDS = 5
# Type is never made smaller than these shares of its size.
_SMALLEST_ON_CARDS = 0.8
_SMALLEST_ON_SHEETS = 0.85
_SMALLEST_ON_AIDS = 0.68
# Down to this, smaller type is better than losing an empty row.
_BEFORE_SPARES = 0.92
_STEP = 0.93
# As shares of a page: a gap that isn't worth another layout, and an allowance for padding.
_SMALL_GAP = 0.1
_ALLOWANCE = 0.015


def fitted(
    lay_out: Callable[[], Document], main: Element, most_pages: int | None, glyphs: forms.Glyphs
) -> Document:
    """`lay_out` reads `main` afresh each time."""
    document = lay_out()
    for number in range(_ROUNDS):
        changes = [
            _squeeze_tables(document),
            "data-form" in main.attrib and forms.print_what_is_cramped(document, glyphs),
            *(_tighten_card(card) for card in measuring.crowded_cards(document)),
            *(_fit_sheet(*sheet, may_grow=not number) for sheet in _sheets(document).items()),
            most_pages and _keep_within(main, document.pages, most_pages),
        ]
        if not any(changes):
            break
        document = lay_out()
    last_changes = _level_columns(document, main), _spare_a_blank_page(document, main)
    return lay_out() if any(last_changes) else document


def _spare_a_blank_page(document: Document, main: Element) -> bool:
    ordered = splitting.two_sided_first(main)
    if ordered == list(main) or not any(map(measuring.is_blank, document.pages)):
        return False
    main[:] = ordered
    return True


def _level_columns(document: Document, main: Element) -> bool:
    """Lines for notes carry a shorter column down to the foot of the one beside it."""
    bands = [
        band
        for band in main.findall("*[@data-sheet]//*[@data-column]/../..")
        if band.find(".//*[@data-more]") is not None
    ]
    grown = []
    for page in document.pages if bands else ():
        heights = measuring.heights([page], "data-column", "data-more")
        for band in bands:
            columns = [each for each in band.findall("*/*[@data-column]") if each in heights]
            foot = max(map(heights.__getitem__, columns), default=0) - _ALLOWANCE
            grown += [
                blank_rows.take_up(each, heights, foot - heights[each], only_lines=True)
                for each in columns
            ]
    return any(grown)


def _squeeze_tables(document: Document) -> bool:
    wide = [t for t in measuring.too_wide(document) if "rw-squeezed" not in markup.classes(t)]
    for table in wide:
        markup.add_class(table, "rw-squeezed")
    return bool(wide)


def _tighten_card(card: Element) -> bool:
    return blank_rows.remove_all(card) or any(
        _shrink(face, _STEP, _SMALLEST_ON_CARDS) for face in card
    )


def _keep_within(main: Element, pages: list[Page], most: int) -> bool:
    if len(pages) <= most:
        return False
    # Smaller type saves both across and down.
    taken = len(pages) - measuring.share_left(pages[-1])
    return _shrink(main, min(math.sqrt(most / taken), 0.95), _SMALLEST_ON_AIDS)


def _sheets(document: Document) -> dict[Element, list[Page]]:
    sheets: dict[Element, list[Page]] = {}
    for page in document.pages:
        for sheet in measuring.heights([page], "data-sheet"):
            sheets.setdefault(sheet, []).append(page)
    return sheets


def _fit_sheet(sheet: Element, pages: list[Page], *, may_grow: bool) -> bool:
    """A last page is saved if spares or slightly smaller type can do it, and filled if not."""
    heights = measuring.heights(pages, "data-spare", "data-more")
    left = measuring.share_left(pages[-1])
    if len(pages) > 1:
        excess = max(1 - left - measuring.share_left(pages[-2]), 0) + _ALLOWANCE
        if (slightly := 1 - excess / (len(pages) - 1)) * _scale(sheet) >= _BEFORE_SPARES:
            return _shrink(sheet, slightly, _BEFORE_SPARES)
        scale = 1 - (excess - blank_rows.height_of(sheet, heights)) / (len(pages) - 1)
        if scale * _scale(sheet) >= _SMALLEST_ON_SHEETS:
            left = blank_rows.give_up(sheet, heights, excess) - excess
            if left < 0:
                _shrink(sheet, scale, _SMALLEST_ON_SHEETS)
            elif may_grow:
                blank_rows.take_up(sheet, heights, left)
            return True
    return may_grow and left > _SMALL_GAP and blank_rows.take_up(sheet, heights, left - _ALLOWANCE)


def _scale(element: Element) -> float:
    return float(element.get("data-scale", 1))


def _shrink(element: Element, factor: float, smallest: float) -> bool:
    before = _scale(element)
    scale = round(max(before * factor, smallest), 3)
    element.attrib.update({"data-scale": str(scale), "style": f"font-size: {scale}em"})
    return scale < before
