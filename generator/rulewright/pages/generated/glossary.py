"""A game's glossary as a page of the site."""

from rulewright.figures.text.glossary import glossary
from rulewright.pages.generated.page import GeneratedPage
from rulewright.renderers.html.terms import definition_html
from rulewright.renderers.page_context import PageContext


def glossary_page(context: PageContext) -> GeneratedPage | None:
    """Each term is a heading, which is what makes it a result of its own in search."""
    entries = [
        (term, definition_html(term, context))
        for term in glossary(context.game, context.templates.words)
    ]
    if not entries:
        return None
    markdown = context.templates.render("site/glossary.md", entries=entries)
    return GeneratedPage(context.path, context.templates.words("glossary.title"), markdown)
