"""The functions that take a pool apart: only, reroll, straight, matches and subsets."""

from dataclasses import replace

from rulewright.language import syntax, types
from rulewright.language.checker.conversion import scale_of
from rulewright.language.checker.dice import check_countable
from rulewright.language.checker.scope import Scope
from rulewright.language.expressions import Constant, Expr, Slot, apply
from rulewright.language.instructions import Chance
from rulewright.language.operations import DiceTerm, Pools, Sift
from rulewright.language.pools import Measure
from rulewright.language.syntax import Tree
from rulewright.language.types import describe

_NUMBER = types.Number()


def as_pool(scope: Scope, tree: Tree) -> Expr:
    """A roll. A number or a list stands for dice that already show those faces."""
    expr = scope.compile(tree)
    if isinstance(expr.type, types.Pool):
        return expr
    face = expr.type.item if isinstance(expr.type, types.ListOf) else expr.type
    if not isinstance(face, types.Face):
        tree.at.fail(f"expected dice here, but this is {describe(expr.type)}")
    kind = types.Pool(face if isinstance(face, types.Wordlike | types.Entry) else _NUMBER)
    return apply(kind, Pools.AS_HAND, expr, at=tree.at, can_fail=True)


def _with_faces(scope: Scope, tree: Tree, faces: Tree) -> tuple[Expr, types.Pool, Expr]:
    pool, among = scope.in_order(lambda: as_pool(scope, tree), lambda: scope.value(faces))
    assert isinstance(pool.type, types.Pool)
    check_countable(scope, pool.type.face, among, faces.at)
    return pool, replace(pool.type, single=False), apply(_NUMBER, Pools.AMONG, among)


def only(scope: Scope, tree: Tree, faces: Tree) -> Expr:
    pool, kind, measure = _with_faces(scope, tree, faces)
    return apply(kind, Sift(wanted=True), pool, measure)


def reroll(scope: Scope, tree: Tree, faces: Tree) -> Expr:
    pool, kind, measure = _with_faces(scope, tree, faces)
    if not kind.die:
        fix = "Reroll each kind of die by itself, and join them with pool(...)."
        why = "were drawn, not rolled" if kind.is_drawn else "may not be dice of one kind"
        tree.at.fail(f"these can't be rolled again, because they {why}", fix)
    pool, measure = scope.hold(pool), scope.hold(measure)
    die = Slot(kind.face, kind.die) if isinstance(kind.die, str) else Constant(kind.face, kind.die)
    term = DiceTerm(kind.explode, (), is_again=True)
    source = apply(types.Mixed(), term, scope.observe(pool, measure, _NUMBER), die)
    again = Slot(kind, scope.temporary(kind))
    scope.out.append(Chance(again.slot, source, scope.setting, open_ended=True))
    assert isinstance(pool.type, types.Pool)
    kind = replace(kind, single=pool.type.single)
    return apply(
        kind, Pools.JOIN, apply(kind, Sift(wanted=False), pool, measure), again, at=tree.at
    )


def straight(scope: Scope, tree: Tree) -> Expr:
    pool = as_pool(scope, tree)
    assert isinstance(pool.type, types.Pool)
    face = pool.type.face
    if isinstance(face, types.Entry):
        tree.at.fail("entries have no order", "Name a field, as in straight(hand.rank).")
    words = () if isinstance(face, types.Number) else scale_of(scope, tree.at, face).words
    return scope.observe(pool, Constant(_NUMBER, Measure("straight", words=words)), _NUMBER)


def matches(scope: Scope, tree: Tree, n: Tree | None = None) -> Expr:
    if n and not (isinstance(n, syntax.Literal) and type(n.value) is int and n.value > 0):
        n.at.fail("this must be a number from 1 up", "For the second largest set, write 2.")
    nth = int(n.value) if isinstance(n, syntax.Literal) else 1
    measure = Constant(_NUMBER, Measure("matches", nth=nth))
    return scope.observe(as_pool(scope, tree), measure, _NUMBER)


def subsets(scope: Scope, tree: Tree) -> Expr:
    pool = as_pool(scope, tree)
    assert isinstance(pool.type, types.Pool)
    face = pool.type.face
    words = Constant(types.Mixed(), face.words if isinstance(face, types.Scale) else ())
    kind = types.ListOf(replace(pool.type, single=False))
    return apply(kind, Pools.SUBSETS, scope.faces(pool), words, at=tree.at)
