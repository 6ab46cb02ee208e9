"""The types that only expressions have, and the type that covers two others."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulewright.language.pools import Die
from rulewright.language.types.appearance import Wording
from rulewright.language.types.as_written.dice import DiceText
from rulewright.language.types.base import Mixed, Nothing, Simple, ValueType
from rulewright.language.types.catalogue import Entry
from rulewright.language.types.flag import Flag
from rulewright.language.types.lists import ListOf
from rulewright.language.types.number import Number
from rulewright.language.types.records import Record, Roster
from rulewright.language.types.scale import Scale, word_label
from rulewright.language.types.text import Text

if TYPE_CHECKING:
    from rulewright.language.types import Type


_NUMBER = Number()


@dataclass(frozen=True)
class OneOf(ValueType):
    """One of a known few words: an outcome, or words in quotes (then `quoted`)."""

    words: tuple[str, ...]
    quoted: bool = False

    noun = "a word"
    sort = "word"
    is_word = True

    def shown(self, value: object, wording: Wording) -> str:
        if not isinstance(value, str):
            return super().shown(value, wording)
        label = wording.outcome(value)
        return word_label(value) if label is None else label


@dataclass(frozen=True)
class Pool(ValueType):
    face: Type = _NUMBER
    # Whether it is exactly one die with words on it.
    single: bool = False
    # Whether any of it came from a pile, and so can be put back.
    is_drawn: bool = False
    # Where its dice are all alike: the die or the slot that holds it, and how it explodes.
    die: Die | str | None = None
    explode: str = ""

    @property
    def plain(self) -> Type:
        """The type of its total. Dice with words on them give the word, or a list of words."""
        return self.face if self.single or isinstance(self.face, Number) else ListOf(self.face)

    @property
    def noun(self) -> str:
        if self.is_drawn or isinstance(self.face, Entry):
            return "a hand" if self.is_drawn else "a roll of dice with entries on them"
        return "a roll of dice" + " with words on them" * (not isinstance(self.face, Number))

    def shown(self, value: object, wording: Wording) -> str:
        return self.plain.shown(value, wording)


class Range(Simple):
    noun = "a range"


@dataclass(frozen=True)
class Lookup(ValueType):
    """A mapping in `values`."""

    entries: Mapping[int | str, Type]

    noun = "a mapping"


@dataclass(frozen=True)
class Result(ValueType):
    """What a rule's call gives: its outcome, inputs and variables."""

    # More than one, after an `if` whose branches call different rules.
    rules: tuple[str, ...]
    maybe: bool = False

    has_odds = False

    @property
    def noun(self) -> str:
        return f'the result of "{self.rules[0]}"'


Wordlike = Text | Scale | OneOf
# What a die or a card can show.
Face = Number | Wordlike | Entry | Nothing


def of_scalar(value: object) -> Type:
    if isinstance(value, str):
        return Text((value,))
    return Flag() if isinstance(value, bool) else Number()


def words_of(kind: Wordlike) -> tuple[str, ...]:
    return kind.now if isinstance(kind, Text) else kind.words


def common(first: Type, second: Type) -> Type:
    """The type that covers both, or `Mixed`. A roll beside a number counts as its total."""
    if first == second or isinstance(second, Nothing):
        return first
    match first, second:
        case Nothing(), _:
            return second
        case Pool(one, single), Pool(other, also) if single == also:
            face, is_drawn = common(one, other), first.is_drawn or second.is_drawn
            if (first.die, first.explode) == (second.die, second.explode) and one == other:
                return replace(first, is_drawn=is_drawn)
            return face if isinstance(face, Mixed) else Pool(face, single, is_drawn)
        case (Pool() as pool, other) | (other, Pool() as pool):
            return common(pool.plain, other)
        case Number(), Number():
            return Number()
        case (Scale() as scale, Text() | OneOf() as other) | (
            Text() | OneOf() as other,
            Scale() as scale,
        ) if words_of(other) and set(words_of(other)) <= set(scale.words):
            return scale
        case (DiceText() as dice, Text() | Scale() | OneOf() as other) | (
            Text() | Scale() | OneOf() as other,
            DiceText() as dice,
        ) if words_of(other) and not any(map(dice.misfit, words_of(other))):
            return dice
        case Text(one), Text(other):
            return Text(_union(one, other) if one and other else ())
        case (Text(now), Scale() | OneOf() as other) | (Scale() | OneOf() as other, Text(now)):
            return Text(_union(now, other.words) if now else ())
        case Scale() | OneOf(), Scale() | OneOf():
            quoted = any(isinstance(side, OneOf) and side.quoted for side in (first, second))
            return OneOf(_union(first.words, second.words), quoted)
        case ListOf(one), ListOf(other):
            return ListOf(common(one, other))
        case Roster(one), Roster(other) if one is other:
            return Roster(one)
        case Record() | Entry(), Record() | Entry():
            one, other = (
                k.catalogue.record if isinstance(k, Entry) else k for k in (first, second)
            )
            assert isinstance(one, Record) and isinstance(other, Record)
            return next((each for each in one.line if each in other.line), Mixed())
        case Lookup(one), Lookup(other):
            keys = {**one, **other}
            return Lookup({k: common(one.get(k, Nothing()), other.get(k, Nothing())) for k in keys})
        case Result(), Result():
            return Result(_union(first.rules, second.rules), first.maybe or second.maybe)
    return Mixed()


def common_of(kinds: list[Type] | tuple[Type, ...]) -> Type:
    found: Type = Nothing()
    for kind in kinds:
        found = common(found, kind)
    return found


def _union(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + second))
