"""A catalogue as a table: its columns, and the order that each would sort the rows in."""

from dataclasses import dataclass

from rulewright.figures.catalogue.entries import ShownEntry
from rulewright.figures.catalogue.fields import Order, ShownField, is_empty, order_of, text_order
from rulewright.figures.catalogue.selection import Selection
from rulewright.figures.text.words import Words
from rulewright.language import types

# Unless the block names its fields, it has no more columns than this, and none with longer texts.
_MOST_COLUMNS = 9
_LONGEST_CELL = 80
# A column with a longer text than this is running text, which needs room.
_WORDY = 24


@dataclass(frozen=True)
class EntryColumn:
    name: str
    label: str
    # "number", "word" or "text", which decides how it is set.
    kind: str
    # "ascending" or "descending", if the rows come sorted by it.
    sorted: str


@dataclass(frozen=True)
class EntryCell:
    text: str
    # Only in the GM's edition.
    is_secret: bool = False


@dataclass(frozen=True)
class EntryRow:
    # The first column has its name, and these are the rest.
    cells: list[EntryCell]
    # Its place in each column's order, from 1, or 0 where it has nothing there.
    ranks: list[int]


@dataclass(frozen=True)
class EntryTable:
    fields: list[ShownField]
    columns: list[EntryColumn]
    # By the entry's id.
    rows: dict[str, EntryRow]


def entry_table(selection: Selection, words: Words, *, is_chosen: bool) -> EntryTable:
    """With `is_chosen`, the author has named the fields, and all are shown."""
    entries = selection.entries
    cells = {each.name: [_cell(each, entry) for entry in entries] for each in selection.fields}
    longest = {
        name: max((len(cell.text) for cell in own), default=0) for name, own in cells.items()
    }
    fields = selection.fields
    if not is_chosen:
        grouped_by = selection.grouped_by and selection.grouped_by.name
        fields = [
            f for f in fields if 0 < longest[f.name] <= _LONGEST_CELL and f.name != grouped_by
        ]
        # Part of an entry's prose, without the rest, would mislead.
        is_wordy = any(f.is_markdown and longest[f.name] > _LONGEST_CELL for f in selection.fields)
        fields = [f for f in fields if not (f.type.inner_record or (is_wordy and f.is_markdown))]
        fields = fields[:_MOST_COLUMNS]

    def column(name: str, label: str, kind: str) -> EntryColumn:
        by, is_downwards = selection.sorted_by or ("", False)
        order = "" if by != name else "descending" if is_downwards else "ascending"
        return EntryColumn(name, label, kind, order)

    columns = [column(selection.name_field, selection.name_label, "name")]
    ranks = [_ranks([text_order(entry.name, words) for entry in entries])]
    for each in fields:
        is_short = each.is_numeric or isinstance(each.type, types.Flag)
        kind = "number" if is_short else "text" if longest[each.name] > _WORDY else "word"
        columns.append(column(each.name, each.label, kind))
        ranks.append(_ranks([_order(each, entry) for entry in entries]))
    rows = {
        entry.id: EntryRow([cells[each.name][n] for each in fields], [own[n] for own in ranks])
        for n, entry in enumerate(entries)
    }
    return EntryTable(fields, columns, rows)


def _cell(field: ShownField, entry: ShownEntry) -> EntryCell:
    if (value := entry.values.get(field.name)) is None or is_empty(value):
        return EntryCell("")
    is_secret = (field.name,) in entry.secrets
    return EntryCell("✓" * value if isinstance(value, bool) else field.text(value), is_secret)


def _order(field: ShownField, entry: ShownEntry) -> Order | None:
    value = entry.values.get(field.name, "")
    return None if is_empty(value) or value is False else order_of(value, field.type, field.words)


def _ranks(orders: list[Order | None]) -> list[int]:
    places = {order: n for n, order in enumerate(sorted({o for o in orders if o is not None}), 1)}
    return [0 if order is None else places[order] for order in orders]
