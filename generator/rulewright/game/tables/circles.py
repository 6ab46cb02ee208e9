"""Tables that roll on one another. One that comes up inside its own result ends as soon as it can.

No rule may call itself, so each way of reaching a table in a circle is compiled as a table apart.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from rulewright.game.model import Table
from rulewright.support import limits
from rulewright.support.problems import Problems

# The tables of its circle that are under way around a roll, or None if it is among them.
_Around = frozenset[str] | None


def link_tables(tables: Mapping[str, Table], problems: Problems) -> list[Table]:
    """Fills in each table's `inner`. Gives all that are to be compiled, with those that it adds."""
    rolled = {
        name: [
            {blank.table for cell in cells for blank in cell.blanks if blank.table in tables}
            for cells in table.wordings
        ]
        for name, table in tables.items()
    }
    circles = _circles({name: set().union(*rows) for name, rows in rolled.items()})
    longer = _longer_rows(tables, rolled, circles, problems)
    made: dict[tuple[str, _Around, bool], Table] = {
        (name, frozenset(), False): table for name, table in tables.items()
    }
    waiting, in_circles = list(made), 0
    while waiting:
        name, around, _ = key = waiting.pop()
        table = made[key]
        for blank in table.blanks:
            other = blank.table
            if other not in longer:
                continue
            inside: _Around = frozenset()
            if other in circles[name]:
                is_again = around is None or other == name or other in around
                inside = None if is_again or around is None else around | {name}
            if (key := (other, inside, blank.is_drawn)) not in made:
                if (in_circles := in_circles + bool(inside)) > limits.TABLE_CIRCLES:
                    message = f"over the limit of {limits.TABLE_CIRCLES} ways"
                    fix = "Have fewer of them roll on the tables that lead to them."
                    message = f"these tables roll on one another in {message}"
                    problems.error(tables[min(circles[name])].rule.where, message, fix)
                    continue
                made[key] = replace(
                    tables[other],
                    rule=replace(tables[other].rule),
                    skipped=longer[other] if inside is None else frozenset(),
                    is_drawn=blank.is_drawn,
                    inner={},
                    faults=[],
                )
                waiting.append(key)
            table.inner[blank] = made[key]
    return list(made.values())


def _circles(rolled: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """For each table, those that it leads to and that lead back to it."""
    reached: dict[str, set[str]] = {}
    for name, direct in rolled.items():
        found, waiting = set(direct), list(direct)
        while waiting:
            new = rolled[waiting.pop()] - found
            found |= new
            waiting += new
        reached[name] = found
    return {name: {n for n in found if name in reached[n]} for name, found in reached.items()}


def _longer_rows(
    tables: Mapping[str, Table],
    rolled: Mapping[str, list[set[str]]],
    circles: Mapping[str, set[str]],
    problems: Problems,
) -> dict[str, frozenset[int]]:
    """For each table that can finish, the rows that are not its shortest way out of its circle."""
    steps = {name: inf if circles[name] else 0 for name in tables}

    def by_row(name: str) -> list[float]:
        return [max((1 + steps[n] for n in row & circles[name]), default=0) for row in rolled[name]]

    while shorter := {n: s for n in tables if circles[n] and (s := min(by_row(n))) < steps[n]}:
        steps |= shorter
    for name in (name for name in tables if steps[name] == inf):
        back = [n for n in sorted(set().union(*rolled[name]) & circles[name]) if steps[n] == inf]
        what = " or ".join("itself" if each == name else f'"{each}"' for each in back)
        message = f'"{name}" can never finish: whatever comes up, it rolls on {what}'
        fix = "Add a row that ends it, or have one roll on another table."
        problems.error(
            tables[name].rule.where, message + ", which leads back" * (back != [name]), fix
        )
    return {
        name: frozenset(place for place, each in enumerate(by_row(name)) if each > steps[name])
        for name in tables
        if steps[name] < inf
    }
