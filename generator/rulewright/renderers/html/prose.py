"""An author's Markdown inside a figure, as HTML."""

import html
import re

from markupsafe import Markup

from rulewright.figures.examples.story import Story
from rulewright.language.types import MarkdownText
from rulewright.markdown.escaping import literal
from rulewright.renderers.html.symbol_names import spoken
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.rewording import reworded, story_markdown
from rulewright.source.nodes import Node

# What would start a list, a heading, a rule or the like.
_BLOCK_START = re.compile(r"\d+[.)](\s|$)|[-+*:](\s|$)|[#>|]|([-*_=!?~`] *){3}|\[[^\]]*\]:")
_CALC_OR_HTML = re.compile(r"` *calc:[^`]*`|[<{]")
# Noncharacters, which take the place of what starts a tag or its attributes until the HTML is made.
_STAND_INS = {"<": "\ufdd2", "{": "\ufdd3"}
_ADDRESS = re.compile(r' (?:href|src)="([^"]*)"')
_RUNS_CODE = re.compile(r"(?:javascript|vbscript|data):", re.IGNORECASE)


def markdown(text: Node | str, context: PageContext) -> Markup:
    if isinstance(text, MarkdownText):
        return value_html(text, context)
    if not (text.prose() if isinstance(text, Node) else text):
        return Markup()
    return spoken(Markup(context.markdown(text)), context.templates.words)


def cell_markdown(text: Node | str, context: PageContext) -> Markup:
    """In a table, a single line such as "-" or "1. Run" is only text."""
    written = text.prose() if isinstance(text, Node) else text
    if "\n" not in written.strip() and _BLOCK_START.match(written):
        written = f"<span></span>{written}"
    return markdown(reworded(text, written) if isinstance(text, Node) else written, context)


def value_html(text: str, context: PageContext) -> Markup:
    """A field's shown value. A catalogue may be a stranger's, so none of it is taken for HTML."""
    if not isinstance(text, MarkdownText):
        return spoken(text, context.templates.words)
    # A lone dash means "none", and is no list.
    source = literal(text) if len(text.strip()) == 1 else _CALC_OR_HTML.sub(_disarmed, text)
    made = _ADDRESS.sub(_unless_code, str(markdown(str(source), context)))
    return Markup(made.replace(_STAND_INS["<"], "&lt;").replace(_STAND_INS["{"], "&#123;"))


def _disarmed(found: re.Match[str]) -> str:
    """A `calc:` needs its comparisons, and no tag starts with a space."""
    if found[0] in _STAND_INS:
        return _STAND_INS[found[0]]
    return re.sub(r"<(?![= ])", "< ", found[0]).replace("{", _STAND_INS["{"])


def _unless_code(attribute: re.Match[str]) -> str:
    address = re.sub(r"[\x00-\x20]", "", html.unescape(attribute[1]))
    return "" if _RUNS_CODE.match(address) else attribute[0]


def story(told: Story, context: PageContext) -> Markup:
    return markdown(story_markdown(told), context)


def secret_tag(context: PageContext) -> Markup:
    return Markup(context.templates.macro("figures/catalogue-parts.html", "secret")())
