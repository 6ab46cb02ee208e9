"""The rules that put a record at risk: those that its `risks` lists, or else those that can."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulewright.engine.question import ask
from rulewright.figures.campaign.member import is_hidden, main_field
from rulewright.game import shapes
from rulewright.game.inputs import read_inputs
from rulewright.game.model import Rule, Ruleset
from rulewright.game.reading import prose_in
from rulewright.language.instructions import Chance, SetField, walk
from rulewright.language.types import Field, Flag, Graded, Record, Roster
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support.problems import did_you_mean, fail

# What in the cast an input stands for: the record itself, the list that it is in, the member who
# has that list, or the member whom it is toward.
CastPart = Literal["itself", "list", "holder", "target"]
_WRITTEN_PARTS: dict[str, CastPart] = {"holder": "holder", "target": "target"}


@dataclass(frozen=True, eq=False)
class Risk:
    rule: Rule
    # What is shown beside the odds. With no `when`, they are the odds that it falls or flips.
    field: Field | None
    parts: dict[str, CastPart]
    given: dict[str, Data]
    when: Node | None = None
    label: str = ""
    # Where the game lists it, if it does.
    listing: Node | None = None

    @property
    def identity(self) -> tuple[object, ...]:
        """The same for each kind of holder, and in each loading of the game."""
        place = self.listing and str(self.listing.where)
        return place, self.rule.name, self.field and self.field.name, *self.parts.items()

    @property
    def unknown(self) -> list[str]:
        """The inputs that nothing gives. A record's defaults would be a guess at someone."""
        known = {*self.parts, *(dotted.partition(".")[0] for dotted in self.given)}
        return [
            name
            for name, each in self.rule.inputs.items()
            if name not in known
            if each.default is None or (each.type.inner_record and not each.default_node)
        ]


def listed_risks(game: Ruleset, record: Record) -> list[Risk] | None:
    """None if neither the record nor one that it extends has the key."""
    node = next((each.risks for each in record.line if each.risks), None)
    return [_read(game, record, each) for each in node.items()] if node else None


def found_risks(game: Ruleset, record: Record, holder: Record) -> Iterator[Risk]:
    """By its rating or state or, where it has none, by each flag that dice can flip."""
    main = main_field(record)
    flags = [f for f in record.fields.values() if isinstance(f.type, Flag) and not is_hidden(f)]
    for field in [main] if main else flags:
        for rule in game.rules.values():
            if _may_change(rule, record, field) and (main or Chance in rule.kinds):
                parts = _own_part(rule, record, set())
                holders = [name for name, each in rule.inputs.items() if each.type.accepts(holder)]
                if len(holders) == 1:
                    parts.setdefault(holders[0], "holder")
                if parts or holders:
                    yield Risk(rule, field, parts, {})


def _may_change(rule: Rule, record: Record, field: Field) -> bool:
    steps = (step for each in rule.reached for step in walk(each.body))
    return any(
        step.field == field or step.field.type.inner_record in record.line
        for step in steps
        if isinstance(step, SetField)
    )


def _own_part(rule: Rule, record: Record, taken: set[str]) -> dict[str, CastPart]:
    """The first input that takes the record, or else a list of them."""
    free = {name: each.type for name, each in rule.inputs.items() if name not in taken}
    for name, kind in free.items():
        if kind.accepts(record):
            return {name: "itself"}
    for name, kind in free.items():
        if isinstance(kind, Roster) and kind.record.accepts(record):
            return {name: "list"}
    return {}


def _read(game: Ruleset, record: Record, node: Node) -> Risk:
    keys = {"rule": node} if isinstance(node.value, str) else node.section(shapes.RISK)
    if (name := keys["rule"].text().strip()) not in game.rules:
        keys["rule"].fail(f'"{name}" is not a rule', did_you_mean(name, game.rules))
    rule = game.rules[name]
    written = keys["with"].entries() if "with" in keys else {}
    parts = {
        name: _WRITTEN_PARTS[each.value]
        for name, each in written.items()
        if name in rule.inputs and isinstance(rule.inputs[name].type, Record)
        if isinstance(each.value, str) and each.value in _WRITTEN_PARTS
    }
    given = read_inputs(rule, {name: each for name, each in written.items() if name not in parts})
    parts |= _own_part(rule, record, set(written))
    if not {"itself", "list", "holder"}.intersection(parts.values()):
        fix = "If it takes the member who has one, say so: with: {INPUT: holder}."
        keys["rule"].fail(f'"{rule.name}" takes no "{record.name}"', fix)
    when = keys.get("when")
    if when and not isinstance(kind := ask(game, rule, [when]).types[0], Flag):
        when.fail(
            f"this must be a test, but is {kind.noun}", 'Write one such as outcome == "lost".'
        )
    field = _watched(record, keys.get("field"))
    if not (when or field):
        fix = 'Say what the risk is with "when", or name the "field" that may fall.'
        fail(node.where, f'"{record.name}" has no rating or state that could fall', fix)
    risk = Risk(rule, field, parts, given, when, prose_in(keys, "label"), node)
    for name in risk.unknown:
        kind = rule.inputs[name].type
        takes = "holder, target or its fields" if isinstance(kind, Record) else kind.takes
        fail(
            node.where, f'"{rule.name}" needs "{name}"', f'Give it under "with". It takes {takes}.'
        )
    return risk


def _watched(record: Record, node: Node | None) -> Field | None:
    if node is None:
        return main_field(record)
    fields = [name for name, each in record.fields.items() if isinstance(each.type, Graded | Flag)]
    if (name := node.text().strip()) not in fields:
        message = f'"{name}" is not a number, scale or flag that "{record.name}" stores'
        node.fail(message, did_you_mean(name, fields))
    return record.fields[name]
