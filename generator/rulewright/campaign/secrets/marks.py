"""The `secret` key of a member or an entry, which stands among its fields but is none of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from rulewright.campaign.file.stray_marks import resembles_secret, stray_mark, stray_warning
from rulewright.language.types import Record, Type
from rulewright.language.types.base import structured
from rulewright.language.types.catalogue import catalogue_named, entries_named
from rulewright.language.values import Data, Entries, free_id
from rulewright.source.nodes import Node
from rulewright.source.secrecy import Secrecy, read_secrecy
from rulewright.support.problems import Problem, RulewrightError

Path = tuple[str, ...]
# Who is in on each secret that anyone is in on.
Knowers = Mapping[Path, tuple[str, ...]]
SECRET = "secret"


@dataclass
class Marks:
    """What one event, or the starting cast, says of what is secret."""

    # By path into the cast.
    said: dict[Path, Secrecy] = field(default_factory=dict)
    # Of the records that are written out under `with`, by path from the input's name.
    given: dict[Path, Secrecy] = field(default_factory=dict)
    # A warning for each mark that was found inside a text.
    strays: list[Problem] = field(default_factory=list)
    # After an event's own `secret: false`, its texts are taken as they stand.
    wary: bool = True
    # Whether its rule came upon a catalogue's secret entry.
    uses_secret_entry: bool = False
    # Where its rule put a copy of one record in the place of another, whose secrecy ends there.
    replaced: set[Path] = field(default_factory=set)
    # Whether players get its note even if they get nothing else.
    shows_note: bool = False
    # The value of each `secret` key, whose ids are still to be checked.
    written: list[Node] = field(default_factory=list)

    def read(self, node: Node) -> Secrecy:
        self.written.append(node)
        return read_secrecy(node)

    def taken_from(self, node: Node, kind: Type, path: Path, found: dict[Path, Secrecy]) -> Node:
        """The value without the marks of its records, at any depth. Those go to `found`."""
        if not (record := kind.inner_record):
            self.note_stray(node, kind, path, found)
            return node
        is_list = kind is not record
        for below, is_secret in _entries_named(node, record, is_list):
            if is_secret:
                found.setdefault((*path, *below), True)
        if catalogue_named(node, record.catalogues):
            return node
        if node.style == "typed" and (is_list or node.text().startswith("{")):
            node = structured(node, "{}")
        if not isinstance(node.value, dict):
            return node
        if is_list:
            entries = node.value.items()
            return node.holding(
                {n: self.taken_from(e, record, (*path, n), found) for n, e in entries}
            )
        kept = {}
        if SECRET in node.value and SECRET not in record.fields:
            found[path] = self.read(node.value[SECRET])
        is_settled = path in found or SECRET in node.value
        for name, value in node.value.items():
            inner = record.fields[name].type if name in record.fields else None
            if inner and inner.inner_record:
                kept[name] = self.taken_from(value, inner, (*path, name), found)
            elif inner:
                kept[name] = value
                if not is_settled:
                    self.note_stray(value, inner, path, found)
            elif name != SECRET and resembles_secret(name):
                what = f'a field of "{record.name}"'
                raise RulewrightError(node.unknown_key(name, what, [*record.fields, SECRET]))
            elif name != SECRET:
                kept[name] = value
        self._note_defaults(node, record, path, found)
        return node.holding(kept)

    def _note_defaults(
        self, node: Node, record: Record, path: Path, found: dict[Path, Secrecy]
    ) -> None:
        """A field that is left out may still start with secret entries, as a whole deck does."""
        given = {name for name, value in node.entries().items() if value.value is not None}
        for name, own in record.fields.items():
            if name not in given and own.type.inner_record:
                default = own.default_node or node.holding({})
                self.taken_from(default, own.type, (*path, name), found)

    def note_stray(self, node: Node, kind: Type, owner: Path, found: dict[Path, Secrecy]) -> None:
        """A text that has swallowed a `secret: true` hides what it belongs to."""
        if self.wary and kind.holds_text:
            for text in node.value if isinstance(node.value, list) else [node]:
                if where := stray_mark(text):
                    found[owner] = True
                    self.strays.append(stray_warning(where, ".".join(owner)))


def _entries_named(node: Node, record: Record, is_list: bool) -> Iterator[tuple[Path, bool]]:
    """What is copied from a secret entry is secret, unless it says otherwise."""
    if node.style == "typed" and node.text().startswith(("{", "[")):
        node = structured(node)
    items = node.value if is_list and isinstance(node.value, list) else [node]
    taken: set[str] = set()
    for item in items if is_list else [record.likeness(node) or node]:
        if catalogue := catalogue_named(item, record.catalogues):
            for id_ in entries_named(item, catalogue):
                taken.add(own := free_id(id_, taken))
                yield (own,) if is_list else (), id_ in catalogue.secret


def within(path: Path, paths: Iterable[Path]) -> bool:
    """Whether it is one of the paths, or lies inside one."""
    return any(path[: len(other)] == other for other in paths)


def kept_from(player: str, secret: frozenset[Path], knowers: Knowers) -> frozenset[Path]:
    known = {path for path, ids in knowers.items() if player in ids}
    return secret - known if known else secret


def value_at(state: Mapping[str, Data], path: Path) -> Data | None:
    """None where there is nothing."""
    found = state.get(path[0]) if path else Entries(state)
    for key in path[1:]:
        found = found.get(key) if isinstance(found, Entries) else None
    return found


def without(state: Entries, paths: Iterable[Path]) -> Entries:
    for path in paths:
        if value_at(state, path) is not None:
            state = state.put(path, None)
    return state
