"""A tree of parts into the Markdown that Python-Markdown reads as its author meant it."""

import html
import re
import textwrap
from dataclasses import dataclass, field, replace
from itertools import pairwise

from markdown.util import BLOCK_LEVEL_ELEMENTS

from rulewright.blocks.registry import BLOCKS
from rulewright.figures.text.labels import secret_title
from rulewright.markdown.escaping import CODE_SPAN, TAG, inert, literal
from rulewright.markdown.headings import heading_text
from rulewright.markdown.html.balancing import Piece, balanced, balanced_line
from rulewright.markdown.html.containment import is_contained
from rulewright.markdown.reading.grammar import ADMONITION
from rulewright.markdown.tree import Line, Part, walk
from rulewright.pages.fences import Fences, in_game, is_block, is_foreign, refuse_misspelt
from rulewright.pages.inline import Inline
from rulewright.pages.pipe_tables import Cell, read_pipe_table
from rulewright.renderers.page_context import PageContext
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, fail

_OBSIDIANS_OWN = ("query", "base", "dataview", "dataviewjs")
# GitHub and Obsidian draw these.
_UNDRAWN = {"mermaid": "a Mermaid diagram", "math": "a formula", "$$": "a formula"}
_FORMULA = re.compile(r"(?s)\$\$[^$].*\$\$")
_NEVER_MARKDOWN = ("hr", "pre", "script", "style", "textarea")
# What is left of Jekyll's folded contents list, for which the site has its own.
_EMPTY_DETAILS = re.compile(r"(?m)^<details\b[^>]*>\n\n<summary>[^<]*</summary>\s*</details>")
_CALC_IN_HTML = re.compile(rf"(?s)<(pre|code|script|style)\b.*?</\1>|<!--.*?-->|{CODE_SPAN}")


@dataclass
class Writer:
    context: PageContext
    inline: Inline
    # None for the text of a story or an outcome, which holds no figures of its own.
    fences: Fences | None
    prose: Problems
    # Whether what it writes will be indented, where Markdown reads between HTML's tags.
    nested: bool = False
    # The raw elements that are open, which the parts now being written are inside.
    open_tags: list[str] = field(default_factory=list)

    def written(self, parts: list[Part], *, tight: bool = False) -> str:
        pieces = [self._piece(part) for part in parts]
        text = self._joined(parts, balanced(pieces, self.inline.warnings), tight)
        opening = next((piece for piece in pieces if piece.is_html), None)
        if opening and not self.nested and not is_contained(text):
            text = self._joined(parts, balanced(pieces, self.inline.warnings, apart=True), tight)
            if not is_contained(text):
                message = "the HTML from here on may disturb what follows it"
                fix = "Put each tag that holds Markdown on a line of its own, between blank lines."
                self.inline.warnings.warn(opening.where, message, fix)
        return text

    def _joined(self, parts: list[Part], balanced_texts: list[str], tight: bool) -> str:
        *texts, end_tags = balanced_texts
        text = ""
        for part, own in zip(parts, texts, strict=True):
            if own:
                is_close = tight or (part.kind == "definition" and part.joined)
                text += ("\n" if is_close else "\n\n") * bool(text) + self._decorated(part, own)
        text += f"\n\n{end_tags}" * bool(end_tags)
        return _EMPTY_DETAILS.sub("", text) if "</details>" in text else text

    def _piece(self, part: Part) -> Piece:
        outer, self.inline.secret = self.inline.secret, self.inline.secret or part.secret
        made: Piece | str = getattr(self, f"_{part.kind}")(part)
        self.inline.secret = outer
        return made if isinstance(made, Piece) else Piece(made, part.where, is_finished=True)

    def _decorated(self, part: Part, text: str) -> str:
        if part.kind == "heading":
            return text
        mark = f'<span id="{part.anchor}"></span>' if part.anchor else ""
        attributes = f"{{:{part.attributes} }}" if part.attributes else ""
        if part.kind in ("paragraph", "callout"):
            return f"{text}{mark}\n{attributes}".rstrip()
        if part.attributes and not self.nested and not text.startswith("<summary"):
            text = f'<div {_html_attributes(part.attributes)} markdown="1">\n\n{text}\n\n</div>'
        return f"{mark}\n\n{text}" if mark else text

    def _inside(self, parts: list[Part], *, tight: bool = False) -> str:
        return replace(self, nested=True, open_tags=[]).written(parts, tight=tight)

    def _paragraph(self, part: Part) -> Piece:
        text = self.inline.converted(part.lines)
        if _FORMULA.fullmatch(text):
            self._warn_if_undrawn("$$", part.where)
        # These would start a heading or a rule in Python-Markdown, but are text everywhere else.
        text = re.sub(r"(?m)^[ \t]*+(?:(?=[#>]|-+ *$)|(?P<plain>))", _line_start, text)
        return Piece(text, part.where)

    _callout = _paragraph

    def _verbatim(self, part: Part) -> str:
        first, *options = part.text.split("\n")
        return "\n".join([balanced_line(first, part.where, self.inline.warnings), *options])

    def _heading(self, part: Part) -> str:
        self.context.heading_level = part.level
        text = self.inline.closed(part.lines).replace("\n", " ").strip()
        text = re.sub(r"(?<!\\)#$", r"\\#", text) or "&#32;"
        return f"{'#' * part.level} {text}" + (
            f" {{:{part.attributes} }}" if part.attributes else ""
        )

    def _hr(self, part: Part) -> str:
        return "***"

    def _code(self, part: Part) -> Piece | str:
        if self.open_tags and part.text.lstrip().startswith("<"):
            return self._html(part)
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", part.text))])
        # Python-Markdown takes a fence for text unless it knows all that follows the language.
        known = re.fullmatch(r"""[\w#.+-]*(\s*\{.*\}|(\s+\w+=("[^"]*"|'[^']*'))*)""", part.head)
        info = part.head if known else re.split(r"[^\w#.+-]", part.head)[0]
        return f"{fence}{info}\n{part.text}\n{fence}"

    def _fence(self, part: Part) -> Piece | str:
        if not is_block(part, self.context):
            refuse_misspelt(part, self.context)
            if part.head in _OBSIDIANS_OWN:
                message = f"only Obsidian can fill in a {part.head} block, so it is shown as code"
                self.inline.warnings.warn(
                    part.where, message, "To hide it, put it between %% marks."
                )
            self._warn_if_undrawn(part.head.lower().partition(" ")[0], part.where)
            return self._code(part)
        if is_foreign(part):
            subject = " or ".join(f'"{key}"' for key in BLOCKS[part.head].subject_keys)
            fix = "If it is another plugin's, call it text, or it stays code under --lenient."
            self.prose.error(part.where, f"this {part.head} block has no {subject}", fix)
            return self._code(part)
        if not self.fences:
            fail(part.where, "a block can't stand inside this text", "Move it to a page.")
        return self._figure(self.fences.block(part, self.context), part.where)

    def _warn_if_undrawn(self, kind: str, where: Location) -> None:
        if kind in _UNDRAWN and not (self.fences and kind in self.fences.drawn):
            message = f"{_UNDRAWN[kind]} is not drawn, so it is shown as it is typed"
            self.inline.warnings.warn(where, message, "Save it as a picture, and show that.")

    def _open_fence(self, part: Part) -> Piece | str:
        problems = self.context.problems if is_block(part, self.context) else self.prose
        problems.error(part.where, "this block is never closed", "End it with a line of ```.")
        return self._code(part)

    def _figure(self, text: str, where: Location) -> str:
        if not self.context.renderer.writes_html:
            return self.inline.converted([Line(where, line) for line in text.strip().split("\n")])
        text = self.inline.html(text.strip(), where)
        if self.nested:
            return inert(text)
        return text if "<pre" in text else re.sub(r"\n\s*", "\n", text)

    def _html(self, part: Part) -> Piece:
        def calc(found: re.Match[str]) -> str:
            if not (found["code"] or "").lstrip().startswith("calc:"):
                return found[0]
            line = part.lines[text.count("\n", 0, found.start())]
            return self.inline.converted([Line(line.start, found[0])])

        text = textwrap.dedent(part.text).strip()
        tags = [tag for tag in TAG.finditer(text) if tag[2].lower() in BLOCK_LEVEL_ELEMENTS]
        if not (tags or text.startswith("<!")):
            return self._paragraph(part)
        self._note_open_tags(tags)
        if self.nested or not (text.startswith("<!--") and text.endswith("-->")):
            text = self.inline.html(_CALC_IN_HTML.sub(calc, text), part.where)
        if self.nested and "<pre" not in text:
            text = re.sub(r"\n\s*", " ", text)
        return Piece(text, part.where, is_markdown=self.nested, is_html=True)

    def _note_open_tags(self, tags: list[re.Match[str]]) -> None:
        for tag in tags:
            name = tag[2].lower()
            if name in _NEVER_MARKDOWN or tag[0].endswith("/>"):
                continue
            if not tag[1]:
                self.open_tags.append(name)
            elif name in self.open_tags:
                del self.open_tags[len(self.open_tags) - 1 - self.open_tags[::-1].index(name) :]

    def _table(self, part: Part) -> str:
        table = read_pipe_table(part, self.prose)
        if self.fences and (figure := self.fences.dice_table(table, self.context, self.prose)):
            return self._figure(figure, part.where)

        def row(cells: list[Cell]) -> list[str]:
            return [self.inline.closed([Line(cell.where, cell.text)]) for cell in cells]

        rows = [row(table.header), table.alignments, *map(row, table.rows)]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)

    def _quote(self, part: Part) -> str:
        lines = self._inside(part.children).split("\n")
        return "\n".join(f"> {line}" if line else ">" for line in lines)

    def _list(self, part: Part) -> str:
        tight = _is_tight(part)
        items = []
        for item in part.children:
            outer, self.inline.secret = self.inline.secret, self.inline.secret or item.secret
            items.append(_hanging(item.head, item, self._inside(item.children, tight=tight)))
            self.inline.secret = outer
        return ("\n" if tight else "\n\n").join(items)

    def _footnote(self, part: Part) -> str:
        return _hanging(part.head, part, self._inside(part.children))

    def _definition(self, part: Part) -> str:
        return _hanging(":  ", part, self._inside(part.children))

    def _admonition(self, part: Part) -> str:
        found = ADMONITION.match(part.head)
        assert found
        marker, kinds, title = found[1], found[2].lower(), found[3]
        if title:
            title = self.inline.closed([Line(part.where, title)])
        if "secret" in kinds.split():
            label = str(literal(part.secret_label or self.context.templates.words("page.secret")))
            title = f"{title} · {label}" if title else label
            self._list_as_secret(part.children)
        head = f"{marker} {kinds}" + ("" if title is None else f' "{title}"')
        return f"{head}\n\n{_indented(self._inside(part.children))}".rstrip()

    def _list_as_secret(self, parts: list[Part]) -> None:
        """The page's list of contents shows a heading without the box around it."""
        for heading in walk(parts):
            if heading.kind == "heading" and "data-toc-label" not in heading.attributes:
                label = secret_title(heading_text(heading), True, self.context.templates.words)
                heading.attributes += f' data-toc-label="{literal(label)}"'

    def _tab(self, part: Part) -> str:
        marker, _, title = part.head.removesuffix('"').partition('"')
        head = f'{marker}"{self.inline.closed([Line(part.where, title)])}"'
        return f"{head}\n\n{_indented(self._inside(part.children))}".rstrip()

    def _embed(self, part: Part) -> str:
        page, fences = part.page, self.fences
        assert page and fences
        context = in_game(self.context, page.game_folder)
        inline = replace(
            self.inline,
            origin=page.path,
            references=page.references,
            calc=lambda node: fences.calc(node, context),
        )
        return replace(self, context=context, inline=inline, open_tags=[]).written(part.children)


def _line_start(found: re.Match[str]) -> str:
    return "" if found["plain"] is not None else "\\"


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" if line else "" for line in text.split("\n"))


def _hanging(marker: str, part: Part, text: str) -> str:
    if part.children and part.children[0].kind == "paragraph":
        return f"{marker} {_indented(text).lstrip()}"
    # Only a paragraph can start on the marker's line, and an item can't be empty.
    return f"{marker} <span></span>\n\n{_indented(text)}".rstrip()


def _is_tight(part: Part) -> bool:
    """Python-Markdown sets a list close only if there is no blank line in all of it."""
    for item in part.children:
        kinds = [child.kind for child in item.children]
        if kinds[:1] != ["paragraph"] or kinds[1:] not in ([], ["list"]):
            return False
        if any(child.kind == "list" and not _is_tight(child) for child in item.children):
            return False
    return all(item.joined for _, item in pairwise(part.children))


def _html_attributes(attributes: str) -> str:
    pairs = re.findall(r"""([.#]|[\w-]+=)("[^"]*"|'[^']*'|\S+)""", attributes)
    classes = " ".join(value for key, value in pairs if key == ".")
    others = [
        ("id=" if key == "#" else key, value.strip("\"'")) for key, value in pairs if key != "."
    ]
    named = [("class=", classes)] * bool(classes) + others
    return " ".join(f'{key}"{html.escape(value)}"' for key, value in named)
