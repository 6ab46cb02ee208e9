"""How a page's HTML says that something is secret, so that a search result can say so too."""

from lxml.html import HtmlElement

TAGS = frozenset({"rw-gm-only", "rw-secret-tag"})


def is_tag(element: HtmlElement) -> bool:
    return not TAGS.isdisjoint(element.classes)


def has_mark(element: HtmlElement) -> bool:
    return any(is_tag(each) or is_box(each) for each in element.iter("*"))


def is_box(element: HtmlElement) -> bool:
    classes = element.classes
    return "secret" in classes and (element.tag == "details" or "admonition" in classes)


def marks_section(element: HtmlElement) -> bool:
    """A secret page has an empty box under its title, and a campaign's heading a tagged byline."""
    if is_box(element):
        return len(element) == 1 and not (element[0].tail or "").strip()
    return "rw-byline" in element.classes and has_mark(element)
