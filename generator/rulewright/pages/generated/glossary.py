"""A game's glossary on the site: a page of its own, and definitions for the terms a page uses."""

from markupsafe import Markup

from rulewright.figures.text.glossary import glossary, mentions
from rulewright.pages.context import GeneratedPage, PageContext


def glossary_page(context: PageContext) -> GeneratedPage | None:
    """Each term is a heading, which is what makes it a result of its own in search."""
    entries = [(term, Markup(context.markdown(term.source))) for term in glossary(context.game)]
    if not entries:
        return None
    markdown = context.templates.render("site/glossary.md", entries=entries)
    return GeneratedPage(context.path, context.templates.words("glossary.title"), markdown)


def page_terms(markdown: str, context: PageContext) -> str:
    """The unseen element from which glossary.js defines terms; empty if the page uses none."""
    used = [term for term in glossary(context.game) if mentions(term.pattern, markdown)]
    if not used:
        return ""
    used.sort(key=lambda term: -len(term.name))
    entries = [(term, Markup(context.markdown(term.source))) for term in used]
    return context.templates.render("site/terms.html", entries=entries)
