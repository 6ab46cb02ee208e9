"""A spread of inputs that stands for a rule, where nobody has said which to use."""

from collections.abc import Iterator
from itertools import product
from math import prod

from rulewright.engine.analysis.usage import usage_of
from rulewright.game.inputs import leaves
from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.types import Field
from rulewright.language.values import Data
from rulewright.support import limits


def survey(rule: Rule) -> list[dict[str, Data]]:
    """Every choice of the inputs that matter, as far as the limit on cases allows.

    Inputs with no default are varied first. One that there is no room for is held at its default
    or its middle, and one with no bounds at its default or its plainest value.
    """
    columns: dict[str, list[Data]] = {}
    for name, field, matters in sorted(_read(rule), key=lambda each: each[1].default is not None):
        every = field.type.every if matters else None
        room = limits.SURVEY_CASES // prod(map(len, columns.values()))
        if every and not every[room:]:
            columns[name] = list(every)
        elif every and field.default is None and not every[limits.LIST_ITEMS :]:
            columns[name] = [every[len(every) // 2]]
        elif field.default is None or (isinstance(field.type, types.Number) and matters):
            columns[name] = [field.any_value()]
    return [dict(zip(columns, values, strict=True)) for values in product(*columns.values())]


def _read(rule: Rule) -> Iterator[tuple[str, Field, bool]]:
    """Each input or field by dotted name, and whether any step reads it."""
    fields = {field for each in rule.reached for field in usage_of(each.body).fields}
    for dotted, field in leaves(rule.inputs):
        first, *rest = dotted.split(".")
        is_read, kind = first in usage_of(rule.body).names, rule.inputs[first].type
        for name in rest:
            assert isinstance(kind, types.Record)
            is_read = is_read and any((each.name, name) in fields for each in kind.line)
            kind = kind.fields[name].type
        yield dotted, field, is_read
