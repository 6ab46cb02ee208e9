"""The values of a situation as a player knows them."""

from collections import Counter
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from rulewright.engine.exact.workings import Prepared
from rulewright.figures.text.labels import rule_behind, shown
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.language import types
from rulewright.language.pools import Hand
from rulewright.language.types import Catalogue, Field, Type
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Entries, Link, Numeric

# A longer list has its like items counted.
_MOST_SPELT = 6


class Labelled(NamedTuple):
    """One of the choices for an input that a block varies."""

    place: int
    label: str


def items_in(value: object) -> tuple[object, ...] | None:
    """Of a pool or a list."""
    return value.faces if isinstance(value, Hand) else value if type(value) is tuple else None


def item_type(kind: Type | None) -> Type | None:
    if isinstance(kind, types.Pool):
        return kind.face
    return kind.item if isinstance(kind, types.ListOf) else None


class Describer:
    def __init__(self, game: Ruleset, ready: Prepared, words: Words, records: Entries) -> None:
        self._records = records
        self.game, self.words, self._classes = game, words, ready.classes
        self.telling_fields = cache(self._telling_fields)

    def stand_ins(self, catalogue: Catalogue) -> dict[str, str]:
        return self._classes.stand_ins(catalogue) if self._classes else {}

    def number_fields(self, catalogue: Catalogue) -> list[Field]:
        """Those that a card has in common with the cards that it stands for."""
        fields = catalogue.record.all_fields.values()
        known = self.telling_fields(catalogue) if self.stand_ins(catalogue) else fields
        return [f for f in known if isinstance(f.type, types.Number) and f.name != "copies"]

    def _telling_fields(self, catalogue: Catalogue) -> list[Field]:
        """Where one card stands for its like, the fewest fields that say which cards those are."""
        stand_ins, entries = self.stand_ins(catalogue), catalogue.entries
        shared = [
            field
            for name, field in catalogue.record.all_fields.items()
            if all(entries[one][name] == entries[other][name] for one, other in stand_ins.items())
        ]
        # Numbers make ranges, so they are the last to go.
        shared.sort(key=lambda field: not isinstance(field.type, types.Number))
        kinds = set(stand_ins.values())
        for field in shared[::-1]:
            rest = [other for other in shared if other is not field]
            if len({tuple(entries[id_][f.name] for f in rest) for id_ in kinds}) == len(kinds):
                shared = rest
        return shared

    def text(self, value: object, kind: Type | None) -> str:
        words = self.words
        if value is None:
            return words("value.none")
        if isinstance(value, Labelled):
            return value.label
        if isinstance(value, Link):
            return self._name(value, kind) or label_of(str(value[-1]))
        if (items := items_in(value)) is not None:
            inner = item_type(kind)
            if isinstance(value, Hand):
                items = tuple(sorted(items, key=lambda item: self.order(item, inner), reverse=True))
            texts = [self.text(item, inner) for item in items]
            if len(texts) > _MOST_SPELT and isinstance(value, Hand):
                counts = Counter(texts).items()
                texts = [
                    words("strategy.copies", count=n, item=t) if n > 1 else t for t, n in counts
                ]
            return ", ".join(texts) or words("value.none")
        if isinstance(kind, types.Entry) and self.stand_ins(kind.catalogue):
            entry, fields = kind.catalogue.entries[str(value)], self.telling_fields(kind.catalogue)
            return " ".join(
                words(
                    "catalogue.group",
                    name=field.label,
                    value=self.text(entry[field.name], field.type),
                )
                for field in fields
            ) or words("strategy.any")
        return shown(value, kind, words, rule_behind(kind, self.game))

    def _name(self, link: Link, kind: Type | None) -> str:
        """Empty for a record that the rule has made or moved."""
        with suppress(KeyError):
            return kind.name_in(self._records.at(link)) if isinstance(kind, types.Record) else ""
        return ""

    def order(self, value: object, kind: Type | None) -> tuple[object, ...]:
        """What any values of one variable can be sorted by."""
        if isinstance(value, Labelled):
            return (0, value.place)
        if isinstance(value, Numeric):
            return (0, value)
        if (items := items_in(value)) is not None:
            return (1, len(items), [self.order(item, item_type(kind)) for item in items])
        if isinstance(kind, types.Scale | types.OneOf) and value in kind.words:
            return (0, kind.words.index(str(value)))
        if isinstance(kind, types.Entry) and value in kind.catalogue.entries:
            return (0, list(kind.catalogue.entries).index(str(value)))
        return (2, str(value))
