"""`roll()` and `mean()` of dice that a field or a value holds, such as foe.damage."""

from rulewright.language import types
from rulewright.language.checker.conversion import fit
from rulewright.language.checker.scope import Scope
from rulewright.language.expressions import Expr, Slot, apply
from rulewright.language.instructions import Chance, Instruction
from rulewright.language.operations import Arithmetic, Texts, WrittenDice
from rulewright.language.syntax import Tree

_NUMBER, _DICE = types.Number(), types.DiceText()


def roll_of(scope: Scope, tree: Tree) -> Expr:
    """A number is a roll that always gives it, and plain dice have rolled themselves."""
    expr = scope.value(tree)
    if isinstance(expr.type, types.Number):
        return expr
    text = scope.hold(_as_dice(scope, expr, tree, "roll()"))
    pool = Slot(types.Pool(), scope.temporary(types.Pool()))
    source = apply(types.Mixed(), WrittenDice.ROLL, text)
    scope.out.append(Chance(pool.slot, source, scope.setting, open_ended=True))
    modifier = apply(_NUMBER, WrittenDice.MODIFIER, text)
    return apply(_NUMBER, Arithmetic("+"), scope.plain(pool), modifier)


def mean_of(scope: Scope, tree: Tree) -> Expr | None:
    """None, with nothing compiled, if these are not written dice."""
    steps: list[Instruction] = []
    with scope.writing(steps):
        expr = scope.value(tree)
    if not isinstance(expr.type, types.DiceText | types.Wordlike | types.Mixed):
        is_fixed = isinstance(expr.type, types.Number) and expr.constant is not None
        return expr if is_fixed else None
    scope.out += steps
    return apply(_NUMBER, WrittenDice.MEAN, _as_dice(scope, expr, tree, "mean()"))


def _as_dice(scope: Scope, expr: Expr, tree: Tree, function: str) -> Expr:
    if isinstance(expr.type, types.Mixed):
        # Such as an entry of {fist: 1, sword: d8}.
        expr = apply(types.Text(), Texts.AS_ID, expr)
    return fit(scope, expr, _DICE, tree.at, function)
