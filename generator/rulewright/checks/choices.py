"""Options that best play never takes, whatever the inputs and the dice."""

from collections.abc import Iterator

from rulewright.checks.inputs.cases import Relevance
from rulewright.checks.inputs.rule_cases import Columns, Trials
from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import can_stop
from rulewright.engine.errors import Refused, Work
from rulewright.engine.exact.decisions import Decisions, decisions
from rulewright.engine.question import ANSWERS, Question
from rulewright.game.model import Rule, Ruleset
from rulewright.language import types
from rulewright.language.expressions import Slot
from rulewright.language.instructions import AIM, Choose, Set, walk
from rulewright.language.values import as_text
from rulewright.support import limits
from rulewright.support.problems import Problem, RulewrightError

_MOST_NAMED = 8
_THE_AIM = Question((Set(ANSWERS, Slot(types.Number(), AIM)),), ())


def never_best(game: Ruleset, rule: Rule) -> Iterator[Problem]:
    """Nothing unless every case was worked out. An option that ties for best is best."""
    steps = [step for step in walk(rule.body) if isinstance(step, Choose) and _is_designed(step)]
    if not steps:
        return
    relevance = Relevance(game, rule, _THE_AIM, can_stop)
    inputs: Columns = {
        name: field.type if matters else [field.any_value()]
        for name, field, matters in relevance.inputs()
    }
    trials, work = Trials(relevance, inputs), Work(limits.CHECK_WORK)
    # By the slot of their step: the options that were offered, and whether each was ever best.
    options: dict[str, dict[object, bool]] = {step.slot: {} for step in steps}
    for case in trials if trials.complete else ():
        try:
            found = decisions(Action(game, rule, case, rule.where), work)
        except Refused:
            continue
        except RulewrightError:
            # Too much work, or a fault that is reported by itself.
            return
        if found.cut_off:
            return
        _note(found, options)
        if all(s.options.constant and all(options[s.slot].values() or [False]) for s in steps):
            return
    for step in steps:
        if unused := [option for option, was_best in options[step.slot].items() if not was_best]:
            yield _warning(step, unused)


def _is_designed(step: Choose) -> bool:
    """Not so dice to keep or cards in hand: nobody wants to hear that a poor one is poor."""
    assert isinstance(step.options.type, types.ListOf)
    kind = step.options.type.item
    is_listed = step.options.constant is not None
    return isinstance(kind, types.Wordlike | types.Flag) or (
        is_listed and isinstance(kind, types.Number | types.Entry)
    )


def _note(found: Decisions, options: dict[str, dict[object, bool]]) -> None:
    for decision in found.each:
        if (known := options.get(decision.step.slot)) is not None:
            for each in decision.situations:
                for place, option in enumerate(each.options):
                    known[option] = known.get(option, False) or place in each.best


def _warning(step: Choose, unused: list[object]) -> Problem:
    names = [f'"{each}"' if isinstance(each, str) else as_text(each) for each in unused]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1:,} more"]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    message = f'{listed} {"are" if names[1:] else "is"} never the best choice for "{step.name}"'
    fix = 'Another option always does more for the "aim". If players want more than the aim says,'
    return Problem(step.where, message, f"{fix} add that to it.", severity="warning")
