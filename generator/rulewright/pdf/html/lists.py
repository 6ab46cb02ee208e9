"""Numbering lists as a browser does."""

import re
from xml.etree.ElementTree import Element

from rulewright.pdf.html import markup

# A browser reads as far as the digits go.
_INTEGER = re.compile(r"\s*([+-]?[0-9]{1,10})")


def number(root: Element) -> None:
    """Gives a number to each item that doesn't simply follow, since WeasyPrint can't count down."""
    for holder in root.iter("ol"):
        items = holder.findall("li")
        step = -1 if "reversed" in holder.attrib else 1
        last, following = 0, _take(holder, "start", len(items) if step < 0 else 1)
        for item in items:
            count = _take(item, "value", following)
            if count != last + 1:
                markup.add_style(item, f"counter-increment: none; counter-set: list-item {count}")
            last, following = count, count + step


def _take(element: Element, attribute: str, otherwise: int) -> int:
    found = _INTEGER.match(element.attrib.pop(attribute, ""))
    return int(found[1]) if found else otherwise
