"""What goes to a typesetter and what comes back: plain data, since it crosses processes."""

import re
from dataclasses import dataclass
from html import unescape
from typing import Literal, NamedTuple

from rulewright.figures.sheets.card import CardGrid

# How the address of a style sheet starts if it is the sheet itself.
WRITTEN_STYLE = "data:text/css;charset=utf-8,"


class PageText(NamedTuple):
    """A page of the site, to be set in a book or an aid."""

    # Relative to `content/`.
    path: str
    title: str
    html: str
    # The label and title of a part of the book that starts here, as HTML.
    part: str = ""
    # With None, the job's.
    columns: int | None = None
    new_page: bool = True


class CastCard(NamedTuple):
    """A card that holds whatever a campaign puts on it, and so may have to carry on to more."""

    # In the HTML, where its back adds "-back" to this, and further cards "+1", "+2" and so on.
    id: str
    # The heading of the cards after the first.
    continued: str
    grid: CardGrid


@dataclass(frozen=True)
class Job:
    html: str
    # Addresses in the project's `Library`, in the order of the cascade.
    styles: tuple[str, ...]
    # The size of the page and the like, which comes first in the cascade.
    setup: str
    # In millimetres.
    bleed: float = 0
    # These go into the `main` element, in this many columns across this many millimetres.
    texts: tuple[PageText, ...] = ()
    columns: int = 1
    room: float = 0
    # Type is made a little smaller to keep within this.
    most_pages: int | None = None
    # The documents that go before and after, once the page numbers are known.
    front: str = ""
    index: str = ""
    with_booklet: bool = False
    cast_cards: tuple[CastCard, ...] = ()
    # Ever shorter forms of `html`. The first of them all that fits one page is printed.
    shorter: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return unescape(self.html.partition("<title>")[2].partition("</title>")[0])

    @property
    def is_two_sided(self) -> bool:
        return 'data-side="back"' in self.html

    @property
    def is_right_to_left(self) -> bool:
        return bool(re.search(r'<html[^>]* dir="rtl"', self.html))


RemarkKind = Literal["overflow", "shortened", "no-font", "system-font", "file", "warning", "error"]


class Remark(NamedTuple):
    """Something that went wrong in a PDF. Only the caller knows its place in an author's file."""

    kind: RemarkKind
    # A card's field, a character, an address, or WeasyPrint's message.
    subject: str
    # The card's id, or the address of the style sheet that it came from.
    origin: str = ""


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    # Empty unless the job asked for one.
    booklet: bytes
    pages: int
    remarks: list[Remark]
    # The addresses that were asked for, found or not.
    files: list[str]
