"""What a block is: a name, its keys, and a function that makes a figure of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from rulewright.figures.block_keys import Keys, entries_of, prose_of
from rulewright.figures.odds.table import OddsTable
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.source.nodes import Node
from rulewright.source.shapes import Shape
from rulewright.support.problems import Problems

if TYPE_CHECKING:
    from rulewright.campaign.edition import CampaignEdition


@dataclass(frozen=True)
class Figure:
    """What a block shows, with no markup. Its template is given each of its fields."""

    template: ClassVar[str]

    @property
    def shown_outcomes(self) -> set[tuple[str, str]]:
        """(rule, outcome) for each outcome that it gives an example of."""
        return set()


@dataclass(frozen=True)
class Caption:
    title: str
    # What its id is made from, unless the author gives one.
    name: str
    id: Node | None = None
    # Markdown.
    note: Node | None = None
    # A word before the title that says what kind of figure this is.
    kicker: str = ""


@dataclass(frozen=True)
class CaptionedFigure(Figure):
    """Its template is also given `frame`: the caption, with an id that is free on the page."""

    caption: Caption


@dataclass(frozen=True)
class BlockInput:
    """One use of a block: what the author wrote, and the game that it is about."""

    block: "Block"
    body: Node
    game: Ruleset
    words: Words
    # For what doesn't stop the figure from being made.
    problems: Problems
    gm: bool = False
    # Those of its game, as this edition has them.
    campaigns: "Callable[[], list[CampaignEdition]]" = list

    @cached_property
    def keys(self) -> Keys:
        return self.body.section(self.block.shape)

    def caption(self, title: str, name: str = "", kicker: str = "") -> Caption:
        """`title` and `name` serve where the block has no title of its own."""
        keys = self.keys
        if "title" in keys:
            name = title = " ".join(prose_of(keys, "title").split())
        name = f"{self.block.name} {name or title}"
        return Caption(title, name, keys.get("id"), keys.get("note"), kicker)


@dataclass(frozen=True)
class Block:
    name: str
    shape: Shape
    figure: Callable[[BlockInput], Figure]
    # The keys that say what it is about. A fence with one and a like name is taken for a slip.
    subject_keys: tuple[str, ...] = ("rule", "dice")
    # Whether `rulewright diff` lists it when it reads otherwise.
    compared: bool = True
    # Its numbers, for `rulewright diff` to compare one by one in place of its words.
    numbers: Callable[[BlockInput], OddsTable] | None = None
    # If so, its `values` hold for the `calc:` in its texts too. If not, `figure` applies them.
    values_throughout: bool = True
    # Whether it shows what rules or expressions give, so that a secret they read would show too.
    calculates: bool = True
    # For a block whose name older pages may use for plain code: whether a fence with this text is
    # the block. It is given the page's game, and all of the project's.
    recognises: Callable[[str, Ruleset, Mapping[str, Ruleset]], bool] | None = None

    def game_for(self, body: Node, game: Ruleset) -> Ruleset:
        if self.values_throughout and "values" in self.shape.keys:
            return game.with_values(entries_of(body.entries(), "values"))
        return game
