"""YAML values that know their place. Every scalar is text until a reader asks for more."""

import re
from functools import cache
from pathlib import Path
from typing import NoReturn

from rulewright.source.shapes import Shape
from rulewright.support import limits
from rulewright.support.locations import Location, Source, composed
from rulewright.support.problems import Problem, RulewrightError, did_you_mean, fail

_WHOLE = re.compile(r"[-+−–]?[0-9]+")
# Every spelling that some version of YAML has, in any case.
FLAGS = dict.fromkeys(("true", "yes", "y", "on"), True)
FLAGS |= dict.fromkeys(("false", "no", "n", "off"), False)
_CUT_BY_COMMENT = re.compile(r"[ \t]+#[^\s#]")


@cache
def _labelled(label: str) -> Path:
    return Path(f"<{label}>")


Plain = str | list["Plain"] | dict[str, "Plain"] | None


class Node:
    """A scalar (`str`), a list, a mapping, or nothing (`None`).

    `key` is the node of the mapping key that holds this one. `style` is YAML's mark for how it
    was written: a quote, `|`, `>`, `[`, `{`, or empty for plain scalars and indented blocks.
    """

    __slots__ = ("column", "end", "key", "line", "source", "style", "value")

    def __init__(
        self,
        value: "str | list[Node] | dict[str, Node] | None",
        source: Source,
        line: int = 1,
        column: int = 1,
        end: tuple[int, int] = (1, 1),
        style: str = "",
    ) -> None:
        self.value = value
        self.source = source
        self.line = line
        self.column = column
        self.end = end
        self.style = style
        self.key: Node | None = None

    @classmethod
    def typed(cls, text: str, label: str = "command line") -> "Node":
        """Text that comes from no file, such as an argument."""
        text = composed(text)
        return cls(text, Source(_labelled(label), text), end=(1, len(text) + 1), style="typed")

    @property
    def where(self) -> Location:
        return Location(self.source, self.line, self.column)

    @property
    def key_where(self) -> Location:
        return (self.key or self).where

    @property
    def written(self) -> str:
        """The node as it stands in the file."""
        lines = self.source.lines[self.line - 1 : self.end[0]]
        lines[-1] = lines[-1][: self.end[1] - 1]
        lines[0] = lines[0][self.column - 1 :]
        return "\n".join(lines)

    def where_in(self, text: str, offset: int) -> Location:
        """The place of `text[offset]`, where `text` is this node's, unquoted and unfolded."""
        wanted = [c for c in text[: offset + 1] if not c.isspace()]
        first = self.line + (self.style in ("|", ">"))
        found, matched = self.where, 0
        for number, line in enumerate(self.source.lines[first - 1 : self.end[0]], first):
            start = self.column - 1 + (self.style in ("'", '"')) if number == self.line else 0
            for column, character in enumerate(line[start:], start + 1):
                if matched < len(wanted) and character == wanted[matched]:
                    found, matched = Location(self.source, number, column), matched + 1
        return found

    def holding(self, entries: "dict[str, Node]") -> "Node":
        """A mapping at the same place, with other entries."""
        copy = Node(entries, self.source, self.line, self.column, self.end, self.style)
        copy.key = self.key
        return copy

    def fail(self, message: str, fix: str = "") -> NoReturn:
        fail(self.key_where if self.value is None else self.where, message, fix)

    def plain(self) -> Plain:
        """The value as text, lists and dicts, with no places."""
        if isinstance(self.value, dict):
            return {name: each.plain() for name, each in self.value.items()}
        return [each.plain() for each in self.value] if isinstance(self.value, list) else self.value

    def text(self) -> str:
        """A scalar's text; an empty value gives ""."""
        if isinstance(self.value, list | dict):
            fix = "Text that holds a colon, or starts with [ or {, needs quotes around it."
            self.fail(f"expected text here, but found {self._kind}", fix)
        return self.value or ""

    def prose(self) -> str:
        """Text for people to read, where ` #2` is more likely a mistake than a comment."""
        text = self.text()
        if not self.style:
            line, column = self.end
            if cut := _CUT_BY_COMMENT.match(self.source.at(line).source_line, column - 1):
                where = self.source.at(line, cut.end() - 1)
                fix = "Put the text in quotes or, for a comment, put a space after the #."
                fail(where, 'YAML takes " #" as a comment, which cuts this text short', fix)
        return text

    def whole(self) -> int:
        text = self.text().strip()
        if not _WHOLE.fullmatch(text):
            self.fail(f"expected a whole number, but found {self._kind}")
        if len(text.lstrip("+-−–")) > limits.NUMBER_DIGITS:
            self.fail(f"this number is over the limit of {limits.NUMBER_DIGITS} digits")
        return int(text.replace("−", "-").replace("–", "-"))

    def flag(self) -> bool:
        flag = FLAGS.get(self.text().strip().lower())
        if flag is None:
            self.fail(f"expected true or false, but found {self._kind}")
        return flag

    def choice(self, choices: "list[str] | tuple[str, ...]") -> str:
        text = self.text()
        if text not in choices:
            self.fail(f"{self._kind} is not a choice here", did_you_mean(text, choices))
        return text

    def items(self) -> "list[Node]":
        """A list's items; an empty value is an empty list."""
        if isinstance(self.value, str | dict):
            fix = 'Start each item with "- ", or write [first, second].'
            self.fail(f"expected a list here, but found {self._kind}", fix)
        return self.value or []

    def entries(self) -> "dict[str, Node]":
        """A mapping's entries; an empty value is an empty mapping."""
        if isinstance(self.value, str | list):
            fix = 'Write "name: value", with a space after the colon.'
            self.fail(f"expected names with values here, but found {self._kind}", fix)
        return self.value or {}

    def section(self, shape: Shape) -> "dict[str, Node]":
        """The entries of a mapping with fixed keys. Unknown and missing keys are errors."""
        entries = self.entries()
        if problems := self.misfits(shape):
            raise RulewrightError(*problems)
        return entries

    def misfits(self, shape: Shape) -> list[Problem]:
        """What `section` would raise, for readers that carry on with the keys they know."""
        entries = self.entries()
        unknown = [
            self.unknown_key(name, f"a key of {shape.name}", list(shape.keys))
            for name in entries
            if name not in shape.keys
        ]
        return unknown or [
            Problem(self.key_where, f'{shape.name} needs "{name}"', shape.keys[name].description)
            for name in shape.required
            if name not in entries
        ]

    def unknown_key(self, name: str, what: str, known: list[str]) -> Problem:
        """The problem with this mapping's key `name`, which is not `what`."""
        entry = self.entries()[name]
        if self.style == "{" and entry.value is None:
            message = f'a comma inside {{...}} ends the value, which leaves "{name}" on its own'
            fix = "Put the whole value in quotes, or write the keys on lines of their own."
            return Problem(entry.key_where, message, fix)
        return Problem(entry.key_where, f'"{name}" is not {what}', did_you_mean(name, known))

    @property
    def _kind(self) -> str:
        if isinstance(self.value, str):
            return f'"{self.value[:60]}"'
        if self.value is None:
            return "nothing"
        return "a list" if isinstance(self.value, list) else "names with values"
