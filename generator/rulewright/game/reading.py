"""YAML into data. The declared type decides what a scalar means."""

import re
from typing import Any

from rulewright.language import types
from rulewright.language.checker.conversion import misfit
from rulewright.language.parser import is_name
from rulewright.language.values import Data, Entries, as_text
from rulewright.source.nodes import Node
from rulewright.source.shapes import Shape
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support import limits
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail


def label_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def prose_in(entries: dict[str, Node], key: str, otherwise: str = "") -> str:
    return (entries[key].prose().strip() if key in entries else "") or otherwise


def known_keys(node: Node, shape: Shape, problems: Problems) -> dict[str, Node]:
    """A section's entries. Unknown keys are reported, and reading goes on with the rest."""
    problems.add(*node.misfits(shape))
    if any(key not in node.entries() for key in shape.required):
        raise RulewrightError
    return node.entries()


def check_name(name: str, node: Node, *, after_dot: bool = False) -> None:
    if name.isidentifier() if after_dot else is_name(name):
        return
    plain = re.sub(r"\W+", "_", name).strip("_")
    if node.value is None and node.key and node.key.where.source_line.count(",") > 0:
        fix = "A comma inside {...} ends a value, so put quotes around one that holds a comma."
    elif is_name(plain):
        fix = f'Use letters, digits and _, such as "{plain}". A label or title can say the rest.'
    else:
        fix = "A name starts with a letter, and is not dice or a word such as in, if or not."
    fail(node.key_where, f'"{name}" can\'t be used as a name', fix)


def structured(node: Node, brackets: str = "[]") -> Node:
    """A list or mapping that was typed on the command line, read as YAML."""
    if node.style != "typed":
        return node
    text, problems = node.text().strip(), Problems()
    if not text.startswith(("[", "{")):
        node = Node.typed(f"{brackets[0]}{text}{brackets[1]}")
    parsed = parse_yaml(node.text(), node.where, problems)
    problems.raise_errors()
    return parsed


def read_data(node: Node, kind: types.Type, problems: Problems) -> Data:
    """Raises if there is a problem. Those of a record's fields all go to `problems` first."""
    value: Any
    match kind:
        case types.Text():
            if len(text := node.prose()) > limits.TEXT_LENGTH:
                node.fail(f"this text is over the limit of {limits.TEXT_LENGTH:,} characters")
            return text
        case types.Number():
            value = node.whole()
        case types.Flag():
            return node.value is not None and node.flag()
        case types.Scale(name, words):
            if (word := node.text()) not in words:
                node.fail(f'"{word}" is not on the scale "{name}"', did_you_mean(word, words))
            return word
        case types.Record():
            return _record(structured(node, "{}"), kind, problems)
        case types.ListOf(item):
            items = structured(node).items()
            if len(items) > limits.LIST_ITEMS:
                node.fail(f"this list is over the limit of {limits.LIST_ITEMS:,} items")
            value = tuple(read_data(each, item, problems) for each in items)
        case types.Roster(record):
            value = _roster(structured(node, "{}"), record, problems)
        case _:
            node.fail(f"{types.describe(kind)} can't be written here")
    if reason := misfit(value, kind):
        shown = as_text(value) if isinstance(value, int) else f"a list of {len(value)}"
        node.fail(f"{shown} is {reason}")
    return value  # type: ignore[no-any-return]


def _roster(node: Node, record: types.Record, problems: Problems) -> Entries:
    if isinstance(node.value, list) and node.value:
        fix = 'Give each one a short id in place of its "- ", as in  tobin: {...}.'
        node.fail("a list of records is written as a mapping by id", fix)
    entries = {} if node.value == [] else node.entries()
    found = Entries()
    for id_, entry in entries.items():
        with problems.collecting():
            found[id_] = _record(entry, record, problems)
    if len(found) < len(entries):
        raise RulewrightError
    return found


def _record(node: Node, record: types.Record, problems: Problems) -> Entries:
    entries, fields = node.entries(), record.fields
    unknown = [name for name in entries if name not in fields]
    for name in unknown:
        problems.add(node.unknown_key(name, f'a field of "{record.name}"', list(fields)))
    found = Entries()
    for name, field in fields.items():
        entry = entries.get(name)
        try:
            if entry and entry.value is not None:
                found[name] = read_data(entry, field.type, problems)
            elif field.default is not None and not misfit(field.default, field.type):
                found[name] = field.default
            elif not unknown:
                fix = f"It takes {takes(field.type)}."
                fail(node.key_where, f'this "{record.name}" needs "{name}"', fix)
        except RulewrightError as error:
            problems.add(*error.problems)
    if unknown or len(found) < len(fields):
        raise RulewrightError
    return found


def takes(kind: types.Type) -> str:
    """What may be given for a declared type, in words."""
    match kind:
        case types.Number(low, high) if (low, high) != (None, None):
            return f"a whole number in {kind.span}"
        case types.Scale(_, words):
            return f"one of {', '.join(words)}"
        case types.ListOf() | types.Roster() if kind.size != types.Number(0):
            return f"a list of {kind.size.span} items"
    return types.describe(kind)
