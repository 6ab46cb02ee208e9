"""A game, checked and compiled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from rulewright.game.files import GameFiles
from rulewright.game.tables.blanks import Blank, RowCell
from rulewright.language.checker.scope import Names
from rulewright.language.instructions import Procedure
from rulewright.language.operations import Sentences
from rulewright.language.types import Catalogue, Record, Scale
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Data, Entries, Span, as_text
from rulewright.source.nodes import Node
from rulewright.support.locations import Location, Source
from rulewright.support.problems import Problem, did_you_mean, fail


@dataclass(frozen=True)
class Outcome:
    name: str
    label: str
    text: str
    where: Location


@dataclass(eq=False)
class Rule(Procedure):
    title: str = ""
    text: str = ""
    outcomes: dict[str, Outcome] = field(default_factory=dict, repr=False)
    # Its keys as they are written. Tables and plain dice have none.
    written: dict[str, Any] = field(default_factory=dict, repr=False)
    # What the game's `translate` gives for each text.
    translated: Mapping[str, str] = field(default_factory=dict, repr=False)

    def label_for(self, name: str) -> str:
        """What readers call one of its variables, or a value that it reads."""
        return self.translated.get(label_of(name)) or label_of(name)


@dataclass(frozen=True)
class RandomRow:
    """`label` is the faces as they were written. It has a cell for each column."""

    faces: tuple[Span, ...]
    label: str
    where: Location
    cells: tuple[RowCell, ...]
    # What readers see in place of its first cell.
    shown_as: Node | None = None
    # Its id, in a table of a catalogue's entries.
    entry: str = ""

    @cached_property
    def text(self) -> str:
        return str(Sentences.COLUMNS.function(*(cell.text for cell in self.cells)))


@dataclass(frozen=True)
class TableEntries:
    """The catalogue that a table takes its rows from, and the cells that they all have."""

    catalogue: Catalogue
    cells: tuple[RowCell, ...]
    test: Node | None = None
    weight: Node | None = None
    # Those two, compiled.
    formulas: list[Procedure] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Table:
    """Its rule sets `roll`, `outcome` (the row's text as written) and `text` (filled in)."""

    name: str
    title: str
    rule: Rule
    dice: Node | None = None
    rows: list[RandomRow] = field(default_factory=list)
    headings: list[Node] = field(default_factory=list)
    shows_chance: bool = True
    is_sentence: bool = False
    entries: TableEntries | None = None
    # What each blank rolls on: a table, or a copy of one that differs in these next two.
    inner: "dict[Blank, Table]" = field(default_factory=dict)
    # The places of the rows that would go round a circle again.
    skipped: frozenset[int] = frozenset()
    # Whether it is told of more rows to skip each time that it is rolled.
    is_drawn: bool = False
    # The most rolls on tables that one result takes.
    most_rolls: int = 1
    faults: list[Problem] = field(default_factory=list)

    @property
    def roll(self) -> str:
        """Its dice. A sentence has none."""
        if self.dice or self.is_sentence or not self.rows:
            return self.dice.text().strip() if self.dice else ""
        sides = self.rows[-1].faces[0].high
        # A d66 is two dice, so a die with that many sides needs its brackets.
        return "d(66)" if sides == 66 else f"d{sides}"

    @property
    def wordings(self) -> list[tuple[RowCell, ...]]:
        """Each row's cells, or just once those that a catalogue's entries share."""
        return [self.entries.cells] if self.entries else [row.cells for row in self.rows]

    @property
    def blanks(self) -> list[Blank]:
        """Of the rows that can come up."""
        rows = (cells for n, cells in enumerate(self.wordings) if n not in self.skipped)
        return [blank for cells in rows for cell in cells for blank in cell.blanks]


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    title: str
    folder: Path
    sources: list[Source]
    # The paths of the rules files of the games that this one extends.
    inherited: frozenset[Path]
    values: dict[str, Data]
    value_places: dict[str, Location]
    scales: dict[str, Scale]
    records: dict[str, Record]
    catalogues: dict[str, Catalogue]
    rules: dict[str, Rule]
    tables: dict[str, Table]
    # By (record, field): a procedure over the record's fields that sets `secret`.
    secrecy: dict[tuple[str, str], Procedure]
    # By record: procedures over its fields that refuse one which is not allowed.
    requirements: dict[str, list[Procedure]]
    # By (record, field): a procedure over the stored fields that works out a derived one.
    derivations: dict[tuple[str, str], Procedure]
    glossary: dict[str, Node]
    explode_limit: int
    layout: Node | None
    names: Names
    # Changes whenever the files or the overrides do.
    digest: str
    overrides: tuple[tuple[str, Node], ...]
    overridden: "Callable[[tuple[tuple[str, Node], ...]], Ruleset]"
    without_secrets: "Callable[[tuple[tuple[str, Node], ...]], Ruleset]"
    # Gives all that it was made from, with no reference to another file.
    self_contained: Callable[[], GameFiles]

    @cached_property
    def for_players(self) -> "Ruleset":
        """The game with no secret entry in any count, loop or range over a catalogue."""
        has_secrets = any(each.secret and not each.hides for each in self.catalogues.values())
        return self.without_secrets(self.overrides) if has_secrets else self

    @property
    def files(self) -> list[Path]:
        return [source.path for source in self.sources]

    def with_values(self, overrides: Mapping[str, Node]) -> "Ruleset":
        """The game under house rules. A dotted name reaches into a mapping."""
        return self.overridden((*self.overrides, *overrides.items())) if overrides else self

    def value_at(self, dotted: str, where: Location | None) -> Data:
        value: Data = Entries(self.values)
        for name in dotted.split("."):
            keys = {as_text(key): key for key in value} if isinstance(value, dict) else {}
            if not isinstance(value, Entries) or name not in keys:
                fail(where, f'"{dotted}" is not one of the values', did_you_mean(name, keys))
            value = value[keys[name]]
        return value
