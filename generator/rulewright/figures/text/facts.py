"""The inputs of a figure, as short labelled facts."""

from collections.abc import Mapping
from typing import NamedTuple

from rulewright.figures.text.labels import field_labels, shown, value_label
from rulewright.figures.text.words import Words
from rulewright.game.inputs import field_at
from rulewright.game.model import Rule, Ruleset
from rulewright.language.types import Record
from rulewright.language.values import Data
from rulewright.source.nodes import Node


class Fact(NamedTuple):
    name: str
    value: str


def facts(rule: Rule, inputs: Mapping[str, Data], words: Words) -> list[Fact]:
    """Inputs go by dotted name. A record's name stands under the label of the record."""
    return [
        Fact(
            input_label(rule, name, inputs, words),
            shown(value, field_at(rule, name, None).type, words),
        )
        for name, value in inputs.items()
        if value != ""
    ]


def input_label(rule: Rule, dotted: str, inputs: Mapping[str, Data], words: Words) -> str:
    field, (within, _, _) = field_at(rule, dotted, None), dotted.rpartition(".")
    holder = field_at(rule, within or dotted, None)
    others = (each.type for name, each in rule.inputs.items() if name != within)
    if within and isinstance(holder.type, Record) and holder.type.naming_field == field.name:
        return holder.label
    if within and any(field.label in field_labels(other) for other in others):
        owner = holder.label
        if isinstance(holder.type, Record):
            name = inputs.get(f"{within}.{holder.type.naming_field}")
            owner = str(name or holder.type.name_in(inputs.get(within)) or owner)
        return words("effect.owned", owner=owner, name=field.label)
    return field.label


def overrides(game: Ruleset, values: Mapping[str, Node], words: Words) -> list[Fact]:
    """A block's `values`. `game` is under them already."""
    return [
        Fact(value_label(name, game), shown(game.value_at(name, node.where), None, words))
        for name, node in values.items()
    ]
