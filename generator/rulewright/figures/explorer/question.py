"""What an explorer gives the odds of, and which inputs those odds and the rolls' stories read."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.engine.analysis.inputs_read import InputsRead
from rulewright.engine.analysis.slicing import every_step, is_refusal, sliced
from rulewright.engine.question import ANSWERS, ask, averaged, usual_question
from rulewright.figures.block_keys import Keys
from rulewright.figures.odds.tabulation import read_measures, refuse_a_mean
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Subject
from rulewright.language import types
from rulewright.language.instructions import Block, Chance, walk
from rulewright.source.nodes import Node

_MOST_UNASKED = 4


@dataclass(frozen=True)
class SideResult:
    """A test, which has a chance, or else a number, which has a mean."""

    label: str
    expression: Node
    is_test: bool


class Asked:
    def __init__(self, subject: Subject, keys: Keys, words: Words) -> None:
        self._game, self._rule = game, rule = subject.game, subject.rule
        of = keys.get("of") or usual_question(game, rule, subject.named.where)
        measure, *others = read_measures(of, game, rule, words)
        if others:
            fix = 'Use a block for each, or move the others to "also".'
            of.fail("an explore block gives the odds of one thing", fix)
        refuse_a_mean(subject, measure.expression, "an explore block")
        self.heading, self.of = measure.label, measure.expression
        self.is_usual = self.of.value == "outcome" or "of" not in keys
        self.type = ask(game, rule, [self.of]).types[0]
        self.sides_are_asked = "also" in keys
        self.sides = list(self._asked(keys["also"], words) if "also" in keys else self._unasked())
        self.tests = [side for side in self.sides if side.is_test]
        expressions = [self.of, *(side.expression for side in self.sides)]
        self._whole = rule.body + ask(game, rule, expressions).block

    def reading(self, *, values_vary: bool) -> tuple[InputsRead, InputsRead]:
        """That of the odds, and that of a roll's whole story."""
        blocks = _behind(self._whole, ANSWERS), self._whole
        odds, story = (InputsRead(self._rule, each, values_vary=values_vary) for each in blocks)
        return odds, story

    def _asked(self, also: Node, words: Words) -> Iterator[SideResult]:
        if isinstance(also.value, str) and also.value.lower() in ("false", "no"):
            return
        nodes = also.items() if isinstance(also.value, list) else [also]
        for node in nodes:
            for measure in read_measures(node, self._game, self._rule, words):
                inner = averaged(self._game, self._rule, measure.expression) or measure.expression
                kind = ask(self._game, self._rule, [inner]).types[0]
                if not isinstance(kind, types.Flag | types.Number):
                    message = f'"also" takes tests and numbers, but this is {types.describe(kind)}'
                    inner.fail(message, 'Ask about one result, as in  outcome == "success".')
                is_test = isinstance(kind, types.Flag)
                is_named = (
                    is_test or isinstance(node.value, dict) or inner is not measure.expression
                )
                label = measure.label if is_named else words("odds.mean_of", name=measure.label)
                yield SideResult(label, inner, is_test)

    def _unasked(self) -> list[SideResult]:
        """The flags that dice decide and that are no step on the way to the result."""
        rule = self._rule
        leading = _behind(rule.body + ask(self._game, rule, [self.of]).block, ANSWERS, "outcome")
        used = {getattr(step, "slot", "") for step in walk(leading)} | rule.inputs.keys()
        return [
            SideResult(rule.label_for(name), Node.typed(name), is_test=True)
            for name, each in rule.variables.items()
            if isinstance(each.type, types.Flag)
            and not (name in used or each.maybe or each.one_branch)
            and any(isinstance(step, Chance) for step in every_step(_only(rule.body, name)))
        ][:_MOST_UNASKED]


def _behind(block: Block, *slots: str) -> Block:
    return sliced(block, frozenset(slots), is_refusal).block


def _only(block: Block, slot: str) -> Block:
    """Without the steps behind refusals."""
    return sliced(block, frozenset([slot]), lambda step: False).block
