"""One rule run on unknown inputs, and the questions that can then be put about all of them."""

from contextlib import suppress
from typing import Any

from rulewright.checks.inputs.cases import Choices, Inputs
from rulewright.checks.symbolic.paths import Stopped
from rulewright.checks.symbolic.solver import Case
from rulewright.checks.symbolic.steps import Steps
from rulewright.checks.symbolic.terms import Scalar, Unsupported, all_of, any_of, between, equal
from rulewright.checks.symbolic.values import (
    LOST,
    Bag,
    Either,
    Fields,
    Path,
    UnknownRoster,
    Value,
    fields_of,
    mapped,
)
from rulewright.engine.question import ANSWERS
from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.instructions import RECORDS, Block
from rulewright.language.values import Data, Entries

# A lead with longer lists would take the engine too long to try.
_LONGEST_LEAD = 200


class Analysis:
    """`block` is the rule and a question, or a slice of them. Inputs in `stated` keep to those."""

    def __init__(self, rule: Rule, block: Block, stated: Choices) -> None:
        self._steps, self._stated = Steps(), stated
        self._inputs: dict[str, tuple[types.Type, Value]] = {}
        slots = Fields({RECORDS: Fields()})
        for name, field in rule.inputs.items():
            slots[name] = self._input(name, field.type)
            if isinstance(field.type, types.Record | types.Roster):
                slots[RECORDS][name], slots[name] = slots[name], Path([name])
        if not stated.keys() <= self._inputs.keys():
            raise Unsupported
        self._ends: Scalar = False
        self._answers: Value = False
        with suppress(Stopped):
            self._answers = self._steps.run(block, slots)[ANSWERS]
            self._ends = self._steps.here
        self.fault = any_of(*self._steps.faults)

    def _input(self, name: str, kind: types.Type) -> Value:
        if name in self._stated:
            value = self._steps.one_of(self._stated[name], kind)
        elif isinstance(kind, types.Record):
            fields = {own: self._input(f"{name}.{own}", f.type) for own, f in kind.fields.items()}
            return fields_of(kind, fields)
        else:
            value = self._steps.declared(kind, f"input {name}")
        self._inputs[name] = kind, value
        return value

    def ending(self, *wanted: bool | str) -> Scalar:
        """The condition that the rule ends with its `given` met, and these first answers."""

        def matches(answers: Value) -> Scalar:
            if answers is False:
                return False
            if answers is LOST or any(answer is LOST for answer in answers):
                return self._steps.new("flag")
            return all_of(*map(equal, answers, wanted))

        return all_of(self._ends, mapped(self._answers, matches))

    def is_impossible(self, condition: Scalar) -> bool:
        return self._steps.solver.is_impossible(condition)

    def lead(self, condition: Scalar) -> Inputs | None:
        """Inputs that may meet the condition."""
        lists = [
            value for _, value in self._inputs.values() if isinstance(value, Bag | UnknownRoster)
        ]
        short = (between(each.length, 0, _LONGEST_LEAD) for each in lists)
        if not (case := self._steps.solver.case_of(all_of(condition, *short))):
            return None
        return {name: _in_case(case, *pair) for name, pair in self._inputs.items()}


def analysis(rule: Rule, block: Block, stated: Choices) -> Analysis | None:
    """None for a rule that can't be followed on unknowns."""
    try:
        return Analysis(rule, block, stated)
    except (Unsupported, RecursionError):
        return None


def _in_case(case: Case, kind: types.Type, value: Value) -> Any:
    """A value of the type, as near to the solver's as the type allows."""
    match kind, value:
        case _, Either(test, then, otherwise):
            return _in_case(case, kind, then if case(test) else otherwise)
        case types.Record(fields=fields), Fields():
            return Entries((n, _in_case(case, f.type, value[n])) for n, f in fields.items())
        case types.ListOf(), Bag():
            return _list_in_case(case, kind, value)
        case types.Roster(record), UnknownRoster():
            ids = {case(id_): id_ for id_ in value.asked if case(value.has(id_))}
            entries = [_in_case(case, record, value.entry(id_)) for id_ in ids.values()]
            length = _length(case, kind, value, len(ids))
            names = [*ids, *(f"entry{number}" for number in range(length))][:length]
            entries += (entries[:1] or [record.plainest]) * length
            return Entries(zip(names, entries, strict=False))
    # The solver was told nothing of what is in an entry that the rule never looks at.
    found = kind.plainest if value is LOST else case(value)
    return kind.plainest if kind.misfit(found) else found


def _length(
    case: Case, kind: types.ListOf | types.Roster, value: Bag | UnknownRoster, held: int
) -> int:
    """The solver isn't told that items which it doesn't know each take up room."""
    length: int = max(min(case(value.length), _LONGEST_LEAD), held, kind.size.low or 0)
    return length if kind.size.high is None else min(length, kind.size.high)


def _list_in_case(case: Case, kind: types.ListOf, bag: Bag) -> tuple[Data, ...]:
    counts = {case(item): min(case(bag.count(item)), _LONGEST_LEAD) for item in bag.asked}
    items = [each for each, count in counts.items() for _ in range(count)]
    length = _length(case, kind, bag, len(items))
    del items[length:]
    while (left := length - len(items)) > 0:
        item = kind.item.plainest
        if isinstance(kind.item, types.Number):
            share = (case(bag.total) - sum(items)) // left
            item = share if share in kind.item.span else item
        items.append(item)
    return tuple(kind.item.plainest if kind.item.misfit(each) else each for each in items)
