"""The built-in style sheets turned round, for a language that is read from right to left."""

import re
from collections.abc import Iterator
from pathlib import Path

import tinycss2
from tinycss2.ast import AtRule, Declaration, Node, QualifiedRule

from rulewright.figures.text.words import BUILT_IN_TEMPLATES
from rulewright.support.files import read_source

_SIDE = re.compile(r"(?<![a-z])(?:left|right)(?![a-z])")
_FOUR_SIDES = {"margin", "padding", "inset", "border-width", "border-style", "border-color"}
_NAME_A_SIDE = {"float", "clear", "text-align", "break-before", "break-after", "background"}
# An author who puts a picture on the left means the left, and the rest are placed by coordinates.
_UNTURNED = re.compile(r"rw-left|rw-right|\[align|rw-(?:plot|drawing|cut-|spine)|sheet-hour")


def mirrored(style_sheet: Path) -> str:
    """A project's own styles stay as they are, since it wrote them for its language."""
    text = read_source(style_sheet).text
    is_built_in = style_sheet.resolve().is_relative_to(BUILT_IN_TEMPLATES.resolve())
    if not is_built_in:
        return text
    return "".join(_turned(tinycss2.parse_stylesheet(text, skip_comments=True)))


def _other_side(text: str) -> str:
    return _SIDE.sub(lambda side: "right" if side[0] == "left" else "left", text)


def _turned(nodes: list[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Declaration):
            yield _declaration(node)
        elif isinstance(node, AtRule) and node.content is not None:
            head = _other_side(f"@{node.at_keyword}{tinycss2.serialize(node.prelude)}")
            yield head + _block(node.content)
        elif isinstance(node, QualifiedRule):
            head = tinycss2.serialize(node.prelude)
            yield node.serialize() if _UNTURNED.search(head) else head + _block(node.content)
        else:
            yield node.serialize()


def _block(content: list[Node]) -> str:
    return "{" + "".join(_turned(tinycss2.parse_blocks_contents(content, True))) + "}"


def _declaration(node: Declaration) -> str:
    name, value = node.name, tinycss2.serialize(node.value)
    parts = [part.serialize() for part in node.value if part.type != "whitespace"]
    if name in _FOUR_SIDES and len(parts) == 4:
        value = " ".join(parts[place] for place in (0, 3, 2, 1))
    elif name in _NAME_A_SIDE:
        value = _other_side(value)
    elif name == "box-shadow":
        value = re.sub(r"(?<=inset )(-?)(?=[.\d])", lambda sign: "" if sign[1] else "-", value)
    elif not name.startswith("--"):
        name = _other_side(name)
    return f"{name}:{value}{' !important' * node.important};"
