import re

import pytest

from helpers import project, run
from pdf.lantern_game import game
from pdf.paper import MM, ink, printed
from rulewright.pdf.html import splitting
from rulewright.pdf.postprocess.booklet import sides

pytestmark = pytest.mark.slow

FILLER = "The lamp is low and the stair is long, and nobody has come. " * 6
ROWS = "".join(f"| Row{n:02} | {FILLER[:150]} End{n:02} |\n" for n in range(30))
SECTIONS = "".join(
    f"## Part{n:02}\n\nOpens{n:02}. {FILLER[: 60 * (n % 5 + 1)]}\n\n" for n in range(24)
)
EXAMPLES = "".join(
    f"```example\ntitle: Try{n}\ndice: [1]\nrule: d6\nstory: {FILLER[:200]} Done{n}\n```\n\n"
    for n in range(6)
)
PAGES = {
    "content/index.md": "# Lantern\n\nSee [the stair](a.md#part17). Trim the wick.\n",
    "content/a.md": f"---\nnav_order: 2\n---\n# Stairs\n\n{SECTIONS}{EXAMPLES}Hackney\nWick.",
    "content/b.md": f"---\nnav_order: 1\n---\n# Cellar\n\nShelf|Holds\n-|-\n{ROWS}\nWicks.",
    "content/c.md": "---\nbook: false\n---\n# Credits\n",
}


@pytest.fixture(scope="module")
def lantern(tmp_path_factory):
    return project(tmp_path_factory.mktemp("lantern"), {**game(), **PAGES})


@pytest.fixture(scope="module", params=["", "--paper Letter --columns 2"])
def book(lantern, request):
    return printed(lantern, f"book {request.param}")


def page_linked_from(book, page):
    link = book.reader.pages[page]["/Annots"][0].get_object()
    return book.reader.get_destination_page_number(book.reader.named_destinations[link["/Dest"]])


def test_chapters_follow_the_navigation(book):
    titles = [entry.title for entry in book.reader.outline if not isinstance(entry, list)]
    assert titles == ["Lantern", "Contents", "Lantern", "Cellar", "Stairs", "Glossary", "Index"]


def test_the_contents_give_the_right_pages(book):
    for title in ("Part00", "Part11", "Part23", "Index"):
        number = re.search(rf"{title}[ .]+(\d+)", book.texts[1])[1]
        assert int(number) == book.page_of(title) + 1
        assert re.search(rf"\b{number}\b", book.texts[int(number) - 1])


def test_a_cross_reference_is_live_and_gives_its_page(book):
    assert f"the stair (p. {book.page_of('Part17') + 1})" in book.texts[2]
    assert page_linked_from(book, 2) == book.page_of("Part17")


def test_table_heads_repeat_and_no_row_is_split(book):
    pages = {book.page_of(f"Row{n:02}") for n in range(30)}
    assert len(pages) > 1
    assert pages == {page for page, _ in book.places("Shelf")}
    assert all(book.page_of(f"Row{n:02}") == book.page_of(f"End{n:02}") for n in range(30))


def test_no_heading_is_stranded_and_no_example_is_split(book):
    pairs = [(f"Part{n:02}", f"Opens{n:02}") for n in range(24)]
    for upper, lower in pairs + [(f"Try{n}", f"Done{n}") for n in range(6)]:
        (page, above), (same_page, below) = book.places(upper)[-1], book.places(lower)[-1]
        assert page == same_page
        assert above[1] > below[1]


def test_pages_have_running_heads(book):
    body = range(book.page_of("Part00") + 1, book.page_of("Done5") + 1)
    assert body
    for page in body:
        assert ("LANTERN" if page % 2 else "STAIRS") in book.texts[page].replace(" ", "")


def test_the_index_gives_each_page_of_a_term(book):
    assert f"Wick 3, {book.page_of('Wicks') + 1}" in book.texts[-1]


def test_the_glossary_gives_the_page_of_a_terms_rule(book):
    assert "In the rules: Cellar (p. 4)" in " ".join(book.texts[-2].split())


def test_the_order_of_a_booklets_sides():
    assert sides(8) == sides(5) == [(7, 0), (1, 6), (5, 2), (3, 4)]


def test_a_booklet_folds_into_the_book(lantern):
    book, booklet = printed(lantern, "book --ink-saving"), printed(lantern, "booklet --ink-saving")
    assert booklet.size() == (296, 210)
    assert len(booklet.texts) == -(-len(book.texts) // 4) * 2
    for word in ("Contents", "Opens00", "Opens23", "Row00", "Row29"):
        [(page, box)], [(side, moved)] = book.places(word), booklet.places(word)
        assert page in (side, 2 * len(booklet.texts) - 1 - side)
        assert moved[0] - box[0] == pytest.approx(0 if page % 2 else 148 * MM, abs=0.1)
    assert "/StructTreeRoot" in booklet.reader.trailer["/Root"]


def test_pages_as_authors_write_them_lose_nothing(tmp_path):
    columns = range(24)
    wide = "".join(
        "|" + "|".join(cell.format(n) for n in columns) + "|\n" for cell in ("Head", "-", "{}Q")
    )
    page = (
        f"#### Deep\n\n{wide}\n# Second\n\n```\n{'x' * 300} codeend\n```\n\n"
        '=== "Tab"\n\n    Tabbed.\n\n=== "Other"\n\n    Hidden.\n\n'
        '??? note "Shut"\n\n    Folded.\n\n- [x] Task\n\nNoted.[^1]\n\n[^1]: Footnote.\n\n'
        "```explore\ndice: d4\n```\n\n```sheet\nrecord: keeper\n```\n\n<div><table><tr><td>Open"
    )
    folder = project(tmp_path, {**game(), "content/a.md": page, "content/z.md": "Afterwards"})
    book = printed(folder, "book", [f"this <{tag}> is never closed" for tag in ("div", "table")])
    assert book.outside(margin=7) == ""
    words = ["Deep", "23Q", "codeend", "Tabbed", "Hidden", "Folded", "Footnote", "25%", "WITS"]
    assert book.unseen([*words, "Afterwards"]) == []


def test_a_long_book_is_set_in_parts_and_bound_as_one(lantern, monkeypatch):
    monkeypatch.setattr(splitting, "MOST_WEIGHT", 120)
    book = printed(lantern, "book")
    test_chapters_follow_the_navigation(book)
    test_the_contents_give_the_right_pages(book)
    test_no_heading_is_stranded_and_no_example_is_split(book)
    test_the_index_gives_each_page_of_a_term(book)
    test_a_cross_reference_is_live_and_gives_its_page(book)
    parents = book.reader.trailer["/Root"]["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    tags = dict(zip(parents[::2], parents[1::2], strict=True))
    assert all(tags[page["/StructParents"]][0]["/Pg"] == page for page in book.reader.pages)


@pytest.mark.parametrize(
    ("paper", "size"),
    [("letter", (216, 279)), ("A5", (148, 210)), ("half-letter", (140, 216)), ("6×9", (152, 229))],
)
def test_papers(tmp_path, paper, size):
    sheet = printed(project(tmp_path, game()), f"sheet keeper --paper {paper}")
    assert sheet.size() == size
    assert sheet.outside(margin=3) == ""


def test_the_cover_fills_the_bleed_and_crop_marks_lie_outside_it(tmp_path):
    settings = "site_name: T\ndocs_dir: build/pages\nextra: {rulewright: {bleed: 3mm, paper: 6x9}}"
    book = printed(project(tmp_path, {**game(), "mkdocs.yml": settings}), "book")
    assert [book.size(box) for box in ("trimbox", "bleedbox")] == [(152, 229), (158, 235)]
    cover = book.picture(0).convert("L")

    def darkest(left, top, right, bottom):
        return cover.crop([edge * MM * 2 for edge in (left, top, right, bottom)]).getextrema()[0]

    assert darkest(6.3, 100, 6.8, 101) < 128
    assert darkest(0, 20, 5.5, 200) == 255
    assert darkest(8.5, 0, 9.5, 5) < 220


def test_ink_saving_has_no_colour_and_no_grounds(tmp_path):
    folder = project(tmp_path, game())
    for document in ("book", "sheet keeper"):
        picture = printed(folder, f"{document} --ink-saving").picture()
        assert ink(picture)
        assert picture.convert("HSV").getchannel("S").getextrema()[1] < 20
        assert picture.convert("L").histogram()[255] > 0.93 * picture.width * picture.height


def test_an_aid_keeps_to_its_page_count(tmp_path):
    page = "---\naid: {pages: 1, columns: 2}\n---\n# Reference\n\n"
    folder = project(tmp_path, {**game(), "content/aid.md": page + f"{FILLER}\n\n" * 20})
    assert len(printed(folder, "aid content/aid.md").texts) == 1
    (folder / "content/aid.md").write_text(page + f"{FILLER}\n\n" * 50)
    result = run("print aid content/aid.md", folder)
    assert result.exit_code == 1
    assert "aid.md:2:1: this aid takes 2 pages, but may take only 1" in result.stderr
