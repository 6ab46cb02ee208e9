"""Why an outcome came about and its neighbour didn't, from the tests that decided between them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from rulewright.engine.interpret.trace import Concluded
from rulewright.engine.interpret.workings import Working
from rulewright.figures.examples.subjects import (
    DEEPEST,
    Topic,
    span_in_words,
    subject_of,
    unwrapped,
)
from rulewright.figures.text.labels import shown
from rulewright.figures.text.sentences import Grammar, as_sentence
from rulewright.language import types
from rulewright.language.expressions import AndOr, Apply, Constant, Expr, Slot
from rulewright.language.operations import Comparison, Derived, Lists, Math, Rank
from rulewright.language.values import Numeric, Span, as_data

_MOST_CLAUSES = 3
# An outcome with a longer label is a sentence of its own, and can't stand inside another.
_SHORT_LABEL = 2
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
# By a comparison, how its left side stands to its right when it fails and when it holds.
_RELATIONS = {
    ">=": ("short", "reaches"),
    ">": ("does_not_beat", "beats"),
    "<=": ("over", "within"),
    "<": ("reaches", "under"),
    "==": ("not", "matches"),
    "!=": ("matches", "not"),
}

# The same, for two different words of a scale.
_OF_WORDS = {
    **dict.fromkeys(("short", "under", "within", "does_not_beat"), "below"),
    **dict.fromkeys(("reaches", "over", "beats"), "above"),
    "not": "not",
}


@dataclass(frozen=True)
class Finding:
    """One thing that a test found. With no `value`, its `other` is the whole clause."""

    subject: Topic
    value: str
    # The end of a phrase's name, or nothing where the value says it all.
    relation: str
    other: str
    # Whether it comes from the test that held.
    is_own: bool = True


def reason(end: Concluded, say: Grammar, explained: Collection[str]) -> tuple[str, set[str]]:
    """The sentence, and the names of what it gives the values of.

    A test for one of the `explained` outcomes, of the rules that were called, needs no words.
    """
    if not (end.tests and say.words("reason.sentence", reason="")):
        return "", set()
    finder = _Finder(say, {*explained, end.outcome})
    *failed, held = end.tests
    findings = list(finder.decisive(held.expr, held))
    for outcome, test in reversed(list(zip(end.rule.outcomes.values(), failed, strict=False))):
        # The nearest one that has anything to say is its neighbour.
        if found := list(finder.decisive(test.expr, test)):
            findings += [_as_missed(each, outcome.label, say) for each in found]
            break
    by_subject: dict[tuple[Topic, str], list[Finding]] = {}
    # Each is a question and its answer, which can't be part of a longer sentence.
    flags = list(dict.fromkeys(each.other for each in findings if each.relation == "flag"))
    for finding in (each for each in findings if each.relation != "flag"):
        key = finding.subject, finding.value or finding.other
        by_subject.setdefault(key, []).append(finding)
    groups = list(by_subject.values())
    own, missed = ([g for g in groups if g[0].is_own is side] for side in (True, False))
    own, missed = own[: _MOST_CLAUSES - bool(missed)], missed[: max(1, _MOST_CLAUSES - len(own))]
    if missed:
        own = [[replace(f, relation="") if f.relation == "enough" else f for f in g] for g in own]
    sides = [_joined(side, say) for side in (own, missed) if side]
    told = say.words("reason.but", first=sides[0], second=sides[1]) if sides[1:] else "".join(sides)
    named = {group[0].subject.name for group in (*own, *missed)}
    sentence = told and as_sentence(say.words("reason.sentence", reason=told))
    return " ".join([*flags[:_MOST_CLAUSES], sentence]).strip(), named


def flag_in_words(label: str, holds: bool, say: Grammar) -> str:
    return say.words("reason.flag", name=label.rstrip("?"), value=shown(holds, None, say.words))


def _as_missed(finding: Finding, label: str, say: Grammar) -> Finding:
    is_threshold = finding.relation == "short" and finding.other[:1].isdigit()
    if is_threshold and len(label.split()) <= _SHORT_LABEL:
        needed = say.words("reason.needed", value=finding.other, outcome=label)
        finding = replace(finding, other=needed)
    return replace(finding, is_own=False)


def _joined(groups: Sequence[list[Finding]], say: Grammar) -> str:
    first, *others = (_clause(group, say) for group in groups)
    for other in others:
        first = say.words("reason.and", first=first, second=other)
    return first


def _clause(findings: list[Finding], say: Grammar) -> str:
    """All that was found about one value."""
    words, subject, value = say.words, findings[0].subject, findings[0].value
    if not value:
        return findings[0].other
    told = [each for each in findings if each.relation]
    if len(told) < len(findings) or any(each.relation != "not" for each in told):
        told = [each for each in told if each.relation != "not"]
    # Of two things said of the same pair, the first is the test that held.
    told = list({each.other: each for each in reversed(told)}.values())[::-1]
    if subject.faces:
        amount = {"0": "none", "1": "one"}.get(value, "many")
        stated = words(f"reason.{amount}_{subject.thing}", count=value, faces=subject.faces)
        if amount != "none" and told and told[0].relation == "short":
            stated = words("reason.only", count=stated)
    elif subject.name:
        stated = say.agreeing("reason.is", subject.label, name=subject.name, value=value)
    else:
        stated = words("reason.comes_to", value=value)
    if not told:
        return stated
    if told[0].relation == "not":
        others = say.listed([each.other for each in told], "or")
        return words("reason.not", first=stated, other=others)
    parts = [words(f"reason.{each.relation}", other=each.other) for each in told]
    if told[0].is_own and not told[-1].is_own:
        parts = [words("reason.yet", first=say.listed(parts[:-1]), second=parts[-1])]
    return words("reason.which", first=stated, second=say.listed(parts))


class _Finder:
    def __init__(self, say: Grammar, explained: Collection[str]) -> None:
        self.say, self.explained = say, explained

    def decisive(self, expr: Expr, working: Working, depth: int = 0) -> Iterator[Finding]:
        """The parts of a test that settled it, whether it held or failed."""
        expr, working = unwrapped(expr, working)
        if depth > DEEPEST * 2:
            return
        holds = bool(working.value(expr))
        match expr:
            case AndOr(_, joint, left, right):
                # Both sides count when an "and" holds or an "or" fails, and otherwise only one.
                if holds == (joint == "and"):
                    sides: tuple[Expr, ...] = left, right
                else:
                    sides = (left if bool(working.value(left)) == holds else right,)
                for side in sides:
                    yield from self.decisive(side, working, depth + 1)
            case Apply(_, Math.NOT | Derived(), (inner,)):
                yield from self.decisive(inner, working, depth + 1)
            case Slot(_, slot) if (origin := working.origins.get(slot)) and origin.expr.reads:
                yield from self.decisive(origin.expr, origin, depth + 1)
            case Constant(origin="values", name=name) if not holds:
                yield self._flag(working.rule.label_for(name), holds)
            case _ if expr.constant is not None:
                return
            case Apply(_, Comparison(sign), (left, right)):
                if left.constant is not None:
                    left, sign, right = right, _MIRRORED[sign], left
                yield from self._compared(left, sign, right, holds, working)
            case Apply(_, Lists.CONTAINS, (group, item)):
                yield from self._contained(group, item, holds, working)
            case _ if label := subject_of(expr, working, self.say).label:
                yield self._flag(label, holds)

    def _flag(self, label: str, holds: bool) -> Finding:
        return Finding(Topic(), "", "flag", flag_in_words(label, holds, self.say))

    def _value(self, expr: Expr, working: Working) -> str:
        """Empty for a text, which may quote a secret, and for what is too long for a sentence."""
        ranked = expr.operation if isinstance(expr, Apply) else None
        scale = ranked.scale if isinstance(ranked, Rank) and ranked.implied else None
        expr, working = unwrapped(expr, working)
        value, kind = as_data(working.value(expr)), scale or expr.type
        if isinstance(kind, types.Scale | types.OneOf | types.Entry | types.Number):
            is_text = isinstance(kind, types.OneOf) and kind.quoted and expr.constant is None
            return "" if is_text else self.say.value(value, kind)
        return ""

    def _is_explained(self, expr: Expr, working: Working) -> bool:
        value = working.value(expr)
        return isinstance(value, str) and value in self.explained

    def _compared(
        self, left: Expr, sign: str, right: Expr, holds: bool, working: Working
    ) -> Iterator[Finding]:
        value, limit = self._value(left, working), self._value(right, working)
        if not (value and limit) or self._is_explained(left, working):
            return
        subject, other = subject_of(left, working, self.say), subject_of(right, working, self.say)
        relation = _RELATIONS[sign][holds]
        if other.name:
            is_number = isinstance(unwrapped(right, working)[0].type, types.Number)
            is_short = is_number and other.label
            which = "reason.value_of" if is_short else "reason.value_beside"
            limit = self.say.words(which, name=other.name, value=limit)
        sides = working.value(left), working.value(right)
        if other.name and isinstance(sides[0], Numeric) and isinstance(sides[1], Numeric):
            # Say how two numbers stand, and not only how they don't.
            if relation == "not" or (relation == "within" and sides[0] < sides[1]):
                relation = "under" if sides[0] < sides[1] else "over"
            elif relation == "reaches" and sign == "<":
                relation = "over" if sides[0] > sides[1] else "matches"
        if not isinstance(sides[0], Numeric) or not isinstance(
            unwrapped(left, working)[0].type, types.Number
        ):
            relation = "" if sides[0] == sides[1] else _OF_WORDS[relation]
        elif value == limit and relation in ("matches", "reaches"):
            relation = "enough" if sign == ">=" else ""
        yield Finding(subject, value, relation, limit)

    def _contained(
        self, group: Expr, item: Expr, holds: bool, working: Working
    ) -> Iterator[Finding]:
        value, items, say = self._value(item, working), working.value(group), self.say
        if not value or self._is_explained(item, working):
            return
        subject, holder = subject_of(item, working, say), subject_of(group, working, say)
        if isinstance(items, Span):
            yield Finding(
                subject, value, "inside" if holds else "outside", span_in_words(items, say)
            )
        elif holder.name:
            which = "reason.includes" if holds else "reason.lacks"
            yield Finding(
                holder, "", "", say.agreeing(which, holder.label, name=holder.name, value=value)
            )
        elif isinstance(items, tuple):
            others = say.listed([say.value(each, item.type) for each in items], "or")
            yield Finding(subject, value, "" if holds or not others else "not", others)
