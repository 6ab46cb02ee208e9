"""A record laid out for paper, blank or filled: sections of rows of parts."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.figures.sheets.field_parts import FieldPart, Item, marks_part, plain_part
from rulewright.figures.sheets.layout import FieldLayout, field_layout, record_layout
from rulewright.language.types import Field, Record, Roster, Type
from rulewright.language.values import Data, Entries

Values = Mapping[str, Data]
Side = Literal["sheet", "front", "back"]

# What the frame of a panel takes from the room inside it, in millimetres.
_FRAME = 7
_SLACK = 1.001
_NARROWEST = 30
# Records within records are drawn this deep on a blank sheet, and then are lines to write on.
_DEEPEST = 3
_MOST_ROWS = 30


@dataclass
class Section:
    heading: str
    rows: list[list[FieldPart]]


@dataclass
class Panel:
    """One record. `values` is None when it is blank; a secret field is absent from it."""

    record: Record
    values: Values | None
    sections: list[Section]
    # What the names of its form fields start with.
    prefix: str = ""
    # An empty one of a list may go, or be followed by this many more, to suit the page.
    is_spare: bool = False
    more: int = 0

    @property
    def parts(self) -> dict[str, FieldPart]:
        """By the name of the field."""
        rows = (row for section in self.sections for row in section.rows)
        return {part.field.name: part for row in rows for part in row}

    @property
    def title(self) -> str:
        return title_of(self.record, self.values)

    @property
    def is_long(self) -> bool:
        return any(part.is_long for part in self.parts.values())


@dataclass(frozen=True)
class SheetFrame:
    """Where a record is laid out."""

    # In millimetres.
    room: float
    side: Side = "sheet"
    # What the names of its form fields start with.
    prefix: str = ""
    show: tuple[str, ...] | None = None
    # The records around it, so that one that holds a list of its own kind comes to an end.
    holders: tuple[Record, ...] = ()


def title_field(record: Record) -> str:
    """The field that names a record: `name`, or else its first text."""
    texts = [name for name, field in record.fields.items() if field.type.is_name]
    return "name" if "name" in texts else next(iter(texts), "")


def title_of(record: Record, values: Values | None) -> str:
    return str((values or {}).get(title_field(record), ""))


def inner_values(kind: Type, value: Data) -> list[Values]:
    """Of the one record that a field holds, or of each on its list."""
    assert isinstance(value, Entries)
    return [value] if kind is kind.inner_record else list(value.values())


def lay_out(record: Record, values: Values | None, frame: SheetFrame) -> Panel:
    sections = [Section("", [])]
    taken = 0.0
    for hints, part in _parts(record, values, frame):
        if hints.section:
            sections.append(Section(hints.section, []))
        part.grows &= frame.side == "sheet" and not frame.holders
        if hints.width:
            part.width = hints.width * frame.room
        rows = sections[-1].rows
        if not rows or taken + part.width > frame.room * _SLACK:
            rows.append([])
            taken = 0
        rows[-1].append(part)
        taken += part.width
    for row in (row for section in sections for row in section.rows):
        _share_out(row, frame.room)
    return Panel(record, values, [section for section in sections if section.rows], frame.prefix)


def blank_copies(record: Record, copies: int | None, frame: SheetFrame) -> list[Panel]:
    """With `copies` None, as many as the page will hold."""
    if copies == 1:
        return [lay_out(record, None, frame)]
    frame = replace(frame, room=frame.room - _FRAME, holders=(record,))
    names = (f"{record.name}-{number + 1}-" for number in range(copies or 1))
    panels = [lay_out(record, None, replace(frame, prefix=name)) for name in names]
    panels[-1].more = 0 if copies else _MOST_ROWS
    return panels


def _share_out(row: list[FieldPart], room: float) -> None:
    """Spare room goes to the lines for writing on or, in a row with none, to every part."""
    free = [part for part in row if field_layout(part.field).width is None]
    takers = [part for part in free if part.stretches] or free or row
    spare, wanted = room - sum(part.width for part in row), sum(part.width for part in takers)
    for part in takers:
        part.width += spare * part.width / wanted
    for part in row:
        part.share = part.width / room


def _parts(
    record: Record, values: Values | None, frame: SheetFrame
) -> Iterator[tuple[FieldLayout, FieldPart]]:
    names = frame.show or record_layout(record).show or record.fields
    fields = [record.fields[name] for name in names]
    hinted = [(field, field_layout(field)) for field in fields]
    shown = [(field, hints) for field, hints in hinted if _is_shown(hints, frame)]

    def concealed(field: Field) -> bool:
        return values is not None and field.name not in values

    def value(field: Field) -> Data | None:
        return None if values is None else values[field.name]

    def count(field: Field) -> int | None:
        marks = value(field)
        assert isinstance(marks, int | None)
        return marks

    for marked, run in itertools.groupby(shown, lambda f: bool(f[1].mark) and not concealed(f[0])):
        group = list(run)
        if marked:
            counts = [(field, hints, count(field)) for field, hints in group]
            yield group[0][1], marks_part(counts, frame.prefix + group[0][0].name, frame.room)
            continue
        for field, hints in group:
            name = frame.prefix + field.name
            if concealed(field):
                width = min(frame.room, 50)
                yield (
                    hints,
                    FieldPart("concealed", field, hints.label, name, width, lines=hints.lines or 1),
                )
            elif field.type.inner_record is None:
                yield hints, plain_part(field, hints, name, value(field), frame.room)
            elif part := _records_part(record, field, hints, value(field), frame):
                yield hints, part


def _is_shown(hints: FieldLayout, frame: SheetFrame) -> bool:
    # Only a card's own fields have a side; a record inside it stays together.
    on_this_side = frame.side == "sheet" or frame.holders or hints.back == (frame.side == "back")
    return hints.form != "hidden" and bool(on_this_side)


def _records_part(
    holder: Record, field: Field, hints: FieldLayout, value: Data | None, frame: SheetFrame
) -> FieldPart | None:
    record = field.type.inner_record
    assert record is not None
    holders = (*frame.holders, holder)
    part = FieldPart("panels", field, hints.label, frame.prefix + field.name, frame.room)
    room = frame.room * (hints.width or 1)
    inner = SheetFrame(
        max(room - _FRAME, _NARROWEST), frame.side, f"{part.name}-", hints.show, holders
    )
    is_endless = record in holders or len(holders) > _DEEPEST
    if is_endless and not value:
        part.kind, part.items = "list", [Item()] * (2 if hints.lines is None else hints.lines)
        return part if part.items else None
    entries: list[Values | None] = [] if value is None else [*inner_values(field.type, value)]
    if not isinstance(field.type, Roster):
        part.panels = [lay_out(record, entries[0] if entries else None, inner)]
        return part

    one_row = lay_out(record, None, replace(inner, room=room)) if not is_endless else None
    if hints.form == "table" or (not hints.form and one_row and _is_one_row(one_row)):
        part.kind = "table"
    wanted = 0 if is_endless else _rows_wanted(field.type, hints, part, frame)
    most = field.type.size.high or _MOST_ROWS
    grows = wanted > 0 and hints.lines is None and frame.side == "sheet" and not frame.holders
    if grows and len(entries) < most:
        wanted = max(wanted, len(entries) + 1)
    if frame.side == "sheet" or value is None:
        entries += [None] * (wanted - len(entries))
    elif record_layout(record).card:
        # Each has a card of its own, so this card need only name those that it has no room for.
        part.items = [Item(title_of(record, entry) or record.label) for entry in entries[wanted:]]
        entries = entries[:wanted]
    for number, entry in enumerate(entries, 1):
        place = replace(inner, prefix=f"{part.name}-{number}-")
        if part.kind == "table":
            part.panels.append(_table_row(record, entry, replace(place, room=room)))
        else:
            part.panels.append(lay_out(record, entry, place))
    if value is not None or grows:
        for panel in part.panels[max(field.type.size.low or 0, 1) :]:
            panel.is_spare = panel.values is None
    if grows and entries[-1] is None:
        part.panels[-1].more = max(most - len(entries), 0)
    return part if part.panels or part.items else None


def _is_one_row(panel: Panel) -> bool:
    rows = [row for section in panel.sections for row in section.rows]
    return len(rows) == 1 and all(not part.panels for part in rows[0])


def _table_row(record: Record, values: Values | None, frame: SheetFrame) -> Panel:
    """Every row has the same columns, so their widths come from the blank record."""
    parts = [part for _, part in _parts(record, values, frame)]
    blank = {part.field.name: (hints, part) for hints, part in _parts(record, None, frame)}
    # A secret among the marks of a shared track splits it, but the table has one column for it.
    parts = [part for part in parts if part.field.name in blank]
    for part in parts:
        hints, column = blank[part.field.name]
        part.width = hints.width * frame.room if hints.width else column.width
    total = max(frame.room, sum(part.width for part in parts))
    for part in parts:
        part.width *= frame.room / total
    _share_out(parts, frame.room)
    return Panel(record, values, [Section("", [parts])], frame.prefix)


def _rows_wanted(roster: Roster, hints: FieldLayout, part: FieldPart, frame: SheetFrame) -> int:
    if hints.lines is not None:
        return hints.lines
    if frame.side != "sheet" or frame.holders:
        return 2 if part.kind == "table" else 1
    usual = 6 if part.kind == "table" else 3
    return min(roster.size.high or max(usual, roster.size.low or 0), 12)
