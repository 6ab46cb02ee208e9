"""Where a game's PDFs are published."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import quote, unquote

Shelf = Literal["sheets", "fillable", "cards", "aids", "cast", "recaps"]
# The site offers each sheet, card and aid on both.
OFFERED_PAPERS = ("A4", "Letter")


@dataclass(frozen=True)
class Downloads:
    """The PDFs of one name that a page offers."""

    name: str
    labels: dict[Shelf, str]

    def addresses(self, folder: str) -> dict[str, dict[str, str]]:
        """By label, and then by paper."""
        return {
            label: {p: href(pdf_path(folder, shelf, self.name, p)) for p in OFFERED_PAPERS}
            for shelf, label in self.labels.items()
        }


def pdf_path(folder: str, shelf: Shelf, name: str, paper: str) -> PurePosixPath:
    """Relative to the staged pages. `name` may hold slashes."""
    return PurePosixPath(folder, "pdf", shelf, f"{name}-{paper.lower()}.pdf")


def aid_name(page: PurePosixPath, folder: str) -> str:
    return str(page.relative_to(folder).with_suffix(""))


def recap_name(campaign: str) -> str:
    """Unlike that of the campaign's sheets, since both may be saved to one folder."""
    return f"{campaign}-recap"


def href(path: PurePosixPath) -> str:
    return quote(f"/{path}")


def saved_names(addresses: Iterable[str]) -> dict[str, str]:
    """A name to save under, for each file whose own name an earlier one has."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for address in addresses:
        path = PurePosixPath(unquote(address))
        name, folders = path.name, reversed(path.parent.parts[1:])
        while name.casefold() in taken and (folder := next(folders, "")):
            start, _, paper = name.rpartition("-")
            name = names[address] = f"{start}-{folder}-{paper}"
        taken.add(name.casefold())
    return names
