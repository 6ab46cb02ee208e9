"""Proves a claim over all the dice and every input, or else says how much of them was tried."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf

from rulewright.checks.counterexample import counterexample, how_it_stops
from rulewright.checks.inputs.cases import Inputs, Relevance
from rulewright.checks.inputs.claim_cases import ClaimCases
from rulewright.checks.symbolic.analysis import Analysis, analysis
from rulewright.checks.symbolic.terms import Scalar, any_of
from rulewright.checks.verdicts import Proved, Tried, Verdict
from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import every_step, is_refusal
from rulewright.engine.errors import OverLimit, Refused, Work
from rulewright.engine.exact.odds import explore
from rulewright.engine.interpret.search import Goal
from rulewright.engine.question import Question, ask
from rulewright.game.model import Rule, Ruleset
from rulewright.language import types
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import RulewrightError, fail

KINDS = ("always", "never", "sometimes", "refused")
# The small cases are tried before the solver is asked, since most false claims fail there.
_FIRST_CASES, _FIRST_WORK = 200, 20_000


def prove(
    game: Ruleset,
    rule: Rule,
    with_: Mapping[str, Node],
    kind: str,
    test: Node,
    given: Node | None = None,
) -> Verdict:
    """Cases that a `require` refuses are skipped, unless the claim is that all are `refused`."""
    question = ask(game, rule, [] if kind == "refused" else [test], given)
    if question.types and not isinstance(question.types[0], types.Flag):
        found = types.describe(question.types[0])
        test.fail(f"a claim is true or false, but this is {found}", "Compare it with something.")
    own_steps = set(every_step(question.block))
    relevance = Relevance(game, rule, question, lambda step: is_refusal(step) or step in own_steps)
    cases = ClaimCases(relevance, with_, test.where)
    sought = () if kind == "refused" else (kind != "always",)
    search = _CaseSearch(Action(game, rule, {}, test.where), question, sought, cases)
    search.run()
    if search.found:
        goal, chance, among = search.found
        example = counterexample(goal, chance / among if given else chance)
        return Proved(kind == "sometimes", len(search.seen), example)
    if not search.applies and kind != "refused":
        cause = "its given never holds" if given else "the rule refuses every case"
        cause += "" if search.is_covered else ", as far as was tried"
        fail(test.where, f"this claim is about nothing: {cause}", 'Change its "with".')
    if search.is_covered:
        return Proved(kind != "sometimes", len(search.seen), None)
    if search.always_explodes:
        message = "this claim can't be settled, because exploding dice can always roll once more"
        fix = 'Claim with "sometimes" what can happen, or show the odds in its place.'
        fail(test.where, message, fix)
    return Tried(len(search.seen), cases.reach())


class _CaseSearch:
    """Looks for the smallest case that gives the `sought` answers, which settles the claim."""

    def __init__(
        self, action: Action, question: Question, sought: tuple[bool, ...], cases: ClaimCases
    ) -> None:
        self._action, self._question, self._sought, self._cases = action, question, sought, cases
        self._work = Work(2 * limits.WORK)
        self.seen: set[frozenset[tuple[str, Data]]] = set()
        # The case, its chance, and the chance that the claim's `given` holds there.
        self.found: tuple[Goal, Fraction, Fraction] | None = None
        self.applies = self.is_covered = self.always_explodes = self._cut_off = False

    def run(self) -> None:
        if not any(map(self._settles, self._cases.plainest())):
            self.always_explodes = self._cut_off
            self._look_further()
        while self.found:
            before = self.found
            self._work = Work(_FIRST_WORK)
            for inputs in self._cases.plainer(dict(before[0].action.inputs)):
                with suppress(RulewrightError):
                    if self._settles(inputs):
                        break
            if self.found is before:
                return

    def _look_further(self) -> None:
        wider, cases = self._cases.wider(), self._cases
        self._work = Work(limits.WORK // 4)
        if not self._try(wider, _FIRST_CASES, _FIRST_WORK):
            wider = iter(())
        if self.found or self._is_exhausted():
            return
        found = analysis(self._action.rule, cases.relevance.steps, cases.stated)
        if found and found.is_impossible(self._against(found)):
            self.is_covered = True
            if self.applies or not self._sought:
                return
        self._try(wider)
        if self.found or self._is_exhausted() or (self.is_covered and self.applies):
            return
        self._work = Work(limits.WORK // 4)
        # Of a claim that is proved, all that is missing is a case that it is about.
        if found and (
            lead := found.lead(found.ending() if self.is_covered else self._against(found))
        ):
            self._try([cases.from_lead(lead)])
        if not self.found:
            self._try(cases.edges())

    def _against(self, found: Analysis) -> Scalar:
        return any_of(found.fault, found.ending(*self._sought))

    def _is_exhausted(self) -> bool:
        is_exhausted = self._cases.is_exhausted and not self._cut_off
        self.is_covered = self.is_covered or is_exhausted
        return is_exhausted

    def _try(self, cases: Iterable[Inputs], most: float = inf, work: float = inf) -> bool:
        """Stops at a case that settles the claim. False if it stopped at one that is too big."""
        most, least = len(self.seen) + most, self._work.left - work
        try:
            for inputs in cases:
                if self._settles(inputs) or len(self.seen) >= most or self._work.left < least:
                    break
        except OverLimit:
            return False
        return True

    def _settles(self, inputs: Inputs) -> bool:
        if (key := frozenset(inputs.items())) in self.seen:
            return False
        action = replace(self._action, inputs=inputs)
        spread = explore(action, self._question, work=self._work, any_choice=True)
        for stop, chance in spread.notes.items():
            if stop and stop.kind is not Refused:
                example = how_it_stops(action, self._question, stop, chance)
                raise stop.kind(replace(stop.problem, fix=f"{stop.problem.fix}\n{example}".strip()))
        self.seen.add(key)
        among = sum(weight for state, weight in spread.weights.items() if state[0] is not False)
        self.applies = self.applies or among > 0
        self._cut_off = self._cut_off or None in spread.notes
        goal = Goal(
            action, self._question, lambda answers: bool(answers == self._sought), any_choice=True
        )
        if chance := goal.chance_in(spread):
            self.found = goal, chance, Fraction(among, spread.total)
        return bool(chance)
