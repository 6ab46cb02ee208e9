"""Types: those that authors declare, and those that only expressions have."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulewright.language.values import Data, Span
from rulewright.source.nodes import Node
from rulewright.support.locations import Location


@dataclass(frozen=True)
class Number:
    low: int | None = None
    high: int | None = None

    @property
    def span(self) -> Span:
        return Span(self.low, self.high)


@dataclass(frozen=True)
class Flag:
    pass


@dataclass(frozen=True)
class Text:
    """Any word. For an entry in `values`, `now` is the word that it holds until overridden."""

    now: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scale:
    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class ListOf:
    """A list of plain values, held as a tuple."""

    item: "Type"
    size: Number = Number(0)
    # The type at each place, for a list that is written out.
    parts: tuple["Type", ...] | None = None


@dataclass(eq=False)
class Field:
    """A record's field or a rule's input. With `default` None, it must be given."""

    name: str
    type: "Type"
    label: str
    where: Location
    default: Data | None = None
    description: str = ""
    # A node is a condition on the record's other fields.
    secret: bool | Node = False
    layout: Node | None = None


@dataclass(eq=False)
class Record:
    """A kind of record. One of them is held as `Entries` by field name."""

    name: str
    label: str
    where: Location
    fields: dict[str, Field] = field(default_factory=dict, repr=False)
    description: str = ""
    layout: Node | None = None
    # Fields whose problems are reported already.
    broken: set[str] = field(default_factory=set, repr=False)


@dataclass(frozen=True)
class Roster:
    """A list of records, held as `Entries` by id."""

    record: Record
    size: Number = Number(0)


@dataclass(frozen=True)
class OneOf:
    """One of a known few words: an outcome, or words in quotes (then `quoted`)."""

    words: tuple[str, ...]
    quoted: bool = False


@dataclass(frozen=True)
class Pool:
    face: "Type" = Number()
    # Whether it is exactly one die with words on it.
    single: bool = False

    @property
    def plain(self) -> "Type":
        """The type of its total. Dice with words on them give the word, or a list of words."""
        return self.face if self.single or isinstance(self.face, Number) else ListOf(self.face)


@dataclass(frozen=True)
class Range:
    pass


@dataclass(frozen=True)
class Lookup:
    """A mapping in `values`."""

    entries: Mapping[int | str, "Type"]


@dataclass(frozen=True)
class Result:
    """What a rule's call gives: its outcome, inputs and variables."""

    # More than one, after an `if` whose branches call different rules.
    rules: tuple[str, ...]
    maybe: bool = False


@dataclass(frozen=True)
class Mixed:
    """Values of unlike types, such as the items of [1, "a"]."""


@dataclass(frozen=True)
class Nothing:
    """The items of an empty list, which fit any type."""


Declared = Number | Flag | Text | Scale | ListOf | Record | Roster
Type = Declared | OneOf | Pool | Range | Lookup | Result | Mixed | Nothing
Wordlike = Text | Scale | OneOf


def of_scalar(value: object) -> Type:
    if isinstance(value, str):
        return Text((value,))
    return Flag() if isinstance(value, bool) else Number()


def fields_within(kind: Type) -> set[tuple[str, str]]:
    """(record, field) for everything that a record or a list of them holds, at any depth."""
    found: set[tuple[str, str]] = set()
    waiting = [kind]
    while waiting:
        record = each.record if isinstance(each := waiting.pop(), Roster) else each
        for name, inner in record.fields.items() if isinstance(record, Record) else ():
            if isinstance(record, Record) and (record.name, name) not in found:
                found.add((record.name, name))
                waiting.append(inner.type)
    return found


def words_of(kind: Wordlike) -> tuple[str, ...]:
    return kind.now if isinstance(kind, Text) else kind.words


def describe(kind: Type) -> str:
    """The type as messages name it."""
    match kind:
        case Scale(name):
            return f'a word of the scale "{name}"'
        case Record():
            return f'a "{kind.name}" record'
        case Roster(record):
            return f'a list of "{record.name}" records'
        case Result(rules):
            return f'the result of "{rules[0]}"'
        case Pool(face) if not isinstance(face, Number):
            return "a roll of dice with words on them"
    return _PLAIN_NAMES[type(kind)]


_PLAIN_NAMES: dict[type, str] = {
    Number: "a number",
    Flag: "true or false",
    Text: "a word",
    OneOf: "a word",
    ListOf: "a list",
    Pool: "a roll of dice",
    Range: "a range",
    Lookup: "a mapping",
    Mixed: "a mix of unlike values",
    Nothing: "nothing",
}


def common(first: Type, second: Type) -> Type:
    """The type that covers both, or `Mixed`. A roll beside a number counts as its total."""
    if first == second or isinstance(second, Nothing):
        return first
    match first, second:
        case Nothing(), _:
            return second
        case Pool(one, single), Pool(other, also) if single == also:
            face = common(one, other)
            return face if isinstance(face, Mixed) else Pool(face, single)
        case (Pool() as pool, other) | (other, Pool() as pool):
            return common(pool.plain, other)
        case Number(), Number():
            return Number()
        case (Scale() as scale, Text() | OneOf() as other) | (
            Text() | OneOf() as other,
            Scale() as scale,
        ) if words_of(other) and set(words_of(other)) <= set(scale.words):
            return scale
        case Text(one), Text(other):
            return Text(_union(one, other) if one and other else ())
        case (Text(now), Scale() | OneOf() as other) | (Scale() | OneOf() as other, Text(now)):
            return Text(_union(now, other.words) if now else ())
        case Scale() | OneOf(), Scale() | OneOf():
            quoted = any(isinstance(side, OneOf) and side.quoted for side in (first, second))
            return OneOf(_union(first.words, second.words), quoted)
        case ListOf(one), ListOf(other):
            return ListOf(common(one, other))
        case Roster(one), Roster(other) if one is other:
            return Roster(one)
        case Lookup(one), Lookup(other):
            keys = {**one, **other}
            return Lookup({k: common(one.get(k, Nothing()), other.get(k, Nothing())) for k in keys})
        case Result(), Result():
            return Result(_union(first.rules, second.rules), first.maybe or second.maybe)
    return Mixed()


def common_of(kinds: "list[Type] | tuple[Type, ...]") -> Type:
    found: Type = Nothing()
    for kind in kinds:
        found = common(found, kind)
    return found


def _union(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + second))
