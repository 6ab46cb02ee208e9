"""What a book says of itself: its cover, its front pages, and how each chapter is set."""

from dataclasses import dataclass

from markupsafe import Markup

from rulewright.pdf.documents import draft
from rulewright.pdf.documents.manuscript import Chapter, Manuscript
from rulewright.pdf.options import read_columns
from rulewright.source.shapes import Key, Shape

CHAPTER = Shape(
    "a chapter of the book",
    {
        "part": Key("The title of a part of the book that starts with this page."),
        "columns": Key("Its columns of text: 1 or 2."),
        "new_page": Key("With false, it follows the chapter before on the same page."),
    },
)


@dataclass(frozen=True)
class BookDetails:
    title: str
    subtitle: str
    author: str
    publisher: str
    # A picture's address, such as /content/cover.svg, or nothing.
    cover: str
    # False if the picture has its own lettering.
    cover_words: bool
    # As HTML.
    copyright: Markup
    dedication: Markup
    # For the back of a printer's cover.
    blurb: Markup
    back_cover: str


@dataclass(frozen=True)
class ChapterDetails:
    part: str = ""
    # With None, the book decides.
    columns: int | None = None
    new_page: bool | None = None


def book_details(manuscript: Manuscript, folder: str) -> BookDetails:
    context, given = manuscript.contexts[folder], manuscript.book_settings(folder)

    def line(key: str) -> str:
        return given[key].node.prose() if key in given else ""

    def prose(key: str) -> Markup:
        return Markup(context.markdown(given[key].node) if key in given else "")

    return BookDetails(
        context.game.title,
        line("subtitle"),
        line("author"),
        line("publisher") if "publisher" in given else manuscript.site_name,
        draft.game_cover(manuscript, folder),
        "cover_words" not in given or given["cover_words"].node.flag(),
        prose("copyright"),
        prose("dedication"),
        prose("blurb"),
        draft.game_cover(manuscript, folder, "back_cover"),
    )


def chapter_details(chapter: Chapter) -> ChapterDetails | None:
    """None for a page that is left out of the book."""
    node = chapter.front_matter.get("book")
    if node is None or not isinstance(node.value, dict):
        return ChapterDetails() if node is None or node.flag() else None
    keys = node.section(CHAPTER)
    return ChapterDetails(
        keys["part"].prose() if "part" in keys else "",
        read_columns(keys["columns"]) if "columns" in keys else None,
        keys["new_page"].flag() if "new_page" in keys else None,
    )
