"""Laying a record out for paper, blank or filled: sections of rows of parts."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from rulewright.figures.sheets import checklist
from rulewright.figures.sheets.checklist import Option
from rulewright.figures.sheets.field_parts import (
    LETTER,
    FieldPart,
    Item,
    marks_part,
    plain_part,
    printed_part,
)
from rulewright.figures.sheets.layout import (
    FieldLayout,
    field_layout,
    record_layout,
    scale_of,
    segments_field,
)
from rulewright.figures.sheets.panel import (
    Panel,
    Section,
    SheetColumn,
    SheetFrame,
    Values,
    inner_values,
)
from rulewright.figures.sheets.secret_tags import Tag, field_tag, tag_of
from rulewright.figures.sheets.starting import starting_values
from rulewright.figures.sheets.titles import title_field, title_of
from rulewright.language.types import Field, Flag, Listing, Record, Roster
from rulewright.language.values import Data
from rulewright.source.nodes import Node

Hinted = list[tuple[Field, FieldLayout]]

# What the frame of a panel takes from the room inside it, in millimetres.
_FRAME = 7
_BETWEEN = 6
_SLACK = 1.001
_NARROWEST = 30
# Records within records are drawn this deep on a blank sheet, and then are lines to write on.
_DEEPEST = 3
_MOST_ROWS = 30
_MOST_STACKS = 5


def lay_out(record: Record, values: Values | None, frame: SheetFrame) -> Panel:
    bands: list[list[SheetColumn]] = []
    for share, fields in _columns(_shown(record, values, frame), frame):
        room = frame.room if share == 1 else share * (frame.room + _BETWEEN) - _BETWEEN
        column = SheetColumn(share, _sections(record, fields, values, replace(frame, room=room)))
        if not bands or share + sum(each.share for each in bands[-1]) > _SLACK:
            bands.append([])
        bands[-1].append(column)
    sections = [section for band in bands for column in band for section in column.sections]
    return Panel(record, values, sections, frame.prefix, bands=bands)


def _columns(fields: Hinted, frame: SheetFrame) -> list[tuple[float, Hinted]]:
    """Each with its share of the width. A card is too narrow for them."""
    columns: list[tuple[float, Hinted]] = [(1, [])]
    for field, hints in fields:
        if hints.column and frame.side == "sheet":
            columns.append((hints.column, []))
        columns[-1][1].append((field, hints))
    return [column for column in columns if column[1]]


def _sections(
    record: Record, fields: Hinted, values: Values | None, frame: SheetFrame
) -> list[Section]:
    sections = [Section("", [])]
    taken = 0.0
    for hints, part in _parts(record, fields, values, frame):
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
    return [section for section in sections if section.rows]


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


def _shown(record: Record, values: Values | None, frame: SheetFrame) -> Hinted:
    names = frame.show or record_layout(record).show or record.all_fields
    hinted = [(record.all_fields[name], field_layout(record.all_fields[name])) for name in names]
    shown = [(field, hints) for field, hints in hinted if _is_shown(hints, frame)]
    if not frame.is_finished or values is None:
        return shown
    said, section = [], ""
    for field, hints in shown:
        # A heading passes to the first field under it that has something to say.
        section, value = hints.section or section, values.get(field.name)
        is_empty = value in (None, "", (), {}) or (value is False and not hints.form)
        if not is_empty and (frame.holders or field.name not in frame.left_out):
            said.append((field, replace(hints, section=section)))
            section = ""
    return said


def _parts(
    record: Record, fields: Hinted, values: Values | None, frame: SheetFrame
) -> Iterator[tuple[FieldLayout, FieldPart]]:
    known = starting_values(record, frame.game) if values is None else values

    def concealed(field: Field) -> bool:
        return values is not None and field.name not in values

    def count(field: Field) -> int | None:
        marks = known.get(field.name)
        assert isinstance(marks, int | None)
        return marks

    for marked, run in itertools.groupby(fields, lambda f: bool(f[1].mark) and not concealed(f[0])):
        group = list(run)
        if marked:
            counts = [(field, hints, count(field)) for field, hints in group]
            track = marks_part(counts, frame.prefix + group[0][0].name, frame.room)
            tag = next(filter(None, (field_tag(values, field.name) for field, _ in group)), False)
            yield group[0][1], replace(track, note=group[0][1].note, secret=tag)
            continue
        for field, hints in group:
            name, value = frame.prefix + field.name, known.get(field.name)
            part: FieldPart | None
            if concealed(field):
                width = min(frame.room, 50)
                part = FieldPart("concealed", field, hints.label, name, width)
                part.lines = hints.lines or 1
            elif _is_checklist(field, hints, value, frame):
                part = _checklist_part(field, hints, value, frame)
            elif field.type.inner_record:
                part = _records_part(record, field, hints, value, frame)
            else:
                part = plain_part(field, hints, name, value, frame.room)
                # Markdown that a blank sheet starts with is the game's, not the player's.
                if value is not None and (
                    frame.is_finished or (values is None and part.is_markdown)
                ):
                    part = printed_part(part, hints, value, frame.room)
                if hints.segments:
                    part.items = _segments(record, hints.segments, part.items, known)
            if part:
                yield hints, replace(part, note=hints.note, secret=field_tag(values, field.name))


def _segments(record: Record, size: Node, items: list[Item], known: Values) -> list[Item]:
    """A clock whose size another field holds. It never loses a filled segment."""
    field = segments_field(record, size)
    wanted = known.get(field.name, None if field.secret else field.default)
    least = max(2, sum(item.on for item in items))
    return items[: max(least, wanted)] if isinstance(wanted, int) else items


def _is_checklist(field: Field, hints: FieldLayout, value: Data | None, frame: SheetFrame) -> bool:
    if hints.form:
        return hints.form == "checklist"
    has_room = frame.side == "sheet" and not frame.holders
    return bool(hints.across and scale_of(field)) or (
        has_room and checklist.suits_a_checklist(field, hints, value)
    )


def _checklist_part(
    field: Field, hints: FieldLayout, value: Data | None, frame: SheetFrame
) -> FieldPart:
    kind, game = field.type, frame.game
    part = FieldPart("checklist", field, hints.label, frame.prefix + field.name, frame.room)
    if isinstance(kind, Flag):
        part.label, part.options = "", [checklist.flag_option(game, field, hints, value)]
        return part
    room = frame.room * (hints.width or 1)
    part.is_choice, part.across = not isinstance(kind, Listing), hints.across or 1
    part.is_headed = not hints.section and not part.is_choice
    if hints.label == hints.section:
        part.label = ""
    if record := kind.inner_record:
        title = title_field(record)
        if hints.catalogue:
            offered = checklist.offered_entries(game, field, hints, gm=frame.gm)
            entries = checklist.ticked_entries(field, offered, value, title)
        else:
            # Here a text is a title only if it is called "name".
            entries, title = checklist.own_entries(record, value), title * (title == "name")
        inner = replace(frame, room=room / part.across - _FRAME, holders=(*frame.holders, record))
        for id_, values, is_held in entries:
            option, drawn = checklist.entry_option(game, record, id_, values, title, hints)
            option.on = is_held
            part.options.append(option)
            if drawn and record not in frame.holders:
                prefix = f"{part.name}-{len(part.options)}-"
                option.panel = lay_out(record, values, replace(inner, prefix=prefix, show=drawn))
    elif not scale_of(field):
        part.options = checklist.text_options(field, value)
    else:
        part.options = list(checklist.word_options(game, field, hints, value))
        if not hints.across and not any(each.paragraphs or each.rule for each in part.options):
            widest = max(len(option.title) for option in part.options) * LETTER + _FRAME
            part.across = max(1, min(int(room // widest), _MOST_STACKS, len(part.options) // 3))
    # With nothing on offer, a player still needs somewhere to write.
    part.options += [Option() for _ in range(hints.lines or (0 if part.options else 3))]
    for number, option in enumerate(part.options, 1):
        option.number = number
    return part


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
    room, part.across = frame.room * (hints.width or 1), hints.across or 1
    within = max((room - _BETWEEN * (part.across - 1)) / part.across - _FRAME, _NARROWEST)
    inner = replace(frame, room=within, prefix=f"{part.name}-", show=hints.show, holders=holders)
    is_endless = record in holders or len(holders) > _DEEPEST
    if is_endless and not value:
        part.kind, part.items = "list", [Item()] * (2 if hints.lines is None else hints.lines)
        return part if part.items else None
    entries: list[Values | None] = [] if value is None else [*inner_values(field.type, value)]
    if not isinstance(field.type, Roster):
        part.panels = [lay_out(record, entries[0] if entries else None, inner)]
        return part

    one_row = lay_out(record, None, replace(inner, room=room)) if not is_endless else None
    if hints.form == "table" or (
        not (hints.form or hints.across) and one_row and _is_one_row(one_row)
    ):
        part.kind = "table"
    wanted = 0 if is_endless else _rows_wanted(field.type, hints, part, frame)
    most = field.type.size.high or _MOST_ROWS
    grows = wanted > 0 and hints.lines is None and frame.side == "sheet" and not frame.holders
    if grows and len(entries) < most:
        wanted = max(wanted, len(entries) + 1)
    if part.across > 1 and hints.lines is None and wanted:
        # The last row is filled up, and no more are added.
        wanted, grows = min(wanted + -wanted % part.across, most), False
    if frame.side == "sheet" or value is None:
        entries += [None] * (wanted - len(entries))
    elif record_layout(record).card and not frame.is_finished:
        # Each has a card of its own, so this card need only name those that it has no room for.
        part.items = [
            Item(title_of(record, entry) or record.label, secret=_name_tag(record, entry))
            for entry in entries[wanted:]
        ]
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


def _name_tag(record: Record, values: Values | None) -> Tag:
    return tag_of(values) or field_tag(values, title_field(record))


def _is_one_row(panel: Panel) -> bool:
    rows = [row for section in panel.sections for row in section.rows]
    return len(rows) == 1 and not any(part.panels or part.options or part.note for part in rows[0])


def _table_row(record: Record, values: Values | None, frame: SheetFrame) -> Panel:
    """Every row has the same columns, so their widths come from the blank record."""
    fields = _shown(record, None, frame)
    parts = [part for _, part in _parts(record, fields, values, frame)]
    blank = {part.field.name: (hints, part) for hints, part in _parts(record, fields, None, frame)}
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
