"""The rows of a table that takes them from a catalogue."""

from collections.abc import Callable

from rulewright.game.model import Outcome, Table
from rulewright.game.tables.reading import listed_row
from rulewright.language.checker.compiler import Compiler
from rulewright.language.checker.scope import Scope, View
from rulewright.language.expressions import Expr, Slot
from rulewright.language.instructions import RECORDS, Procedure, Variable
from rulewright.language.parser import parse
from rulewright.language.runner import Frame, Runner
from rulewright.language.syntax import Tree
from rulewright.language.types import Catalogue, Entry, Number
from rulewright.language.values import Entries, Numeric
from rulewright.source.nodes import Node
from rulewright.support.problems import Problem, RulewrightError, fail

ENTRY = "#entry"
_ANSWER = "#answer"


def look_at_entry(scope: Scope, catalogue: Catalogue) -> None:
    """From here on, the fields of the entry whose id is in `ENTRY` go by their bare names."""
    entry = Slot(Entry(catalogue), ENTRY)
    scope.assign("entry", entry)
    scope.variables |= dict.fromkeys([ENTRY, "entry"], Variable(entry.type))
    scope.view = View(catalogue.record, entry)


def choose_entries(scope: Scope, table: Table) -> None:
    """Gives the table a row for each entry that passes its test and has some weight."""
    entries, rows = table.entries, table.rows
    assert entries
    catalogue = entries.catalogue

    def formula(node: Node, make: Callable[[Compiler, Tree], Expr]) -> Callable[[str], object]:
        inner = Compiler(scope.names, {}, scope.problems)
        look_at_entry(inner, catalogue)
        with inner.without_dice(node.where, f'"{node.key.text() if node.key else ""}"'):
            inner.assign(_ANSWER, make(inner, parse(node)))
        procedure = Procedure(table.name, node.where, {}, tuple(inner.out))
        entries.formulas.append(procedure)

        def of(id_: str) -> object:
            frame = Frame({ENTRY: id_, RECORDS: Entries()})
            try:
                Runner(procedure).run(procedure.body, frame)
            except RulewrightError as error:
                first = error.problems[0]
                fail(first.where, f"for {catalogue.name}.{id_}, {first.message}", first.fix)
            return frame[_ANSWER]

        return of

    passes = formula(entries.test, Compiler.flag) if entries.test else None
    weigh = formula(entries.weight, Compiler.number) if entries.weight else None
    copies = catalogue.record.fields.get("copies")
    has_copies = copies and isinstance(copies.type, Number)
    for id_ in filter(passes, catalogue.listed):
        weight = weigh(id_) if weigh else catalogue.entries[id_]["copies"] if has_copies else 1
        assert isinstance(weight, Numeric)
        where = entries.weight.where if entries.weight else table.rule.where
        if weight < 0 or weight.denominator != 1:
            fix = "A weight is a whole number, 0 or more. Multiply it, or round it with ceil()."
            fail(where, f"{catalogue.name}.{id_} has a weight of {weight}", fix)
        if weight:
            rows.append(listed_row(rows, int(weight), where, entries.cells, entry=id_))
            table.rule.outcomes[id_] = Outcome(id_, catalogue.label(id_), "", catalogue.places[id_])


def why_empty(table: Table) -> Problem:
    assert table.entries
    catalogue, test = table.entries.catalogue, table.entries.test
    if catalogue.hides and catalogue.secret:
        fix = "Show it in a secret part of the page, or make an entry public."
        return Problem(table.rule.where, f'"{table.name}" has no entry that players may see', fix)
    message = f'no entry of "{catalogue.name}" can come up on this table'
    return Problem(test.where if test else table.rule.where, message, "Loosen it, or add entries.")
