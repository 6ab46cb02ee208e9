"""What a record takes from the one that it extends."""

from collections.abc import Mapping

from rulewright.language.types import Record
from rulewright.source.nodes import Node
from rulewright.support.problems import did_you_mean, fail

# What a record may change about a field that it inherits.
CHANGEABLE = {"default", "label", "layout", "description", "told"}


def set_parent(record: Record, records: Mapping[str, Record], nodes: Mapping[str, Node]) -> None:
    node = nodes[record.name].entries().get("extends")
    if not node:
        return
    name = node.text().strip()
    if name not in nodes:
        others = [other for other in records if other != record.name]
        node.fail(f'"{name}" is not a record', did_you_mean(name, others))
    if (parent := records.get(name)) and record in parent.line:
        circle = " → ".join(each.name for each in (record, *parent.line))
        fail(node.where, f"a record may not extend itself: {circle}")
    if parent:
        record.parent, parent.is_extended = parent, True


def inherited_layout(record: Record) -> Node | None:
    """The parent's hints under its own. Whether it has a sheet is each record's own affair."""
    parent, own = record.parent, record.layout
    if not (parent and parent.layout and isinstance(parent.layout.value, dict)):
        return own
    hints = {key: node for key, node in parent.layout.value.items() if key != "sheet"}
    if (shown := hints.get("show")) and isinstance(shown.value, list):
        added = [
            field for name, field in record.all_fields.items() if name not in parent.all_fields
        ]
        names = [Node(f.name, f.where.source, f.where.line, f.where.column) for f in added]
        hints["show"] = Node([*shown.value, *names], shown.source, shown.line, shown.column)
    return (own or parent.layout).holding(hints | (own.entries() if own else {}))


def field_hints(inherited: Node | None, own: Node | None) -> Node | None:
    """An inherited field's hints under its own. One that is left empty is taken away."""
    if not (inherited and own and isinstance(inherited.value, dict)):
        return own or inherited
    hints = inherited.value | own.entries()
    dropped = {key for key in inherited.value if hints[key].value is None}
    return own.holding({key: node for key, node in hints.items() if key not in dropped})
