"""The records that the steps of an example hand on, one to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rulewright.engine.action import Action
from rulewright.game.inputs import names_an_entry, read_inputs
from rulewright.game.model import Rule, Ruleset
from rulewright.language.types import Record, Roster, Type, describe
from rulewright.language.values import Data, Entries, Link
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import did_you_mean, fail


def input_of(dotted: str) -> str:
    return dotted.partition(".")[0]


def holds_records(rule: Rule, name: str) -> bool:
    return name in rule.inputs and isinstance(rule.inputs[name].type, Record | Roster)


@dataclass
class State:
    game: Ruleset
    world: Entries = field(default_factory=Entries)
    _kinds: dict[str, Type] = field(default_factory=dict)
    # The inputs that stand for a record elsewhere in the world, each with the path to it.
    _paths: dict[str, Node] = field(default_factory=dict)

    def action(
        self, rule: Rule, given: Mapping[str, Node], where: Location
    ) -> tuple[Action, dict[str, Data]]:
        """The action on this state, and what `given` reads as.

        A record that is written out starts afresh; one that is left out carries over.
        """
        paths = {
            name: node
            for name, node in given.items()
            if holds_records(rule, name) and isinstance(node.value, str)
            if not names_an_entry(node, rule.inputs[name].type)
        }
        inputs = read_inputs(
            rule, {name: node for name, node in given.items() if name not in paths}
        )
        self._paths = {
            name: node for name, node in self._paths.items() if name not in given
        } | paths
        held = [name for name in rule.inputs if holds_records(rule, name)]
        for name in held:
            if name not in self._paths and (name in given or name not in self.world):
                alone = replace(rule, inputs={name: rule.inputs[name]})
                record = Action(self.game, alone, inputs, where).records[name]
                self.world = self.world.put((name,), record)
                self._kinds[name] = rule.inputs[name].type
        links = {name: self._link(rule, name, where) for name in held}
        action = Action(self.game, rule, {**inputs, **links}, where, self.world)
        return action, {name: self.world.at(links[name]) for name in paths} | inputs

    def _link(self, rule: Rule, name: str, where: Location) -> Link:
        node = self._paths.get(name)
        path, where = (node.text().split("."), node.where) if node else ([name], where)
        data, kind = self.world, None
        for key in path:
            if not isinstance(data, Entries) or key not in data:
                known = data if isinstance(data, Entries) else ()
                fix = did_you_mean(key, known) or f"Write the record out, as in {name}: {{...}}."
                fail(where, f'there is no record "{".".join(path)}" in this example', fix)
            data = data[key]
            if isinstance(kind, Record | Roster):
                kind = kind.fields[key].type if isinstance(kind, Record) else kind.record
            else:
                kind = self._kinds[key]
        wanted = rule.inputs[name].type
        assert kind is not None
        if not wanted.accepts(kind):
            message = f'"{name}" is {describe(wanted)}, but "{".".join(path)}" is {describe(kind)}'
            fail(where, message, f'Give "{name}" in this step\'s "with".')
        return Link(path)
