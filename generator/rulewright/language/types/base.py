"""All that is asked of a type. The answers here suit one whose value is a single YAML scalar."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, ClassVar, Literal, NoReturn, Protocol

from rulewright.language.types.appearance import Drawing, Wording
from rulewright.language.values import Data, Entries, Numeric, Span, as_text
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.problems import Problems

if TYPE_CHECKING:
    from rulewright.language.types import Type
    from rulewright.language.types.records import Field, Record

# Takes a message and a fix.
Fail = Callable[[str, str], NoReturn]
Sort = Literal["whole", "fraction", "flag", "word"]
RecordAt = tuple[tuple[str, ...], "Record", Entries]

# `check` tries every value of a type that has no more than this.
_LISTED = 1_000
_LONGEST_QUOTE = 40


class Clues(Protocol):
    """What is known of the rule whose inputs are being varied."""

    # Those that it names.
    numbers: list[int]
    words: list[str]
    # Of the entries of a list of records, and of the items of a list.
    ids_matter: bool
    order_matters: bool

    def reads(self, field: Field) -> bool: ...


class ValueType:
    """Not an ABC, which would slow every `isinstance`; mypy still asks for abstract methods."""

    # Declaring

    # The word for it in a rules file, if it is built in, and what people write by mistake.
    keyword: ClassVar[str] = ""
    mistaken_for: ClassVar[tuple[str, ...]] = ()

    @property
    @abstractmethod
    def noun(self) -> str:
        """The type as messages name it, such as "a number"."""

    @property
    def takes(self) -> str:
        """What may be given for it, in words."""
        return self.noun

    @property
    def declaration(self) -> str | dict[str, object]:
        """The type as a rules file writes it."""
        return self.keyword

    @property
    def blank(self) -> Data | None:
        """The value of a field with no default. With None, such a field must be given."""
        return None

    # Reading. A value that is written with `as_text` or `as_json` must read back the same.

    def read(self, node: Node, problems: Problems) -> Data:
        """Raises if there is a problem. Those of a record's fields all go to `problems` first."""
        node.fail(f"{self.noun} can't be written here")

    def read_between(self, node: Node) -> Sequence[Data] | None:
        """The values that a text with ".." in it ranges over. None if it is no range."""
        return None

    # Holding records

    @property
    def inner_record(self) -> Record | None:
        """The record that it is, or is a list of."""
        return None

    def records_in(self, value: Data, path: tuple[str, ...] = ()) -> Iterator[RecordAt]:
        """Each record in a value, outermost first, with its path and its type."""
        return iter(())

    # Checking

    # Whether expressions take it for a word.
    is_word: ClassVar[bool] = False
    # Whether a rule must `admit` each value that it passes as this type.
    is_checked: ClassVar[bool] = False
    # Whether odds can be asked of a variable that holds one.
    has_odds: ClassVar[bool] = True
    # What the solver takes a field or input of this type for. With None it learns nothing of one.
    sort: ClassVar[Sort | None] = None

    def accepts(self, found: ValueType) -> bool:
        """Whether an expression of that type may stand for this one, as the game loads."""
        return isinstance(found, Nothing) or self._accepts(found)

    def _accepts(self, found: ValueType) -> bool:
        return type(found) is type(self)

    def misfit(self, value: Data) -> str | None:
        """Why a value of an accepted type is outside this one, such as "outside 1..20"."""
        return None

    def admit(self, value: Data, name: str, fail: Fail) -> Data:
        """The value as the field or input `name` holds it, as a rule runs."""
        if reason := self.misfit(value):
            shown = as_text(value)
            if isinstance(value, Entries) or (
                isinstance(value, tuple | str) and len(shown) > _LONGEST_QUOTE
            ):
                shown = f"a list of {len(value)}"
            fail(f'"{name}" would be {shown}, which is {reason}', "")
        return value

    # Enumerating

    # Where `every` is None, a few values that stand for the rest, plainest first.
    samples: ClassVar[tuple[Data, ...]] = ()

    @property
    def every(self) -> range | tuple[Data, ...] | None:
        """All of its values, or None if they can't be listed."""
        return None

    @property
    def plainest(self) -> Data:
        return (self.every or self.samples)[0]

    def any_value(self, default: Data | None = None) -> Data:
        return self.plainest if default is None or self.misfit(default) else default

    @property
    def is_few(self) -> bool:
        return self.every is not None and not self.every[_LISTED:]

    def trials(self, clues: Clues, longest: int, depth: int = 0) -> Sequence[Data]:
        """What `check` tries: all values if they are few, or else those likeliest to go wrong.

        `longest` is the length for a list with no greatest size, and `depth` counts the lists of
        records around this value.
        """
        return self.every if self.every and self.is_few else self._edges(clues, longest, depth)

    def _edges(self, clues: Clues, longest: int, depth: int) -> Sequence[Data]:
        return self.samples or [self.plainest]

    def in_round(self, clues: Clues, round_: int, most: int) -> list[Data]:
        """What a claim tries in one of its ever wider rounds, smallest first, up to `most` + 1."""
        return list(islice(self._in_round(clues, round_, most), most + 1))

    def _in_round(self, clues: Clues, round_: int, most: int) -> Iterable[Data]:
        return self.every or self.samples

    def is_covered(self, clues: Clues, round_: int, within: tuple[ValueType, ...] = ()) -> bool:
        """Whether the round has every value that can make a difference. Proofs rest on this."""
        return self.every is not None

    def reach(self, round_: int) -> Span | range | None:
        """The span of numbers or the range of lengths that the round covers, if it has one."""
        return None

    def smaller(self, value: Data) -> Iterator[Data]:
        """Values that are one step plainer than this one, the boldest steps first."""
        known: Sequence[Data] = self.every or self.samples
        yield from known[: known.index(value)] if value in known else known

    # Showing

    # Whether it is a number, flag or the like, which campaigns pin and never treat as a disclosure.
    is_state: ClassVar[bool] = False
    # Whether a record can go by it.
    is_name: ClassVar[bool] = False
    # Whether a list of it is drawn as a track.
    fits_a_cell: ClassVar[bool] = False

    @property
    def holds_text(self) -> bool:
        """Whether it is free text, or a list of that, and so can quote a secret."""
        return False

    @property
    def is_count(self) -> bool:
        """Whether it can be drawn as that many marks."""
        return False

    def prominence(self, *, is_required: bool) -> int | None:
        """A record is mainly about its most prominent field. With None, it is never that one."""
        return None

    def strength(self, value: Data) -> float | None:
        """How far up its range the value is, from 0 to 1, if it has a range."""
        return None

    def shown(self, value: object, wording: Wording) -> str:
        """In plain text. Here the value alone decides, which serves where the type is unknown."""
        if isinstance(value, bool):
            return wording.phrase("value.yes" if value else "value.no")
        if isinstance(value, int | Fraction):
            return wording.number(value)
        if isinstance(value, tuple):
            return listed((MIXED.shown(item, wording) for item in value), wording)
        if isinstance(value, dict):
            pairs = ([MIXED.shown(each, wording) for each in pair] for pair in value.items())
            texts = (wording.phrase("figure.pair", name=name, value=text) for name, text in pairs)
            return listed(texts, wording)
        return str(value)

    def printed(self, value: Data) -> str:
        """As a sheet has it."""
        return as_text(value)

    @property
    def forms(self) -> list[str]:
        """What a field's layout may give for `as`."""
        return ["box"]

    def drawing(self, value: Data | None, form: str) -> Drawing:
        """`form` is one of `forms`, or empty. With `value` None the field is blank."""
        text = "" if value is None else self.printed(value)
        return Drawing("box" if form == "box" else "text", text)


class Graded(ValueType):
    """A type whose values lie on levels, so that they can be plotted."""

    is_state = True

    @property
    @abstractmethod
    def steps(self) -> int:
        """How many levels it has, or 0 if they have no end."""

    @abstractmethod
    def level(self, value: Data) -> Numeric:
        """A value may lie between two levels."""

    @abstractmethod
    def at_level(self, level: int) -> Data: ...

    @abstractmethod
    def levels_around(self, low: int, high: int, most: int) -> range:
        """The levels to draw, about `most` of them, for values that lie between these two."""

    def prominence(self, *, is_required: bool) -> int | None:
        return self.steps if self.steps > 1 else None

    def strength(self, value: Data) -> float | None:
        if self.steps < 2:
            return None
        return float((self.level(value) - self.level(self.plainest)) / (self.steps - 1))


class Container(ValueType):
    """A type whose values have parts that a dotted path can name."""

    # As messages name one, such as "field".
    part_noun: ClassVar[str]

    @abstractmethod
    def part(self, key: str) -> Type: ...

    def parts_of(self, value: Data) -> Mapping[str, Data]:
        assert isinstance(value, Entries)
        return value


@dataclass(frozen=True)
class Simple(ValueType):
    """A type with no parameters. They share one dataclass, since each slows the start."""


class Mixed(Simple):
    """Values of unlike types, such as the items of [1, "a"]."""

    noun = "a mix of unlike values"


class Nothing(Simple):
    """The items of an empty list, which fit any type."""

    noun = "nothing"


MIXED = Mixed()


def listed(texts: Iterable[str], wording: Wording) -> str:
    return ", ".join(texts) or wording.phrase("value.none")


def structured(node: Node, brackets: str = "[]") -> Node:
    """A list or mapping that was typed on the command line, read as YAML."""
    if node.style != "typed":
        return node
    text, problems = node.text().strip(), Problems()
    if not text.startswith(("[", "{")):
        node = Node.typed(f"{brackets[0]}{text}{brackets[1]}")
    parsed = parse_yaml(node.text(), node.where, problems)
    problems.raise_errors()
    return parsed
