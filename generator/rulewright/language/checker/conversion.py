"""Whether one type or value fits another: when the game loads, and as a rule runs."""

from dataclasses import replace

from rulewright.language import types
from rulewright.language.checker.scope import Scope, combine
from rulewright.language.instructions import Code
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, describe, words_of
from rulewright.language.values import Data
from rulewright.support.problems import did_you_mean, nearest


def fit(scope: Scope, code: Code, kind: Type, at: Spot, what: str) -> Code:
    """The code, checked against the declared type of the field or input `what`."""
    if not kind.accepts(code.type):
        fix = "" if isinstance(kind, types.Wordlike) else _quote_fix(code.type)
        at.fail(f'"{what}" takes {describe(kind)}, but this is {describe(code.type)}', fix)
    check_words(scope, code, kind, at)
    if not kind.is_checked:
        return replace(code, type=kind)
    return bounded(code, kind, at, what)


def _quote_fix(kind: Type) -> str:
    return "Leave out the quotes." if isinstance(kind, types.OneOf) and kind.quoted else ""


def bounded(code: Code, kind: Type, at: Spot, what: str) -> Code:
    admit, fail = kind.admit, at.fail

    def checked(value: Data) -> Data:
        return admit(value, what, fail)

    return combine(kind, checked, code, fallible=True, op="bounded", detail=kind)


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
