"""Whether Markdown, once it is HTML, leaves the elements around it as they were."""

import re

import tinyhtml5  # type: ignore[import-untyped]

from rulewright.markdown.dialect import fragment_html

_PROBE = "rw-probe"


def is_contained(markdown: str) -> bool:
    """Python-Markdown has its own HTML parser, which doesn't always agree with a browser's."""
    # They differ only if a tag in mid-line has the name of an element that holds Markdown.
    holders = "|".join(set(re.findall(r"<(\w+)\s(?:[^<>]*\s)?(?:markdown\b|/>)", markdown)))
    if not (holders and re.search(rf"(?i)[^\n]</?(?:{holders})\b", markdown)):
        return True
    html = fragment_html(markdown)
    # An end tag too many would end one of these.
    around = ("article", "section", "div")
    opening = "".join(f"<{name}>" for name in around)
    tree = tinyhtml5.parse(f"{opening}{html}<{_PROBE}>", namespace_html_elements=False)
    return tree.find("/".join(["body", *around, _PROBE])) is not None


def set_apart(tag: str) -> str:
    """A tag that Python-Markdown passes on without looking for its partner.

    It takes `<div/>` for a whole element, where a browser takes it for the start of one.
    """
    if tag[1] != "/":
        tag = re.sub(r"""\smarkdown\b(?:\s*=\s*(?:"[^"]*"|'[^']*'|\w+))?""", "", tag[:-1]) + " />"
    return f"\n\n{tag}\n\n"
