"""Whether one type or value fits another: when the game loads, and as a rule runs."""

from rulewright.language import types
from rulewright.language.checker.scope import Scope
from rulewright.language.errors import Fault
from rulewright.language.expressions import Expr, apply
from rulewright.language.notation import read_roll
from rulewright.language.operations import Bounded, Rank
from rulewright.language.syntax import Spot
from rulewright.language.types import Type, describe, words_of
from rulewright.support.problems import did_you_mean, nearest


def fit(scope: Scope, expr: Expr, kind: Type, at: Spot, what: str) -> Expr:
    """The expr, checked against the declared type of the field or input `what`."""
    if not kind.accepts(expr.type):
        fix = "" if isinstance(kind, types.Wordlike) else _quote_fix(expr.type)
        if isinstance(kind, types.DiceText):
            fix = 'To give dice without rolling them, put them in quotes, as in "2d6".'
        at.fail(f'"{what}" takes {describe(kind)}, but this is {describe(expr.type)}', fix)
    check_words(scope, expr, kind, at)
    if not kind.is_checked or kind == expr.type == types.DiceText():
        return expr.as_type(kind)
    return bounded(expr, kind, at, what)


def _quote_fix(kind: Type) -> str:
    return "Leave out the quotes." if isinstance(kind, types.OneOf) and kind.quoted else ""


def bounded(expr: Expr, kind: Type, at: Spot, what: str) -> Expr:
    return apply(kind, Bounded(kind, what), expr, at=at, can_fail=True)


def check_words(scope: Scope, expr: Expr, against: Type, at: Spot) -> None:
    """Reports the words of `expr` that can never be one of `against`."""
    found = expr.type
    while isinstance(found, types.ListOf) and isinstance(against, types.ListOf):
        found, against = found.item, against.item
    if isinstance(against, types.DiceText) and isinstance(found, types.Wordlike):
        _check_rolls(scope, words_of(found), at)
    if not isinstance(against, types.Scale | types.OneOf) or not isinstance(found, types.Wordlike):
        return
    words, known = words_of(found), against.words
    strangers = [word for word in words if word not in known]
    if expr.constant is None and len(strangers) < len(words):
        # A variable may hold words of its own beside these; only near misses are mistakes.
        typed = isinstance(found, types.OneOf) and found.quoted and isinstance(against, types.Scale)
        strangers = [word for word in strangers if typed and nearest(word, known)]
    if strangers:
        place = f'on the scale "{against.name}"' if isinstance(against, types.Scale) else ""
        message = f'"{strangers[0]}" is not {place or "a word that this can be"}'
        scope.problems.error(at.where, message, did_you_mean(strangers[0], known))


def _check_rolls(scope: Scope, words: tuple[str, ...], at: Spot) -> None:
    """A scale may have a word such as "none" beside its dice, which a rule can steer clear of."""
    faults = []
    for word in words:
        try:
            read_roll(word)
        except Fault as fault:
            faults.append(fault)
    if faults and len(faults) == len(words):
        scope.problems.add(*faults[0].at(at.where).problems)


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


def ranked(expr: Expr, scale: types.Scale, at: Spot, *, implied: bool) -> Expr:
    return apply(types.Number(), Rank(scale, implied), expr, at=at, can_fail=expr.type != scale)
