"""A rule's inputs as authors give them: by name, or a record's fields by dotted name."""

from collections.abc import Iterator, Mapping

from rulewright.language import types
from rulewright.language.errors import Fault
from rulewright.language.instructions import Procedure
from rulewright.language.types import Field
from rulewright.language.types.base import structured
from rulewright.language.types.catalogue import catalogue_named, references_in
from rulewright.language.types.lists import Listing
from rulewright.language.types.records import LIKE
from rulewright.language.values import Data, Span
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail


def field_at(rule: Procedure, dotted: str, where: Location | None) -> Field:
    """An entry of a list of records is a step of the path too, as in hero.bonds.tobin.rating."""
    first, *rest = dotted.split(".")
    if first not in rule.inputs:
        known = [name for name, _ in leaves(rule.inputs) if name.endswith(f".{first}")]
        fix = did_you_mean(known[0] if known else first, known or rule.inputs)
        fail(where, f'"{first}" is not an input of "{rule.name}"', fix or "It takes none.")
    field = rule.inputs[first]
    for name in rest:
        kind = field.type
        if isinstance(kind, types.Roster):
            field = Field(name, kind.record, field.label, field.where)
        elif not isinstance(kind, types.Record):
            fail(where, f'"{field.name}" is not a record, so it has no "{name}"')
        elif name not in kind.fields:
            kind.refuse_derived(name, where)
            fix = did_you_mean(name, kind.fields)
            fail(where, f'"{name}" is not a field of "{kind.name}"', fix)
        else:
            field = kind.fields[name]
    return field


def leaves(fields: Mapping[str, Field], prefix: str = "") -> Iterator[tuple[str, Field]]:
    """Each input or field that is not itself a record, by dotted name."""
    for name, field in fields.items():
        if isinstance(field.type, types.Record):
            yield from leaves(field.type.fields, f"{prefix}{name}.")
        else:
            yield prefix + name, field


def flattened(rule: Procedure, given: Mapping[str, Node]) -> dict[str, Node]:
    """Turns `bond: {rating: 12}` into `bond.rating: 12`."""
    flat = {}
    for dotted, node in given.items():
        kind = field_at(rule, dotted, node.key_where).type
        if not isinstance(kind, types.Record) or not _is_mapping(node):
            flat[dotted] = node
        else:
            entries = dict((node := structured(node)).entries())
            if kind.likeness(node):
                flat[dotted] = node.holding({LIKE: entries.pop(LIKE)})
            flat |= flattened(rule, {f"{dotted}.{name}": each for name, each in entries.items()})
    return flat


def _is_mapping(node: Node) -> bool:
    return isinstance(node.value, dict) or (node.style == "typed" and node.text().startswith("{"))


def read_inputs(rule: Procedure, given: Mapping[str, Node]) -> dict[str, Data]:
    problems, inputs = Problems(), dict[str, Data]()
    for name, node in given.items():
        with problems.collecting():
            for dotted, part in flattened(rule, {name: node}).items():
                field = field_at(rule, dotted, part.key_where)
                _check_public(part, field)
                if named := _entry_in(part, field):
                    inputs[dotted] = named[0].named_entry(named[1], is_like=named[1] is not part)
                    continue
                if isinstance(field.type, types.Record) and isinstance(part.value, str):
                    example = next(leaves(field.type.fields, f"{dotted}."), (dotted,))[0]
                    fix = f"Give its fields, such as {example}{_or_an_entry(field.type)}."
                    part.fail(f'"{dotted}" is a record', fix)
                with problems.collecting():
                    inputs[dotted] = _read(part, field, problems)
    problems.raise_errors()
    return inputs


def names_an_entry(node: Node, kind: types.Type) -> bool:
    """Whether the text that stands for a record, or a list of them, starts with a catalogue."""
    return bool(kind.inner_record and catalogue_named(node, kind.inner_record.catalogues))


def _entry_in(node: Node, field: Field) -> tuple[types.Record, Node] | None:
    """The node that names an entry, where that is all that is said of a record."""
    if not isinstance(kind := field.type, types.Record):
        return None
    if (like := kind.likeness(node)) and len(node.entries()) == 1:
        return kind, like
    return (kind, node) if names_an_entry(node, kind) else None


def _check_public(node: Node, field: Field) -> None:
    if record := field.type.inner_record:
        for catalogue, id_, named in references_in(node, record.catalogues):
            catalogue.check_public(id_, named.where)


def _or_an_entry(record: types.Record) -> str:
    fitting = (c for c in record.catalogues.values() if record.accepts(c.record) and c.listed)
    return next((f", or an entry, such as {c.name}.{c.listed[0]}" for c in fitting), "")


def _read(node: Node, field: Field, problems: Problems) -> Data:
    if node.value is None and field.default is not None:
        return field.default
    return field.type.read(node, problems)


def choices(field: Field, node: Node | None, where: Location) -> list[Data]:
    """The values that `node` names: one, a list or a range. With no node, the whole type."""
    kind = field.type
    if node is None or node.value is None:
        if (every := kind.every) is None:
            fix = f"Say which to use, such as {{{field.name}: 1..5}} or {{{field.name}: [a, b]}}."
            fail(where, f'"{field.name}" has no end of possible values', fix)
        try:
            return list(Span(every[0], every[-1]).numbers() if isinstance(every, range) else every)
        except Fault as fault:
            raise fault.at(where) from None
    _check_public(node, field)
    items = node.value if isinstance(node.value, list) else [node]
    if (named := [_entry_in(item, field) for item in items]) and all(named):
        return [
            entry
            for item, (record, text) in zip(items, filter(None, named), strict=True)
            for entry in record.named_entries(text, is_like=text is not item).values()
        ]
    if spanned := _spanned(kind, node):
        return spanned
    several = isinstance(node.value, list)
    if isinstance(kind, Listing) and isinstance(node.value, list):
        several = bool(node.value) and all(not isinstance(i.value, str) for i in node.value)
    nodes = node.items() if several else [node]
    if not nodes:
        node.fail("this list of choices is empty")
    found: list[Data] = []
    problems = Problems()
    for item in nodes:
        with problems.collecting():
            found += _spanned(kind, item) or [kind.read(item, problems)]
    if problems.errors:
        raise RulewrightError(*problems.errors)
    return list(dict.fromkeys(found))


def _spanned(kind: types.Type, node: Node) -> list[Data]:
    is_range = isinstance(node.value, str) and ".." in node.value
    return list(kind.read_between(node) or ()) if is_range else []
