"""Any HTML as valid XHTML. A browser forgives a stray tag, but an e-reader or a shop won't."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

import tinycss2

from rulewright.markdown.html.tags import names
from rulewright.pdf.html.markup import add_class, add_style, add_text, remove

HEADINGS = names("h1 h2 h3 h4 h5 h6")
SVG = "http://www.w3.org/2000/svg"
_FOREIGN = (SVG, "http://www.w3.org/1998/Math/MathML")
_XLINK = "http://www.w3.org/1999/xlink"

_INLINE = names("""
    a abbr b bdi br cite code del em i img ins kbd mark q rp rt ruby s samp small span strong sub
    sup u var wbr
""")
# Blocks that hold only what is inline.
_LINES = HEADINGS | names("p pre")
_BLOCKS = _LINES | names("""
    aside blockquote caption dd div dl dt figcaption figure hr li ol section table tbody td tfoot
    th thead tr ul
""")
_AS_DIV = names("""
    address article center dialog fieldset footer form header hgroup legend main marquee nav search
""")
_RENAMED = {"strike": "s", "tt": "code", "dfn": "i", "menu": "ul", "dir": "ul", "xmp": "pre"}
_PARENTS = {
    "li": names("ol ul"),
    "dt": names("dl"),
    "dd": names("dl"),
    "figcaption": names("figure"),
    "rt": names("ruby"),
    "rp": names("ruby"),
}
_UNSEEN = names("area col colgroup datalist map noembed noframes param source track")
_NOT_DRAWN = names("script foreignObject metadata annotation-xml")
_ANY, _WHOLE, _SPAN = r"(?s).*", r"-?\d{1,9}", r"[1-9]\d{0,2}"
# The attributes that are kept, and what each may hold. One for a single element is under its name.
_ATTRIBUTES = {
    "id": _ANY,
    "class": _ANY,
    "title": _ANY,
    "style": _ANY,
    "lang": "[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*",
    "dir": "ltr|rtl|auto",
    "span role": "img",
    "span aria-label": _ANY,
    "a href": _ANY,
    "img src": _ANY,
    "img alt": _ANY,
    "img width": r"\d{1,5}",
    "ol start": _WHOLE,
    "ol type": "[1aAiI]",
    "ol reversed": "|reversed",
    "th scope": "row|col|rowgroup|colgroup",
    **{f"{cell} {way}span": _SPAN for cell in ("td", "th") for way in ("col", "row")},
}
# These break a page that reflows, or are forbidden in an EPUB.
_BARRED_STYLES = names("position direction unicode-bidi")
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_XML_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]*")
_INSIDE = re.compile(r"#|data:image/")


def make_valid(
    parent: Element, *, is_inline: bool = False, within: frozenset[str] = names("")
) -> None:
    """`is_inline` if the parent may hold no blocks. `within` has the tags of all that is around."""
    within |= {parent.tag}
    for element in list(parent):
        if element.tag in _UNSEEN or "hidden" in element.attrib:
            remove(parent, element)
        elif element.tag.startswith("{"):
            make_standalone(element)
        else:
            _rename(element, parent, is_inline, within)
            _keep_known_attributes(element)
            holds_inline = element.tag in _LINES or element.tag in _INLINE - {"a"}
            make_valid(element, is_inline=is_inline or holds_inline, within=within)
            _order_children(element)


def make_standalone(top: Element) -> None:
    """A drawing or a formula, with no script, no editor's notes and nothing from another file."""
    space = top.tag[1:].partition("}")[0]
    for parent in list(top.iter()):
        for child in list(parent):
            own, _, name = str(child.tag)[1:].partition("}")
            address = child.get("href") or child.get(f"{{{_XLINK}}}href") or "#"
            is_borrowed = name != "a" and not _INSIDE.match(address)
            if own != space or name in _NOT_DRAWN or is_borrowed or not _XML_NAME.fullmatch(name):
                remove(parent, child)
    for element in top.iter():
        element.tag = element.tag.partition("}")[2]
        if element.tag == "a":
            element.tag, element.attrib = "g", {}
        element.attrib = dict(_foreign_attributes(element))
    top.set("xmlns", space if space in _FOREIGN else SVG)
    if any("xlink:href" in element.attrib for element in top.iter()):
        top.set("xmlns:xlink", _XLINK)


def written(element: Element) -> str:
    """Only what has no end tag in HTML closes itself, since some readers parse XHTML as HTML."""
    text = tostring(element, encoding="unicode", short_empty_elements=False)
    return xml_text(re.sub(r"></(?:br|hr|img|wbr)>", "/>", text))


def xml_text(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _foreign_attributes(element: Element) -> Iterator[tuple[str, str]]:
    for name, value in element.attrib.items():
        if name in ("href", f"{{{_XLINK}}}href"):
            yield "xlink:href", value
        elif _XML_NAME.fullmatch(name) and not name.startswith(("on", "data-", "xmlns")):
            yield name, value


def _rename(element: Element, parent: Element, is_inline: bool, within: frozenset[str]) -> None:
    """What is unknown or out of place becomes a `div` or a `span`, so that its words stay."""
    tag = _RENAMED.get(element.tag, "div" if element.tag in _AS_DIV else element.tag)
    if element.tag == "center":
        element.set("align", "center")
    if tag == "a" and (name := element.get("name")):
        element.attrib.setdefault("id", name)
    is_stray = tag in _PARENTS and parent.tag not in _PARENTS[tag]
    is_outline = tag in HEADINGS | {"section", "aside"} and within & {"th", "dt"}
    if is_stray or is_outline or tag not in _INLINE | _BLOCKS or (tag == "a" and "a" in within):
        tag = "div" if tag in _BLOCKS else "span"
    if is_inline and tag in _BLOCKS:
        tag = "span"
        add_class(element, "rw-block")
    elif not is_inline and tag in _INLINE - {"a"} and _holds_blocks(element):
        add_class(element, f"rw-was-{tag}")
        tag = "div"
    element.tag = tag


def _holds_blocks(element: Element) -> bool:
    return any(inner.tag in _BLOCKS or inner.tag in _AS_DIV for inner in element.iter())


def _keep_known_attributes(element: Element) -> None:
    side = element.get("align", "").lower()
    if element.tag == "img" and side in ("left", "right"):
        add_class(element, f"rw-{side}")
    elif element.tag != "img" and side in ("left", "right", "center"):
        add_style(element, f"text-align: {side}")
    if element.tag == "img" and re.fullmatch(r"\d+%", element.get("width", "")):
        add_style(element, f"width: {element.get('width')}")
    if "style" in element.attrib:
        element.set("style", _own_style(element.attrib["style"]))
    element.attrib = {
        name: value
        for name, value in element.attrib.items()
        if (pattern := _ATTRIBUTES.get(name) or _ATTRIBUTES.get(f"{element.tag} {name}"))
        if re.fullmatch(pattern, value) and (value or name in ("alt", "reversed"))
    }


def _own_style(style: str) -> str:
    """Without what needs another file, or the site's style sheet."""
    kept = (
        f"{each.lower_name}: {value}"
        for each in tinycss2.parse_blocks_contents(style, skip_comments=True)
        if each.type == "declaration" and _XML_NAME.fullmatch(each.name)
        if each.lower_name not in _BARRED_STYLES
        if (value := tinycss2.serialize(each.value).strip())
        if not re.search(r"(?i)url\(|var\(|[{}]", value)
    )
    return "; ".join(kept)


def _order_children(element: Element) -> None:
    tags = [child.tag for child in element]
    if element.tag in ("ol", "ul"):
        _wrap_strays(element)
    elif element.tag == "dl":
        has_text = any((text or "").strip() for text in (element.text, *(c.tail for c in element)))
        if has_text or not re.fullmatch(r"(?:(?:dt)++(?:dd)++)*", "".join(tags)):
            for each in (element, *(child for child in element if child.tag in ("dt", "dd"))):
                each.tag = "div"
    elif element.tag == "figure":
        _keep_one_caption(element)
    elif element.tag == "table":
        for extra in (*element.findall("thead")[1:], *element.findall("tfoot")[1:]):
            extra.tag = "tbody"
        places = {"caption": 0, "thead": 1, "tfoot": 3}
        extras = element.findall("caption")[1:]
        kept = (child for child in element if child not in extras)
        element[:] = sorted(kept, key=lambda child: places.get(child.tag, 2))
    elif element.tag == "ruby" and "rt" not in tags:
        for each in (element, *element.findall("rp")):
            each.tag = "span"


def _keep_one_caption(figure: Element) -> None:
    """It must come first or last."""
    captions = figure.findall("figcaption")
    for caption in captions:
        is_first = caption is figure[0] and not (figure.text or "").strip()
        is_last = caption is figure[-1] and not (caption.tail or "").strip()
        if caption is not captions[0] or not (is_first or is_last):
            caption.tag = "div"


def _wrap_strays(items: Element) -> None:
    """What stands between a list's items goes into the item before it."""
    children, opening = list(items), Element("li", {"class": "rw-unmarked"})
    opening.text, items.text, items[:] = items.text, None, [opening]
    for child in children:
        if child.tag == "li":
            items.append(child)
            add_text(child, len(child), (child.tail or "").strip())
            child.tail = "\n"
        else:
            items[-1].append(child)
    if not len(opening) and not (opening.text or "").strip():
        items.remove(opening)
