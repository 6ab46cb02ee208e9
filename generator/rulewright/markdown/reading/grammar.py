"""The block grammar that pages are read by: CommonMark, and what MkDocs and Jekyll add to it.

Each rule follows markdown-it's protocol. With `silent`, it only says whether it would match.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock, html_block, paragraph
from markdown_it.rules_block.html_block import HTML_SEQUENCES

from rulewright.markdown.escaping import TAG
from rulewright.support import limits

Rule = Callable[[StateBlock, int, int, bool], bool]

ADMONITION = re.compile(r'(!!!|\?\?\?\+?) ?(\w[\w-]*+(?: +[\w-]++)*+)(?: +"(.*)"|\W.*)?\s*$')
CALLOUT = re.compile(
    r"\[!(?P<name>(?P<kind>[^\[\]|]++)(?:\|[^\]]*+)?)\](?!\(|\[[^\[])(?P<fold>[+-]?)\s*(?P<title>.*)"
)
ATTRIBUTES = re.compile(
    r"""\{:? *+((?:(?:[.#][^\W\d][\w:.-]*+|[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}]++)) *+)++)\}"""
)
TABLE_RULE = re.compile(r"\|?\s*+:?[-=]++:?\s*+(?:[|+]\s*+:?[-=]++:?\s*+)*+\|?\s*$")

# Anywhere but at the head of a quotation, a callout's mark is text that starts a paragraph.
_STRAY_CALLOUT = re.compile(r"\[!\s*[\w-]+\s*(?:\|[^\]]*)?\][+-]?(?![(\[])")
_TAB = re.compile(r'===[!+]{0,2} +".*"\s*$')
_FOOTNOTE = re.compile(r"\[\^[^\]]+\]:[ \t]*")
_DEFINITION = re.compile(r":[ \t]+(?=\S)")
_ATTRIBUTE_LINE = re.compile(rf"(?:{ATTRIBUTES.pattern}|\{{: *\w+ *\}})\s*$")
_EXTENSION_FENCE = re.compile(r"/{3,}(?: .*)?$")
_BLOCK_TAG = "|".join(block_names)
# Markdown carries on straight after these, with no blank line.
_MARKDOWN_TAG = re.compile(
    rf"(?:<(?:{_BLOCK_TAG})\s[^<>]*\bmarkdown\b[^<>]*>|</(?:{_BLOCK_TAG})>|<hr ?/?>)\s*$"
)
_OPENING_TAG = re.compile(rf"<({_BLOCK_TAG}|svg)(?=[\s>]|$)", re.IGNORECASE)
_BARE_ROW = re.compile(r"\|.*\|")
_LONGEST_ELEMENT = 5_000
# The kinds of HTML block that run to an end mark, and not to a blank line.
_SEQUENCES_WITH_ENDS = 5


def _text(state: StateBlock, line: int) -> str:
    """The line from its first character, or nothing if it is indented as code."""
    if state.is_code_block(line):
        return ""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _leaf(state: StateBlock, kind: str, start: int, end: int) -> bool:
    token = state.push(kind, "", 0)
    token.map = [start, end]
    token.content = state.getLines(start, end, state.blkIndent, False)
    state.line = end
    return True


def _indented_under(state: StateBlock, start: int, end: int) -> tuple[int, int]:
    """The line after those that are indented under `start`, and how far they are."""
    after, indent = start + 1, state.sCount[start] + 4
    for line in range(start + 1, end):
        if not state.isEmpty(line):
            if state.sCount[line] <= state.sCount[start]:
                break
            after, indent = line + 1, min(indent, state.sCount[line])
    return after, indent


def _container(kind: str, opening: re.Pattern[str], *, runs_on: bool = False) -> Rule:
    """A line with indented parts under it. With `runs_on`, they begin on that same line."""

    def rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        found = opening.match(_text(state, start))
        if not found or silent:
            return bool(found)
        after, indent = _indented_under(state, start, end)
        token = state.push(f"{kind}_open", "", 1)
        token.map, token.info = [start, after], found[0].strip()
        outer = state.blkIndent, state.lineMax
        marks = state.bMarks[start], state.tShift[start], state.sCount[start]
        state.blkIndent = indent
        if runs_on:
            state.bMarks[start] += state.tShift[start] + found.end()
            state.tShift[start], state.sCount[start] = 0, indent
        elif "secret" not in found[0].lower():
            # A secret keeps the unindented end of its last paragraph, so that it can't slip out.
            state.lineMax = after
        state.line = after
        state.md.block.tokenize(state, start + (not runs_on), after)
        state.line = max(state.line, after)
        state.blkIndent, state.lineMax = outer
        state.bMarks[start], state.tShift[start], state.sCount[start] = marks
        state.push(f"{kind}_close", "", -1)
        return True

    return rule


def _one_line(kind: str, pattern: re.Pattern[str]) -> Rule:
    def rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        found = pattern.match(_text(state, start))
        return bool(found) and (silent or _leaf(state, kind, start, start + 1))

    return rule


def _callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    heads_quote = not silent and bool(state.tokens) and state.tokens[-1].type == "blockquote_open"
    if not (CALLOUT if heads_quote else _STRAY_CALLOUT).match(_text(state, start)):
        return False
    if not silent:
        _leaf(state, "callout", start, start + 1)
        # The next line carries on inside the quotation, though it has no > of its own.
        if heads_quote and start + 1 < end and state.sCount[start + 1] < 0:
            paragraph(state, start + 1, end, False)
    return True


def _extension_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The `///` of an extension that the author has turned on, with its options."""
    if not _EXTENSION_FENCE.match(_text(state, start)):
        return False
    after = start + 1
    while after < end and not state.isEmpty(after) and state.is_code_block(after):
        after += 1
    return silent or _leaf(state, "verbatim", start, after)


def _element(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An HTML element with blank lines in it but no Markdown, which CommonMark would cut up."""
    opening = _OPENING_TAG.match(_text(state, start))
    if not opening:
        return False
    depth = 0
    for line in range(start, min(end, start + _LONGEST_ELEMENT)):
        text = state.src[state.bMarks[line] : state.eMarks[line]].strip()
        resumes = line > start and state.isEmpty(line - 1) and not state.is_code_block(line)
        if text and (state.sCount[line] < state.blkIndent or (resumes and text[0] != "<")):
            return False
        for tag in TAG.finditer(text):
            if re.search(r"\smarkdown\b", tag[0]):
                return False
            if tag[2].lower() == opening[1].lower():
                depth += -1 if tag[1] else 1
        if text and depth <= 0:
            return depth == 0 and "</" in text and _leaf(state, "html_block", start, line + 1)
    return False


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line with only a `<br>` or an `<img>` starts a paragraph, which a heading or list ends."""
    if not html_block(state, start, end, True):
        return False
    # CommonMark would give the rest of the page to a comment or a script that has no end.
    text = _text(state, start)
    for opening, closing, _ in HTML_SEQUENCES[:_SEQUENCES_WITH_ENDS]:
        if opening.search(text):
            if not closing.search(state.src, state.bMarks[start], state.eMarks[end - 1]):
                return False
            break
    return html_block(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Takes rows of any length, and Jekyll's tables with no header."""
    first = _text(state, start)
    if "|" not in first or start + 1 >= end or state.sCount[start + 1] < state.blkIndent:
        return False
    second = _text(state, start + 1)
    is_ruled = TABLE_RULE.match(second) and ("|" in second or first[0] == "|")
    if not (is_ruled or (_BARE_ROW.match(first) and _BARE_ROW.match(second))):
        return False
    if silent:
        return True
    after = start + 2
    while after < end and state.sCount[after] >= state.blkIndent:
        row = state.src[state.bMarks[after] : state.eMarks[after]].strip()
        if "|" not in re.sub(r"\[\[.*?\]\]", "", row) or re.match(r"#+ |> ", row):
            break
        after += 1
    return _leaf(state, "table", start, after)


def _grammar() -> MarkdownIt:
    grammar = MarkdownIt("commonmark", {"maxNesting": limits.PAGE_DEPTH + 4})
    grammar.core.ruler.enableOnly(["block"])
    rules: list[tuple[str, Rule]] = [
        ("admonition", _container("admonition", ADMONITION)),
        ("tab", _container("tab", _TAB)),
        ("footnote", _container("footnote", _FOOTNOTE, runs_on=True)),
        ("definition", _container("definition", _DEFINITION, runs_on=True)),
        ("callout", _callout),
        ("attributes", _one_line("attributes", _ATTRIBUTE_LINE)),
        ("markdown_tag", _one_line("html_block", _MARKDOWN_TAG)),
        ("extension_fence", _extension_fence),
        ("any_table", _table),
    ]
    # What each of these may cut short.
    alt = ["paragraph", "reference", "blockquote"]
    for name, rule in rules:
        grammar.block.ruler.before("reference", name, rule, {"alt": alt})
    grammar.block.ruler.at("html_block", _html, {"alt": alt})
    grammar.block.ruler.before("html_block", "element", _element)
    grammar.options["inline_definitions"] = True
    # Addresses are resolved and quoted later, and must reach that step as they were typed.
    grammar.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return grammar


GRAMMAR = _grammar()
