"""A random table with each row's chance, and all that a tap on Roll needs to look up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rulewright.engine.action import Action, expression_rule
from rulewright.engine.exact.odds import Distribution, odds
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.game.model import RandomRow, Ruleset, Table
from rulewright.game.ranges import with_hyphens
from rulewright.language.parser import hole_nodes
from rulewright.language.values import Numeric, Span
from rulewright.source.nodes import Node
from rulewright.support.locations import Location

TABLE_CALL = re.compile(r"\s*(\w+)\s*\(\s*\)(?:\.text)?\s*")
_DASH_BETWEEN = re.compile(r"(?<=\d)\s*(?:-|\.\.)\s*(?=[-+]?\d)")


@dataclass(frozen=True)
class Pending:
    """Dice, or another table, that a row's text leaves to be rolled."""

    label: str
    # Its place in `Rolls.choices`.
    choice: int


# Markdown, in pieces.
Text = list[str | Pending]


@dataclass(frozen=True)
class TableRow:
    faces: str
    texts: list[Text]
    # None for a row that is only a label.
    chance: Fraction | None
    where: Location


@dataclass
class RowRolls:
    """The exact results of everything that the rows leave to be rolled."""

    game: Ruleset
    words: Words
    choices: list[list[tuple[Fraction, Text]]] = field(default_factory=list)
    cut_off: Fraction = Fraction(0)
    _known: dict[object, str | Pending] = field(default_factory=dict)

    def odds_of(self, expression: Node) -> Distribution:
        return self._noted(
            odds(Action(self.game, expression_rule(self.game, expression), {}, expression.where))
        )

    def rows(self, table: Table) -> list[TableRow]:
        rolled = self.odds_of(node_at(table.rule.where, table.roll))
        return [
            TableRow(
                faces_label(row.label),
                [
                    [
                        p if isinstance(p, str) else self.hole(p, (table, row))
                        for p in hole_nodes(row.node)
                    ]
                ],
                chance_of(row.faces, rolled),
                row.node.where,
            )
            for row in table.rows
        ]

    def hole(self, node: Node, within: tuple[Table, RandomRow] | None = None) -> str | Pending:
        """What stands for an `{expression}`: its value, if it has only one."""
        written = node.text().strip()
        call = TABLE_CALL.fullmatch(written)
        other = self.game.tables.get(call[1]) if call else None
        quotes_roll = within if re.search(r"\broll\b", written) else None
        key = (written, quotes_roll and quotes_roll[1].where)
        if key in self._known:
            return self._known[key]
        if other:
            label = self.words("table.roll_on", table=other.title)
            results = [(row.chance or Fraction(0), row.texts[0]) for row in self.rows(other)]
        else:
            found = self._in_row(node, *quotes_roll) if quotes_roll else self.odds_of(node)
            label = written
            results = [(c, [shown(v, found.type, self.words)]) for v, c in found.chances.items()]
        if not other and len(results) == 1:
            return results[0][1][0]
        self.choices.append(results)
        return self._known.setdefault(key, Pending(label, len(self.choices) - 1))

    def _in_row(self, node: Node, table: Table, row: RandomRow) -> Distribution:
        test = " or ".join(f"roll in {span}" for span in row.faces)
        action = Action(self.game, table.rule, {}, node.where)
        return self._noted(odds(action, node, node_at(node.where, test)))

    def _noted(self, found: Distribution) -> Distribution:
        self.cut_off = max(self.cut_off, found.cut_off)
        return found


@dataclass(frozen=True)
class RandomTable:
    roll: str
    # Markdown.
    headings: Sequence[Node]
    rows: list[TableRow]
    rolls: RowRolls
    # Markdown: what heads the faces, where the author put words around the roll.
    roll_heading: Node | None = None


def random_table(game: Ruleset, table: Table, words: Words) -> RandomTable:
    rolls = RowRolls(game, words)
    heading = node_at(table.rule.where, words("table.result"))
    return RandomTable(table.roll, [heading], rolls.rows(table), rolls)


def chance_of(faces: Sequence[Span], rolled: Distribution) -> Fraction:
    if all(span.low == span.high for span in faces):
        totals: set[Numeric | None] = {span.low for span in faces}
    else:
        totals = {total for total in rolled.totals if any(total in span for span in faces)}
    return Fraction(sum(rolled.chances.get(n, 0) for n in totals if n is not None))


def faces_label(written: str) -> str:
    """A range as a typesetter would set it."""
    label = with_hyphens(written.strip())
    dash = "\N{HORIZONTAL ELLIPSIS}" if label.startswith("-") else "–"
    return _DASH_BETWEEN.sub(dash, label).replace("-", "−")
