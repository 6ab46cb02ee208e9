"""Simple expressions in a reader's words: `total >= 10` is "Total ≥ 10"."""

from rulewright.engine.question import ask
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule, Ruleset
from rulewright.language import types
from rulewright.language.expressions import AndOr, Apply, Constant, Expr, Slot
from rulewright.language.operations import (
    Comparison,
    Derived,
    EntryField,
    FindEntry,
    LinkToField,
    Lists,
    MappingItem,
    Math,
    Present,
    Rank,
    ReadField,
    Records,
)
from rulewright.language.parser import expression_text
from rulewright.language.values import as_data
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

_SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥"}


class _NoWords(Exception):
    """Arithmetic, dice and calls are clearest as they were written."""


def phrase(game: Ruleset, rule: Rule, node: Node, words: Words) -> str:
    try:
        return _Phraser(rule, words).test(ask(game, rule, [node]).answers[0])
    except (_NoWords, RulewrightError):
        # A fault in it is reported by whoever asks for its odds.
        return " ".join(expression_text(node).split())


def heading(game: Ruleset, rule: Rule, node: Node, words: Words) -> str:
    """As `phrase`, but a test of the outcome is just the outcome's label."""
    return phrase(game, rule, node, words).removeprefix(
        words("phrase.is", name=words("odds.outcome"), value="")
    )


def in_words(rule: Rule, expr: Expr, words: Words) -> str:
    """As `heading`, for one of the rule's own expressions. Empty if it has no words."""
    try:
        found = _Phraser(rule, words).test(expr)
    except _NoWords:
        return ""
    return found.removeprefix(words("phrase.is", name=words("odds.outcome"), value=""))


class _Phraser:
    def __init__(self, rule: Rule, words: Words) -> None:
        self.rule, self.words = rule, words

    def test(self, expr: Expr, within: str = "") -> str:
        """`within` is the and or or around it: words have no brackets for a mix of the two."""
        match expr:
            case AndOr(_, joint, left, right) if within in ("", joint):
                first, second = self.test(left, joint), self.test(right, joint)
                return self.words(f"phrase.{joint}", first=first, second=second)
            case Apply(_, Comparison(sign), (left, right)) if sign in _SIGNS:
                return f"{self._value(left)} {_SIGNS[sign]} {self._value(right)}"
            case Apply(_, Comparison(sign), (left, right)):
                return self._is(left, self._value(right), sign == "==")
            case Apply(_, Lists.CONTAINS, (group, item)):
                return self._is(item, self._choices(group), True)
            case Apply(_, Math.NOT, (Apply(_, Lists.CONTAINS, (group, item)),)):
                return self._is(item, self._choices(group), False)
            case Apply(_, Math.NOT, (operand,)):
                return self.words("phrase.not", name=self._value(operand))
            case Apply(_, Lists.LIST, items) if not within:
                return ", ".join(map(self._value, items))
        return self._value(expr)

    def _is(self, subject: Expr, value: str, holds: bool) -> str:
        which = "phrase.is" if holds else "phrase.is_not"
        return self.words(which, name=self._value(subject), value=value)

    def _choices(self, expr: Expr) -> str:
        match expr:
            case Apply(_, Lists.LIST, (only,)):
                return self._value(only)
            case Apply(_, Lists.LIST, (*others, last)):
                first = ", ".join(map(self._value, others))
                return self.words("phrase.or", first=first, second=self._value(last))
            case Apply(_, Math.RANGE, (low, high)):
                return self.words("phrase.between", low=self._value(low), high=self._value(high))
        raise _NoWords

    def _value(self, expr: Expr) -> str:
        match expr:
            case Constant(_, value, "literal"):
                return shown(as_data(value), types.OneOf(()), self.words, self.rule)
            case Apply(_, Math.NEGATE, (Constant(origin="literal") as size,)):
                return f"−{self._value(size)}"
            case Slot(name="outcome" | "result" as usual, owner=None):
                return self.words(f"odds.{usual}")
            case Slot(name="outcome", owner=Slot() as owner):
                return self._value(owner)
            case Slot(name=name, owner=None) if name in self.rule.inputs:
                return self.rule.inputs[name].label
            case Slot(name=name) | Constant(origin="values", name=name) if name:
                return self.rule.label_for(name)
            case Apply(_, MappingItem() | Records.ENTRY, (*_, Constant(origin="key", name=key))):
                return self.rule.label_for(key)
            case Apply(
                _, ReadField(field) | LinkToField(field) | EntryField(_, field) | Derived(field)
            ):
                return field.label
            case Apply(types.Entry(catalogue), FindEntry()) if isinstance(expr.constant, str):
                return catalogue.label(expr.constant)
            case Apply(_, Present() | Rank(implied=True) | Records.CONTENTS, (*_, inner)):
                return self._value(inner)
        raise _NoWords
