"""A `secret: true` that is indented too far, so that YAML takes it as part of the text above."""

import re
from difflib import SequenceMatcher

from rulewright.source.nodes import FLAGS, Node
from rulewright.support.locations import Location
from rulewright.support.problems import Problem

_KEY_AND_WORD = re.compile(
    r"""\W*+(\w+)["']?\s*+:\s*+["']?(\[[^\]]*+\]|\w++(?:, ?\w++)*+|)[^\w#]*+(?:#.*)?"""
)


def resembles_secret(word: str) -> bool:
    return len(word) < 12 and SequenceMatcher(None, word.lower(), "secret").ratio() >= 0.8


def stray_mark(node: Node) -> Location | None:
    """The place of such a line in a text of several lines."""
    if not isinstance(node.value, str) or node.end[0] == node.line:
        return None
    # The lines of the file, since YAML folds those of most texts into one.
    for number, line in enumerate(node.written.split("\n")[1:], node.line + 1):
        found = _KEY_AND_WORD.fullmatch(line)
        # "Secret: poison" is prose, but "secret: ture" is a slip.
        hides = found and FLAGS.get(found[2].lower(), found[1] == "secret")
        if found and hides and resembles_secret(found[1]):
            return node.source.at(number, found.start(1) + 1)
    return None


def stray_warning(where: Location, what: str) -> Problem:
    message = f"this line is part of the text above it, so {what} is kept from players to be safe"
    fix = (
        "Line it up with the other keys of what it should hide, outside any quotes.\n"
        'If it is only text, write "secret: false" there.'
    )
    return Problem(where, message, fix, "warning")
