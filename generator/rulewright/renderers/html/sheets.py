"""Sheets and cards as HTML, for their PDFs and for the `sheet` and `cards` blocks."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from markupsafe import Markup

from rulewright.figures.sheets.card import RecordCard, TextCard
from rulewright.figures.sheets.layout import Size, record_layout
from rulewright.figures.sheets.sheet import Panel, SheetFrame, Side, lay_out, title_field
from rulewright.language.types import Record
from rulewright.renderers.page_context import PageContext
from rulewright.support.locations import Location

# In millimetres.
_CARD_PADDING = 5
# Type on a card is smaller, so a card holds what a sheet this much wider would.
_CARD_SCALE = 1.35


@dataclass(frozen=True)
class CardFaces:
    """A card as HTML. `back` is empty if it has none."""

    title: str
    front: Markup
    back: Markup
    size: Size
    where: Location
    # What a further card may call it, without giving away its back or a hidden field.
    name: str = ""


def sheet_html(
    context: PageContext, copies: list[Panel], *, fillable: bool = False, embedded: bool = False
) -> Markup:
    """Copies of one record share a heading and a reminder. `embedded` shows it within a page."""
    reminder = _reminder(context, copies[0].record)
    options = {"fillable": fillable, "embedded": embedded}
    return _render(context, "sheet", copies[0], copies=copies, reminder=reminder, **options)


def card_faces(
    context: PageContext,
    card: TextCard | RecordCard,
    size: Size,
    prefix: str = "",
    *,
    fillable: bool = False,
) -> CardFaces:
    if isinstance(card, TextCard):
        text = Markup(context.markdown(card.text))
        front = context.templates.render(
            "print/text-card.html", card=card, text=text, game=context.game
        )
        return CardFaces(card.title or card.corner, Markup(front), Markup(), size, card.where)

    def side(name: Side) -> Panel:
        room = (size.width - 2 * _CARD_PADDING) * _CARD_SCALE
        return lay_out(card.record, card.values, SheetFrame(room, name, prefix))

    def face(panel: Panel, is_back: bool) -> Markup:
        reminder = "" if is_back else _reminder(context, card.record)
        return _render(context, "card", panel, fillable=fillable, reminder=reminder, back=is_back)

    first, second = side("front"), side("back")
    back = face(second, True) if second.sections else Markup()
    title = first.title or card.record.label
    name = title if title_field(card.record) in first.parts else card.record.label
    return CardFaces(title, face(first, False), back, size, card.where, name)


def _reminder(context: PageContext, record: Record) -> Markup:
    reminder = record_layout(record).reminder
    return Markup(context.markdown(reminder) if reminder else "")


def _render(context: PageContext, kind: str, panel: Panel, **variables: object) -> Markup:
    """Through the game's own template for the record, the project's, or the general one."""
    folders = (PurePosixPath(f"print/{kind}s", context.game_folder or "."), f"print/{kind}s")
    own = (f"{folder}/{panel.record.name}.html" for folder in folders)
    template = next(filter(context.templates.find, own), f"print/{kind}.html")
    return Markup(context.templates.render(template, sheet=panel, game=context.game, **variables))
