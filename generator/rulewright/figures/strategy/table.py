"""A rule's best play, as a table for each of its choices."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, product
from typing import NamedTuple

from rulewright.engine.errors import Refused
from rulewright.engine.exact.decisions import Decision, Decisions
from rulewright.figures.block_keys import Keys, entries_of, names_in
from rulewright.figures.strategy.advice import Advice, advice_for, is_plain, place_of
from rulewright.figures.strategy.columns import LEFT, Seen, Sight
from rulewright.figures.strategy.describing import Describer, Labelled, item_type, items_in
from rulewright.figures.strategy.merging import Extent, MergedRow, merged, runs
from rulewright.figures.text.numbers import number, percent
from rulewright.figures.text.phrases import in_words
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Axis, Choice, Subject, check_axes
from rulewright.language import types
from rulewright.language.instructions import AIM, RECORDS, Choose, Set, walk
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Numeric
from rulewright.support import limits
from rulewright.support.problems import did_you_mean, fail

# In letters: a cell's line on paper, and about what a range takes of it.
_LINE_WIDTH = 60
_RANGE_WIDTH = 12

_Cases = list[tuple[tuple[Choice, ...], Decisions]]


@dataclass(frozen=True)
class StrategyRow:
    # For each heading, the values or ranges that it may have.
    cells: tuple[tuple[str, ...], ...]
    choice: str
    gain: str


@dataclass(frozen=True)
class StrategyTable:
    headings: tuple[str, ...]
    question: str
    rows: tuple[StrategyRow, ...]


@dataclass(frozen=True)
class Strategy:
    tables: tuple[StrategyTable, ...]
    # What the gains are of, and what best play comes to.
    remark: str
    cut_off: Fraction


class _StrategyColumn(NamedTuple):
    seen: Seen
    # Its different values in order, and each situation's place among them.
    values: list[object]
    extent: Extent
    places: list[int]


def strategy(subject: Subject, keys: Keys, words: Words) -> Strategy:
    wanted, labels = _steps(subject, keys), _labels(subject, keys)
    axes = subject.axes(keys["rows"], words) if "rows" in keys else []
    check_axes(axes, subject.where)
    cases = _cases(subject, axes)
    aim = next(s.value for s in subject.rule.body if isinstance(s, Set) and s.slot == AIM)
    writer = _StrategyWriter(subject, axes, cases, words, is_chance=aim.type == types.Flag())
    asked = [place for place, each in enumerate(cases[0][1].each) if each.step.name in wanted]
    tables = tuple(table for place in asked if (table := writer.table(place, labels)))
    if not tables:
        message = f'with these inputs, "{subject.rule.name}" never comes to that choice'
        fail(subject.where, message, 'Change its "with".')
    kind = "chance" if writer.is_chance else "mean"
    # Fields go by their labels alone, which would make "Rank > Rank" of two cards.
    named = in_words(subject.rule, aim, words) if len(aim.reads - {RECORDS}) == 1 else ""
    remark = [words("strategy.aim", aim=named)] if named else []
    if not axes:
        remark.append(words(f"strategy.best_{kind}", value=writer.amount(cases[0][1].worth)))
    remark.append(words(f"strategy.gain_{kind}"))
    return Strategy(tables, " ".join(remark), max(found.cut_off for _, found in cases))


def _steps(subject: Subject, keys: Keys) -> list[str]:
    """The names of the choices to show."""
    rule = subject.rule
    own = [step.name for step in walk(rule.body) if isinstance(step, Choose)]
    if not own:
        inner = [each.name for each in rule.reached if Choose in map(type, walk(each.body))]
        fix = f'A rule that it calls plays for its own aim: name "{min(inner)}".' if inner else ""
        fix = fix or 'A strategy is for a rule with a "choose" step.'
        subject.named.fail(f'"{rule.name}" has no choice of its own', fix)
    for node in names_in(keys, "choice"):
        if node.text() not in own:
            node.fail(
                f'"{rule.name}" has no choice "{node.text()}"', did_you_mean(node.text(), own)
            )
    return [node.text() for node in names_in(keys, "choice")] or own


def _labels(subject: Subject, keys: Keys) -> dict[str, str]:
    known, labels = [*subject.rule.variables, LEFT], entries_of(keys, "labels")
    for name, node in labels.items():
        if re.sub(rf"\..*|(?<=^{LEFT})_\d+$", "", name) not in known:
            message = f'"{name}" is not a variable of "{subject.rule.name}"'
            fail(node.key_where, message, did_you_mean(name, known))
    return {name: " ".join(node.prose().split()) for name, node in labels.items()}


def _cases(subject: Subject, axes: list[Axis]) -> _Cases:
    """Without the inputs that the rule refuses."""
    found, refusal = [], None
    for choices in product(*(axis.choices for axis in axes)):
        try:
            action = subject.action(zip(axes, choices, strict=True))
            found.append((choices, subject.decisions(action)))
        except Refused as error:
            refusal = refusal or error.problems[0]
    if refusal and not found:
        fix = f'Even best play can come to this, so "{subject.rule.name}" has no strategy.'
        fail(subject.where, refusal.message, f"{fix} See {refusal.where}.")
    return found


class _StrategyWriter:
    def __init__(
        self, subject: Subject, axes: list[Axis], cases: _Cases, words: Words, *, is_chance: bool
    ) -> None:
        self.subject, self.axes, self.cases, self.words = subject, axes, cases, words
        self.is_chance, ready = is_chance, cases[0][1].ready
        self.describer = Describer(subject.game, ready, words, cases[0][1].records)
        self.sight = Sight(subject.rule, ready, self.describer)

    def amount(self, value: Fraction) -> str:
        return (percent if self.is_chance else number)(value, self.words)

    def table(self, place: int, labels: dict[str, str]) -> StrategyTable | None:
        decision, varied = self._gathered(place)
        if not decision.situations:
            return None
        seen = self.sight.of(decision, labels)
        varied = [replace(each, label=labels.get(each.name, each.label)) for each in varied]
        seen = [each for each in varied if all(each.name != own.name for own in seen)] + seen
        columns = [self._column(each) for each in sorted(seen, key=lambda each: each.burden)]
        right = advice_for(decision, self.describer)
        used, rows = self._rows(decision, columns, right)
        if any(len(cell) > 1 for row in rows for cell in row.cells):
            # Where rolls must be listed anyway, it is easier to read just which dice to keep.
            plain = self._rows(decision, columns, [list(filter(is_plain, own)) for own in right])
            used, rows = plain if _lines(plain[1]) <= 2 * _lines(rows) else (used, rows)
        if (lines := _lines(rows)) > limits.STRATEGY_LINES:
            *others, last = dict.fromkeys(f'"{each.name or each.label}"' for each in used)
            names = " and ".join(filter(None, [", ".join(others), last]))
            why = f"would take {lines:,} lines, over the limit of {limits.STRATEGY_LINES}"
            self._refuse(decision, f"depends on {names}, and {why}")
        question = labels.get(decision.step.name) or _question(decision.step)
        return StrategyTable(tuple(each.label for each in used), question, tuple(rows))

    def _column(self, seen: Seen) -> _StrategyColumn:
        values = sorted(set(seen.values), key=lambda value: self.describer.order(value, seen.type))
        places = {value: place for place, value in enumerate(values)}
        width = 1 + len(self.describer.text(values[-1], seen.type)) // _RANGE_WIDTH
        extent = Extent(len(values), _is_ordered(seen, values), width)
        return _StrategyColumn(seen, values, extent, [places[value] for value in seen.values])

    def _rows(
        self, decision: Decision, columns: list[_StrategyColumn], right: list[list[Advice]]
    ) -> tuple[list[Seen], list[StrategyRow]]:
        keys = list(zip(*(each.places for each in columns), strict=True)) or [()] * len(right)
        ways, advice = _as_bits(decision, right)
        table: dict[tuple[int, ...], int] = {}
        for key, bits in zip(keys, advice, strict=True):
            table[key] = table.get(key, bits) & bits
        if not all(table.values()):
            self._refuse(decision, "depends on more than a table can show")
        used, rows = merged(table, [each.extent for each in columns], limits.STRATEGY_LINES)
        gains: dict[tuple[int, ...], set[Fraction]] = {}
        # Too many rows are only counted.
        for key, situation in zip(keys, decision.situations, strict=True):
            if len(rows) <= limits.STRATEGY_LINES:
                gains.setdefault(tuple(key[c] for c in used), set()).add(situation.gain)
        return [columns[c].seen for c in used], [
            StrategyRow(
                tuple(self._cell(c, columns[at]) for at, c in zip(used, row.cells, strict=True)),
                self._choice(decision, ways[(row.advice & -row.advice).bit_length() - 1]),
                self._gain(row, gains) if gains else "",
            )
            for row in sorted(rows, key=lambda row: [sorted(cell) for cell in row.cells])
        ]

    def _gathered(self, place: int) -> tuple[Decision, list[Seen]]:
        """The situations of all the cases, and what is varied as things that a player sees."""
        decisions = [(choices, found.each[place]) for choices, found in self.cases]
        layout = sorted({slot for _, each in decisions for slot in each.layout})
        situations, chosen = [], []
        for choices, decision in decisions:
            for each in decision.situations:
                slots = dict(zip(decision.layout, each.state, strict=True))
                situations.append(each._replace(state=tuple(map(slots.get, layout))))
                chosen.append(choices)
        varied = []
        for at, axis in enumerate(self.axes):
            is_number = all(type(each.value) in (int, Fraction) for each in axis.choices)
            values = [
                each[at].value
                if is_number
                else Labelled(axis.choices.index(each[at]), each[at].label)
                for each in chosen
            ]
            varied.append(Seen(axis.name, axis.label, None, values))
        return Decision(decisions[0][1].step, layout, situations), varied

    def _refuse(self, decision: Decision, why: str) -> None:
        fix = 'Narrow its inputs with "with" and "rows", or show another choice with "choice".'
        fail(self.subject.named.where, f'the strategy for "{decision.step.name}" {why}', fix)

    def _cell(self, cell: frozenset[int], column: _StrategyColumn) -> tuple[str, ...]:
        seen, values, extent, _ = column
        if len(cell) == extent.size:
            return (self.words("strategy.any"),)
        found = []
        for first, last in runs(cell, extent):
            low, high = (self.describer.text(values[end], seen.type) for end in (first, last))
            is_word = not isinstance(values[first], Numeric)
            if is_word and last == first + 1:
                found += [low, high]
            else:
                found.append(self._range(low, high, is_plain=not is_word))
        if len(found) > 1 and any(len(items_in(values[place]) or ()) > 1 for place in cell):
            return tuple(found)
        return (", ".join(found),)

    def _range(self, low: str, high: str, *, is_plain: bool = True) -> str:
        """A dash would be taken for a minus after one."""
        key = "strategy.range" if is_plain and low[0].isdigit() else "phrase.between"
        return low if low == high else self.words(key, low=low, high=high)

    def _choice(self, decision: Decision, advice: Advice) -> str:
        if advice.way == "option":
            return self.describer.text(advice.value, item_type(decision.step.options.type))
        value = (
            number(advice.value, self.words) if isinstance(advice.value, Numeric) else advice.value
        )
        return self.words(f"strategy.{advice.way}", value=value, field=advice.field)

    def _gain(self, row: MergedRow, gains: dict[tuple[int, ...], set[Fraction]]) -> str:
        found = set[Fraction]().union(*(own for key, own in gains.items() if row.holds(key)))
        return self._range(self.amount(min(found)), self.amount(max(found)))


def _is_ordered(seen: Seen, values: list[object]) -> bool:
    if isinstance(seen.type, types.Scale):
        return None not in values
    return all(isinstance(value, Numeric) and not isinstance(value, bool) for value in values)


def _lines(rows: list[StrategyRow]) -> int:
    return sum(1 + len("; ".join(chain(*row.cells))) // _LINE_WIDTH for row in rows)


def _as_bits(decision: Decision, right: list[list[Advice]]) -> tuple[list[Advice], list[int]]:
    """The lowest bit is the advice to print. As in play, a tie goes to the earlier option."""
    offered = (Advice("option", o) for each in decision.situations for o in each.options)
    ways = sorted(dict.fromkeys([*offered, *(way for each in right for way in each)]), key=place_of)
    bits = {way: 1 << place for place, way in enumerate(ways)}
    return ways, [sum({bits[way] for way in each}) for each in right]


def _question(step: Choose) -> str:
    """Without the sentences that quote the situation, where there are others."""
    marks = {"{{": "{", "}}": "}"}
    text = re.sub(r"\{\{|\}\}|\{[^{}]*\}", lambda found: marks.get(found[0], "\0"), step.question)
    sentences = re.split(r"(?<=[.!?]) ", " ".join(text.split()))
    kept = [each for each in sentences if "\0" not in each] or sentences
    return " ".join(kept).replace("\0", "…") or label_of(step.name)
