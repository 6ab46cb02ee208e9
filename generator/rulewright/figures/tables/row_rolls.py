"""Working out each row's chance, and the exact results of the blanks in it."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from rulewright.engine.action import Action, expression_rule
from rulewright.engine.exact.odds import Distribution, odds
from rulewright.engine.interpret.play import play
from rulewright.figures.tables.rows import (
    Pending,
    RollChoice,
    TableRow,
    Text,
    chance_of,
    faces_label,
    result_of,
)
from rulewright.figures.tables.secret_fields import refuse_secret_fields, tells_a_secret
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.game.model import RandomRow, Rule, Ruleset, Table
from rulewright.game.rules import compile_into
from rulewright.game.tables.blanks import Blank, Piece, RowCell, reads_roll
from rulewright.game.tables.compiling import compile_blank
from rulewright.game.tables.entries import ENTRY
from rulewright.language import syntax, types
from rulewright.language.instructions import Chance
from rulewright.language.notation import read_roll
from rulewright.language.operations.sentences import Fit
from rulewright.language.values import Data, Numeric, Span
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, RulewrightError

TABLE_CALL = re.compile(r"\s*(\w+)\s*\(\s*\)(?:\.text)?\s*")
_FIELD_ROLL = re.compile(r"roll\(\s*(\w+)\s*\)")
_WHOLE = re.compile(r"-?[0-9]+\Z")
_WHOLE_WORD = re.compile(r"\w\s")


@dataclass
class RowRolls:
    """The exact results of everything that the rows leave to be rolled."""

    game: Ruleset
    words: Words
    # Whether this is for the GM's eyes.
    gm: bool = False
    choices: list[RollChoice] = field(default_factory=list)
    cut_off: Fraction = Fraction(0)
    _known: dict[object, int] = field(default_factory=dict)
    _rules: dict[tuple[Blank, bool], Rule] = field(default_factory=dict)

    def odds_of(self, expression: Node) -> Distribution:
        return self._noted(
            odds(Action(self.game, expression_rule(self.game, expression), {}, expression.where))
        )

    def rows(self, table: Table, columns: int | None = None) -> list[TableRow]:
        if table.faults:
            raise RulewrightError(*table.faults)
        if not self.gm:
            refuse_secret_fields(self.game, table)
        rolled = self.odds_of(node_at(table.rule.where, table.roll)) if table.roll else None
        return [
            self._row(table, replace(row, cells=row.cells[:columns]), rolled)
            for place, row in enumerate(table.rows)
            if place not in table.skipped
        ]

    def hole(self, node: Node) -> str | Pending:
        """What stands for dice or a table's call in a page's own table."""
        call = TABLE_CALL.fullmatch(node.text())
        if call and (other := self.game.tables.get(call[1])):
            label = self.words("table.roll_on", table=other.title)
            return Pending(label, self._table(other, is_whole=True))
        roll = node.text().strip()
        return self._value(self.words.dice(roll), roll, self.odds_of(node))

    def _row(self, table: Table, row: RandomRow, rolled: Distribution | None) -> TableRow:
        chance = chance_of(row.faces, rolled) if rolled else Fraction(1)
        blanks = (blank for cell in row.cells for blank in cell.blanks)
        ways: list[tuple[Fraction, list[Text], tuple[Span, ...]]]
        if rolled and chance and any(_quotes_roll(table, blank) for blank in blanks):
            totals = [n for n in rolled.totals if any(n in span for span in row.faces)]
            ways = [(rolled.totals[n], self._cells(table, row, n), (Span(n, n),)) for n in totals]
        else:
            ways = [(chance, self._cells(table, row, None), row.faces)]
        results = [result_of(c, list(map(_settled, cells)), totals) for c, cells, totals in ways]
        texts = [
            _settled(self._printed(table, row, cell, [cells[place] for _, cells, _ in ways]))
            for place, cell in enumerate(row.cells)
        ]
        if row.shown_as:
            texts[0] = [row.shown_as.prose().strip()]
        if self.gm and tells_a_secret(self.game, table, row):
            results = [replace(each, is_secret=True) for each in results]
        return TableRow(faces_label(row.label), texts, chance, row.cells[0].node.where, results)

    def _printed(self, table: Table, row: RandomRow, cell: RowCell, ways: list[Text]) -> Text:
        """A blank whose value differs from total to total is printed as it is written."""
        return [
            Pending(self._written(table, row, piece))
            if isinstance(piece, Blank) and not piece.table and any(w != first for w in others)
            else first
            for piece, first, *others in zip(cell.pieces, *ways, strict=True)
        ]

    def _cells(self, table: Table, row: RandomRow, total: Numeric | None) -> list[Text]:
        """Each has as many pieces as it was written with."""
        drawn: set[str] = set()

        def filled(piece: Piece, cell: RowCell) -> str | Fit | Pending:
            if not isinstance(piece, Blank):
                return piece
            if not piece.table:
                return self._worked_out(table, row, piece, total)
            is_alone = len(cell.pieces) == 1 and not table.is_sentence
            label = self._label(table, piece, is_alone, piece.table in drawn)
            drawn.update([piece.table] * piece.is_drawn)
            return self._rolled(table, row, piece, total, label)

        return [[filled(piece, cell) for piece in cell.pieces] for cell in row.cells]

    def _worked_out(
        self, table: Table, row: RandomRow, blank: Blank, total: Numeric | None
    ) -> str | Pending:
        label = self._written(table, row, blank)
        roll = "" if blank.case else _roll_of(table, row, blank.tree, blank.node.text().strip())
        if table.entries or blank.case:
            found = self._answers(table, row, blank, total, is_count=False)
            return self._value(label, roll, found, is_worded=True)
        if not _quotes_roll(table, blank):
            return self._value(label, roll, self.odds_of(blank.node))
        if total is None:
            # The row can't come up.
            return Pending(label)
        if isinstance(blank.tree, syntax.Name):
            # Only `roll` itself. On a die of a thousand sides, asking the engine for each is slow.
            return shown(total, types.Number(), self.words)
        rule = Rule(table.name, blank.node.where, _roll_input(table))
        compile_into(rule, lambda scope: None, self.game.names, Problems())
        action = Action(self.game, rule, {"roll": total}, blank.node.where)
        return self._value(label, roll, self._noted(odds(action, blank.node)))

    def _written(self, table: Table, row: RandomRow, blank: Blank) -> str:
        """`roll(damage)` is the entry's own dice."""
        if table.entries and (kind := _rolled_field(table, blank.node.text())):
            value = table.entries.catalogue.entries[row.entry][kind.name]
            return shown(value, kind.type, self.words)
        return self.words.dice(blank.node.text().strip())

    def _rolled(
        self, table: Table, row: RandomRow, blank: Blank, total: Numeric | None, label: str
    ) -> Pending:
        count = None
        if blank.count:
            found = self._answers(table, row, blank, total, is_count=True)
            roll = _roll_of(table, row, blank.count, blank.count_text)
            count = self._values(self.words.dice(roll), roll, found, is_worded=True)
        choice = self._table(table.inner[blank], is_whole=blank.is_called)
        case = blank.case.name.lower() if blank.case else ""
        return Pending(label, choice, count, blank.table * blank.is_drawn, blank.last, case)

    def _label(self, table: Table, blank: Blank, is_alone: bool, is_another: bool) -> str:
        """An order to roll where it is the whole row, and a blank where it is in a sentence."""
        title, count = table.inner[blank].title, blank.count_text
        if blank.is_called:
            return self.words("table.roll_on", table=title)
        if not is_alone:
            key = "another_blank" if is_another and blank.is_drawn else "blank"
            key = ("different_blanks" if blank.is_drawn else "blanks") if count else key
            return self.words(f"table.{key}", table=title, count=count)
        times = {"": "", "1": "", "2": "twice_"}.get(count, "times_")
        place = "again" if blank.table == table.name else "on"
        label = self.words(f"table.roll_{times}{place}", table=title, count=count)
        label = self.words("table.no_repeats", rolls=label) if times and blank.is_drawn else label
        return label[:1].upper() + label[1:]

    def _table(self, table: Table, *, is_whole: bool) -> int:
        if (table, is_whole) not in self._known:
            keys = [row.entry or row.text for row in table.rows]
            firsts = {key: place for place, key in reversed(list(enumerate(keys)))}
            kept = (key for place, key in enumerate(keys) if place not in table.skipped)
            rows = zip(kept, self.rows(table, None if is_whole else 1), strict=True)
            results = (replace(r, row=firsts[key]) for key, row in rows for r in row.results)
            # A catalogue has no printed table, so no die would mean anything to the reader.
            roll = table.roll if table.name in self.game.tables else ""
            choice = RollChoice(table.title, roll, tuple(each for each in results if each.chance))
            self._known[table, is_whole] = self._choice(choice)
        return self._known[table, is_whole]

    def _answers(
        self, table: Table, row: RandomRow, blank: Blank, total: Numeric | None, is_count: bool
    ) -> Distribution:
        """Of the blank's count or its text, from the instructions that the table's rule has."""
        if (blank, is_count) not in self._rules:
            self._rules[blank, is_count] = _blank_rule(self.game, table, blank, is_count)
        rule, where = self._rules[blank, is_count], blank.node.where
        inputs: dict[str, Data] = {ENTRY: row.entry} if row.entry else {}
        if "roll" in rule.inputs:
            if total is None:
                return Distribution({}, types.Text())
            inputs["roll"] = total
        action = Action(self.game, rule, inputs, where)
        if Chance not in rule.kinds:
            return Distribution({play(action, ()).values["result"]: Fraction(1)}, types.Text())
        return self._noted(odds(action, node_at(where, "result")))

    def _value(
        self, label: str, roll: str, found: Distribution, *, is_worded: bool = False
    ) -> str | Pending:
        """Its value, if it has only one."""
        if len(found.chances) == 1:
            return self._text(next(iter(found.chances)), found, is_worded)
        return Pending(label, self._values(label, roll, found, is_worded=is_worded))

    def _values(self, name: str, roll: str, found: Distribution, *, is_worded: bool) -> int:
        """With `is_worded`, they are already as they should be written."""
        totals = {v: (Span(int(v), int(v)),) for v in map(str, found.chances) if _WHOLE.match(v)}
        results = tuple(
            result_of(chance, [[self._text(v, found, is_worded)]], totals.get(str(v), ()))
            for v, chance in found.chances.items()
        )
        has_dice = bool(roll) and 1 < len(totals) == len(results)
        return self._choice(RollChoice(name * has_dice, roll * has_dice, results))

    def _text(self, value: Data, found: Distribution, is_worded: bool) -> str:
        return str(value) if is_worded else shown(value, found.type, self.words)

    def _choice(self, choice: RollChoice) -> int:
        if choice not in self._known:
            self._known[choice] = len(self.choices)
            self.choices.append(choice)
        return self._known[choice]

    def _noted(self, found: Distribution) -> Distribution:
        self.cut_off = max(self.cut_off, found.cut_off)
        return found


def _settled(text: Text) -> Text:
    """With the words fitted wherever the next whole word is known already."""
    found: Text = []
    for piece in reversed(text):
        rest = found[0] if found and isinstance(found[0], str) else ""
        if isinstance(piece, Fit) and (_WHOLE_WORD.search(rest) or not found[bool(rest) :]):
            found[: bool(rest)] = [piece.before(rest)]
        elif isinstance(piece, str) and piece:
            found[: bool(rest)] = [piece + rest]
        elif piece:
            found.insert(0, piece)
    return found


def _blank_rule(game: Ruleset, table: Table, blank: Blank, is_count: bool) -> Rule:
    where, problems = blank.node.where, Problems()
    inputs = {ENTRY: types.Field(ENTRY, types.Text(), "", where)} if table.entries else {}
    if _quotes_roll(table, blank):
        inputs |= _roll_input(table)
    rule = Rule(table.name, where, inputs)
    body = partial(compile_blank, table=table, blank=blank, is_count=is_count)
    compile_into(rule, body, game.names, problems)
    problems.raise_errors()
    return rule


def _quotes_roll(table: Table, blank: Blank) -> bool:
    return bool(table.roll) and not table.entries and reads_roll(blank)


def _roll_input(table: Table) -> dict[str, types.Field]:
    kind = table.rule.variables["roll"].type or types.Number()
    return {"roll": types.Field("roll", kind, "", table.rule.where)}


def _rolled_field(table: Table, written: str) -> types.Field | None:
    found = _FIELD_ROLL.fullmatch(written.strip())
    return table.entries.catalogue.record.fields.get(found[1]) if table.entries and found else None


def _roll_of(table: Table, row: RandomRow, tree: syntax.Tree, written: str) -> str:
    """The dice of a blank, unless they depend on the row's roll or on more than one field."""
    if table.entries and (kind := _rolled_field(table, written)):
        return read_roll(str(table.entries.catalogue.entries[row.entry][kind.name])).expression
    names = (part for part in syntax.subtrees(tree) if isinstance(part, syntax.Name))
    is_own = (name.name == "roll" or bool(table.entries) for name in names)
    return "" if any(is_own) else written
