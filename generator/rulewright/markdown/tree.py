"""A page as a tree of parts: paragraphs, lists, tables, admonitions and so on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rulewright.source.nodes import Node
from rulewright.support.locations import Location, Source

if TYPE_CHECKING:
    from rulewright.markdown.page import Page


class Line(NamedTuple):
    """A line of a part, without the indentation and marks of the parts around it."""

    start: Location
    text: str

    def at(self, offset: int = 0) -> Location:
        source, number = self.start.source, self.start.line
        shown = self.text.lstrip()
        column = self.start.source_line.rfind(shown) - (len(self.text) - len(shown))
        return source.at(number, max(self.start.column, column + 1) + offset)


@dataclass
class Part:
    """`head` is what opens it: a fence's info, an item's marker, an admonition's first line."""

    kind: str
    where: Location
    head: str = ""
    lines: list[Line] = field(default_factory=list)
    children: "list[Part]" = field(default_factory=list)
    # Whether it follows the line above with no blank line between.
    joined: bool = False
    # The inside of a `{: ... }` that belongs to it.
    attributes: str = ""
    # A heading's level.
    level: int = 0
    # The id of a heading, or of a part that ends in `^id`.
    anchor: str = ""
    # A heading's `^id`, as the id that another part would get from it. Its own id stays as it is.
    alias: str = ""
    secret: bool = False
    # Of a secret's box, who is in on it, and the words that say so.
    knowers: Node | None = None
    secret_label: str = ""
    # The page that an embed shows.
    page: "Page | None" = None

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def walk(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from walk(part.children)


def lines_of(source: Source, first: int = 1) -> list[Line]:
    numbered = enumerate(source.lines[first - 1 :], first)
    return [Line(source.at(number), text) for number, text in numbered]


def place(lines: list[Line], offset: int) -> Location:
    """Where a character of the lines' joined text stands."""
    for line in lines:
        if offset <= len(line.text):
            return line.at(offset)
        offset -= len(line.text) + 1
    return lines[-1].at()
