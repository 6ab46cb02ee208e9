"""What explore.js looks up. Each number, sentence and die is stored once, and named by its place.

    cases    for each choice of inputs: a refusal, or its results' numbers and rolls
    numbers  [size, as printed, as an exact fraction]
    rolls    the ways to one result, each [weight, its lines...]
    lines    runs of pieces
    pieces   HTML, in which <!--N--> stands for one of the author's texts

Those texts stand in the page itself, where their links are checked and search finds them.
"""

import itertools
import math
import re
from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from typing import TypeVar

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from rulewright.engine.errors import Refused
from rulewright.figures.examples.narration import Narration, narrate
from rulewright.figures.odds.explorer import Case, Explorer
from rulewright.figures.odds.tabulation import results_in_order
from rulewright.figures.text.labels import outcome_of, rule_behind, shown
from rulewright.figures.text.numbers import exact, number, percent
from rulewright.language.values import Data
from rulewright.renderers.html.prose import markdown
from rulewright.renderers.page_context import PageContext
from rulewright.support import limits
from rulewright.support.problems import fail

Item = TypeVar("Item", bound=Hashable)

# Where a roll's HTML is cut decides only how much of it is shared with other rolls.
_LINE_START = re.compile(r"(?=<(?:li|div|ul)\b)")
_PIECE_START = re.compile(r'(?=<span class="rw-die|\n)')


class _Places(dict[Item, int]):
    def __missing__(self, item: Item) -> int:
        return self.setdefault(item, len(self))


class ExploreLookup:
    def __init__(self, explorer: Explorer, context: PageContext) -> None:
        self._explorer, self._words = explorer, context.templates.words
        self._tell = context.templates.macro("figures/narration.html", "whole")
        self._numbers = _Places[tuple[Fraction, bool]]()
        self._rolls = _Places[tuple[tuple[int, ...], ...]]()
        self._lines = _Places[tuple[int, ...]]()
        self._pieces, self._texts = _Places[str](), _Places[str]()
        self._drawn: dict[Narration, tuple[int, ...]] = {}

        cases = list(explorer.cases())
        answered = [case.odds for case in cases if isinstance(case, Case)]
        self._results = results_in_order(answered)
        self._kind = answered[0].type
        subject = explorer.subject
        self._rule = rule_behind(self._kind, subject.game, subject.rule) or subject.rule
        self.heading = explorer.heading
        self.labels = [shown(each, self._kind, self._words, self._rule) for each in self._results]
        self.numeric = answered[0].mean is not None
        data = {
            "greatest": float(max(max(odds.chances.values()) for odds in answered)),
            "cases": [self._case(case) for case in cases],
            "numbers": list(itertools.starmap(self._printed, self._numbers)),
            "rolls": list(self._rolls),
            "lines": list(self._lines),
            "pieces": list(self._pieces),
        }
        self.texts = [markdown(text, context) for text in self._texts]
        self.json = htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False)
        self._check_size()

    def _check_size(self) -> None:
        size = sum(len(text.encode()) for text in (self.json, *self.texts))
        if size > limits.EXPLORE_BYTES:
            message = (
                f"this block would put {size // 1000:,} kB of data in the page, "
                f"over the limit of {limits.EXPLORE_BYTES // 1000:,} kB"
            )
            fix = 'Narrow the choices under "inputs", or ask about fewer results with "of".'
            fail(self._explorer.where, message, fix)

    def _printed(self, value: Fraction, is_chance: bool) -> tuple[float, str, str]:
        return float(value), (percent if is_chance else number)(value, self._words), exact(value)

    def _case(self, case: Case | Refused) -> dict[str, object]:
        if isinstance(case, Refused):
            return {"refusal": case.reason}
        chances = [case.odds.chances.get(result, Fraction(0)) for result in self._results]
        data: dict[str, object] = {
            "chances": [self._numbers[chance, True] for chance in chances],
            "rolls": [
                self._rolls[self._ways(case, result, label) if chance else ()]
                for result, label, chance in zip(self._results, self.labels, chances, strict=True)
            ],
        }
        if case.odds.mean is not None:
            at_least = reversed(list(itertools.accumulate(reversed(chances))))
            data["at_least"] = [self._numbers[chance, True] for chance in at_least]
            data["mean"] = self._numbers[case.odds.mean, False]
        return data | ({"sampled": True} if case.rolls.sampled else {})

    def _ways(self, case: Case, result: Data, label: str) -> tuple[tuple[int, ...], ...]:
        rolls = case.rolls.by_result.get(result)
        if not rolls:
            outcome = outcome_of(self._rule, result)
            bare = Narration("", (), label, outcome.text if outcome else "")
            return ((1, *self._told(bare)),)
        # Rolls that read the same are one way.
        ways: Counter[tuple[int, ...]] = Counter()
        scale = math.lcm(*(chance.denominator for _, chance in rolls))
        for roll, chance in rolls:
            ways[self._told_with_answer(narrate(roll, self._words), label)] += int(chance * scale)
        return tuple((weight, *lines) for lines, weight in ways.items())

    def _told_with_answer(self, told: Narration, label: str) -> tuple[int, ...]:
        if told.outcome == label or (told.outcome and self._explorer.of_is_usual):
            return self._told(told)
        answer = self._words("figure.pair", name=self.heading, value=label)
        return self._told(told) + self._told(Narration("", (), answer))

    def _told(self, told: Narration) -> tuple[int, ...]:
        if told not in self._drawn:
            lines = filter(None, _LINE_START.split(self._tell(told, self._text_mark).strip()))
            pieces = (map(self._pieces.__getitem__, _PIECE_START.split(line)) for line in lines)
            self._drawn[told] = tuple(self._lines[tuple(each)] for each in pieces)
        return self._drawn[told]

    def _text_mark(self, text: str) -> Markup:
        return Markup(f"<!--{self._texts[text]}-->" if text else "")
