"""Which odds a table asks the engine for, and how they are laid out."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.engine.errors import Impossible, Refused
from rulewright.engine.exact.odds import Distribution, display_order
from rulewright.engine.question import averaged, usual_question
from rulewright.figures.block_keys import Keys
from rulewright.figures.odds.table import OddsCell, OddsRow, OddsTable
from rulewright.figures.tables.random_table import is_generator, printed_rows
from rulewright.figures.text.calc import as_plain
from rulewright.figures.text.labels import is_table, rule_behind, secret_title, shown
from rulewright.figures.text.phrases import heading
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Axis, Choice, Subject, check_axes, check_cells
from rulewright.game.model import Rule, Ruleset
from rulewright.language import types
from rulewright.language.types import Flag, Number, Scale, Type
from rulewright.language.values import Data, Numeric
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import fail

_VIEWS = ("exactly", "at_least", "at_most", "mean")
# With more results than this, those at each end that together are this rare share one row.
_MANY_RESULTS = 30
_RARE = Fraction(1, 10_000)

_FEW_RESULTS = 8

_Cells = list[list[OddsCell | None]]


@dataclass(frozen=True)
class OddsMeasure:
    label: str
    expression: Node


@dataclass(frozen=True)
class Rows:
    """The inputs that go down a table, and just which combinations of their choices it has."""

    axes: list[Axis]
    choices: list[tuple[Choice, ...]]


def read_measures(node: Node, game: Ruleset, rule: Rule, words: Words) -> list[OddsMeasure]:
    """An expression, or labels with expressions."""
    if not isinstance(node.value, dict):
        return [OddsMeasure(heading(game, rule, node, words), node)]
    if not node.value:
        node.fail('"of" is empty', "Write an expression, or {Label: expression}.")
    return [OddsMeasure(label, item) for label, item in node.entries().items()]


def refuse_a_mean(subject: Subject, node: Node, block: str) -> None:
    if averaged(subject.game, subject.rule, node):
        message = f"{block} shows what can happen, and a mean is only one number"
        node.fail(message, 'Show it in an odds block, with "rows" for the inputs to vary.')


def odds_table(subject: Subject, keys: Keys, words: Words, rows: Rows | None = None) -> OddsTable:
    return _OddsQuestion(subject, keys, words, rows).table()


class _OddsQuestion:
    def __init__(self, subject: Subject, keys: Keys, words: Words, rows: Rows | None) -> None:
        self.subject, self.keys, self.words, self.rows = subject, keys, words, rows
        self.down = subject.axes(keys["rows"], words) if "rows" in keys else []
        self.down = rows.axes if rows else self.down
        self.across = subject.axes(keys["columns"], words) if "columns" in keys else []
        self.view = keys["view"].choice(_VIEWS) if "view" in keys else None
        asked = keys.get("of") or usual_question(subject.game, subject.rule, subject.where)
        self.measures = read_measures(asked, subject.game, subject.rule, words)
        self.labelled = isinstance(asked.value, dict)
        for place, measure in enumerate(self.measures):
            if inner := averaged(subject.game, subject.rule, measure.expression):
                own = heading(subject.game, subject.rule, inner, words)
                self.measures[place] = OddsMeasure(measure.label if self.labelled else own, inner)
                self.view = self.view if self.view in ("at_least", "at_most") else "mean"
        self.varied_at = self._at("rows" if self.down else "columns" if self.across else "of")

    def table(self) -> OddsTable:
        if len(self.across) > 1:
            fail(self._at("columns"), '"columns" takes one input', 'Move the others to "rows".')
        if self.down and self.across and len(self.measures) > 1:
            message = 'with both "rows" and "columns", a cell has room for one thing'
            fail(self._at("of"), message, "Use a block for each.")
        axes = self.down + self.across
        if not self.rows:
            check_axes(axes, self.varied_at, len(self.measures))
        grid = self._ask(axes)
        first = next(row[0] for row in grid if row[0])
        if self.down and self.across:
            table = self._crossed([row[0] for row in grid])
        elif len(self.measures) > 1 or self.view == "mean" or (axes and first.type == Flag()):
            table = self._summaries(grid)
        else:
            table = self._spread([row[0] for row in grid], first.type)
        return replace(table, cut_off=max(each.cut_off for row in grid for each in row if each))

    def _ask(self, axes: list[Axis]) -> list[list[Distribution | None]]:
        """The odds of each measure, for each choice of the inputs."""
        grid: list[list[Distribution | None]] = []
        subject, given, stop = self.subject, self.keys.get("given"), None
        is_brief = len(self.measures) > 1 or self.view == "mean" or (self.down and self.across)
        ask = subject.summary if is_brief else subject.odds
        for choices in self._combinations(axes):
            action = subject.action(zip(axes, choices, strict=True))
            try:
                grid.append([ask(action, m.expression, given) for m in self.measures])
            except (Refused, Impossible) as error:
                stop = stop or error
                grid.append([None] * len(self.measures))
        if stop and not any(row[0] for row in grid):
            raise stop
        return grid

    def _spread(self, cases: list[Distribution | None], kind: Type) -> OddsTable:
        """The chance of each result, and for numbers their mean."""
        view, name, numeric = (
            self.view or "exactly",
            self.measures[0].label,
            isinstance(kind, Number),
        )
        if view != "exactly" and not isinstance(kind, Number | Scale):
            fix = 'Name the results that count, as in  of: outcome in ["critical", "success"].'
            fail(self._at("view"), f"{view} needs numbers or the words of a scale", fix)
        results = self._results([found for found in cases if found], kind)
        check_cells(len(results) * len(cases), self.varied_at)
        cells = [_chances(found, results, view) for found in cases]
        means = [_summary(found) if found else None for found in cases] if numeric else []
        if not self.down and not self.across:
            columns = [self.words("odds.chance" if view == "exactly" else f"odds.{view}")]
            if numeric and not self.view:
                columns.append(self.words("odds.at_least"))
                cells.append(_chances(cases[0], results, "at_least"))
            table = _turned(name, results, "", columns, cells)
            table = replace(table, means=tuple(means), summaries=len(columns) - 1)
        else:
            name = name if view == "exactly" else self.words(f"odds.{view}_of", name=name)
            table = self._varied(name, results, cells, means)
        return replace(
            table, magnified=(numeric or len(results) > _FEW_RESULTS) and view == "exactly"
        )

    def _results(self, answered: list[Distribution], kind: Type) -> list[Choice]:
        values = results_in_order(answered)
        first, last = 0, len(values) - 1
        if isinstance(kind, Number) and len(values) > _MANY_RESULTS:
            first = _rare_run(values, answered)
            last -= _rare_run(values[::-1], answered)
        results = [
            Choice(v, result_label(self.subject, v, kind, self.words))
            for v in values[first : last + 1]
        ]
        for end, sign, folded in ((0, "≤", first), (-1, "≥", last < len(values) - 1)):
            if folded:
                results[end] = Choice(results[end].value, f"{sign} {results[end].label}")
        return results

    def _summaries(self, grid: list[list[Distribution | None]]) -> OddsTable:
        """One figure for each measure: a test's chance or a number's mean."""
        cells = [list(map(self._summary, self.measures, row)) for row in grid]
        first = next(row for row in cells if row[0])
        names = [
            m.label
            if self.labelled or (cell and cell.is_chance)
            else self.words("odds.mean_of", name=m.label)
            for m, cell in zip(self.measures, first, strict=True)
        ]
        results = [Choice(name, name) for name in names]
        if self.down or self.across:
            return self._varied("" if self.down else self.words("odds.result"), results, cells, [])
        chances = all(cell and cell.is_chance for cell in first)
        column = self.words("odds.chance" if chances else "odds.value")
        return _turned(self.words("odds.result"), results, "", [column], cells)

    def _varied(
        self, name: str, results: list[Choice], cells: _Cells, means: list[OddsCell | None]
    ) -> OddsTable:
        """`cells` has the results of each choice, whether those go down the table or across."""
        if self.across:
            (axis,) = self.across
            table = _turned(name, results, axis.label, [c.label for c in axis.choices], cells)
            return replace(table, means=tuple(means))
        columns = [result.label for result in results]
        if means:
            columns.append(self.words("odds.mean"))
            cells = [[*row, mean] for row, mean in zip(cells, means, strict=True)]
        over = "" if name == self.words("odds.outcome") else name
        unheaded = name or self.words("odds.result")
        return replace(
            self._by_choice(over, columns, cells), summaries=bool(means), unheaded=unheaded
        )

    def _crossed(self, cases: list[Distribution | None]) -> OddsTable:
        (measure,), (axis,) = self.measures, self.across
        flat, width = [self._summary(measure, found) for found in cases], len(axis.choices)
        cells = [flat[start : start + width] for start in range(0, len(flat), width)]
        which = "odds.chance_of" if any(c and c.is_chance for c in flat) else "odds.mean_of"
        name = measure.label if self.labelled else self.words(which, name=measure.label)
        table = self._by_choice(axis.label, [choice.label for choice in axis.choices], cells)
        return replace(table, measure=name, measured=measure.label)

    def _by_choice(self, over: str, columns: list[str], cells: _Cells) -> OddsTable:
        rows = [
            OddsRow(tuple(c.value for c in choices), tuple(c.label for c in choices), tuple(row))
            for choices, row in zip(self._combinations(self.down), cells, strict=True)
        ]
        return OddsTable(tuple(a.label for a in self.down), over, tuple(columns), tuple(rows))

    def _summary(self, measure: OddsMeasure, found: Distribution | None) -> OddsCell | None:
        if self.view in ("at_least", "at_most"):
            fix = 'Put the comparison in "of", as in  of: total >= 10.'
            fail(self._at("view"), f"{self.view} needs a row or column for each result", fix)
        if found and not isinstance(found.type, Flag | Number):
            where = measure.expression.where if "of" in self.keys else self.varied_at
            kind = types.describe(found.type)
            message = f"a cell holds one test's chance or one number's mean, but this is {kind}"
            fail(where, message, 'Ask about one result, as in  of: outcome == "success".')
        return _summary(found) if found else None

    def _combinations(self, axes: list[Axis]) -> Iterable[tuple[Choice, ...]]:
        return self.rows.choices if self.rows else itertools.product(*(a.choices for a in axes))

    def _at(self, key: str) -> Location:
        return self.keys[key].key_where if key in self.keys else self.subject.where


def result_label(subject: Subject, value: Data, kind: Type, words: Words) -> str:
    """The outcomes of a table are its rows as they were written, with Markdown and braces."""
    rule = rule_behind(kind, subject.game, subject.rule) or subject.rule
    label = shown(value, kind, words, rule)
    game = subject.game
    if not (is_table(rule) and (table := game.tables.get(rule.name))):
        return label
    if isinstance(kind, types.Text):
        return as_plain(label, game, words)
    if table.entries:
        return secret_title(label, value in table.entries.catalogue.secret, words)
    if value not in rule.outcomes:
        return label
    if is_generator(table):
        # A label names the tables that a row rolls on, and tells nothing of what they hold.
        place = [row.text for row in table.rows].index(str(value))
        return as_plain(printed_rows(game, table, words, gm=True)[place], game, words)
    return as_plain(re.sub(r"\{([^{}]*?)(?:\(\))?\}", r"\1", label), game, words)


def results_in_order(answered: list[Distribution]) -> list[Data]:
    """Every result in display order. An outcome that can't happen is shown as such."""
    kind = answered[0].type
    seen = {value for found in answered for value in found.chances}
    if isinstance(kind, types.OneOf) and not kind.quoted:
        return list(kind.words)
    if isinstance(kind, Flag):
        return [True, False]
    return sorted(seen, key=display_order(kind))


def _turned(
    name: str, results: list[Choice], over: str, columns: list[str], cells: _Cells
) -> OddsTable:
    """A row for each result. `cells` goes by column."""
    rows = [
        OddsRow((result.value,), (result.label,), row)
        for result, row in zip(results, zip(*cells, strict=True), strict=True)
    ]
    return OddsTable((name,), over, tuple(columns), tuple(rows))


def _rare_run(values: list[Data], answered: list[Distribution]) -> int:
    """The last place up to which the values are too rare, in every case, to print one by one."""
    sums = [itertools.accumulate(found.chances.get(v, 0) for v in values) for found in answered]
    common = (place for place, each in enumerate(zip(*sums, strict=True)) if max(each) >= _RARE)
    return max(next(common) - 1, 0)


def _chances(found: Distribution | None, results: list[Choice], view: str) -> list[OddsCell | None]:
    if not found:
        return [None] * len(results)
    by_value = {result.value: Fraction(0) for result in results}
    low, high = results[0].value, results[-1].value
    for value, chance in found.chances.items():
        if value not in by_value:
            # Only numbers are gathered into the first and last results.
            assert isinstance(value, Numeric) and isinstance(low, Numeric)
            value = low if value < low else high
        by_value[value] += chance
    chances = list(by_value.values())
    if view == "at_most":
        chances = list(itertools.accumulate(chances))
    elif view == "at_least":
        chances = list(itertools.accumulate(reversed(chances)))[::-1]
    return [OddsCell(chance) for chance in chances]


def _summary(found: Distribution) -> OddsCell:
    mean = found.mean
    return OddsCell(found.chances.get(True, Fraction(0))) if mean is None else OddsCell(mean, False)
