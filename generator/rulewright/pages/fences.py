"""The fenced blocks and `calc:` spans of a page: reading each, and having it rendered."""

import difflib
import re
import textwrap
from dataclasses import dataclass, field, replace
from functools import partial

from rulewright.blocks.block import Block, BlockInput
from rulewright.blocks.calc import CALC
from rulewright.blocks.explore import EXPLORE
from rulewright.blocks.reference.catalogue import CATALOGUE
from rulewright.blocks.registry import BLOCKS, block_meant, blocks_for
from rulewright.figures.catalogue.secret_reads import refuse_secret_reads
from rulewright.game.load import empty_game
from rulewright.markdown.tree import Part
from rulewright.pages.dice_tables import dice_tables
from rulewright.pages.figure_cache import FigureCache
from rulewright.pages.generated import explorers
from rulewright.pages.pipe_tables import PipeTable
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.site import SiteRenderer
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, did_you_mean, fail

_GAME_IN_CALC = re.compile(r"\[([^\[\]]+)\]\s+(?=[\w(\"\[])(?!(?:in|not|if|and|or)\b)")
# Each with the keys, besides its subject's, that show a fence to be ours.
_SHARED_NAMES = {"chart": (), "table": (), "example": ("steps", "outcomes", "with")}
_KEY = re.compile(r"""(?m)(?:^|\A\s*\{\s*)["']?(\w+)["']? *[:=]""")


@dataclass(frozen=True)
class PlacedBlock:
    """A block or `calc:` as it stands on a page."""

    block: Block
    body: Node
    # That of the game that it is about.
    context: PageContext

    def given(self) -> BlockInput:
        game = self.block.game_for(self.body, self.context.game)
        context, campaigns = self.context, partial(explorers.campaigns, self.context)
        words = context.templates.words
        return BlockInput(
            self.block, self.body, game, words, context.problems, context.gm, campaigns
        )

    def rendered(self) -> str:
        given = self.given()
        if self.block.calculates and not given.gm:
            refuse_secret_reads(given.game, self.body)
        figure = self.block.figure(given)
        context = replace(self.context, game=given.game)
        context.shown_outcomes.update(figure.shown_outcomes)
        return context.renderer.figure(figure, context)


@dataclass
class Fences:
    cache: FigureCache
    # The folders of games whose rules have errors.
    broken_games: set[str]
    # The kinds of fence that the author's own Markdown extensions draw, such as "mermaid".
    drawn: frozenset[str] = frozenset()
    # (game folder, rule, outcome) for each outcome that an example has shown.
    shown_outcomes: set[tuple[str, str, str]] = field(default_factory=set)
    # While it is a list, blocks are noted in it and not rendered.
    listed: list[PlacedBlock] | None = None
    # If so, an explorer's data files are worked out only when they are asked for.
    on_demand: bool = False

    def block(self, fence: Part, context: PageContext) -> str:
        with context.problems.collecting():
            if not self._has_broken_game(context):
                placed = PlacedBlock(BLOCKS[fence.head], *_block_body(fence, context))
                return self._rendered(placed, fence.text)
        return ""

    def calc(self, node: Node, context: PageContext) -> str:
        with context.problems.collecting():
            if not self._has_broken_game(context):
                placed = PlacedBlock(CALC, *_calc_body(node, context))
                self.cache.quotes_of_other_games += placed.context is not context
                return self._rendered(placed, node.text()).strip()
        return ""

    def dice_table(self, table: PipeTable, context: PageContext, prose: Problems) -> str:
        """Empty for an ordinary table, and for a dice table with a fault."""
        if self._has_broken_game(context) or self.listed is not None:
            return ""

        def render(own: PageContext) -> str:
            with faults.collecting():
                return "".join(own.renderer.figure(each, own) for each in dice_tables(table, own))
            return ""

        faults = Problems()
        texts = [[cell.text for cell in row] for row in [table.header, *table.rows]]
        rendered = self.cache.remembered(("dice table", texts), context, render, faults)
        prose.add(*faults)
        return rendered

    def _has_broken_game(self, context: PageContext) -> bool:
        """Its errors are reported already, and each block would only repeat them."""
        return context.game_folder in self.broken_games

    def _rendered(self, placed: PlacedBlock, text: str) -> str:
        if self.listed is not None:
            self.listed.append(placed)
            return ""
        if self._has_broken_game(placed.context):
            return ""

        def render(own: PageContext) -> str:
            return replace(placed, context=own).rendered()

        block, context = placed.block, replace(placed.context, shown_outcomes=set())
        subject = (
            block.name,
            text,
            block is EXPLORE and explorers.casts_digest(placed.body, context),
        )
        rendered = self.cache.remembered(
            subject, context, render, has_id=block is not CALC, where=placed.body.where
        )
        if block is EXPLORE and isinstance(context.renderer, SiteRenderer):
            files = explorers.data_files(placed.given, subject, context, self.cache)
            for make in () if self.on_demand else files.values():
                make()
            context.data_files.update(files)
        folder = context.game_folder or "."
        self.shown_outcomes.update((folder, *pair) for pair in context.shown_outcomes)
        return rendered


def is_block(fence: Part, context: PageContext) -> bool:
    if context.game_folder is not None and context.game_folder not in context.games:
        # Its rules have errors, so there is no telling what they declare.
        return fence.head in BLOCKS
    return fence.head in blocks_for(fence.text, context.game, context.games)


def is_foreign(fence: Part) -> bool:
    """Whether it seems meant for a plugin of Obsidian's that has a block of the same name."""
    if fence.head not in _SHARED_NAMES or not fence.text.strip():
        return False
    block, keys = BLOCKS[fence.head], _KEY.findall(textwrap.dedent(fence.text))
    own = (*block.subject_keys, *_SHARED_NAMES[fence.head])
    if any(difflib.get_close_matches(key.lower(), own, 1, 0.75) for key in keys):
        return False
    return not (keys and {*keys} <= block.shape.keys.keys())


def refuse_misspelt(fence: Part, context: PageContext) -> None:
    """A block with a slip in its name would be published as code, and never checked."""
    name = fence.head.strip("{}. ").lower().partition(" ")[0]
    if meant := block_meant(name, fence.text, blocks_for(fence.text, context.game, context.games)):
        message = f'"{fence.head}" is not a kind of block'
        fix = f'Did you mean "{meant.name}", alone on the line?'
        context.problems.error(fence.where, message, fix)
    elif fence.head == CATALOGUE.name and re.search(r"(?m)^name:", fence.text):
        message = "this page's game has no catalogues, so this block is shown as code"
        context.problems.warn(fence.where, message, "Declare one under catalogues: in its rules.")


def in_game(context: PageContext, folder: str | None) -> PageContext:
    if folder == context.game_folder:
        return context
    game = context.games[folder] if folder and folder in context.games else empty_game()
    return replace(context, game=game, game_folder=folder)


def _block_body(fence: Part, context: PageContext) -> tuple[Node, PageContext]:
    """The block's keys, and the context of the game that it is about."""
    typed = next((line for line in fence.lines if line.text.strip()), None)
    if not typed:
        fail(fence.where, f"this {fence.head} block is empty")
    start = typed.start.source.at(fence.lines[0].start.line, typed.at().column)
    body = parse_yaml(fence.text + "\n", start, context.problems)
    if game := body.entries().pop("game", None):
        context = _in_named_game(game.text(), game.where, context)
    return body, context


def _calc_body(node: Node, context: PageContext) -> tuple[Node, PageContext]:
    found = _GAME_IN_CALC.match(node.text())
    if not found:
        return node, context
    rest = Node(node.text()[found.end() :], node.source, node.line, node.column + found.end())
    rest.end, rest.style = node.end, node.style
    return rest, _in_named_game(found[1], node.where, context)


def _in_named_game(name: str, where: Location, context: PageContext) -> PageContext:
    folder = name.strip("/ ") or "."
    if folder not in context.games:
        fail(where, f'there is no game in the folder "{name}"', did_you_mean(name, context.games))
    return in_game(context, folder)
