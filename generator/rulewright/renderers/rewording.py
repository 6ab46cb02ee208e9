"""Markdown that is made from an author's, and keeps its place in their file."""

from rulewright.figures.examples.story import Story, Verbatim
from rulewright.markdown.escaping import literal
from rulewright.source.nodes import Node


def story_markdown(told: Story) -> Node:
    text = "".join(literal(p) if isinstance(p, Verbatim) else p for p in told.parts)
    return reworded(told.node, text)


def reworded(node: Node, text: str) -> Node:
    """Other text, whose problems are still reported at the node."""
    return Node(text, node.source, node.line, node.column, node.end, node.style)
