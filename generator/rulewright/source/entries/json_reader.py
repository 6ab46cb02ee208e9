"""JSON text into nodes. As in YAML, every scalar is text, and null is nothing."""

import json
import re

from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Source, composed
from rulewright.support.problems import fail

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}\n]|[^\s,:\[\]{}"]++')
_HALF_A_LETTER = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"this is nested deeper than the limit of {limits.YAML_DEPTH} levels"
_FIX = (
    "JSON needs double quotes around every name and text, and a comma between values but not "
    "after the last. It can't have comments."
)


def parse_json(source: Source) -> Node:
    """The json module checks the text. It tells no places, so the tokens are then walked here."""
    try:
        json.loads(source.text, parse_int=len, parse_float=len, object_pairs_hook=len)
    except json.JSONDecodeError as error:
        said = error.msg.removesuffix(" at").removesuffix(" starting")
        fail(source.at(error.lineno, error.colno), f"this is not JSON: {said.lower()}", _FIX)
    except RecursionError:
        fail(source.at(), _TOO_DEEP)
    top = Node([], source)
    opened, key = [top], None
    line, line_start, count = 1, -1, 0
    for token in _TOKEN.finditer(source.text):
        text = token[0]
        if text == "\n":
            line, line_start = line + 1, token.start()
            continue
        end = line, token.end() - line_start
        if text in ("]", "}"):
            opened.pop().end = end
            continue
        node = Node(_value(text), source, line, token.start() - line_start, end, '"')
        if (count := count + 1) > limits.YAML_VALUES:
            node.fail(f"this file holds over {limits.YAML_VALUES:,} values", "Split the file.")
        held = opened[-1].value
        if isinstance(held, list):
            held.append(node)
        elif key is None:
            key = node
        elif isinstance(held, dict):
            if first := held.get(name := key.text()):
                message = f'"{name}" is given twice, first on line {first.key_where.line}'
                key.fail(message, "Remove or rename one of them.")
            held[name], node.key, key = node, key, None
        if text in ("[", "{"):
            opened.append(node)
            if len(opened) > limits.YAML_DEPTH:
                node.fail(_TOO_DEEP)
    return top.items()[0]


def _value(token: str) -> str | list[Node] | dict[str, Node] | None:
    if token[0] == '"':
        if "\\" not in token:
            return token[1:-1]
        return composed(_HALF_A_LETTER.sub("\ufffd", json.loads(token))).replace("\r\n", "\n")
    if token in ("[", "{"):
        return [] if token == "[" else {}
    return None if token == "null" else token
