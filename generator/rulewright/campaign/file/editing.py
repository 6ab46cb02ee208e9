"""Where each value stands in YAML text, and adding to a list while every other character stays."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import yaml

from rulewright.language.values import as_text
from rulewright.support.locations import composed

_PLAIN = re.compile(r"(?!null$)(\w|-\d)([\w .'’()/+-]*[\w.'’)])?")
_PLAIN_PROSE = re.compile(r"(?!null$)\w[^:#]*(?<! )")
_USUAL_INDENT = 2


@dataclass
class YamlSpan:
    """Where a YAML value stands in the text. `end` is just after its last character."""

    start: int
    end: int
    flow: bool = False
    # A mapping's keys and values alternate.
    children: "list[YamlSpan]" = field(default_factory=list)
    scalar: str | None = None

    def entry(self, key: str) -> "tuple[YamlSpan, YamlSpan] | None":
        pairs = zip(self.children[::2], self.children[1::2], strict=True)
        return next((pair for pair in pairs if composed(pair[0].scalar or "") == key), None)

    def items(self, key: str) -> "list[YamlSpan]":
        """The items of the list that this mapping holds under `key`."""
        entry = self.entry(key)
        return entry[1].children if entry else []


class YamlText:
    """A document that has been read without problems. Each edit gives the new text."""

    def __init__(self, text: str) -> None:
        self.mark = "\ufeff" * text.startswith("\ufeff")
        self.text = text.removeprefix(self.mark)
        self.newline = "\r\n" if "\r\n" in text else "\n"
        events = iter(yaml.parse(self.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        self.root = self._part(first, events) if first else YamlSpan(0, 0)

    def appended(self, holder: YamlSpan, key: str, items: list[Mapping[str, object]]) -> str:
        """With `items` at the end of the list `key` of the mapping `holder`."""
        entry = holder.entry(key)
        bracketed = ", ".join(map(inline, items))
        if entry is None:
            if holder.flow:
                return self._added_in_brackets(holder, f"{key}: [{bracketed}]")
            indent = self.column(holder.children[0].start) if holder.children else 0
            lines = [" " * indent + f"{key}:", *lines_of(items, indent + self._list_indent())]
            after = holder.end if holder.children else len(self.text.rstrip())
            return self._with_lines(self.text, after, indent, lines)
        name, sequence = entry
        if sequence.flow and (sequence.children or holder.flow):
            return self._added_in_brackets(sequence, bracketed)
        if holder.flow:
            return self._replaced(name.end, max(name.end, sequence.end), f": [{bracketed}]")
        if sequence.children:
            indent = self.dash_column(sequence.children[-1])
            return self._with_lines(self.text, sequence.end, indent, lines_of(items, indent))
        indent = self.column(name.start) + self._list_indent()
        # What stands for the empty list goes, but not a comment between its brackets.
        comments = re.findall(r"\s#.*[^\r\n]", self.text[sequence.start : sequence.end])
        text = self.text[: sequence.start].rstrip(" ") + "".join(comments)
        cleared = text + self.text[sequence.end :]
        return self._with_lines(cleared, len(text), indent, lines_of(items, indent))

    def _part(self, event: yaml.Event, events: Iterator[yaml.Event]) -> YamlSpan:
        part = _span_of(event)
        if isinstance(event, yaml.ScalarEvent):
            part.scalar = event.value
            # A text block ends after the blank lines that follow it.
            part.end = part.start + len(self.text[part.start : part.end].rstrip())
        elif isinstance(event, yaml.CollectionStartEvent):
            part.flow = bool(event.flow_style)
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                part.children.append(self._part(inner, events))
            part.end = (_span_of(inner) if part.flow else part.children[-1]).end
        return part

    def column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1

    def dash_column(self, item: YamlSpan) -> int:
        return self.column(self._dash(item))

    def dash_line(self, item: YamlSpan) -> int:
        """Where the line with an item's "-" starts."""
        return self._dash(item) - self.dash_column(item)

    def below(self, after: int, indent: int) -> int:
        return _below(self.text, after, indent)

    def _dash(self, item: YamlSpan) -> int:
        """Where the "-" of an item stands: on its first line, or alone on one above."""
        end = item.start
        while True:
            start = end - self.column(end)
            if dash := re.compile(r" *-").match(self.text, start, end):
                return dash.end() - 1
            end = start - 1

    def _list_indent(self) -> int:
        """How far this file indents a list under its key."""
        entry = self.root.entry("sessions")
        if entry and entry[1].children and not entry[1].flow:
            return self.dash_column(entry[1].children[0]) - self.column(entry[0].start)
        return _USUAL_INDENT

    def _replaced(self, start: int, end: int, new: str) -> str:
        return self.mark + self.text[:start] + new + self.text[end:]

    def _added_in_brackets(self, collection: YamlSpan, new: str) -> str:
        if not collection.children:
            return self._replaced(collection.end - 1, collection.end - 1, new)
        end = collection.children[-1].end
        return self._replaced(end, end, f", {new}")

    def _with_lines(self, text: str, after: int, indent: int, lines: list[str]) -> str:
        end = _below(text, after, indent)
        new = "".join(self.newline + line for line in lines)
        if not text:
            new = new.lstrip() + self.newline
        return self.mark + text[:end] + new + text[end:]


def _span_of(event: yaml.Event) -> YamlSpan:
    assert event.start_mark and event.end_mark
    return YamlSpan(event.start_mark.index, event.end_mark.index)


def _below(text: str, after: int, indent: int) -> int:
    """The end of that line, or of the comments under it that are indented at least so far."""
    end = line_end(text, after)
    comment = re.compile(rf"(?:\r?\n {{{max(indent, 1)},}}#[^\r\n]*)*").match(text, end)
    return comment.end() if comment else end


def line_end(text: str, index: int) -> int:
    found = re.compile(r"[\r\n]").search(text, index)
    return found.start() if found else len(text)


def lines_of(items: list[Mapping[str, object]], indent: int) -> list[str]:
    lines = []
    for item in items:
        for number, (key, value) in enumerate(item.items()):
            lead = " " * indent + ("  " if number else "- ")
            lines.append(f"{lead}{key}:" if value is None else f"{lead}{key}: {prose(value)}")
    return lines


def prose(value: object) -> str:
    """A value that has the rest of its line to itself, where a text needs quotes less often."""
    if isinstance(value, str) and _PLAIN_PROSE.fullmatch(value) and value.isprintable():
        return value
    return inline(value)


def inline(value: object) -> str:
    """A value as YAML on one line."""
    if isinstance(value, Mapping):
        pairs = (f"{inline(key)}: {inline(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple) or value is None:
        return "[" + ", ".join(map(inline, value or ())) + "]"
    text = as_text(value)
    if _PLAIN.fullmatch(text):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
