"""The inputs over which a rule is explored."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from rulewright.engine.analysis.slicing import IDS, ORDER, parts_within, sliced
from rulewright.engine.analysis.usage import usage_of
from rulewright.engine.question import ANSWERS, Question
from rulewright.game.inputs import leaves
from rulewright.game.model import Rule, Ruleset
from rulewright.language import instructions
from rulewright.language.instructions import Instruction
from rulewright.language.types import Field
from rulewright.language.values import Data

Inputs = dict[str, Data]
# The choices for some inputs or fields, by dotted name.
Choices = Mapping[str, Sequence[Data]]


class Relevance:
    """Tells which inputs and fields can make a difference. One value will do for each other.

    They make one if they bear on the question's answers, or on whether a `watched` step stops.
    """

    def __init__(
        self, game: Ruleset, rule: Rule, question: Question, watched: Callable[[Instruction], bool]
    ) -> None:
        self.rule = rule
        self.steps, self._needs = sliced(rule.body + question.block, frozenset([ANSWERS]), watched)
        self.ids_matter, self.order_matters = IDS in self._needs, ORDER in self._needs
        calls = (
            step
            for step in instructions.walk(question.block)
            if isinstance(step, instructions.Call)
        )
        reached = rule.reached.union(*(call.procedure.reached for call in calls))
        usages = [usage_of(question.block), *(usage_of(each.body) for each in reached)]
        values = [game.values[name] for usage in usages for name in usage.values]
        named = [*(each for usage in usages for each in usage.literals), *_scalars(values)]
        # Those that the rule names, near which it is likeliest to behave otherwise.
        self.numbers = sorted({n for n in named if type(n) is int}, key=lambda n: (abs(n), n))
        self.words = sorted({word for word in named if isinstance(word, str)})

    def reads(self, field: Field) -> bool:
        return bool(self._needs & {field, *parts_within(field.type)})

    def inputs(self) -> Iterator[tuple[str, Field, bool]]:
        """Each input or field by dotted name, and whether it matters."""
        for dotted, field in leaves(self.rule.inputs):
            first = dotted.partition(".")[0]
            yield dotted, field, first in self._needs and (first == dotted or self.reads(field))


def _scalars(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        if isinstance(value, dict | tuple):
            yield from _scalars([*value, *value.values()] if isinstance(value, dict) else value)
        else:
            yield value
