"""Two results of a rule crossed, with the effects and chance of each pair."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from rulewright.engine.errors import Impossible, Refused
from rulewright.engine.question import usual_question
from rulewright.figures.block_keys import Keys
from rulewright.figures.examples.effects import Effect, effects
from rulewright.figures.odds.tabulation import refuse_a_mean, result_label, results_in_order
from rulewright.figures.text.labels import outcome_of, rule_behind
from rulewright.figures.text.numbers import signed
from rulewright.figures.text.phrases import heading
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Axis, Subject, check_axes, check_cells
from rulewright.language.parser import expression_text
from rulewright.language.types import Record, Roster
from rulewright.language.values import Data, as_text
from rulewright.source.nodes import Node
from rulewright.support.problems import Problem, RulewrightError

# Past this, a cell's list of what may change is longer than anyone would read.
_MOST_ALTERNATIVES = 4


@dataclass(frozen=True)
class Alternative:
    """One set of changes that a cell can bring; none is "no change"."""

    effects: tuple[str, ...]
    chance: Fraction


@dataclass(frozen=True)
class ChartCell:
    # Markdown.
    text: Node | str
    chance: Fraction
    alternatives: tuple[Alternative, ...]
    # The chance of the rarer alternatives that are left out.
    other: Fraction


@dataclass(frozen=True)
class Chart:
    row_heading: str
    row_labels: tuple[str, ...]
    # A one-way chart has no column heading, and a single column.
    column_heading: str
    column_labels: tuple[str, ...]
    cells: tuple[tuple[ChartCell, ...], ...]
    has_effects: bool
    # False where every side is an input, so that each cell is certain.
    has_chances: bool
    # The labels of the inputs that are varied: chances add up to 1 for each choice of them.
    varied: tuple[str, ...]
    cut_off: Fraction


@dataclass
class _ChartSide:
    heading: str
    expression: Node
    # Set where the side tries each choice of an input.
    axis: Axis | None
    labels: dict[Data, str]
    texts: dict[Data, str]


_Place = tuple[Data, ...]
_Tally = dict[_Place, dict[tuple[Effect, ...], Fraction]]


def chart(subject: Subject, keys: Keys, words: Words) -> Chart:
    at = subject.where
    nodes = [keys.get("rows") or usual_question(subject.game, subject.rule, at)]
    nodes += [keys["columns"]] if "columns" in keys else []
    sides = [_read_side(subject, node, words) for node in nodes]
    tally, cut_off = _tally(subject, sides, keys.get("given"), words)
    check_cells(len(sides[0].labels) * len(sides[-1].labels) ** (len(sides) - 1), at)
    texts = _read_texts(keys["cells"], sides, tally) if "cells" in keys else {}
    down, across = sides[0], sides[1] if len(sides) > 1 else None

    def cell(*place: Data) -> ChartCell:
        own = "" if across else down.texts.get(place[0], "")
        return _cell(texts.get(place, own), tally.get(place, {}), words)

    return Chart(
        row_heading=down.heading,
        row_labels=tuple(down.labels.values()),
        column_heading=across.heading if across else "",
        column_labels=tuple(across.labels.values()) if across else (),
        cells=tuple(
            tuple(cell(row, column) for column in across.labels) if across else (cell(row),)
            for row in down.labels
        ),
        has_effects=any(changed for found in tally.values() for changed in found),
        has_chances=not all(side.axis for side in sides),
        varied=tuple(side.heading for side in sides if side.axis),
        cut_off=cut_off,
    )


def _read_side(subject: Subject, node: Node, words: Words) -> _ChartSide:
    name = ""
    if isinstance(node.value, dict):
        if len(node.value) != 1:
            node.fail("a side of a chart is one expression", "Write it as {Heading: expression}.")
        ((name, node),) = node.value.items()
    refuse_a_mean(subject, node, "a chart")
    written, name = (
        expression_text(node).strip(),
        name or heading(subject.game, subject.rule, node, words),
    )
    field = subject.rule.inputs.get(written)
    if not field or written in subject.fixed or isinstance(field.type, Record | Roster):
        return _ChartSide(name, node, None, {}, {})
    axis = subject.axis(written, None, node.where, words)
    return _ChartSide(name, node, axis, {choice.value: choice.label for choice in axis.choices}, {})


def _tally(
    subject: Subject, sides: list[_ChartSide], given: Node | None, words: Words
) -> tuple[_Tally, Fraction]:
    """The chance of each set of effects in each cell. Also labels the sides that are results."""
    axes = [side.axis for side in sides if side.axis]
    check_axes(axes, subject.where)
    results = [side for side in sides if not side.axis]
    tally: _Tally = defaultdict(lambda: defaultdict(Fraction))
    answers, stop = [], None
    for choices in itertools.product(*(axis.choices for axis in axes)):
        action = subject.action(zip(axes, choices, strict=True))
        try:
            found = subject.endings(action, [side.expression for side in results], given)
            answers.append([subject.odds(action, side.expression, given) for side in results])
        except (Refused, Impossible) as error:
            stop = stop or error
            continue
        for ending in found:
            chosen, answered = iter(choices), iter(ending.answers)
            place = tuple(next(chosen).value if side.axis else next(answered) for side in sides)
            tally[place][effects(action, ending.changes, words)] += ending.chance
    if stop and not tally:
        raise stop
    for side, *answered_odds in zip(results, *answers, strict=True):
        kind = answered_odds[0].type
        rule = rule_behind(kind, subject.game, subject.rule)
        for value in results_in_order(answered_odds):
            side.labels[value] = result_label(subject, value, kind, words)
            if outcome := outcome_of(rule, value):
                side.texts[value] = outcome.text
    cut_off = max((each.cut_off for row in answers for each in row), default=Fraction(0))
    return tally, cut_off


def _read_texts(node: Node, sides: list[_ChartSide], tally: _Tally) -> dict[_Place, Node]:
    """Text for a result that doesn't exist is an error; so is a possible cell without any."""
    found: dict[_Place, Node] = {(): node}
    problems: list[Problem] = []
    for side in sides:
        values = {as_text(value): value for value in side.labels}
        inner = {}
        for place, holder in found.items():
            for name, item in holder.entries().items():
                key = _spelling(name, item, values)
                if key in values:
                    inner[(*place, values[key])] = item
                else:
                    what = f'a result of "{expression_text(side.expression)}"'
                    problems.append(holder.unknown_key(name, what, list(values)))
        found = inner
    for item in found.values():
        item.prose()
    missing = [" and ".join(map(as_text, place)) for place in tally if place not in found]
    # A one-way chart falls back on its outcomes' own texts.
    if missing and not problems and (len(sides) > 1 or not sides[0].texts):
        more = f" (and {len(missing) - 1} more)" * (len(missing) > 1)
        message = f"the cell for {missing[0]}{more} can happen, but has no text"
        problems.append(Problem(node.key_where, message, 'Add it, or give "" to leave it blank.'))
    if problems:
        raise RulewrightError(*problems)
    return found


def _spelling(name: str, item: Node, values: dict[str, Data]) -> str:
    """A key as `as_text` writes it: `yes` is true, and −1 is -1."""
    if name not in values and item.key and all(isinstance(v, bool) for v in values.values()):
        return as_text(item.key.flag())
    return name if name in values else name.replace("−", "-").removeprefix("+")


def _cell(text: Node | str, chances: dict[tuple[Effect, ...], Fraction], words: Words) -> ChartCell:
    found = [Alternative(tuple(e.short for e in each), c) for each, c in chances.items()]
    if len(found) > _MOST_ALTERNATIVES:
        alike: dict[object, list[tuple[Effect, ...]]] = defaultdict(list)
        for each in chances:
            alike[tuple(e.change.path if _is_amount(e) else e.short for e in each)].append(each)
        found = [
            Alternative(
                tuple(_ranged(same, words) for same in zip(*group, strict=True)),
                sum(map(chances.__getitem__, group), Fraction(0)),
            )
            for group in alike.values()
        ]
    found.sort(key=lambda alternative: -alternative.chance)
    other = sum((rare.chance for rare in found[_MOST_ALTERNATIVES:]), Fraction(0))
    total = sum(chances.values(), Fraction(0))
    return ChartCell(text, total, tuple(found[:_MOST_ALTERNATIVES]), other)


def _is_amount(effect: Effect) -> bool:
    return type(effect.change.before) is int and type(effect.change.after) is int


def _ranged(same: tuple[Effect, ...], words: Words) -> str:
    """Changes to one field that differ only in their amount, as in "Health −1 to −9"."""
    if len({effect.short for effect in same}) == 1:
        return same[0].short
    amounts = [effect.change.after - effect.change.before for effect in same]
    low, high = (signed(end, words) for end in sorted([min(amounts), max(amounts)], key=abs))
    return words(
        "effect.moved", name=same[0].name, amount=words("phrase.between", low=low, high=high)
    )
