"""Reads and compiles a game's rules and tables, and the conditions on its records."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from rulewright.game import shapes
from rulewright.game.model import Outcome, Rule, Table
from rulewright.game.reading import check_name, known_keys, prose_in
from rulewright.game.records.declarations import Declarations
from rulewright.game.steps import StepCompiler
from rulewright.game.tables.circles import link_tables
from rulewright.game.tables.compiling import compile_table
from rulewright.game.tables.reading import TableReader, whole_catalogue
from rulewright.language.checker.derived import derived
from rulewright.language.checker.entries import NeedsCopies
from rulewright.language.checker.scope import Names, View
from rulewright.language.instructions import Procedure, Variable
from rulewright.language.parser import parse
from rulewright.language.syntax import Spot
from rulewright.language.types import Catalogue, Field, Mixed, Record
from rulewright.language.types.appearance import label_of
from rulewright.source.nodes import FLAGS, Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError

# The slot that a derived field's procedure sets.
VALUE = "#value"


class RuleReader:
    """Compiles each rule when it is first called, so a caller knows its callee's variables."""

    def __init__(self, names: Names, declarations: Declarations, problems: Problems) -> None:
        self.declarations = declarations
        self.problems = problems
        self.rules: dict[str, Rule] = {}
        self.tables: dict[str, Table] = {}
        self._procedures: dict[str, Procedure] = {}
        self.names = replace(names, procedures=self._procedures, prepare=self._prepare)
        self._waiting: dict[Procedure, Callable[[StepCompiler], None]] = {}
        self._open: list[Procedure] = []
        self.derivations: dict[tuple[str, str], Procedure] = {}
        # Rules whose inputs have problems: what they lack is not reported again at each call.
        self._lacking: dict[Procedure, set[str]] = {}

    def read(self, rules: Mapping[str, Node], tables: Mapping[str, Node]) -> None:
        table = partial(self._table, TableReader(tables, self.names, self.problems))
        for section, reader in ((rules, self._rule), (tables, table)):
            for name, node in section.items():
                if name in self._procedures:
                    self.problems.error(node.key_where, f'"{name}" is both a rule and a table')
                    continue
                self._procedures[name] = broken = Procedure(name, node.key_where, {})
                self._lacking[broken] = {name}
                with self.problems.collecting():
                    check_name(name, node)
                    self._procedures[name] = reader(name, node)
        self._link_tables(tables)
        self._derive()
        while self._waiting:
            self._compile(next(iter(self._waiting)))

    def _derive(self) -> None:
        def body(field: Field, scope: StepCompiler) -> None:
            assert field.derived and scope.view
            expr = derived(scope, scope.view, field, parse(field.derived).at)
            scope.assign(VALUE, expr)
            if isinstance(field.type, Mixed):
                field.type = expr.type

        for record in self.declarations.records.values():
            for name, field in record.derived.items():
                found = self._over(record, field.where, partial(body, field))
                self.derivations[record.name, name] = found
                if not found.body:
                    record.broken.add(name)

    def _rule(self, name: str, node: Node) -> Rule:
        keys = known_keys(node, shapes.RULE, self.problems)
        title = prose_in(keys, "title", label_of(name))
        rule = Rule(name, node.key_where, {}, title=title, text=prose_in(keys, "text"))
        rule.translated = self.names.translated
        rule.written = {key: value.plain() for key, value in node.entries().items()}
        if "inputs" in keys:
            rule.inputs = self.declarations.inputs(keys["inputs"])
            self._lacking[rule] = set(keys["inputs"].entries()) - set(rule.inputs)
        outcomes: dict[str, dict[str, Node]] = {}
        for word, entry in keys["outcomes"].entries().items() if "outcomes" in keys else ():
            outcomes[word] = {}
            with self.problems.collecting():
                outcomes[word] = self._outcome_keys(entry)
                label = prose_in(outcomes[word], "label", label_of(word))
                text = prose_in(outcomes[word], "text")
                rule.outcomes[word] = Outcome(word, label, text, entry.key_where)

        def body(scope: StepCompiler) -> None:
            scope.steps(keys.get("steps"))
            if outcomes:
                scope.outcomes(outcomes, keys["outcomes"].key_where)
            scope.aim(keys.get("aim"))

        self.rules[name], self._waiting[rule] = rule, body
        return rule

    def _outcome_keys(self, node: Node) -> dict[str, Node]:
        if isinstance(node.value, str):
            fix = f"Write {{when: {node.value}}} for a condition, or {{text: ...}} for its text."
            node.fail("an outcome holds keys such as when and text", fix)
        # A comma inside {when: ...} also cuts the expression, which is no second problem.
        return node.section(shapes.OUTCOME)

    def _table(self, reader: TableReader, name: str, node: Node) -> Rule:
        self.tables[name] = table = reader.table(name, node)
        return table.rule

    def _link_tables(self, declared: Mapping[str, Node]) -> None:
        named = {blank.table for table in self.tables.values() for blank in table.blanks}
        catalogues = (self.names.catalogues.get(name) for name in sorted(named - declared.keys()))
        tables = self.tables | {each.name: whole_catalogue(each) for each in catalogues if each}
        for table in link_tables(tables, self.problems):
            self._waiting[table.rule] = partial(compile_table, table=table)

    def _prepare(self, callee: Procedure, at: Spot) -> None:
        if callee in self._open:
            circle = " → ".join(each.name for each in self._open[self._open.index(callee) :])
            fix = "For something that happens again and again, use repeat with until."
            at.fail(f"a rule may not call itself: {circle} → {callee.name}", fix)
        if callee in self._waiting and len(self._open) < limits.CALL_DEPTH:
            self._compile(callee)
        if callee in self._waiting or callee.call_depth >= limits.CALL_DEPTH + (not self._open):
            message = f"rules call one another deeper than the limit of {limits.CALL_DEPTH} levels"
            at.fail(message, "Join some of them into one rule.")
        if self._lacking.get(callee):
            raise RulewrightError

    def _compile(self, procedure: Procedure) -> None:
        body = self._waiting.pop(procedure)
        self._open.append(procedure)
        lacking = dict.fromkeys(self._lacking.get(procedure, ()), Variable(None))
        compile_into(procedure, body, self.names, self.problems, lacking)
        self._open.pop()

    def secrecy(self) -> dict[tuple[str, str], Procedure]:
        def body(node: Node, scope: StepCompiler) -> None:
            scope.assign("#secret", scope.flag(parse(node)))

        for record in self.declarations.records.values():
            for field in record.all_fields.values():
                # YAML's y and n, unless the game has something of that name.
                word = field.secret.text() if isinstance(field.secret, Node) else ""
                if word.lower() in FLAGS and word not in {*record.all_fields, *self.names.values}:
                    field.secret = FLAGS[word.lower()]
        return {
            (record.name, name): self._over(record, field.secret.where, partial(body, field.secret))
            for record in self.declarations.records.values()
            for name, field in record.all_fields.items()
            if isinstance(field.secret, Node)
        }

    def requirements(self) -> dict[str, list[Procedure]]:
        def body(node: Node, scope: StepCompiler) -> None:
            scope.require(node.section(shapes.REQUIRE))

        found: dict[str, list[Procedure]] = {}
        for name, record in self.declarations.records.items():
            for each in reversed(record.line):
                with self.problems.collecting():
                    listed = self.declarations.record_nodes[each.name].entries().get("require")
                    for item in listed.items() if listed else ():
                        procedure = self._over(record, item.where, partial(body, item))
                        found.setdefault(name, []).append(procedure)
        return found

    def _over(
        self, record: Record, where: Location, body: Callable[[StepCompiler], None]
    ) -> Procedure:
        return over_record(record, where, body, self.names, self.problems)


def over_record(
    record: Record,
    where: Location,
    body: Callable[[StepCompiler], None],
    names: Names,
    problems: Problems,
) -> Procedure:
    """A procedure whose inputs are the record's fields."""

    def dice_free(scope: StepCompiler) -> None:
        scope.view = View(record)
        with scope.without_dice(where, "a condition on a record"):
            body(scope)

    procedure = Procedure(record.name, where, record.fields)
    compile_into(
        procedure, dice_free, names, problems, dict.fromkeys(record.broken, Variable(None))
    )
    return procedure


def compile_into(
    procedure: Procedure,
    body: Callable[[StepCompiler], None],
    names: Names,
    problems: Problems,
    lacking: Mapping[str, Variable] | None = None,
) -> None:
    variables = {name: Variable(field.type) for name, field in procedure.inputs.items()}
    copied = frozenset[Catalogue]()
    while True:
        scope = StepCompiler(names, {**variables, **(lacking or {})}, found := Problems())
        scope.copied = copied
        try:
            with found.collecting():
                body(scope)
            break
        except NeedsCopies as need:
            copied |= {need.catalogue}
    problems.add(*found)
    procedure.body, procedure.variables = tuple(scope.out), scope.variables
