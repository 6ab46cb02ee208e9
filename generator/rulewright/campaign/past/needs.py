"""The part of a game that some events can reach. Fifty old versions load quickly as only that."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rulewright.campaign.file.reading import Event
from rulewright.campaign.past.rules_copy import ENTRIES, RulesCopy
from rulewright.source.nodes import Node

# After a single dot comes a field, which is never a rule or a catalogue.
_NAME = re.compile(r"(?<!\w)(?<!\w\.)\w+")
# Under these keys, a text of several words names nothing outside its braces and backticks.
_PROSE = {"title", "text", "description", "say", "message"}
_SENTENCE = re.compile(r"[^(\[]*\s")
_WORKED_OUT = re.compile(r"(?s)`[^`]*`|\{.*\}")
_PRUNED = ("rules", "tables", "catalogues")


def needed_for(start: Iterable[Node], events: list[Event], rules: RulesCopy) -> RulesCopy:
    """It goes by the words that they hold, so it may take too much but never too little."""
    # Whether a text is translated depends on every rule.
    if rules.section("translate"):
        return rules
    # What players are told depends on all that is like a secret entry.
    texts = {name for name in rules.section("catalogues") if _has_secrets(rules, name)}
    doings = (node for event in events for key, node in event.keys.items() if key != "note")
    texts.update(text for node in (*start, *doings) for text in _texts(node))
    for record in rules.section("records").values():
        # Old rules make no sheet and no odds, so the record's other keys need nothing.
        keys = record.entries()
        texts.update(*(_texts_of(keys[key]) for key in ("fields", "require") if key in keys))
    waiting, taken = list(texts), set[tuple[str, str]]()
    for text in waiting:
        for section, name in _named(text, rules):
            if (section, name) not in taken:
                taken.add((section, name))
                waiting += (more := _texts_of(rules.parts[section][name]) - texts)
                texts |= more
    parts = {
        section: {name: node for name, node in held.items() if (section, name) in taken}
        if section in _PRUNED or section.startswith(ENTRIES)
        else held
        for section, held in rules.parts.items()
    }
    return RulesCopy({section: held for section, held in parts.items() if held})


def _named(text: str, rules: RulesCopy) -> Iterator[tuple[str, str]]:
    catalogue, _, id_ = text.strip().partition(".")
    if id_ in rules.section(ENTRIES + catalogue) and catalogue in rules.section("catalogues"):
        yield from (("catalogues", catalogue), (ENTRIES + catalogue, id_))
        return
    for name in _NAME.findall(text):
        yield from ((section, name) for section in _PRUNED if name in rules.section(section))
        yield from ((ENTRIES + name, id_) for id_ in rules.section(ENTRIES + name))


def _has_secrets(rules: RulesCopy, catalogue: str) -> bool:
    nodes = rules.section("catalogues")[catalogue], *rules.section(ENTRIES + catalogue).values()
    return any(isinstance(node.value, dict) and "secret" in node.value for node in nodes)


@lru_cache(maxsize=4096)
def _texts_of(part: Node) -> frozenset[str]:
    """Most parts are shared by many versions."""
    return frozenset(_texts(part))


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node.value, str):
        yield node.value
    elif isinstance(node.value, list):
        for item in node.value:
            yield from _texts(item)
    elif node.value:
        for key, item in node.value.items():
            # A key that is one word names a field. A longer one may be an expression.
            if not key.isidentifier():
                yield key
            if key in _PROSE and isinstance(item.value, str) and _SENTENCE.match(item.value):
                yield from _WORKED_OUT.findall(item.value)
            else:
                yield from _texts(item)
