"""A public entry that names a secret one would publish a copy of it."""

from collections.abc import Iterator

from rulewright.language.types import Catalogue, Record, Type
from rulewright.language.types.catalogue import catalogue_named, entries_named
from rulewright.source.nodes import Node
from rulewright.support.problems import Problem


def borrowed_secrets(node: Node, kind: Type) -> Iterator[Problem]:
    """For a value that has been read without fault, and is not itself secret."""
    for catalogue, named in _named(node, kind):
        if id_ := next(
            (each for each in entries_named(named, catalogue) if each in catalogue.secret), None
        ):
            message = f"{catalogue.name}.{id_} is secret, and players would see it in this entry"
            yield Problem(named.where, message, "Make this entry secret too, or this field.")


def _named(node: Node, kind: Type) -> Iterator[tuple[Catalogue, Node]]:
    if not (record := kind.inner_record):
        return
    if catalogue := catalogue_named(node, record.catalogues):
        yield catalogue, node
    elif isinstance(node.value, dict) and isinstance(kind, Record):
        for name, inner in node.value.items():
            if inner is kind.likeness(node):
                yield from _named(inner, kind)
            elif (field := kind.fields.get(name)) and not field.secret:
                yield from _named(inner, field.type)
    elif isinstance(node.value, dict | list):
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _named(inner, record)
