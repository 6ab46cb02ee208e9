"""What must change in a page's HTML before it can be put on paper."""

from pathlib import PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element

_SVG = "{http://www.w3.org/2000/svg}"
# These do nothing on paper, or would change the whole document.
_DROPPED = {"script", "style", "link", "meta", "base", "title", "button", "select", "template"}
_EMBEDDED = {"iframe", "object", "embed", "video", "audio", "canvas", "textarea"}
_PROSE = {"sheet-prose", "sheet-reminder", "card-reminder", "card-words"}
HEADINGS = {f"h{level}" for level in range(1, 7)}
WEB = ("http://", "https://", "mailto:")
# In characters: a longer box may run over a page, or it would leave a large gap before it.
_SHORT = 900
_FEW_ROWS = 6


def for_paper(parent: Element) -> None:
    for element in list(parent):
        if not isinstance(element.tag, str) or _is_for_screens(element):
            remove(parent, element)
        elif element.tag == f"{_SVG}svg":
            _describe_drawing(element)
        else:
            _adapt(element)
            for_paper(element)


def for_handouts(main: Element) -> None:
    """The Markdown on sheets and cards. No page is there to link to, nor an outline to join."""
    for prose in (each for each in main.iter() if _PROSE.intersection(classes(each))):
        for element in prose.iter():
            if element.tag == "a" and not element.get("href", "").startswith(WEB):
                element.tag, element.attrib = "span", {}
            elif element.tag in HEADINGS:
                element.tag, element.attrib = "p", {"class": "sheet-lead"}
            elif element.tag == "img" or (element.tag == "input" and not element.get("name")):
                _adapt(element)


def remove(parent: Element, element: Element) -> None:
    """Keeps the text that follows the element."""
    add_text(parent, list(parent).index(element), element.tail)
    parent.remove(element)


def add_text(parent: Element, place: int, text: str | None) -> None:
    """Just before the child at this place."""
    if place:
        parent[place - 1].tail = (parent[place - 1].tail or "") + (text or "")
    else:
        parent.text = (parent.text or "") + (text or "")


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def add_class(element: Element, name: str) -> None:
    element.set("class", " ".join([*classes(element), name]))


def add_style(element: Element, style: str) -> None:
    """The element's own style still wins."""
    element.set("style", f"{style}; {element.get('style', '')}")


def _is_for_screens(element: Element) -> bool:
    if element.tag == "input":
        return element.get("type") != "checkbox"
    return element.tag in _DROPPED | _EMBEDDED or "headerlink" in classes(element)


def _adapt(element: Element) -> None:
    if element.tag == "input":
        element.tag, element.text = "span", "☑" if "checked" in element.attrib else "☐"
    elif element.tag == "img":
        _adapt_picture(element)
    elif {"rw-left", "rw-right"} & {*classes(element)} and "rw-picture" in classes(element):
        _adapt_float(element)
    elif element.tag == "details":
        element.tag = "div"
        add_class(element, "admonition")
    elif element.tag == "summary":
        element.tag = "p"
        add_class(element, "admonition-title")
    elif element.tag in ("main", "nav", "form"):
        element.tag = "div"
    elif element.tag == "pre" and len(element) and not "".join(element[0].itertext()):
        # After the highlighter's empty span, WeasyPrint wouldn't break a long first word.
        remove(element, element[0])
    elif "tabbed-set" in classes(element):
        _unfold_tabs(element)
    is_box = (
        element.tag in ("blockquote", "pre")
        or _has_few_rows(element)
        or "admonition" in classes(element)
    )
    if is_box and len(" ".join("".join(element.itertext()).split())) < _SHORT:
        add_class(element, "rw-short")


def _has_few_rows(element: Element) -> bool:
    return element.tag == "table" and len(element.findall(".//tr")) <= _FEW_ROWS


def _adapt_picture(picture: Element) -> None:
    if not picture.get("alt", "").strip():
        picture.set("alt", PurePosixPath(unquote(picture.get("src", ""))[-80:]).stem or "–")
    # As on the site, a picture keeps its shape.
    picture.attrib.pop("height", None)


def _adapt_float(floating: Element) -> None:
    picture = floating.find("img[@width]")
    if picture is not None and picture.attrib["width"].isdecimal():
        add_style(floating, f"width: {picture.attrib['width']}px; max-width: 60%")
    # WeasyPrint would divide a float from its caption, but never a line.
    whole = Element("span", {"class": "rw-whole"})
    whole[:], floating[:] = list(floating), [whole]


def _describe_drawing(drawing: Element) -> None:
    if drawing.find(f"{_SVG}title") is None:
        drawing.insert(0, Element(f"{_SVG}title"))
        drawing[0].text = drawing.get("aria-label", "–")


def _unfold_tabs(tabs: Element) -> None:
    """Each tab follows the last, under its label."""
    labels = tabs.findall("./div[@class='tabbed-labels']/label")
    blocks = tabs.findall("./div[@class='tabbed-content']/div")
    if blocks:
        for label, block in zip(labels, blocks, strict=False):
            label.tag, label.attrib = "p", {"class": "rw-tab-label"}
            label.tail, block.text = block.text, None
            block.insert(0, label)
        tabs[:] = blocks
