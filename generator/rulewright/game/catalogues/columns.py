"""Which column or path of a file holds each field."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NoReturn

from rulewright.language.types import Field, Flag, Record, Text
from rulewright.source.entries.json_reader import parse_json
from rulewright.source.entries.rows import folded
from rulewright.source.nodes import Node
from rulewright.support.locations import Source
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail

# What an entry may have beside its record's fields.
_EXTRAS: dict[str, Text | Flag] = {"id": Text(), "secret": Flag()}


@dataclass(frozen=True)
class FieldColumn:
    field: Field
    # As `columns` names it: "hp", or "speed.walk" for a field within a field.
    dotted: str
    # Where to look, in order.
    paths: tuple[str, ...]
    # Its entry in `columns`, if it has one.
    given: Node | None
    # For a field that is a record, those of that record's fields.
    parts: tuple["FieldColumn", ...] = ()

    def find(self, values: Node) -> tuple[str, Node] | None:
        """The path that leads somewhere in an entry, and what is there."""
        for path in self.paths:
            if node := follow(values, path):
                return path, node
        return None

    def with_parts(self) -> Iterator["FieldColumn"]:
        yield self
        for part in self.parts:
            yield from part.with_parts()


class ColumnMap:
    def __init__(self, record: Record, node: Node | None, problems: Problems) -> None:
        self._given: Mapping[str, Node] = node.entries() if node else {}
        self._of_items: dict[str, list[FieldColumn]] = {}
        for dotted, path in self._given.items():
            with problems.collecting():
                _check_key(record, dotted, path)
        self.fields = self._columns(record, "")
        self.id, self.secret = (
            self._column(Field(name, kind, name, record.where, kind.blank), "", [name])
            for name, kind in _EXTRAS.items()
        )
        if "secret" in record.fields:
            self.secret = replace(self.secret, paths=(), given=None)

    @property
    def every(self) -> list[FieldColumn]:
        return [each for top in (*self.fields, self.id, self.secret) for each in top.with_parts()]

    @property
    def wanted(self) -> set[str]:
        """The `folded` names at the top of an entry that lead to some field."""
        paths = (path.split(".") for column in self.every for path in column.paths)
        return {folded(".".join(path[: n + 1])) for path in paths for n in range(len(path))}

    def of_items(self, column: FieldColumn, record: Record) -> list[FieldColumn]:
        """For a list of records. Their paths start at an item, and may be given from the top."""
        if column.dotted not in self._of_items:
            self._of_items[column.dotted] = [
                replace(each, paths=tuple(_below(path, column.paths) for path in each.paths))
                for each in self._columns(record, f"{column.dotted}.")
            ]
        return self._of_items[column.dotted]

    def _columns(self, record: Record, prefix: str) -> list[FieldColumn]:
        fields = record.fields.values()
        taken = {folded(name) for field in fields for name in field.headings}
        return [self._column(field, prefix, field.headings, taken) for field in fields]

    def _column(
        self, field: Field, prefix: str, usual: Sequence[str], taken: set[str] | None = None
    ) -> FieldColumn:
        dotted = prefix + field.name
        if given := self._given.get(dotted):
            usual = [given.value.strip()] if isinstance(given.value, str) else []
        paths = tuple(dict.fromkeys(usual))
        parts = []
        # A sheet has "Speed Walk", or just "Walk", for what JSON nests.
        for inner in field.type.fields.values() if isinstance(field.type, Record) and paths else ():
            names = inner.headings
            within = [f"{path}{mark}{name}" for mark in ". " for path in paths for name in names]
            bare = [name for name in names if taken is not None and folded(name) not in taken]
            parts.append(self._column(inner, f"{dotted}.", [*within, *bare]))
        return FieldColumn(field, dotted, paths, given, tuple(parts))


def _below(path: str, tops: Sequence[str]) -> str:
    return next((path[len(top) + 1 :] for top in tops if path.startswith(f"{top}.")), path)


def _check_key(record: Record, dotted: str, path: Node) -> None:
    path.text()
    inner: Record | None = record
    for name in () if dotted in _EXTRAS else dotted.split("."):
        if inner is None:
            fail(path.key_where, f'"{dotted.rpartition("." + name)[0]}" has no fields of its own')
        if name not in inner.fields:
            _refuse_key(inner, name, path)
        inner = inner.fields[name].type.inner_record


def _refuse_key(record: Record, name: str, path: Node) -> NoReturn:
    message = f'"{name}" is not a field of "{record.name}"'
    if name in record.broken:
        raise RulewrightError
    if name in record.all_fields:
        message, fix = f'"{name}" is worked out, so it has no column', "Remove this line."
    elif path.value in record.fields:
        fix = f'The field comes first: write "{path.value}: {name}".'
    else:
        fix = did_you_mean(name, [*record.fields, *_EXTRAS])
    fail(path.key_where, message, fix)


def follow(node: Node, path: str) -> Node | None:
    """What a dotted path leads to. A name through a list gives a list; a number counts from 1."""
    held = unpacked(node).value
    if isinstance(held, dict):
        # A heading may have dots of its own, so the longest name is tried first.
        names = path.split(".")
        for cut in range(len(names), 0, -1):
            if found := _named(held, ".".join(names[:cut])):
                return follow(found, ".".join(names[cut:])) if names[cut:] else found
    elif isinstance(held, list):
        first, _, rest = path.partition(".")
        if first.isdecimal() and len(first) < 9:
            if not 0 < int(first) <= len(held):
                return None
            return follow(held[int(first) - 1], rest) if rest else held[int(first) - 1]
        ends = [end for item in held if (end := follow(item, path))]
        items = [i for end in ends for i in (end.value if isinstance(end.value, list) else [end])]
        return holding(node, items) if ends or not held else None
    return None


def _named(entries: dict[str, Node], name: str) -> Node | None:
    if name in entries:
        return entries[name]
    wanted = folded(name)
    return next((node for key, node in entries.items() if folded(key) == wanted), None)


def paths_in(node: Node, above: str = "") -> Iterator[str]:
    """Every path that leads somewhere, without numbers."""
    held = unpacked(node).value
    for item in held[:3] if isinstance(held, list) else ():
        yield from paths_in(item, above)
    for name, inner in held.items() if isinstance(held, dict) else ():
        yield above + name
        yield from paths_in(inner, f"{above}{name}.")


def holding(node: Node, value: str | list[Node] | dict[str, Node] | None) -> Node:
    """Another value in the same place. It counts as quoted, so no comment can cut it short."""
    return Node(value, node.source, node.line, node.column, node.end, '"')


def unpacked(node: Node) -> Node:
    """Databases and their CSV files hold a list or a mapping as JSON inside a text."""
    if isinstance(node.value, str) and (node.value[:1] in ("[", "{") or node.value == "null"):
        with suppress(RulewrightError):
            return _moved(parse_json(Source(node.source.path, node.value)), node)
    return node


def _moved(parsed: Node, to: Node) -> Node:
    if isinstance(parsed.value, dict):
        return holding(to, {name: _moved(each, to) for name, each in parsed.value.items()})
    if isinstance(parsed.value, list):
        return holding(to, [_moved(each, to) for each in parsed.value])
    return holding(to, parsed.value)
