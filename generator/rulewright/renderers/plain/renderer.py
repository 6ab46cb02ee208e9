"""Each figure as plain Markdown, which needs no style sheet and no script."""

from collections.abc import Callable

from rulewright.blocks.block import CaptionedFigure, Figure
from rulewright.blocks.calc import CalcFigure
from rulewright.blocks.chart import ChartFigure
from rulewright.blocks.claim import ClaimFigure, TriedClaimFigure
from rulewright.blocks.example import ExampleFigure
from rulewright.blocks.explore import ExploreFigure
from rulewright.blocks.odds import OddsFigure
from rulewright.blocks.reference.catalogue import (
    EntryCardsFigure,
    EntryTableFigure,
    StatBlocksFigure,
)
from rulewright.blocks.reference.levels import LevelsFigure
from rulewright.blocks.rule import RuleFigure
from rulewright.blocks.sheets import CardsFigure, SheetFigure
from rulewright.blocks.strategy import StrategyFigure
from rulewright.blocks.table import TableFigure
from rulewright.renderers.figure_ids import take_id
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain import catalogue, examples, sheets, tables
from rulewright.renderers.plain.markup import bold, italic, paragraphs, quoted, text
from rulewright.renderers.renderer import Renderer

# What stands between a figure's title and its remarks.
FORMS: dict[type[Figure], Callable[..., str]] = {
    CalcFigure: lambda figure, context: text(figure.text),
    CardsFigure: sheets.cards,
    ChartFigure: tables.chart,
    ClaimFigure: examples.claim,
    EntryCardsFigure: catalogue.stat_blocks,
    EntryTableFigure: catalogue.entry_table,
    ExampleFigure: examples.example,
    LevelsFigure: tables.levels,
    OddsFigure: tables.odds,
    RuleFigure: examples.rule,
    SheetFigure: sheets.sheet,
    StatBlocksFigure: catalogue.stat_blocks,
    StrategyFigure: tables.strategy,
    TableFigure: tables.random_table,
    TriedClaimFigure: examples.tried_claim,
}


class MarkdownRenderer(Renderer):
    name = "markdown"

    def figure(self, figure: Figure, context: PageContext) -> str:
        if isinstance(figure, ExploreFigure):
            figure = figure.fallback
        if not isinstance(figure, CaptionedFigure):
            return FORMS[type(figure)](figure, context)
        caption, words = figure.caption, context.templates.words
        name = take_id(caption, context)
        anchor = f'<a id="{name}"></a>' if caption.id else ""
        if isinstance(figure, OddsFigure) and figure.plot_at:
            body = tables.plotted(figure, context, name)
        else:
            body = FORMS[type(figure)](figure, context)
        is_false = isinstance(figure, ClaimFigure) and not figure.claim.holds
        if isinstance(figure, ClaimFigure | TriedClaimFigure) and not is_false:
            return anchor + body
        title = caption.title
        if title and caption.kicker:
            title = words("figure.pair", name=caption.kicker, value=title)
        remarks = map(italic, getattr(figure, "remarks", ()))
        note = context.markdown(caption.note or "")
        whole = paragraphs(anchor + bold(title), body, *remarks, note)
        # Nothing else would show where its paragraphs end and the page's go on.
        return quoted(whole) if is_false or isinstance(figure, ExampleFigure) else whole

    def prose(self, markdown: str) -> str:
        return markdown
