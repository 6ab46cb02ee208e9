"""Values, inputs and expressions as readers see them."""

from rulewright.figures.text.numbers import number
from rulewright.figures.text.words import Words
from rulewright.game.model import Outcome, Rule, Ruleset
from rulewright.language import types
from rulewright.language.types import Type
from rulewright.language.types.appearance import label_of
from rulewright.language.types.base import MIXED, ValueType
from rulewright.language.values import Numeric
from rulewright.source.secrecy import Secrecy


class _InWords:
    def __init__(self, words: Words, rule: Rule | None) -> None:
        self._words, self._rule = words, rule

    def phrase(self, key: str, /, **values: object) -> str:
        return self._words(key, **values)

    def number(self, value: Numeric) -> str:
        return number(value, self._words)

    def outcome(self, name: str) -> str | None:
        outcome = outcome_of(self._rule, name)
        return outcome.label if outcome else None


def shown(value: object, kind: ValueType | None, words: Words, rule: Rule | None = None) -> str:
    """A value in plain text. The outcomes of `rule` go by their labels."""
    return (kind or MIXED).shown(value, _InWords(words, rule))


def value_label(dotted: str, game: Ruleset) -> str:
    label = label_of(dotted.replace(".", " "))
    return game.names.translated.get(label, label)


def field_labels(kind: Type) -> set[str]:
    record = kind.inner_record
    return {f.label for f in record.fields.values()} if record else set()


def rule_behind(kind: Type | None, game: Ruleset, *first: Rule) -> Rule | None:
    """The rule whose outcomes are the words of this type."""
    if not isinstance(kind, types.OneOf) or kind.quoted:
        return None
    rules = [*first, *game.rules.values(), *(table.rule for table in game.tables.values())]
    return next((rule for rule in rules if tuple(rule.outcomes) == kind.words), None)


def is_table(rule: Rule | None) -> bool:
    return bool(rule and rule.outcomes and not rule.written)


def outcome_of(rule: Rule | None, value: object) -> Outcome | None:
    return rule.outcomes.get(value) if rule and isinstance(value, str) else None


def secret_title(title: str, secrecy: Secrecy, words: Words) -> str:
    """For where a title stands with no room for a tag: in a menu, a list or a file's details."""
    return words("page.secret_title", title=title) if secrecy else title
