"""Finding the pairs of comments that figures stand between."""

import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt

from rulewright.blocks.registry import BLOCKS
from rulewright.markdown.escaping import CODE_SPAN
from rulewright.markdown.reading.grammar import GRAMMAR
from rulewright.markdown.tree import Line
from rulewright.support.locations import Location, Source, composed
from rulewright.support.problems import Problems, did_you_mean, fail, nearest

_FRONT_MATTER = re.compile(r"(?s)(---|\+\+\+)[ \t]*\n(?=[\w#\[\"']).*?\n\1[ \t]*(?=\n|\Z)")
_STARTS = re.compile(r"<!--|\{/\*|<![–—-]+(?=\s*/?(?:rulewright|calc)\b)")
_ENDS = {"<!--": "-->", "{/*": "*/}"}
_SAYS = re.compile(
    r"(?i)\s*+(?:/\s*+(?P<closes>rulewright|calc)\s*+$"
    r"|(?P<opens>calc\s*:|rulewright\b:?(?=\s|$))[^\S\n]*+)"
)
_TEXT = re.compile(rf"(?s)<!--.*?-->|\{{/\*.*?\*/\}}|(?P<text>\\.|{CODE_SPAN})")
_LIST_MARKER = r"(?:[-+*]|\d{1,9}[.)])(?=[ \t])"
_MARGIN = re.compile(rf"(?:[ \t>]|{_LIST_MARKER})*+")


@dataclass(frozen=True)
class Marked:
    """A pair of marks. The figure runs from `start` up to `end`."""

    # A block's name, or "calc".
    name: str
    where: Location
    body: list[Line]
    start: Location
    end: Location
    # What each line starts with, to stay inside the lists and quotations around it.
    margin: str
    # Of the page's own heading above it.
    heading_level: int
    is_mdx: bool


@dataclass(frozen=True)
class _Comment:
    """By offsets in the page. `body` is where what follows its first word begins."""

    kind: str
    closes: bool
    start: int
    body: int
    end: int
    is_mdx: bool


@cache
def _mdx_grammar() -> MarkdownIt:
    """MDX reads Markdown inside tags, and however far it is indented."""
    grammar = MarkdownIt("commonmark").disable(["code", "html_block"]).enable("table")
    grammar.core.ruler.enableOnly(["block"])
    return grammar


def find_marks(source: Source, problems: Problems) -> list[Marked]:
    """A mark that can't be paired stops the reading, since the next pairs would be guesses."""
    return list(_MarkReader(source, problems).pairs())


class _MarkReader:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source, self.text, self.problems = source, source.text, problems
        self.is_mdx = source.path.suffix.lower() == ".mdx"
        self.starts = [0, *accumulate(len(line) + 1 for line in source.lines)]
        # Each heading's offset and level.
        self.headings: list[tuple[int, int]] = []
        self.live = self._without_code()

    def _without_code(self) -> str:
        """The text with spaces in place of its front matter, its code and its escaped signs."""
        front = _FRONT_MATTER.match(self.text)
        skipped = front[0] if front else ""
        text = re.sub(".", " ", skipped) + self.text[len(skipped) :]
        hidden: list[tuple[int, int]] = []
        for token in (_mdx_grammar() if self.is_mdx else GRAMMAR).parse(text + "\n"):
            if not token.map:
                continue
            start, end = (self.starts[min(line, len(self.starts) - 1)] for line in token.map)
            if token.type == "heading_open":
                self.headings.append((start, int(token.tag[1])))
            elif token.type in ("fence", "code_block"):
                hidden.append((start, end))
            elif token.type in ("inline", "html_block", "table"):
                # In a table, a code span ends with its row.
                rows = self.starts[token.map[0] : token.map[1] + 1]
                cuts = rows if token.type == "table" else [start, end]
                for first, last in pairwise(cuts):
                    hidden += [f.span() for f in _TEXT.finditer(text, first, last) if f["text"]]
        letters = list(text)
        for start, end in hidden:
            letters[start:end] = re.sub(".", " ", text[start:end])
        return "".join(letters)

    def at(self, offset: int) -> Location:
        line = bisect_right(self.starts, offset)
        return self.source.at(line, offset - self.starts[line - 1] + 1)

    def _before(self, offset: int) -> str:
        return self.text[offset - self.at(offset).column + 1 : offset]

    def _comments(self) -> Iterator[_Comment]:
        position = 0
        while opening := _STARTS.search(self.live, position):
            start, position = opening.span()
            if opening[0] not in _ENDS:
                fix = "A comment starts with <!-- and ends with -->, in plain hyphens."
                fail(self.at(start), "this mark is typed with a dash", fix)
            last = _ENDS[opening[0]]
            end = self.text.find(last, position)
            said = _SAYS.match(self.text, position, len(self.text) if end < 0 else end)
            if said and end < 0:
                fail(self.at(start), "this mark never ends", f"End it with {last}")
            if said and self.is_mdx and last == "-->":
                fail(self.at(start), "MDX has no HTML comments", "Write {/* … */} around it.")
            if said:
                kind = "calc" if "calc" in said[0].lower() else "rulewright"
                closes = bool(said["closes"])
                yield _Comment(kind, closes, start, said.end(), end + len(last), last != "-->")
                position = end + len(last)

    def pairs(self) -> Iterator[Marked]:
        comments, level, position = list(self._comments()), 1, 0
        for opening, then in zip(comments, [*comments[1:], None], strict=False):
            if opening.start < position:
                continue
            where, kind = self.at(opening.start), opening.kind
            if opening.closes:
                first = "calc: EXPRESSION" if kind == "calc" else "rulewright BLOCK"
                fix = f"The mark before it should read {_written(first, opening)}"
                fail(where, "this mark closes nothing", fix)
            word = re.match(r"\w*", self.text[opening.body : opening.body + 40])
            name = "calc" if kind == "calc" else word[0] if word else ""
            if not (then and then.closes and then.kind == kind):
                if kind == "calc" or nearest(name, BLOCKS):
                    fix = f"Put {_written('/' + kind, opening)} after it."
                    fail(where, "this mark is never closed", fix)
                # An ordinary comment, that happens to start with the word.
                continue
            above = self.headings[
                bisect_right(self.headings, (position, 0)) : bisect_right(
                    self.headings, (opening.start, 7)
                )
            ]
            level, position = above[-1][1] if above else level, then.end
            with self.problems.collecting():
                read = self._calc if kind == "calc" else self._block
                body, margin = read(name, opening, then)
                span = self.at(opening.end), self.at(then.start)
                yield Marked(name, where, body, *span, margin, level, opening.is_mdx)

    def _body(self, opening: _Comment, start: int) -> list[Line]:
        """Without the marks of the quotations that it stands in."""
        first, *rest = self.text[start : opening.end - len("-->")].split("\n")
        margin = _MARGIN.match(self._before(opening.start))
        quotes = re.compile(rf"(?:[ \t]*>){{0,{margin[0].count('>') if margin else 0}}}")
        inside = textwrap.dedent("\n".join(quotes.sub("", line, count=1) for line in rest))
        where = self.at(start + len(first) - len(first.lstrip()))
        lines = [Line(where, composed(first.strip()))] * bool(first.strip())
        for number, line in enumerate(inside.split("\n") if rest else (), where.line + 1):
            lines.append(Line(self.source.at(number), composed(line)))
        return lines

    def _calc(self, name: str, opening: _Comment, closing: _Comment) -> tuple[list[Line], str]:
        where = self.at(opening.start)
        if re.search(r"\n[\s>]*\n", self.text[opening.start : closing.start]):
            fix = f"Put {_written('/calc', opening)} straight after the number."
            fail(where, "this mark is not closed in its paragraph", fix)
        self._refuse_early_end(opening, closing)
        after = self.text[closing.end :].partition("\n")[0]
        if not opening.is_mdx and after.strip() and _MARGIN.fullmatch(self._before(opening.start)):
            message = "a line that starts with a comment is HTML, so its Markdown won't be read"
            self.problems.warn(where, message, "Put a word before the mark.")
        return self._body(opening, opening.body), ""

    def _block(self, name: str, opening: _Comment, closing: _Comment) -> tuple[list[Line], str]:
        where, before = self.at(opening.start), self._before(opening.start)
        if name not in BLOCKS:
            message = f'"{name}" is not a kind of block' if name else "this mark names no block"
            fail(self.at(opening.body), message, did_you_mean(name, BLOCKS))
        if not _MARGIN.fullmatch(before):
            fail(where, "a block's mark must start its line", "Within a sentence, use calc:.")
        self._refuse_early_end(opening, closing)
        margin = re.sub(_LIST_MARKER, lambda marker: " " * len(marker[0]), before)
        return self._body(opening, opening.body + len(name)), margin + " " * margin.endswith(">")

    def _refuse_early_end(self, opening: _Comment, closing: _Comment) -> None:
        """The rest of what the author typed would be taken for an old figure, and written over."""
        last = self.text[opening.end - len("-->") : opening.end]
        if last in self.live[opening.end : closing.start]:
            message = f"this {last} ends the mark, but another follows before the mark is closed"
            fail(self.at(opening.end - len(last)), message, "Reword it, or remove one of them.")


def _written(words: str, like: _Comment) -> str:
    return f"{{/* {words} */}}" if like.is_mdx else f"<!-- {words} -->"
