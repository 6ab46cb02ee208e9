"""A field's `told`: how examples and chronicles word a change to it."""

import re

from rulewright.game import shapes
from rulewright.language.types.records import Telling
from rulewright.source.nodes import Node
from rulewright.support.problems import did_you_mean

HOLES = ("name", "before", "after", "by")
_SWITCHES = ("true", "false", "yes", "no", "on", "off")


def read_telling(node: Node | None, *, of_record: bool = True) -> Telling:
    if node is None:
        return Telling()
    if not of_record and (isinstance(node.value, dict) or _sentence(node)):
        node.fail("an input is only ever left out, with told: false", "Use a say step to word it.")
    if not isinstance(node.value, dict):
        return Telling(_sentence(node), _sentence(node))
    if len(node.value) == 1 and next(iter(node.value)) in HOLES:
        node.fail("YAML takes these braces for a mapping", "Put the whole sentence in quotes.")
    keys = node.section(shapes.TOLD)
    return Telling(*(_sentence(keys[way]) if way in keys else None for way in ("up", "down")))


def _sentence(node: Node) -> str | None:
    text = " ".join(node.text().split())
    if text.lower() in _SWITCHES:
        return None if node.flag() else ""
    for hole in re.findall(r"\{([^{}]*)\}", text):
        if hole not in HOLES:
            node.fail(f"{{{hole}}} has no value here", did_you_mean(hole, HOLES))
    return text
