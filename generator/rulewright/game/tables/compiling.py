"""A table as instructions: roll for a row, then fill in its blanks."""

from collections import Counter
from functools import partial

from rulewright.game.model import Table
from rulewright.game.steps import StepCompiler
from rulewright.game.tables.blanks import Blank, RowCell
from rulewright.game.tables.entries import ENTRY, choose_entries, look_at_entry, why_empty
from rulewright.game.tables.falls import falls_of
from rulewright.language import types
from rulewright.language.chance import DiceRoll
from rulewright.language.checker.assignment import set_variable
from rulewright.language.errors import Fault
from rulewright.language.expressions import Constant, Expr, Slot, apply, nodes_of
from rulewright.language.instructions import (
    Arm,
    Call,
    Chance,
    Conclude,
    If,
    Instruction,
    Repeat,
    Set,
    Variable,
)
from rulewright.language.operations import (
    Bounded,
    Comparison,
    Lists,
    RowFor,
    RowText,
    Sentence,
    Sentences,
    TableDice,
)
from rulewright.language.operations.tables import Fall
from rulewright.language.parser import parse
from rulewright.language.pools import Die
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problem, RulewrightError, fail

_TEXT, _NUMBER, _ANY = types.Text(), types.Number(), types.Mixed()
# The rows that a draw must skip, the one that it gives, and the text of a row's first column.
_TAKEN, _ROW, _FIRST = "#taken", "#row", "#first"
# Dice with more falls than this are not listed only to see that each has a row.
_QUICK_FALLS = 400


def compile_table(scope: StepCompiler, table: Table) -> None:
    _TableCompiler(scope, table).compile()


def compile_blank(scope: StepCompiler, table: Table, blank: Blank, is_count: bool) -> None:
    """One blank by itself: `result` is its count or, if it rolls on no table, its text.

    The entry or the roll that it reads is an input.
    """
    if table.entries:
        look_at_entry(scope, table.entries.catalogue)
    if is_count and blank.count:
        result = scope.number(blank.count)
    else:
        result = _in_case(blank, _worked_out(scope, table, blank))
    set_variable(scope, "result", result, blank.tree.at)


def _roll_dice(scope: StepCompiler, table: Table) -> None:
    tree, scope.setting = parse(table.dice or Node.typed(table.roll)), "roll"
    set_variable(scope, "roll", scope.number(tree), tree.at, shown=False)
    scope.setting = None


def _worked_out(scope: StepCompiler, table: Table, blank: Blank) -> Expr:
    """A row is Markdown, but an entry's fields are plain text unless their type says otherwise."""
    expr = scope.hole(blank.tree)
    if not table.entries:
        return expr
    is_markdown = any(part.type.keyword == "markdown" for part in nodes_of(expr))
    return apply(_TEXT, Sentences.DISARM if is_markdown else Sentences.ESCAPE, expr)


def _in_case(blank: Blank, text: Expr) -> Expr:
    return apply(_TEXT, blank.case, text) if blank.case else text


class _TableCompiler:
    def __init__(self, scope: StepCompiler, table: Table) -> None:
        self.scope, self.table = scope, table
        # Of the row under way: what it has drawn from each table, and the most that it can.
        self._taken: dict[str, Slot] = {}
        self._draws = Counter[str]()
        self._rolls = 0

    def compile(self) -> None:
        scope, table = self.scope, self.table
        if table.entries:
            outcome = self._entry()
            self._fill(table.entries.cells)
            scope.view = None
            del scope.variables[ENTRY]
        elif table.is_sentence:
            outcome = Constant(_TEXT, table.rows[0].text)
            scope.assign(_ROW, Constant(_NUMBER, 0))
            self._fill(table.rows[0].cells)
        else:
            outcome = self._row()
        scope.out.append(Conclude("outcome", outcome, is_row=True))
        if not table.is_sentence:
            scope.variables["outcome"] = Variable(types.OneOf(tuple(table.rule.outcomes)))
        scope.variables["text"] = Variable(_TEXT)

    def _entry(self) -> Expr:
        scope, table = self.scope, self.table
        assert table.entries
        if not table.rows:
            choose_entries(scope, table)
        if not table.rows:
            self._note(why_empty(table))
        # Given dice name the entry, so that they mean the same when others come and go.
        falls = tuple(
            Fall((_face(row.entry),), (), place)
            for place, row in enumerate(table.rows)
            for _ in row.faces[0].numbers()
        )
        die = Die(f"d({table.entries.catalogue.name})", tuple(fall.faces[0] for fall in falls))
        self._skipping(TableDice(table.name, "", (DiceRoll(1, die, "", ()),), falls), 0)
        ids = RowText(tuple(row.entry for row in table.rows))
        entry = scope.assign(ENTRY, apply(_TEXT, ids, Slot(_NUMBER, _ROW)))
        look_at_entry(scope, table.entries.catalogue)
        return entry

    def _row(self) -> Expr:
        scope, table = self.scope, self.table
        place = self._place()
        written = apply(_TEXT, RowText(tuple(row.text for row in table.rows)), place)
        scope.assign("text", written)
        firsts = RowText(tuple(row.cells[0].text for row in table.rows))
        scope.assign(_FIRST, apply(_TEXT, firsts, place))
        arms = []
        for number, row in enumerate(table.rows):
            if number not in table.skipped and ("{" in row.text or "}" in row.text):
                filling: list[Instruction] = []
                with scope.writing(filling), scope.problems.collecting():
                    self._fill(row.cells)
                is_row = apply(types.Flag(), Comparison("=="), place, Constant(_NUMBER, number))
                arms.append(Arm((), is_row, tuple(filling)))
        scope.out.append(If(tuple(arms)))
        return written

    def _place(self) -> Expr:
        """Rolls the dice, and gives the place of their row."""
        scope, table = self.scope, self.table
        block, roll = list[Instruction](), Slot(_NUMBER, "roll")
        with scope.writing(block):
            _roll_dice(scope, table)
        row_for = RowFor(table.name, tuple(row.faces for row in table.rows))
        skips = table.is_drawn or bool(table.skipped)
        listed = falls_of(tuple(block), roll, limits.SIDES if skips else _QUICK_FALLS)
        falls, first, has_gap = list[Fall](), dict[str, int](), not listed
        alike = [first.setdefault(row.text, place) for place, row in enumerate(table.rows)]
        place_of = row_for.function
        for faces, results, total in listed.falls if listed else ():
            try:
                if (place := place_of(total)) not in table.skipped:
                    falls.append(Fall(faces, results, alike[place]))
            except Fault:
                # It stays among the falls, so that rolling it says that it has no row.
                falls.append(Fall(faces, results, -1))
                has_gap = True
        if skips and not listed:
            message = f'"{table.name}" is rolled with some rows left out, so it needs plain dice'
            fix = f"Use dice that don't explode, and fall in at most {limits.SIDES:,} ways."
            fail(table.rule.where, message, fix)
        if skips and listed:
            dice = TableDice(table.name, table.roll, listed.rolls, tuple(falls))
            fallen, places = self._skipping(dice, len(listed.rolls)), iter(range(len(block)))
            block = [
                Set(step.slot, _part(fallen, next(places))) if isinstance(step, Chance) else step
                for step in block
            ]
        scope.out += block
        return scope.hold(apply(_NUMBER, row_for, roll, at=table.rule.where, can_fail=has_gap))

    def _skipping(self, dice: TableDice, rolls: int) -> Slot:
        scope, table = self.scope, self.table
        taken = Slot(_ANY, _TAKEN) if table.is_drawn else Constant(_ANY, ())
        fallen = Slot(_ANY, scope.temporary(_ANY))
        source = apply(_ANY, dice, taken, at=table.rule.where, can_fail=not dice.falls)
        scope.out.append(Chance(fallen.slot, source, "roll"))
        scope.assign(_ROW, _part(fallen, rolls))
        return fallen

    def _fill(self, cells: tuple[RowCell, ...]) -> None:
        scope = self.scope
        self._taken, self._draws, self._rolls = {}, Counter(), 1
        for name in dict.fromkeys(b.table for cell in cells for b in cell.blanks if b.is_drawn):
            self._taken[name] = scope.assign(scope.temporary(_ANY), Constant(_ANY, ()))
        first, *others = scope.in_order(*(partial(self._cell, cell) for cell in cells))
        first = scope.assign(_FIRST, first)
        scope.assign("text", apply(_TEXT, Sentences.COLUMNS, first, *others) if others else first)
        self.table.most_rolls = max(self.table.most_rolls, self._rolls)

    def _cell(self, cell: RowCell) -> Expr:
        fillings = self.scope.in_order(*(partial(self._blank, blank) for blank in cell.blanks))
        pieces = tuple(None if isinstance(piece, Blank) else piece for piece in cell.pieces)
        return apply(_TEXT, Sentence(pieces), *fillings, at=cell.node)

    def _blank(self, blank: Blank) -> Expr:
        if blank.table:
            return _in_case(blank, self._rolled(blank))
        return _in_case(blank, _worked_out(self.scope, self.table, blank))

    def _rolled(self, blank: Blank) -> Expr:
        scope, other = self.scope, self.table.inner.get(blank)
        if not other:
            # Its problems are reported already.
            raise RulewrightError
        scope.names.prepare(other.rule, blank.tree.at)
        times, most = self._count(blank)
        self._check(blank, other, most)
        if not times:
            return self._once(blank, other)
        texts, body = scope.assign(scope.temporary(_ANY), Constant(_ANY, ())), list[Instruction]()
        with scope.writing(body):
            scope.assign(texts.slot, apply(_ANY, Lists.APPEND, texts, self._once(blank, other)))
        scope.out.append(Repeat(times, tuple(body)))
        return apply(_TEXT, Sentences.SERIES, texts, Constant(_TEXT, blank.last), at=blank.node)

    def _once(self, blank: Blank, other: Table) -> Expr:
        scope, taken = self.scope, self._taken[blank.table] if blank.is_drawn else None
        slot = scope.temporary(_ANY)
        scope.out.append(Call(slot, other.rule, {_TAKEN: taken} if taken else {}))
        if taken:
            row = Slot(_NUMBER, f"{slot}.{_ROW}")
            scope.assign(taken.slot, apply(_ANY, Lists.INSERT, taken, row))
        return Slot(_TEXT, f"{slot}.{'text' if blank.is_called else _FIRST}")

    def _count(self, blank: Blank) -> tuple[Expr | None, int]:
        """How many times it rolls, if it says, and the most that this can be."""
        if not blank.count:
            return None, 1
        scope, at, block = self.scope, blank.count.at, list[Instruction]()
        with scope.writing(block):
            count = scope.number(blank.count)
        scope.out += block
        allowed = types.Number(0, limits.TABLE_COUNT)
        if listed := falls_of(tuple(block), count):
            counts = {total for _, _, total in listed.falls}
            if wrong := [
                n for n in counts if n.denominator != 1 or not 0 <= n <= limits.TABLE_COUNT
            ]:
                fix = f"It must be a whole number from 0 to {limits.TABLE_COUNT}."
                at.fail(f"a table can't be rolled {max(wrong)} times", fix)
            return apply(_NUMBER, Bounded(allowed, blank.count_text), count), int(max(counts))
        if blank.is_drawn:
            fix = f"Write a number or dice, such as 2 or d4. Or use roll({blank.table}, ...)."
            at.fail("the most that this can draw is not known", fix)
        checked = apply(_NUMBER, Bounded(allowed, blank.count_text), count, at=at, can_fail=True)
        return checked, limits.TABLE_COUNT

    def _check(self, blank: Blank, other: Table, most: int) -> None:
        self._rolls += most * other.most_rolls
        if self._rolls > limits.TABLE_ROLLS and not blank.is_called:
            message = f"this row can roll on tables over the limit of {limits.TABLE_ROLLS:,} times"
            blank.tree.at.fail(message, "Roll fewer times, here or in the tables that it rolls on.")
        self._draws[blank.table] += most * blank.is_drawn
        rows = {row.entry or row.text for n, row in enumerate(other.rows) if n not in other.skipped}
        if rows and self._draws[blank.table] > len(rows):
            wanted = f'this can draw {self._draws[blank.table]} different rows from "{other.name}"'
            message = f"{wanted}, which has only {len(rows)}{' that end it' * bool(other.skipped)}"
            fix = f"Add rows, draw fewer, or let them repeat with roll({other.name}, ...)."
            self._note(Problem(blank.tree.at.where, message, fix))

    def _note(self, problem: Problem) -> None:
        """The players' edition may have such a fault alone, and it counts only where it shows."""
        self.table.faults.append(problem)
        self.scope.problems.add(problem)


def _part(items: Expr, place: int) -> Expr:
    return apply(_NUMBER, Lists.NEXT_ITEM, items, Constant(_NUMBER, place))


def _face(id_: str) -> int | str:
    """Given dice read digits as a number."""
    return int(id_) if id_.isdecimal() and str(int(id_)) == id_ else id_
