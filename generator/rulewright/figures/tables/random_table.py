"""A random table with each row's chance, and all that a tap on Roll needs to look up."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, partial

from rulewright.engine.action import Action, expression_rule
from rulewright.engine.exact.odds import Distribution, odds
from rulewright.engine.interpret.play import play
from rulewright.figures.tables.secret_fields import refuse_secret_fields
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.game.model import RandomRow, Rule, Ruleset, Table
from rulewright.game.ranges import with_hyphens
from rulewright.game.rules import compile_into
from rulewright.game.tables.blanks import Blank, Piece, RowCell, reads_roll
from rulewright.game.tables.compiling import compile_blank
from rulewright.game.tables.entries import ENTRY
from rulewright.language import types
from rulewright.language.instructions import Chance
from rulewright.language.operations import Sentences
from rulewright.language.operations.sentences import Fit
from rulewright.language.values import Numeric, Span
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError

TABLE_CALL = re.compile(r"\s*(\w+)\s*\(\s*\)(?:\.text)?\s*")
_FIELD_ROLL = re.compile(r"roll\(\s*(\w+)\s*\)")
_WHOLE_WORD = re.compile(r"\w\s")
_DASH_BETWEEN = re.compile(r"(?<=\d)\s*(?:-|\.\.)\s*(?=[-+]?\d)")


@dataclass(frozen=True)
class Pending:
    """Dice, or another table, that a row's text leaves to be rolled."""

    label: str
    # Its place in `RowRolls.choices`, and that of the choice of how many times it is rolled.
    choice: int
    count: int | None = None
    # The table that it draws from. No row of that comes up twice in the row that holds this.
    drawn: str = ""
    last: str = ""
    case: str = ""


# Markdown, in pieces.
Text = list[str | Fit | Pending]
# The chance of each, and its columns.
Results = list[tuple[Fraction, list[Text]]]


@dataclass(frozen=True)
class TableRow:
    faces: str
    texts: list[Text]
    # None for a row that is only a label.
    chance: Fraction | None
    where: Location
    # What Roll fills in, where that is not what the row shows.
    rolled: list[Text] | None = None


@dataclass
class RowRolls:
    """The exact results of everything that the rows leave to be rolled."""

    game: Ruleset
    words: Words
    # Whether this is for the GM's eyes.
    gm: bool = False
    choices: list[Results] = field(default_factory=list)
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
        return self._value(self.words.dice(node.text().strip()), self._in_words(self.odds_of(node)))

    def _row(self, table: Table, row: RandomRow, rolled: Distribution | None) -> TableRow:
        chance = chance_of(row.faces, rolled) if rolled else Fraction(1)
        texts, results = self._texts(table, row, row.faces), None
        quoting = [
            blank for cell in row.cells for blank in cell.blanks if _quotes_roll(table, blank)
        ]
        if rolled and chance and quoting[1:]:
            # They must agree on what the roll was.
            spans = [Span(n, n) for n in rolled.totals if any(n in span for span in row.faces)]
            ways = [(chance_of([s], rolled), self._texts(table, row, [s])) for s in spans]
            results = self._as_one(ways)[1]
        if row.shown_as:
            texts, results = [[row.shown_as.prose().strip()], *texts[1:]], results or texts
        return TableRow(faces_label(row.label), texts, chance, row.cells[0].node.where, results)

    def _texts(self, table: Table, row: RandomRow, faces: Sequence[Span]) -> list[Text]:
        drawn: set[str] = set()

        def filled(piece: Piece, cell: RowCell) -> str | Fit | Pending:
            if not isinstance(piece, Blank):
                return piece
            if not piece.table:
                return self._worked_out(table, row, piece, faces)
            is_alone = len(cell.pieces) == 1 and not table.is_sentence
            label = self._label(table, piece, is_alone, piece.table in drawn)
            drawn.update([piece.table] * piece.is_drawn)
            return self._rolled(table, row, piece, faces, label)

        return [_settled([filled(piece, cell) for piece in cell.pieces]) for cell in row.cells]

    def _worked_out(
        self, table: Table, row: RandomRow, blank: Blank, faces: Sequence[Span]
    ) -> str | Pending:
        if table.entries or blank.case:
            found = self._answers(table, row, blank, faces, is_count=False)
            results = [(chance, str(text)) for text, chance in found.chances.items()]
        elif _quotes_roll(table, blank):
            results = self._in_words(self._in_row(table, blank.node, faces))
        else:
            results = self._in_words(self.odds_of(blank.node))
        return self._value(self._written(table, row, blank), results)

    def _written(self, table: Table, row: RandomRow, blank: Blank) -> str:
        """`roll(damage)` is the entry's own dice."""
        written = blank.node.text().strip()
        field = _FIELD_ROLL.fullmatch(written)
        if table.entries and field:
            catalogue = table.entries.catalogue
            if kind := catalogue.record.fields.get(field[1]):
                return shown(catalogue.entries[row.entry][kind.name], kind.type, self.words)
        return self.words.dice(written)

    def _rolled(
        self, table: Table, row: RandomRow, blank: Blank, faces: Sequence[Span], label: str
    ) -> Pending:
        count = None
        if blank.count:
            found = self._answers(table, row, blank, faces, is_count=True)
            count = self._choice([(chance, [[str(n)]]) for n, chance in found.chances.items()])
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
        """Rows that read alike are one result, and one that is skipped keeps its place."""
        if (table, is_whole) not in self._known:
            keys = [row.entry or row.text for row in table.rows]
            alike: dict[str, Results] = {key: [] for key in keys}
            kept = (key for place, key in enumerate(keys) if place not in table.skipped)
            for key, row in zip(kept, self.rows(table, None if is_whole else 1), strict=True):
                alike[key] += [(row.chance, row.rolled or row.texts)] if row.chance else []
            self._known[table, is_whole] = self._choice(list(map(self._as_one, alike.values())))
        return self._known[table, is_whole]

    def _as_one(self, results: Results) -> tuple[Fraction, list[Text]]:
        chance = sum((chance for chance, _ in results), Fraction(0))
        if any(texts != results[0][1] for _, texts in results):
            return chance, [[Pending("", self._choice([(c / chance, t) for c, t in results]))]]
        return chance, results[0][1] if results else []

    def _answers(
        self, table: Table, row: RandomRow, blank: Blank, faces: Sequence[Span], is_count: bool
    ) -> Distribution:
        """Of the blank's count or its text, from the instructions that the table's rule has."""
        if (blank, is_count) not in self._rules:
            self._rules[blank, is_count] = _blank_rule(self.game, table, blank, is_count)
        rule, where = self._rules[blank, is_count], blank.node.where
        action = Action(self.game, rule, {ENTRY: row.entry} if row.entry else {}, where)
        given = _roll_among(faces, where) if "roll" in rule.variables else None
        if Chance not in rule.kinds:
            return Distribution({play(action, ()).values["result"]: Fraction(1)}, types.Text())
        return self._noted(odds(action, node_at(where, "result"), given))

    def _in_row(self, table: Table, node: Node, faces: Sequence[Span]) -> Distribution:
        action = Action(self.game, table.rule, {}, node.where)
        return self._noted(odds(action, node, _roll_among(faces, node.where)))

    def _in_words(self, found: Distribution) -> list[tuple[Fraction, str]]:
        return [(c, shown(v, found.type, self.words)) for v, c in found.chances.items()]

    def _value(self, label: str, results: list[tuple[Fraction, str]]) -> str | Pending:
        """Its value, if it has only one."""
        if len(results) == 1:
            return results[0][1]
        return Pending(label, self._choice([(chance, [[text]]) for chance, text in results]))

    def _choice(self, results: Results) -> int:
        key = tuple((chance, tuple(map(tuple, texts))) for chance, texts in results)
        if key not in self._known:
            self._known[key] = len(self.choices)
            self.choices.append(results)
        return self._known[key]

    def _noted(self, found: Distribution) -> Distribution:
        self.cut_off = max(self.cut_off, found.cut_off)
        return found


@dataclass(frozen=True)
class RandomTable:
    """A sentence has no `roll`, and one row."""

    roll: str
    # Markdown.
    headings: Sequence[Node]
    rows: list[TableRow]
    rolls: RowRolls
    # Markdown: what heads the faces, where the author put words around the roll.
    roll_heading: Node | None = None
    shows_chance: bool = True


def random_table(game: Ruleset, table: Table, words: Words, gm: bool) -> RandomTable:
    rolls = RowRolls(game, words, gm)
    headings = table.headings or [node_at(table.rule.where, words("table.result"))]
    return RandomTable(table.roll, headings, rolls.rows(table), rolls, None, table.shows_chance)


def as_printed(text: Text, label: Callable[[str], str]) -> str:
    """Its Markdown, with `label` setting what is left to be rolled."""
    pieces = (label(p.label) if isinstance(p, Pending) else p for p in text)
    return "".join(piece if isinstance(piece, str) else piece.value for piece in pieces)


def is_generator(table: Table) -> bool:
    """Whether its rows are printed otherwise than they are typed."""
    has_blanks = any(blank.table and not blank.is_called for blank in table.blanks)
    has_labels = any(row.shown_as for row in table.rows)
    return has_blanks or has_labels or table.is_sentence or bool(table.entries)


@lru_cache(maxsize=8)
def printed_rows(game: Ruleset, table: Table, words: Words, gm: bool) -> list[str]:
    """The Markdown of each row, for a card or a label."""

    def label(text: str) -> str:
        return f"<i>{Sentences.ESCAPE.function(text)}</i>"

    rows = RowRolls(game, words, gm).rows(table)
    return [str(Sentences.COLUMNS.function(*(as_printed(t, label) for t in r.texts))) for r in rows]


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
    rule = Rule(table.name, where, inputs)
    body = partial(compile_blank, table=table, blank=blank, is_count=is_count)
    compile_into(rule, body, game.names, problems)
    problems.raise_errors()
    return rule


def _quotes_roll(table: Table, blank: Blank) -> bool:
    return bool(table.roll) and not table.entries and reads_roll(blank)


def _roll_among(faces: Sequence[Span], where: Location) -> Node:
    return node_at(where, " or ".join(f"roll in {span}" for span in faces))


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
