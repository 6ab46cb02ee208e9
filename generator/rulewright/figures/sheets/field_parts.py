"""How one field looks on paper: a box, pips, a ladder, ruled lines or a track."""

import dataclasses
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, assert_never

from rulewright.figures.sheets.layout import FieldLayout
from rulewright.figures.text.name_fitting import text_width
from rulewright.language.types import Field
from rulewright.language.values import Data

if TYPE_CHECKING:
    from rulewright.figures.sheets.sheet import Panel

# Rough widths in millimetres, which only decide what shares a row. Whatever is longer wraps.
LETTER = 1.75
_PIP = 5.2
_RUNG = 8.2
# The size of the words beside a tick or on a rung.
_SMALL_TYPE = 3.2
_CELL = 6.2
_GUTTER = 4
_LINE = 42

_MOST_MARKS = 300
_MOST_LINES_KEPT_WHOLE = 8
_ROOMY_NAMES = ("notes", "note", "description", "background", "history")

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
]


class Item(NamedTuple):
    """A pip, a rung of a ladder, a cell of a track or a line of a list."""

    text: str = ""
    on: bool = False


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

    @property
    def stretches(self) -> bool:
        return self.kind in ("text", "list", "concealed")

    @property
    def is_long(self) -> bool:
        """Whether it may run on to another page, rather than move there whole."""
        written = max(self.filled_lines, self.lines, len(self.items) if self.kind == "list" else 0)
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
    drawing = field.type.drawing(value, hints.form)
    part = FieldPart("text", field, hints.label, name, _LINE, text=drawing.text, hint=drawing.hint)
    items = [Item(*each) for each in drawing.items]
    match drawing.pattern:
        case "text" | "box":
            part.kind = drawing.pattern
            part.lines = hints.lines or (3 if field.name in _ROOMY_NAMES else 1)
            part.grows = hints.lines is None and part.lines > 1
            part.width = room if part.lines > 1 else max(_LINE, len(part.text) * LETTER / 2)
        case "line":
            part.lines = hints.lines or 1
        case "number":
            part.kind, part.width = "box", max(20, len(part.text) * 3 + _GUTTER)
        case "tick":
            part.kind, part.items = "tick", [Item(hints.label, item.on) for item in items]
            part.width = text_width(hints.label, _SMALL_TYPE) + _PIP + _GUTTER + LETTER
        case "pips":
            part.kind, part.items, part.width = "pips", items, len(items) * _PIP + _GUTTER
        case "ladder" | "picks":
            part.kind, part.items = drawing.pattern, items
            part.width = sum(text_width(item.text, _SMALL_TYPE) + _RUNG for item in items) + _GUTTER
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
