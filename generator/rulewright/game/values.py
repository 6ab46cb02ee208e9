"""The `values` of a game, which declare no types, and their overrides."""

import re
from fractions import Fraction

from rulewright.language import types
from rulewright.language.types.base import structured
from rulewright.language.values import Data, Entries, as_text, simplest
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import RulewrightError, did_you_mean, fail

_NUMBER = re.compile(r"[-+−–]?[0-9]+(\.[0-9]+)?")


def read_scalar(text: str, node: Node) -> bool | int | Fraction | str:
    if _NUMBER.fullmatch(text):
        if len(text.lstrip("+-−–")) > limits.NUMBER_DIGITS:
            node.fail(f"this number is over the limit of {limits.NUMBER_DIGITS} digits")
        return simplest(Fraction(re.sub("[−–]", "-", text)))
    return {"true": True, "false": False}.get(text.lower(), text)


def read_value(node: Node) -> Data:
    if isinstance(node.value, list):
        if len(node.value) > limits.LIST_ITEMS:
            node.fail(f"this list is over the limit of {limits.LIST_ITEMS:,} items")
        return tuple(map(read_value, node.value))
    if not isinstance(node.value, dict):
        return read_scalar(node.prose(), node)
    found = Entries()
    for name, entry in node.value.items():
        if entry.value is None and node.style == "{":
            raise RulewrightError(node.unknown_key(name, "a name with a value", []))
        if (key := read_scalar(name, entry)) in found:
            fail(entry.key_where, f'"{name}" is given twice', "Remove one of them.")
        found[key] = read_value(entry)
    return found


def type_of(value: Data) -> types.Type:
    if isinstance(value, Entries):
        return types.Lookup({key: type_of(item) for key, item in value.items()})
    if isinstance(value, tuple):
        parts = tuple(map(type_of, value))
        return types.ListOf(types.common_of(parts), parts=parts)
    return types.of_scalar(value)


def override(values: Entries, dotted: str, node: Node) -> Entries:
    """`values` with one of them replaced by something of the same kind."""
    name, _, rest = dotted.partition(".")
    keys = {as_text(key): key for key in values}
    if name not in keys:
        fail(node.key_where, f'"{name}" is not one of the values', did_you_mean(name, keys))
    before = values[keys[name]]
    if rest and not isinstance(before, Entries):
        fail(node.key_where, f'"{name}" is not a mapping, so it has no "{rest}"')
    after = override(before, rest, node) if rest else _like(before, name, node)
    return values.put((keys[name],), after)


def _like(before: Data, name: str, node: Node) -> Data:
    if isinstance(before, bool):
        return node.flag()
    if isinstance(before, str):
        return node.prose()
    if isinstance(before, Entries):
        for key, entry in structured(node, "{}").entries().items():
            before = override(before, key, entry)
        return before
    after = read_value(structured(node) if isinstance(before, tuple) else node)
    was, now = type_of(before), type_of(after)
    if type(was) is not type(now):
        node.fail(f'"{name}" is {types.describe(was)}, but this is {types.describe(now)}')
    return after
