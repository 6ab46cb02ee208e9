"""What goes into a game's EPUB, as plain data, and where the site offers it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePosixPath

from rulewright.epub.look import ebook_look
from rulewright.figures.text.glossary import glossary
from rulewright.pdf.documents.book_details import book_details
from rulewright.pdf.documents.books import (
    IndexLine,
    book_draft,
    book_texts,
    chapters_of,
    index_lines,
)
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.listing import Document
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.job import PageText
from rulewright.pdf.options import PAPERS
from rulewright.site.theme_games import GameLook


@dataclass(frozen=True)
class Ebook:
    title: str
    subtitle: str
    author: str
    publisher: str
    # As HTML.
    copyright: str
    dedication: str
    # What marks the GM's edition.
    edition: str
    # What tells it from other books in a reader's library. It outlasts changes to the text.
    identity: str
    modified: str
    colour: str
    # The address of the font of its headings, if it has one.
    title_font: str
    texts: list[PageText]
    # The path of the glossary among the texts, and each term's name and id there.
    glossary: str
    terms: list[tuple[str, str]]
    index_lines: list[IndexLine]


def is_ebook(path: PurePosixPath) -> bool:
    return path.suffix == ".epub"


def ebook_documents(manuscript: Manuscript, printed: list[Document]) -> Iterator[Document]:
    """One for each rulebook. All that the typesetter makes of it is its cover."""
    link = manuscript.templates.words("downloads.ebook")
    for book in printed:
        if book.game is not None and book.is_booklet:
            path = PurePosixPath(book.game, "epub", "rulebook.epub")
            draft = partial(cover_draft, manuscript, book.game)
            if not (manuscript.content / path).exists():
                yield Document(path, book.game, book.section, book.title, link, draft)


def cover_draft(manuscript: Manuscript, folder: str) -> PdfDraft:
    """The printed book with nothing in it, in the shape that shops show."""
    options = replace(manuscript.options, paper=PAPERS["6x9"], bleed=0, ink_saving=False)
    book = book_draft(replace(manuscript, options=options), folder)
    empty = (PageText("index.md", book.title, ""),)
    return replace(book, job=replace(book.job, texts=empty, index="", with_booklet=False))


def ebook(manuscript: Manuscript, folder: str, look: GameLook | None) -> Ebook:
    context, details = manuscript.contexts[folder], book_details(manuscript, folder)
    terms = glossary(context.game, context.templates.words)
    reader = context.player.slug if context.player else context.gm
    return Ebook(
        details.title or manuscript.site_name,
        details.subtitle,
        details.author,
        details.publisher,
        details.copyright,
        details.dedication,
        context.edition_notice,
        f"{manuscript.site_name}/{folder}/{details.title}/{reader}",
        _modified(),
        *ebook_look(manuscript, folder, look),
        book_texts(manuscript, folder),
        str(PurePosixPath(folder, "glossary.md")),
        [(term.name, term.anchor) for term in terms],
        index_lines(terms, chapters_of(manuscript, folder), context.templates.words),
    )


def _modified() -> str:
    """An EPUB must give a date, but the clock's would make each build differ from the last."""
    given = os.environ.get("SOURCE_DATE_EPOCH", "")
    seconds = int(given) if re.fullmatch(r"[0-9]{1,10}", given) else 946_684_800
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
