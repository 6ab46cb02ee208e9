"""An author's words inside a figure, as Markdown."""

from rulewright.figures.examples.story import Story, Verbatim
from rulewright.language.types import MarkdownText
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain.markup import bold, italic, led, text
from rulewright.renderers.rewording import reworded


def story(told: Story | None, context: PageContext) -> str:
    if not told:
        return ""
    written = "".join(text(part) if isinstance(part, Verbatim) else part for part in told.parts)
    return context.markdown(reworded(told.node, written))


def value(shown: str, context: PageContext) -> str:
    """A field's shown value. A lone dash means "none", and is no list."""
    is_markdown = isinstance(shown, MarkdownText) and len(shown.strip()) > 1
    return context.markdown(shown) if is_markdown else text(shown)


def labelled(label: str, markdown: str, context: PageContext) -> str:
    if not (label and markdown):
        return bold(label) or markdown
    # A label that ends in a mark of its own needs no colon.
    lead = context.templates.words("figure.pair", name=label, value="")
    return led(bold(label if label[-1] in ".:!?" else lead), markdown)


def secret_tag(is_secret: bool, context: PageContext) -> str:
    return f" ({italic(context.templates.words('campaign.secret'))})" if is_secret else ""
