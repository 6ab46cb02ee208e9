"""Whether one type or value fits another: when the game loads, and as a rule runs."""

from collections.abc import Sized
from dataclasses import replace
from typing import Any

from rulewright.language import types
from rulewright.language.checker.scope import Scope, combine
from rulewright.language.instructions import Code
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, describe, words_of
from rulewright.language.values import Entries, as_text
from rulewright.support.problems import did_you_mean, nearest

_FAR = 10**9


def misfit(value: Any, kind: Type) -> str | None:
    """Why a value of the right general type is outside `kind`, such as "outside 1..20"."""
    match kind:
        case types.Number():
            if value.denominator != 1:
                return "not a whole number"
            return None if value in kind.span else f"outside {kind.span}"
        case types.Scale(name, words) if value not in words:
            return f'not on the scale "{name}"'
        case types.ListOf() | types.Roster() if len(value) not in kind.size.span:
            return f"outside the size {kind.size.span}"
        case types.ListOf(item):
            return next(filter(None, (misfit(each, item) for each in value)), None)
    return None


def fit(scope: Scope, code: Code, kind: Type, at: Spot, what: str) -> Code:
    """The code, checked against the declared type of the field or input `what`."""
    if not _compatible(code.type, kind):
        fix = "" if isinstance(kind, types.Wordlike) else _quote_fix(code.type)
        at.fail(f'"{what}" takes {describe(kind)}, but this is {describe(code.type)}', fix)
    check_words(scope, code, kind, at)
    if isinstance(kind, types.Flag | types.Text | types.Record | types.Roster):
        return replace(code, type=kind)
    return bounded(code, kind, at, what)


def _quote_fix(kind: Type) -> str:
    return "Leave out the quotes." if isinstance(kind, types.OneOf) and kind.quoted else ""


def bounded(code: Code, kind: Type, at: Spot, what: str) -> Code:
    is_number = isinstance(kind, types.Number)
    # Nearly every value is a whole number well within its range, which is quick to see.
    sure = range(0)
    if isinstance(kind, types.Number):
        low, high = kind.low, kind.high
        sure = range(-_FAR if low is None else low, _FAR if high is None else high + 1)

    def checked(value: Any) -> Any:
        if type(value) is int and value in sure:
            return value
        if reason := misfit(value, kind):
            shown = as_text(value)
            if isinstance(value, Entries) or (isinstance(value, Sized) and len(shown) > 40):
                shown = f"a list of {len(value)}"
            fix = "Guard the step with an if or a require, or use clamp(x, low, high)."
            at.fail(f'"{what}" would be {shown}, which is {reason}', fix if is_number else "")
        return int(value) if is_number else value

    return combine(kind, checked, code, fallible=True, op="bounded", detail=kind)


def _compatible(found: Type, wanted: Type) -> bool:
    match wanted, found:
        case _, types.Nothing():
            return True
        case types.ListOf(item), types.ListOf(other):
            return _compatible(other, item)
        case types.Roster(record), types.Roster(other):
            return record is other
        case types.Record(), _:
            return wanted is found
        case types.Scale() | types.Text(), _:
            return isinstance(found, types.Wordlike)
    return type(wanted) is type(found)


def check_words(scope: Scope, code: Code, against: Type, at: Spot) -> None:
    """Reports the words of `code` that can never be one of `against`."""
    found = code.type
    while isinstance(found, types.ListOf) and isinstance(against, types.ListOf):
        found, against = found.item, against.item
    if not isinstance(against, types.Scale | types.OneOf) or not isinstance(found, types.Wordlike):
        return
    words, known = words_of(found), against.words
    strangers = [word for word in words if word not in known]
    if code.constant is None and len(strangers) < len(words):
        # A variable may hold words of its own beside these; only near misses are mistakes.
        typed = isinstance(found, types.OneOf) and found.quoted and isinstance(against, types.Scale)
        strangers = [word for word in strangers if typed and nearest(word, known)]
    if strangers:
        place = f'on the scale "{against.name}"' if isinstance(against, types.Scale) else ""
        message = f'"{strangers[0]}" is not {place or "a word that this can be"}'
        scope.problems.error(at.where, message, did_you_mean(strangers[0], known))


def scale_of(scope: Scope, at: Spot, *kinds: Type) -> types.Scale:
    """The scale that orders words of these types."""
    for kind in kinds:
        if not isinstance(kind, types.Wordlike):
            at.fail(f"expected a word of a scale here, but this is {describe(kind)}")
    scales = {kind for kind in kinds if isinstance(kind, types.Scale)}
    if len(scales) > 1:
        names = " and ".join(sorted(f'"{scale.name}"' for scale in scales))
        at.fail(f"words of the scales {names} have no order between them", "Compare their rank().")
    words = {word for kind in kinds if isinstance(kind, types.Wordlike) for word in words_of(kind)}
    everywhere = scope.names.scales.values()
    fitting = scales or [scale for scale in everywhere if words and words <= set(scale.words)]
    if len({scale.words for scale in fitting}) == 1:
        return next(iter(fitting))
    if fitting:
        fix = "Use an input or a field whose type is the scale that you mean."
        at.fail("these words are on more than one scale, so their order is unclear", fix)
    known = [word for scale in everywhere for word in scale.words]
    near = [word for word in sorted(words) if word not in known and nearest(word, known)]
    fix = did_you_mean(near[0], known) if near else 'List them in order under "scales".'
    at.fail("these words are not on one scale, so they have no order", fix)


def ranked(code: Code, scale: types.Scale, at: Spot) -> Code:
    ranks = {word: rank for rank, word in enumerate(scale.words, 1)}

    def rank(word: str) -> int:
        if word not in ranks:
            at.fail(f'"{word}" is not on the scale "{scale.name}"', did_you_mean(word, ranks))
        return ranks[word]

    return combine(types.Number(), rank, code, fallible=code.type != scale)
