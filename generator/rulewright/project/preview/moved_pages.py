"""Where a tab goes when its page has been renamed, removed or made secret."""

from pathlib import PurePosixPath
from typing import NamedTuple

from rulewright.project.build.checking import Checked
from rulewright.site.offline import address_of


class _Likeness(NamedTuple):
    name: str
    title: str
    text: str


class MovedPages:
    def __init__(self) -> None:
        self._pages: dict[str, _Likeness] = {}
        self._moved: dict[str, str] = {}

    def note(self, checked: Checked) -> None:
        directory_urls, before = bool(checked.config["use_directory_urls"]), self._pages
        self._pages = pages = {
            address_of(path, directory_urls): _Likeness(path.name, draft.title, draft.text)
            for path, draft in checked.edition.drafts.items()
        }
        arrived = {address: page for address, page in pages.items() if address not in before}
        gone = before.keys() - pages.keys()
        moved = {old: _heir(before[old], arrived) or _above(old, pages) for old in gone}
        earlier = self._moved.items()
        self._moved = moved | {old: moved.get(new, new) for old, new in earlier if old not in pages}

    def new_address(self, address: str) -> str | None:
        return self._moved.get(address)


def _heir(gone: _Likeness, arrived: dict[str, _Likeness]) -> str:
    """The new page that has the same title, or most of the same lines."""
    lines = {*gone.text.split("\n")} - {""}

    def likeness(address: str) -> tuple[float, bool]:
        page = arrived[address]
        shared = len(lines.intersection(page.text.split("\n"))) / max(len(lines), 1)
        return shared + (page.title == gone.title), page.name == gone.name

    # A whole folder may have moved, and its pages keep their names.
    namesakes = [address for address, page in arrived.items() if page.name == gone.name]
    best = max(namesakes or arrived, key=likeness, default="")
    return best if best and likeness(best)[0] >= 0.5 else ""


def _above(address: str, pages: dict[str, _Likeness]) -> str:
    indexes = (str(folder / "index.html") for folder in PurePosixPath(address).parents)
    return next((index for index in indexes if index in pages), "index.html")
