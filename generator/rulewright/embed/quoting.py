"""A text that a figure quotes, such as a story, from an author's dialect into GitHub's."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from markdown_it.common.html_blocks import block_names
from markdown_it.common.utils import normalizeReference

from rulewright.language.types import MarkdownText
from rulewright.markdown.escaping import CODE_SPAN, TAG
from rulewright.markdown.page import Page
from rulewright.markdown.reading.grammar import ADMONITION, ATTRIBUTES
from rulewright.markdown.reading.parser import parse
from rulewright.markdown.reading.secret_parts import mark_secrets
from rulewright.markdown.tree import Line, Part, lines_of, place
from rulewright.pages.content import Content
from rulewright.pages.embeds import Embedder
from rulewright.pages.fences import Fences
from rulewright.pages.links.targets import Targets
from rulewright.pages.pipe_tables import read_pipe_table
from rulewright.pages.problem_places import relocated
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain import markup
from rulewright.renderers.renderer import PLAIN_SENTENCE
from rulewright.source.nodes import Node
from rulewright.support.locations import Source
from rulewright.support.problems import Problems

_INLINE = re.compile(
    rf"(?s)\\.|{CODE_SPAN}|(?P<comment><!--.*?-->|\{{/\*.*?\*/\}})|<(?P<url>https?://[^\s<>]++)>"
    r"|!?\[\[(?P<wiki>[^\[\]\n]++)\]\]|\[(?P<label>[^\[\]]++)\](?:\[(?P<name>[^\[\]]*+)\]|(?!\())"
    rf"|(?P<tag>{TAG.pattern})|(?P<attributes>{ATTRIBUTES.pattern})|(?P<sign>[<{{}}]|-->)"
    r"|(?P<stray>`++)"
)
# The end of a link whose address isn't plainly a web page's or a file's.
_ODD_LINK = re.compile(r"\\.|(\])\((?!https?://|mailto:|[^:&\\\s)]+[\s)])")
_CALC = re.compile(r"\s*calc:\s*")
_VOID = ("br", "hr", "img", "wbr")
# What a field's text may not start an element with, in any site builder.
_SIGNS = {"<": "&lt;", "{": "\\{", "}": "\\}", "-->": "--&gt;"}


@dataclass(frozen=True)
class Quoter:
    """What `PageContext.markdown` calls."""

    fences: Fences
    is_mdx: bool

    def __call__(self, written: str | Node, context: PageContext) -> str:
        text = written if isinstance(written, str) else written.prose()
        if not text or PLAIN_SENTENCE.fullmatch(text):
            return text
        source = Source(Path(f"<text shown in {context.path}>"), text)
        lines, problems = lines_of(source), Problems()
        if isinstance(written, Node):
            starts = [0, *(found.end() for found in re.finditer("\n", text))]
            places = (written.where_in(text, start) for start in starts)
            lines = [Line(where, line.text) for where, line in zip(places, lines, strict=True)]
        content, made = Content(Path()), ""
        with problems.collecting():
            parts = parse(lines, problems)
            mark_secrets(parts, problems)
            page = Page(context.path, source, context.game_folder, {}, parts, False)
            shown = Embedder({}, Targets(content, []), context.gm, problems, problems).shown(page)
            own = replace(context, problems=problems)
            made = _GitHubWriter(self, own, page, isinstance(written, MarkdownText)).written(shown)
        for found in problems:
            is_lost = found.where and found.where.source is source
            context.problems.add(relocated(found, content, context) if is_lost else found)
        return made


@dataclass(frozen=True)
class _GitHubWriter:
    quoter: Quoter
    context: PageContext
    page: Page
    # A catalogue may be a stranger's, so none of a field's text is taken for HTML.
    is_field: bool

    def written(self, parts: list[Part]) -> str:
        return markup.paragraphs(*map(self._part, parts))

    def _part(self, part: Part) -> str:
        inside = "" if part.kind == "list" else self.written(part.children)
        match part.kind:
            case "heading":
                # It would join the page's own outline.
                return f"**{said}**" if (said := self._inline(part.lines)) else ""
            case "hr":
                return "---"
            case "code" | "fence" | "open_fence":
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", part.text))])
                return f"{fence}{re.sub(r'[^a-z].*', '', part.head)}\n{part.text}\n{fence}"
            case "table":
                table = read_pipe_table(part, self.context.problems)
                header, *rows = (
                    [self._inline([Line(cell.where, cell.text)]) for cell in row]
                    for row in [table.header, *table.rows]
                )
                right = [n for n, rule in enumerate(table.alignments) if rule == "---:"]
                return markup.table(header, rows, right)
            case "list":
                return "\n".join(map(self._part, part.children))
            case "item" | "footnote":
                return markup.hanging(part.head, inside, 4 * (part.kind == "footnote"))
            case "admonition" | "tab":
                return markup.quoted(markup.paragraphs(self._title(part), inside))
            case "quote" | "definition":
                return markup.quoted(inside)
        return self._inline(part.lines)

    def _title(self, part: Part) -> str:
        found = ADMONITION.match(part.head)
        title = found[3] if found else part.head.removesuffix('"').partition('"')[2]
        if found and title is None:
            words = self.context.templates.words
            title = words("page.secret") if part.secret else found[2].split()[0].capitalize()
        return f"**{self._inline([Line(part.where, title)])}**" if title else ""

    def _inline(self, lines: list[Line]) -> str:
        text = "\n".join(line.text for line in lines)
        made = _INLINE.sub(lambda found: self._piece(found, lines), text).strip()
        if self.is_field:
            return _ODD_LINK.sub(lambda found: "\\" * bool(found[1]) + found[0], made)
        return made

    def _piece(self, found: re.Match[str], lines: list[Line]) -> str:
        is_strict = self.is_field or self.quoter.is_mdx
        if found["code"] and (mark := _CALC.match(found["code"])):
            start = place(lines, found.start("code") + mark.end())
            end = place(lines, found.end("code"))
            expression = found["code"][mark.end() :].rstrip()
            node = Node(expression, start.source, start.line, start.column, style="typed")
            node.end = (end.line, end.column)
            return self.quoter.fences.calc(node, self.context)
        if found["stray"]:
            # In a cell it would pair with a backtick of the next paragraph, and undo its code.
            return markup.text(found[0])
        if found["wiki"]:
            target, _, label = found["wiki"].replace("\\|", "|").partition("|")
            return markup.text(label or " › ".join(filter(None, target.split("#"))))
        if found["url"]:
            return f"[{markup.text(found['url'])}]({found['url']})"
        if found["label"]:
            label = _INLINE.sub(lambda inner: self._piece(inner, lines), found["label"])
            link = self.page.references.get(normalizeReference(found["name"] or found["label"]))
            if link and (self.context.gm or not link.secret):
                return f"[{label}]({re.sub(r'[ <>()]', _quoted, link.lines[0].text)})"
            return f"[{label}]" + (
                "" if found["name"] is None else f"[{markup.text(found['name'])}]"
            )
        if found["comment"] or found["attributes"] or found["tag"]:
            if self.is_field:
                return markup.text(found[0])
            return _tag(found[0], found.string) if found["tag"] else ""
        if found["sign"] and (is_strict or found[0] in ("<", "-->")):
            return _SIGNS[found[0]]
        return found[0]


def _quoted(found: re.Match[str]) -> str:
    return f"%{ord(found[0]):02X}"


def _tag(tag: str, text: str) -> str:
    """MDX wants each element closed, and a browser would hide one such as <your name>."""
    name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
    if name in _VOID:
        return f"{tag.removesuffix('>').removesuffix('/').rstrip()} />"
    is_element = f"</{name}>" in text.lower() or tag.endswith("/>") or name in block_names
    return tag if is_element else markup.text(tag)
