"""What a renderer knows about the page that it writes for, and what it adds to that page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from rulewright.campaign.player import Player
from rulewright.game.model import Ruleset
from rulewright.renderers.templates import Templates
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

if TYPE_CHECKING:
    from rulewright.renderers.renderer import Renderer


@dataclass
class PageContext:
    # Relative to `content/`, and so to the staged pages.
    path: PurePosixPath
    # As this edition may show it. A page outside every game gets an empty game, for plain dice.
    game: Ruleset
    # Every game of the project, by its folder relative to `content/`; that folder itself is ".".
    games: Mapping[str, Ruleset]
    templates: Templates
    problems: Problems
    renderer: "Renderer"
    # What `markdown` calls.
    read_markdown: "Callable[[str | Node, PageContext], str]"
    # The key of `game` in `games`, or None outside every game.
    game_folder: str | None = None
    gm: bool = False
    # Of the last heading so far, which a figure's own headings go under.
    heading_level: int = 1
    # Files that blocks want staged beside the page, by path relative to the staged pages.
    assets: dict[str, bytes] = field(default_factory=dict)
    # The ids of the page's headings and figures, which links may point at.
    anchors: set[str] = field(default_factory=set)
    # (rule, outcome) for each outcome that an example on the page shows.
    shown_outcomes: set[tuple[str, str]] = field(default_factory=set)
    # More files to stage, each with what makes its data. See `pages/links/data_files.py`.
    data_files: dict[str, Callable[[], str]] = field(default_factory=dict)
    # For a game's folder, each campaign's file with the game, secrets and all.
    campaigns: Callable[[str | None], list[tuple[Path, Ruleset]]] = lambda folder: []
    # Whose own edition this is, if anyone's.
    player: Player | None = None

    @property
    def edition_notice(self) -> str:
        """What a printout says of itself if it isn't for all to see."""
        if self.player:
            return self.templates.words("print.player_edition", name=self.player.name)
        return self.templates.words("print.gm_edition") if self.gm else ""

    def markdown(self, text: str | Node) -> str:
        """An author's Markdown, such as a story, in the output, with `calc:` worked out."""
        return self.read_markdown(text, self)
