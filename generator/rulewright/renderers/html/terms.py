"""A glossary's definitions as HTML, each with a link to its rule."""

import re
from collections.abc import Callable

from markupsafe import Markup

from rulewright.figures.text.glossary import GlossaryTerm, TermSource
from rulewright.renderers.page_context import PageContext

_SOURCE_MARK = re.compile(r'<p data-rw-source="([^"]*)"></p>')


def definition_html(term: GlossaryTerm, context: PageContext) -> Markup:
    """It ends in a mark, since its rule is known only once every page is drafted."""
    mark = Markup(' <p data-rw-source="{}"></p>').format(term.anchor)
    return Markup(context.markdown(term.source)) + mark


def with_sources(
    text: str,
    sources: Callable[[str], TermSource | None],
    href: Callable[[TermSource], str],
    context: PageContext,
) -> str:
    """`sources` takes a term's anchor, and `href` gives a whole attribute."""

    def link(mark: re.Match[str]) -> str:
        if not (source := sources(mark[1])):
            return ""
        template = "figures/term-source.html"
        return context.templates.render(template, source=source, href=Markup(href(source))).strip()

    return _SOURCE_MARK.sub(link, text)
