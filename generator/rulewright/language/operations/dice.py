"""Making dice and pools, and the questions that are put to a pool. Nothing here rolls."""

from collections.abc import Callable
from enum import member
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, cast

from rulewright.language import pools
from rulewright.language.chance import DiceRoll, Reroll
from rulewright.language.errors import Fault, OverLimit
from rulewright.language.notation import read_roll
from rulewright.language.operations.family import Family
from rulewright.language.pools import Dice, Die, Hand
from rulewright.language.values import Face, Numeric, as_text
from rulewright.support import limits


def _as_faces(values: tuple[str | Numeric, ...]) -> tuple[Face, ...] | None:
    if set(map(type, values)) <= {int, str}:
        return cast("tuple[Face, ...]", values)
    if any(not isinstance(value, str) and value.denominator != 1 for value in values):
        return None
    return tuple(value if isinstance(value, str) else int(value) for value in values)


def _as_hand(value: str | Numeric | tuple[str | Numeric, ...]) -> Hand:
    faces = _as_faces(value if isinstance(value, tuple) else (value,))
    if faces is None:
        raise Fault("only whole numbers can stand for dice")
    return pools.hand(faces)


def _joined(*parts: Dice) -> Dice:
    match parts:
        case Hand(first), Hand(second) if len(first) + len(second) <= limits.LIST_ITEMS:
            return pools.hand(first + second)
    pool = pools.join(*parts)
    if pools.size_of(pool) > limits.LIST_ITEMS:
        message = f"this pool grows past the limit of {limits.LIST_ITEMS:,} dice"
        raise Fault(message, "Roll fewer dice.", OverLimit)
    return pool


class Pools(Family):
    SIDED_DIE = member(pools.sided)
    # Numbers or words, as dice that show them.
    AS_HAND = member(_as_hand)
    # The faces that were just read from a pool, as that pool.
    OBSERVED = member(lambda faces: Hand(faces))
    IS_UNSEEN = member(lambda pool: pool is not None and not isinstance(pool, Hand))
    JOIN = member(_joined)
    SUBSETS = member(lru_cache(maxsize=4096)(pools.subsets))
    # The measure that counts some faces.
    AMONG = member(pools.counting)
    # These two are for a pool that is on the table.
    FACES = member(attrgetter("faces"))
    READ = member(lambda hand, measure: measure.of(hand.faces))
    QUERY = member(lambda pool, measure: pools.Query(pool, measure))


class WrittenDice(Family):
    """Each takes a text that is known to be a roll."""

    ROLL = member(read_roll)
    MODIFIER = member(lambda text: read_roll(text).modifier)
    MEAN = member(lambda text: read_roll(text).mean)


class FacedDie(NamedTuple):
    """A die from a list of faces. `label` is the list's name, if it has one."""

    label: str | None
    # Where the faces are the ids of entries, what readers call each.
    names: Callable[[str], str] | None = None

    def function(self, values: tuple[str | Numeric, ...]) -> Die:
        if not (faces := _as_faces(values)):
            raise Fault("a die needs at least one face, and its numbers must be whole")
        return Die(f"d({self.label or as_text(faces)})", faces, self.names)


class Keep(NamedTuple):
    mode: str

    def function(self, pool: Dice, amount: int) -> Dice:
        return pools.keep(pool, self.mode, amount)


class Sift(NamedTuple):
    """It takes a pool, and the measure that counts some faces."""

    wanted: bool

    def function(self, pool: Dice, measure: pools.Measure) -> Dice:
        assert measure.among is not None
        return pools.only(pool, measure.among, self.wanted)


class DiceTerm(NamedTuple):
    """It takes the number of dice, the die, and an amount for each of `keeps`."""

    explode: str
    keeps: tuple[str, ...]
    is_again: bool = False

    def function(self, count: int, die: Die, *amounts: int) -> DiceRoll:
        if count > limits.DICE:
            message = f"{count:,} dice are over the limit of {limits.DICE:,}"
            raise Fault(message, "Roll fewer dice.", OverLimit)
        if self.explode and len(die.weights) == 1:
            raise Fault(f"a {die.name} always shows its top face, so it would explode for ever")
        roll = Reroll if self.is_again else DiceRoll
        return roll(count, die, self.explode, tuple(zip(self.keeps, amounts, strict=True)))
