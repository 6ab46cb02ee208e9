"""YAML text into nodes, with plain messages for the ways that hand-typed YAML goes wrong."""

import re
from pathlib import Path
from typing import Any, NoReturn

import yaml

from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.files import read_source
from rulewright.support.locations import Location, Source
from rulewright.support.problems import Problems, fail

YAML_SUFFIXES = (".yaml", ".yml")

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
NULLS = ("", "~", "null")
_ODD_INDENT = re.compile(r"^[ \t]*(?:- +)*([\u00a0\u2007\u202f\u3000])", re.MULTILINE)
_QUOTE_IT = "Put the whole value in single quotes."
_TOO_DEEP = f"this is nested deeper than the limit of {limits.YAML_DEPTH} levels"
# What libyaml says, the likely cause, and the fix.
_CAUSES = (
    ("nesting depth", _TOO_DEEP, ""),
    (
        "mapping values are not allowed",
        "YAML can't place this colon",
        "If it is part of the text, put the whole value in quotes. If not, check the indentation.",
    ),
    ("alias|anchor", "YAML takes a * or & at the start of a value as a reference", _QUOTE_IT),
    ("block scalar", "YAML takes a > or | at the start of a value as a text block", _QUOTE_IT),
    ("cannot start any token|a tag", "YAML can't start a value with this character", _QUOTE_IT),
    ("escape", "YAML can't read this backslash inside double quotes", _QUOTE_IT),
    ("quoted scalar", "this quote is never closed", ""),
    (
        "flow (mapping|sequence|node)",
        "YAML can't read what is inside these {...} or [...]",
        "Close the bracket, and put quotes around any value in it that holds : , [ ] { or }.",
    ),
    ("simple key", "this line has no colon", 'Write "name: value", or indent it further.'),
    (
        "block (mapping|collection|node)",
        "YAML can't tell what this belongs to",
        "Check the indentation. A value that starts with a quote or a bracket and goes on after "
        "it needs single quotes around all of it.",
    ),
)
# What comes along when YAML is pasted, and stops the reading on its own line or the next.
_PASTED = (
    (r"^(?=```)", "this line is a Markdown code fence", "Remove the lines of backticks."),
    (r"\w:(?=[\u00a0\u202f])", "a non-breaking space follows this colon", "Retype it as a space."),
)


def read_yaml(path: Path, problems: Problems, wanted_at: Location | None = None) -> Node:
    source = read_source(path, wanted_at)
    return parse_yaml(source.text, source.at(), problems)


def parse_yaml(text: str, start: Location, problems: Problems) -> Node:
    """Reads `text`, each line of which stands in its file at `start`'s column.

    Duplicate keys go to `problems`; what stops the reading is raised.
    """
    return _NodeBuilder(text, start, problems).read()


class _NodeBuilder:
    """Builds nodes from the parser's events, which lets it stop early at a limit."""

    def __init__(self, text: str, start: Location, problems: Problems) -> None:
        self.text = text
        self.source: Source = start.source
        self.first_line = start.line
        self.first_column = start.column
        self.problems = problems
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.size = 0

    def read(self) -> Node:
        if odd := _ODD_INDENT.search(self.text):
            message = "this line is indented with a non-breaking space"
            fail(self._at_offset(odd.start(1)), message, "Retype the indentation with spaces.")
        try:
            self.next_event = _LOADER(self.text).get_event
            return self._document()
        except yaml.MarkedYAMLError as error:
            self._explain(error)
        except yaml.reader.ReaderError as error:
            where = self._at_offset(self.text.find(chr(error.character)))
            fail(where, "YAML doesn't allow this invisible character", "Delete it.")

    def _document(self) -> Node:
        root = Node(None, self.source, self.first_line, self.first_column)
        self.next_event()
        while isinstance(event := self.next_event(), yaml.DocumentStartEvent):
            node = self._node(self.next_event(), 0)
            if root.value is None:
                root = node
            elif node.value is not None:
                message = "this line starts a second YAML document"
                fail(self._at(event.start_mark), message, "Remove the --- line.")
            self.next_event()
        return root

    def _node(self, event: Any, depth: int) -> Node:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event)
        size_before = self.size
        self.size += 1
        mark = event.start_mark
        node = Node(None, self.source, mark.line + self.first_line, mark.column + self.first_column)
        if event.tag:
            node.fail("YAML takes a ! at the start of a value as a tag", _QUOTE_IT)
        if depth > limits.YAML_DEPTH:
            node.fail(_TOO_DEEP)
        if self.size > limits.YAML_VALUES:
            self._too_many(node.where)
        last = event
        if kind is yaml.ScalarEvent:
            node.style = event.style or ""
            if node.style or event.value not in NULLS:
                node.value = event.value
        elif kind is yaml.SequenceStartEvent:
            node.style = "[" if event.flow_style else ""
            node.value = []
            while type(last := self.next_event()) is not yaml.SequenceEndEvent:
                node.value.append(self._node(last, depth + 1))
        else:
            node.style = "{" if event.flow_style else ""
            node.value, last = self._entries(depth + 1)
        node.end = (last.end_mark.line + self.first_line, last.end_mark.column + self.first_column)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.size - size_before)
        return node

    def _entries(self, depth: int) -> tuple[dict[str, Node], Any]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            key = self._node(event, depth)
            name = key.text() if key.value is not None else key.written
            value = self._node(self.next_event(), depth)
            value.key = key
            if name == "<<" and not key.style:
                for base in value.value if isinstance(value.value, list) else [value]:
                    merged = base.entries() | merged
            elif name in entries:
                message = f'"{name}" is given twice, first on line {entries[name].key_where.line}'
                self.problems.error(key.where, message, "Remove or rename one of them.")
            else:
                entries[name] = value
        return (merged | entries if merged else entries), event

    def _alias(self, event: Any) -> Node:
        where = self._at(event.start_mark)
        if event.anchor not in self.anchors:
            message = f"YAML takes *{event.anchor} as a reference, and nothing above has that name"
            fail(where, message, f"If it is text: {_QUOTE_IT}")
        node, size = self.anchors[event.anchor]
        self.size += size
        if self.size > limits.YAML_VALUES:
            self._too_many(where)
        return Node(node.value, node.source, node.line, node.column, node.end, node.style)

    def _too_many(self, where: Location) -> NoReturn:
        message = f"this file holds over {limits.YAML_VALUES:,} values, with its aliases expanded"
        fail(where, message, "Split the file, or use fewer aliases.")

    def _explain(self, error: yaml.MarkedYAMLError) -> NoReturn:
        said = f"{error.context or ''} {error.problem}"
        at_start = error.context_mark and re.search("quoted|simple key|flow|alias|anchor", said)
        where = self._at(error.context_mark if at_start else error.problem_mark)
        for pattern, cause, fix in _PASTED:
            found = re.search(pattern, self.text, re.MULTILINE)
            if found and 0 <= where.line - self._at_offset(found.end()).line <= 1:
                fail(self._at_offset(found.end()), cause, fix)
        if "tab" in said or re.match(r" *\t", where.source_line[self.first_column - 1 :]):
            where = self._at(error.problem_mark)
            fail(where, "YAML doesn't allow tabs as indentation", "Indent with spaces.")
        for pattern, cause, fix in _CAUSES:
            if re.search(pattern, said):
                fail(where, cause, fix)
        fail(where, f"YAML can't read this: {error.problem}")

    def _at(self, mark: Any) -> Location:
        return self.source.at(mark.line + self.first_line, mark.column + self.first_column)

    def _at_offset(self, offset: int) -> Location:
        before = self.text[:offset]
        column = len(before) - before.rfind("\n") - 1
        return self.source.at(before.count("\n") + self.first_line, column + self.first_column)
