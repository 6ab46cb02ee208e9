"""A page's paragraphs, headings and cells as a reader sees them, each character in its place."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rulewright.game.ranges import with_hyphens
from rulewright.markdown.escaping import CODE_SPAN, TAG
from rulewright.markdown.page import Page
from rulewright.markdown.reading.visibility import meant
from rulewright.markdown.tree import Line, Part, place, walk
from rulewright.pages.pipe_tables import read_pipe_table
from rulewright.support.locations import Location
from rulewright.support.problems import Problems

# Stands for what is not the author's own words: code, a `calc:`, text that is struck out.
UNREAD = "\N{OBJECT REPLACEMENT CHARACTER}"
HOW_TO_KEEP = "If you mean it, add <!-- as written --> beside it."

_OPEN, _CLOSE = r"(?:<!--|\{/\*|%%)\s*+", r"\s*+(?:-->|\*/\}|%%)"
_AS_WRITTEN = re.compile(rf"{_OPEN}as[ -]written\b.{{0,200}}?{_CLOSE}", re.IGNORECASE)
_EMBEDDED = re.compile(rf"{_OPEN}(/?)rulewright\b")
_MARKUP = re.compile(
    rf"{CODE_SPAN}|(?P<unread>{_OPEN}calc:.{{0,500}}?/calc{_CLOSE}|~~[^~]++~~|\$\$[^$]++\$\$"
    r"|\{\{[^{}]*+\}\}|!\[[^\[\]]*+\]|https?://[^\s)]++)"
    r"|<!--.{0,5000}?-->|\{/\*.{0,5000}?\*/\}|\[\^[^\[\]]*+\]|\[\[[^\[\]|]*+\||\]\([^()]*+\)"
    rf"|(?P<tag>{TAG.pattern})|(?P<entity>&#?\w{{1,10}};)|(?P<times>(?<=\d)\*(?=\d)| \* )"
    r"|[*_\[\]\\]|==",
    re.DOTALL,
)
_DICE_AS_CODE = re.compile(r"\s*(?:dice:)?(\s*\d*d\d[\dd\s+−-]*)")
_BREAK = re.compile(r"</?(?:br|p|div|li|t[dhr]|h\d|d[dt])\b", re.IGNORECASE)
_HTML_TABLE = re.compile(r"<table\b.*?(?:</table>|\Z)", re.IGNORECASE | re.DOTALL)
_HTML_CELL = re.compile(r"<tr\b|<t[dh]\b[^<>]*+>((?:(?!</?t[dhr]\b).)*+)", re.I | re.DOTALL)
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s+[^\sa-z\d])|(?=¶)|\Z)", re.DOTALL)


@dataclass
class Passage:
    """`text` is as long as what was typed, with spaces where the markup was."""

    lines: list[Line]
    heading: str = ""
    # For a table's cell, the top of its column and the start of its row.
    column: str = ""
    row: str = ""
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = _MARKUP.sub(_seen, self.typed)
        if not self.text.isascii():
            self.text = re.sub(r"[^\x00-\x7f]", lambda c: with_hyphens(c[0]), self.text)
            self.text = self.text.replace("’", "'")

    @property
    def typed(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def words(self) -> str:
        return " ".join(self.text.split())

    def at(self, offset: int = 0) -> Location:
        return place(self.lines, offset)

    def sentences(self) -> Iterator[tuple[int, str]]:
        """Each with its offset."""
        return ((found.start(), found[0]) for found in _SENTENCE.finditer(self.text))


class _Cell(Passage):
    def at(self, offset: int = 0) -> Location:
        # The same text may stand twice in a row, so it is not searched for.
        start = self.lines[0].start
        return start.source.at(start.line, start.column + offset)


@dataclass
class TypedTable:
    # The first is the header.
    rows: list[list[Passage]]
    # The heading or paragraph just above it.
    lead: str
    is_html: bool


@dataclass
class PageProse:
    passages: list[Passage] = field(default_factory=list)
    tables: list[TypedTable] = field(default_factory=list)
    # The lines that are meant as written, or that `embed` writes.
    kept_lines: set[int] = field(default_factory=set)


def _seen(found: re.Match[str]) -> str:
    size = len(found[0])
    if found["code"] and (dice := _DICE_AS_CODE.fullmatch(found["code"])):
        return dice[1].center(size)
    if found["code"] or found["unread"]:
        return UNREAD.ljust(size)
    if found["entity"]:
        return html.unescape(found[0]).ljust(size)
    if found["times"]:
        return found[0].replace("*", "×")
    return ("¶" if found["tag"] and _BREAK.match(found[0]) else "").ljust(size)


def read_prose(page: Page, *, gm: bool = True) -> PageProse:
    prose, heading, lead = PageProse(), "", ""
    if (switch := page.front_matter.get("as_written")) and meant(switch):
        return prose
    parts = list(walk(page.parts))
    prose.kept_lines = set(_kept_lines(page, parts))
    for part in (part for part in parts if part.lines and (gm or not part.secret)):
        if part.kind == "table":
            table = read_pipe_table(part, Problems())
            rows: list[list[Passage]] = [
                [_Cell([Line(cell.where, cell.text)], heading) for cell in row]
                for row in [table.header, *table.rows]
            ]
            prose.tables.append(TypedTable(rows, lead, is_html=False))
            prose.passages += _with_headers(rows)
        elif part.kind in ("paragraph", "heading", "html"):
            passage = Passage(part.lines, heading)
            if part.kind == "heading":
                heading = passage.heading = passage.words
            elif part.kind == "html":
                if re.match(r"\s*<(?:pre|script|style|svg)\b", part.text, re.IGNORECASE):
                    continue
                prose.tables += [TypedTable(rows, lead, True) for rows in _html_tables(part)]
            prose.passages.append(passage)
            lead = passage.words
            continue
        lead = ""
    return prose


def _with_headers(rows: list[list[Passage]]) -> Iterator[Passage]:
    yield from rows[0]
    for row in rows[1:]:
        for top, cell in zip(rows[0], row, strict=True):
            yield replace(cell, column=top.words, row="" if cell is row[0] else row[0].words)


def _html_tables(part: Part) -> Iterator[list[list[Passage]]]:
    """Only plain grids: with merged cells or a table inside, the columns are a guess."""
    text = part.text
    for table in _HTML_TABLE.finditer(text):
        if re.search(r"(?i)(?:col|row)span|.<table|<!--(?!\s*as.written)", table[0]):
            continue
        rows: list[list[Passage]] = []
        for cell in _HTML_CELL.finditer(text, *table.span()):
            if cell[1] is None:
                rows.append([])
            elif rows:
                inside = _BREAK.sub("<span", " ".join(cell[1].split()))
                rows[-1].append(_Cell([Line(place(part.lines, cell.start(1)), inside)]))
        if len({len(row) for row in rows}) == 1 and rows[0]:
            yield rows


def _kept_lines(page: Page, parts: list[Part]) -> Iterator[int]:
    code = {n for part in parts if part.kind in ("fence", "code") for n in _line_numbers(part)}
    opened = 0
    for number, typed in enumerate(page.source.lines, 1):
        line = "" if number in code else re.sub(CODE_SPAN, UNREAD, typed)
        for mark in _EMBEDDED.finditer(line):
            if mark[1] and opened:
                yield from range(opened, number + 1)
            opened = 0 if mark[1] else number
        if not _AS_WRITTEN.search(line):
            continue
        if _AS_WRITTEN.sub("", line).strip("> \t"):
            yield number
            around = (p for p in parts if p.kind == "paragraph" and number in _line_numbers(p))
        else:
            around = (p for p in parts if p.where.line > number)
        if part := next(around, None):
            yield from _line_numbers(part)


def _line_numbers(part: Part) -> list[int]:
    return [line.start.line for inner in walk([part]) for line in inner.lines]
