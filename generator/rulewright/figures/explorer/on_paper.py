"""An explorer as a table, for paper and for a browser that runs no scripts."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from rulewright.figures.explorer.cases import Chosen
from rulewright.figures.explorer.explorer import Answer, Explorer
from rulewright.figures.odds.table import OddsCell, OddsTable
from rulewright.figures.odds.tabulation import Rows, odds_table
from rulewright.figures.text.numbers import number, percent
from rulewright.figures.variation import named_choices
from rulewright.support import limits
from rulewright.support.problems import did_you_mean, fail

Item = TypeVar("Item")

# Where the cases are many, a table longer than this has only some of them, evenly spaced.
_LONGEST = 200


def paper_table(explorer: Explorer) -> tuple[OddsTable, list[str]]:
    """With the remarks that go under it."""
    axes, words = explorer.axes, explorer.words
    optional = {each.name for each in explorer.pickers if each.rest and not each.is_required}
    offered = {n: range(len(a.choices)) for n, a in enumerate(axes) if a.name not in optional}
    places, rows, is_whole = _rows(explorer, offered)
    explorer.refuse_too_much(rows)
    keys = {"of": explorer.keys["of"]} if "of" in explorer.keys else {}
    choices = [tuple(axes[n].choices[row[n]] for n in places) for row in rows]
    table = odds_table(explorer.subject, keys, words, Rows([axes[n] for n in places], choices))
    answers = [each if isinstance(each := explorer.answer(row), Answer) else None for row in rows]
    if not places:
        return table, _sides_in_words(explorer, answers[0])
    varied = [column for column, n in enumerate(places) if len({row[n] for row in rows}) > 1]
    if not varied or (is_whole and "table" not in explorer.keys):
        varied = list(range(len(places)))
    read = {n for row in rows for n in explorer.cases.group_of(row).read}
    same = [
        words("figure.pair", name=axes[n].label, value=choices[0][column].label)
        for column, n in enumerate(places)
        if column not in varied and n in read
    ]
    remarks = [words("explore.one_at_a_time")] * (not is_whole) + [" · ".join(same)] * bool(same)
    return _with_sides(_with_headings(table, varied), explorer, answers), remarks


def _rows(
    explorer: Explorer, offered: Mapping[int, Sequence[int]]
) -> tuple[list[int], list[Chosen], bool]:
    """The controls in the order of their columns, the rows, and whether they are all there are."""
    start, cases, places = explorer.start, explorer.cases, list(offered)
    if "table" in explorer.keys:
        offered = _as_asked(explorer)
        places = [*offered, *(place for place in places if place not in offered)]
    is_whole = len(offered) < 2 or math.prod(map(len, offered.values())) <= limits.EXPLORE_ROWS
    if is_whole:
        # The first input groups the rows, and a few long groups read better than many short.
        places.sort(key=lambda place: len(offered.get(place, ())))
        changes = itertools.product(*(offered.get(place, [start[place]]) for place in places))
        rows = [
            tuple(changed.get(place, 0) for place in range(len(start)))
            for changed in (dict(zip(places, each, strict=True)) for each in changes)
        ]
    else:
        rows = [
            row
            for row in cases.near(start)
            if all(c == start[n] or c in offered.get(n, ()) for n, c in enumerate(row))
        ]
        if not any(isinstance(explorer.answer(row), Answer) for row in rows):
            rows = cases.near(explorer.allowed_near(start))
    if cases.count > limits.EXPLORE_UNASKED and len(rows) > _LONGEST:
        rows = rows[:: math.ceil(len(rows) / limits.EXPLORE_ROWS)]
    return places, rows, is_whole


def _as_asked(explorer: Explorer) -> dict[int, Sequence[int]]:
    """By the place of each control under `table`, the places of its choices there."""
    names, asked = [axis.name for axis in explorer.axes], dict[int, Sequence[int]]()
    for name, node, where in named_choices(explorer.keys["table"]):
        if name not in names:
            fail(where, f'"{name}" has no control here', did_you_mean(name, names))
        whole = explorer.axes[place := names.index(name)]
        values = [choice.value for choice in whole.choices]
        axis = explorer.subject.axis(name, node, where, explorer.words) if node else whole
        if lacking := [each.label for each in axis.choices if each.value not in values]:
            fail(where, f'"{lacking[0]}" is not a choice of "{name}"', 'Add it under "inputs".')
        asked[place] = [values.index(choice.value) for choice in axis.choices]
    return asked


def _with_headings(table: OddsTable, columns: Sequence[int]) -> OddsTable:
    """With just these of the columns that say what a row's inputs are."""

    def only(items: Sequence[Item]) -> tuple[Item, ...]:
        return tuple(items[column] for column in columns)

    rows = tuple(replace(r, values=only(r.values), labels=only(r.labels)) for r in table.rows)
    return replace(table, row_headings=only(table.row_headings), rows=rows)


def _sides_in_words(explorer: Explorer, answer: Answer | None) -> list[str]:
    words = explorer.words
    return [
        words(
            "figure.pair", name=side.label, value=(percent if side.is_test else number)(size, words)
        )
        for side, size in zip(explorer.asked.sides, answer.sides if answer else (), strict=True)
        if size is not None
    ]


def _with_sides(table: OddsTable, explorer: Explorer, answers: list[Answer | None]) -> OddsTable:
    for place, side in enumerate(explorer.asked.sides):
        sizes = [answer.sides[place] if answer else None for answer in answers]
        if any(answer and size is None for answer, size in zip(answers, sizes, strict=True)):
            continue
        rows = tuple(
            replace(row, cells=(*row.cells, None if size is None else OddsCell(size, side.is_test)))
            for row, size in zip(table.rows, sizes, strict=True)
        )
        columns = (*table.columns, side.label)
        table = replace(table, rows=rows, columns=columns, summaries=table.summaries + 1)
    return table
