"""Markdown, as written for GitHub, Obsidian, Jekyll or MkDocs, into one tree of parts."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from rulewright.markdown.escaping import CODE_SPAN
from rulewright.markdown.html.tags import WRAPPERS
from rulewright.markdown.reading.callouts import as_admonition
from rulewright.markdown.reading.grammar import ATTRIBUTES, GRAMMAR
from rulewright.markdown.tree import Line, Part, walk
from rulewright.support import limits
from rulewright.support.problems import Problems, fail

_KINDS = {
    "blockquote": "quote",
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "code_block": "code",
    "html_block": "html",
}
_COMMENT_OR_CODE = re.compile(rf"%%|\\.|{CODE_SPAN}")
_BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9-]+)\s*$")
_END_TAGS = re.compile(r"(?:</\w++> *+){1,9}\Z")
_TIGHT_HEADING = re.compile(r"(#{2,6})([^#\s].*?)#*$", re.MULTILINE)


def parse(lines: list[Line], prose: Problems) -> list[Part]:
    """`prose` takes the problems that a lenient build lets pass."""
    if any("%%" in line.text for line in lines):
        lines = list(_without_comments(lines, prose))
    return _tidied(_tree(lines), prose)


def _tokens(lines: list[Line]) -> list[Token]:
    text = "".join(f"{line.text}\n" for line in lines)
    return GRAMMAR.parse(re.sub("[\0\r\x02\x03\ufdd0\ufdd1]", "\ufffd", text))


def _without_comments(lines: list[Line], prose: Problems) -> Iterator[Line]:
    fences = {
        token.map[0]: token.map[1] for token in _tokens(lines) if _is_fence(token) and token.map
    }
    opened, fenced_until = None, 0
    for index, line in enumerate(lines):
        if not opened and index in fences:
            fenced_until = fences[index]
        if index < fenced_until or not (opened or "%%" in line.text):
            yield line
            continue
        kept, position = "", 0
        while position < len(line.text):
            if opened:
                end = line.text.find("%%", position)
                if end < 0:
                    break
                opened, position = None, end + 2
            elif found := _COMMENT_OR_CODE.search(line.text, position):
                opened = line.at(found.start()) if found[0] == "%%" else None
                kept += line.text[position : found.start() if opened else found.end()]
                position = found.end()
            else:
                kept, position = kept + line.text[position:], len(line.text)
        if kept.strip("> \t"):
            yield Line(line.start, kept)
    if opened:
        fix = "Close it with %%. For two percent signs, write \\%\\%."
        prose.error(opened, "this %% comment is never closed, so it hides the rest", fix)


def _is_fence(token: Token) -> bool:
    return token.type == "fence"


def _tree(lines: list[Line]) -> list[Part]:
    top: list[Part] = []
    open_parts: list[Part] = []
    for token in _tokens(lines):
        if not token.map:
            open_parts.pop()
            continue
        first = token.map[0]
        if token.type == "inline":
            open_parts[-1].lines = _lines(token.content, lines[first : token.map[1]])
            continue
        part = _part(token, lines[first : token.map[1]])
        part.joined = first > 0 and bool(lines[first - 1].text.strip("> \t"))
        (open_parts[-1].children if open_parts else top).append(part)
        if token.nesting == 1:
            open_parts.append(part)
        if len(open_parts) > limits.PAGE_DEPTH:
            fail(part.where, f"this is nested deeper than the limit of {limits.PAGE_DEPTH} levels")
    return top


def _lines(content: str, lines: list[Line]) -> list[Line]:
    texts = content.removesuffix("\n").split("\n")
    return [Line(line.start, text) for line, text in zip(lines, texts, strict=False)]


def _part(token: Token, lines: list[Line]) -> Part:
    name = token.type.removesuffix("_open")
    first = lines[0]
    where = first.at(len(first.text) - len(first.text.lstrip("> \t")))
    part = Part(_KINDS.get(name, name), where, token.info.strip())
    if name == "heading":
        part.level = int(token.tag[1])
    elif name == "list_item":
        part.head = f"{token.info}." if token.info else "-"
        part.level = len(re.split(r"[^>\s]", first.text.expandtabs(4), maxsplit=1)[0])
    elif name == "definition" and token.meta:
        part.kind, part.head = "reference", token.meta["id"]
        title = token.meta["title"].replace('"', "&quot;")
        part.lines = [Line(first.start, token.meta["url"]), Line(first.start, title)]
    elif name == "fence":
        part.lines = _lines(token.content, lines[1:]) if token.content else []
        if len(lines) < len(part.lines) + 2:
            part.kind = "open_fence"
    elif token.nesting == 0:
        part.lines = _lines(token.content, lines)
    return part


def _tidied(parts: list[Part], prose: Problems) -> list[Part]:
    """The parts as their author meant them, where CommonMark alone reads them otherwise."""
    tidy: list[Part] = []
    waiting = ""
    for part in _with_lists_nested(parts):
        if part.kind == "attributes":
            found = ATTRIBUTES.match(part.text.strip())
            if not (part.joined and tidy):
                waiting += f" {found[1].strip()}" if found else ""
            elif found:
                tidy[-1].attributes += f" {found[1].strip()}"
            elif re.search(r"\btoc\b", part.text):
                # Jekyll's stand-in for a table of contents, which the theme has already.
                tidy.pop()
            continue
        part.attributes, waiting = waiting, ""
        if part.kind == "quote" and part.children:
            _take_id_below(part)
            if part.children[0].kind == "callout":
                as_admonition(part, prose)
        part.children = _tidied(part.children, prose)
        if part.kind in ("paragraph", "heading") and (found := _BLOCK_ID.search(part.text)):
            last = part.lines.pop()
            if text := _BLOCK_ID.sub("", last.text):
                part.lines.append(Line(last.start, text))
            named = part if part.lines or part.kind == "heading" or not tidy else tidy[-1]
            if named.kind == "heading":
                named.alias = f"block-{found[1].lower()}"
            else:
                named.anchor = f"block-{found[1].lower()}"
        if part.kind == "paragraph" and (found := _TIGHT_HEADING.match(part.text)):
            title = [Line(part.lines.pop(0).start, found[2])]
            tidy.append(Part("heading", part.where, lines=title, level=len(found[1])))
            tidy[-1].alias = "" if part.lines else part.anchor
        end_tags = _outer_end_tags(part)
        if part.kind != "paragraph" or part.lines:
            tidy.append(part)
        tidy += end_tags
    return tidy


def _outer_end_tags(part: Part) -> list[Part]:
    """Takes out a `</details>` or the like that ends a list or a heading but was opened before."""
    if part.kind in ("item", "paragraph", "html"):
        return []
    *_, last = walk([part])
    found = last.kind in ("paragraph", "html", "heading", "table") and _END_TAGS.search(last.text)
    if not found:
        return []
    inside = "\n".join(inner.text for inner in walk([part])).lower()
    ended = re.findall(r"\w+", found[0].lower())
    if any(name not in WRAPPERS or f"<{name}" in inside for name in ended):
        return []
    line = last.lines.pop()
    if kept := line.text[: -len(found[0])].rstrip():
        last.lines.append(Line(line.start, kept))
    if not last.lines and last is not part:
        next(
            inner for inner in walk([part]) if inner.children and inner.children[-1] is last
        ).children.pop()
    end_tags = Line(line.start, found[0])
    return [*_outer_end_tags(part), Part("html", end_tags.at(), lines=[end_tags])]


def _take_id_below(quote: Part) -> None:
    """A `^id` on the line under a quotation names all of it."""
    last = quote.children[-1]
    if last.kind == "paragraph" and (found := _BLOCK_ID.match(last.lines[-1].text.strip())):
        last.lines.pop()
        quote.anchor = f"block-{found[1].lower()}"


def _with_lists_nested(parts: list[Part]) -> list[Part]:
    """Two spaces nest an item under `1.` too, where CommonMark wants three."""
    nested: list[Part] = []
    for part in parts:
        if part.kind != "list":
            nested.append(part)
            continue
        for item in part.children:
            above = nested[-1].children[-1] if nested and nested[-1].kind == "list" else None
            if above and above.head != "-" and item.level >= above.level + 2:
                above.children.append(Part("list", item.where, children=[item], joined=True))
            elif above and (above.head == "-") == (item.head == "-"):
                nested[-1].children.append(item)
            else:
                nested.append(Part("list", item.where, children=[item], joined=item.joined))
    return nested
