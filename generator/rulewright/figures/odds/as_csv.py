"""An odds table as a CSV file."""

import csv
import io
import re
from decimal import Decimal

from rulewright.figures.odds.table import OddsCell, OddsTable
from rulewright.figures.text.words import Words
from rulewright.language.values import Data

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
# Where a spreadsheet splits on semicolons or tabs, a formula could start after one.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[ \"]*[-=+@])")


def as_csv(table: OddsTable, words: Words) -> bytes:
    """Each column as a decimal, and then each again as an exact numerator and denominator.

    A spreadsheet would take a fraction such as 1/20 for a date.
    """
    names = [
        words("figure.pair", name=table.column_heading, value=label)
        if table.column_heading
        else label
        for label in table.columns
    ]
    if table.measure:
        names = [f"{table.measure} ({name})" for name in names]
    parts = [words(part, name=name) for name in names for part in ("csv.above", "csv.below")]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(_inert, [*table.row_headings, *names, *parts]))
    for row in table.rows:
        writer.writerow(
            [
                *map(_heading, row.values, row.labels),
                *(f"{float(cell.value):.12g}" if cell else "" for cell in row.cells),
                *(part for cell in row.cells for part in _parts(cell)),
            ]
        )
    # The byte order mark tells Excel that the file is UTF-8.
    return file.getvalue().encode("utf-8-sig")


def _parts(cell: OddsCell | None) -> tuple[object, object]:
    return (Decimal(cell.value.numerator), Decimal(cell.value.denominator)) if cell else ("", "")


def _heading(value: Data, label: str) -> object:
    return value if type(value) is int else _inert(label)


def _inert(text: str) -> str:
    """Text that a spreadsheet shows and does not run."""
    return "'" * bool(_FORMULA.match(text)) + _INNER_FORMULA.sub("'", text)
