"""A job into a PDF: its parts laid out, checked and merged."""

import gc
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from xml.etree.ElementTree import Element

import pydyf
from weasyprint import CSS, HTML, Document

from rulewright.pdf.allowed_files import FORM_FONT, AllowedFiles
from rulewright.pdf.documents.index import PageNumbers
from rulewright.pdf.html import chapters, lists, markup, splitting
from rulewright.pdf.job import Job, Printed, Remark
from rulewright.pdf.postprocess import bleed, booklet, forms, merging
from rulewright.pdf.postprocess.parts import PdfPart, write_part
from rulewright.pdf.render import (
    card_overflow,
    line_breaks,
    measuring,
    page_filling,
    page_references,
)
from rulewright.pdf.render.fitting import fitted
from rulewright.pdf.render.resources import Resources
from rulewright.support.media_types import FONTS

# How many parts of a long book stay laid out while the next is, at about 200 MB each.
_MOST_WAITING = 2

line_breaks.mend_line_breaks()


class Typesetter:
    def __init__(self, library: AllowedFiles) -> None:
        self._library, self._glyphs_of = library, cache(library.glyph_widths)
        for font in library.added_fonts:
            # A damaged file is named now, whether or not any text needs it.
            self._glyphs_of(font)
        self._form_glyphs = self._glyphs_of(FORM_FONT)
        self._reader = Resources(library)

    def typeset(self, job: Job) -> Printed:
        if job.shorter:
            return self._on_one_page(job)
        printed = self._print(job, set())
        crowded = {remark.origin for remark in printed.remarks if remark.kind == "overflow"}
        can_give = job.cast_cards or "data-optional" in job.html
        return self._print(job, crowded) if crowded and can_give else printed

    def _on_one_page(self, job: Job) -> Printed:
        @cache
        def printed(html: str) -> Printed:
            return self._print(replace(job, html=html), set())

        if (pages := printed(job.html).pages) == 1:
            return printed(job.html)
        # One that nearly fits is likely to in its next form.
        if pages == 2 and printed(job.shorter[0]).pages == 1:
            return printed(job.shorter[0])
        fits = bisect_left(job.shorter[:-1], True, key=lambda html: printed(html).pages == 1)
        return printed(job.shorter[fits])

    def _print(self, job: Job, crowded: set[str]) -> Printed:
        """`crowded` has the ids of the cards that must carry on to more, or be shortened."""
        reader = self._reader
        with reader.listening():
            cascade = [reader.css(job.setup), *reader.styles(job.styles, job.is_right_to_left)]
            parts, front = self._parts(job, cascade, crowded)
        pages = sum(len(part.pages) for part in (*front, *parts))
        pdf = merging.merged(parts, front) if front or len(parts) > 1 else parts[0].pdf
        folded = booklet.imposed(pdf, job.is_right_to_left) if job.with_booklet else b""
        remarks = list(dict.fromkeys(reader.remarks))
        return Printed(pdf, folded, pages, remarks, sorted(reader.asked))

    def _parts(
        self, job: Job, cascade: list[CSS], crowded: set[str]
    ) -> tuple[list[PdfPart], list[PdfPart]]:
        """The body and the index, and then what goes in front, which needs their page numbers."""
        reader = self._reader
        body = reader.html(job.html)
        front, index = (reader.html(text) if text else None for text in (job.front, job.index))
        main = body.etree_element.find(".//main")
        main = body.etree_element[-1] if main is None else main
        markup.for_handouts(main)
        chapters.bind(main, job)
        lists.number(main)
        glyphs = self._form_glyphs
        forms.print_what_no_field_can_hold(main, glyphs)
        if crowded and not job.cast_cards:
            reader.remarks += card_overflow.shorten(main, crowded)
        elif crowded:
            cards = {card.id: card for card in job.cast_cards}
            card_overflow.carry_on(
                main, cards, crowded, partial(reader.render, body, cascade), glyphs
            )
        numbers, pages = PageNumbers(index and index.etree_element), 0
        if front:
            # Style sheets know by the first that references bring their own page numbers.
            main.attrib.update({"data-divided": "", page_filling.MARK: ""})
            if front.etree_element.find(".//*[@class='rw-contents rw-recto']") is not None:
                chapters.open_on_the_right(main)
            chapters.list_contents(front.etree_element, main)
            numbers.fill_contents(front.etree_element)
            pages = len(reader.render(front, cascade).pages)

        def lay_out(html: HTML, pages: int) -> Document:
            after = [reader.css(splitting.starting_after(pages))] if pages else []
            render = partial(reader.render, html, cascade + after)
            document = fitted(render, main, job.most_pages, glyphs)
            numbers.read(document.pages, pages + 1)
            return document

        def lay_out_run(run: list[Element], pages: int) -> Document:
            main[:] = splitting.on_its_side(run, pages)
            return lay_out(body, pages)

        write = partial(self._write, job=job)
        parts = _in_parts(splitting.divide(main), pages, numbers.anchors, lay_out_run, write)
        if index:
            pages += sum(len(part.pages) for part in parts)
            numbers.fill_index(pages)
            parts.append(write(lay_out(index, pages)))
        if not front:
            return parts, []
        numbers.fill_contents(front.etree_element)
        return parts, [self._write(reader.render(front, cascade), job)]

    def _write(self, document: Document, job: Job) -> PdfPart:
        def finish(pdf: pydyf.PDF) -> None:
            forms.finish(pdf, self._form_glyphs)
            if job.is_right_to_left:
                pdf.catalog["ViewerPreferences"]["Direction"] = "/R2L"
            if job.bleed:
                bleed.mark(pdf, job.bleed)

        part = write_part(document, finish)
        loaded = [name for name in self._reader.asked if name.lower().endswith(FONTS)]
        unknown = measuring.characters(document)
        for font in (*self._library.fonts, *filter(self._library.find, sorted(loaded))):
            unknown -= self._glyphs_of(font).keys() if unknown else set()
        missing = {chr(code) for font in document.fonts.values() for code in font.missing}
        self._reader.remarks += measuring.overflows(document)
        self._reader.remarks += [
            Remark("no-font" if character in missing else "system-font", character)
            for character in sorted(unknown)
        ]
        return part


def _in_parts(
    runs: list[list[Element]],
    pages: int,
    known: page_references.Pages,
    lay_out: Callable[[list[Element], int], Document],
    write: Callable[[Document], PdfPart],
) -> list[PdfPart]:
    """A part is written once the pages that it refers to are `known`, which `lay_out` adds to.

    Only a few can wait in memory. An earlier one is laid out again at the end, just as before.
    """
    parts: dict[int, PdfPart] = {}
    waiting: dict[int, Document] = {}
    starts: list[int] = []
    awaited: list[set[str]] = []
    digits = splitting.page_digits(runs)

    def finish(place: int) -> None:
        document = waiting.pop(place, None) or lay_out(runs[place], starts[place])
        if awaited[place]:
            page_references.fill_in(document, known)
        parts[place] = write(document)

    for place, run in enumerate(runs):
        if place:
            gc.collect()
        starts.append(pages)
        awaited.append(page_references.reserve(run, known, digits))
        waiting[place] = lay_out(run, pages)
        pages += len(waiting[place].pages)
        for ready in [each for each in waiting if awaited[each] <= known.keys()]:
            finish(ready)
        if len(waiting) > _MOST_WAITING and place < len(runs) - 1:
            del waiting[min(waiting)]
    for place in sorted({*range(len(runs))} - parts.keys(), reverse=True):
        finish(place)
        if len(runs) > 1:
            gc.collect()
    return [parts[place] for place in range(len(runs))]
