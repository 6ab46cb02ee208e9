"""Values, inputs and expressions as readers see them."""

import re
from fractions import Fraction

from rulewright.figures.text.numbers import number
from rulewright.figures.text.words import Words
from rulewright.game.model import Outcome, Rule, Ruleset
from rulewright.game.reading import label_of
from rulewright.language import types
from rulewright.language.types import ListOf, Pool, Record, Roster, Scale, Text, Type

_DIE = re.compile(r"d\d+")


def shown(value: object, kind: Type | None, words: Words, rule: Rule | None = None) -> str:
    """A value in plain text. The outcomes of `rule` go by their labels."""
    if isinstance(value, bool):
        return words("value.yes" if value else "value.no")
    if isinstance(value, int | Fraction):
        return number(value, words)
    if isinstance(kind, Pool):
        kind = kind.plain
    if isinstance(value, str):
        if rule and value in rule.outcomes and isinstance(kind, types.OneOf):
            return rule.outcomes[value].label
        is_word = isinstance(kind, Scale | types.OneOf) and not _DIE.fullmatch(value)
        return label_of(value) if is_word else value
    if isinstance(value, dict):
        return _entries(value, kind, words)
    if isinstance(value, tuple):
        return _listed(value, kind, words, rule)
    return str(value)


def _listed(items: tuple[object, ...], kind: Type | None, words: Words, rule: Rule | None) -> str:
    listed = kind if isinstance(kind, ListOf) else ListOf(types.Mixed())
    kinds = listed.parts or [listed.item] * len(items)
    texts = [shown(value, part, words, rule) for value, part in zip(items, kinds, strict=False)]
    return ", ".join(texts) or words("value.none")


def _entries(entries: dict[object, object], kind: Type | None, words: Words) -> str:
    if isinstance(kind, Record):
        if name := record_name(kind, entries):
            return name
        parts = [
            (field.label, shown(entries[name], field.type, words))
            for name, field in kind.fields.items()
            if name in entries and entries[name] != field.default and not field.secret
        ]
        return ", ".join(words("figure.pair", name=n, value=v) for n, v in parts) or kind.label
    if isinstance(kind, Roster):
        texts = [record_name(kind.record, item) or str(key) for key, item in entries.items()]
    else:
        texts = [
            words("figure.pair", name=shown(key, None, words), value=shown(item, None, words))
            for key, item in entries.items()
        ]
    return ", ".join(texts) or words("value.none")


def naming_field(record: Record) -> str | None:
    """A record goes by its first text field that is never secret."""
    fields = record.fields.values()
    return next((f.name for f in fields if isinstance(f.type, Text) and not f.secret), None)


def record_name(record: Record, data: object) -> str:
    return str(data.get(naming_field(record), "")) if isinstance(data, dict) else ""


def value_label(dotted: str) -> str:
    return label_of(dotted.replace(".", " "))


def field_labels(kind: Type) -> set[str]:
    record = kind.record if isinstance(kind, Roster) else kind
    return {f.label for f in record.fields.values()} if isinstance(record, Record) else set()


def rule_behind(kind: Type | None, game: Ruleset, *first: Rule) -> Rule | None:
    """The rule whose outcomes are the words of this type."""
    if not isinstance(kind, types.OneOf) or kind.quoted:
        return None
    rules = [*first, *game.rules.values(), *(table.rule for table in game.tables.values())]
    return next((rule for rule in rules if tuple(rule.outcomes) == kind.words), None)


def is_table(rule: Rule | None) -> bool:
    return bool(rule and rule.outcomes and not rule.written)


def outcome_of(rule: Rule | None, value: object) -> Outcome | None:
    return rule.outcomes.get(value) if rule and isinstance(value, str) else None
