"""Expressions that are asked of a rule once it has run: `of`, `given`, `expect` and stories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from weakref import WeakKeyDictionary

from rulewright.game.model import Rule, Ruleset
from rulewright.language import syntax, types
from rulewright.language.checker.compiler import Compiler
from rulewright.language.expressions import (
    Constant,
    Expr,
    apply,
)
from rulewright.language.instructions import Arm, Block, If, Instruction, Variable
from rulewright.language.operations import (
    Lists,
)
from rulewright.language.parser import parse
from rulewright.language.types import Type
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, fail

ANSWERS = "#answers"


@dataclass(frozen=True, eq=False)
class Question:
    """Its block sets the slot `ANSWERS` to a tuple, or to False where `given` does not hold."""

    block: Block
    answers: tuple[Expr, ...]

    @cached_property
    def types(self) -> tuple[Type, ...]:
        return tuple(answer.type for answer in self.answers)


# Plans and slices are remembered by question, so asking again must give the same one.
_asked = WeakKeyDictionary[Ruleset, dict[tuple[object, ...], Question]]()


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
    asked, key = _asked.setdefault(game, {}), (rule, *of, given)
    if key not in asked:
        asked[key] = compile_question(game, rule, of, given)
    return asked[key]


def compile_question(game: Ruleset, rule: Rule, of: Sequence[Node], given: Node | None) -> Question:
    scope = scope_after(game, rule)
    test = scope.flag(parse(given)) if given else None
    answering: list[Instruction] = []
    with scope.writing(answering if test else scope.out):
        exprs = scope.in_order(*(partial(scope.answer, parse(node)) for node in of))
        scope.assign(ANSWERS, apply(types.Mixed(), Lists.LIST, *exprs))
    if test:
        scope.assign(ANSWERS, Constant(types.Flag(), False))
        scope.out.append(If((Arm((), test, tuple(answering)),)))
    scope.problems.raise_errors()
    return Question(tuple(scope.out), tuple(exprs))


def averaged(game: Ruleset, rule: Rule, of: Node) -> Node | None:
    """What is inside a question such as mean(rounds). That of written dice is a plain value."""
    if not (isinstance(of.value, str) and of.value.lstrip().startswith("mean")):
        return None
    match parse(of):
        case syntax.Applied(_, "mean", (argument,)) if "mean" not in game.names.procedures:
            if isinstance(scope_after(game, rule).answer(argument.value).type, types.Number):
                return _inside(of)
    return None


@lru_cache(maxsize=1024)
def _inside(of: Node) -> Node:
    text = of.text().strip().removeprefix("mean")
    return Node(text, of.source, of.line, of.column, of.end, of.style)


def usual_question(game: Ruleset, rule: Rule, where: Location | None) -> Node:
    """What odds are of when nobody says: the outcome, or else the rule's one result."""
    own = [name for name in rule.variables if name not in rule.inputs]
    names = [name for name in ("outcome", "result") if name in own] or own
    kinds = (rule.variables[name].type for name in names)
    is_record = any(isinstance(kind, types.Record) for kind in kinds)
    if (len(names) != 1 or is_record) and "outcome" not in names:
        fix = f'Say what the odds are of, with "of" or --of: {", ".join(rule.variables)}.'
        fail(where, f'"{rule.name}" has no outcomes', fix)
    return _named(names[0], rule.name)


# The same node each time, so that it is the same question.
_named = lru_cache(maxsize=1024)(Node.typed)
