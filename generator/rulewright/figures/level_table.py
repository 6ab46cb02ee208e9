"""A table of expressions over a range, such as each level's experience and bonus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.engine.calculation import Calculated, calculate
from rulewright.engine.derived import with_derived
from rulewright.engine.errors import Work
from rulewright.figures.block_keys import Keys, entries_of, names_in
from rulewright.figures.catalogue.fields import said_signed
from rulewright.figures.examples.story import Story, Verbatim
from rulewright.figures.sheets.layout import field_layout
from rulewright.figures.text.labels import rule_behind, shown
from rulewright.figures.text.numbers import exact, grouped, percent
from rulewright.figures.text.words import Words
from rulewright.figures.variation import check_cells
from rulewright.game.inputs import choices
from rulewright.game.model import Ruleset
from rulewright.game.values import read_value, type_of
from rulewright.language import syntax, types
from rulewright.language.errors import Fault
from rulewright.language.expressions import Constant
from rulewright.language.parser import hole_nodes, is_name, parse
from rulewright.language.types import Record
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Data, Entries, Span, WrittenFraction, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail

_TABLE_WORK = 5 * limits.WORK
_ROWS_FIX = "Write it as {level: 1..10}."


@dataclass(frozen=True)
class LevelCell:
    """A value, or else the author's Markdown. With neither, the row has nothing in this column."""

    text: str = ""
    story: Story | None = None
    # Where the text is rounded.
    exact: str = ""


@dataclass(frozen=True)
class LevelColumn:
    heading: str
    cells: list[LevelCell]
    is_numeric: bool


@dataclass(frozen=True)
class LevelTable:
    # The first names the rows.
    columns: list[LevelColumn]
    cut_off: Fraction


@dataclass(frozen=True)
class _LevelRow:
    name: str
    value: Data
    type: types.Type
    # Its expressions know the row's names.
    game: Ruleset


def level_table(game: Ruleset, keys: Keys, words: Words) -> LevelTable:
    record = game.records[keys["record"].choice(list(game.records))] if "record" in keys else None
    if "with" in keys and not record:
        fail(keys["with"].key_where, '"with" gives the fields of a record', 'Name it in "record".')
    columns = _read_columns(keys["columns"], record)
    signed = {node.choice(list(columns)) for node in names_in(keys, "signed")}
    heading, rows = _read_rows(game, keys, record, list(columns.values()))
    check_cells(len(rows) * len(columns), keys["rows"].where)

    table, problems = _Tabulator(rows, words), Problems()
    made = [table.side(heading)]
    for title, node in columns.items():
        field = record and isinstance(node.value, str) and record.all_fields.get(node.value)
        is_signed = title in signed or bool(field and said_signed(field))
        with problems.collecting():
            made.append(table.column(title, node, is_signed))
    problems.raise_errors()
    return LevelTable(made, min(table.cut_off, Fraction(1)))


def _read_columns(node: Node, record: Record | None) -> dict[str, Node]:
    """By heading. A list of names takes its headings from them."""
    if isinstance(node.value, dict):
        columns = node.entries()
    else:
        fields, columns = record.all_fields if record else {}, {}
        for item in node.items() if isinstance(node.value, list) else [node] * bool(node.value):
            if not is_name(name := item.text()):
                item.fail("this column needs a heading", f"Write it as Heading: {name}.")
            columns[field_layout(fields[name]).label if name in fields else label_of(name)] = item
    if not columns:
        node.fail("this table has no columns", "Write each as Heading: expression.")
    return columns


def _read_rows(
    game: Ruleset, keys: Keys, record: Record | None, columns: Sequence[Node]
) -> tuple[str, list[_LevelRow]]:
    node = keys["rows"]
    named: Mapping[str, Node | None] = node.value if isinstance(node.value, dict) else {}
    if isinstance(node.value, str):
        named = {node.value: None}
    if len(named) != 1 or not is_name(name := next(iter(named))):
        node.fail("the rows need one name and its range", _ROWS_FIX)
    span = named[name] if (given := named[name]) and given.value is not None else None
    field = record.all_fields.get(name) if record else None
    if field and field.derived:
        node.fail(f'"{name}" is worked out from other fields', "Range over one of those.")
    values: Sequence[Data]
    if field:
        kind, values = field.type, choices(field, span, node.where)
    else:
        kind, values = _range_of(game, name, span, node)
    if not values:
        node.fail("this table has no rows", _ROWS_FIX)
    fixed = _fixed_fields(record, keys, name, columns) if record else {}

    def row(value: Data) -> _LevelRow:
        known = {name: Constant(kind, value, "values", name)}
        if record:
            data = with_derived(game, record, Entries(fixed | ({name: value} if field else {})))
            plain = (each for each in record.all_fields.values() if not each.type.inner_record)
            known |= {f.name: Constant(f.type, data[f.name], "values", f.name) for f in plain}
        names = replace(game.names, values={**game.names.values, **known})
        return _LevelRow(name, value, kind, replace(game, names=names))

    return field_layout(field).label if field else label_of(name), list(map(row, values))


def _range_of(
    game: Ruleset, name: str, span: Node | None, rows: Node
) -> tuple[types.Type, Sequence[Data]]:
    """A range, a list, a scale, a catalogue, or a list or mapping among the game's values."""
    if span is None and name not in game.scales:
        rows.fail(f'"{name}" needs a range', f"Write {{{name}: 1..10}}, or name a record with it.")
    if span is None or (isinstance(span.value, str) and span.value in game.scales):
        scale = game.scales[span.text() if span else name]
        return scale, scale.words
    if catalogue := game.catalogues.get(span.value if isinstance(span.value, str) else ""):
        return types.Entry(catalogue), catalogue.listed
    found = calculate(game, span).value if isinstance(span.value, str) else read_value(span)
    if isinstance(found, Span):
        try:
            found = found.numbers()
        except Fault as fault:
            raise fault.at(span.where) from None
    values = tuple(found) if isinstance(found, tuple | Entries) else (found,)
    scales = (each for each in game.scales.values() if values and {*values} <= {*each.words})
    return next(scales, None) or types.common_of([*map(type_of, values)]), values


def _fixed_fields(
    record: Record, keys: Keys, varied: str, columns: Sequence[Node]
) -> dict[str, Data]:
    """A field with no default need be given only if a column depends on it."""
    given, problems = entries_of(keys, "with"), Problems()
    for name, node in given.items():
        if name == varied:
            fail(node.key_where, f'"{name}" is both fixed and varied', 'Take it out of "with".')
        if name not in record.fields:
            message = f'"{name}" is not a field of "{record.name}" that can be given'
            fail(node.key_where, message, did_you_mean(name, record.fields))
    read = _fields_read(record, [each for node in columns for each in _expressions_in(node)])
    fixed = {}
    for name, field in record.fields.items():
        if name in read and name != varied and name not in given and field.default is None:
            fix = f'Give it under "with". It takes {field.type.takes}.'
            keys["record"].fail(f'this table needs the "{name}" of a "{record.name}"', fix)
        fixed[name] = field.type.read(given[name], problems) if name in given else field.any_value()
    problems.raise_errors()
    return fixed


def _fields_read(record: Record, expressions: Iterable[Node]) -> set[str]:
    """Those that the expressions name, and those that derived ones among them read in turn."""
    found, waiting = set(), list(expressions)
    for node in waiting:
        for tree in syntax.subtrees(parse(node)):
            field = isinstance(tree, syntax.Name) and record.all_fields.get(tree.name)
            if field and field.name not in found:
                found.add(field.name)
                waiting += [field.derived] if field.derived else []
    return found


def _expressions_in(column: Node) -> Iterator[Node]:
    if _is_expression(column):
        yield column
        return
    value = column.value
    for text in value.values() if isinstance(value, dict) else _as_list(column):
        yield from (part for part in hole_nodes(text) if isinstance(part, Node))


def _as_list(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else [node]


def _is_expression(column: Node) -> bool:
    return isinstance(column.value, str) and "{" not in column.value


class _Tabulator:
    def __init__(self, rows: list[_LevelRow], words: Words) -> None:
        self.rows, self.words = rows, words
        self.cut_off = Fraction(0)
        self._work_left = _TABLE_WORK

    def side(self, heading: str) -> LevelColumn:
        values = (Calculated(row.value, False, Fraction(0), row.type) for row in self.rows)
        cells = [self._cell(value, self.rows[0].game, False) for value in values]
        return LevelColumn(heading, cells, all(_is_number(row.value) for row in self.rows))

    def column(self, heading: str, node: Node, is_signed: bool) -> LevelColumn:
        if node.value is None:
            node.fail("this column is empty", "Write an expression after its heading.")
        if not _is_expression(node):
            texts = self._texts(node)
            cells = [self._filled(texts.get(as_text(row.value)), row) for row in self.rows]
            typed = (text.text() for text in texts.values())
            return LevelColumn(heading, cells, all(map(_looks_numeric, typed)))
        found = [self._calculated(node, row) for row in self.rows]
        is_signed |= any(
            isinstance(each.value, int | Fraction) and each.value < 0 for each in found
        )
        cells = [self._cell(each, self.rows[0].game, is_signed) for each in found]
        return LevelColumn(heading, cells, any(_is_number(each.value) for each in found))

    def _texts(self, node: Node) -> Mapping[str, Node]:
        """By row."""
        names = [as_text(row.value) for row in self.rows]
        if isinstance(node.value, dict):
            for name, text in node.value.items():
                if name not in names:
                    fix = f"{did_you_mean(name, names)} Text that starts with {{ needs quotes."
                    fail(text.key_where, f'"{name}" is not one of the rows', fix)
            return node.value
        if not isinstance(node.value, list):
            return dict.fromkeys(names, node)
        if len(node.value) != len(names):
            message = f"this column has {len(node.value)} cells, but there are {len(names)} rows"
            node.fail(
                message, 'Write "" for an empty cell, or name the rows: {1: First, 3: Third}.'
            )
        return dict(zip(names, node.value, strict=True))

    def _filled(self, text: Node | None, row: _LevelRow) -> LevelCell:
        if text is None or not text.prose().strip():
            return LevelCell()
        parts = (
            part
            if isinstance(part, str)
            else Verbatim(self._cell(self._calculated(part, row), row.game, False).text)
            for part in hole_nodes(text)
        )
        return LevelCell(story=Story(text, tuple(parts)))

    def _calculated(self, node: Node, row: _LevelRow) -> Calculated:
        if self._work_left < 0:
            node.fail("this table takes more work than the limit allows", "Give it fewer rows.")
        work = Work()
        try:
            found = calculate(row.game, node, work)
        except RulewrightError as error:
            if row is self.rows[0]:
                raise
            within = f"where {row.name} is {as_text(row.value)}"
            placed = (replace(each, message=f"{within}, {each.message}") for each in error.problems)
            raise RulewrightError(*placed) from None
        self._work_left -= limits.WORK - work.left
        self.cut_off = max(self.cut_off, found.cut_off)
        return found

    def _cell(self, found: Calculated, game: Ruleset, is_signed: bool) -> LevelCell:
        value, words = found.value, self.words
        if isinstance(value, bool | WrittenFraction) or not isinstance(value, int | Fraction):
            is_empty = value in ("", ())
            rule = rule_behind(found.type, game)
            return LevelCell("" if is_empty else shown(value, found.type, words, rule))
        text = percent(value, words) if found.is_chance else grouped(value, words, is_signed)
        return LevelCell(text, exact=exact(value) if value.denominator != 1 else "")


def _is_number(value: Data) -> bool:
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def _looks_numeric(text: str) -> bool:
    return len(text) < 9 and not text.strip("0123456789+-−–—,./% ")
