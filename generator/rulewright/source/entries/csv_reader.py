"""CSV and TSV files."""

import csv
import io
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from rulewright.source.entries.grid import Grid, header_among
from rulewright.support import limits
from rulewright.support.files import read_source
from rulewright.support.locations import Location, Source
from rulewright.support.problems import fail

# Each separator, with what goes between thousands where spreadsheets use it.
_SEPARATORS = {",": ",", ";": ".", "\t": None, "|": None}
_AS_UTF8 = 'Save it again as "CSV UTF-8", or as .xlsx or .ods.'


def read_csv(path: Path, wanted: Collection[str], wanted_at: Location) -> Grid:
    source = read_source(path, wanted_at, _AS_UTF8)
    # Spreadsheets save ".csv" with the separator of their language, so the header decides.
    tabs_first = sorted(_SEPARATORS, key=lambda each: each != "\t")
    choices = tabs_first if path.suffix.lower() == ".tsv" else _SEPARATORS
    separator = max(choices, key=lambda each: _fit(source, each, wanted))
    reader = csv.reader(
        io.StringIO(source.text), delimiter=separator, skipinitialspace=True, strict=True
    )
    cells: list[list[str]] = []
    lines, count = [1], 0
    try:
        for row in reader:
            count += len(row) or 1
            if count > limits.SHEET_CELLS:
                message = f"this sheet is over the limit of {limits.SHEET_CELLS:,} cells"
                fail(
                    source.at(lines[-1]), message, "Remove the rows and columns that are not used."
                )
            cells.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        _explain(error, source.at(lines[-1]), len(cells) + 1)

    def starts(index: int) -> list[tuple[int, int]]:
        return list(_starts(source, lines[index], cells[index]))

    return Grid(source, cells, starts, _SEPARATORS[separator])


def _fit(source: Source, separator: str, wanted: Collection[str]) -> tuple[int, int]:
    """How many wanted names the header has with this separator, or else how many cells."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows += csv.reader(
            io.StringIO(source.text[:50_000]), delimiter=separator, skipinitialspace=True
        )
    top, known = header_among(rows, wanted)
    return known, len(rows[top]) if rows else 0


def _starts(source: Source, line: int, cells: list[str]) -> Iterator[tuple[int, int]]:
    """The csv module tells only lines, so this steps over each cell as it is written."""
    text, offset = source.lines[line - 1], 0
    for cell in cells:
        while text.startswith(" ", offset):
            offset += 1
        yield line, offset + 1
        written = '"' + cell.replace('"', '""') + '"' if text.startswith('"', offset) else cell
        if breaks := written.count("\n"):
            line += breaks
            text, offset = source.lines[line - 1], 0
        offset += len(written.rpartition("\n")[2]) + 1
    yield line, offset


def _explain(error: csv.Error, where: Location, row: int) -> NoReturn:
    if "field limit" in str(error):
        message = f"row {row} has a cell over the limit of {limits.TEXT_LENGTH:,} characters"
        fail(where, message, "If it starts with a double quote, check that one also ends it.")
    message = f"row {row} has a cell that starts with a double quote, but doesn't end with one"
    fail(where, message, 'Put the whole cell in double quotes, and write each " in it as "".')
