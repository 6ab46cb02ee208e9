"""A sheet's cells as rows: finding the header, and passing over what is no entry."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rulewright.source.entries.rows import FileRow, FileRows, check_count, folded
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location, Source
from rulewright.support.problems import Problems, fail

# A node's style: text from a cell, or a cell that a workbook holds as a date or a time.
CELL, DATE = "cell", "date"
# Stands for a formula that was saved without its result.
NO_VALUE = "#NO VALUE!"
# Tick boxes that run on below the last entry leave one of these in each row.
UNTICKED = ("FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR")
# How many rows that are not blank may stand above the header.
TITLE_ROWS = 30
_PADDING = " \t\n\u00a0\u2007\u202f\u3000\u200b\ufeff"


@dataclass
class Grid:
    """Rows and columns count from 0, and blank rows count too."""

    source: Source
    cells: Sequence[Sequence[str]]
    # For a row, the line and column in `source` at which each cell starts, and then its end.
    starts: Callable[[int], Sequence[tuple[int, int]]]
    thousands: str | None = None
    dates: Collection[tuple[int, int]] = field(default_factory=set)
    name: str = ""
    other_sheets: Sequence[str] = ()


def column_letters(index: int) -> str:
    above, letter = divmod(index, 26)
    return (column_letters(above - 1) if above else "") + chr(ord("A") + letter)


def header_among(cells: Iterable[Sequence[str]], wanted: Collection[str]) -> tuple[int, int]:
    """The first row with the most of the wanted names, and how many it has."""
    filled = islice(((n, row) for n, row in enumerate(cells) if any(row)), TITLE_ROWS + 1)
    scores = [
        (
            len({folded(cell) for cell in row if cell and folded(cell) in wanted}),
            len(row) - row.count(""),
            -n,
        )
        for n, row in filled
    ]
    known, _, index = max(scores, default=(0, 0, 0))
    return -index, known


def rows_of(grid: Grid, wanted: Collection[str], problems: Problems) -> FileRows:
    """With only the cells under the wanted headings, which are given `folded`."""
    if not any(map(any, grid.cells)):
        fail(grid.source.at(), "this sheet is empty", "Give it a row of column names.")
    top, _ = header_among(grid.cells, wanted)
    if len(grid.cells[top]) > limits.SHEET_COLUMNS:
        message = f"this sheet is over the limit of {limits.SHEET_COLUMNS:,} columns"
        fail(grid.source.at(), message, "Remove those that are not used.")
    header = [" ".join(cell.split()) for cell in grid.cells[top]]
    found = FileRows([grid.source], [], {}, {}, grid.thousands, grid.other_sheets)
    columns: dict[str, int] = {}
    for index, start in enumerate(grid.starts(top)[: len(header)]):
        heading, letters = header[index], column_letters(index)
        if (first := columns.get(folded(heading))) is not None:
            message = f'columns {column_letters(first)} and {letters} are both "{heading}"'
            problems.error(grid.source.at(*start), message, "Rename or remove one of them.")
        elif heading and heading not in found.headings:
            found.headings[heading], found.letters[heading] = grid.source.at(*start), letters
            if folded(heading) in wanted:
                columns[folded(heading)] = index
    refused = 0
    for index in range(top + 1, len(grid.cells)):
        row = grid.cells[index]
        # A long sheet may repeat its header.
        if not any(row) or row == grid.cells[top]:
            continue
        texts = {n: row[n].strip(_PADDING) if n < len(row) else "" for n in columns.values()}
        if any(cell.strip() for cell in row[len(header) :]):
            _refuse_extra_cells(grid, index, len(header), problems)
            refused += 1
        elif any(text and text not in UNTICKED for text in texts.values()):
            found.rows.append(_row(grid, index, header, texts))
        check_count(len(found.rows) + refused, grid.source.at())
    return found


def _label(grid: Grid, index: int) -> str:
    return f'sheet "{grid.name}", ' * bool(grid.other_sheets) + f"row {index + 1}"


def _row(grid: Grid, index: int, header: list[str], texts: dict[int, str]) -> FileRow:
    starts, last = grid.starts(index), len(grid.cells[index])
    values = {}
    for n, text in texts.items():
        style = DATE if (index, n) in grid.dates else CELL
        start, end = starts[min(n, last)], starts[min(n + 1, last)]
        values[header[n]] = Node(text or None, grid.source, *start, end, style)
    return FileRow(Node(values, grid.source, *starts[0], starts[last], CELL), _label(grid, index))


def _refuse_extra_cells(grid: Grid, index: int, width: int, problems: Problems) -> None:
    message = f"{_label(grid, index)} has {len(grid.cells[index])} cells, and the header {width}"
    fix = "Put double quotes around a cell that holds a comma or a semicolon."
    problems.error(Location(grid.source, *grid.starts(index)[width]), message, fix)
