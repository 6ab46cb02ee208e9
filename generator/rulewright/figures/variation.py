"""The inputs and values that a figure varies, and the action for each choice of them."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from rulewright.engine.action import Action, find_rule
from rulewright.engine.errors import Work
from rulewright.engine.exact.decisions import Decisions, decisions
from rulewright.engine.exact.odds import (
    Distribution,
    Ending,
    endings,
    joint_odds,
    mean,
    odds,
    type_of,
)
from rulewright.figures.text.labels import secret_title, shown, value_label
from rulewright.figures.text.words import Words
from rulewright.game.inputs import choices, field_at, read_inputs
from rulewright.game.model import Ruleset
from rulewright.language.types import Catalogue, Field, Flag, Number, Record, Type
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Data, NamedEntry, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import fail

_VALUES = "values."
_TABLE_WORK = 5 * limits.WORK


@dataclass(frozen=True)
class Choice:
    value: Data
    label: str
    # For one of the game's values: what overrides it.
    override: Node | None = None


@dataclass(frozen=True)
class Axis:
    name: str
    label: str
    choices: tuple[Choice, ...]
    where: Location


@dataclass
class Subject:
    """A rule or a roll, with the inputs that stay fixed."""

    game: Ruleset
    named: Node
    fixed: Mapping[str, Node]
    where: Location
    _variants: dict[tuple[tuple[str, Data], ...], Ruleset] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rule = find_rule(self.game, self.named)
        self.inputs = read_inputs(self.rule, self.fixed)
        self._work_left = _TABLE_WORK

    def odds(self, action: Action, of: Node, given: Node | None) -> Distribution:
        with self._working() as work:
            return odds(action, of, given, work=work)

    def summary(self, action: Action, of: Node, given: Node | None) -> Distribution:
        """Of a number, only its mean, which a count with no greatest value has too."""
        with self._working() as work:
            is_number = isinstance(type_of(action, of), Number)
            return (mean if is_number else odds)(action, of, given, work=work)

    def endings(self, action: Action, of: Sequence[Node], given: Node | None) -> list[Ending]:
        with self._working() as work:
            return endings(action, of, given, work=work)

    def joint_odds(self, action: Action, of: Sequence[Node]) -> dict[tuple[Data, ...], Fraction]:
        with self._working() as work:
            return joint_odds(action, of, work)

    @property
    def share_spent(self) -> float:
        """Of the work that one figure may take."""
        return 1 - self._work_left / _TABLE_WORK

    def decisions(self, action: Action) -> Decisions:
        with self._working() as work:
            return decisions(action, work)

    @contextmanager
    def _working(self) -> Iterator[Work]:
        """Cells that are each within the limit could together take hours."""
        if self._work_left < 0:
            message = f'this table of "{self.rule.name}" takes more work than the limit allows'
            fail(self.where, message, "Vary its inputs over fewer choices.")
        work = Work()
        try:
            yield work
        finally:
            self._work_left -= limits.WORK - work.left

    def action(self, chosen: Iterable[tuple[Axis, Choice]] = ()) -> Action:
        inputs, overrides, variant = dict(self.inputs), {}, []
        for axis, choice in chosen:
            if choice.override:
                overrides[axis.name.removeprefix(_VALUES)] = choice.override
                variant.append((axis.name, choice.value))
            else:
                inputs[axis.name] = choice.value
        if not overrides:
            return Action(self.game, self.rule, inputs, self.where)
        if (key := tuple(variant)) not in self._variants:
            self._variants[key] = self.game.with_values(overrides)
        game = self._variants[key]
        return Action(game, find_rule(game, self.named), inputs, self.where)

    def axes(self, node: Node, words: Words) -> list[Axis]:
        found = [self.axis(*each, words) for each in named_choices(node)]
        if not found:
            node.fail("this names no input to vary", "Write it as stance, or as {rating: 5..15}.")
        return found

    def axis(self, name: str, node: Node | None, where: Location, words: Words) -> Axis:
        if name.startswith(_VALUES) and "values" not in self.rule.inputs:
            label = value_label(name.removeprefix(_VALUES), self.game)
            found = self._value_choices(name, node, where, words)
        else:
            label = ""
            if node is None and name in self.game.catalogues and name not in self.rule.inputs:
                catalogue, node = self.game.catalogues[name], node_at(where, name)
                name, label = self._input_for(catalogue, where), catalogue.record.label
            if name in self.inputs:
                fix = 'Take it out of "with".'
                fail(where, f'"{name}" is both fixed and varied', fix)
            varied = field_at(self.rule, name, where)
            label = label or varied.label
            found = [Choice(v, _label(v, varied.type, words)) for v in choices(varied, node, where)]
        if not found:
            fail(where, f'there is nothing to try for "{name}"', "Give at least one choice.")
        return Axis(name, label, tuple(found), where)

    def _input_for(self, catalogue: Catalogue, where: Location) -> str:
        """The input that a catalogue's name stands for: the one that nothing else is said of."""
        inputs, record = self.rule.inputs, catalogue.record
        fitting = [name for name, each in inputs.items() if each.type.accepts(record)]
        if not fitting:
            fail(where, f'"{self.rule.name}" has no input that takes {record.noun}')
        named = {dotted.partition(".")[0] for dotted in self.inputs}
        free = [name for name in fitting if name not in named] or fitting
        if free[1:]:
            fix = f"Say which, as in {{{free[-1]}: {catalogue.name}}}."
            fail(where, f'"{catalogue.name}" could be given for {" or ".join(free)}', fix)
        return free[0]

    def _value_choices(
        self, name: str, node: Node | None, where: Location, words: Words
    ) -> list[Choice]:
        now = self.game.value_at(name.removeprefix(_VALUES), where)
        if not isinstance(now, int | Fraction):
            if node is None:
                fail(where, f'list the choices for "{name}"', f"Write {{{name}: [first, second]}}.")
            items = node.items() if isinstance(node.value, list) else [node]
            texts = [item.value if isinstance(item.value, str) else item.written for item in items]
            return [Choice(t, label_of(t), item) for t, item in zip(texts, items, strict=True)]
        stand_in = Field(name, Flag() if isinstance(now, bool) else Number(), name, where)
        return [
            Choice(v, shown(v, None, words), node_at(where, as_text(v)))
            for v in choices(stand_in, node, where)
        ]


def _label(value: Data, kind: Type, words: Words) -> str:
    label = shown(value, kind, words)
    if isinstance(value, NamedEntry) and isinstance(kind, Record):
        name, _, id_ = value.path.partition(".")
        return secret_title(label, id_ in kind.catalogues[name].secret, words)
    return label


def named_choices(node: Node) -> list[tuple[str, Node | None, Location]]:
    """Reads a name, a list of names, or names with their choices."""
    if isinstance(node.value, dict):
        entries = node.entries().items()
        return [(name, None if at.value is None else at, at.key_where) for name, at in entries]
    names = node.items() if isinstance(node.value, list) else [node] * bool(node.value)
    return [(name.text(), None, name.where) for name in names]


def node_at(where: Location, value: str | dict[str, Node]) -> Node:
    """A node that nobody typed. Its problems are reported at `where`."""
    return Node(value, where.source, where.line, where.column, (where.line, where.column), "typed")


def check_axes(axes: Sequence[Axis], where: Location, cells_each: int = 1) -> None:
    """Refuses an input that is varied twice, and more choices than a table may hold."""
    refuse_repeats(axes)
    check_cells(cells_each * math.prod(len(axis.choices) for axis in axes), where)


def refuse_repeats(axes: Sequence[Axis]) -> None:
    for place, axis in enumerate(axes):
        if any(axis.name == earlier.name for earlier in axes[:place]):
            fail(axis.where, f'"{axis.name}" is varied twice')


def check_cells(count: int, where: Location) -> None:
    if count > limits.TABLE_CELLS:
        message = f"this table would have {count:,} cells, over the limit of {limits.TABLE_CELLS:,}"
        fail(where, message, "Vary an input over a smaller range, or ask about fewer results.")
