"""The id that links to a figure use, which is the same in every output."""

import re

from rulewright.blocks.block import Caption
from rulewright.renderers.page_context import PageContext
from rulewright.source.nodes import Node

_ID = re.compile(r"\w[\w-]*")
_LONGEST_ID = 60


def take_id(caption: Caption, context: PageContext) -> str:
    """The author's, or else one that is free. It joins the page's anchors."""
    anchor = _given_id(caption.id, context) if caption.id else _free_id(caption.name, context)
    context.anchors.add(anchor)
    return anchor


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
