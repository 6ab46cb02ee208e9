"""The odds, and rolls to show, for every choice of a rule's inputs."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rulewright.engine.errors import Refused
from rulewright.engine.exact.odds import Distribution, odds
from rulewright.engine.question import usual_question
from rulewright.figures.block_keys import Keys, entries_of
from rulewright.figures.odds.explorer_rolls import ShownRolls, rolls_of
from rulewright.figures.odds.table import OddsTable
from rulewright.figures.odds.tabulation import odds_table, read_measures, refuse_a_mean
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Axis, Subject, check_axes
from rulewright.game.inputs import field_at, names_an_entry
from rulewright.language.types import Field, Flag, Number, Record, Scale
from rulewright.language.values import Data, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import did_you_mean, fail

# Shared among a block's cases. Each gets a few rolls, however many cases there are.
_ROLLS = 2_400
_FEWEST_ROLLS = 2


@dataclass(frozen=True)
class Control:
    axis: Axis
    # The place of the choice that it begins at.
    start: int


@dataclass(frozen=True)
class Case:
    odds: Distribution
    rolls: ShownRolls


class Explorer:
    def __init__(self, subject: Subject, keys: Keys, words: Words) -> None:
        self.subject, self.keys, self.words = subject, keys, words
        of = keys.get("of") or usual_question(subject.game, subject.rule, subject.named.where)
        measure, *others = read_measures(of, subject.game, subject.rule, words)
        if others:
            of.fail("an explore block gives the odds of one thing", "Use a block for each.")
        refuse_a_mean(subject, measure.expression, "an explore block")
        self.heading, self.of = measure.label, measure.expression
        self.of_is_usual = self.of.value == "outcome" or "of" not in keys
        self._varied = keys.get("inputs") or _open_inputs(subject)
        self.where = keys["inputs"].key_where if "inputs" in keys else subject.named.where
        axes = subject.axes(self._varied, words) if self._varied.value else []
        self._count = math.prod(len(axis.choices) for axis in axes)
        if self._count > limits.EXPLORE_CASES:
            message = (
                f"these inputs have {self._count:,} combinations, "
                f"over the limit of {limits.EXPLORE_CASES:,}"
            )
            fail(self.where, message, 'Narrow them under "inputs", or fix some under "with".')
        check_axes(axes, self.where)
        self.controls = self._controls(axes)

    def _controls(self, axes: Sequence[Axis]) -> list[Control]:
        asked = entries_of(self.keys, "start")
        names = [axis.name for axis in axes]
        for name, node in asked.items():
            if name not in names:
                fail(node.key_where, f'"{name}" has no control here', did_you_mean(name, names))
        return [Control(axis, self._start(axis, asked.get(axis.name))) for axis in axes]

    def _start(self, axis: Axis, asked: Node | None) -> int:
        values = [choice.value for choice in axis.choices]
        if asked is None:
            usual = self._usual(axis)
            middle = (len(values) - 1) // 2 if type(values[0]) is int else 0
            return values.index(usual) if usual in values else middle
        if isinstance(values[0], bool):
            wanted = as_text(asked.flag())
        else:
            wanted = str(asked.whole()) if isinstance(values[0], int) else asked.text()
        texts = list(map(as_text, values))
        if wanted not in texts:
            asked.fail(f'"{wanted}" is not a choice of "{axis.name}"', did_you_mean(wanted, texts))
        return texts.index(wanted)

    def _usual(self, axis: Axis) -> Data | None:
        """An input's default, or what one of the game's values is as written."""
        if axis.choices[0].override:
            return self.subject.game.value_at(axis.name.partition(".")[2], axis.where)
        return field_at(self.subject.rule, axis.name, axis.where).default

    def cases(self) -> Iterator[Case | Refused]:
        """In the order of nested loops over the controls, the last innermost."""
        axes = [control.axis for control in self.controls]
        budget = max(_FEWEST_ROLLS, _ROLLS // self._count)
        for chosen in itertools.product(*(axis.choices for axis in axes)):
            action = self.subject.action(zip(axes, chosen, strict=True))
            try:
                found = odds(action, self.of)
            except Refused as refusal:
                yield refusal
            else:
                yield Case(found, rolls_of(action, self.of, found, budget))

    def table(self) -> tuple[OddsTable, bool]:
        """The odds for paper, and whether they were cut down to changes of one input."""
        keys = {"of": self.keys["of"]} if "of" in self.keys else {}
        is_whole = len(self.controls) < 2 or self._count <= limits.EXPLORE_ROWS
        if self.controls:
            keys["rows"] = self._fewest_choices_first() if is_whole else self._varied
        table = odds_table(self.subject, keys, self.words)
        if is_whole:
            return table, False
        start = [control.axis.choices[control.start].value for control in self.controls]
        by_values = {row.values: row for row in table.rows}
        near = [tuple(start)] + [
            (*start[:place], choice.value, *start[place + 1 :])
            for place, control in enumerate(self.controls)
            for choice in control.axis.choices
        ]
        return replace(table, rows=tuple(by_values[each] for each in dict.fromkeys(near))), True

    def _fewest_choices_first(self) -> Node:
        """The first input groups the rows, and a few long groups read better than many short."""
        at, sizes = self._varied, {c.axis.name: len(c.axis.choices) for c in self.controls}
        if isinstance(at.value, dict):
            entries = sorted(at.value.items(), key=lambda entry: sizes.get(entry[0], 0))
            return Node(dict(entries), at.source, at.line, at.column)
        if isinstance(at.value, list):
            items = sorted(at.value, key=lambda item: sizes.get(str(item.value), 0))
            return Node(items, at.source, at.line, at.column)
        return at


def _open_inputs(subject: Subject) -> Node:
    """The names that get controls where the author lists none."""
    at = subject.named
    names = _with_choices(subject.rule.inputs, "", subject.fixed)
    return Node([Node(name, at.source, at.line, at.column) for name in names], at.source, at.line)


def _with_choices(fields: Mapping[str, Field], within: str, fixed: Keys) -> Iterator[str]:
    for name, field in fields.items():
        dotted, kind = within + name, field.type
        if dotted in fixed and names_an_entry(fixed[dotted], kind):
            continue
        if isinstance(kind, Record):
            given = fixed[dotted].entries() if dotted in fixed else {}
            inner = {**fixed, **{f"{dotted}.{key}": node for key, node in given.items()}}
            yield from _with_choices(kind.fields, f"{dotted}.", inner)
        elif dotted not in fixed and not (within and field.default is not None):
            bounded = isinstance(kind, Number) and None not in (kind.low, kind.high)
            if bounded or isinstance(kind, Flag | Scale):
                yield dotted
