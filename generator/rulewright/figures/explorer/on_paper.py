"""An explorer as a table, for paper and for a browser that runs no scripts."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from rulewright.figures.explorer.cases import Chosen
from rulewright.figures.explorer.explorer import Answer, Explorer
from rulewright.figures.odds.table import OddsCell, OddsTable
from rulewright.figures.odds.tabulation import Rows, odds_table
from rulewright.figures.text.numbers import number, percent
from rulewright.support import limits


def paper_table(explorer: Explorer) -> tuple[OddsTable, list[str]]:
    """With the remarks that go under it."""
    axes, cases, words = explorer.axes, explorer.cases, explorer.words
    optional = {each.name for each in explorer.pickers if each.rest and not each.is_required}
    places = [place for place, axis in enumerate(axes) if axis.name not in optional]
    is_whole = len(places) < 2 or math.prod(cases.sizes[n] for n in places) <= limits.EXPLORE_ROWS
    if is_whole:
        # The first input groups the rows, and a few long groups read better than many short.
        places.sort(key=cases.sizes.__getitem__)
        rows = _every(places, cases.sizes)
    else:
        rows = [c for c in cases.near(explorer.start) if _only(places, c)]
        if not any(isinstance(explorer.answer(row), Answer) for row in rows):
            rows = cases.near(explorer.allowed_near(explorer.start))
    if cases.count > limits.EXPLORE_UNASKED:
        rows = rows[:: math.ceil(len(rows) / limits.EXPLORE_ROWS)] if len(rows) > 200 else rows
    explorer.refuse_too_much(rows)
    keys = {"of": explorer.keys["of"]} if "of" in explorer.keys else {}
    choices = [tuple(axes[n].choices[row[n]] for n in places) for row in rows]
    table = odds_table(explorer.subject, keys, words, Rows([axes[n] for n in places], choices))
    remarks = [words("explore.one_at_a_time")] * (not is_whole)
    answers = [each if isinstance(each := explorer.answer(row), Answer) else None for row in rows]
    if places:
        return _with_sides(table, explorer, answers), remarks
    assert answers[0]
    for side, size in zip(explorer.asked.sides, answers[0].sides, strict=True):
        if size is not None:
            printed = (percent if side.is_test else number)(size, words)
            remarks.append(words("figure.pair", name=side.label, value=printed))
    return table, remarks


def _every(places: Sequence[int], sizes: Sequence[int]) -> list[Chosen]:
    picked = itertools.product(*(range(sizes[place]) for place in places))
    rows = (dict(zip(places, each, strict=True)) for each in picked)
    return [tuple(row.get(place, 0) for place in range(len(sizes))) for row in rows]


def _only(places: Sequence[int], chosen: Chosen) -> bool:
    """Whether the other controls are as they begin."""
    return not any(choice for place, choice in enumerate(chosen) if place not in places)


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
