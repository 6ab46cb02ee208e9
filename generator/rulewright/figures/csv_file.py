"""Rows as a CSV file that a spreadsheet shows and does not run."""

import csv
import io
import re
from collections.abc import Iterable
from fractions import Fraction

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
# Where a spreadsheet splits on semicolons or tabs, a formula could start after one.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[ \"]*[-=+@])")


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(map(_cell, row) for row in rows)
    # The byte order mark tells Excel that the file is UTF-8.
    return file.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    """A fraction is a decimal, since a spreadsheet would take 1/20 for a date."""
    if isinstance(value, str):
        return "'" * bool(_FORMULA.match(value)) + _INNER_FORMULA.sub("'", value)
    return f"{float(value):.12g}" if isinstance(value, Fraction) else value
