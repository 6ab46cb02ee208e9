"""The fenced blocks and `calc:` spans that the engine fills in, each worked out only once."""

import base64
import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from rulewright.checks.verdicts import TriedNote
from rulewright.game.load import empty_game
from rulewright.markdown.tree import Part
from rulewright.pages.blocks import figure_blocks
from rulewright.pages.blocks.explore import explore
from rulewright.pages.blocks.sheets import cards, sheet
from rulewright.pages.context import Medium, PageContext
from rulewright.pages.pipe_tables import PipeTable
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.cache import Cache
from rulewright.support.digests import digest
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, did_you_mean, fail

BLOCKS: dict[str, Callable[[Node, PageContext], str]] = {
    **figure_blocks.BLOCKS,
    "explore": explore,
    "sheet": sheet,
    "cards": cards,
}

_BLOCK_KEY = re.compile(r"^(rule|dice|name|record|deck):", re.MULTILINE)
_GAME_IN_CALC = re.compile(r"\[([^\[\]]+)\]\s+(?=[\w(\"\[])(?!(?:in|not|if|and|or)\b)")


def is_block(fence: Part) -> bool:
    return fence.head in BLOCKS


def refuse_misspelt(fence: Part, problems: Problems) -> None:
    """A block with a slip in its name would be published as code, and never checked."""
    name = fence.head.strip("{}. ").lower().partition(" ")[0]
    close = difflib.get_close_matches(name, BLOCKS, 1, 0.75)
    if close and _BLOCK_KEY.search(fence.text):
        message = f'"{fence.head}" is not a kind of block'
        problems.error(fence.where, message, f'Did you mean "{close[0]}", alone on the line?')


def in_game(context: PageContext, folder: str | None) -> PageContext:
    if folder == context.game_folder:
        return context
    game = context.games[folder] if folder in context.games else empty_game()
    return replace(context, game=game, game_folder=folder)


def block_body(fence: Part, context: PageContext) -> tuple[Node, PageContext]:
    """The block's keys, and the context of the game that it is about."""
    typed = next((line for line in fence.lines if line.text.strip()), None)
    if not typed:
        fail(fence.where, f"this {fence.head} block is empty")
    start = typed.start.source.at(fence.lines[0].start.line, typed.at().column)
    body = parse_yaml(fence.text + "\n", start, context.problems)
    if game := body.entries().pop("game", None):
        context = _in_named_game(game.text(), game.where, context)
    return body, context


def calc_body(node: Node, context: PageContext) -> tuple[Node, PageContext]:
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


@dataclass
class Fences:
    caches: dict[Medium, Cache]
    # Stands for the tool and the templates.
    basis: str
    # The folders of games whose rules have errors.
    broken_games: set[str]
    # (game folder, rule, outcome) for each outcome that an example has shown.
    shown_outcomes: set[tuple[str, str, str]] = field(default_factory=set)
    # While it is a list, blocks are noted in it and not rendered.
    listed: list[tuple[str, Node, PageContext]] | None = None
    _quotes_of_other_games: int = 0

    def block(self, fence: Part, context: PageContext) -> str:
        with context.problems.collecting():
            if not self._has_broken_game(context):
                body, context = block_body(fence, context)
                return self._rendered(fence.head, fence.text, BLOCKS[fence.head], body, context)
        return ""

    def calc(self, node: Node, context: PageContext) -> str:
        with context.problems.collecting():
            if not self._has_broken_game(context):
                body, own = calc_body(node, context)
                self._quotes_of_other_games += own is not context
                return self._rendered("calc", node.text(), figure_blocks.calc, body, own)
        return ""

    def dice_table(self, table: PipeTable, context: PageContext, prose: Problems) -> str:
        """Empty for an ordinary table, and for a dice table with a fault."""
        rows = [table.header, *table.rows]
        if self._has_broken_game(context) or self.listed is not None:
            return ""

        def render(own: PageContext) -> str:
            with faults.collecting():
                return figure_blocks.dice_table(table.header, table.rows, own) or ""
            return ""

        faults = Problems()
        texts = [[cell.text for cell in row] for row in rows]
        html = self.remembered(("dice table", texts), context, render, faults)
        prose.add(*faults)
        return html

    def _has_broken_game(self, context: PageContext) -> bool:
        """Its errors are reported already, and each block would only repeat them."""
        return context.game_folder in self.broken_games

    def _rendered(
        self,
        kind: str,
        text: str,
        render: Callable[[Node, PageContext], str],
        body: Node,
        context: PageContext,
    ) -> str:
        if self.listed is not None:
            self.listed.append((kind, body, context))
            return ""
        if self._has_broken_game(context):
            return ""
        html = partial(render, body)
        if kind == "calc":
            return self.remembered(text, context, html, has_id=False)
        shown: set[tuple[str, str]] = set()
        own = replace(context, shown_outcomes=shown)
        figure = self.remembered((kind, text), own, html, where=body.where)
        self.shown_outcomes.update((context.game_folder or ".", *pair) for pair in shown)
        return figure

    def remembered(
        self,
        subject: object,
        context: PageContext,
        render: Callable[[PageContext], str],
        faults: Problems | None = None,
        *,
        has_id: bool = True,
        where: Location | None = None,
    ) -> str:
        """What `render` gives and adds to the context. Nothing is kept if it met a problem.

        The note on a tried claim is kept, to be given at `where` wherever the block has moved.
        """
        place = (str(context.path), context.game_folder, context.gm, context.medium, context.pdfs)
        # A figure's id depends on those before it.
        taken = sorted(context.anchors) if has_id else None
        key = digest(self.basis, context.game.digest, place, taken, subject)
        cache = self.caches[context.medium]
        kept = cache.get(key)
        if kept is None:
            own = replace(
                context,
                problems=Problems(),
                assets={},
                shown_outcomes=set(),
                anchors={*context.anchors},
            )
            quotes = self._quotes_of_other_games
            try:
                text = render(own)
            finally:
                met = [each for each in own.problems if not isinstance(each, TriedNote)]
                context.problems.add(*met)
            kept = {
                "text": text,
                "assets": {
                    name: base64.b64encode(data).decode() for name, data in own.assets.items()
                },
                "anchors": sorted(own.anchors - context.anchors),
                "shown": sorted(own.shown_outcomes),
                "tried": [[each.message, each.fix] for each in own.problems if each not in met],
            }
            if not [*met, *(faults or ())] and quotes == self._quotes_of_other_games:
                cache.put(key, kept)
        context.problems.add(*(TriedNote(where, said, fix) for said, fix in kept["tried"]))
        context.anchors.update(kept["anchors"])
        context.assets.update(
            {name: base64.b64decode(data) for name, data in kept["assets"].items()}
        )
        context.shown_outcomes.update((rule, outcome) for rule, outcome in kept["shown"])
        return str(kept["text"])
