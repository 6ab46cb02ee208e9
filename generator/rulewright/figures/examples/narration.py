"""One resolution in words, for examples, the chronicle and the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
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
from rulewright.figures.examples.effects import Effect, effects
from rulewright.figures.text.labels import is_table, shown
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule
from rulewright.language import instructions, types
from rulewright.language.types.appearance import label_of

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


def narrate(resolution: Resolution, words: Words) -> Narration:
    told = narrate_trace(resolution.action.rule, resolution.trace, words)
    return replace(told, effects=effects(resolution.action, resolution.changes, words))


def narrate_trace(rule: Rule, trace: Sequence[Event], words: Words) -> Narration:
    events = _without_echoes(list(_worth_telling(trace, words)))
    ends = (n for n, e in enumerate(events) if isinstance(e, Concluded) and not e.depth)
    place = next(ends, len(events))
    told = Narration(rule.title, _lines(events[:place], words))
    match events[place:]:
        case [Concluded(row=str() as row)]:
            return replace(told, outcome=rule.title, text=row)
        case [Concluded(outcome=name), *after]:
            outcome, aftermath = rule.outcomes[name], _lines(after, words)
            return replace(told, outcome=outcome.label, text=outcome.text, aftermath=aftermath)
    return told


def _worth_telling(trace: Sequence[Event], words: Words) -> Iterator[Event]:
    """Where the rules say nothing of their own, each variable that they set is shown."""
    silent = not any(isinstance(event, Said) for event in trace)
    # A roll's name helps only to tell it from another.
    named = not silent and len({e.name for e in trace if isinstance(e, Rolled)}) > 1
    rules: list[Rule] = []
    for previous, event in zip([None, *trace], trace, strict=False):
        if isinstance(event, Entered):
            rules[event.depth :] = [event.rule]
        elif isinstance(event, Rolled):
            name = event.name if named and event.name and not _is_plain(event.name, words) else ""
            on_table = event.depth and event.name == "roll" and is_table(rules[event.depth])
            yield replace(
                event, name=rules[event.depth].title if on_table else name.replace("_", " ")
            )
        elif isinstance(event, Concluded | Chose) or (isinstance(event, Said) and event.text):
            yield event
        elif (
            isinstance(event, Assigned) and silent and _is_news(event, previous, rules[event.depth])
        ):
            yield _in_words(event, previous, rules[event.depth], words)


def _is_news(step: Assigned, previous: Event | None, rule: Rule) -> bool:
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


def _in_words(step: Assigned, previous: Event | None, rule: Rule, words: Words) -> Assigned:
    name, variable = label_of(step.name), rule.variables.get(step.name)
    if isinstance(previous, Rolled) and previous.name == step.name and _is_plain(name, words):
        total = sum(die.face for die in previous.dice if die.kept and isinstance(die.face, int))
        name = words("narration.total") if step.value == total else name
    value = shown(step.value, variable.type if variable else None, words, rule)
    return replace(step, name=name, value=value)


def _without_echoes(events: list[Event]) -> list[Event]:
    """A rule that only hands on the outcome of one that it called tells it once."""
    return [
        event
        for event, following in zip(events, [*events[1:], None], strict=False)
        if not (
            isinstance(event, Concluded)
            and isinstance(following, Concluded)
            and following.depth < event.depth
            and _result(following) == _result(event)
        )
    ]


def _lines(events: Sequence[Event], words: Words) -> tuple[NarrationLine, ...]:
    """Like rolls in a row, as a loop makes them, share a line."""
    lines = []
    for _, run in groupby(events, _likeness):
        match list(run):
            case [Rolled(), *_] as rolls:
                lines.append(_roll_line([r for r in rolls if isinstance(r, Rolled)], words))
            case [Chose(name, question, value, chosen)]:
                choice = shown(value, chosen, words)
                text = words("narration.answer", question=question, choice=choice)
                if not question:
                    text = words("narration.choice", name=name.replace("_", " "), choice=choice)
                lines.append(NarrationLine("say", text))
            case [Said(text)]:
                lines.append(NarrationLine("say", text))
            case [Assigned(name, value)]:
                lines.append(NarrationLine("value", words("figure.pair", name=name, value=value)))
            case [Concluded(rule) as end]:
                lead, result = words("figure.pair", name=rule.title, value=""), _result(end)
                kind: Literal["outcome", "row"] = "outcome" if end.row is None else "row"
                lines.append(NarrationLine(kind, lead + result, lead.strip(), result=result))
    return tuple(_in_paragraphs(lines))


def _likeness(event: Event) -> object:
    return (event.source.notation, event.name) if isinstance(event, Rolled) else id(event)


def _in_paragraphs(lines: list[NarrationLine]) -> Iterator[NarrationLine]:
    ended, rolled = True, False
    for line in lines:
        opens = ended or (rolled and line.kind == "roll")
        yield replace(line, opens=opens)
        ended, rolled = bool(line.result), line.kind == "roll" or (rolled and not opens)


def _roll_line(rolls: list[Rolled], words: Words) -> NarrationLine:
    lead, name = rolls[0].source.in_words(words), rolls[0].name
    if name:
        lead = words("narration.roll_for", roll=lead, name=name)
    if len(rolls) > 1:
        lead = words("narration.rolls", roll=lead, count=len(rolls))
    dice = tuple(die for rolled in rolls for die in dice_of(rolled, words))
    faces = ", ".join(die.spoken for die in dice) or words("value.none")
    return NarrationLine("roll", words("figure.pair", name=lead, value=faces), lead, dice)


def _is_plain(name: str, words: Words) -> bool:
    return name.casefold() in words("narration.plain_names").split()


def _result(end: Concluded) -> str:
    return end.rule.outcomes[end.outcome].label if end.row is None else end.row
