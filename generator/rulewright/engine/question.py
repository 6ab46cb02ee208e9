"""Expressions that are asked of a rule once it has run: `of`, `given`, `expect` and stories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulewright.game.model import Rule, Ruleset
from rulewright.language import types
from rulewright.language.checker.expressions import Compiler
from rulewright.language.checker.scope import combine, constant, packed
from rulewright.language.instructions import Arm, Block, If, Instruction, Usage, Variable
from rulewright.language.parser import parse
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, fail

ANSWERS = "#answers"


@dataclass(frozen=True, eq=False)
class Question:
    """Its block sets the slot `ANSWERS` to a tuple, or to False where `given` does not hold."""

    block: Block
    types: tuple[types.Type, ...]
    usage: Usage


def scope_after(game: Ruleset, rule: Rule, earlier: Mapping[str, Rule] | None = None) -> Compiler:
    """The scope at a rule's end. `earlier` names the results of other rules."""
    variables = {
        name: Variable(each.type, maybe=each.maybe or each.one_branch)
        for name, each in rule.variables.items()
    }
    procedures = dict(game.names.procedures)
    for name, other in (earlier or {}).items():
        procedures[other.name] = other
        variables[name] = Variable(types.Result((other.name,)))
    return Compiler(replace(game.names, procedures=procedures), variables, Problems())


def ask(game: Ruleset, rule: Rule, of: Sequence[Node], given: Node | None = None) -> Question:
    key = (Question, rule, *of, given)
    if key not in game.memory:
        game.memory[key] = compile_question(game, rule, of, given)
    question: Question = game.memory[key]
    return question


def compile_question(game: Ruleset, rule: Rule, of: Sequence[Node], given: Node | None) -> Question:
    scope = scope_after(game, rule)
    test = scope.flag(parse(given)) if given else None
    answering: list[Instruction] = []
    with scope.writing(answering if test else scope.out):
        codes = scope.in_order(*(partial(scope.answer, parse(node)) for node in of))
        scope.assign(ANSWERS, combine(types.Mixed(), packed, *codes, op="list"))
    if test:
        scope.assign(ANSWERS, constant(False, types.Flag()))
        scope.out.append(If((Arm((), test, tuple(answering)),)))
    scope.problems.raise_errors()
    return Question(tuple(scope.out), tuple(code.type for code in codes), scope.usage)


def usual_question(game: Ruleset, rule: Rule, where: Location | None) -> Node:
    """What odds are of when nobody says: the outcome, or else the rule's one result."""
    key = ("usual question", rule)
    if key not in game.memory:
        own = [name for name in rule.variables if name not in rule.inputs]
        names = [name for name in ("outcome", "result") if name in own] or own
        if len(names) != 1 and "outcome" not in names:
            fix = f'Say what the odds are of, with "of" or --of: {", ".join(rule.variables)}.'
            fail(where, f'"{rule.name}" has no outcomes', fix)
        game.memory[key] = Node.typed(names[0], rule.name)
    node: Node = game.memory[key]
    return node
