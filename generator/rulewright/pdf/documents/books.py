"""Drafts of what is set from pages: rulebooks and play aids."""

from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from statistics import median
from urllib.parse import quote

from rulewright.figures.catalogue.fields import text_order
from rulewright.figures.text.glossary import GlossaryTerm, TermSource, glossary
from rulewright.figures.text.words import BUILT_IN_TEMPLATES, Words
from rulewright.pdf.documents import draft
from rulewright.pdf.documents.book_details import ChapterDetails, book_details, chapter_details
from rulewright.pdf.documents.draft import PdfDraft
from rulewright.pdf.documents.manuscript import Chapter, Manuscript
from rulewright.pdf.html.chapters import chapter_id
from rulewright.pdf.job import Job, PageText
from rulewright.pdf.options import Paper, read_columns
from rulewright.renderers.entry_marks import ShownAs
from rulewright.renderers.html.terms import definition_html, with_sources
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key, Shape
from rulewright.support.locations import Location

AID = Shape(
    "an aid",
    {
        "pages": Key("The most pages that it may take on A4 or Letter."),
        "columns": Key("Its columns of text: 1 or 2."),
    },
)
# In millimetres: a book's two side margins together, on small paper and on large.
_BOOK_MARGINS = {True: 30, False: 44}
# A book flows on if it has this many pages, and most have fewer characters than this.
_MANY = 12
_SHORT = 1_200
# In characters, about half of the room that a block takes.
_FIGURE = 300


@dataclass(frozen=True)
class Aid:
    where: Location
    pages: int | None = None
    columns: int = 1


@dataclass
class IndexLine:
    name: str
    # For a term of the glossary, what to look for on each page.
    pattern: str = ""
    # For an entry of a catalogue, the ids of its stat blocks and cards, or else of its rows.
    anchors: list[str] = field(default_factory=list)


def read_aid(chapter: Chapter) -> Aid | None:
    node = chapter.front_matter.get("aid")
    if node is None:
        return None
    if isinstance(node.value, dict):
        keys = node.section(AID)
        pages = _read_pages(keys["pages"]) if "pages" in keys else None
        return Aid(node.key_where, pages, read_columns(keys["columns"]) if "columns" in keys else 1)
    if node.text().isdigit():
        return Aid(node.key_where, _read_pages(node))
    return Aid(node.key_where) if node.flag() else None


def _read_pages(node: Node) -> int:
    if node.whole() < 1:
        node.fail("an aid takes at least one page")
    return node.whole()


def chapters_of(manuscript: Manuscript, folder: str) -> list[Chapter]:
    own = [chapter for chapter in manuscript.chapters if chapter.game == folder]
    return [chapter for chapter in own if chapter_details(chapter)]


def aid_draft(manuscript: Manuscript, chapter: Chapter, aid: Aid) -> PdfDraft:
    paper = manuscript.options.sheet_paper
    context = None if chapter.game is None else manuscript.contexts[chapter.game]
    owner = context.game.title if context else manuscript.site_name
    title = manuscript.templates.words("print.title", game=owner, name=chapter.title)
    columns = 1 if paper.is_small else aid.columns
    job = Job(
        draft.frame(manuscript, "aid", title, paper, owner=owner, columns=columns),
        prose_styles(manuscript, chapter.game, "print/aid.css"),
        draft.setup(manuscript, paper),
        manuscript.options.bleed,
        (_text(chapter),),
        columns,
        paper.room,
        # The count is stated for A4 and Letter.
        most_pages=None if paper.is_small else aid.pages,
    )
    return PdfDraft(title, job, aid.where, [chapter.source, *draft.sources_of(context)])


def book_draft(manuscript: Manuscript, folder: str, *, with_cover: bool = True) -> PdfDraft:
    """Without its cover, a book opens with a title page, as a printer wants it."""
    context, options = manuscript.contexts[folder], manuscript.options
    paper = options.book_paper
    game, texts = context.game, book_texts(manuscript, folder)
    chapters, terms = chapters_of(manuscript, folder), glossary(game, manuscript.templates.words)
    lines = index_lines(terms, chapters, manuscript.templates.words)

    def frame(template: str, **variables: object) -> str:
        return draft.frame(
            manuscript, template, game.title, paper, terms=terms, index_lines=lines, **variables
        )

    details = book_details(manuscript, folder)
    cover = "" if options.ink_saving else quote(details.cover)
    front = asdict(details) | {"cover": cover, "with_cover": with_cover}
    del front["title"]
    job = Job(
        frame("book", columns=options.columns, author=details.author),
        prose_styles(manuscript, folder, "print/book.css"),
        draft.setup(manuscript, paper) + _book_margins(paper),
        options.bleed,
        tuple(texts),
        options.columns,
        paper.size.width - _BOOK_MARGINS[paper.is_small],
        front=frame("front", **front),
        index=frame("index") if lines else "",
        with_booklet=options.folds,
    )
    sources = [*(chapter.source for chapter in chapters), *draft.sources_of(context)]
    return PdfDraft(game.title, job, chapters[0].source.at(), sources)


def book_texts(manuscript: Manuscript, folder: str) -> list[PageText]:
    """The chapters, and then the glossary."""
    context, words = manuscript.contexts[folder], manuscript.templates.words
    texts = _chapter_texts(manuscript, chapters_of(manuscript, folder))
    glossary_path, terms = PurePosixPath(folder, "glossary.md"), glossary(context.game, words)
    if terms and all(chapter.path != glossary_path for chapter in manuscript.chapters):
        entries = [(term, definition_html(term, context)) for term in terms]
        html = manuscript.templates.render("print/glossary.html", entries=entries)
        printed = {text.path for text in texts}
        sources = manuscript.term_sources.get(folder, {})
        in_book = {anchor: each for anchor, each in sources.items() if str(each.path) in printed}
        html = with_sources(html, in_book.get, _href, context)
        texts.append(PageText(str(glossary_path), words("glossary.title"), html))
    return texts


def _href(source: TermSource) -> str:
    return f'href="/content/{quote(str(source.path))}#{quote(source.anchor)}"'


def _chapter_texts(manuscript: Manuscript, chapters: list[Chapter]) -> list[PageText]:
    """Many short pages flow on, and only a folder starts a new page."""
    lengths = [
        len(chapter.source.text) + _FIGURE * chapter.source.text.count("```")
        for chapter in chapters
    ]
    flows = len(chapters) >= _MANY and median(lengths) < _SHORT
    top = min(len(chapter.path.parts) for chapter in chapters)
    texts: list[PageText] = []
    parts, last_folder = 0, None
    for chapter in chapters:
        details = chapter_details(chapter) or ChapterDetails()
        folder = chapter.path.parent.parts[:top]
        opens = not flows or folder != last_folder
        new_page = opens if details.new_page is None else details.new_page
        last_folder, part = folder, ""
        if details.part:
            parts += 1
            part = manuscript.templates.render("print/part.html", number=parts, name=details.part)
        new_page = new_page or bool(part) or not texts
        texts.append(_text(chapter)._replace(part=part, columns=details.columns, new_page=new_page))
    return texts


def index_lines(
    terms: list[GlossaryTerm], chapters: list[Chapter], words: Words
) -> list[IndexLine]:
    lines = {term.name: IndexLine(term.name, term.pattern.pattern) for term in terms}
    by_folded = {name.casefold(): line for name, line in lines.items()}
    whole = {e.key for chapter in chapters for e in chapter.entries if e.shown_as < ShownAs.ROW}
    for number, chapter in enumerate(chapters, 1):
        for entry in (e for e in chapter.entries if e.shown_as < ShownAs.ROW or e.key not in whole):
            line = by_folded.setdefault(entry.name.casefold(), IndexLine(entry.name))
            line.anchors.append(f"{chapter_id(number)}-{entry.anchor}")
            lines[line.name] = line
    if len(lines) == len(terms):
        return list(lines.values())
    return sorted(lines.values(), key=lambda line: text_order(line.name, words))


def _book_margins(paper: Paper) -> str:
    """The inner margin is the wider, for the binding."""
    both = _BOOK_MARGINS[paper.is_small]
    inner, outer = both * 0.55, both * 0.45
    return (
        f"@page {{ margin: {both * 0.62:g}mm {outer:g}mm {both * 0.6:g}mm {inner:g}mm }}"
        f"@page :left {{ margin-left: {outer:g}mm; margin-right: {inner:g}mm }}"
    )


def _text(chapter: Chapter) -> PageText:
    return PageText(str(chapter.path), chapter.title, chapter.html())


def prose_styles(manuscript: Manuscript, folder: str | None, *own: str) -> tuple[str, ...]:
    shared = sorted(path.name for path in BUILT_IN_TEMPLATES.glob("assets/figures*.css"))
    figures = [f"assets/{name}" for name in sorted(shared, key=len)]
    return draft.styles(manuscript, folder, *figures, "print/prose.css", *draft.SHEET_STYLES, *own)
