"""A random table must have exactly one row for each roll."""

from collections.abc import Collection, Iterator, Sequence

from rulewright.engine.action import Action, expression_rule
from rulewright.engine.exact.odds import odds
from rulewright.game.model import Ruleset, Table
from rulewright.language.values import Numeric, Span
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problem


def table_problems(game: Ruleset, table: Table) -> list[Problem]:
    if not table.dice:
        return []
    where = table.rule.where
    roll = Node(table.roll, where.source, where.line, where.column)
    rolls = odds(Action(game, expression_rule(game, roll), {}, where)).totals
    return list(coverage_problems(rolls, [(row.faces, row.where) for row in table.rows], where))


def coverage_problems(
    rolls: Collection[Numeric], rows: Sequence[tuple[tuple[Span, ...], Location]], where: Location
) -> Iterator[Problem]:
    """The gaps, overlaps and rows that can't be rolled. `rolls` are the possible totals."""
    taken: dict[Numeric, Location] = {}
    for faces, row_where in rows:
        mine = [roll for span in faces for roll in _within(span, rolls)]
        if not mine:
            fix = f"The dice give {_runs(rolls)}."
            yield Problem(row_where, "this row can't be rolled", fix)
        if shared := [roll for roll in mine if roll in taken]:
            message = f"this row overlaps the one on line {taken[shared[0]].line}"
            yield Problem(row_where, f"{message}, on a roll of {_runs(shared)}")
        taken.update({roll: row_where for roll in mine if roll not in taken})
    if gaps := [roll for roll in rolls if roll not in taken]:
        message = f"this table has a gap: no row for a roll of {_runs(gaps)}"
        yield Problem(where, message, "Add a row, or widen one.")


def _within(span: Span, rolls: Collection[Numeric]) -> list[Numeric]:
    if isinstance(span.low, int) and span.low == span.high:
        return [span.low] if span.low in rolls else []
    return [roll for roll in rolls if roll in span]


def _runs(numbers: Collection[Numeric]) -> str:
    runs: list[list[Numeric]] = []
    for number in sorted(numbers):
        if runs and number == runs[-1][-1] + 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ", ".join(" to ".join(map(str, run)) for run in runs[:8]) + (", …" if runs[8:] else "")
