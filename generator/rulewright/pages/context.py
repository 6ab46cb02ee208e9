"""What a block knows about the page that it stands in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from rulewright.game.model import Ruleset
from rulewright.pages.templates import Templates
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems

Medium = Literal["site", "print"]


@dataclass
class PageContext:
    # Relative to `content/`, and so to the staged pages.
    path: PurePosixPath
    # A page outside every game gets an empty game, which still knows plain dice.
    game: Ruleset
    # Every game of the project, by its folder relative to `content/`; that folder itself is ".".
    games: dict[str, Ruleset]
    templates: Templates
    problems: Problems
    renderer: "Callable[[str | Node, PageContext], str]"
    # The key of `game` in `games`, or None outside every game.
    game_folder: str | None = None
    gm: bool = False
    medium: Medium = "site"
    # False when the site has no PDFs to link to.
    pdfs: bool = True
    # Files that blocks want staged beside the page, by path relative to the staged pages.
    assets: dict[str, bytes] = field(default_factory=dict)
    # The ids of the page's headings and figures, which links may point at.
    anchors: set[str] = field(default_factory=set)
    # (rule, outcome) for each outcome that an example on the page shows.
    shown_outcomes: set[tuple[str, str]] = field(default_factory=set)

    def markdown(self, text: str | Node) -> str:
        """An author's Markdown (a story, an outcome's text) as HTML, with `calc:` worked out."""
        return self.renderer(text, self)


@dataclass(frozen=True)
class GeneratedPage:
    """A page that nobody wrote, such as a chronicle. Its Markdown is staged as it is."""

    path: PurePosixPath
    title: str
    markdown: str


class Cell(NamedTuple):
    """One cell of a Markdown table, as it was typed."""

    text: str
    where: Location
