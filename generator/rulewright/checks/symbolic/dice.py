"""Pools of unknown dice. Of each question put to one, only the bounds of the answer are known."""

from dataclasses import dataclass, field, replace
from functools import reduce

from rulewright.checks.symbolic.terms import (
    Scalar,
    Unsupported,
    any_of,
    equal,
    greatest,
    least,
    worked,
)
from rulewright.checks.symbolic.unknowns import Unknowns
from rulewright.checks.symbolic.values import Symbolic, Value, is_known
from rulewright.language import types
from rulewright.language.pools import Die, Hand, Measure
from rulewright.language.values import Face

# A count of the dice that show some faces, where the faces aren't known.
SOME_FACES = Symbolic()


@dataclass(frozen=True, eq=False)
class UnknownPool(Symbolic):
    """`high` is None for dice that add up explosions. Dice with words have only their `faces`."""

    size: Scalar
    low: Scalar = 0
    high: Scalar | None = 0
    faces: frozenset[Face] | None = None
    # So that a question that is asked twice has one answer.
    answers: dict[object, Value] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class UnknownRoll(Symbolic):
    """A `DiceRoll` with parts that aren't known."""

    count: Scalar
    die: Value
    explode: str
    keeps: tuple[tuple[str, Scalar], ...]


def _of_faces(size: Scalar, faces: tuple[Face, ...]) -> UnknownPool:
    numbers = [face for face in faces if isinstance(face, int)] or [0]
    return UnknownPool(size, min(numbers), max(numbers), frozenset(faces))


def as_pool(value: Value) -> UnknownPool:
    if isinstance(value, Hand):
        return _of_faces(len(value.faces), value.faces)
    if isinstance(value, Die):
        return _of_faces(1, value.faces)
    if not isinstance(value, UnknownPool):
        raise Unsupported
    return value


def rolled(unknowns: Unknowns, count: Scalar, die: UnknownPool, explode: str) -> UnknownPool:
    pool = replace(die, size=greatest(count, 0), answers={})
    if explode == "!":
        return replace(pool, size=unknowns.number(pool.size, None))
    if explode and not (isinstance(die.low, int) and die.low >= 0):
        raise Unsupported
    return replace(pool, high=None, faces=None) if explode else pool


def kept(pool: UnknownPool, mode: str, amount: Scalar) -> UnknownPool:
    if (mode, amount) not in pool.answers:
        chosen = least(greatest(amount, 0), pool.size)
        size = chosen if mode[0] == "k" else worked(pool.size, "-", chosen)
        pool.answers[mode, amount] = replace(pool, size=size, answers={})
    found: UnknownPool = pool.answers[mode, amount]
    return found


def joined(first: UnknownPool, second: UnknownPool) -> UnknownPool:
    high = None if first.high is None or second.high is None else greatest(first.high, second.high)
    faces = None if first.faces is None or second.faces is None else first.faces | second.faces
    return UnknownPool(
        worked(first.size, "+", second.size), least(first.low, second.low), high, faces
    )


def join_all(pools: list[Value]) -> UnknownPool:
    return reduce(joined, map(as_pool, pools))


def observed(unknowns: Unknowns, pool: UnknownPool, measure: Value) -> Value:
    if not is_known(measure):
        return unknowns.number(0, pool.size)
    if measure not in pool.answers:
        pool.answers[measure] = _answer(unknowns, pool, measure)
    return pool.answers[measure]


def _answer(unknowns: Unknowns, pool: UnknownPool, measure: Measure) -> Value:
    size = pool.size
    if measure.kind == "faces":
        words = tuple(sorted(face for face in pool.faces or () if isinstance(face, str)))
        low, high = (end if isinstance(end, int) else None for end in (pool.low, pool.high))
        kind = types.OneOf(words) if words else types.Number(low, high)
        return unknowns.bag(kind, size, unknowns.name(), ())
    if measure.kind in ("matches", "straight"):
        return unknowns.number(least(size, 1) if measure.nth == 1 else 0, size)
    if measure.kind == "count":
        return size if measure.among is None else unknowns.number(0, size)
    if size == 1 and pool.faces and pool.high != worked(pool.low, "+", len(pool.faces) - 1):
        # Such as a d66, which has gaps.
        face = unknowns.new("whole", pool.faces)
        unknowns.facts.append(any_of(*(equal(face, each) for each in sorted(pool.faces))))
        return face
    most = None if pool.high is None else worked(size, "*", pool.high)
    return unknowns.number(worked(size, "*", pool.low), most)
