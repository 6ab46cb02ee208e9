"""The dice behind a table's roll, and how their total is found, for the site to throw."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rulewright.engine.action import Action, expression_rule
from rulewright.engine.exact.odds import odds
from rulewright.engine.interpret.play import play
from rulewright.game.model import Ruleset
from rulewright.language import syntax
from rulewright.language.chance import DiceRoll
from rulewright.language.instructions import Chance
from rulewright.language.parser import parse
from rulewright.language.values import Numeric
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

_OPERATORS = ("+", "-", "*")
# Those of 4d6 fit.
_MOST_FALLS = 1_300


@dataclass(frozen=True)
class DiceArithmetic:
    """Such as 2d6 + 1. A sign has nothing on its left."""

    operator: str
    left: "DiceFormula | None"
    right: "DiceFormula"


DiceFormula = int | DiceRoll | DiceArithmetic


@dataclass(frozen=True)
class LookedUpDice:
    """Such as highest(3d6). It has the total of each fall, with the last die turning fastest."""

    rolls: list[DiceRoll]
    totals: list[Numeric]


@dataclass(frozen=True)
class OnlyTotals:
    """For dice that depend on each other, or that fall in too many ways to be looked up."""

    chances: dict[Numeric, Fraction]


def table_dice(game: Ruleset, roll: str) -> DiceFormula | LookedUpDice | OnlyTotals:
    node = Node.typed(roll)
    action = Action(game, expression_rule(game, node), {}, node.where)
    steps = [step.source.constant for step in action.rule.body if isinstance(step, Chance)]
    rolls = [each for each in steps if isinstance(each, DiceRoll) and _has_numbers(each)]
    if len(rolls) == len(steps):
        formula = _formula(parse(node), iter(rolls), game)
        if formula is not None:
            return formula
        if totals := _every_total(action, rolls):
            return LookedUpDice(rolls, totals)
    return OnlyTotals(odds(action).totals)


def _has_numbers(roll: DiceRoll) -> bool:
    return all(type(face) is int for face in roll.die.weights)


def _formula(tree: syntax.Tree, rolls: Iterator[DiceRoll], game: Ruleset) -> DiceFormula | None:
    """`rolls` come in the order in which they are written."""
    match tree:
        case syntax.Dice():
            return next(rolls, None)
        case syntax.Literal(_, value) if type(value) is int:
            return value
        case syntax.Name(_, name) if type(held := game.values.get(name)) is int:
            return held
        case syntax.Unary(_, operator, operand) if operator in _OPERATORS:
            right = _formula(operand, rolls, game)
            return None if right is None else DiceArithmetic(operator, None, right)
        case syntax.Binary(_, operator, first, second) if operator in _OPERATORS:
            left, right = _formula(first, rolls, game), _formula(second, rolls, game)
            return None if left is None or right is None else DiceArithmetic(operator, left, right)
    return None


def _every_total(action: Action, rolls: list[DiceRoll]) -> list[Numeric]:
    dice = [roll.die.faces for roll in rolls for _ in range(roll.count)]
    if any(roll.explode for roll in rolls) or math.prod(map(len, dice)) > _MOST_FALLS:
        return []
    try:
        totals = [play(action, faces).values["result"] for faces in product(*dice)]
    except RulewrightError:
        # Some falls call for further dice.
        return []
    return [total for total in totals if isinstance(total, Numeric)]
