"""The expression in a page's `calc:`."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.engine.action import Action
from rulewright.engine.errors import Work
from rulewright.engine.exact.odds import Distribution, mean, odds
from rulewright.engine.question import usual_question
from rulewright.game.model import Rule, Ruleset
from rulewright.game.rules import compile_into
from rulewright.game.steps import StepCompiler
from rulewright.language import syntax, types
from rulewright.language.checker.scope import Names, expect
from rulewright.language.instructions import Variable
from rulewright.language.parser import parse
from rulewright.language.syntax import Tree
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems


@dataclass(frozen=True)
class Calculated:
    """`is_chance` marks a value that reads best as a percentage."""

    value: Data
    is_chance: bool
    cut_off: Fraction
    type: types.Type


def calculate(game: Ruleset, node: Node, work: Work | None = None) -> Calculated:
    cut_offs = [Fraction(0)]

    def statistic(name: str, tree: Tree) -> Fraction:
        wanted = types.Flag() if name == "chance" else types.Number()
        found = _odds_of(game, game.names, tree, wanted, work)
        cut_offs.append(found.cut_off)
        return found.mean if found.mean is not None else found.chances.get(True, Fraction(0))

    tree = parse(node)
    found = _odds_of(game, replace(game.names, statistic=statistic), tree, None, work)
    if len(found.chances) > 1:
        fix = "Put a test inside chance(...), or a number inside mean(...)."
        node.fail("this depends on the dice, so it has no single value", fix)
    cut_off = min(sum(cut_offs, found.cut_off), Fraction(1))
    return Calculated(next(iter(found.chances)), _is_chance(tree), cut_off, found.type)


def _odds_of(
    game: Ruleset,
    names: Names,
    tree: Tree,
    wanted: types.Flag | types.Number | None,
    work: Work | None,
) -> Distribution:
    def body(scope: StepCompiler) -> None:
        code = scope.answer(tree)
        scope.assign("result", expect(code, wanted, tree.at) if wanted else code)
        scope.variables["result"] = Variable(code.type)

    problems, where = Problems(), tree.at.node.where
    rule = Rule(tree.at.text.strip(), where, {})
    compile_into(rule, body, names, problems)
    problems.raise_errors()
    action = Action(game, rule, {}, where)
    if isinstance(wanted, types.Number):
        return mean(action, usual_question(game, rule, where), work=work)
    return odds(action, work=work)


def _is_chance(tree: Tree) -> bool:
    """A chance stays one when it is added to, scaled or compared for size, but not times 100."""
    match tree:
        case syntax.Applied(_, "chance"):
            return True
        case syntax.Applied(_, "abs" | "min" | "max" | "sum", arguments):
            return any(_is_chance(argument.value) for argument in arguments)
        case syntax.Binary(_, "+" | "-", left, right) | syntax.Conditional(_, _, left, right):
            return _is_chance(left) or _is_chance(right)
        case syntax.Binary(_, "*", left, right):
            return _is_chance(left) and _is_chance(right)
        case syntax.Binary(_, "/", left, right):
            return _is_chance(left) and not _is_chance(right)
        case syntax.Unary(_, "-", operand):
            return _is_chance(operand)
    return False
