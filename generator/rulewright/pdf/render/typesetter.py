"""A job into a PDF: its parts laid out, checked and merged."""

import gc
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

import pydyf
from weasyprint import CSS, HTML, Document

from rulewright.pdf.allowed_files import FORM_FONT, AllowedFiles
from rulewright.pdf.documents.index import PageNumbers
from rulewright.pdf.html import chapters, lists, markup, splitting
from rulewright.pdf.job import Job, Printed, Remark
from rulewright.pdf.postprocess import bleed, booklet, forms, merging
from rulewright.pdf.postprocess.parts import PdfPart, write_part
from rulewright.pdf.render import card_overflow, measuring
from rulewright.pdf.render.fitting import fitted
from rulewright.pdf.render.resources import Resources

# How often the parts of a long book are gone through, for its references to find their pages.
_MOST_PASSES = 4


class Typesetter:
    def __init__(self, library: AllowedFiles) -> None:
        self._characters = {c for font in library.fonts for c in library.glyph_widths(font)}
        self._form_glyphs = library.glyph_widths(FORM_FONT)
        self._reader = Resources(library)

    def typeset(self, job: Job) -> Printed:
        printed = self._print(job, set())
        crowded = {remark.origin for remark in printed.remarks if remark.kind == "overflow"}
        can_give = job.cast_cards or "data-optional" in job.html
        return self._print(job, crowded) if crowded and can_give else printed

    def _print(self, job: Job, crowded: set[str]) -> Printed:
        """`crowded` has the ids of the cards that must carry on to more, or be shortened."""
        reader = self._reader
        with reader.listening():
            cascade = [reader.css(job.setup), *reader.styles(job.styles)]
            parts, front = self._parts(job, cascade, crowded)
        pages = sum(len(part.pages) for part in (*front, *parts))
        pdf = merging.merged(parts, front) if front or len(parts) > 1 else parts[0].pdf
        folded = booklet.imposed(pdf) if job.with_booklet else b""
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
            chapters.list_contents(front.etree_element, main)
            numbers.fill_contents(front.etree_element)
            pages = len(reader.render(front, cascade).pages)

        def set_after(html: HTML, pages: int) -> PdfPart:
            after = [reader.css(splitting.starting_after(pages))] if pages else []
            lay_out = partial(reader.render, html, cascade + after)
            document = fitted(lay_out, main, job.most_pages, glyphs)
            numbers.read(document.pages, pages + 1)
            return self._write(document, job)

        def set_run(run: list[Element], pages: int) -> PdfPart:
            main[:] = splitting.on_its_side(run, pages)
            return set_after(body, pages)

        runs = splitting.divide(main)
        if len(runs) > 1:
            # WeasyPrint can't know a reference's page in another part.
            main.set("data-divided", "")
            parts = _settled(runs, pages, numbers, set_run, has_references=bool(front))
        else:
            parts = [set_run(runs[0], pages)]
        if index:
            pages += sum(len(part.pages) for part in parts)
            numbers.fill_index(pages)
            parts.append(set_after(index, pages))
        if not front:
            return parts, []
        numbers.fill_contents(front.etree_element)
        return parts, [self._write(reader.render(front, cascade), job)]

    def _write(self, document: Document, job: Job) -> PdfPart:
        def finish(pdf: pydyf.PDF) -> None:
            forms.finish(pdf, self._form_glyphs)
            if job.bleed:
                bleed.mark(pdf, job.bleed)

        part = write_part(document, finish)
        missing = {chr(code) for font in document.fonts.values() for code in font.missing}
        self._reader.remarks += measuring.overflows(document)
        self._reader.remarks += [
            Remark("no-font" if character in missing else "system-font", character)
            for character in sorted(measuring.characters(document) - self._characters)
        ]
        return part


def _settled(
    runs: list[list[Element]],
    first: int,
    numbers: PageNumbers,
    set_run: Callable[[list[Element], int], PdfPart],
    *,
    has_references: bool,
) -> list[PdfPart]:
    """A part is set again while its start, or a page that it refers to, has moved.

    If that never ends, its references go without numbers, since a wrong one is worse than none.
    """
    parts: dict[int, PdfPart] = {}
    set_with: dict[int, tuple[int, list[int]]] = {}
    for passes in range(_MOST_PASSES + 1):
        pages, before = first, dict(set_with)
        is_blank = passes == _MOST_PASSES or not has_references
        for place, run in enumerate(runs):
            set_with[place] = pages, numbers.fill_references(run, is_blank=is_blank)
            if set_with[place] != before.get(place):
                parts[place] = set_run(run, pages)
                gc.collect()
            pages += len(parts[place].pages)
        if set_with == before:
            break
    return list(parts.values())
