"""What there is to print: one edition of a project, with its secrets already taken out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rulewright.figures.sheets.layout import GAME_LAYOUT
from rulewright.figures.sheets.panel import Values
from rulewright.figures.sheets.titles import title_of
from rulewright.figures.text.glossary import TermSource
from rulewright.game.model import Ruleset
from rulewright.language.types import Record
from rulewright.pdf.options import Options
from rulewright.renderers.entry_marks import PlacedEntry
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.templates import Templates
from rulewright.source.nodes import Node
from rulewright.support.locations import Location, Source


@dataclass(frozen=True)
class Chapter:
    """A page that an author wrote."""

    path: PurePosixPath
    title: str
    # Its game's folder, or None outside every game.
    game: str | None
    source: Source
    front_matter: Mapping[str, Node]
    # The page as it is printed. Its links and pictures have addresses such as /content/map.png.
    html: Callable[[], str]
    entries: Sequence[PlacedEntry] = ()


@dataclass(frozen=True)
class PrintedMember:
    # Safe as a file name.
    id: str
    record: Record
    # A secret field is absent, at any depth.
    values: Values
    where: Location
    # For a secret one, a title that says so.
    secret_title: str = ""
    is_retired: bool = False
    # Their names. They are not among the values, so that they leave their places free.
    retired_entries: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.secret_title or title_of(self.record, self.values) or self.id


@dataclass(frozen=True)
class PrintedRecap:
    # Its HTML, in ever shorter forms.
    forms: Callable[[], Sequence[str]]
    source: Source


@dataclass(frozen=True)
class PrintedCast:
    folder: str
    # The campaign's file name, without its ending.
    name: str
    title: str
    members: list[PrintedMember]
    # The game under the campaign's house rules.
    game: Ruleset | None = None
    # None until a session has been played.
    recap: PrintedRecap | None = None


class BookSetting(NamedTuple):
    node: Node
    # The folder of `content/` from which it names a file.
    folder: str


@dataclass(frozen=True)
class Manuscript:
    content: Path
    site_name: str
    options: Options
    # In the order of the navigation.
    chapters: list[Chapter]
    casts: list[PrintedCast]
    # One for each game, by its folder. A project with no rules has an empty game in ".".
    contexts: dict[str, PageContext]
    templates: Templates
    # The site's colour, dark enough for text.
    colour: str = ""
    # The project's settings for all of its books.
    for_books: Mapping[str, Node] = field(default_factory=dict)
    has_rules: bool = True
    # Otherwise a look has its own.
    colour_is_set: bool = False
    # By a game's folder and then a term's anchor.
    term_sources: Mapping[str, Mapping[str, TermSource]] = field(default_factory=dict)

    def book_settings(self, folder: str | None) -> dict[str, BookSetting]:
        """A game's own, over the project's."""
        layout = None if folder is None else self.contexts[folder].game.layout
        own = layout.section(GAME_LAYOUT) if layout else {}
        shared = {key: BookSetting(node, ".") for key, node in self.for_books.items()}
        return shared | {key: BookSetting(node, folder or ".") for key, node in own.items()}
