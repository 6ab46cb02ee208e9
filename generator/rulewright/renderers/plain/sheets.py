"""Sheets and cards, as lists of their fields with signs for what there is to tick."""

from rulewright.blocks.sheets import CardsFigure, SheetFigure
from rulewright.figures.sheets.card import RecordCard, TextCard, counts_copies
from rulewright.figures.sheets.checklist import Option
from rulewright.figures.sheets.field_parts import FieldPart
from rulewright.figures.sheets.layout import field_layout, record_layout
from rulewright.figures.sheets.moves import told_outcomes
from rulewright.figures.sheets.panel import Panel, SheetFrame
from rulewright.figures.sheets.sheet import lay_out
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import shown
from rulewright.game.model import Rule
from rulewright.language.types import Field, MarkdownText, RichText
from rulewright.language.types.catalogue import COPIES
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain.markup import bold, bullets, italic, led, paragraphs, quoted, text
from rulewright.renderers.plain.prose import labelled, value
from rulewright.source.nodes import Node

_BLANK = "\\_" * 8
_BOXES, _PIPS = "☐☑", "○●"
# In millimetres. Nothing here depends on how the fields share a row.
_ROOM = 170


def sheet(figure: SheetFigure, context: PageContext) -> str:
    record = figure.sheet.record
    reminder = context.markdown(record_layout(record).reminder or "")
    fields = _panel(figure.sheet, context)
    return quoted(paragraphs(bold(record.label), text(record.description), fields, reminder))


def cards(figure: CardsFigure, context: PageContext) -> str:
    return paragraphs(*(quoted(_card(card, context)) for card in figure.cards))


def _card(card: TextCard | RecordCard, context: PageContext) -> str:
    if isinstance(card, TextCard):
        said = labelled(card.title or card.corner, context.markdown(card.text), context)
        return paragraphs(said, _outcomes(card.rule, context))
    record = card.record
    left_out = (title_field(record), *[COPIES] * counts_copies(record)) * bool(card.title)
    faces = (
        SheetFrame(
            context.game, context.gm, _ROOM, side, is_finished=bool(card.title), left_out=left_out
        )
        for side in ("front", "back")
    )
    front, back = (_panel(lay_out(record, card.values, face), context) for face in faces)
    reminder = context.markdown(record_layout(record).reminder or "")
    return paragraphs(bold(card.title or record.label), front, reminder, "---" * bool(back), back)


def _panel(panel: Panel, context: PageContext) -> str:
    pieces = []
    for section in panel.sections:
        parts = (part for row in section.rows for part in row)
        pieces += [bold(section.heading), bullets(_field(part, context) for part in parts)]
    return paragraphs(*pieces)


def _field(part: FieldPart, context: PageContext) -> str:
    label = f"{part.label} ({part.hint})" if part.label and part.hint else part.label
    is_told = part.options and not part.options[0].number
    notes = context.markdown(part.note or ""), "" if is_told else italic(part.field.description)
    return paragraphs(labelled(label, _held(part, context), context), *notes)


def _held(part: FieldPart, context: PageContext) -> str:
    items = part.items
    match part.kind:
        case "text" | "box" | "stat" | "prose":
            return _prose(part.text, part.field, context) or _BLANK
        case "tick":
            return _BOXES[items[0].on]
        case "pips" | "boxes" | "clock":
            signs = _BOXES if part.kind == "boxes" else _PIPS
            runs = ((signs[all(tick.on for tick in box)] for box in run) for run in part.groups)
            return " ".join(map("".join, runs))
        case "ladder" | "picks":
            signs = _BOXES if part.kind == "picks" else _PIPS
            return " · ".join(f"{signs[item.on]} {text(item.text)}" for item in items)
        case "list" | "track":
            return " · ".join(text(item.text) for item in items if item.text) or _BLANK
        case "concealed":
            return italic(context.templates.words("print.face_down"))
        case "checklist":
            signs = _PIPS if part.is_choice else _BOXES
            return bullets(led(signs[each.on], _option(each, context)) for each in part.options)
        case "table" | "panels":
            # One empty record shows what the others would.
            held = [each for each in part.panels if each.values] or part.panels[:1]
            others = text(" · ".join(item.text for item in items))
            inner = (quoted(_panel(each, context)) for each in held)
            return paragraphs(*inner, others)


def _option(option: Option, context: PageContext) -> str:
    words = context.templates.words
    first, *rest = [
        labelled(each.label * bool(place), _prose(each.text, each.field, context), context)
        for place, each in enumerate(option.paragraphs)
    ] or [""]
    facts = (
        field_layout(field).label
        if held is True
        else words(
            "figure.pair", name=field_layout(field).label, value=shown(held, field.type, words)
        )
        for field, held in option.facts
    )
    return paragraphs(
        labelled(option.title, first, context) if first else text(option.title) or _BLANK,
        *rest,
        _outcomes(option.rule, context),
        italic(" · ".join(facts)),
        _panel(option.panel, context) if option.panel else "",
    )


def _prose(written: str | Node, field: Field | None, context: PageContext) -> str:
    """The rules' own Markdown, or else the value of a field."""
    if field is None or isinstance(written, Node):
        return context.markdown(written)
    return value(MarkdownText(written) if isinstance(field.type, RichText) else written, context)


def _outcomes(rule: Rule | None, context: PageContext) -> str:
    told = told_outcomes(context.game, rule, context.templates.words) if rule else []
    return bullets(
        labelled(f"{each.totals} {each.label}", context.markdown(each.text), context)
        for each in told
    )
