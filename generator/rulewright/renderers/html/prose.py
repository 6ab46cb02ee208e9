"""An author's Markdown inside a figure, as HTML."""

import re

from markupsafe import Markup

from rulewright.figures.examples.story import Story
from rulewright.renderers.html.symbol_names import spoken
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.rewording import reworded, story_markdown
from rulewright.source.nodes import Node

# What would start a list, a heading, a rule or the like.
_BLOCK_START = re.compile(r"\d+[.)](\s|$)|[-+*:](\s|$)|[#>|]|([-*_=!?~`] *){3}|\[[^\]]*\]:")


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


def story(told: Story, context: PageContext) -> Markup:
    return markdown(story_markdown(told), context)
