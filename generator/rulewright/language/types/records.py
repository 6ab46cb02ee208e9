"""Records, their fields, and lists of records."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import TYPE_CHECKING

from rulewright.language.types.appearance import Wording
from rulewright.language.types.base import Clues, Container, RecordAt, ValueType, listed, structured
from rulewright.language.types.catalogue import Catalogue, catalogue_named, entries_named
from rulewright.language.types.lists import ANY_SIZE, Listing
from rulewright.language.types.number import Number
from rulewright.language.values import Data, Entries, NamedEntry, free_id
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail

if TYPE_CHECKING:
    from rulewright.language.types import Type

# `check` varies lists of records inside each other no deeper than this.
_DEEPEST = 2
LIKE = "like"


@dataclass(frozen=True)
class Telling:
    """An author's sentences for a rise or gain, and a fall or loss. An empty one is left out."""

    up: str | None = None
    down: str | None = None

    @property
    def is_never(self) -> bool:
        return self.up == self.down == ""


@dataclass(eq=False)
class Field:
    """A record's field or a rule's input. With `default` None, it must be given."""

    name: str
    type: Type
    label: str
    where: Location
    default: Data | None = None
    description: str = ""
    # A node is a condition on the record's other fields.
    secret: bool | Node = False
    # Whether the cast member who holds it knows it even while it is secret.
    owner_knows: bool = False
    layout: Node | None = None
    # The expression of a derived field.
    derived: Node | None = None
    told: Telling = field(default_factory=Telling)
    # The default as it was written, which may name secret entries.
    default_node: Node | None = field(default=None, repr=False)
    # An inherited field is equal to the first of its line, whatever its label and default.
    identity: object = field(default_factory=object, repr=False)
    # The label that a translation replaced.
    untranslated: str = ""

    @property
    def headings(self) -> list[str]:
        """What a file may call its column."""
        return list(filter(None, (self.name, self.untranslated, self.label)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Field) and other.identity is self.identity

    def __hash__(self) -> int:
        return id(self.identity)

    def any_value(self) -> Data:
        return self.type.any_value(self.default)


@dataclass(eq=False)
class Record(Container):
    """A kind of record. One of them is held as `Entries`, with its stored `fields` by name."""

    name: str
    label: str
    where: Location
    fields: dict[str, Field] = field(default_factory=dict, repr=False)
    description: str = ""
    layout: Node | None = None
    # What a campaign's recap gives the odds of.
    risks: Node | None = None
    # Fields whose problems are reported already.
    broken: set[str] = field(default_factory=set, repr=False)
    # Stored and derived, in the order of declaration.
    all_fields: dict[str, Field] = field(default_factory=dict, repr=False)
    derived: dict[str, Field] = field(default_factory=dict, repr=False)
    parent: Record | None = None
    is_extended: bool = False
    # All of the game's, whose entries may be written in place of a record.
    catalogues: Mapping[str, Catalogue] = field(default_factory=dict, repr=False)

    part_noun = "field"
    has_odds = False

    @property
    def line(self) -> tuple[Record, ...]:
        """Itself, the record that it extends, and so on."""
        return (self, *self.parent.line) if self.parent else (self,)

    def narrowed(self, value: Entries) -> Entries:
        """Without the fields that a record which extends this one has added."""
        return Entries((name, value[name]) for name in self.fields if name in value)

    def refuse_derived(self, name: str, where: Location | None) -> None:
        if own := self.derived.get(name):
            message = f'"{name}" is worked out from other fields, so it can\'t be given or set'
            fail(where, message, f"Change the fields that it reads, at {own.where}.")

    def likeness(self, node: Node) -> Node | None:
        """The `like` of a record that is written out, unless that is one of its own fields."""
        is_free = isinstance(node.value, dict) and LIKE not in self.all_fields
        return node.entries().get(LIKE) if is_free and self.catalogues else None

    def named_entries(self, node: Node, *, is_like: bool = False) -> dict[str, NamedEntry]:
        """What `beasts` or `beasts.wolf` names. Only with `like` may they lack some fields."""
        catalogue = catalogue_named(node, self.catalogues)
        if not catalogue:
            name = node.text().partition(".")[0]
            fix = f"Name an entry, as in CATALOGUE.ID. {did_you_mean(name, self.catalogues)}"
            node.fail(f'"{name}" is not a catalogue', fix)
        theirs = catalogue.record
        is_akin = not set(self.line).isdisjoint(theirs.line)
        if not (self.accepts(theirs) or (is_like and is_akin)):
            fix = f"To start from one, write {{like: {node.text()}}}." if is_akin else ""
            node.fail(f'"{catalogue.name}" holds "{theirs.name}" records, not "{self.name}"', fix)
        shared = [name for name, own in self.fields.items() if theirs.fields.get(name) == own]
        return {
            id_: NamedEntry(
                {n: catalogue.entries[id_][n] for n in shared}, f"{catalogue.name}.{id_}"
            )
            for id_ in entries_named(node, catalogue)
        }

    def named_entry(self, node: Node, *, is_like: bool = False) -> NamedEntry:
        found = self.named_entries(node, is_like=is_like)
        if "." not in node.text():
            example = f"{node.text()}.{next(iter(found), 'ID')}"
            node.fail("this is a whole catalogue", f"Name one entry, such as {example}.")
        return next(iter(found.values()))

    @property
    def noun(self) -> str:
        return f'a "{self.name}" record'

    @property
    def declaration(self) -> str:
        return self.name

    @property
    def blank(self) -> Entries | None:
        defaults = {n: each.default for n, each in self.fields.items() if each.default is not None}
        return Entries(defaults) if len(defaults) == len(self.fields) else None

    def read(self, node: Node, problems: Problems) -> Entries:
        if catalogue_named(node, self.catalogues):
            return Entries(self.named_entry(node))
        node = structured(node, "{}")
        entries, fields, like = node.entries(), self.fields, self.likeness(node)
        taken = self.named_entry(like, is_like=True) if like else Entries()
        unknown = [
            name for name, each in entries.items() if name not in fields and each is not like
        ]
        for name in unknown:
            self.refuse_derived(name, entries[name].key_where)
            problems.add(node.unknown_key(name, f'a field of "{self.name}"', list(fields)))
        found = Entries()
        for name, own in fields.items():
            entry = entries.get(name)
            try:
                if entry and entry.value is not None:
                    found[name] = own.type.read(entry, problems)
                elif name in taken:
                    found[name] = taken[name]
                elif own.default is not None and not own.type.misfit(own.default):
                    found[name] = own.default
                elif not unknown:
                    fix = f"It takes {own.type.takes}."
                    fail(node.key_where, f'this "{self.name}" needs "{name}"', fix)
            except RulewrightError as error:
                problems.add(*error.problems)
        if unknown or len(found) < len(fields):
            raise RulewrightError
        return found

    def part(self, key: str) -> Type:
        return self.fields[key].type

    @property
    def inner_record(self) -> Record:
        return self

    def records_in(self, value: Data, path: tuple[str, ...] = ()) -> Iterator[RecordAt]:
        assert isinstance(value, Entries)
        yield path, self, value
        for name, own in self.fields.items():
            if own.type.inner_record and name in value:
                yield from own.type.records_in(value[name], (*path, name))

    def _accepts(self, found: ValueType) -> bool:
        return found is self or (isinstance(found, Record) and self in found.line)

    @property
    def plainest(self) -> Entries:
        return Entries((name, own.any_value()) for name, own in self.fields.items())

    def at_edge(self, end: int, clues: Clues, longest: int, depth: int) -> Entries:
        """With each field that the rule reads at the first (0) or last (-1) of its trials."""
        found = Entries()
        for name, own in self.fields.items():
            if isinstance(own.type, Record):
                found[name] = own.type.at_edge(end, clues, longest, depth)
            elif clues.reads(own):
                found[name] = own.type.trials(clues, longest, depth)[end]
            else:
                found[name] = own.any_value()
        return found

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterator[Data]:
        columns = [
            own.type.in_round(clues, _inner_round(own, round_), most)
            if clues.reads(own) and round_ > 0
            else [own.any_value()]
            for own in self.fields.values()
        ]
        return (Entries(zip(self.fields, each, strict=True)) for each in product(*columns))

    def is_covered(self, clues: Clues, round_: int, within: tuple[ValueType, ...] = ()) -> bool:
        return self not in within and all(
            own.type.is_covered(clues, _inner_round(own, round_), (*within, self))
            for own in filter(clues.reads, self.fields.values())
        )

    def smaller(self, value: Data) -> Iterator[Data]:
        assert isinstance(value, Entries)
        for name, own in self.fields.items():
            yield from (value.put((name,), each) for each in own.type.smaller(value[name]))

    @property
    def naming_field(self) -> str | None:
        """A record goes by its first text field that is never secret."""
        return next((f.name for f in self.fields.values() if f.type.is_name and not f.secret), None)

    def name_in(self, value: object) -> str:
        return str(value.get(self.naming_field, "")) if isinstance(value, dict) else ""

    def shown(self, value: object, wording: Wording) -> str:
        if not isinstance(value, dict):
            return super().shown(value, wording)
        pairs = (
            wording.phrase("figure.pair", name=own.label, value=own.type.shown(value[n], wording))
            for n, own in self.fields.items()
            if n in value and value[n] != own.default and not own.secret
        )
        return self.name_in(value) or ", ".join(pairs) or self.label

    @property
    def forms(self) -> list[str]:
        return []


def _inner_round(own: Field, round_: int) -> int:
    """A record may hold lists of its own kind, so what is inside lags a round behind."""
    return round_ - isinstance(own.type, Roster)


@dataclass(frozen=True)
class Roster(Listing):
    """A list of records, held as `Entries` by id."""

    record: Record
    size: Number = ANY_SIZE

    part_noun = "entry"
    has_odds = False

    @property
    def member(self) -> Record:
        return self.record

    @property
    def noun(self) -> str:
        return f'a list of "{self.record.name}" records'

    @property
    def blank(self) -> Entries:
        return Entries()

    def read(self, node: Node, problems: Problems) -> Entries:
        parsed = structured(node, "{}") if not self._names_entries(node) else node
        if self._names_entries(parsed):
            return self._checked(self._named(parsed), node)
        if isinstance(parsed.value, list) and parsed.value:
            fix = 'Give each one a short id in place of its "- ", as in  tobin: {...}.'
            parsed.fail("a list of records is written as a mapping by id", fix)
        entries = {} if parsed.value == [] else parsed.entries()
        found = Entries()
        for id_, entry in entries.items():
            with problems.collecting():
                found[id_] = self.record.read(entry, problems)
        if len(found) < len(entries):
            raise RulewrightError
        return self._checked(found, node)

    def _names_entries(self, node: Node) -> bool:
        first = node.value[0] if isinstance(node.value, list) and node.value else node
        return catalogue_named(first, self.record.catalogues) is not None

    def _named(self, node: Node) -> Entries:
        """A catalogue, an entry, or a list of those. Each keeps its id, numbered if it repeats."""
        found = Entries()
        node = structured(node)
        for item in node.value if isinstance(node.value, list) else [node]:
            entries = self.record.named_entries(item)
            catalogue = catalogue_named(item, self.record.catalogues)
            assert catalogue
            for id_ in entries_named(item, catalogue):
                found[free_id(id_, found)] = Entries(entries[id_])
        return found

    def without(self, value: Data, key: str) -> Entries:
        assert isinstance(value, Entries)
        return value.put((key,), None)

    @property
    def inner_record(self) -> Record:
        return self.record

    def records_in(self, value: Data, path: tuple[str, ...] = ()) -> Iterator[RecordAt]:
        for id_, entry in self.parts_of(value).items():
            yield from self.record.records_in(entry, (*path, id_))

    def _accepts(self, found: ValueType) -> bool:
        return isinstance(found, Roster) and self.record.accepts(found.record)

    @property
    def plainest(self) -> Entries:
        return Entries((id_, self.record.plainest) for id_ in _ids(self.size.low or 0))

    def _edges(self, clues: Clues, longest: int, depth: int) -> Sequence[Data]:
        if depth >= _DEEPEST:
            return [self.plainest]
        ends = [self.record.at_edge(end, clues, longest, depth + 1) for end in (0, -1)]
        lengths = self._edge_lengths(longest)
        return [Entries((id_, end) for id_ in _ids(n)) for n in lengths for end in ends]

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterator[Data]:
        records = self.record.in_round(clues, round_, most)
        named = clues.words if clues.ids_matter else []
        for length in self.reach(round_):
            for ids in combinations(dict.fromkeys([*_ids(length), *named]), length):
                for each in product(records, repeat=length):
                    yield Entries(zip(ids, each, strict=True))

    def is_covered(self, clues: Clues, round_: int, within: tuple[ValueType, ...] = ()) -> bool:
        return not clues.ids_matter and super().is_covered(clues, round_, within)

    def smaller(self, value: Data) -> Iterator[Data]:
        assert isinstance(value, Entries)
        if len(value) - 1 in self.size.span:
            yield from (value.put((id_,), None) for id_ in reversed(value))
        for id_, old in value.items():
            yield from (value.put((id_,), each) for each in self.record.smaller(old))

    def shown(self, value: object, wording: Wording) -> str:
        if not isinstance(value, dict):
            return super().shown(value, wording)
        names = (self.record.name_in(entry) or str(id_) for id_, entry in value.items())
        return listed(names, wording)

    @property
    def forms(self) -> list[str]:
        return ["table", "panels"]


def _ids(count: int) -> list[str]:
    """a to z, and then 27 onward."""
    return [chr(ord("a") + n) if n < 26 else str(n + 1) for n in range(count)]


def fields_within(kind: Type) -> set[tuple[str, str]]:
    """(record, field) for everything that a record or a list of them holds, at any depth."""
    found: set[tuple[str, str]] = set()
    waiting = [kind]
    while waiting:
        if record := waiting.pop().inner_record:
            for name, inner in record.fields.items():
                if (record.name, name) not in found:
                    found.add((record.name, name))
                    waiting.append(inner.type)
    return found
