"""What a project's own `assets/roll.js`, copied from an earlier release, looks up.

That script takes the place of roll-button.js. It knows nothing of dice, columns or HTML.
"""

import json
from collections.abc import Sequence

from markupsafe import Markup

from rulewright.figures.tables.rows import RollResult, TableRow
from rulewright.renderers.html.roll_lookup import RollLookup

OWN_SCRIPT = "assets/roll.js"


class PlainRollLookup(RollLookup):
    """A choice is a list of weights with texts. Each row is one too, after those of the blanks."""

    def whole(self) -> str:
        blanks = [self._weighted(choice.results) for choice in self.table.rolls.choices]
        return json.dumps(blanks + [self._weighted(row.results) for row in self.table.rows])

    def row(self, row: TableRow) -> str:
        return json.dumps([len(self.table.rolls.choices) + self.table.rows.index(row)])

    def _weighted(self, results: Sequence[RollResult]) -> list[object]:
        return [[float(each.chance), list(map(_plain, self.text(each)))] for each in results]


def _plain(part: object) -> object:
    # Stripping tags would take the spaces round a blank too.
    return Markup(f"|{part}|").striptags()[1:-1] if isinstance(part, str) else part
