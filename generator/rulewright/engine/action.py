"""A rule with its inputs, ready to be played or to have its odds worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rulewright.game.inputs import read_inputs
from rulewright.game.model import Rule, Ruleset
from rulewright.game.rules import compile_into
from rulewright.game.steps import StepCompiler
from rulewright.language import types
from rulewright.language.checker.assignment import set_variable
from rulewright.language.instructions import RECORDS, Slots, records_in, with_new
from rulewright.language.parser import expression_text, is_german_die, is_name, parse
from rulewright.language.values import Data, Entries, Link
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, Problems, RulewrightError, did_you_mean


def find_rule(game: Ruleset, node: Node) -> Rule:
    """A rule or table by name, or else dice, as a rule that sets `result`."""
    text = expression_text(node).strip()
    if text in game.rules:
        return game.rules[text]
    if text in game.tables:
        return game.tables[text].rule
    if is_name(text) and text not in game.values and not is_german_die(text):
        fix = did_you_mean(text, [*game.rules, *game.tables])
        node.fail(f'"{text}" is not a rule, a table or dice', fix or "There are no rules here.")
    return expression_rule(game, node)


def expression_rule(game: Ruleset, node: Node) -> Rule:
    def body(scope: StepCompiler) -> None:
        tree = parse(node)
        scope.setting = "result"
        set_variable(scope, "result", scope.compile(tree), tree.at)

    text, problems = expression_text(node).strip(), Problems()
    rule = Rule(text, node.where, {}, title=text)
    compile_into(rule, body, game.names, problems)
    problems.raise_errors()
    return rule


@dataclass(frozen=True, eq=False)
class Action:
    """`inputs` go by dotted name. A link points into `world`, such as a campaign's cast.

    Any other record joins the world under the name of its input.
    """

    game: Ruleset
    rule: Rule
    inputs: Mapping[str, Data | Link]
    where: Location | None
    world: Entries = field(default_factory=Entries)
    # When it is played, its first choices. Best play makes the rest.
    choices: tuple[Node, ...] = ()

    @cached_property
    def start(self) -> Slots:
        """The slots that the rule begins with."""
        slots: Slots = {}
        records = self.world
        missing: list[Problem] = []
        for name, declared in self.rule.inputs.items():
            value = self.inputs.get(name)
            if isinstance(value, Link):
                if any(dotted.startswith(f"{name}.") for dotted in self.inputs):
                    changed = self._value(name, declared.type, records.at(value), missing)
                    records = records.put(value, changed)
            elif isinstance(declared.type, types.Record | types.Roster):
                value = self._value(name, declared.type, declared.default, missing)
                if name in records:
                    records, value = with_new(records, value)
                else:
                    records, value = records.put((name,), value), Link([name])
            else:
                value = self._value(name, declared.type, declared.default, missing)
            slots[name] = value
        if missing:
            raise RulewrightError(*missing)
        return {**slots, RECORDS: records}

    @property
    def records(self) -> Entries:
        """The world, with the records that were given, as the rule begins."""
        return records_in(self.start)

    def link_to(self, name: str) -> Link:
        """Where the record or list of records that this input names lies among them."""
        link = self.start[name]
        assert isinstance(link, Link)
        return link

    def _value(
        self, dotted: str, kind: types.Type, default: Data | None, missing: list[Problem]
    ) -> Data | None:
        value = self.inputs.get(dotted, default)
        if isinstance(value, Link):
            value = default if dotted in self.rule.inputs else self.world.at(value)
        if isinstance(kind, types.Record):
            usual = {name: each.default for name, each in kind.fields.items()}
            defaults = usual | value if isinstance(value, Entries) else usual
            return Entries(
                (name, self._value(f"{dotted}.{name}", each.type, defaults[name], missing))
                for name, each in kind.fields.items()
            )
        if isinstance(kind, types.Roster):
            assert isinstance(value, Entries)
            below = (name.removeprefix(f"{dotted}.") for name in self.inputs)
            ids = [b.split(".")[0] for b, n in zip(below, self.inputs, strict=True) if b != n]
            return Entries(
                (id_, self._value(f"{dotted}.{id_}", kind.record, value.get(id_), missing))
                for id_ in dict.fromkeys([*value, *ids])
            )
        if value is None:
            message = f'"{self.rule.name}" needs "{dotted}"'
            missing.append(Problem(self.where, message, f"It takes {kind.takes}."))
        return value


def read_action(game: Ruleset, subject: Node, inputs: Mapping[str, Node]) -> Action:
    rule = find_rule(game, subject)
    return Action(game, rule, read_inputs(rule, inputs), subject.where)
