"""What every figure on a page has: a caption, a stable link, and a template to fill."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from markupsafe import Markup

from rulewright.figures.block_keys import Keys, prose_of
from rulewright.figures.text.numbers import bound
from rulewright.pages.blocks.symbol_names import spoken
from rulewright.pages.context import PageContext
from rulewright.source.nodes import Node

_ID = re.compile(r"\w[\w-]*")
_LONGEST_ID = 60
# What would start a list, a heading, a rule or the like.
_BLOCK_START = re.compile(r"\d+[.)](\s|$)|[-+*:](\s|$)|[#>|]|([-*_=!?~`] *){3}|\[[^\]]*\]:")


@dataclass(frozen=True)
class FigureFrame:
    id: str
    title: str
    on_site: bool
    note: Markup
    # A word before the title that says what kind of figure this is.
    kicker: str = ""


def frame(
    keys: Keys, title: str, context: PageContext, kind: str, kicker: str = "", name: str = ""
) -> FigureFrame:
    """`title` serves where the block gives none, and then `name` is what its id is made from."""
    if "title" in keys:
        name = title = " ".join(prose_of(keys, "title").split())
    anchor = (
        _given_id(keys["id"], context)
        if "id" in keys
        else _free_id(f"{kind} {name or title}", context)
    )
    context.anchors.add(anchor)
    note = markdown(keys["note"], context) if "note" in keys else Markup()
    return FigureFrame(anchor, title, context.medium == "site", note, kicker)


def cut_off_remarks(cut_off: Fraction, context: PageContext) -> list[str]:
    words = context.templates.words
    return [words("figure.cut_off", chance=bound(cut_off, words))] if cut_off else []


def markdown(text: Node | str, context: PageContext) -> Markup:
    if not (text.prose() if isinstance(text, Node) else text):
        return Markup()
    return spoken(Markup(context.markdown(text)), context.templates.words)


def cell_markdown(text: Node | str, context: PageContext) -> Markup:
    """In a table, a single line such as "-" or "1. Run" is only text."""
    written = text.prose() if isinstance(text, Node) else text
    if "\n" not in written.strip() and _BLOCK_START.match(written):
        written = f"<span></span>{written}"
    return markdown(reworded(text, written) if isinstance(text, Node) else written, context)


def reworded(node: Node, text: str) -> Node:
    """Other text, whose problems are still reported at the node."""
    return Node(text, node.source, node.line, node.column, node.end, node.style)


def render(template: str, context: PageContext, /, **values: object) -> str:
    return context.templates.render(
        f"figures/{template}.html",
        markdown=partial(markdown, context=context),
        cell_markdown=partial(cell_markdown, context=context),
        **values,
    )


def _given_id(node: Node, context: PageContext) -> str:
    name = node.text()
    if not _ID.fullmatch(name) or len(name) > _LONGEST_ID:
        node.fail(f'"{name}" can\'t be an id', f"Use up to {_LONGEST_ID} letters, digits, - and _.")
    if name in context.anchors:
        node.fail(f'a heading or figure on this page already has the id "{name}"')
    return name


def _free_id(title: str, context: PageContext) -> str:
    name = stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_ID].rstrip("-")
    count = 1
    while name in context.anchors:
        count += 1
        name = f"{stem}-{count}"
    return name
