"""The pages of the new project. They are laid out first, so that any text can link to any part."""

import re
import unicodedata
from collections.abc import Callable, Container
from dataclasses import dataclass, field

from markdown.extensions import toc

from rulewright.language.parser import is_name
from rulewright.project.starter.datasworn.reading import JsonObject
from rulewright.project.starter.datasworn.text import Addresses, plain

_SIMPLE_HEADING = re.compile(r"[A-Za-z][A-Za-z0-9 ,.:'’/-]*")
# Windows keeps most of these for itself, and the rest have a meaning here.
_KEPT_NAMES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d|index|readme|roll|assets|campaigns")


@dataclass
class NewPage:
    """`path` is from the top of the content folder."""

    path: str
    title: str
    addresses: Addresses
    order: int
    # Each is called once every address is known.
    parts: list[Callable[[], str]] = field(default_factory=list)
    # The pages that it lists at its end.
    contents: "list[NewPage]" = field(default_factory=list)
    _anchors: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._anchors.add(toc.slugify(self.title, "-"))

    @property
    def address(self) -> str:
        return f"/{self.path}"

    @property
    def link(self) -> str:
        return f"[{plain(self.title)}]({self.address})"

    def add(self, markdown: str) -> None:
        self.parts.append(lambda: markdown)

    def heading(self, level: int, title: str) -> str:
        """Adds it, and gives its address."""
        anchor = slug = toc.slugify(title, "-")
        is_usual = _SIMPLE_HEADING.fullmatch(title) and slug not in self._anchors
        if not is_usual:
            anchor = free_name(title, {a.replace("-", "_") for a in self._anchors}).replace(
                "_", "-"
            )
        self._anchors.add(anchor)
        self.add(
            f"{'#' * min(level, 6)} {plain(title)}" + ("" if is_usual else f" {{: #{anchor} }}")
        )
        return f"{self.address}#{anchor}"

    def shows(self, item: JsonObject, address: str) -> None:
        self.addresses.known.setdefault(item.id, (address, item.name))

    def describe(
        self, item: JsonObject, embed: Callable[[str], str | None] = lambda id_: None
    ) -> None:
        """Adds its summary and its description, but not twice what the one takes from the other."""
        summary, description = item.text("summary"), item.text("description")
        for text in [summary * (summary not in description), description]:
            self.prose(text, embed)

    def prose(self, text: str, embed: Callable[[str], str | None] = lambda id_: None) -> None:
        self.parts.append(lambda: self.addresses.markdown(text, embed))

    def written(self) -> str:
        top = [f"---\nnav_order: {self.order}\n---", f"# {plain(self.title)}"]
        parts = [*(part() for part in self.parts), "\n".join(f"- {p.link}" for p in self.contents)]
        return "\n\n".join([*top, *filter(None, parts)]) + "\n"


def free_name(text: str, taken: Container[str]) -> str:
    """One that will do for a table, a file or an anchor."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    stem = re.sub(r"[^a-z0-9]+", "_", letters)[:80].strip("_")
    if not is_name(stem) or _KEPT_NAMES.fullmatch(stem):
        stem = f"the_{stem}" if stem else "part"
    name, number = stem, 1
    while name in taken:
        name = f"{stem}_{(number := number + 1)}"
    return name


class Outline:
    def __init__(self) -> None:
        self.addresses = Addresses()
        self.pages: list[NewPage] = []

    def page(self, path: str, title: str) -> NewPage:
        self.pages.append(NewPage(path, title, self.addresses, len(self.pages)))
        return self.pages[-1]

    def page_under(self, index: NewPage, item: JsonObject, *, is_folder: bool = False) -> NewPage:
        """One for a collection, which the index of its folder lists."""
        folder = index.path.removesuffix("index.md")
        paths = (page.path.removeprefix(folder) for page in self.pages)
        taken = {re.split("[./]", path)[0].replace("-", "_") for path in paths}
        name = free_name(item.key, taken).replace("_", "-")
        page = self.page(f"{folder}{name}{'/index' * is_folder}.md", item.name)
        page.shows(item, page.address)
        index.contents.append(page)
        return page
