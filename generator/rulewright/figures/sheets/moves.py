"""A rule as a card or a checklist tells it: its text, and each outcome with the roll it takes."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.engine.question import ask
from rulewright.figures.text.numbers import number
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule, Ruleset
from rulewright.language import types
from rulewright.language.errors import Fault
from rulewright.language.expressions import Expr, Slot
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import RulewrightError

_FAR = 10**limits.NUMBER_DIGITS
# The totals that an outcome's test is tried on. The two ends stand for all that lie beyond.
_TOTALS = (-_FAR, *range(-200, 1002), _FAR)


class ToldOutcome(NamedTuple):
    # Such as "7–9", or empty if the outcomes don't hang on one number.
    totals: str
    label: str
    # Markdown.
    text: str


def told_outcomes(game: Ruleset, rule: Rule, words: Words) -> list[ToldOutcome]:
    """None for a rule whose outcomes are only names, since they would tell a player nothing."""
    outcomes = rule.outcomes.values()
    if not any(outcome.text for outcome in outcomes):
        return []
    has_own_numbers = any(re.search(r"\d", outcome.label) for outcome in outcomes)
    totals = {} if has_own_numbers else _totals(game, rule, words)
    return [ToldOutcome(totals.get(each.name, ""), each.label, each.text) for each in outcomes]


def _totals(game: Ruleset, rule: Rule, words: Words) -> dict[str, str]:
    """For each outcome that holds for one unbroken run of the variable that most of them test."""
    written = {name: (keys or {}).get("when") for name, keys in rule.written["outcomes"].items()}
    try:
        tests = {n: ask(game, rule, [Node.typed(w)]).answers[0] for n, w in written.items() if w}
        tested = Counter(test.reads for test in tests.values() if len(test.reads) == 1)
        reads, count = next(iter(tested.most_common(1)), (frozenset(), 0))
        if count < min(len(tests), 2) or not count:
            return {}
        # The others, such as a critical on doubles, are exceptions that their own text tells.
        ordered = [name for name in written if name not in tests or tests[name].reads == reads]
        slot = next(_slots(tests[next(name for name in ordered if name in tests)]))
        name = slot.name or next((n for n in rule.variables if _is_sum_of(game, rule, n, slot)), "")
        if not name or slot.owner or not isinstance(slot.type, types.Number):
            return {}

        def outcome(total: int) -> str:
            holding = (n for n in ordered if n not in tests or tests[n].run({slot.slot: total}))
            return next(holding, "")

        runs = [(found, list(run)) for found, run in itertools.groupby(_TOTALS, outcome)]
    except (Fault, RulewrightError):
        return {}
    if len(runs) < 2 or any({run[0], run[-1]} & {_TOTALS[1], _TOTALS[-2]} for _, run in runs):
        return {}
    is_plain = name.casefold() in words("narration.plain_names").split()
    subject, times = (
        "" if is_plain else f"{rule.label_for(name)} ",
        Counter(found for found, _ in runs),
    )
    return {
        found: subject + _between(run[0], run[-1], words)
        for found, run in runs
        if times[found] == 1
    }


def _slots(expr: Expr) -> Iterator[Slot]:
    if isinstance(expr, Slot):
        yield expr
    for part in expr.parts:
        yield from _slots(part)


def _is_sum_of(game: Ruleset, rule: Rule, name: str, slot: Slot) -> bool:
    return name.isidentifier() and slot.slot in ask(game, rule, [Node.typed(name)]).answers[0].reads


def _between(first: int, last: int, words: Words) -> str:
    low, high = number(first, words), number(last, words)
    if first == -_FAR:
        return words("print.or_less", value=high)
    if last == _FAR:
        return words("print.or_more", value=low)
    if first < 0 and first != last:
        return words("phrase.between", low=low, high=high)
    return low if first == last else f"{low}–{high}"
