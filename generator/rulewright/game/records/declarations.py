"""Scales, types, fields and records."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from rulewright.game import shapes
from rulewright.game.reading import check_name, known_keys, prose_in
from rulewright.game.records.inheritance import (
    CHANGEABLE,
    field_hints,
    inherited_layout,
    set_parent,
)
from rulewright.game.records.telling import read_telling
from rulewright.game.translation import original_label
from rulewright.language import types
from rulewright.language.types import Field, Record, Scale, Type
from rulewright.language.types.appearance import label_of
from rulewright.language.types.number import read_range
from rulewright.language.types.scale import read_scale
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail

# Types that were built in later give way to a game's own of the same name, which stored games have.
_RESERVED = ("number", "flag", "text")
_MEANT = {other: name for name, kind in types.BUILT_IN.items() for other in kind.mistaken_for}
_FLAG_WORDS = ("true", "false", "yes", "no", "on", "off", "")


class Declarations:
    """The types that a game names, and a reader of the fields that use them.

    The records have no defaults until `settle_defaults`, since those may name catalogues' entries.
    """

    def __init__(
        self,
        scales: Mapping[str, Node],
        records: Mapping[str, Node],
        problems: Problems,
        labels: Callable[[Iterable[str]], dict[str, str]] = lambda words: {},
    ):
        self.problems = problems
        self.declared = [*scales, *records]
        self.scales: dict[str, Scale] = {}
        self.records: dict[str, Record] = {}
        self.record_nodes = records
        # Defaults are read last, because one may hold a record that is declared further down.
        self._defaults: dict[int, tuple[Field, Node | None]] = {}
        self._open: list[Field] = []
        for name, node in scales.items():
            with problems.collecting():
                self._check_type_name(name, node)
                scale = read_scale(name, node)
                self.scales[name] = replace(scale, labels=labels(scale.words))
        for name, node in records.items():
            with problems.collecting():
                self._check_type_name(name, node)
                self.records[name] = self._record(name, node)
        for record in self.records.values():
            with problems.collecting():
                set_parent(record, self.records, records)
        for record in sorted(self.records.values(), key=lambda each: len(each.line)):
            with problems.collecting():
                self._fill(record, records[record.name].entries().get("fields"))

    def _fill(self, record: Record, node: Node | None) -> None:
        written, parent = node.entries() if node else {}, record.parent
        for name, field in parent.all_fields.items() if parent else ():
            record.all_fields[name] = own = replace(field)
            self._defaults[id(own)] = own, self._defaults[id(field)][1]
            with self.problems.collecting():
                if name in written:
                    self._change(own, written[name])
        if node:
            added = {name: each for name, each in written.items() if name not in record.all_fields}
            record.all_fields |= self._fields(node.holding(added), of_record=True)
        record.broken = {*written, *(parent.broken if parent else ())} - set(record.all_fields)
        record.fields = {name: f for name, f in record.all_fields.items() if not f.derived}
        record.derived = {name: f for name, f in record.all_fields.items() if f.derived}
        record.layout = inherited_layout(record)

    def _change(self, field: Field, node: Node) -> None:
        """What a record says of a field that it inherits."""
        keys = dict(node.section(shapes.FIELD) if isinstance(node.value, dict) else {"type": node})
        typed = {key: keys.pop(key) for key in list(keys) if key in ("type", "list", "size")}
        is_retyped = typed and (field.derived or self._type(node.holding(typed)) != field.type)
        if is_retyped or keys.keys() - CHANGEABLE or (field.derived and "default" in keys):
            message = f'"{field.name}" is inherited, so it can\'t be given another type or secrecy'
            fail(node.key_where, message, "Give it only another default, label or layout.")
        field.label = prose_in(keys, "label", field.label)
        field.untranslated = original_label(keys) or field.untranslated
        field.description = prose_in(keys, "description", field.description)
        field.layout = field_hints(field.layout, keys.get("layout"))
        field.told = read_telling(keys["told"]) if "told" in keys else field.told
        if "default" in keys:
            self._defaults[id(field)] = field, keys["default"]

    def _check_type_name(self, name: str, node: Node) -> None:
        check_name(name, node)
        if name in _RESERVED or name in self.scales:
            fail(node.key_where, f'"{name}" is the name of a type already', "Rename this one.")

    def _record(self, name: str, node: Node) -> Record:
        keys = known_keys(node, shapes.RECORD, self.problems)
        label, description = prose_in(keys, "label", label_of(name)), prose_in(keys, "description")
        layout, risks = keys.get("layout"), keys.get("risks")
        return Record(name, label, node.key_where, {}, description, layout, risks)

    def inputs(self, node: Node) -> dict[str, Field]:
        fields = self._fields(node, of_record=False)
        self.settle_defaults()
        return fields

    def _fields(self, node: Node, *, of_record: bool) -> dict[str, Field]:
        fields = {}
        for name, entry in node.entries().items():
            with self.problems.collecting():
                check_name(name, entry, after_dot=of_record)
                fields[name] = self._field(name, entry, of_record)
        return fields

    def _field(self, name: str, node: Node, of_record: bool) -> Field:
        keys = node.value if isinstance(node.value, dict) else {}
        # A derived field's type is that of its expression, once that is compiled.
        kind = self._derived_type(node, of_record) if "is" in keys else self._type(node)
        field = Field(name, kind, prose_in(keys, "label", label_of(name)), node.key_where)
        field.description, field.layout = prose_in(keys, "description"), keys.get("layout")
        field.derived, field.untranslated = keys.get("is"), original_label(keys)
        with self.problems.collecting():
            field.told = read_telling(keys.get("told"), of_record=of_record)
        if secret := keys.get("secret"):
            if not of_record:
                fail(secret.key_where, "only a record's field can be secret, not a rule's input")
            field.secret = secret.flag() if secret.text().lower() in _FLAG_WORDS else secret
        if known := keys.get("owner_knows"):
            field.owner_knows = known.flag()
            if field.owner_knows and not secret:
                fix = 'Add "secret: true", to keep it from the other players.'
                fail(known.key_where, '"owner_knows" does not make a field secret', fix)
        self._defaults[id(field)] = field, keys.get("default")
        return field

    def _derived_type(self, node: Node, of_record: bool) -> Type:
        keys = node.section(shapes.FIELD)
        if not of_record:
            message = "only a record's field can be derived, not a rule's input"
            fail(keys["is"].key_where, message, "Work it out in a step.")
        if other := next((key for key in ("type", "list", "size", "default") if key in keys), None):
            fail(keys[other].key_where, f'a derived field takes no "{other}"', "Remove it.")
        return types.Mixed()

    def _type(self, node: Node) -> Type:
        if isinstance(node.value, dict):
            return self._long_type(node)
        if isinstance(node.value, list):
            fix = 'Write {list: TYPE}. For a choice of words, name them under "scales".'
            node.fail("a type can't be written as a list", fix)
        name = node.text().strip()
        named: dict[str, Type] = {**types.BUILT_IN, **self.scales, **self.records}
        if kind := named.get(name) or read_range(node):
            return kind
        if name in self.declared:
            raise RulewrightError
        if dashed := re.fullmatch(r"(-?\d+)\s*(?:[-–]|to|\.{3})\s*(\d+)", name):
            fix = f"Write a range with two dots: {dashed[1]}..{dashed[2]}."
        elif name.isdigit():
            fix = f"Give a range and a default, such as {{type: 0.., default: {name}}}."
        else:
            fix = did_you_mean(_MEANT.get(name, name), named)
        node.fail(f'"{name}" is not a type' if name else "this needs a type", fix)

    def _long_type(self, node: Node) -> Type:
        keys = node.section(shapes.FIELD)
        if ("type" in keys) == ("list" in keys):
            fail(node.key_where, 'this needs either "type" or "list"')
        if "type" in keys:
            if "size" in keys:
                fail(keys["size"].key_where, "only a list has a size")
            return self._type(keys["type"])
        size = types.Number(0)
        if sized := keys.get("size"):
            size = read_range(sized) or types.Number(sized.whole(), sized.whole())
        item = self._type(keys["list"])
        if isinstance(item, types.Roster):
            keys["list"].fail("a list can't hold lists of records", "Put a record in between.")
        return types.Roster(item, size) if isinstance(item, Record) else types.ListOf(item, size)

    def settle_defaults(self) -> None:
        while self._defaults:
            self._settle(next(iter(self._defaults.values()))[0])

    def settle(self, record: Record) -> None:
        """The defaults of one record, and of all that can be inside it."""
        for name, _ in sorted(types.fields_within(record)):
            for field in self.records[name].fields.values():
                if id(field) in self._defaults:
                    self._settle(field)

    def _settle(self, field: Field) -> None:
        if any(field is each for each in self._open) and isinstance(field.type, Record):
            message = f'"{field.name}" puts a "{field.type.name}" inside itself, without end'
            self.problems.error(field.where, message, "Make it a list, or text that names one.")
        if id(field) not in self._defaults:
            return
        node, kind = self._defaults.pop(id(field))[1], field.type
        # A list that starts empty needs none of its record's defaults.
        if (record := kind.inner_record) and (node or kind is record):
            self._open.append(field)
            for inner in record.fields.values():
                self._settle(inner)
            self._open.pop()
        with self.problems.collecting():
            given = node and node.value is not None
            field.default_node = node if given else None
            field.default = kind.read(node, self.problems) if node and given else kind.blank
