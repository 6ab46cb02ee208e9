"""Pages for the site, which adds what paper can't have: controls, downloads and definitions."""

from dataclasses import dataclass, replace
from urllib.parse import quote

from markupsafe import Markup

from rulewright.blocks.block import Figure
from rulewright.blocks.explore import ExploreFigure
from rulewright.blocks.odds import OddsFigure
from rulewright.blocks.reference.catalogue import EntryTableFigure
from rulewright.figures.catalogue.as_csv import entries_csv
from rulewright.figures.downloads import Downloads, saved_names
from rulewright.figures.odds.as_csv import as_csv
from rulewright.figures.text.glossary import glossary, mentions
from rulewright.language.values import as_text
from rulewright.renderers.html.catalogue import EntryWriter
from rulewright.renderers.html.explore_lookup import ExploreLookup
from rulewright.renderers.html.frame import FigureFrame, frame
from rulewright.renderers.html.renderer import HtmlRenderer
from rulewright.renderers.html.terms import definition_html
from rulewright.renderers.page_context import PageContext


@dataclass(frozen=True)
class SiteRenderer(HtmlRenderer):
    name = "site"
    on_site = True

    # False when the site has no PDFs to link to.
    pdfs: bool = True

    def figure(self, figure: Figure, context: PageContext) -> str:
        if isinstance(figure, ExploreFigure):
            return self._explore(figure, context)
        return super().figure(figure, context)

    def csv_address(
        self, figure: Figure, framed: FigureFrame, context: PageContext, entries: object
    ) -> str:
        file = context.path.with_name(f"{context.path.stem}.{framed.id}.csv").as_posix()
        match figure:
            case OddsFigure():
                context.assets[file] = as_csv(figure.table, context.templates.words)
            case EntryTableFigure() if isinstance(entries, EntryWriter):
                context.assets[file] = entries_csv(figure.selection, figure.table, entries.seen)
            case _:
                return ""
        return f"/{quote(file)}"

    def downloads(self, offered: Downloads, context: PageContext) -> str:
        if not self.pdfs:
            return ""
        offers = offered.addresses(context.game_folder or ".")
        names = saved_names(address for papers in offers.values() for address in papers.values())
        return context.templates.render("print/links.html", offers=offers, saved_as=names)

    def terms(self, markdown: str, context: PageContext) -> str:
        """The unseen element from which glossary.js defines them."""
        used = [
            term
            for term in glossary(context.game, context.templates.words)
            if mentions(term.pattern, markdown)
        ]
        if not used:
            return ""
        used.sort(key=lambda term: -len(term.name))
        entries = [(term, definition_html(term, context)) for term in used]
        return context.templates.render("site/terms.html", entries=entries)

    def _explore(self, figure: ExploreFigure, context: PageContext) -> str:
        outer = frame(figure.caption, context, on_site=self.on_site)
        inner = replace(outer, id=f"{outer.id}-table", title="", note=Markup(), kicker="")
        return context.templates.render(
            figure.template,
            frame=outer,
            controls=figure.explorer.controls,
            pickers=figure.explorer.pickers,
            as_texts=lambda values: list(map(as_text, values)),
            lookup=ExploreLookup(figure.explorer, context),
            remarks=figure.remarks,
            table=Markup(self.in_frame(figure.fallback, inner, context)),
        )
