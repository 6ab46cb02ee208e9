"""A catalogue that is read from a file, as if its entries were written under `items`."""

from collections.abc import Iterable

from rulewright.game.catalogues.entry import ReadEntry
from rulewright.language.types import Record
from rulewright.language.values import Data, Entries, WrittenFraction, as_text
from rulewright.source.nodes import Node
from rulewright.support.locations import Source

_ABOUT_THE_FILE = ("from", "sheet", "body", "columns")


def inlined(catalogue: Node, record: Record, entries: Iterable[ReadEntry]) -> Node:
    if "from" not in catalogue.entries():
        return catalogue
    items = {}
    for entry in entries:
        given = {n: each for n, each in entry.fields.items() if each != record.fields[n].default}
        mark = {"secret": True} if entry.is_secret else {}
        items[entry.id] = _node(Entries(given | mark), catalogue.source)
    keys = {key: node for key, node in catalogue.entries().items() if key not in _ABOUT_THE_FILE}
    return Node(keys | {"items": Node(items, catalogue.source)}, catalogue.source)


def _node(value: Data, source: Source) -> Node:
    if isinstance(value, Entries):
        return Node({key: _node(each, source) for key, each in value.items()}, source, style="{")
    if isinstance(value, tuple):
        return Node([_node(each, source) for each in value], source, style="[")
    return Node(value.text if isinstance(value, WrittenFraction) else as_text(value), source)
