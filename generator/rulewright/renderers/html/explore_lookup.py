"""What explore.js looks up. The page holds the case that it starts at, and files hold them all.

In each, a number, sentence or die is stored once, and named by its place:

    cases    for each, a refusal, or its results' numbers and rolls
    numbers  [size, as printed, as an exact fraction]
    rolls    the ways to one result, each [weight, its lines...]
    lines    runs of pieces
    pieces   HTML, in which <!--N--> stands for one of the author's texts

The page's texts stand in the page itself, where search finds them.
"""

import itertools
import json
import math
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar
from urllib.parse import quote

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from rulewright.engine.errors import Refused
from rulewright.engine.exact.odds import Distribution
from rulewright.engine.interpret.play import Resolution
from rulewright.figures.examples.narration import Narration
from rulewright.figures.explorer.cases import Cases
from rulewright.figures.explorer.explorer import Case, Explorer
from rulewright.figures.explorer.rolls import Answers
from rulewright.figures.explorer.story import narrate_in_full
from rulewright.figures.odds.tabulation import results_in_order
from rulewright.figures.text.labels import is_table, outcome_of, rule_behind, shown
from rulewright.figures.text.numbers import exact, number, percent
from rulewright.figures.text.words import BUILT_IN_TEMPLATES
from rulewright.game.model import Ruleset
from rulewright.language import types
from rulewright.language.values import Data, Entries, as_text
from rulewright.renderers.html.prose import markdown
from rulewright.renderers.html.symbol_names import spoken
from rulewright.renderers.page_context import PageContext
from rulewright.support import limits
from rulewright.support.digests import digest
from rulewright.support.problems import fail

Item = TypeVar("Item", bound=Hashable)
_Ways = tuple[tuple[float, ...], ...]

# Where a roll's HTML is cut decides only how much of it is shared with other rolls.
_LINE_START = re.compile(r"(?=<(?:li|div|ul)\b)")
_PIECE_START = re.compile(r'(?=<span class="rw-die|\n)')
_CASES_PER_FILE = 200
# Where the results are many, as the totals of a roll are.
_FEWER_PER_FILE = 25
_SCRIPT = "assets/explore.js"


def file_names(explorer: Explorer, context: PageContext) -> list[str]:
    """Among the staged pages. They change with the numbering, so no page gets the wrong cases."""
    if explorer.cases.count == 1 or _is_all_in_page(explorer, context):
        return []
    count = math.ceil(explorer.cases.count / _per_file(explorer))
    return [f"{_file_stem(explorer, context)}{place}.js" for place in range(count)]


def file_data(explorer: Explorer, place: int, context: PageContext) -> str:
    """As JSON, with the links in its `texts` still to be resolved."""
    size = _per_file(explorer)
    part = _Part(explorer, range(explorer.cases.count)[place * size :][:size], context)
    labels = [str(escape(spoken(label, context.templates.words))) for label in part.labels]
    data = part.data | {"labels": labels, "texts": part.texts()}
    written = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    _check_size([written], "one file", limits.EXPLORE_FILE_BYTES, explorer)
    return written


class ExploreLookup:
    """The page's own part."""

    def __init__(self, explorer: Explorer, context: PageContext) -> None:
        cases, words = explorer.cases, context.templates.words
        first = cases.number_of(explorer.start)
        numbers: Iterable[int] = [first]
        if _is_all_in_page(explorer, context):
            every = itertools.product(*map(range, cases.sizes))
            first, numbers = 0, list(map(cases.number_of, every))
            cases = Cases(explorer.axes, (), lambda _: [axis.name for axis in explorer.axes])
        part = _Part(explorer, numbers, context)
        self.heading, self.sides = explorer.asked.heading, explorer.asked.sides
        self.numeric = isinstance(explorer.asked.type, types.Number)
        # The script makes more rows like the first.
        self.labels = part.labels or [""]
        self.texts = part.texts(explorer.results_so_far)
        data = part.data | {
            "first": first,
            "inputs": [axis.name for axis in explorer.axes],
            "group_strides": cases.group_strides,
            "groups": [(group.first, group.strides, group.read) for group in cases.groups],
            "files": quote(_file_stem(explorer, context)),
            "per_file": _per_file(explorer),
            # A browser may have kept the files of other rules, whose first case was the same.
            "version": digest(_public_rules(explorer.subject.game), part.data)[:8],
            "unavailable": words("explore.unavailable"),
        }
        self.json = htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False)
        _check_size([self.json, *self.texts], "the page", limits.EXPLORE_BYTES, explorer)


def _public_rules(game: Ruleset) -> object:
    """Not the game's digest, which would change with a secret."""
    return as_text(Entries(game.values)), [rule.written for rule in game.rules.values()]


def _is_all_in_page(explorer: Explorer, context: PageContext) -> bool:
    """A project's own copy of the script may be one that loads no files."""
    is_own = context.templates.find(_SCRIPT) != BUILT_IN_TEMPLATES / _SCRIPT
    return is_own and math.prod(explorer.cases.sizes) <= limits.EXPLORE_UNASKED


def _has_set_results(kind: types.Type) -> bool:
    """Whether every case lists the same results, those that can't happen too."""
    return isinstance(kind, types.Flag) or (isinstance(kind, types.OneOf) and not kind.quoted)


def _per_file(explorer: Explorer) -> int:
    kind = explorer.asked.type
    is_few = _has_set_results(kind) and len(kind.every or ()) <= _CASES_PER_FILE // _FEWER_PER_FILE
    return _CASES_PER_FILE if is_few else _FEWER_PER_FILE


def _file_stem(explorer: Explorer, context: PageContext) -> str:
    name = f"{context.path.stem}.explore-{digest(context.game_folder, explorer.digest)[:10]}-"
    return context.path.with_name(name).as_posix()


def _check_size(texts: Iterable[str], place: str, most: int, explorer: Explorer) -> None:
    if (size := sum(len(text.encode()) for text in texts)) > most:
        message = (
            f"this block would put {size // 1000:,} kB of data in {place}, "
            f"over the limit of {most // 1000:,} kB"
        )
        fix = 'Narrow the choices under "inputs", or ask about fewer results with "of".'
        fail(explorer.where, message, fix)


class _Places(dict[Item, int]):
    def __missing__(self, item: Item) -> int:
        return self.setdefault(item, len(self))


class _Part:
    """Some of the cases, with all that they name."""

    def __init__(self, explorer: Explorer, numbers: Iterable[int], context: PageContext) -> None:
        self._asked, self._context, self._words = explorer.asked, context, context.templates.words
        self._tell = context.templates.macro("figures/narration.html", "whole")
        self._flags = [test.expression.text() for test in explorer.asked.tests]
        self._numbers = _Places[tuple[Fraction, bool]]()
        self._rolls = _Places[_Ways]()
        self._lines = _Places[tuple[int, ...]]()
        self._pieces, self._texts = _Places[str](), _Places[str]()
        self._drawn: dict[Narration, tuple[int, ...]] = {}

        cases = [explorer.case(number) for number in numbers]
        kind, subject = explorer.asked.type, explorer.subject
        answered = [case.answer.odds for case in cases if isinstance(case, Case)]
        self._results = results_in_order(answered or [Distribution({}, kind)])
        self._rule = rule_behind(kind, subject.game, subject.rule) or subject.rule
        self.labels = [shown(each, kind, self._words, self._rule) for each in self._results]
        self.data: dict[str, object] = {
            "greatest": float(max((max(odds.chances.values()) for odds in answered), default=1)),
            "shows_all": _has_set_results(kind),
            "cases": [self._case(case) for case in cases],
            "numbers": list(itertools.starmap(self._printed, self._numbers)),
            "rolls": list(self._rolls),
            "lines": list(self._lines),
            "pieces": list(self._pieces),
        }

    def texts(self, outcomes: Collection[Data] = ()) -> list[Markup]:
        """With those of `outcomes`, though these cases may not have them."""
        for name, outcome in self._rule.outcomes.items():
            if name in outcomes and not is_table(self._rule):
                self._text_mark(outcome.text)
        return [markdown(text, self._context) for text in self._texts]

    def _printed(self, value: Fraction, is_chance: bool) -> tuple[float, str, str]:
        return float(value), (percent if is_chance else number)(value, self._words), exact(value)

    def _case(self, case: Case | Refused) -> dict[str, object]:
        if isinstance(case, Refused):
            return {"refusal": case.reason}
        odds = case.answer.odds
        chances = [odds.chances.get(result, Fraction(0)) for result in self._results]
        data: dict[str, object] = {
            "chances": [self._numbers[chance, True] for chance in chances],
            "rolls": [
                self._rolls[self._ways(case, result, label) if chance else ()]
                for result, label, chance in zip(self._results, self.labels, chances, strict=True)
            ],
        }
        if (mean := odds.mean) is not None:
            at_least = reversed(list(itertools.accumulate(reversed(chances))))
            data["at_least"] = [self._numbers[chance, True] for chance in at_least]
            data["mean"] = self._numbers[mean, False]
        if self._asked.sides:
            data["sides"] = [
                None if size is None else self._numbers[size, side.is_test]
                for side, size in zip(self._asked.sides, case.answer.sides, strict=True)
            ]
        return data | ({"sampled": True} if case.rolls.sampled else {})

    def _ways(self, case: Case, result: Data, label: str) -> _Ways:
        # Rolls that read the same are one way.
        ways: dict[tuple[int, ...], float] = defaultdict(float)
        for answers, rolls in case.rolls.by_answers.items():
            for roll, chance in rolls if answers[0] == result else ():
                ways[self._story(roll, answers, label)] += chance
        least = min(ways.values(), default=0) or 1
        return tuple((_short(weight / least), *lines) for lines, weight in ways.items())

    def _story(self, roll: Resolution | None, answers: Answers, label: str) -> tuple[int, ...]:
        if roll:
            told = narrate_in_full(roll, self._flags, self._words)
        else:
            outcome = outcome_of(self._rule, answers[0])
            told = Narration("", (), label, outcome.text if outcome else "")
        held = zip(self._asked.tests, answers[1:], strict=False)
        more = [test.label for test, holds in held if holds]
        if told.outcome != label and not (told.outcome and self._asked.is_usual):
            more.insert(0, self._words("figure.pair", name=self._asked.heading, value=label))
        if not more:
            return self._told(told)
        parts = [replace(told, effects=()), *(Narration("", (), each) for each in more)]
        parts += [Narration("", (), effects=told.effects)] if told.effects else []
        return tuple(line for part in parts for line in self._told(part))

    def _told(self, told: Narration) -> tuple[int, ...]:
        if (drawn := self._drawn.get(told)) is None:
            lines = filter(None, _LINE_START.split(self._tell(told, self._text_mark).strip()))
            pieces = (map(self._pieces.__getitem__, _PIECE_START.split(line)) for line in lines)
            drawn = self._drawn[told] = tuple(self._lines[tuple(each)] for each in pieces)
        return drawn

    def _text_mark(self, text: str) -> Markup:
        return Markup(f"<!--{self._texts[text]}-->" if text else "")


def _short(weight: float) -> float:
    """It picks among dice for a result that is drawn already, so four digits are plenty."""
    rounded = float(f"{weight:.4g}")
    return int(rounded) if rounded.is_integer() and rounded < 10**4 else rounded
