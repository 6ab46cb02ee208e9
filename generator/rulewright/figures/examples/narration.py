"""One resolution in words, for examples, the chronicle and the terminal."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby, takewhile
from typing import Literal

from rulewright.engine.interpret.play import Resolution
from rulewright.engine.interpret.trace import (
    Assigned,
    Chose,
    Concluded,
    Entered,
    Event,
    Rolled,
    Said,
)
from rulewright.figures.examples.dice import ShownDie, dice_of
from rulewright.figures.examples.effects import Effect, told_effects
from rulewright.figures.examples.reasons import flag_in_words, reason
from rulewright.figures.examples.subjects import variable_label
from rulewright.figures.text.labels import is_table, shown
from rulewright.figures.text.sentences import Grammar, as_sentence
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule
from rulewright.language import instructions, types
from rulewright.language.types.appearance import label_of

_ENDINGS = (".", "!", "?")
# A longer list, such as a whole deck, is no part of the story.
_LONGEST_TOLD = 20


@dataclass(frozen=True)
class NarrationLine:
    kind: Literal["roll", "say", "value", "outcome", "row"]
    # The whole line, in plain text.
    text: str
    # The words before its dice or its result.
    lead: str = ""
    dice: tuple[ShownDie, ...] = ()
    # The label of a called rule's outcome, or the Markdown of a called table's row.
    result: str = ""
    # Whether it starts a paragraph. Each has one roll at most, and a result ends it.
    opens: bool = False


@dataclass(frozen=True)
class Narration:
    title: str
    lines: tuple[NarrationLine, ...]
    # The outcome's label, or a table's title. Empty for a rule with no outcomes.
    outcome: str = ""
    # The Markdown of the outcome, or of the table's row.
    text: str = ""
    # What the outcome itself sets going.
    aftermath: tuple[NarrationLine, ...] = ()
    effects: tuple[Effect, ...] = ()


# The words before the dice of a roll that has a name, and the line of a called rule's result.
_RollLead = Callable[[str, Rolled], str]
_ResultLine = Callable[[Concluded, NarrationLine | None], NarrationLine]


class _TableRoll(Rolled):
    """Its `name` is the title of the table."""


def narrate(resolution: Resolution, words: Words, *, bookkeeping: bool = False) -> Narration:
    rule = resolution.action.rule
    told = narrate_trace(rule, resolution.trace, words, bookkeeping=bookkeeping)
    changed = told_effects(resolution, sentences_of(rule, words), bookkeeping=bookkeeping)
    return replace(told, effects=tuple(changed))


def sentences_of(rule: Rule, words: Words) -> Grammar:
    return Grammar(rule.where.source.text if rule.where else "", words)


def narrate_trace(
    rule: Rule, trace: Sequence[Event], words: Words, *, bookkeeping: bool = False
) -> Narration:
    say = sentences_of(rule, words)
    events = list(_worth_telling(rule, trace, say, bookkeeping))
    events = without_echoes(_with_reasons(events, say))

    def roll_lead(lead: str, rolled: Rolled) -> str:
        which = "narration.roll_on" if isinstance(rolled, _TableRoll) else "narration.roll_for"
        which = "narration.pick_from" if lead == words("narration.pick") else which
        return words(which, roll=lead, name=rolled.name)

    return assembled(rule, events, words, roll_lead, partial(_result_line, words=words))


def assembled(
    rule: Rule, events: list[Event], words: Words, roll_lead: _RollLead, result_line: _ResultLine
) -> Narration:
    lines = partial(_lines, words=words, roll_lead=roll_lead, result_line=result_line)
    ends = (n for n, e in enumerate(events) if isinstance(e, Concluded) and not e.depth)
    place = next(ends, len(events))
    told = Narration(rule.title, lines(events[:place]))
    match events[place:]:
        case [Concluded(row=str() as row)]:
            return replace(told, outcome=rule.title, text=row)
        case [Concluded(outcome=name), *after]:
            outcome, aftermath = rule.outcomes[name], lines(after)
            return replace(told, outcome=outcome.label, text=outcome.text, aftermath=aftermath)
    return told


def _worth_telling(
    rule: Rule, trace: Sequence[Event], say: Grammar, bookkeeping: bool
) -> Iterator[Event]:
    """Where the rules say nothing of their own, each variable that they set is shown."""
    words = say.words
    silent = not any(
        isinstance(event, Said) and event.role in ("line", "reason") for event in trace
    )
    # A roll's name helps only to tell it from another.
    named = not silent and len({e.name for e in trace if isinstance(e, Rolled)}) > 1
    rules: list[Rule] = []
    worded = 0
    for previous, event in zip([None, *trace], trace, strict=False):
        is_told = bookkeeping or not worded
        match event:
            case Entered():
                rules[event.depth :] = [event.rule]
            case Rolled(name="roll") if event.depth and is_table(rules[event.depth]):
                yield _TableRoll(event.source, event.dice, rules[event.depth].title, event.depth)
            case Rolled(name=str() as name) if named and not is_plain(name, words):
                yield replace(event, name=say.label(rule.label_for(name)))
            case Rolled():
                yield replace(event, name="")
            case Chose() if label_of(event.name) in rule.translated:
                yield replace(event, name=rule.label_for(event.name))
            case Chose() | Concluded(row=str()):
                yield event
            case Said(role="opens"):
                worded += 1
            case Said(role="instead"):
                worded = max(0, worded - 1)
                yield from [event] if event.text and (bookkeeping or not worded) else []
            case Concluded() | Said(role="reason") if is_told:
                yield event
            case Said(text) if is_told and text:
                yield event
            case Assigned() if is_told and (silent or bookkeeping):
                rule = rules[event.depth]
                is_working = isinstance(event.value, bool) and rule.outcomes and not bookkeeping
                if not is_working and is_news(event, previous, rule):
                    yield _in_words(event, previous, rule, say)


def _with_reasons(events: list[Event], say: Grammar) -> list[Event]:
    """Each outcome follows its reason, in place of the lines whose values that gives again."""
    told: list[Event] = []
    for event, following in zip(events, [*events[1:], None], strict=False):
        if isinstance(event, Said) and event.role == "reason":
            continue
        if isinstance(event, Concluded) and event.row is None:
            if isinstance(following, Said) and following.role == "reason":
                text = following.text
            elif told and _is_echo(told[-1], event):
                text = ""
            else:
                ends = (e for e in told if isinstance(e, Concluded) and e.depth > event.depth)
                text, named = reason(event, say, {end.outcome for end in ends})
                if _has_been_said(text, told):
                    text = ""
                while text and told and isinstance(told[-1], Assigned) and told[-1].name in named:
                    told.pop()
            told += [Said(text, event.depth, "reason")] if text else []
        told.append(event)
    return told


def _has_been_said(text: str, told: list[Event]) -> bool:
    """Whether the rule's own last lines have each of its numbers, and so say the same."""
    lines = takewhile(lambda event: isinstance(event, Said), reversed(told))
    said = " ".join(line.text for line in lines if isinstance(line, Said))
    numbers, given = (Counter(re.findall(r"\d+", each)) for each in (text, said))
    return bool(numbers) and numbers <= given


def is_news(step: Assigned, previous: Event | None, rule: Rule) -> bool:
    """Not so the faces that were just drawn, nor the total of dice that are never added up."""
    is_pile = isinstance(step.value, tuple) and len(step.value) > _LONGEST_TOLD
    if isinstance(step.value, dict) or is_pile or step.name in _never_totalled(rule):
        return False
    if not isinstance(previous, Rolled) or previous.name != step.name:
        return True
    values = step.value if isinstance(step.value, tuple) else (step.value,)
    return Counter(values) != Counter(die.face for die in previous.dice)


@lru_cache(maxsize=64)
def _never_totalled(rule: Rule) -> set[str]:
    """The variables that hold dice which the rule only counts or picks from."""
    exprs = (e for step in instructions.walk(rule.body) for e in instructions.expressions_of(step))
    read = {slot for expr in exprs for slot in expr.reads}
    own = {name: each.type for name, each in rule.variables.items() if name not in rule.inputs}
    pools = {name for name, kind in own.items() if isinstance(kind, types.Pool)}
    return pools - read if own.keys() - pools else set()


def _in_words(step: Assigned, previous: Event | None, rule: Rule, say: Grammar) -> Assigned:
    """Its name as a reason gives it, and for its value a whole sentence."""
    variable, words = rule.variables.get(step.name), say.words
    label, kind = label_of_step(step, previous, rule, words), variable.type if variable else None
    name = say.owned("", variable_label(step.name, rule, say))
    if isinstance(step.value, bool):
        return replace(step, name=name, value=flag_in_words(label, step.value, say))
    value = say.value(step.value, kind.plain if isinstance(kind, types.Pool) else kind, rule)
    which = "narration.holds" if isinstance(step.value, tuple) and step.value else "reason.is"
    which = "reason.is" if isinstance(kind, types.Pool) else which
    told = say.agreeing(which, label, name=say.owned("", label), value=value)
    return replace(step, name=name, value=as_sentence(words("narration.value", value=told)))


def label_of_step(step: Assigned, previous: Event | None, rule: Rule, words: Words) -> str:
    label = rule.label_for(step.name)
    if isinstance(previous, Rolled) and previous.name == step.name and is_plain(label, words):
        total = sum(die.face for die in previous.dice if die.kept and isinstance(die.face, int))
        label = words("narration.total") if step.value == total else label
    return label


def without_echoes(events: list[Event]) -> list[Event]:
    """A rule that only hands on the outcome of one that it called tells it once."""
    pairs = zip(events, [*events[1:], None], strict=False)
    return [event for event, following in pairs if not _is_echo(event, following)]


def _is_echo(event: Event, following: Event | None) -> bool:
    if not (isinstance(event, Concluded) and isinstance(following, Concluded)):
        return False
    return following.depth < event.depth and result_of(following) == result_of(event)


def _lines(
    events: Sequence[Event], words: Words, roll_lead: _RollLead, result_line: _ResultLine
) -> tuple[NarrationLine, ...]:
    """Like rolls in a row, as a loop makes them, share a line."""
    lines: list[NarrationLine] = []
    for _, run in groupby(events, _likeness):
        match list(run):
            case [Rolled(), *_] as rolls:
                lines.append(
                    _roll_line([r for r in rolls if isinstance(r, Rolled)], words, roll_lead)
                )
            case [Chose(name, question, value, chosen)]:
                choice = shown(value, chosen, words)
                text = words("narration.answer", question=question, choice=choice)
                if not question:
                    text = words("narration.choice", name=name.replace("_", " "), choice=choice)
                lines.append(NarrationLine("say", text))
            case [Said(text)]:
                lines.append(NarrationLine("say", text))
            case [Assigned(_, value)]:
                lines.append(NarrationLine("value", str(value)))
            case [Concluded() as end]:
                lines.append(result_line(end, lines[-1] if lines else None))
    return tuple(_in_paragraphs(lines))


def _result_line(end: Concluded, last: NarrationLine | None, words: Words) -> NarrationLine:
    """It names its rule only if nothing has led up to it."""
    title, result = end.rule.title, result_of(end)
    if end.row is None:
        is_led_up_to = last is not None and not last.result
    else:
        # A row that is less than a sentence needs its table's name to make sense.
        is_rolled = last is not None and last.kind == "roll" and last.lead.endswith(title)
        is_led_up_to = is_rolled and result.endswith(_ENDINGS)
    lead = "" if is_led_up_to else words("figure.pair", name=title, value="")
    if end.row is not None:
        return NarrationLine("row", lead + result, lead.strip(), result=result)
    told = result if result.endswith(_ENDINGS) else words("narration.value", value=result)
    return NarrationLine("outcome", lead + told, lead.strip(), result=told)


def _likeness(event: Event) -> object:
    return (event.source.notation, event.name) if isinstance(event, Rolled) else id(event)


def _in_paragraphs(lines: list[NarrationLine]) -> Iterator[NarrationLine]:
    ended, rolled = True, False
    for line in lines:
        opens = ended or (rolled and line.kind == "roll")
        yield replace(line, opens=opens)
        ended, rolled = bool(line.result), line.kind == "roll" or (rolled and not opens)


def _roll_line(rolls: list[Rolled], words: Words, roll_lead: _RollLead) -> NarrationLine:
    lead = rolls[0].source.in_words(words)
    if rolls[0].name:
        lead = roll_lead(lead, rolls[0])
    if len(rolls) > 1:
        lead = words("narration.rolls", roll=lead, count=len(rolls))
    dice = tuple(die for rolled in rolls for die in dice_of(rolled, words))
    faces = ", ".join(die.spoken for die in dice) or words("value.none")
    return NarrationLine("roll", words("figure.pair", name=lead, value=faces), lead, dice)


def is_plain(name: str, words: Words) -> bool:
    return name.casefold() in words("narration.plain_names").split()


def result_of(end: Concluded) -> str:
    return end.rule.outcomes[end.outcome].label if end.row is None else end.row
