"""Every PDF of an edition: where it is published, and how to draft it when it is wanted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import PurePosixPath

from rulewright.figures.downloads import OFFERED_PAPERS, Shelf, aid_name, pdf_path, recap_name
from rulewright.figures.sheets.card import decks
from rulewright.figures.sheets.checklist import offered_entries
from rulewright.figures.sheets.layout import field_layout, record_layout, segments_field
from rulewright.language.types import Record
from rulewright.pdf.documents import draft
from rulewright.pdf.documents.book_details import book_details
from rulewright.pdf.documents.books import aid_draft, book_draft, chapters_of, read_aid
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.looks import chosen_look
from rulewright.pdf.documents.manuscript import Manuscript, PrintedCast
from rulewright.pdf.documents.recaps import recap_draft
from rulewright.pdf.documents.sheets import SheetDrafts
from rulewright.pdf.options import PAPERS
from rulewright.support.problems import Problems


@dataclass(frozen=True)
class Document:
    # Relative to the staged pages.
    path: PurePosixPath
    game: str | None
    # Its place on the downloads page: the section, the row, and the text of its link.
    section: str
    title: str
    link: str
    draft: Callable[[], PdfDraft]
    is_booklet: bool = False


def catalogue(manuscript: Manuscript, problems: Problems) -> list[Document]:
    """Nothing is laid out yet, but hints and front matter are checked."""
    papers = {name: _on(manuscript, name) for name in OFFERED_PAPERS}
    documents: list[Document] = []
    for folder, context in manuscript.contexts.items():
        with problems.collecting():
            draft.game_style(manuscript, folder)
        with problems.collecting():
            book_details(manuscript, folder)
        with problems.collecting():
            chosen_look(manuscript, folder)
        with problems.collecting():
            documents += _books(manuscript, folder)
        for record in context.game.records.values():
            _check_layout(manuscript, folder, record, problems)
            with problems.collecting():
                documents += _blanks(papers, folder, record)
        with problems.collecting():
            documents += _decks(papers, folder, problems)
    documents += _aids(papers, problems)
    for cast in manuscript.casts:
        documents += [*_recaps(papers, cast), *_cast(papers, cast)]
    return documents


def _on(manuscript: Manuscript, paper: str) -> Manuscript:
    return replace(manuscript, options=replace(manuscript.options, paper=PAPERS[paper]))


def _check_layout(manuscript: Manuscript, folder: str, record: Record, problems: Problems) -> None:
    context = manuscript.contexts[folder]
    for field in record.all_fields.values():
        with problems.collecting():
            hints = field_layout(field)
            if hints.segments:
                segments_field(record, hints.segments)
            if hints.catalogue and hints.form == "checklist":
                offered_entries(context.game, field, hints, gm=context.gm)
            for text in filter(None, (hints.note, *(hints.texts or {}).values())):
                context.markdown(text)
    with problems.collecting():
        if reminder := record_layout(record).reminder:
            context.markdown(reminder)


def _books(manuscript: Manuscript, folder: str) -> Iterator[Document]:
    if not chapters_of(manuscript, folder):
        return
    options, words = manuscript.options, manuscript.templates.words
    book = booklet = cache(partial(book_draft, manuscript, folder))
    if not options.folds:
        booklet = cache(partial(book_draft, replace(manuscript, options=options.folded), folder))
    section, title = words("downloads.rulebook"), manuscript.contexts[folder].game.title
    path = PurePosixPath(folder, "pdf", "rulebook.pdf")
    link = words("downloads.book", paper=options.book_paper.name)
    yield Document(path, folder, section, title, link, book)
    path, link = path.with_name("rulebook-booklet.pdf"), words("downloads.booklet")
    yield Document(path, folder, section, title, link, booklet, is_booklet=True)


def _blanks(papers: dict[str, Manuscript], folder: str, record: Record) -> Iterator[Document]:
    if not record_layout(record).sheet:
        return
    shelves: tuple[Shelf, ...] = ("sheets", "fillable")
    for shelf in shelves:
        for paper, manuscript in papers.items():
            words, fillable = manuscript.templates.words, shelf == "fillable"
            yield Document(
                pdf_path(folder, shelf, record.name, paper),
                folder,
                words("downloads.sheets"),
                record.label,
                words("downloads.fillable_on", paper=paper) if fillable else paper,
                partial(SheetDrafts(manuscript, folder, fillable).blank, record),
            )


def _decks(papers: dict[str, Manuscript], folder: str, problems: Problems) -> Iterator[Document]:
    for paper, manuscript in papers.items():
        context = manuscript.contexts[folder]
        for deck in decks(context.game, problems, gm=context.gm, words=context.templates.words):
            path = pdf_path(folder, "cards", deck.name, paper)
            make = partial(SheetDrafts(manuscript, folder).deck, deck)
            section = manuscript.templates.words("downloads.cards")
            yield Document(path, folder, section, deck.title, paper, make)


def _aids(papers: dict[str, Manuscript], problems: Problems) -> Iterator[Document]:
    for paper, manuscript in papers.items():
        section = manuscript.templates.words("downloads.aids")
        for chapter in manuscript.chapters:
            with problems.collecting():
                if aid := read_aid(chapter):
                    folder = chapter.game or "."
                    path = pdf_path(folder, "aids", aid_name(chapter.path, folder), paper)
                    make = partial(aid_draft, manuscript, chapter, aid)
                    yield Document(path, chapter.game, section, chapter.title, paper, make)


def _recaps(papers: dict[str, Manuscript], cast: PrintedCast) -> Iterator[Document]:
    for paper, manuscript in papers.items():
        if cast.recap:
            path = pdf_path(cast.folder, "recaps", recap_name(cast.name), paper)
            title = manuscript.templates.words("downloads.recap")
            make = partial(recap_draft, manuscript, cast, cast.recap)
            yield Document(path, cast.folder, cast.title, title, paper, make)


def _cast(papers: dict[str, Manuscript], cast: PrintedCast) -> Iterator[Document]:
    if not cast.members:
        return
    for paper, manuscript in papers.items():
        filled = partial(SheetDrafts(manuscript, cast.folder).filled, cast)
        path = pdf_path(cast.folder, "cast", cast.name, paper)
        everyone = manuscript.templates.words("downloads.whole_cast")
        yield Document(path, cast.folder, cast.title, everyone, paper, filled)
        for member in cast.members:
            path = pdf_path(cast.folder, "cast", f"{cast.name}/{member.id}", paper)
            make = partial(filled, member)
            yield Document(path, cast.folder, cast.title, member.title, paper, make)
