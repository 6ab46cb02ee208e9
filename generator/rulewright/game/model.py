"""A game, checked and compiled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from rulewright.language.checker.scope import Names
from rulewright.language.instructions import Procedure
from rulewright.language.types import Catalogue, Record, Scale
from rulewright.language.values import Data, Entries, Span, as_text
from rulewright.source.nodes import Node
from rulewright.support.locations import Location, Source
from rulewright.support.problems import did_you_mean, fail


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


@dataclass(frozen=True)
class RandomRow:
    """`label` is the faces as they were written. `node` holds the text."""

    faces: tuple[Span, ...]
    label: str
    text: str
    where: Location
    node: Node


@dataclass(frozen=True)
class Table:
    """Its rule sets `roll`, `outcome` (the row's text as written) and `text` (filled in)."""

    name: str
    title: str
    roll: str
    rows: list[RandomRow]
    rule: Rule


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
