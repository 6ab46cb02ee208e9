"""Keeps a PDF's tags within PDF/UA, where WeasyPrint would follow the HTML out of it."""

import itertools

import pydyf
from weasyprint import Page

from rulewright.pdf.postprocess.objects import object_at

_ROW_GROUPS = ("/THead", "/TBody", "/TFoot")
# These tags may hold only the tags that are listed.
_CHILDREN = {
    "/L": {"/L", "/LI", "/Caption"},
    "/LI": {"/Lbl", "/LBody"},
    "/Table": {"/TR", "/Caption", *_ROW_GROUPS},
    "/TR": {"/TH", "/TD"},
    **{group: {"/TR"} for group in _ROW_GROUPS},
}
_NEVER_ALONE = set().union(*_CHILDREN.values()) - {"/L", "/Caption", "/Lbl"}


def drop_inner_links(page: Page) -> None:
    """Each element within a link gets a link of its own, which is not tagged as one."""
    page.links = [link for link in page.links if link[3].element_tag.partition(":")[0] == "a"]


def repair(pdf: pydyf.PDF) -> None:
    """A list or table that is styled out of its shape is tagged as a plain group."""
    # Each tag comes before those within it.
    tags = [object_at(pdf, pdf.catalog["StructTreeRoot"])]
    for tag in tags:
        if tag.get("S") == "/LI":
            _give_body(pdf, tag)
        tags += _children(pdf, tag)
    # A tag that loses its shape may cost the one around it its own, so the innermost go first.
    for tag in reversed(tags):
        allowed = _CHILDREN.get(tag.get("S"))
        if allowed and any(kid["S"] not in allowed for kid in _children(pdf, tag)):
            tag["S"] = "/Div"
    for tag in tags:
        for kid in _children(pdf, tag):
            if kid["S"] in _NEVER_ALONE - _CHILDREN.get(tag.get("S"), set()):
                kid["S"] = "/Div"


def _children(pdf: pydyf.PDF, tag: pydyf.Dictionary) -> list[pydyf.Dictionary]:
    held = (object_at(pdf, kid) for kid in tag["K"] if isinstance(kid, bytes))
    return [kid for kid in held if "S" in kid]


def _give_body(pdf: pydyf.PDF, item: pydyf.Dictionary) -> None:
    """WeasyPrint leaves an item's paragraphs, such as a footnote's, outside the item's body."""
    strays = {kid.reference for kid in _children(pdf, item) if kid["S"] not in _CHILDREN["/LI"]}
    kids, item["K"] = item["K"], pydyf.Array()
    for are_strays, run in itertools.groupby(kids, strays.__contains__):
        if not are_strays:
            item["K"].extend(run)
            continue
        place = {"Pg": item["Pg"], "P": item.reference, "K": pydyf.Array(run)}
        body = pydyf.Dictionary({"Type": "/StructElem", "S": "/LBody", **place})
        pdf.add_object(body)
        item["K"].append(body.reference)
        for kid in _children(pdf, body):
            kid["P"] = body.reference
