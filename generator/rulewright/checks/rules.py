"""Explores each rule over its declared inputs, looking for a way that it can go wrong."""

from dataclasses import replace

from rulewright.checks.choices import never_best
from rulewright.checks.counterexample import how_it_stops
from rulewright.checks.inputs.cases import Inputs, Relevance
from rulewright.checks.inputs.rule_cases import Columns, Trials
from rulewright.checks.symbolic.analysis import Analysis, analysis
from rulewright.checks.symbolic.terms import Scalar
from rulewright.checks.tables import table_problems
from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import can_stop, every_step
from rulewright.engine.errors import OverLimit, Refused, Work
from rulewright.engine.exact.odds import answers_in, explore
from rulewright.engine.question import ask
from rulewright.game.base_game import found_in_heir
from rulewright.game.model import Rule, Ruleset
from rulewright.language.instructions import Conclude, If, Instruction
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problem, Problems


def check_game(game: Ruleset, problems: Problems) -> None:
    """Adds errors and warnings, and a note for each rule that could only be partly checked."""
    found = Problems()
    with found.collecting():
        _check_rules(game, found)
    problems.add(*(found_in_heir(each, game.inherited, game.folder) for each in found))


def _check_rules(game: Ruleset, problems: Problems) -> None:
    reported: set[str] = set()
    for table in game.tables.values():
        reported.add(str(table.rule.where))
        with problems.collecting():
            problems.add(*table_problems(game, table))
    # Callees first, so that a fault is shown on the smallest rule that has it.
    tables = (table.rule for table in game.tables.values())
    filled = [rule for rule in tables if any(map(can_stop, every_step(rule.body)))]
    for rule in sorted([*game.rules.values(), *filled], key=lambda rule: rule.call_depth):
        _RuleCheck(game, rule, reported, problems).run()
        problems.add(*never_best(game, rule))


class _RuleCheck:
    def __init__(self, game: Ruleset, rule: Rule, reported: set[str], problems: Problems) -> None:
        self.game, self.rule, self.reported, self.problems = game, rule, reported, problems
        self.outcomes = rule.outcomes if rule.name in game.rules else {}
        self.question = ask(game, rule, [Node.typed("outcome")] if self.outcomes else [])
        relevance = Relevance(game, rule, self.question, can_stop)
        inputs: Columns = {
            name: field.type if matters else [field.any_value()]
            for name, field, matters in relevance.inputs()
        }
        self.trials = Trials(relevance, inputs)
        self.unseen, self.tried = set(self.outcomes), 0
        self.cut_off = self.faulty = False

    def run(self) -> None:
        # Where inputs or explosions went untried, only an outcome that is never tested is sure.
        impossible = _never_tested(self.rule)
        if self._try_cases():
            impossible |= set() if self.cut_off or self.faulty else self.unseen
        elif (proved := self._reason()) is not None:
            impossible |= proved
        else:
            cases = f"{self.tried:,} cases at the edges of its inputs"
            message = f'"{self.rule.name}" is partly checked: {cases}'
            self.problems.add(Problem(self.rule.where, message, severity="note"))
        for name in impossible & self.unseen:
            fix = 'Check its "when", and whether an earlier outcome always holds first.'
            self.problems.warn(
                self.outcomes[name].where, f'the outcome "{name}" can never happen', fix
            )

    def _try_cases(self) -> bool:
        """Whether they were all the cases that there are."""
        work, complete = Work(limits.CHECK_WORK), self.trials.complete
        for inputs in self.trials:
            # One costly case, such as the most dice, must not use up the budget of all the rest.
            with work.share(work.left // 2) as share:
                complete = self._try(inputs, share) and complete
            if work.left < limits.CHECK_WORK // 100:
                return False
        return complete

    def _try(self, inputs: Inputs, work: Work) -> bool:
        """Whether the case was followed to its end."""
        action = Action(self.game, self.rule, inputs, self.rule.where)
        try:
            spread = explore(action, self.question, work=work, any_choice=True)
        except OverLimit:
            return False
        self.tried += 1
        self.cut_off = self.cut_off or None in spread.notes
        if self.outcomes:
            self.unseen -= {answers_in(state)[0] for state in spread.weights}
        stops = [stop for stop in spread.notes if stop and stop.kind is not Refused]
        # A limit that only an unbounded input reaches is no fault of the rule.
        faults = [stop for stop in stops if stop.kind is not OverLimit or self.trials.complete]
        for stop in faults:
            self.faulty = True
            if str(stop.problem.where) not in self.reported:
                self.reported.add(str(stop.problem.where))
                example = how_it_stops(action, self.question, stop, spread.notes[stop])
                fix = f"{example}\n{stop.problem.fix}".strip()
                self.problems.add(replace(stop.problem, fix=fix))
        return faults == stops

    def _reason(self) -> set[str] | None:
        """The outcomes that can't happen, if it is shown that the rest can and no step fails."""
        found = (
            None if self.faulty else analysis(self.rule, self.rule.body + self.question.block, {})
        )
        if not (found and self._is_ruled_out(found, found.fault)):
            return None
        impossible = set()
        for name in self.outcomes:
            if name in self.unseen and self._is_ruled_out(found, found.ending(name)):
                impossible.add(name)
        return impossible if impossible == self.unseen else None

    def _is_ruled_out(self, found: Analysis, condition: Scalar) -> bool:
        """If it isn't, the solver's case for it is tried."""
        if found.is_impossible(condition):
            return True
        if (inputs := found.lead(condition)) is not None:
            self._try(inputs, Work(limits.CHECK_WORK))
        return False


def _never_tested(rule: Rule) -> set[str]:
    """The outcomes after one that always holds."""
    choice = next((step for step in reversed(rule.body) if _concludes(step)), None)
    tests = (
        [arm.test.constant for arm in choice.arms]
        if rule.outcomes and isinstance(choice, If)
        else []
    )
    return set(list(rule.outcomes)[tests.index(True) + 1 :]) if True in tests else set()


def _concludes(step: Instruction) -> bool:
    arms = step.arms if isinstance(step, If) else ()
    return any(isinstance(first, Conclude) for arm in arms for first in arm.body[:1])
