"""Pictures, boxes, front pages, parts and full pages, read from the finished PDF."""

import re

import pytest
from PIL import ImageChops

from helpers import MKDOCS, project, run
from pdf.paper import MM, SCALE, printed
from rulewright.pdf.html import splitting
from rulewright.pdf.render import page_filling

pytestmark = pytest.mark.slow

WORDS = "The lamp is low and the stair is long, and nobody has come. "


def drawing(colour, width, height):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
    return f'{svg}<path fill="{colour}" d="M0 0h{width}v{height}H0z"/></svg>'


def paragraphs(name, count):
    return "".join(f"{name}{n:02}. {WORDS * 4}\n\n" for n in range(count))


SETTINGS = """
extra:
  rulewright:
    author: Ada <Marsh>
    dedication: For the *lamplighters*.
    copyright: First printing.
    cover: blue.svg
"""
TALL = f"# Tall\n\n{paragraphs('Before', 4)}![Red](red.svg#wide)\n*Tallcaption*\n© Jo\n\n"
FILES = {
    "mkdocs.yml": MKDOCS + SETTINGS,
    "content/red.svg": drawing("#f00", 10, 10),
    "content/green.svg": drawing("#0f0", 10, 10),
    "content/blue.svg": drawing("#00f", 10, 10),
    "content/index.md": TALL + paragraphs("After", 9),
    "content/a.md": (
        "---\nbook: {part: Roads}\n---\n# Floats\n\n"
        f"![[green.svg#left|Green]]\n_Leftcaption_\nBeside. {WORDS * 3}\n\n"
        "> [!sidebar]\n> Aside.\n\n> [!secret]\n> ![Hidden](red.svg#wide)\n> *MARKER*\n\n"
        f"![Blue](blue.svg#page)\n<small>Platecredit</small>\n\n{paragraphs('Round', 8)}"
        "<!-- page break -->\nBroken. See [the end](b.md#end), then go.\n"
    ),
    "content/b.md": (
        "---\nbook: {columns: 2}\n---\n# Columns\n\nFirstcolumn.\n\n<!-- column break -->\n\n"
        "## End\n\nSecondcolumn.\n\n![Blue](blue.svg#page)\n"
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return printed(project(tmp_path_factory.mktemp("book"), FILES), "book")


def box_of(colour, book, page):
    """Left, top, right and bottom of that colour on the page, as shares of it."""
    picture = book.picture(page)
    bands = [
        band.point(lambda v, c=c: 255 * (v == c))
        for band, c in zip(picture.split(), colour, strict=True)
    ]
    box = ImageChops.darker(ImageChops.darker(bands[0], bands[1]), bands[2]).getbbox()
    return box and [edge / size for edge, size in zip(box, picture.size * 2, strict=True)]


def lowest_text(book, page):
    text = book.document[page].get_textpage()
    boxes = [text.get_rect(n) for n in range(text.count_rects())]
    return min(box[1] for box in boxes if box[1] > 17 * MM) / book.document[page].get_height()


def test_a_project_with_no_rules_has_front_pages_and_parts(book):
    assert box_of((0, 0, 255), book, 0) == pytest.approx([0, 0, 1, 1], abs=0.01)
    assert "ADA<MARSH>" in book.texts[1].replace(" ", "")
    assert book.texts[2:4] == ["First printing.", "For the lamplighters."]
    assert book.reader.metadata.author == "Ada <Marsh>"
    part = book.page_of("Roads")
    assert book.texts[part].replace(" ", "") == "PART1Roads"
    assert re.search(rf"ROADS\.+{part + 1}Floats\.+{part + 2}", book.texts[4].replace(" ", ""))


def test_text_fills_the_room_that_a_picture_leaves(book):
    page = book.page_of("Before03")
    assert book.page_of("After00") == page
    assert lowest_text(book, page) < 0.2
    assert book.page_of("Tallcaption") == book.page_of("© Jo") == page + 1
    assert box_of((255, 0, 0), book, page + 1)[1] < 0.25
    assert re.findall(r"After(\d+)", book.text) == [f"{n:02}" for n in range(9)]


def test_that_picture_would_leave_a_hole(tmp_path, monkeypatch):
    monkeypatch.setattr(page_filling, "_MOST_CHANGES", 0)
    files = {name: FILES[name] for name in ("content/index.md", "content/red.svg")}
    book = printed(project(tmp_path, files), "book")
    assert lowest_text(book, book.page_of("Before03")) > 0.35


def test_text_runs_round_a_floating_picture(book):
    [(page, beside)] = book.places("Beside")
    _, top, right, bottom = box_of((0, 255, 0), book, page)
    width, height = (side / SCALE for side in book.picture(page).size)
    assert beside[0] / width > right
    assert top < 1 - beside[1] / height < bottom
    assert "Sidebar" not in book.text
    assert "MARKER" not in book.text


def test_a_whole_page_picture_follows_a_full_page(book):
    plate = book.page_of("Platecredit")
    assert book.page_of("Aside") == book.page_of("Round00") == plate - 1
    assert lowest_text(book, plate - 1) < 0.2
    for page in (plate, len(book.texts) - 1):
        assert box_of((0, 0, 255), book, page) == pytest.approx([0, 0, 1, 1], abs=0.01)
    assert book.texts[plate + 1].endswith(str(plate + 2))
    assert book.text.count("nobody") == 4 * (4 + 9 + 8) + 3


def test_breaks_and_columns(book):
    assert book.page_of("Broken") == book.page_of("Round07") + 1
    [(page, first)], [(same, second)] = book.places("Firstcolumn"), book.places("Secondcolumn")
    assert page == same
    assert first[2] < 74 * MM < second[0]
    assert f"the end (p. {page + 1}), then go" in book.text


def test_a_book_in_many_parts_keeps_every_reference(tmp_path, monkeypatch):
    monkeypatch.setattr(splitting, "MOST_WEIGHT", 8)
    files = {
        f"content/{n}.md": f"From{n} [on]({(n + 5) % 9}.md) and [back]({(n - 1) % 9}.md)."
        for n in range(9)
    }
    book = printed(project(tmp_path, files), "book")
    for n in range(9):
        on, back = (book.page_of(f"From{other % 9}") + 1 for other in (n + 5, n - 1))
        assert f"From{n} on (p. {on}) and back (p. {back})." in book.text


def test_many_short_pages_flow_on_within_their_folders(tmp_path):
    files = {
        f"content/{folder}/{name}.md": f"# {folder}{name}\n\n## Deeper\n\n{WORDS}"
        for folder in ("Beasts", "Gear", "Spells")
        for name in ("index", *range(4))
    }
    book = printed(project(tmp_path, files), "book")
    assert [book.page_of(f"{folder}3") for folder in ("Beasts", "Gear", "Spells")] == [2, 3, 4]
    assert "Gear3" in book.texts[1]
    assert "Deeper" not in book.texts[1]


def test_the_site_of_a_project_with_no_rules_offers_its_book(tmp_path):
    page = "# Home\n\n![Red](red.svg#right)\n*Dusk* <small>Jo</small>\n\n<!-- pagebreak -->\n"
    folder = project(
        tmp_path, {"content/index.md": page, "content/red.svg": FILES["content/red.svg"]}
    )
    assert run("build", folder).exit_code == 0
    assert (folder / "site/pdf/rulebook.pdf").is_file()
    assert "pdf/rulebook.pdf" in (folder / "site/downloads.html").read_text()
    shown = '<p class="rw-picture rw-right"><img alt="Red" src="red.svg#right"'
    assert shown in (home := (folder / "site/index.html").read_text())
    assert '<span class="rw-caption">Dusk</span><span class="rw-credit">Jo</span>' in home
