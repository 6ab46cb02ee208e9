"""A job into a PDF: its parts laid out, checked and merged."""

import gc
from functools import partial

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

        parts: list[PdfPart] = []

        def add(html: HTML) -> None:
            nonlocal pages
            after = [reader.css(splitting.starting_after(pages))] if pages else []
            lay_out = partial(reader.render, html, cascade + after)
            document = fitted(lay_out, main, job.most_pages, glyphs)
            numbers.read(document.pages, pages + 1)
            pages += len(document.pages)
            parts.append(self._write(document, job))

        runs = splitting.divide(main)
        if len(runs) > 1:
            # A reference can't know its page in a part that is still to be laid out.
            main.set("data-divided", "")
        for run in runs:
            main[:] = splitting.on_its_side(run, pages)
            add(body)
            if len(runs) > 1:
                gc.collect()
        if index:
            numbers.fill_index()
            add(index)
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
