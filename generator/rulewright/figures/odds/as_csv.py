"""An odds table as a CSV file."""

from decimal import Decimal
from fractions import Fraction

from rulewright.figures.csv_file import csv_file
from rulewright.figures.odds.table import OddsCell, OddsTable
from rulewright.figures.text.words import Words
from rulewright.language.values import Data


def as_csv(table: OddsTable, words: Words) -> bytes:
    """Each column as a decimal, and then each again as an exact numerator and denominator."""
    names = [
        words("figure.pair", name=table.column_heading, value=label)
        if table.column_heading
        else label
        for label in table.columns
    ]
    if table.measure:
        names = [f"{table.measure} ({name})" for name in names]
    parts = [words(part, name=name) for name in names for part in ("csv.above", "csv.below")]
    rows = (
        [
            *map(_heading, row.values, row.labels),
            *(Fraction(cell.value) if cell else "" for cell in row.cells),
            *(part for cell in row.cells for part in _parts(cell)),
        ]
        for row in table.rows
    )
    return csv_file([[*table.row_headings, *names, *parts], *rows])


def _parts(cell: OddsCell | None) -> tuple[object, object]:
    return (Decimal(cell.value.numerator), Decimal(cell.value.denominator)) if cell else ("", "")


def _heading(value: Data, label: str) -> object:
    return value if type(value) is int else label
