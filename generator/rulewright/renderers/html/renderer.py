"""Each figure as HTML, by its template."""

import html
from functools import partial
from typing import ClassVar

from markupsafe import Markup

from rulewright.blocks.block import CaptionedFigure, Figure
from rulewright.blocks.claim import ClaimFigure, TriedClaimFigure
from rulewright.blocks.example import ExampleFigure
from rulewright.blocks.explore import ExploreFigure
from rulewright.blocks.odds import OddsFigure
from rulewright.blocks.reference.catalogue import CatalogueFigure
from rulewright.blocks.reference.levels import LevelsFigure
from rulewright.blocks.sheets import CardsFigure, SheetFigure
from rulewright.blocks.table import TableFigure
from rulewright.figures.odds.plot import plot
from rulewright.markdown.dialect import fragment_html
from rulewright.renderers.html.catalogue import EntryWriter
from rulewright.renderers.html.frame import FigureFrame, frame
from rulewright.renderers.html.prose import cell_markdown, markdown, story, value_html
from rulewright.renderers.html.sheets import card_faces, sheet_html
from rulewright.renderers.html.tables import table_values
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.renderer import PLAIN_SENTENCE, Renderer
from rulewright.renderers.rewording import story_markdown


class HtmlRenderer(Renderer):
    """For a page that runs no script and offers no files."""

    writes_html = True
    # What templates see as `frame.on_site`.
    on_site: ClassVar[bool] = False

    def figure(self, figure: Figure, context: PageContext) -> str:
        match figure:
            case ExploreFigure():
                return self.figure(figure.fallback, context)
            case CaptionedFigure():
                framed = frame(figure.caption, context, on_site=self.on_site)
                return self.in_frame(figure, framed, context)
        return _filled(figure, context, self._values(figure, context))

    def prose(self, markdown: str) -> str:
        if PLAIN_SENTENCE.fullmatch(markdown):
            return f"<p>{html.escape(markdown, quote=False)}</p>"
        return fragment_html(markdown)

    def in_frame(self, figure: CaptionedFigure, framed: FigureFrame, context: PageContext) -> str:
        values = {"frame": framed, **self._values(figure, context)}
        if isinstance(figure, OddsFigure | CatalogueFigure):
            values["csv"] = self.csv_address(figure, framed, context, values.get("entries"))
        return _filled(figure, context, values)

    def csv_address(
        self, figure: Figure, framed: FigureFrame, context: PageContext, entries: object
    ) -> str:
        """A catalogue's `entries` is its `EntryWriter`, so that no text is rendered twice."""
        return ""

    def _values(self, figure: Figure, context: PageContext) -> dict[str, object]:
        """What a template needs besides its figure's fields, or in their place. Most need none."""
        match figure:
            case OddsFigure(table=table, plot_at=asked):
                return {"plot": plot(table, context.templates.words, asked) if asked else None}
            case ExampleFigure():
                return {"story": partial(story, context=context)}
            case ClaimFigure() | TriedClaimFigure():
                return {"text": markdown(figure.text, context)}
            case TableFigure():
                return table_values(figure.table, context, self.on_site)
            case CatalogueFigure():
                return {"entries": EntryWriter(figure, context)}
            case LevelsFigure():
                return {
                    "story": lambda told: cell_markdown(story_markdown(told), context),
                    "value_html": partial(value_html, context=context),
                }
            case SheetFigure():
                links = Markup(self.downloads(figure.downloads, context))
                sheet = sheet_html(context, [figure.sheet], embedded=True)
                return {"links": links, "sheet": sheet, "cards": None}
            case CardsFigure():
                links = Markup(self.downloads(figure.downloads, context))
                cards = [card_faces(context, card, figure.size) for card in figure.cards]
                return {"links": links, "sheet": Markup(), "cards": cards}
        return {}


def _filled(figure: Figure, context: PageContext, values: dict[str, object]) -> str:
    return context.templates.render(
        figure.template,
        markdown=partial(markdown, context=context),
        cell_markdown=partial(cell_markdown, context=context),
        **vars(figure) | values,
    )
