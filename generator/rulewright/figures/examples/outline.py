"""A resolution as short labelled lines, such as "Total: 7", which scripts read as JSON.

A release never changes these, whatever becomes of the sentences that people read.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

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
from rulewright.figures.examples.effects import effects
from rulewright.figures.examples.narration import (
    Narration,
    NarrationLine,
    assembled,
    is_news,
    is_plain,
    label_of_step,
    result_of,
    without_echoes,
)
from rulewright.figures.text.labels import is_table, shown
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule


def outline(resolution: Resolution, words: Words) -> Narration:
    def roll_lead(lead: str, rolled: Rolled) -> str:
        return words("narration.roll_aside", roll=lead, name=rolled.name)

    def result_line(end: Concluded, last: NarrationLine | None) -> NarrationLine:
        lead, result = words("figure.pair", name=end.rule.title, value=""), result_of(end)
        return NarrationLine(
            "outcome" if end.row is None else "row", lead + result, lead.strip(), result=result
        )

    events = without_echoes(list(_listed(resolution.trace, words)))
    told = assembled(resolution.action.rule, events, words, roll_lead, result_line)
    return replace(told, effects=effects(resolution.action, resolution.changes, words))


def _listed(trace: Sequence[Event], words: Words) -> Iterator[Event]:
    silent = not any(isinstance(event, Said) for event in trace)
    named = not silent and len({e.name for e in trace if isinstance(e, Rolled)}) > 1
    rules: list[Rule] = []
    for previous, event in zip([None, *trace], trace, strict=False):
        match event:
            case Entered():
                rules[event.depth :] = [event.rule]
            case Rolled(name="roll") if event.depth and is_table(rules[event.depth]):
                yield replace(event, name=rules[event.depth].title)
            case Rolled(name=name):
                is_named = named and name and not is_plain(name, words)
                yield replace(event, name=str(name).replace("_", " ") if is_named else "")
            case Concluded() | Chose():
                yield event
            case Said(text) if text:
                yield event
            case Assigned() if silent and is_news(event, previous, rule := rules[event.depth]):
                variable = rule.variables.get(event.name)
                value = shown(event.value, variable.type if variable else None, words, rule)
                label = label_of_step(event, previous, rule, words)
                yield replace(event, value=words("figure.pair", name=label, value=value))
