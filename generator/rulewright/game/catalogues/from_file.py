"""A catalogue's entries from a spreadsheet, a data file or a folder of notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rulewright.game.catalogues.borrowing import borrowed_secrets
from rulewright.game.catalogues.cells import CellTidier, split_cell
from rulewright.game.catalogues.columns import ColumnMap, FieldColumn, follow, holding, unpacked
from rulewright.game.catalogues.coverage import Coverage
from rulewright.game.catalogues.entry import ReadEntry, id_of
from rulewright.game.catalogues.files import files_at, source_path
from rulewright.language.types import Field, Record, RichText, Roster, Text
from rulewright.language.values import Data, Entries, free_id
from rulewright.source.entries.notes import NOTE, read_notes
from rulewright.source.entries.reader import read_rows
from rulewright.source.entries.rows import FileRow, FileRows, folded
from rulewright.source.nodes import FLAGS, Node
from rulewright.support.locations import Location, Source
from rulewright.support.problems import Problem, Problems, RulewrightError, fail

_SUMS = ("total", "totals", "sum", "average")


def read_file(
    keys: dict[str, Node], record: Record, folder: Path, sources: list[Source], problems: Problems
) -> Iterator[ReadEntry]:
    """`keys` are the catalogue's and `folder` is the game's. What is read is added to `sources`."""
    named, sheet, body = keys["from"], keys.get("sheet"), keys.get("body")
    columns = ColumnMap(record, keys.get("columns"), problems)
    path = source_path(named, folder)
    files = files_at(path, named, folder)
    if path.is_dir():
        if sheet:
            fail(sheet.key_where, "a folder of notes has no sheets", 'Remove "sheet".')
        found = read_notes(files, named.where, problems)
    elif body:
        fail(body.key_where, '"body" is for a folder of notes', 'Name a column under "columns".')
    else:
        found = read_rows(path, named, sheet, columns.wanted, problems)
    sources += found.sources
    text_field = _body_field(body, record)
    supplied = {record.naming_field or "", text_field} if path.is_dir() else set()
    absent = Coverage(found, columns, named, problems).absent(record, supplied)
    if not found.rows and not problems.errors:
        problems.warn(named.where, f"{path.name} has no entries")
    reader = _RowReader(found, columns, record, text_field, absent, problems)
    for row in found.rows:
        if entry := reader.entry(row):
            if found.letters and row is found.rows[-1] and entry.id in _SUMS:
                message = f"{row.label} looks like a sum, but is read as an entry"
                problems.warn(entry.where, message, 'Remove it, or give it another "id".')
            yield entry


def _body_field(node: Node | None, record: Record) -> str:
    if node is None:
        return ""
    texts = [name for name, field in record.fields.items() if isinstance(field.type, Text)]
    if node.text() in record.all_fields and node.text() not in texts:
        node.fail(f"\"{node.text()}\" can't hold a note's text", "Give it the type markdown.")
    return node.choice(texts)


class _RowReader:
    """Each fault is noted with its row and column, and reading goes on with the next cell."""

    def __init__(
        self,
        found: FileRows,
        columns: ColumnMap,
        record: Record,
        text_field: str,
        absent: set[str],
        problems: Problems,
    ) -> None:
        self._columns, self._record, self._problems = columns, record, problems
        self._text_field, self._absent, self._name = text_field, absent, record.naming_field
        self._headings = {folded(h): f"column {at} ({h})" for h, at in found.letters.items()}
        self._tidier = CellTidier(found.thousands)
        # Of the row that is being read.
        self._label = ""
        self._borrowed: list[Problem] = []

    def entry(self, row: FileRow) -> ReadEntry | None:
        columns, values, self._borrowed = self._columns, row.values, []
        naming = next((c for c in columns.fields if c.dotted == self._name), None)
        name = (cell := naming and naming.find(values)) and cell[1].value
        is_counted = row.label.startswith("entry") and isinstance(name, str) and name
        self._label = f"{row.label} ({str(name)[:60]})" if is_counted else row.label
        supplied = {self._text_field: row.body, self._name or "": None if name else row.title}
        fields = self._fields(columns.fields, values, "", supplied)
        given, marked = (self._value(each, values, "") for each in (columns.id, columns.secret))
        if fields is None or given is None or marked is None:
            return None
        title = fields[self._name] if self._name else row.title and row.title.value
        id_ = row.key or str(given) or id_of(str(title or ""))
        where = values.key_where if row.key else values.where
        if not id_:
            fix = 'Give it a name with letters or digits in it, or an "id".'
            self._problems.error(
                where, f"{self._label or 'this note'} has nothing to make an id from", fix
            )
            return None
        locate = partial(self._locate, values, self._label)
        return ReadEntry(id_, fields, where, bool(marked), locate, self._borrowed)

    def _locate(self, values: Node, label: str, name: str | None) -> tuple[Location, str]:
        column = next((each for each in self._columns.fields if each.dotted == name), None)
        if found := column and column.find(values):
            return found[1].where, self._place(label, "", found[0])
        return values.key_where, label

    def _place(self, label: str, above: str, path: str) -> str:
        column = self._headings.get(folded(above + path), above + path)
        return f"{label}, {column}" if label else column

    def _fields(
        self,
        columns: Sequence[FieldColumn],
        values: Node,
        above: str,
        supplied: Mapping[str, Node | None],
    ) -> Entries | None:
        """None if any is at fault."""
        found = Entries()
        for column in columns:
            name = column.field.name
            found[name] = self._value(column, values, above, supplied.get(name))
        return None if any(value is None for value in found.values()) else found

    def _value(
        self, column: FieldColumn, values: Node, above: str, supplied: Node | None = None
    ) -> Data | None:
        if column.dotted in self._absent:
            return None
        path, node = column.find(values) or (next(iter(column.paths), column.field.name), None)
        if supplied and supplied.value:
            node = supplied
        found, value = Problems(), None
        try:
            value = self._read(column, node, values, above, path, found)
        except RulewrightError as error:
            found.add(*error.problems)
        for problem in found:
            said = self._place(self._label, above, path)
            self._problems.add(replace(problem, message=f"{said}: {problem.message}"))
        return value

    def _read(
        self,
        column: FieldColumn,
        node: Node | None,
        values: Node,
        above: str,
        path: str,
        problems: Problems,
    ) -> Data | None:
        field, kind = column.field, column.field.type
        if node and node.style == NOTE:
            # That type refuses a secret part, which a plain text would show too.
            RichText().read(node, problems)
        if node and kind.inner_record:
            node = unpacked(node)
        if isinstance(kind, Record):
            if node and (kind.likeness(node) if isinstance(node.value, dict) else node.value):
                return self._named(field, node, problems)
            parts = (part.find(values) for each in column.parts for part in each.with_parts())
            if field.default is None or any(part and _is_filled(part[1]) for part in parts):
                return self._fields(column.parts, values, above, {})
        elif node and _is_filled(node):
            if isinstance(kind, Roster):
                return self._roster(column, kind, node, f"{above}{path}.", problems)
            return kind.read(self._tidier.tidied(node, kind, above + path, problems), problems)
        if field.default is None or kind.misfit(field.default):
            message = f'this is {"empty" if node else "missing"}, and "{field.name}" has no default'
            fail((node or values).where, message, f"It takes {kind.takes}.")
        return field.default

    def _named(self, field: Field, node: Node, problems: Problems) -> Data:
        """A value that names entries of other catalogues."""
        value = field.type.read(node, problems)
        if not field.secret:
            self._borrowed += borrowed_secrets(node, field.type)
        return value

    def _roster(
        self, column: FieldColumn, kind: Roster, node: Node, above: str, problems: Problems
    ) -> Data | None:
        """Files list records without ids, and with more in them than any field wants."""
        held = split_cell(node) if isinstance(node.value, str) else node.value or []
        items = list(held.items() if isinstance(held, dict) else ((None, each) for each in held))
        if any(isinstance(item.value, str) or kind.record.likeness(item) for _, item in items):
            return self._named(column.field, holding(node, held), problems)
        columns, found, is_whole = self._columns.of_items(column, kind.record), Entries(), True
        for number, (key, item) in enumerate(items, 1):
            mark = None if "secret" in kind.record.fields else follow(item, "secret")
            if mark and mark.value and FLAGS.get(str(mark.value).lower()) is not False:
                fix = "Put it in another list, whose field has secret: true."
                problems.error(mark.where, "only a whole entry or field can be secret", fix)
            if (fields := self._fields(columns, item, f"{above}{key or number}.", {})) is None:
                is_whole = False
            else:
                id_ = id_of(kind.record.name_in(fields)) or str(number)
                found[key or free_id(id_, found)] = fields
        if is_whole and (reason := kind.misfit(found)):
            node.fail(f"a list of {len(found)} is {reason}")
        return found if is_whole else None


def _is_filled(node: Node) -> bool:
    return bool(node.value.strip() if isinstance(node.value, str) else node.value)
