"""A look through a workbook's XML, before calamine reads it.

Calamine makes room for a sheet's whole rectangle, and ends the process if there is none. It also
gives a failed formula as an empty cell, and 1/4 as 0.25.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from rulewright.source.entries.grid import NO_VALUE, column_letters
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import fail

# A row and a column, from 0.
Spot = tuple[int, int]
Attributes = dict[str, str]

_ADDRESS = re.compile(r"\$?([A-Z]{1,7})\$?(\d+)")
# Excel's own numbers for these formats.
_FORMATS = {"9": "%", "10": "%", "12": "/", "13": "/"}
_LITERAL = re.compile(r'"[^"]*"|\\.')
_SHOWN_AS = re.compile(r"\d */ *\d+ *$|% *$")


@dataclass
class SheetMarks:
    """What calamine doesn't tell of a sheet."""

    # What a failed formula shows, or NO_VALUE.
    faults: dict[Spot, str] = field(default_factory=dict)
    # "/" for a number that is shown as a fraction, and "%" for a percentage.
    formats: dict[Spot, str] = field(default_factory=dict)
    # The top of each merged cell, and how many rows it takes.
    merged: dict[Spot, int] = field(default_factory=dict)


class _Room:
    """What the cells would take in memory."""

    def __init__(self, where: Location) -> None:
        self.where = where
        self.earlier = self.rows = self.columns = self.characters = 0

    def next_sheet(self) -> None:
        self.earlier += self.rows * self.columns
        self.rows = self.columns = 0

    def reach(self, row: int, column: int, sheet: str) -> None:
        if row < self.rows and column < self.columns:
            return
        self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
        if self.earlier + self.rows * self.columns > limits.SHEET_CELLS:
            cell = f"{column_letters(column)}{row + 1}"
            message = (
                f'the sheet "{sheet}" reaches to {cell}, '
                f"which is over the limit of {limits.SHEET_CELLS:,} cells"
            )
            fail(self.where, message, "Delete what lies far below or beside the entries.")

    def hold(self, characters: int) -> None:
        self.characters += characters
        if self.characters > limits.WORKBOOK_BYTES:
            megabytes = limits.WORKBOOK_BYTES // 1_000_000
            message = f"this workbook unpacks to more than the limit of {megabytes} MB"
            fail(self.where, message, "Copy the sheet into a workbook of its own, or split it up.")


def check_unpacked_size(archive: ZipFile, where: Location) -> None:
    _Room(where).hold(sum(member.file_size for member in archive.infolist()))
    # A member that is larger than it says fails this.
    if archive.testzip():
        raise ValueError


def _walk(
    archive: ZipFile,
    member: str,
    start: Callable[[str, Attributes], None],
    text: Callable[[str], None] | None = None,
    end: Callable[[str], None] | None = None,
) -> None:
    """Tags come without their prefix. No spreadsheet writes a doctype, which could expand."""

    def refuse(*_: object) -> None:
        raise ValueError

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    parser.CharacterDataHandler = text
    if end:
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    parser.Parse(archive.read(member), True)


def _spot(address: str) -> Spot:
    if not (found := _ADDRESS.match(address.upper())):
        raise ValueError
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


class XlsxScan:
    """Calamine reads the shared texts as it opens the file, and a sheet only when asked."""

    def __init__(self, archive: ZipFile, where: Location) -> None:
        self._archive, self._room = archive, _Room(where)
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self._lengths: list[int] = []
        if member := self._parts.get("xl/sharedstrings.xml"):
            _walk(archive, member, self._start_shared, self._count_shared)

    def _start_shared(self, tag: str, attributes: Attributes) -> None:
        if tag == "si":
            self._lengths.append(0)
        elif tag == "sst":
            self._room.hold(int(attributes.get("uniqueCount", 0)))

    def _count_shared(self, text: str) -> None:
        if self._lengths:
            self._lengths[-1] += len(text)

    def _elements(self, part: str) -> list[tuple[str, Attributes]]:
        found: list[tuple[str, Attributes]] = []
        if member := self._parts.get(part):
            _walk(self._archive, member, lambda tag, attributes: found.append((tag, attributes)))
        return found

    def _member(self, sheet: str) -> str:
        sheets = {
            a.get("name"): a for tag, a in self._elements("xl/workbook.xml") if tag == "sheet"
        }
        ids = [value for name, value in sheets[sheet].items() if name.endswith(":id")]
        links = {a.get("Id"): a for _, a in self._elements("xl/_rels/workbook.xml.rels")}
        path = posixpath.join("/xl", links[ids[0]]["Target"].removeprefix("xl/"))
        return self._parts[posixpath.normpath(path)[1:].lower()]

    def _styles(self) -> list[str]:
        """For each style of cell, its entry in `SheetMarks.formats`, or nothing."""
        formats, styles, is_for_cells = dict(_FORMATS), [], False
        for tag, attributes in self._elements("xl/styles.xml"):
            if tag == "numFmt":
                code = _LITERAL.sub("", attributes.get("formatCode", ""))
                formats[attributes["numFmtId"]] = "/" if "?/" in code else "%" * ("%" in code)
            elif tag in ("cellXfs", "cellStyleXfs"):
                is_for_cells = tag == "cellXfs"
            elif tag == "xf" and is_for_cells:
                styles.append(formats.get(attributes.get("numFmtId", ""), ""))
        return styles

    def marks(self, sheet: str) -> SheetMarks:
        marks, room, lengths = SheetMarks(), self._room, self._lengths
        room.next_sheet()
        styles = {str(index): style for index, style in enumerate(self._styles()) if style}
        row = column = -1
        kind = inside = ""
        is_past_cells = False

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal row, column, kind, inside, is_past_cells
            inside = tag
            if tag == "c":
                row, column = _spot(attributes["r"]) if "r" in attributes else (row, column + 1)
                kind = attributes.get("t", "")
                if style := styles.get(attributes.get("s", "")):
                    marks.formats[row, column] = style
            elif tag in ("v", "is"):
                room.reach(row, column, sheet)
                if kind == "str":
                    marks.faults.pop((row, column), None)
            elif tag == "f" and not is_past_cells:
                room.reach(row, column, sheet)
                marks.faults[row, column] = NO_VALUE
            elif tag == "row":
                row, column = int(attributes.get("r", row + 2)) - 1, -1
            elif tag == "mergeCell":
                first, _, last = attributes["ref"].partition(":")
                marks.merged[_spot(first)] = _spot(last or first)[0] - _spot(first)[0] + 1
            elif tag == "extLst":
                # Drop-down lists have formulas too, which belong to no cell.
                is_past_cells = True

        def text(value: str) -> None:
            if inside == "v" and value.strip():
                marks.faults.pop((row, column), None)
                if kind == "e":
                    marks.faults[row, column] = value
                elif kind == "s":
                    room.hold(lengths[int(value)])

        _walk(self._archive, self._member(sheet), start, text)
        return marks


class OdsScan:
    """Calamine reads every sheet as it opens the file, with each repeated cell written out."""

    def __init__(self, archive: ZipFile, where: Location) -> None:
        self._room = _Room(where)
        self._sheets: dict[str, SheetMarks] = {}
        self._sheet, self._marks = "", SheetMarks()
        self._row = self._column = 0
        self._down = self._across = 1
        self._cell: Attributes = {}
        self._shown: list[str] = []
        self._has_text = False
        _walk(archive, "content.xml", self._start, self._shown.append, self._end)

    def marks(self, sheet: str) -> SheetMarks:
        return self._sheets[sheet]

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            self._cell, self._across = (
                attributes,
                _count(attributes, "table:number-columns-repeated"),
            )
            self._shown.clear()
            self._has_text = False
        elif tag == "p":
            self._has_text = True
        elif tag == "table-row":
            self._column, self._down = 0, _count(attributes, "table:number-rows-repeated")
        elif tag == "s":
            self._room.hold(_count(attributes, "text:c") * self._down * self._across)
        elif tag == "table":
            self._sheet, self._row = attributes.get("table:name", ""), 0
            self._marks = self._sheets[self._sheet] = SheetMarks()
            self._room.next_sheet()

    def _end(self, tag: str) -> None:
        if tag == "table-row":
            self._row += self._down
        elif tag in ("table-cell", "covered-table-cell"):
            if any(name.startswith("office:") or name == "table:formula" for name in self._cell):
                self._note_cell(self._cell, "".join(self._shown).strip())
            self._column += self._across

    def _note_cell(self, cell: Attributes, shown: str) -> None:
        marks, row, column = self._marks, self._row, self._column
        self._room.reach(row + self._down - 1, column + self._across - 1, self._sheet)
        size = (
            len(shown)
            + len(cell.get("office:string-value", ""))
            + len(cell.get("table:formula", ""))
        )
        self._room.hold(size * self._down * self._across)
        if "table:number-rows-spanned" in cell:
            marks.merged[row, column] = _count(cell, "table:number-rows-spanned")
        if cell.get("calcext:value-type") == "error":
            noted, mark = marks.faults, shown or NO_VALUE
        elif "table:formula" in cell and "office:value-type" not in cell and not self._has_text:
            noted, mark = marks.faults, NO_VALUE
        elif "office:value" in cell and _SHOWN_AS.search(shown):
            noted, mark = marks.formats, "%" if shown.endswith("%") else "/"
        else:
            return
        for down in range(self._down):
            noted.update({(row + down, column + across): mark for across in range(self._across)})


def _count(attributes: Attributes, name: str) -> int:
    if (count := int(attributes.get(name, 1))) < 0:
        raise ValueError
    return count
