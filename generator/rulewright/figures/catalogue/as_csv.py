"""A catalogue's table as a CSV file."""

from collections.abc import Callable
from fractions import Fraction

from rulewright.figures.catalogue.entries import ShownEntry
from rulewright.figures.catalogue.fields import ShownField, is_empty
from rulewright.figures.catalogue.selection import Selection
from rulewright.figures.catalogue.table import EntryTable
from rulewright.figures.csv_file import csv_file


def entries_csv(
    selection: Selection, table: EntryTable, seen: Callable[[str, ShownEntry], str]
) -> bytes:
    """`seen` gives what a reader sees of Markdown. What the rows are grouped by is a column too."""
    fields, by = table.fields, selection.grouped_by
    if by and all(by.name != column.name for column in table.columns):
        fields = [*fields, by]

    def value(field: ShownField, entry: ShownEntry) -> object:
        held = entry.values.get(field.name, "")
        if isinstance(held, int | Fraction) and not isinstance(held, bool):
            return held
        text = "" if is_empty(held) else field.plain(held)
        return seen(text, entry) if field.is_markdown else text

    headings = [selection.name_label, *(field.label for field in fields)]
    rows = ([each.name, *(value(field, each) for field in fields)] for each in selection.entries)
    return csv_file([headings, *rows])
