"""A job into a PDF: its parts laid out, proofed and bound."""

import gc
from functools import partial
from typing import Any

from weasyprint import CSS, HTML, Document

from rulewright.pdf.allowed_files import FORM_FONT, AllowedFiles
from rulewright.pdf.documents.index import PageNumbers
from rulewright.pdf.html import chapters, lists, splitting
from rulewright.pdf.job import Job, Printed, Remark
from rulewright.pdf.postprocess import bleed, booklet, forms
from rulewright.pdf.postprocess.merging import Binding, written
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
        return self._print(job, crowded) if crowded and job.cast_cards else printed

    def _print(self, job: Job, crowded: set[str]) -> Printed:
        """`crowded` has the ids of the cards that are to carry on to more."""

        def finish(part: Any) -> None:
            forms.finish(part, self._form_glyphs)
            if job.bleed:
                bleed.mark(part, job.bleed)

        reader, binding = self._reader, Binding(finish)
        with reader.listening():
            self._set(job, [reader.css(job.setup), *reader.styles(job.styles)], binding, crowded)
        pdf = binding.close()
        pages, flat, folded = pdf.pages["Count"], written(pdf), b""
        if job.with_booklet:
            booklet.impose(pdf)
            folded = written(pdf)
        remarks = list(dict.fromkeys(reader.remarks))
        return Printed(flat, folded, pages, remarks, sorted(reader.asked))

    def _set(self, job: Job, cascade: list[CSS], binding: Binding, crowded: set[str]) -> None:
        reader = self._reader
        body = reader.html(job.html)
        front, index = (reader.html(text) if text else None for text in (job.front, job.index))
        main = body.etree_element.find(".//main")
        main = body.etree_element[-1] if main is None else main
        chapters.bind(main, job)
        lists.number(main)
        glyphs = self._form_glyphs
        forms.print_what_no_field_can_hold(main, glyphs)
        if crowded:
            cards = {card.id: card for card in job.cast_cards}
            card_overflow.carry_on(
                main, cards, crowded, partial(reader.render, body, cascade), glyphs
            )
        numbers, pages = PageNumbers(index and index.etree_element), 0
        if front:
            chapters.list_contents(front.etree_element, main)
            numbers.fill_contents(front.etree_element)
            pages = len(reader.render(front, cascade).pages)

        def add(html: HTML) -> None:
            nonlocal pages
            after = [reader.css(splitting.starting_after(pages))] if pages else []
            lay_out = partial(reader.render, html, cascade + after)
            document = fitted(lay_out, main, job.most_pages, glyphs)
            numbers.read(document.pages, pages + 1)
            pages += len(document.pages)
            self._bind(document, binding)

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
        if front:
            numbers.fill_contents(front.etree_element)
            self._bind(reader.render(front, cascade), binding, in_front=True)

    def _bind(self, document: Document, binding: Binding, *, in_front: bool = False) -> None:
        binding.add(document, in_front=in_front)
        missing = {chr(code) for font in document.fonts.values() for code in font.missing}
        self._reader.remarks += measuring.overflows(document)
        self._reader.remarks += [
            Remark("no-font" if character in missing else "system-font", character)
            for character in sorted(measuring.characters(document) - self._characters)
        ]
