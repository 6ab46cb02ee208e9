"""A Markdown table's lines into rows of cells."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.markdown.escaping import CODE_SPAN
from rulewright.markdown.reading.grammar import TABLE_RULE
from rulewright.markdown.tree import Line, Part
from rulewright.support.locations import Location
from rulewright.support.problems import Problems

_PIPE = re.compile(rf"\\.|{CODE_SPAN}|\[\[[^\[\]]*+\]\]|\{{\{{.*?\}}\}}|\|")


class Cell(NamedTuple):
    """One cell of a Markdown table, as it was typed."""

    text: str
    where: Location


@dataclass(frozen=True)
class PipeTable:
    """Every row is as long as the header, which is blank if the author gave none."""

    header: list[Cell]
    alignments: list[str]
    rows: list[list[Cell]]


def read_pipe_table(table: Part, prose: Problems) -> PipeTable:
    lines = table.lines
    has_header = bool(TABLE_RULE.match(lines[1].text.strip()))
    header = _cells(lines[0]) if has_header else []
    rules = [cell.text for cell in _cells(lines[1])] if has_header else []
    rows = [
        _cells(line)
        for line in lines[2 * has_header :]
        # Jekyll lets a table be ruled anywhere; a row of single hyphens is a row.
        if not (TABLE_RULE.match(line.text.strip()) and re.search("[-=]{3}", line.text))
    ]
    width = max(len(header), len(rules))
    for row in rows:
        filled = max((number for number, cell in enumerate(row, 1) if cell.text), default=0)
        if has_header and filled > max(len(header), len(rules)):
            message = f"this row has {filled} cells, but its table has {len(header)} columns"
            prose.error(row[filled - 1].where, message, "Write a | inside a cell as \\|.")
        width = max(width, filled)

    def padded(row: list[Cell]) -> list[Cell]:
        blank = Cell("", row[-1].where if row else table.where)
        return [*row, *[blank] * width][: max(1, width)] or [blank]

    alignments = [re.sub("[-=+]+", "---", rule) for rule in rules] + ["---"] * width
    return PipeTable(padded(header), alignments[: max(1, width)], [padded(row) for row in rows])


def _cells(line: Line) -> list[Cell]:
    text, first = line.text, line.at()
    pipes = [found.start() for found in _PIPE.finditer(text) if found[0] == "|"]
    cells = []
    for before, after in zip([-1, *pipes], [*pipes, len(text)], strict=True):
        typed = text[before + 1 : after]
        if typed.strip() or (before >= 0 and after < len(text)):
            column = first.column + after - len(typed.lstrip())
            cells.append(
                Cell(_PIPE.sub(_bare_pipes, typed.strip()), first.source.at(first.line, column))
            )
    return cells


def _bare_pipes(found: re.Match[str]) -> str:
    """GitHub wants `\\|` inside code, and Python-Markdown would show the backslash."""
    if found[0].startswith("{{"):
        return found[0].replace("\\|", "|").replace("|", "\\|")
    return found[0].replace("\\|", "|") if found["code"] else found[0]
