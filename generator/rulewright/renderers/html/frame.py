"""A figure's caption and note, as its template is given them."""

from dataclasses import dataclass

from markupsafe import Markup

from rulewright.blocks.block import Caption
from rulewright.renderers.figure_ids import take_id
from rulewright.renderers.html.prose import markdown
from rulewright.renderers.page_context import PageContext


@dataclass(frozen=True)
class FigureFrame:
    id: str
    title: str
    on_site: bool
    note: Markup
    # A word before the title that says what kind of figure this is.
    kicker: str = ""


def frame(caption: Caption, context: PageContext, *, on_site: bool) -> FigureFrame:
    anchor = take_id(caption, context)
    note = markdown(caption.note or "", context)
    return FigureFrame(anchor, caption.title, on_site, note, caption.kicker)
