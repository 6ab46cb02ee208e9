"""Compiles a rule's steps and outcomes."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from rulewright.game import shapes
from rulewright.game.reading import known_keys, prose_in
from rulewright.language import syntax, types
from rulewright.language.checker import entries
from rulewright.language.checker.access import items_of
from rulewright.language.checker.assignment import assign, set_variable
from rulewright.language.checker.compiler import Compiler
from rulewright.language.checker.operators import arithmetic
from rulewright.language.checker.scope import Names
from rulewright.language.expressions import Apply, Constant, Expr, Slot, apply
from rulewright.language.instructions import (
    AIM,
    Arm,
    Block,
    Choose,
    Conclude,
    If,
    Instruction,
    Repeat,
    Require,
    Say,
    SayRole,
    Variable,
    walk,
)
from rulewright.language.operations import Lists, Math, Pools
from rulewright.language.parser import is_name, parse, parse_step
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError, fail

Variables = dict[str, Variable]
_ALWAYS = Constant(types.Flag(), True)
_UNSAID = Constant(types.Text(), "")
_NUMBER = types.Number()


class StepCompiler(Compiler):
    """A step with a problem is reported and left out, so that one run finds every problem."""

    def __init__(self, names: Names, variables: Mapping[str, Variable], problems: Problems) -> None:
        super().__init__(names, variables, problems)
        self.loops = 0
        self.loop_passes = 0

    def steps(self, node: Node | None) -> None:
        with self.problems.collecting():
            for step in node.items() if node else ():
                with self.problems.collecting():
                    self._step(step)

    def block(self, node: Node | None) -> Block:
        out: list[Instruction] = []
        with self.writing(out):
            self.steps(node)
        return tuple(out)

    def _step(self, node: Node) -> None:
        if not isinstance(node.value, dict):
            with self._setting(node.text()):
                return self._statement(node)
        kind = next((kind for kind in shapes.STEPS if kind in node.value), None)
        if kind is None or (kind == "until" and "do" not in node.value):
            return self._unknown_step(node)
        keys = known_keys(node, shapes.STEPS[kind], self.problems)
        if kind == "say" and "do" in keys:
            self.out.append(Say(_UNSAID, "opens"))
            self.steps(keys["do"])
            return self._word(keys["say"], "instead")
        if kind == "say":
            return self.out.append(Say(self._narration(keys["say"], "a say step")))
        others = {"if": self._if, "repeat": self._repeat, "for": self._for, "require": self.require}
        others |= {"until": self._until, "choose": self._choose}
        return others[kind](keys)

    def _unknown_step(self, node: Node) -> None:
        first, value = next(iter(node.entries().items()), ("", node))
        with self._setting(first if "=" in first else f"{first} ="):
            if "=" in first or "(" in first:
                fix = "Put the whole step in single quotes."
                node.fail("YAML takes the colon in this step as the end of a key", fix)
            if first in ("then", "else", "do", "until", "in", "message", "from"):
                fix = (
                    f'Remove the "- " before "{first}", and line it up with its step\'s first key.'
                )
                node.fail(f'"{first}" is part of another step, not a step of its own', fix)
            if not first:
                node.fail("this step is empty")
            problem = node.unknown_key(
                first, "a kind of step", [k for k in shapes.STEPS if k != "until"]
            )
            if problem.fix.startswith("Choose") and isinstance(value.value, str):
                problem = replace(problem, fix=f"To set a variable, write {first} = {value.value}.")
            raise RulewrightError(problem)

    @contextmanager
    def _setting(self, step: str) -> Iterator[None]:
        """If the step fails, reading the variable that it sets is not reported as well."""
        target = re.match(r"\s*(\w+)\s*=(?!=)", step)
        self.setting = target[1] if target else None
        try:
            yield
        except RulewrightError:
            if target:
                self.variables[target[1]] = Variable(None)
            raise
        finally:
            self.setting = None

    def _statement(self, node: Node) -> None:
        tree = parse_step(node)
        if isinstance(tree, syntax.Assignment):
            assign(self, tree, in_loop=self.loops > 0)
        elif not isinstance(self.compile(tree).type, types.Result):
            is_test = isinstance(tree, syntax.Binary) and tree.operator == "=="
            fix = "To set a value, write a single =." if is_test else "Write name = ... to keep it."
            node.fail("this step works out a value and does nothing with it", fix)

    def _test(self, node: Node, what: str = "") -> Expr:
        """A test with a problem still lets the steps under it be checked."""
        with self.problems.collecting():
            if not what:
                return self.flag(parse(node))
            with self.without_dice(node.where, what):
                return self.flag(parse(node))
        return _ALWAYS

    def _narration(self, node: Node, what: str) -> Expr:
        with self.without_dice(node.where, what):
            return self.text(node)

    def _word(self, node: Node, role: SayRole) -> None:
        """The author's words in place of ours. With false there are none."""
        with self.problems.collecting():
            is_unsaid = node.text().strip().lower() in ("", "false")
            self.out.append(
                Say(_UNSAID if is_unsaid else self._narration(node, "a sentence"), role)
            )

    def require(self, keys: dict[str, Node]) -> None:
        test = self._test(keys["require"])
        refusal: list[Instruction] = []
        with self.writing(refusal):
            message: Expr = Constant(types.Text(), f"This requires {keys['require'].text()}.")
            if "message" in keys and keys["message"].value:
                message = self._narration(keys["message"], "a message")
            refusal.append(Require(message, keys["require"].where))
        self.out.append(If((Arm((), test, ()),), tuple(refusal)))

    def _if(self, keys: dict[str, Node]) -> None:
        test, before = self._test(keys["if"]), self.variables
        blocks, ends = [], []
        for key in ("then", "else"):
            self.variables = dict(before)
            blocks.append(self.block(keys.get(key)))
            ends.append(self.variables)
        self.variables = self._joined(ends, lambda variable: replace(variable, one_branch=True))
        self.out.append(If((Arm((), test, blocks[0]),), blocks[1]))

    def _repeat(self, keys: dict[str, Node]) -> None:
        node = keys["repeat"]
        times: Expr = Constant(_NUMBER, 1)
        with self.problems.collecting():
            times = self.whole(parse(node), "the number of repeats")
        times = apply(_NUMBER, Math.WITHIN_REPEATS, times, at=node, can_fail=True)
        until = self.temporary(types.Flag()) if "until" in keys else None

        def body() -> None:
            self.steps(keys["do"])
            if until:
                self.assign(until, self._test(keys["until"]))

        self.out.append(Repeat(times, self._loop(node.where, body), until, self._counter()))

    def _counter(self) -> str:
        return self.temporary(_NUMBER) + "#left"

    def _until(self, keys: dict[str, Node]) -> None:
        where, until = keys["until"].key_where, self.temporary(types.Flag())

        def body() -> None:
            self.steps(keys["do"])
            self.assign(until, self._test(keys["until"]))

        self.out.append(Repeat(None, self._loop(where, body, runs_once=True), until, where=where))

    def _choose(self, keys: dict[str, Node]) -> None:
        name = keys["choose"].text()
        if not is_name(name):
            keys["choose"].fail(f'"{name}" can\'t be the name of a variable')
        with self._setting(f"{name} ="):
            tree = parse(keys["from"])
            options = items_of(self, self.compile(tree), tree.at)
            assert isinstance(options.type, types.ListOf)
            if isinstance(kind := options.type.item, types.Mixed | types.Nothing):
                tree.at.fail("give options of one kind: all numbers, all words or all flags")
            if not (isinstance(options, Apply) and options.operation is Pools.SUBSETS):
                options = apply(options.type, Lists.OPTIONS, options, at=tree.at, can_fail=True)
            question = prose_in(keys, "text")
            text = self._narration(keys["text"], "a question") if question else None
            step = Choose(self.temporary(kind), options, name, keys["choose"].where, question, text)
            self.out.append(step)
            set_variable(self, name, Slot(kind, step.slot), tree.at, shown=False)

    def aim(self, node: Node | None) -> None:
        """It is read once the rule has run."""
        choice = next((step for step in walk(tuple(self.out)) if isinstance(step, Choose)), None)
        if choice and not node:
            fix = 'Say what the player wants, beside "steps", such as  aim: outcome == "success".'
            fail(choice.where, 'a rule with a choice needs an "aim"', fix)
        if node and not choice and not self.problems.errors:
            fail(node.key_where, 'this rule has an "aim", but no choice', 'Add a "choose" step.')
        if node:
            with self.without_dice(node.where, "an aim"):
                aim = self.value(parse(node))
            if not isinstance(aim.type, types.Number | types.Flag):
                fix = 'Compare it with something, as in outcome == "success".'
                node.fail(f"an aim is a test or a number, but this is {aim.type.noun}", fix)
            self.assign(AIM, aim)

    def _for(self, keys: dict[str, Node]) -> None:
        name = keys["for"].text()
        if not is_name(name):
            keys["for"].fail(f'"{name}" can\'t be the name of a variable')
        tree = parse(keys["in"])
        items = self.assign(self.temporary(_NUMBER), items_of(self, self.compile(tree), tree.at))
        assert isinstance(items.type, types.ListOf)
        kind, place = items.type.item, self.assign(self.temporary(_NUMBER), Constant(_NUMBER, 0))

        def body() -> None:
            item = apply(kind, Lists.NEXT_ITEM, items, place)
            set_variable(self, name, item, tree.at, shown=False)
            self.assign(place.slot, arithmetic("+", place, Constant(_NUMBER, 1), tree.at))
            self.steps(keys["do"])

        times = apply(_NUMBER, Lists.LENGTH, items)
        self.out.append(Repeat(times, self._loop(tree.at.where, body), None, self._counter()))

    def _loop(self, where: Location, body: Callable[[], None], *, runs_once: bool = False) -> Block:
        """Compiles the body again until the types at its start cover those at its end."""
        problems, start = self.problems, dict(self.variables)
        while True:
            self.loop_passes += 1
            if self.loop_passes > limits.LOOPS:
                fail(where, "the loops of this rule are too many to check", "Split the rule up.")
            out: list[Instruction] = []
            self.problems, self.variables = Problems(), dict(start)
            self.loops += 1
            with self.writing(out), self.repeated(), self.problems.collecting():
                body()
            self.loops -= 1
            found, self.problems = self.problems, problems
            end = self.variables
            self.variables = self._joined([start, end], _as_maybe)
            widened = {name: self.variables[name] for name in start}
            if widened == start or any(each.type is None for each in widened.values()):
                problems.add(*found)
                self.variables = end if runs_once else self.variables
                return tuple(out)
            start = widened

    def outcomes(self, outcomes: Mapping[str, dict[str, Node]], where: Location) -> None:
        kind, before = types.OneOf(tuple(outcomes)), self.variables
        arms, ends = [], []
        for name, keys in outcomes.items():
            self.variables = dict(before)
            prelude: list[Instruction] = []
            with self.writing(prelude):
                test = self._test(keys["when"], '"when"') if "when" in keys else _ALWAYS
            self.variables["outcome"] = Variable(kind)
            body: list[Instruction] = [Conclude("outcome", Constant(kind, name))]
            with self.writing(body):
                if "because" in keys:
                    self._word(keys["because"], "reason")
                self.steps(keys.get("then"))
            arms.append(Arm(tuple(prelude), test, tuple(body)))
            ends.append(self.variables)
        self.variables = self._joined(ends, _as_maybe)
        message = Constant(types.Text(), "no outcome fits")
        fix = 'End the outcomes with one that has no "when".'
        self.out.append(If(tuple(arms), (Require(message, where, RulewrightError, fix),)))

    def _joined(self, ends: list[Variables], partly: Callable[[Variable], Variable]) -> Variables:
        """The variables where paths meet. `partly` marks one that only some of the paths set."""
        joined = {}
        for name in {name: None for end in ends for name in end}:
            found = [end[name] for end in ends if name in end]
            kinds = [variable.type for variable in found if variable.type]
            variable = Variable(
                types.common_of(kinds) if len(kinds) == len(found) else None,
                any(variable.maybe for variable in found),
                any(variable.one_branch for variable in found),
                len(found) == len(ends) and all(variable.is_shuffled for variable in found),
            )
            if not (variable.type and entries.catalogue_of(variable.type)):
                for kind in kinds:
                    entries.need_copies(self, kind)
            joined[name] = variable if len(found) == len(ends) else partly(variable)
        return joined


def _as_maybe(variable: Variable) -> Variable:
    return replace(variable, maybe=True)
