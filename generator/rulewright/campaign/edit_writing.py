"""A change to the cast as it is typed, and the event that says it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulewright.campaign.file.reading import Event, Kind
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import happen
from rulewright.campaign.secrets.marks import SECRET
from rulewright.game.inputs import names_an_entry
from rulewright.language.types import Container, ListOf, Record, Roster, Type
from rulewright.language.types.base import structured
from rulewright.language.types.records import LIKE
from rulewright.language.values import as_entries, free_id
from rulewright.source.nodes import Node, Plain
from rulewright.source.secrecy import Secrecy
from rulewright.support.problems import fail

Verb = Literal["add", "set", "remove", "retire", "unretire", "reveal", "hide"]


@dataclass(frozen=True)
class TypedEdit:
    verb: Verb
    # By path. A node whose key is the path holds what follows its "=", or None.
    values: dict[str, Node]
    # Of the last of them, by dotted name.
    fields: dict[str, Node] = field(default_factory=dict)
    # Whom a secret is revealed to, or not hidden from.
    knowers: tuple[str, ...] = ()


def resolve_edit(cast: Cast, edit: TypedEdit, secret: Secrecy = False) -> dict[str, object]:
    """Makes the change to the cast, and gives its event's keys. `secret` hides what it adds."""
    first = next(iter(edit.values.values()))
    kind: Kind
    match edit.verb:
        case "add":
            kind, body = "add", first.holding(dict(_added(cast, edit, secret)))
        case "set":
            kind, body = "set", first.holding(dict(_new_values(cast, edit)))
        case "reveal" | "hide":
            marks = (_mark(cast, path, node, edit) for path, node in edit.values.items())
            kind, body = "set", first.holding(dict(marks))
        case _:
            paths = [node.key or node for node in edit.values.values()]
            kind, body = edit.verb, Node(paths, first.source) if paths[1:] else paths[0]
    happen(cast, Event(kind, first, {kind: body}))
    return {kind: written(body)}


def written(node: Node) -> Plain:
    """A key with no value says no more than its absence."""
    if isinstance(node.value, dict):
        return {key: written(each) for key, each in node.value.items() if each.value is not None}
    return [written(each) for each in node.value] if isinstance(node.value, list) else node.value


def _with_fields(edit: TypedEdit) -> list[tuple[str, Node, dict[str, Node]]]:
    *others, last = edit.values.items()
    return [*((path, node, {}) for path, node in others), (*last, edit.fields)]


def _added(cast: Cast, edit: TypedEdit, secret: Secrecy) -> list[tuple[str, Node]]:
    found: list[tuple[str, Node]] = []
    for path, node, fields in _with_fields(edit):
        if "." not in path:
            node = _record(node, fields)
            kind: Type = cast.record_of(path, node)[0]
        else:
            place = cast.find(path, node.key_where, new=True)
            kind = place.type
            if isinstance(kind, Roster) and names_an_entry(node, kind) and "." in node.text():
                taken = [*as_entries(cast.at(place.link)), *(p[len(path) + 1 :] for p, _ in found)]
                path += "." + free_id(node.text().strip().partition(".")[2], taken)
                kind = kind.record
            if isinstance(kind, Record):
                node = _record(node, fields)
            elif isinstance(kind, ListOf):
                _need_value(path, node, fields)
                is_one = node.style == "typed" and not node.text().startswith("[")
                kind = kind.item if is_one else kind
        if secret and isinstance(kind, Record) and ("." not in path or SECRET not in kind.fields):
            entries = node.entries()
            node = node.holding(entries | {SECRET: entries.get(SECRET) or _as_node(secret, node)})
        node = by_type(node, kind)
        found.append((path, node))
    return found


def _new_values(cast: Cast, edit: TypedEdit) -> list[tuple[str, Node]]:
    given = dict(edit.values)
    last = next(reversed(given))
    if given[last].value is None and edit.fields:
        del given[last]
        given |= {f"{last}.{name}": node for name, node in edit.fields.items()}
    else:
        given |= edit.fields
    found = []
    for path, node in given.items():
        _need_value(path, node, {})
        sign = {"+": 1, "-": -1}.get(path[-1:], 0)
        path = path[: -1 if sign else None].strip()
        place = cast.find(path, node.key_where, mark=True)
        if sign:
            now = None if place.is_mark or isinstance(place.holder, ListOf) else cast.at(place.link)
            if type(now) is not int:
                fail(node.key_where, f"{path} is no whole number", 'Give its new value, with "=".')
            node = _retyped(node, str(now + sign * node.whole()))
        found.append((path, by_type(node, None if place.is_mark else place.type)))
    return found


def _need_value(path: str, node: Node, fields: Mapping[str, Node]) -> None:
    if node.value is None:
        node.fail(f"{path} needs a value", f"Write {path}=VALUE.")
    for name, each in fields.items():
        fail(each.key_where, f'{path} holds no records, so nothing there has a "{name}"')


def _mark(cast: Cast, path: str, node: Node, edit: TypedEdit) -> tuple[str, Node]:
    """Those who are in on a secret stay so, until it is hidden again."""
    place = cast.locate(path, node.key_where)
    if not isinstance(place.type, Record):
        fix = 'A field is secret by the rules: see "secret" among its keys there.'
        node.fail(f"{path} is no cast member or entry, so it can't be hidden or revealed", fix)
    if SECRET in place.type.fields:
        message = f'"{place.type.name}" has a field called secret, so {path} has no other'
        node.fail(message, "Give that field another name in the rules.")
    secrecy: Secrecy = edit.knowers or True
    if edit.verb == "reveal":
        if place.link not in cast.secret:
            hidden = ", ".join(sorted(".".join(each) for each in cast.secret))
            node.fail(f"{path} is not secret", hidden and f"These are: {hidden}.")
        known = (*cast.knowers.get(place.link, ()), *edit.knowers)
        secrecy = bool(edit.knowers) and tuple(dict.fromkeys(known))
    return f"{path}.{SECRET}", _as_node(secrecy, node)


def _as_node(secrecy: Secrecy, near: Node) -> Node:
    if isinstance(secrecy, tuple):
        return Node([Node.typed(id_) for id_ in secrecy], near.source)
    return _retyped(near, str(secrecy).lower())


def _retyped(node: Node, value: str | dict[str, Node]) -> Node:
    """Another value at the same place."""
    other = Node(value, node.source, node.line, node.column, node.end)
    other.key = node.key
    return other


def _record(node: Node, fields: Mapping[str, Node]) -> Node:
    """What follows the path's "=" is the record in braces, or an entry to start from."""
    text = "{" if isinstance(node.value, dict) else node.text().strip()
    entries = structured(node).entries() if text.startswith("{") else {LIKE: node} if text else {}
    return _nested(_retyped(node, entries), fields)


def _nested(node: Node, fields: Mapping[str, Node]) -> Node:
    """The mapping with a value put in at each dotted name."""
    entries = dict(node.entries())
    for dotted, value in fields.items():
        name, dot, rest = dotted.partition(".")
        inner = entries.get(name) or _retyped(value, {})
        if dot and isinstance(inner.value, str):
            inner = _record(inner, {})
        entries[name] = _nested(inner, {rest: value}) if dot else value
    return node.holding(entries)


def by_type(node: Node, kind: Type | None) -> Node:
    """A typed value as a file would have it. Only its type can tell a text from a list."""
    if node.style == "typed":
        text = node.text().strip()
        if kind and names_an_entry(node, kind):
            return structured(node) if "," in text else node
        if isinstance(kind, Container) or (kind is None and text.startswith(("[", "{"))):
            return structured(node, "[]" if isinstance(kind, ListOf) else "{}")
    if not isinstance(node.value, dict) or not isinstance(kind, Record | Roster):
        return node
    is_known = kind.fields.__contains__ if isinstance(kind, Record) else bool
    entries = node.value.items()
    return node.holding({n: by_type(e, kind.part(n) if is_known(n) else None) for n, e in entries})
