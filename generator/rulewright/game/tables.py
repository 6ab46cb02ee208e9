"""Random tables, which compile to rules."""

import re

from rulewright.game import shapes
from rulewright.game.model import Outcome, RandomRow, Rule, Table
from rulewright.game.ranges import read_faces
from rulewright.game.reading import known_keys, prose_in
from rulewright.game.steps import StepCompiler
from rulewright.language import types
from rulewright.language.checker.assignment import set_variable
from rulewright.language.expressions import Constant, apply
from rulewright.language.instructions import Arm, Conclude, If, Instruction, Variable
from rulewright.language.operations import Comparison, RowFor, RowText, Texts
from rulewright.language.parser import parse
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Span
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problems, RulewrightError, fail


def read_table(name: str, node: Node, problems: Problems) -> Table:
    keys = known_keys(node, shapes.TABLE, problems)
    if not keys["rows"].value:
        keys["rows"].fail("this table has no rows")
    roll = keys["roll"].text().strip() if "roll" in keys else ""
    if isinstance(keys["rows"].value, list):
        rows, sides = _listed_rows(keys["rows"].items())
        # A d66 is two dice, so a die with that many sides needs its brackets.
        roll = roll or ("d(66)" if sides == 66 else f"d{sides}")
    elif roll:
        rows = _rows_by_faces(keys["rows"], roll, problems)
    else:
        fail(node.key_where, 'a table needs "roll"', "Name its dice, such as roll: d6.")
    title = prose_in(keys, "title", label_of(name))
    outcomes = {row.text: Outcome(row.text, row.text, "", row.where) for row in rows}
    rule = Rule(name, node.key_where, {}, title=title, outcomes=outcomes)
    return Table(name, title, roll, rows, rule)


def _listed_rows(items: list[Node]) -> tuple[list[RandomRow], int]:
    rows, last = [], 0
    for item in items:
        keys = item.section(shapes.WEIGHTED_ROW) if isinstance(item.value, dict) else {"text": item}
        weight = keys["weight"].whole() if "weight" in keys else 1
        if weight < 1 or last + weight > limits.SIDES:
            item.fail(f"weights start at 1, and may add up to {limits.SIDES:,} at most")
        first, last = last + 1, last + weight
        label = f"{first}–{last}" if weight > 1 else str(first)
        text = keys["text"]
        rows.append(RandomRow((Span(first, last),), label, text.prose().strip(), item.where, text))
    return rows, last


def _rows_by_faces(node: Node, roll: str, problems: Problems) -> list[RandomRow]:
    plain_die = re.fullmatch(r"1?[dD]([0-9]{1,9})", roll.replace("%", "100"))
    rows = []
    for label, entry in node.entries().items():
        with problems.collecting():
            faces = read_faces(label, int(plain_die[1]) if plain_die else 0)
            if not faces and entry.value is None and node.style == "{":
                raise RulewrightError(node.unknown_key(label, "", []))
            if not faces:
                fix = "Write a face or a range from low to high, such as 4, 1-3 or 10+."
                fail(entry.key_where, f'"{label}" names no faces of a die', fix)
            rows.append(RandomRow(faces, label, entry.prose().strip(), entry.key_where, entry))
    return rows


def compile_table(scope: StepCompiler, table: Table, node: Node) -> None:
    tree = parse(node.entries().get("roll") or Node.typed(table.roll))
    scope.setting = "roll"
    set_variable(scope, "roll", scope.number(tree), tree.at, shown=False)
    roll = scope.compile(parse(Node.typed("roll")))
    row_for = RowFor(table.name, tuple(row.faces for row in table.rows))
    place = scope.hold(apply(types.Number(), row_for, roll, at=table.rule.where, can_fail=True))
    written = apply(types.Text(), RowText(tuple(row.text for row in table.rows)), place)
    scope.assign("text", written)
    scope.setting, arms = None, []
    for number, row in enumerate(table.rows):
        if re.search("[{}]", row.text):
            filling: list[Instruction] = []
            with scope.writing(filling), scope.problems.collecting():
                scope.assign("text", apply(types.Text(), Texts.STRIP, scope.text(row.node)))
            is_row = apply(types.Flag(), Comparison("=="), place, Constant(place.type, number))
            arms.append(Arm((), is_row, tuple(filling)))
    scope.out += [If(tuple(arms)), Conclude("outcome", written, is_row=True)]
    kind = types.OneOf(tuple(table.rule.outcomes))
    scope.variables |= {"outcome": Variable(kind), "text": Variable(types.Text())}
