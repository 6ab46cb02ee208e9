"""Keeps a PDF's tags within PDF/UA, where WeasyPrint would follow the HTML out of it."""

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

    def children(tag: pydyf.Dictionary) -> list[pydyf.Dictionary]:
        held = (object_at(pdf, kid) for kid in tag["K"] if isinstance(kid, bytes))
        return [kid for kid in held if "S" in kid]

    waiting = [object_at(pdf, pdf.catalog["StructTreeRoot"])]
    while waiting:
        tag = waiting.pop()
        kids = children(tag)
        allowed = _CHILDREN.get(tag.get("S"), set())
        if allowed and any(kid["S"] not in allowed for kid in kids):
            tag["S"], allowed = "/Div", set()
        for kid in kids:
            if kid["S"] in _NEVER_ALONE - allowed:
                kid["S"] = "/Div"
        waiting += kids
