"""Where a game's PDFs are published, and links to them."""

from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import quote

from rulewright.pages.context import PageContext

Shelf = Literal["sheets", "fillable", "cards", "aids", "cast"]
# The site offers each sheet, card and aid on both.
OFFERED_PAPERS = ("A4", "Letter")


def pdf_path(folder: str, shelf: Shelf, name: str, paper: str) -> PurePosixPath:
    """Relative to the staged pages. `name` may hold slashes."""
    return PurePosixPath(folder, "pdf", shelf, f"{name}-{paper.lower()}.pdf")


def aid_name(page: PurePosixPath, folder: str) -> str:
    return str(page.relative_to(folder).with_suffix(""))


def href(path: PurePosixPath) -> str:
    return quote(f"/{path}")


def links(context: PageContext, shelves: dict[Shelf, str], name: str) -> str:
    """A line of links for each shelf, after its label."""
    if not context.pdfs or context.medium == "print":
        return ""
    folder = context.game_folder or "."
    offers = {
        label: {p: href(pdf_path(folder, shelf, name, p)) for p in OFFERED_PAPERS}
        for shelf, label in shelves.items()
    }
    return context.templates.render("print/links.html", offers=offers)


def aid_links(context: PageContext) -> str:
    name = aid_name(context.path, context.game_folder or ".")
    return links(context, {"aids": context.templates.words("downloads.this_page")}, name)


def member_links(context: PageContext, campaign: str, member: str) -> str:
    label = context.templates.words("downloads.this_sheet")
    return links(context, {"cast": label}, f"{campaign}/{member}")
