"""Sheets and cards as HTML, for their PDFs and for the `sheet` and `cards` blocks."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from markupsafe import Markup

from rulewright.figures.sheets.card import RecordCard, TextCard, counts_copies
from rulewright.figures.sheets.field_parts import FieldPart
from rulewright.figures.sheets.layout import Size, field_layout, record_layout
from rulewright.figures.sheets.moves import told_outcomes
from rulewright.figures.sheets.panel import Panel, SheetFrame, Side
from rulewright.figures.sheets.sheet import lay_out
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import shown
from rulewright.language.types import Field, MarkdownText, Record, RichText
from rulewright.language.types.catalogue import COPIES
from rulewright.language.values import Data
from rulewright.renderers.html.prose import value_html
from rulewright.renderers.page_context import PageContext
from rulewright.source.nodes import Node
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


def sheet_frame(context: PageContext, room: float, prefix: str = "") -> SheetFrame:
    game = context.game if context.gm else context.game.for_players
    return SheetFrame(game, context.gm, room, prefix=prefix)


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
    is_retired: bool = False,
) -> CardFaces:
    if isinstance(card, TextCard):
        text = Markup(context.markdown(card.text))
        front = context.templates.render(
            "print/text-card.html", card=card, text=text, game=context.game, **_helpers(context)
        )
        return CardFaces(card.title or card.corner, Markup(front), Markup(), size, card.where)

    def side(name: Side) -> Panel:
        room = (size.width - 2 * _CARD_PADDING) * _CARD_SCALE
        frame = replace(sheet_frame(context, room, prefix), side=name)
        if card.title:
            left_out = (title_field(card.record), *[COPIES] * counts_copies(card.record))
            frame = replace(frame, is_finished=True, left_out=left_out)
        return replace(lay_out(card.record, card.values, frame), is_retired=is_retired)

    def face(panel: Panel, is_back: bool) -> Markup:
        reminder = "" if is_back else _reminder(context, card.record)
        given = {"fillable": fillable, "reminder": reminder, "back": is_back, "entry": card.title}
        return _render(context, "card", panel, **given)

    first, second = side("front"), side("back")
    back = face(second, True) if second.sections else Markup()
    title = card.title or first.title or card.record.label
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
    variables |= _helpers(context)
    return Markup(context.templates.render(template, sheet=panel, game=context.game, **variables))


def _helpers(context: PageContext) -> dict[str, object]:
    """What the macros of print/fields.html call."""
    words = context.templates.words

    def prose(text: str | Node, field: Field | None = None) -> Markup:
        """The rules' own Markdown, or else the value of a field."""
        if field is None:
            return Markup(context.markdown(text))
        if isinstance(field.type, RichText):
            return value_html(MarkdownText(text), context)
        return Markup('<p class="sheet-written">{}</p>').format(text)

    def typed(part: FieldPart) -> str:
        """A form field holds no emphasis, so it gets the words alone."""
        if not (part.is_markdown and part.text):
            return part.text
        html = prose(part.text, part.field).replace(Markup("<li>"), Markup("<li>• "))
        lines = (Markup(line).striptags() for line in html.splitlines())
        return "\n".join(filter(None, lines))

    def fact(field: Field, value: Data) -> str:
        hints = field_layout(field)
        text = shown(value, field.type, words)
        return hints.label if value is True else words("figure.pair", name=hints.label, value=text)

    outcomes = partial(told_outcomes, context.game, words=words)
    return {"prose": prose, "typed": typed, "fact": fact, "outcomes": outcomes}
