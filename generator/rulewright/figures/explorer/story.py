"""Telling what a rule's own words leave out: what is added to the dice, and its side results."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from rulewright.engine.interpret.choices import SameChoices
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.engine.interpret.interpreter import TracingPlayer
from rulewright.engine.interpret.play import Resolution
from rulewright.engine.interpret.trace import Assigned, Event, Rolled, Said
from rulewright.engine.interpret.workings import Working
from rulewright.figures.examples.narration import Narration, narrate, sentences_of
from rulewright.figures.examples.reasons import flag_in_words
from rulewright.figures.examples.subjects import subject_of
from rulewright.figures.text.numbers import number, signed
from rulewright.figures.text.sentences import Grammar
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule
from rulewright.language import instructions
from rulewright.language.expressions import AndOr, Apply, Expr, IfElse, Slot, nodes_of
from rulewright.language.instructions import (
    Call,
    Instruction,
    Observe,
    Set,
    SetField,
    expressions_of,
    walk,
)
from rulewright.language.operations import Arithmetic, Lists, Rank, ReadField
from rulewright.language.runner import Frame
from rulewright.language.values import Numeric

_SIGNS = {Arithmetic("+"): 1, Arithmetic("-"): -1}


class _Sum(NamedTuple):
    """Dice, and what is added to them, each with its sign."""

    rolled: Expr
    added: list[tuple[int, Expr]]


@dataclass
class _Modified:
    step: Instruction
    terms: str
    before: Numeric
    # More than one where a loop does the same to each die.
    after: list[Numeric]
    depth: int


def narrate_in_full(roll: Resolution, flags: Collection[str], words: Words) -> Narration:
    """`flags` are the variables to tell as they are set."""
    rule, say = roll.action.rule, sentences_of(roll.action.rule, words)
    player = _Noting(roll, say)
    player.run(rule.body, Frame(roll.action.start))
    events: list[Event] = []
    for event in player.told():
        match event:
            case Assigned(name, bool() as holds, 0) if name in flags and name not in _said(rule):
                events += _aside(flag_in_words(rule.label_for(name), holds, say), 0)
            case _:
                events.append(event)
    return narrate(_Retold(roll.action, roll.dice, roll.frame, events=tuple(events)), words)


def _aside(text: str, depth: int) -> list[Event]:
    """As such a pair, it isn't taken for the rule's own words, which would silence its steps."""
    return [Said("", depth, "opens"), Said(text, depth, "instead")]


@dataclass(frozen=True, eq=False)
class _Retold(Resolution):
    events: tuple[Event, ...] = ()

    @cached_property
    def trace(self) -> tuple[Event, ...]:
        return self.events


class _Noting(TracingPlayer):
    def __init__(self, roll: Resolution, say: Grammar) -> None:
        super().__init__(GivenDice(roll.dice, None), SameChoices(roll.action, roll.picks))
        self._grammar = say
        # By the place of the event that it comes before.
        self._noted: dict[int, _Modified] = {}

    def _set(self, step: Set | Observe, frame: Frame) -> None:
        self._note(step, frame)
        super()._set(step, frame)

    def _store(self, step: SetField, frame: Frame) -> None:
        self._note(step, frame)
        super()._store(step, frame)

    def _call(self, call: Call, frame: Frame) -> None:
        self._note(call, frame)
        super()._call(call, frame)

    def _note(self, step: Instruction, frame: Frame) -> None:
        rule = self._rules[-1]
        if not (found := _unsaid(rule).get(step)):
            return
        say, amounts = self._grammar, dict[str, Numeric]()
        ranked = ""
        for sign, expr in found.added:
            amount = sign * _number(expr, frame)
            # In `rank(light) - 2`, the 2 only says which light adds nothing.
            name = _name_of(expr, self._origins.working(expr, rule, frame), say) or ranked
            amounts[name] = amounts.get(name, 0) + amount
            ranked = name if isinstance(expr, Apply) and isinstance(expr.operation, Rank) else ""
        terms = [
            say.words("explore.modifier", name=name, amount=signed(amount, say.words))
            if name
            else signed(amount, say.words)
            for name, amount in sorted(amounts.items(), key=lambda pair: not pair[0])
            if amount
        ]
        if terms:
            before = _number(found.rolled, frame)
            after = [before + sum(amounts.values())]
            self._noted[len(self.events)] = _Modified(
                step, say.listed(terms), before, after, self._depth
            )

    def told(self) -> Iterator[Event]:
        if any(isinstance(each, Said) and each.role in ("line", "reason") for each in self.events):
            self._gather()
        for place, event in enumerate([*self.events, None]):
            if noted := self._noted.get(place):
                yield from _aside(self._sentence(noted), noted.depth)
            if event:
                yield event

    def _gather(self) -> None:
        """A loop's rolls share a line, and so do their modifiers."""
        for earlier, later in pairwise(list(self._noted)):
            first, second = self._noted[earlier], self._noted[later]
            between = self.events[earlier:later]
            is_alike = first.step is second.step and first.terms == second.terms
            if is_alike and all(isinstance(each, Rolled | Assigned) for each in between):
                self._noted[later] = replace(second, after=[*first.after, *second.after])
                del self._noted[earlier]

    def _sentence(self, noted: _Modified) -> str:
        say, words = self._grammar, self._grammar.words
        after = say.listed([number(each, words) for each in noted.after])
        which = "explore.modified_each" if noted.after[1:] else "explore.modified"
        return words(which, modifiers=noted.terms, before=number(noted.before, words), after=after)


def _number(expr: Expr, slots: Mapping[str, object]) -> Numeric:
    value = expr.run(slots)
    assert isinstance(value, Numeric)
    return value


def _name_of(expr: Expr, working: Working, say: Grammar) -> str:
    """Its own label, or else that of the one thing that it is worked out from."""
    match expr:
        case Apply(_, Lists.ITEM, (Apply(_, Lists.LIST, items), key)):
            return _name_of(items[int(_number(key, working.slots)) - 1], working, say)
    label = subject_of(expr, working, say).label
    if not label and len(sources := _sources(expr)) == 1:
        label = subject_of(next(iter(sources.values())), working, say).label
    return say.label(label)


def _sources(expr: Expr) -> dict[object, Expr]:
    """The variables and fields that it reads."""
    found: dict[object, Expr] = {}
    for node in nodes_of(expr):
        match node:
            case Apply(_, ReadField(field)):
                found[field] = node
            case Slot(kind, slot, name) if name and not kind.inner_record:
                found[slot] = node
    return found


@lru_cache(maxsize=64)
def _said(rule: Rule) -> set[object]:
    """What its own sentences speak of, or are spoken for."""
    spoken = [step.text for step in walk(rule.body) if _is_line(step)]
    for step in walk(rule.body):
        if isinstance(step, instructions.If):
            spoken += [arm.test for arm in step.arms if any(map(_is_line, arm.body))]
    return {source for expr in spoken for source in _sources(expr)}


def _is_line(step: Instruction) -> TypeGuard[instructions.Say]:
    """A `because` is said for one outcome only."""
    return isinstance(step, instructions.Say) and step.role != "reason"


@lru_cache(maxsize=64)
def _unsaid(rule: Rule) -> dict[Instruction, _Sum]:
    """The steps that add to dice something which none of the rule's sentences speaks of."""
    by_chance, said, found = _by_chance(rule), _said(rule), dict[Instruction, _Sum]()
    for step in walk(rule.body):
        exprs = expressions_of(step) if isinstance(step, Set | SetField | Call) else ()
        if sum_ := next(filter(None, (_sum_in(e, step, by_chance) for e in exprs)), None):
            sources = {source for _, expr in sum_.added for source in _sources(expr)}
            is_tally = _is_target(sum_.rolled, step) and not sources
            if not is_tally and not (sources and sources <= said):
                found[step] = sum_
    return found


def _is_target(expr: Expr, step: Instruction) -> bool:
    """Whether it is what the step changes, as with `+=`."""
    match expr, step:
        case Slot(_, slot), Set():
            return slot == step.slot
        case Apply(_, ReadField(field)), SetField():
            return field == step.field
    return False


def _by_chance(rule: Rule) -> set[str]:
    """The slots whose values are worked out from dice."""
    slots: set[str] = set()
    while True:
        more = {
            slot
            for step in walk(rule.body)
            if (slot := getattr(step, "slot", ""))
            if isinstance(step, instructions.Chance)
            or (isinstance(step, Call) and instructions.Chance in step.procedure.kinds)
            or any(_is_rolled(expr, slots) for expr in expressions_of(step))
        }
        if more <= slots:
            return slots
        slots |= more


def _is_rolled(expr: Expr, by_chance: set[str]) -> bool:
    return any(slot in by_chance or slot.partition(".")[0] in by_chance for slot in expr.reads)


def _sum_in(expr: Expr, step: Instruction, by_chance: set[str]) -> _Sum | None:
    """The outermost sum that has dice in just one of its terms, and is sure to be worked out."""
    terms, inner = list(_terms(expr, 1)), expr.parts
    rolled = [(sign, each) for sign, each in terms if _is_rolled(each, by_chance)]
    if isinstance(expr, IfElse | AndOr):
        inner = inner[:1]
    elif terms[1:] and _is_target(inner[0], step) and _is_rolled(inner[1], by_chance):
        inner = inner[1:]
    elif len(rolled) == 1 < len(terms) and rolled[0][0] == 1:
        return _Sum(rolled[0][1], [term for term in terms if term[1] is not rolled[0][1]])
    return next(filter(None, (_sum_in(part, step, by_chance) for part in inner)), None)


def _terms(expr: Expr, sign: int) -> Iterator[tuple[int, Expr]]:
    if (
        isinstance(expr, Apply)
        and isinstance(expr.operation, Arithmetic)
        and expr.operation in _SIGNS
    ):
        yield from _terms(expr.operands[0], sign)
        yield from _terms(expr.operands[1], sign * _SIGNS[expr.operation])
    else:
        yield sign, expr
