"""Lists and tables keep the shapes that PDF/UA-1 allows them, in its section 7.2."""

import pydyf

from helpers import project
from pdf.paper import printed, tags
from rulewright.pdf.postprocess.tags import repair

PAGE = """
# Lantern

Trim the wick.[^1]

1. A loose item.

    Its second paragraph.

2. Another.

[^1]: With scissors.
"""


def test_a_footnote_and_a_loose_list_stay_lists(tmp_path):
    book = printed(project(tmp_path, {"content/rules.yaml": "", "content/index.md": PAGE}), "book")
    pairs = [(holder.get("/S"), tag["/S"]) for holder, tag in tags(book)]
    assert {kid for holder, kid in pairs if holder == "/L"} == {"/LI"}
    assert {kid for holder, kid in pairs if holder == "/LI"} <= {"/Lbl", "/LBody"}
    assert {holder for holder, kid in pairs if kid == "/LBody"} == {"/LI"}
    assert pairs.count(("/LBody", "/P")) >= 4
    assert all(tag.raw_get("/P") == holder.indirect_reference for holder, tag in tags(book))


def test_a_row_that_loses_its_shape_takes_its_table_with_it():
    pdf = pydyf.PDF()

    def tag(name, *kids):
        made = pydyf.Dictionary({"S": name, "K": pydyf.Array(kid.reference for kid in kids)})
        pdf.add_object(made)
        return made

    sound = tag("/Table", tag("/TR", tag("/TD")))
    cell = tag("/TD")
    row, other = tag("/TR", tag("/P")), tag("/TR", cell)
    body = tag("/TBody", row, other)
    table = tag("/Table", body)
    pdf.catalog["StructTreeRoot"] = tag("/Document", table, sound).reference
    repair(pdf)
    assert [each["S"] for each in (table, body, row, other, cell)] == ["/Div"] * 5
    assert sound["S"] == "/Table"
