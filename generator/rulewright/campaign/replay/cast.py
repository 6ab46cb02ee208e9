"""The cast as it stands at one point of a replay, and paths into it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulewright.campaign.file.shapes import MEMBER
from rulewright.campaign.past.old_rules import NextRules
from rulewright.campaign.replay import retiring
from rulewright.campaign.secrets.marks import SECRET, Knowers, Marks, Path, value_at
from rulewright.engine.conditions import unmet
from rulewright.game.model import Ruleset
from rulewright.language.types import Container, Flag, ListOf, Record, Roster, Type, describe
from rulewright.language.types.catalogue import catalogue_named
from rulewright.language.types.records import LIKE
from rulewright.language.values import Data, Entries, Link, as_entries
from rulewright.source.nodes import FLAGS, Node
from rulewright.source.secrecy import Secrecy
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, Problems, RulewrightError, did_you_mean, fail


@dataclass(frozen=True)
class Role:
    """What stays the same about a cast member for as long as the rules do."""

    record: Record
    where: Location


@dataclass(frozen=True, slots=True)
class Place:
    """What a path names."""

    link: Link
    type: Type
    # The type of what holds it; None for a cast member.
    holder: Type | None
    # Whether it is the `secret` of a member or entry, which is not a field.
    is_mark: bool = False


@dataclass(eq=False)
class Era:
    """A part of the campaign that is played under one version of the rules."""

    game: Ruleset
    # Whether those differ from the last era's. A mark may be made ahead of an edit.
    is_new: bool = False
    # Under these rules, of everyone who has been in the cast by its end.
    records: dict[str, Record] = field(default_factory=dict)
    # What its beginning did to the records' fields, in sentences for the GM.
    remarks: list[str] = field(default_factory=list)
    # The cast as it ended. None for the era that goes on.
    last: dict[str, Entries] | None = None


class Cast:
    def __init__(self, game: Ruleset) -> None:
        # Those that have begun, and the rules of those that are to come.
        self.eras = [Era(game)]
        self.upcoming: list[NextRules] = []
        self.members: dict[str, Entries] = {}
        # Of everyone who has ever been in the cast.
        self.roles: dict[str, Role] = {}
        # The members, entries and texts that are secret now. A member stays here after leaving.
        self.secret: frozenset[Path] = frozenset()
        self.knowers: Knowers = {}
        # Those whom a secret may name, though they are yet to join.
        self.expected: list[str] = []
        # The members and entries that are out of play now. They are among `members` still.
        self.retired: frozenset[Path] = frozenset()

    @property
    def era(self) -> Era:
        return self.eras[-1]

    @property
    def game(self) -> Ruleset:
        return self.era.game

    def copy(self) -> "Cast":
        other = Cast(self.game)
        other.eras, other.upcoming = list(self.eras), self.upcoming
        other.members, other.roles, other.secret = dict(self.members), dict(self.roles), self.secret
        other.knowers, other.expected, other.retired = self.knowers, self.expected, self.retired
        return other

    def mark(self, said: Mapping[Path, Secrecy]) -> None:
        """After each change. What says nothing stays as it was, and what is gone is forgotten."""
        if said or self.secret:
            secret = frozenset(
                path
                for path in (*self.secret, *said)
                if said.get(path, True)
                if len(path) == 1 or value_at(self.members, path) is not None
            )
            self.secret = self.secret if secret == self.secret else secret
            self.knowers = {
                path: ids
                for path, ids in {**self.knowers, **said}.items()
                if isinstance(ids, tuple) and path in secret
            }

    def join(self, name: str, node: Node, marks: Marks) -> None:
        """Reads a member, who must meet the limits of their record."""
        if catalogue_named(node, self.game.catalogues):
            node = node.holding({LIKE: node})
        entries = node.entries()
        record, own_keys = self.record_of(name, node)
        if SECRET in own_keys:
            marks.said[name,] = marks.read(entries[SECRET])
        known = [*record.fields, "type", SECRET, *[LIKE] * bool(self.game.catalogues)]
        for key, value in entries.items():
            record.refuse_derived(key, value.key_where)
        if unknown := [key for key in entries if key not in known and key not in own_keys]:
            what = f'a field of "{record.name}"'
            raise RulewrightError(*(node.unknown_key(key, what, known) for key in unknown))
        fields = {key: value for key, value in entries.items() if key not in own_keys}
        bare = marks.taken_from(node.holding(fields), record, (name,), marks.said)
        earlier = self.roles.get(name, Role(record, node.key_where))
        is_as_secret = bool(marks.said.get((name,))) == ((name,) in self.secret)
        if name in self.roles and not (earlier.record is record and is_as_secret):
            message = f'"{name}" was the id of someone else, on line {earlier.where.line}'
            fail(node.key_where, message, "Choose another id.")
        member = self.read_new(bare, record)
        assert isinstance(member, Entries)
        self.members[name] = member
        self.roles[name], self.era.records[name] = earlier, record

    def read_new(self, node: Node, kind: Type) -> Data:
        """A value that enters the campaign, whose records must meet their starting limits."""
        data = read_value(node, kind)
        broken = [
            Problem(node_at(node, path).key_where, message)
            for path, record, values in kind.records_in(data)
            for message in unmet(self.game, record, values)
        ]
        if broken:
            raise RulewrightError(*broken)
        return data

    def find(self, path: str, where: Location, *, new: bool = False, mark: bool = False) -> Place:
        """What is in play. Of what is retired, only whether it is secret can change."""
        place = self.locate(path, where, new=new, mark=mark)
        if not place.is_mark:
            self.refuse_retired(place.link, where, new=new)
        return place

    def refuse_retired(self, link: Path, where: Location, *, new: bool = False) -> None:
        for path in (link[:end] for end in range(1, len(link) + 1)) if self.retired else ():
            if path in self.retired:
                dotted = ".".join(path)
                fix = f'To bring it back, put "- unretire: {dotted}" before this event, '
                fix += f"or run: rulewright play --unretire {dotted}"
                if new and path == link:
                    fail(where, f"{dotted} is retired, and keeps its id", f"Use another id.\n{fix}")
                fail(where, f"{dotted} is retired", fix)

    def locate(self, path: str, where: Location, *, new: bool = False, mark: bool = False) -> Place:
        """With `new` the path may end in an unused id, and with `mark` in a record's `secret`."""
        parts = path.strip().split(".")
        name, parts = _take(parts, self.members)
        if name not in self.members:
            gone = " any more" * (name in self.roles)
            fail(where, f'"{name}" is not in the cast{gone}', did_you_mean(name, self.members))
        link = [name]
        holder: Type | None = None
        kind: Type = self.roles[name].record
        value: Data = self.members[name]
        while parts:
            # A path ends at an item of a plain list, even one that is a list itself.
            if not isinstance(kind, Container) or isinstance(holder, ListOf):
                fail(where, f'{".".join(link)} is {describe(kind)}, which has no "{parts[0]}"')
            held = kind.parts_of(value)
            name, parts = _take(parts, held)
            if name not in held:
                if isinstance(kind, Record):
                    kind.refuse_derived(name, where)
                may_be_marked = mark and isinstance(kind, Record)
                if may_be_marked and name == SECRET and not parts:
                    return Place(Link((*link, name)), Flag(), kind, is_mark=True)
                if new and not parts and isinstance(kind, Roster):
                    return Place(Link((*link, name)), kind.record, kind)
                fix = did_you_mean(name, [*held, *[SECRET] * may_be_marked])
                fail(where, f'{".".join(link)} has no {kind.part_noun} "{name}"', fix)
            holder, kind, value = kind, kind.part(name), held[name]
            link.append(name)
        return Place(Link(link), kind, holder)

    def at(self, link: tuple[str, ...]) -> Data:
        value: Data = self.members[link[0]].at(link[1:])
        return value

    def put(self, link: tuple[str, ...], value: Data) -> None:
        self.members.update(Entries({link[0]: self.members[link[0]]}).put(link, value))

    def in_play(self, *names: str) -> Entries:
        """These members as the rules see them."""
        return Entries(
            (name, retiring.in_play(self.members[name], retiring.entries_of(name, self.retired)))
            for name in names
        )

    def update(self, playing: Entries, where: Location) -> None:
        """Takes what has become of the members that `in_play` gave."""
        for path in sorted(self.retired):
            if path[1:] and value_at(playing, path) is not None:
                self.refuse_retired(path, where, new=True)
        for name, values in playing.items():
            retired = retiring.entries_of(name, self.retired)
            self.members[name] = retiring.with_retired(values, self.members[name], retired)
        self.forget_gone()

    def forget_gone(self) -> None:
        if gone := {path for path in self.retired if value_at(self.members, path) is None}:
            self.retired -= gone

    def ids_in_play(self, link: Path) -> list[str]:
        """Of a list of records."""
        return [id_ for id_ in as_entries(self.at(link)) if (*link, id_) not in self.retired]

    def record_of(self, name: str, node: Node) -> tuple[Record, list[str]]:
        """The member's record, and those of its keys that aren't the record's fields."""
        entries, records = node.entries(), self.game.records
        key = "record" if "record" in entries and _text(entries["record"]) in records else "type"
        like = catalogue_named(entries[LIKE], self.game.catalogues) if LIKE in entries else None
        if like and (
            key not in entries or (key in like.record.fields and _text(entries[key]) not in records)
        ):
            return like.record, [SECRET] if SECRET in entries and _is_mark(
                entries[SECRET], like.record
            ) else []
        if key not in entries:
            fix = f"{MEMBER.keys['type'].description} {did_you_mean('', records)}"
            fail(node.key_where, f'the cast member "{name}" needs "type"', fix)
        chosen = entries[key].text()
        if chosen not in records:
            entries[key].fail(f'"{chosen}" is not a record', did_you_mean(chosen, records))
        record = records[chosen]
        hides = SECRET in entries and _is_mark(entries[SECRET], record)
        return record, [key, SECRET] if hides else [key]


def _is_mark(node: Node, record: Record) -> bool:
    """Where a member's record has a field called secret, what that can hold is for the field."""
    if SECRET not in record.fields:
        return True
    if isinstance(node.value, list):
        return bool(node.value) and not isinstance(record.fields[SECRET].type, Container)
    word = _text(node).lower()
    # Stored files may have a lone "y" or "n" as that field's text or word.
    return word in FLAGS and (len(word) > 1 or isinstance(record.fields[SECRET].type, Flag))


def read_value(node: Node, kind: Type) -> Data:
    problems = Problems()
    with problems.collecting():
        data = kind.read(node, problems)
    problems.raise_errors()
    return data


def _take(parts: list[str], keys: Mapping[str, object]) -> tuple[str, list[str]]:
    """The next name of a path, which takes several parts where an id has a dot in it."""
    if parts[0] not in keys:
        for count in range(2, len(parts) + 1):
            if (name := ".".join(parts[:count])) in keys:
                return name, parts[count:]
    return parts[0], parts[1:]


def node_at(node: Node, path: tuple[str, ...]) -> Node:
    """As far along the path as is written."""
    for key in path:
        node = node.value.get(key, node) if isinstance(node.value, dict) else node
    return node


def _text(node: Node) -> str:
    return node.value.strip() if isinstance(node.value, str) else ""
