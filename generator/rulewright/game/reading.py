"""What the readers of a rules file's sections share: their keys, names and prose."""

import re
from typing import NamedTuple

from rulewright.game import shapes
from rulewright.language.parser import is_name
from rulewright.source.nodes import Node
from rulewright.source.shapes import Shape
from rulewright.support.problems import Problems, RulewrightError, fail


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


class TermKeys(NamedTuple):
    text: Node
    see: Node | None
    # Its `except`.
    phrases: list[Node]


def read_term(node: Node) -> TermKeys:
    """A term of the glossary, which may be only its definition."""
    keys = node.section(shapes.TERM) if isinstance(node.value, dict) else {"text": node}
    see, phrases = keys.get("see"), keys.get("except")
    if see and isinstance(see.value, list):
        see.fail("expected a page here, but found a list", "Write it with no [[ ]] around it.")
    listed = [] if not phrases else [phrases] if isinstance(phrases.value, str) else phrases.items()
    return TermKeys(keys["text"], see if see and see.text().strip() else None, listed)


def holds_term(phrase: Node, term: str) -> bool:
    """Whether it has the term, and more besides."""
    said, name = (" ".join(t.replace("’", "'").casefold().split()) for t in (phrase.text(), term))
    return name in said and name != said
