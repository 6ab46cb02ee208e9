"""Simple expressions in a reader's words: `total >= 10` is "Total ≥ 10"."""

from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule
from rulewright.language import syntax, types
from rulewright.language.parser import expression_text, parse
from rulewright.language.types.appearance import label_of
from rulewright.source.nodes import Node

_SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥"}


class _NoWords(Exception):
    """Arithmetic, dice and calls are clearest as they were written."""


def phrase(rule: Rule, node: Node, words: Words) -> str:
    try:
        return _Phraser(rule, words).test(parse(node))
    except _NoWords:
        return " ".join(expression_text(node).split())


def heading(rule: Rule, node: Node, words: Words) -> str:
    """As `phrase`, but a test of the outcome is just the outcome's label."""
    return phrase(rule, node, words).removeprefix(
        words("phrase.is", name=words("odds.outcome"), value="")
    )


class _Phraser:
    def __init__(self, rule: Rule, words: Words) -> None:
        self.rule, self.words = rule, words

    def test(self, tree: syntax.Tree, within: str = "") -> str:
        """`within` is the and or or around it: words have no brackets for a mix of the two."""
        match tree:
            case syntax.Binary(_, "and" | "or" as joint, left, right) if within in ("", joint):
                first, second = self.test(left, joint), self.test(right, joint)
                return self.words(f"phrase.{joint}", first=first, second=second)
            case syntax.Binary(_, "==" | "in" | "!=" | "not in" as sign, left, right):
                which = "phrase.is" if sign in ("==", "in") else "phrase.is_not"
                value = self._choices(right) if sign.endswith("in") else self._value(right)
                return self.words(which, name=self._value(left), value=value)
            case syntax.Binary(_, sign, left, right) if sign in _SIGNS:
                return f"{self._value(left)} {_SIGNS[sign]} {self._value(right)}"
            case syntax.ListLiteral(_, items) if not within:
                return ", ".join(map(self._value, items))
            case syntax.Unary(_, "not", operand):
                return self.words("phrase.not", name=self._value(operand))
        return self._value(tree)

    def _choices(self, tree: syntax.Tree) -> str:
        match tree:
            case syntax.ListLiteral(_, (only,)):
                return self._value(only)
            case syntax.ListLiteral(_, (*others, last)):
                first = ", ".join(map(self._value, others))
                return self.words("phrase.or", first=first, second=self._value(last))
            case syntax.Between(_, syntax.Tree() as low, syntax.Tree() as high):
                return self.words("phrase.between", low=self._value(low), high=self._value(high))
        raise _NoWords

    def _value(self, tree: syntax.Tree) -> str:
        match tree:
            case syntax.Literal(_, value):
                return shown(value, types.OneOf(()), self.words, self.rule)
            case syntax.Unary(_, "-", syntax.Literal() as size):
                return f"−{self._value(size)}"
            case syntax.Name(_, "outcome" | "result" as usual):
                return self.words(f"odds.{usual}")
            case syntax.Attribute(_, owner, "outcome"):
                return self._value(owner)
        fields, label = self.rule.inputs, ""
        for name in _path(tree):
            field = fields.get(name)
            label = field.label if field else label_of(name)
            fields = field.type.fields if field and isinstance(field.type, types.Record) else {}
        return label


def _path(tree: syntax.Tree) -> list[str]:
    match tree:
        case syntax.Name(_, name):
            return [name]
        case syntax.Attribute(_, owner, name):
            return [*_path(owner), name]
    raise _NoWords
