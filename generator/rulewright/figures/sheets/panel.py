"""A record as it is laid out for paper, and the room that it is laid out in."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rulewright.figures.sheets.field_parts import FieldPart
from rulewright.figures.sheets.secret_tags import Tag, tag_of
from rulewright.figures.sheets.titles import title_of
from rulewright.game.model import Ruleset
from rulewright.language.types import Record, Type
from rulewright.language.values import Data, Entries

Values = Mapping[str, Data]
Side = Literal["sheet", "front", "back"]


@dataclass
class Section:
    heading: str
    rows: list[list[FieldPart]]


@dataclass
class SheetColumn:
    share: float
    sections: list[Section]


@dataclass
class Panel:
    """One record. `values` is None when it is blank; a secret field is absent from it."""

    record: Record
    values: Values | None
    sections: list[Section]
    # What the names of its form fields start with.
    prefix: str = ""
    # An empty one of a list may go, or be followed by this many more, to suit the page.
    is_spare: bool = False
    more: int = 0
    # The same sections, in rows of columns.
    bands: list[list[SheetColumn]] = dataclasses.field(default_factory=list)
    # Of a cast member: whether they are retired, and the names of their entries that are.
    is_retired: bool = False
    retired_entries: tuple[str, ...] = ()

    @property
    def parts(self) -> dict[str, FieldPart]:
        """By the name of the field."""
        rows = (row for section in self.sections for row in section.rows)
        return {part.field.name: part for row in rows for part in row}

    @property
    def title(self) -> str:
        return title_of(self.record, self.values)

    @property
    def secret(self) -> Tag:
        """Where it is drawn inside what holds it."""
        return tag_of(self.values)

    @property
    def secret_alone(self) -> Tag:
        """Where it is a sheet or a card of its own."""
        return tag_of(self.values, alone=True)

    @property
    def is_long(self) -> bool:
        return any(part.is_long for part in self.parts.values())


@dataclass(frozen=True)
class SheetFrame:
    """Where a record is laid out."""

    # As this edition has it.
    game: Ruleset
    gm: bool
    # In millimetres.
    room: float
    side: Side = "sheet"
    # What the names of its form fields start with.
    prefix: str = ""
    show: tuple[str, ...] | None = None
    # The records around it, so that one that holds a list of its own kind comes to an end.
    holders: tuple[Record, ...] = ()
    # A catalogue's entry is only for reading: it has no empty field, and no line to write on.
    is_finished: bool = False
    # Of such an entry, the fields that the card tells in another way.
    left_out: tuple[str, ...] = ()


def inner_values(kind: Type, value: Data) -> list[Values]:
    """Of the one record that a field holds, or of each on its list."""
    assert isinstance(value, Entries)
    return [value] if kind is kind.inner_record else list(value.values())
