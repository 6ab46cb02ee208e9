"""XLSX and ODS workbooks, with each cell as the text that it stands for."""

import datetime
import math
import zlib
from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rulewright.source.entries.grid import Grid, header_among
from rulewright.source.entries.rows import folded
from rulewright.source.entries.workbook_scan import (
    OdsScan,
    SheetMarks,
    XlsxScan,
    check_unpacked_size,
)
from rulewright.source.nodes import Node
from rulewright.support.files import advice_on, check_size
from rulewright.support.locations import Location, Source, composed
from rulewright.support.problems import did_you_mean, fail

_DATES = (datetime.date, datetime.time, datetime.timedelta)
# The zipfile module raises the last two for a password, and for a way of packing that it lacks.
_DAMAGED = (
    *(CalamineError, BadZipFile, ExpatError, zlib.error, EOFError, LookupError, ValueError),
    *(RuntimeError, NotImplementedError),
)
# Spreadsheets keep 15 digits.
_DIGITS = 15


class SheetSource(Source):
    """Its text is that of its cells. A place in it is a row and a column, with no line to quote."""

    @cached_property
    def lines(self) -> list[str]:
        return [""] * (self.text.count("\n") + 1)


def read_workbook(
    path: Path, sheet: Node | None, wanted: Collection[str], wanted_at: Location
) -> Grid:
    start = Source(path, "").at()
    try:
        check_size(path)
        with ZipFile(path) as archive:
            check_unpacked_size(archive, start)
            scan = (OdsScan if path.suffix.lower() == ".ods" else XlsxScan)(archive, start)
            with CalamineWorkbook.from_path(path) as workbook:
                grids = (
                    _sheet(workbook, name, scan, path) for name in _choices(workbook, sheet, path)
                )
                first = next(grids)
                # A cover or a page of notes may come before the entries.
                fitting = (g for g in chain([first], grids) if header_among(g.cells, wanted)[1])
                return next(fitting, first)
    except OSError as error:
        fail(wanted_at, f"can't read {path.name}: {error.strerror or error}", advice_on(error))
    except BaseException as error:
        # A fault inside calamine is no Exception, and its class can't be imported.
        if not isinstance(error, _DAMAGED) and type(error).__name__ != "PanicException":
            raise
        fix = f"Open it in a spreadsheet, and save it again as {path.suffix} with no password."
        fail(start, "this file is damaged, has a password, or is not the workbook it says", fix)


def _sheet(workbook: CalamineWorkbook, name: str, scan: OdsScan | XlsxScan, path: Path) -> Grid:
    marks = scan.marks(name)
    values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    others = [each for each in workbook.sheet_names if each != name]
    return replace(
        _grid(path, [list(row) for row in values], marks), name=name, other_sheets=others
    )


def _choices(workbook: CalamineWorkbook, sheet: Node | None, path: Path) -> list[str]:
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if sheet is None:
        visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        return visible or [sheets[0].name]
    names, wanted = [each.name for each in sheets], sheet.text()
    alike = [name for name in names if folded(composed(name)) == folded(wanted)]
    if not alike:
        sheet.fail(f'{path.name} has no sheet "{wanted}"', did_you_mean(wanted, names))
    return [wanted] if wanted in alike else alike[:1]


def _grid(path: Path, values: list[list[object]], marks: SheetMarks) -> Grid:
    height = max([len(values), *(row + 1 for row, _ in marks.faults)])
    width = max([len(values[0]) if values else 0, *(column + 1 for _, column in marks.faults)])
    values += ([] for _ in range(height - len(values)))
    for row in values:
        row += [""] * (width - len(row))
    for (down, across), fault in marks.faults.items():
        values[down][across] = fault
    for (down, across), form in marks.formats.items():
        if (
            down < height
            and across < width
            and type(number := values[down][across]) in (int, float)
        ):
            assert isinstance(number, int | float)
            values[down][across] = _number(number, form)
    _fill_merged(values, marks)
    dates = {
        (down, across)
        for down, row in enumerate(values)
        for across, value in enumerate(row)
        if isinstance(value, _DATES)
    }
    cells = [[_text(value) if value != "" else "" for value in row] for row in values]
    source = SheetSource(path, "\n".join("\x1f".join(row) for row in cells))

    def starts(index: int) -> list[tuple[int, int]]:
        return [(index + 1, column + 1) for column in range(width + 1)]

    return Grid(source, cells, starts, "", dates)


def _fill_merged(values: list[list[object]], marks: SheetMarks) -> None:
    """A cell that is merged over several rows holds for each of them."""
    done: dict[int, int] = {}
    for (top, column), rows in sorted(marks.merged.items()):
        if done.get(column, 0) <= top < len(values) and column < len(values[top]):
            done[column] = top + rows
            for row in values[top + 1 : top + rows]:
                if any(value != "" for value in row):
                    row[column] = values[top][column]


def _text(value: object) -> str:
    if isinstance(value, str):
        return composed(value.replace("\r\n", "\n"))
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return _number(value, "") if isinstance(value, int | float) else str(value)


def _number(value: float, form: str) -> str:
    """Without the noise of binary fractions: 6.0 is 6, 0.1 + 0.2 is 0.3, and a third is 1/3."""
    if not math.isfinite(value):
        return "#NUM!"
    if form == "%":
        return f"{_number(value * 100, '')}%"
    rounded = Decimal(f"{value:.{_DIGITS}g}")
    if form == "/" or len(rounded.as_tuple().digits) >= _DIGITS - 2:
        near = Fraction(value).limit_denominator(1000)
        if math.isclose(near, value, rel_tol=1e-14):
            return str(near)
    return f"{rounded + 0:f}"
