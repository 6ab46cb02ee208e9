"""How one field looks on paper: a box, pips, a ladder, ruled lines, a track or a clock."""

import dataclasses
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, assert_never

from rulewright.figures.sheets.dials import STROKES, Segment, segments
from rulewright.figures.sheets.layout import FieldLayout
from rulewright.figures.sheets.secret_tags import Tag
from rulewright.figures.text.name_fitting import text_width
from rulewright.language.types import Field, ListOf, Number, RichText
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Data
from rulewright.source.nodes import Node

if TYPE_CHECKING:
    from rulewright.figures.sheets.checklist import Option
    from rulewright.figures.sheets.panel import Panel

# Rough widths in millimetres, which only decide what shares a row. Whatever is longer wraps.
LETTER = 1.75
_BOLD_LETTER = 2.25
_PIP = 5.2
_RUNG = 8.2
# The size of the words beside a tick or on a rung.
_SMALL_TYPE = 3.2
_CELL = 6.2
_GUTTER = 4
_LINE = 42
_CLOCK = 26
_TICKED_BOX = 8.2
_GAP = 2
_SMALLEST_TRACK = 0.6

_MOST_MARKS = 300
_MOST_LINES_KEPT_WHOLE = 8
_ROOMY_NAMES = ("notes", "note", "description", "background", "history")
# A paragraph on a card needs no label that only says it is one.
_OBVIOUS_NAMES = ("text", "description")

Kind = Literal[
    "text",
    "box",
    "tick",
    "pips",
    "ladder",
    "picks",
    "list",
    "track",
    "concealed",
    "table",
    "panels",
    "boxes",
    "clock",
    "checklist",
    "prose",
    "stat",
]


class Item(NamedTuple):
    """A pip, a rung of a ladder, a cell of a track or a line of a list."""

    text: str = ""
    on: bool = False
    secret: Tag = False


@dataclass
class FieldPart:
    kind: Kind
    field: Field
    label: str
    # Unique in its document: it names the form field.
    name: str
    # The least width that it wants, in millimetres, and its share of the row once it has one.
    width: float
    share: float = 1
    text: str = ""
    # The bounds of a number, which go beside its label.
    hint: str = ""
    lines: int = 1
    # Whether it takes more lines where the page has room for them.
    grows: bool = False
    items: list[Item] = dataclasses.field(default_factory=list)
    # For a table or panels, the records that it holds.
    panels: "list[Panel]" = dataclasses.field(default_factory=list)
    # For a checklist, what there is to tick, and whether only one may be.
    options: "list[Option]" = dataclasses.field(default_factory=list)
    is_choice: bool = False
    # Whether a checklist's label stands as a heading.
    is_headed: bool = False
    # How many panels or options stand side by side.
    across: int = 1
    # Markdown that goes under its label.
    note: Node | None = None
    # How many pips or boxes stand together, and how many ticks fill a box.
    group: int | None = None
    ticks: int = 1
    secret: Tag = False

    @property
    def stretches(self) -> bool:
        return self.kind in ("text", "list", "concealed", "prose")

    @property
    def is_markdown(self) -> bool:
        return isinstance(self.field.type, RichText)

    @property
    def groups(self) -> list[list[list[Item]]]:
        """The groups of its pips or boxes, each of which holds its ticks."""
        boxes = [self.items[n : n + self.ticks] for n in range(0, len(self.items), self.ticks)]
        size = self.group or len(boxes) or 1
        return [boxes[n : n + size] for n in range(0, len(boxes), size)]

    @property
    def scale(self) -> float:
        """A number's track or ladder is drawn smaller to stay on one line, if a little will do."""
        if not isinstance(self.field.type, Number) or not self.items:
            return 1
        wanted = _words_width(self.items) if self.kind == "ladder" else _counted_width(self)
        scale = (self.width - _GUTTER / 2) / (wanted - _GUTTER / 2)
        return round(scale, 2) if _SMALLEST_TRACK <= scale < 1 else 1

    @property
    def segments(self) -> list[tuple[Item, Segment]]:
        return list(zip(self.items, segments(len(self.items)), strict=True))

    def strokes(self, box: list[Item]) -> str:
        """An SVG path for the ticks in a box."""
        return "".join(STROKES[: sum(item.on for item in box)])

    @property
    def stacks(self) -> "list[list[Option]]":
        """Its options in order, in `across` stacks of about the same height."""
        stacks: list[list[Option]] = [[] for _ in range(self.across)]
        heights = [option.lines_in(self.width / self.across) for option in self.options]
        total, above = sum(heights), 0.0
        for option, height in zip(self.options, heights, strict=True):
            level = math.ceil((above + height / 2) * self.across / total) - 1
            # No stack is left empty before one that is not.
            stacks[min(level, sum(map(bool, stacks)))].append(option)
            above += height
        return stacks

    @property
    def is_long(self) -> bool:
        """Whether it may run on to another page, rather than move there whole."""
        written = max(self.filled_lines, self.lines, len(self.items) if self.kind == "list" else 0)
        written += sum(option.lines_in(self.width) for option in self.options)
        return written > _MOST_LINES_KEPT_WHOLE or len(self.panels) > 1

    @property
    def filled_lines(self) -> int:
        """About how many lines the text takes."""
        lengths = (len(line) * LETTER / self.width for line in self.text.split("\n"))
        return sum(max(1, math.ceil(length)) for length in lengths)


def plain_part(
    field: Field, hints: FieldLayout, name: str, value: Data | None, room: float
) -> FieldPart:
    """The part for a field that holds no record. With `value` None it is blank."""
    is_number = isinstance(field.type, Number)
    # A number's track or clock has a place for each of its pips.
    is_counted = is_number and (hints.form in ("track", "clock") or hints.group)
    usual = "box" if is_number and field.derived else ""
    drawing = field.type.drawing(value, "pips" if is_counted else hints.form or usual)
    part = FieldPart("text", field, hints.label, name, _LINE, text=drawing.text, hint=drawing.hint)
    items = [Item(*each) for each in drawing.items]
    match drawing.pattern:
        case "text" | "box":
            part.kind = drawing.pattern
            part.lines = hints.lines or (3 if field.name in _ROOMY_NAMES else 1)
            part.grows = hints.lines is None and part.lines > 1
            if part.is_markdown:
                part.lines = hints.lines or 3
            part.width = room if part.lines > 1 else max(_LINE, len(part.text) * LETTER / 2)
        case "line":
            part.lines = hints.lines or 1
        case "number":
            part.text = signed(part.text) if hints.signed else part.text
            part.kind, part.width = "box", max(20, len(part.text) * 3 + _GUTTER)
        case "tick":
            part.kind, part.items = "tick", [Item(hints.label, item.on) for item in items]
            part.width = text_width(hints.label, _SMALL_TYPE) + _PIP + _GUTTER + LETTER
        case "pips":
            _counted(part, items, hints)
        case "ladder" | "picks":
            items = [Item(signed(one.text), one.on) for one in items] if hints.signed else items
            part.kind, part.items = drawing.pattern, items
            part.width = _words_width(items)
        case "track":
            _track(part, [item.text for item in items], hints.lines or drawing.places)
        case "list":
            spare = (hints.lines or drawing.places) - len(items)
            part.kind, part.items, part.width = "list", [*items, *[Item()] * spare], 1.3 * _LINE
        case _:
            assert_never(drawing.pattern)
    longest_word = max(map(len, part.label.split()), default=0)
    label_width = min(len(part.label), max(longest_word, 20)) * LETTER + _GUTTER
    part.width = min(room, max(part.width, label_width))
    return part


def printed_part(part: FieldPart, hints: FieldLayout, value: Data, room: float) -> FieldPart:
    """The same for reading only: words in place of lines and ladders, unless the layout says."""
    kind = part.field.type
    if hints.form or hints.group or part.kind == "tick":
        return part
    if isinstance(kind, ListOf) and isinstance(value, tuple):
        texts = [kind.item.printed(each) for each in value]
        text = ("\n" if any("," in each for each in texts) else ", ").join(texts)
    else:
        # As in a stat block, a number that can be below zero is taken for a modifier.
        is_modifier = isinstance(kind, Number) and (kind.low or 0) < 0
        is_signed = is_modifier if hints.signed is None else hints.signed
        text = signed(kind.printed(value)) if is_signed else kind.printed(value)
    part = dataclasses.replace(part, kind="prose", text=text, hint="", items=[], lines=1)
    longest = max(len(text), *map(len, part.label.split() or [""]))
    part.width = max(room / 4, longest * _BOLD_LETTER + _GUTTER)
    if part.is_markdown or part.width > room * 0.6:
        part.width = room
        is_obvious = part.field.name in _OBVIOUS_NAMES and part.label == label_of(part.field.name)
        part.label = "" if is_obvious else part.label
    else:
        part.kind = "stat"
    return part


def signed(number: str) -> str:
    return f"+{number}" if number[:1].isdigit() else number


def _counted(part: FieldPart, items: list[Item], hints: FieldLayout) -> None:
    part.items, part.group, part.ticks = items, hints.group, hints.ticks
    if hints.form == "clock":
        part.kind, part.width = "clock", _CLOCK
        return
    part.kind = "boxes" if hints.form == "track" else "pips"
    part.width = _counted_width(part)


def _words_width(items: list[Item]) -> float:
    return sum(text_width(item.text, _SMALL_TYPE) + _RUNG for item in items) + _GUTTER


def _counted_width(part: FieldPart) -> float:
    each = _PIP if part.kind == "pips" else _CELL if part.ticks == 1 else _TICKED_BOX
    return len(part.items) // part.ticks * each + (len(part.groups) - 1) * _GAP + _GUTTER


def marks_part(
    fields: list[tuple[Field, FieldLayout, int | None]], name: str, room: float
) -> FieldPart:
    """One track for the marks of neighbouring numbers."""
    first, hints, _ = fields[0]
    label = hints.label
    if len(fields) > 1 and label == first.label:
        label = " · ".join(
            own.label if own.mark in own.label else f"{own.label} {own.mark}"
            for _, own, _ in fields
        )
    part = FieldPart("track", first, label, name, room)
    if sum(count or 0 for _, _, count in fields) > _MOST_MARKS:
        part.kind, part.text = "text", ", ".join(f"{n} {own.mark}" for _, own, n in fields)
        return part
    marks = [own.mark for _, own, count in fields for _ in range(count or 0)]
    _track(part, marks, hints.lines or 10)
    part.width = min(room, part.width)
    return part


def _track(part: FieldPart, marks: list[str], cells: int) -> None:
    spare = max(cells - len(marks), -len(marks) % cells)
    part.kind, part.items = "track", [*map(Item, marks), *[Item()] * spare]
    part.width = cells * _CELL + _GUTTER
