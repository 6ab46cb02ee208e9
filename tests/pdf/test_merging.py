"""What must survive when parts are merged and a book is imposed, read by another library."""

import pytest

from helpers import project
from pdf.lantern_game import CAST, game
from pdf.paper import MM, printed, tags
from rulewright.pdf.html import splitting

MEMBERS = "a: {type: token, name: Amber}\nk: {type: keeper, name: Kit}"
PAGES = {
    "content/index.md": "# Lantern\n\nHear [the echo](a.md#écho).\n",
    "content/a.md": '# Łódź\n\nFirst.\n\n<h2 id="écho">Écho</h2>\n\nSecond.\n',
}


@pytest.fixture(scope="module")
def print_in_parts(tmp_path_factory):
    folder = project(tmp_path_factory.mktemp("lantern"), {**game(MEMBERS), **PAGES})

    def print_it(arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(splitting, "MOST_WEIGHT", 1)
            return printed(folder, arguments)

    return print_it


@pytest.fixture(scope="module")
def book(print_in_parts):
    return print_in_parts("book")


@pytest.fixture(scope="module")
def booklet(print_in_parts):
    return print_in_parts("booklet")


def bookmarks(entries):
    for entry in entries:
        yield from bookmarks(entry) if isinstance(entry, list) else [entry]


def test_the_parts_tags_make_one_tree_in_the_order_of_the_pages(book):
    assert [tag["/S"] for _, tag in tags(book)].count("/Document") == 1
    assert all(tag.raw_get("/P") == holder.indirect_reference for holder, tag in tags(book))
    pages = [book.reader.get_page_number(tag["/Pg"]) for _, tag in tags(book) if "/Pg" in tag]
    assert pages == sorted(pages)
    assert set(pages) == set(range(len(book.texts)))


@pytest.mark.parametrize("kind", ["book", "booklet"])
def test_a_link_and_a_bookmark_lead_to_a_heading_in_another_part(kind, request):
    pdf = request.getfixturevalue(kind)
    page, (left, _, _, top) = pdf.places("Second")[0]
    links = [link.get_object() for link in pdf.reader.pages[pdf.page_of("the echo")]["/Annots"]]
    start = pdf.places("the echo")[0][1][0]
    [link] = [each for each in links if abs(each["/Rect"][0] - start) < MM]
    [bookmark] = [each for each in bookmarks(pdf.reader.outline) if each.title == "Écho"]
    for place in (pdf.reader.named_destinations[link["/Dest"]], bookmark):
        assert pdf.reader.get_destination_page_number(place) == page
        assert place.left == pytest.approx(left, abs=MM)
        assert 0 < place.top - top < 20 * MM


def test_a_booklets_tags_mark_what_is_in_the_drawings_of_their_sides(book, booklet):
    assert [tag["/S"] for _, tag in tags(booklet)] == [tag["/S"] for _, tag in tags(book)]
    kids = [kid.get_object() for _, tag in tags(booklet) for kid in tag["/K"]]
    marks = [kid for kid in kids if isinstance(kid, int) or "/MCID" in kid]
    assert marks
    for mark in marks:
        assert mark.raw_get("/Stm") in mark["/Pg"]["/Resources"]["/XObject"].values()
        assert b"/MCID %d>" % mark["/MCID"] in mark["/Stm"].get_data()


def test_the_same_parts_give_the_same_bytes(print_in_parts, booklet):
    assert print_in_parts("booklet").data == booklet.data


def test_the_fields_of_every_part_are_in_one_form(print_in_parts):
    fields = print_in_parts(f"{CAST} --fillable").reader.root_object["/AcroForm"]["/Fields"]
    assert {"Amber", "Kit"} <= {field.get_object().get("/V") for field in fields}
