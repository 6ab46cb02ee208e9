"""A table as it is written: rows, one sentence, or the entries of a catalogue."""

import re
from collections.abc import Collection
from functools import partial

from rulewright.game import shapes
from rulewright.game.model import Outcome, RandomRow, Rule, Table, TableEntries
from rulewright.game.ranges import read_faces
from rulewright.game.reading import known_keys, prose_in
from rulewright.game.tables.blanks import Blank, BlankNames, RowCell, read_cell
from rulewright.language import syntax
from rulewright.language.checker.scope import Names
from rulewright.language.types import Catalogue
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Span
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail

Cells = tuple[RowCell, ...]
# The keys that go with each of the three that say what a table is.
_FORMS = {
    "rows": ("roll", "columns"),
    "from": ("where", "weight", "text", "columns"),
    "text": (),
}


class TableReader:
    def __init__(self, tables: Collection[str], names: Names, problems: Problems) -> None:
        self.names, self.problems = names, problems
        self._in_sentences = BlankNames(tables, {*tables, *names.catalogues}, set()).hidden_by(
            names.values
        )
        self._in_rows = self._in_sentences.hidden_by(["roll"])

    def table(self, name: str, node: Node) -> Table:
        keys = known_keys(node, shapes.TABLE, self.problems)
        form = _form(node)
        title = prose_in(keys, "title", label_of(name))
        table = Table(name, title, Rule(name, node.key_where, {}, title=title), keys.get("roll"))
        if table.dice and not table.dice.text().strip():
            table.dice = None
        table.shows_chance = "chance" not in keys or keys["chance"].flag()
        table.headings = keys["columns"].items() if "columns" in keys else []
        if form == "from":
            self._entries(table, keys)
            return table
        if form == "text":
            if not prose_in(keys, "text"):
                keys["text"].fail("this table has no text")
            cells = (self._cell(keys["text"], self._in_sentences, is_generator=True),)
            table.rows, table.is_sentence = [RandomRow((), "", node.key_where, cells)], True
        elif not keys["rows"].value:
            keys["rows"].fail("this table has no rows")
        elif isinstance(keys["rows"].value, list):
            table.rows = self._listed_rows(keys["rows"].items(), table)
        elif table.dice:
            table.rows = self._rows_by_faces(keys["rows"], table)
        else:
            fail(node.key_where, 'a table needs "roll"', "Name its dice, such as roll: d6.")
        for row in table.rows:
            label = row.shown_as.text().strip() if row.shown_as else row.text
            table.rule.outcomes[row.text] = Outcome(row.text, label, "", row.where)
        return table

    def _entries(self, table: Table, keys: dict[str, Node]) -> None:
        name, catalogues = keys["from"].text().strip(), self.names.catalogues
        if name not in catalogues:
            fix = did_you_mean(name, catalogues) or 'Declare it under "catalogues".'
            keys["from"].fail(f'there is no catalogue called "{name}"', fix)
        if not (catalogue := catalogues[name]):
            raise RulewrightError
        if "text" in keys:
            names = self._in_sentences.hidden_by([*catalogue.record.all_fields, "entry"])
            cells = self._cells(keys["text"], table, names, is_generator=True)
        elif table.headings[1:]:
            keys["columns"].fail('these columns need a "text"', "Give a list, with one for each.")
        else:
            cells = _only_the_name(keys["from"].where)
        table.entries = TableEntries(catalogue, cells, keys.get("where"), keys.get("weight"))

    def _listed_rows(self, items: list[Node], table: Table) -> list[RandomRow]:
        rows: list[RandomRow] = []
        for item in items:
            keys = self._row_keys(item, is_listed=True)
            weight = keys["weight"].whole() if "weight" in keys else 1
            cells = self._cells(keys["text"], table, self._in_rows)
            rows.append(listed_row(rows, weight, item.where, cells, keys.get("label")))
        return rows

    def _rows_by_faces(self, node: Node, table: Table) -> list[RandomRow]:
        plain_die = re.fullmatch(r"1?[dDwW]([0-9]{1,9})", table.roll.replace("%", "100"))
        rows = []
        for label, entry in node.entries().items():
            with self.problems.collecting():
                faces = read_faces(label, int(plain_die[1]) if plain_die else 0)
                if not faces and entry.value is None and node.style == "{":
                    raise RulewrightError(node.unknown_key(label, "", []))
                if not faces:
                    fix = "Write a face or a range from low to high, such as 4, 1-3 or 10+."
                    fail(entry.key_where, f'"{label}" names no faces of a die', fix)
                keys = self._row_keys(entry, is_listed=False)
                cells = self._cells(keys["text"], table, self._in_rows)
                rows.append(RandomRow(faces, label, entry.key_where, cells, keys.get("label")))
        if not rows:
            raise RulewrightError
        return rows

    def _row_keys(self, node: Node, *, is_listed: bool) -> dict[str, Node]:
        if not isinstance(node.value, dict):
            return {"text": node}
        _refuse_bare_braces(node)
        return node.section(shapes.WEIGHTED_ROW if is_listed else shapes.ROW)

    def _cells(
        self, node: Node, table: Table, names: BlankNames, *, is_generator: bool = False
    ) -> Cells:
        width = max(1, len(table.headings))
        if isinstance(node.value, list) and not table.headings:
            fix = "For text that starts with [, use quotes. For columns, name them in columns: []."
            node.fail("expected text here, but found a list", fix)
        nodes = node.items() if isinstance(node.value, list) else [node]
        if len(nodes) > width:
            fix = "Put quotes around a text that holds a comma."
            nodes[width].fail(f"this row has {len(nodes)} texts, for {width} in columns", fix)
        nodes = [*nodes, *[_node_at(node.where, "")] * (width - len(nodes))]
        return tuple(map(partial(self._cell, names=names, is_generator=is_generator), nodes))

    def _cell(self, node: Node, names: BlankNames, *, is_generator: bool) -> RowCell:
        _refuse_bare_braces(node)
        node.prose()
        with self.problems.collecting():
            return read_cell(node, names, is_generator=is_generator)
        return RowCell(node, ())


def listed_row(
    earlier: list[RandomRow],
    weight: int,
    where: Location,
    cells: Cells,
    shown_as: Node | None = None,
    entry: str = "",
) -> RandomRow:
    """The row that takes the next faces of the die."""
    first = int(earlier[-1].faces[0].high or 0) + 1 if earlier else 1
    last = first + weight - 1
    if weight < 1 or last > limits.SIDES:
        fail(where, f"weights start at 1, and may add up to {limits.SIDES:,} at most")
    label = f"{first}–{last}" if weight > 1 else str(first)
    return RandomRow((Span(first, last),), label, where, cells, shown_as, entry)


def _form(node: Node) -> str:
    keys = node.entries()
    form = next((form for form in _FORMS if form in keys), None)
    if form is None:
        if keys.keys() - shapes.TABLE.keys.keys():
            raise RulewrightError
        fix = 'Or give it a "text" to fill in, or a catalogue to take its rows "from".'
        fail(node.key_where, 'a table needs "rows"', fix)
    for key in keys.keys() & {*_FORMS, *(key for others in _FORMS.values() for key in others)}:
        if key != form and key not in _FORMS[form]:
            fail(keys[key].key_where, f'a table with "{form}" takes no "{key}"', "Remove one.")
    return form


def _refuse_bare_braces(node: Node) -> None:
    """YAML takes `{trade}` for a mapping with one empty key."""
    keys = node.entries() if node.style == "{" else {"text": node}
    if "text" not in keys and all(each.value is None for each in keys.values()):
        node.fail("a text that starts with { needs quotes", f"Write '{node.written}'.")


def _node_at(where: Location, text: str) -> Node:
    return Node(text, where.source, where.line, where.column, (where.line, where.column), "typed")


def _only_the_name(where: Location) -> Cells:
    node = _node_at(where, "{entry}")
    # Not by way of a name, which a field could hide.
    return (RowCell(node, (Blank(node, syntax.Name(syntax.Spot(node, "", 0), "#entry")),)),)


def whole_catalogue(catalogue: Catalogue) -> Table:
    """The table that a catalogue's name stands for."""
    rule = Rule(catalogue.name, catalogue.where, {}, title=catalogue.title)
    entries = TableEntries(catalogue, _only_the_name(catalogue.where))
    return Table(catalogue.name, catalogue.title, rule, entries=entries)
