"""Each file is read back with pypdf, PDFium and Poppler, none of which wrote it."""

import io
import subprocess
from dataclasses import replace
from functools import cache

import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf.generic import ContentStream, DictionaryObject

from helpers import project, run
from pdf.paper import SCALE, Pdf, crop, ink
from rulewright.pdf.printers.finishing import leaf
from rulewright.pdf.printers.needs import PRINTERS
from rulewright.pdf.printers.preflight import WantedPage, preflight

pytestmark = pytest.mark.slow

RULES = """
    title: Lantern
    layout:
      author: Ada Marsh
      cover: cover.svg
      blurb: Carry the *last* lamp.
"""
PAGE = """
    # The marsh

    Plain black words, and a [link](https://example.com).

    !!! secret
        HUSHBOX

    ![A wisp](wisp.png){width=96}

    <div style="background: #0a0418; color: white; padding: 1em">Deep</div>
    <div style="background: linear-gradient(#000, #204); height: 1cm"></div>
    <div style="background: rgba(255, 0, 0, 0.5); padding: 1em">Tinted</div>

    ![Night](night.png#page)
"""
BREAKS = "\n\n<!-- page break -->\n\nMore."
COVER = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 9">
<path fill="#014" d="M0 0h6v9H0z"/></svg>"""


def png(mode, size, colour):
    Image.new(mode, size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    files = {
        "content/rules.yaml": RULES,
        "content/index.md": PAGE,
        "content/long.md": "# Long" + BREAKS * 28,
        "content/hidden.md": "---\nsecret: true\n---\n# HUSHPAGE",
        "content/cover.svg": COVER,
        "content/wisp.png": png("RGBA", (300, 300), (0, 0, 255, 128)),
        "content/night.png": png("RGB", (200, 300), (4, 2, 12)),
    }
    folder = project(tmp_path_factory.mktemp("printers"), files)

    @cache
    def make(arguments):
        result = run(f"print {arguments} --paper 6x9 -o out.pdf", folder)
        assert result.exit_code == 0, result.stderr
        return Pdf((folder / "out.pdf").read_bytes()), result

    return make


def printing(tmp_path, arguments, page="# Short", rules="title: Lantern"):
    project(tmp_path, {"content/rules.yaml": rules, "content/index.md": page})
    return run(f"print {arguments}", tmp_path)


def boxes(page):
    return [[round(float(edge), 2) for edge in box] for box in (page.mediabox, page.trimbox)]


def dictionaries(pdf):
    seen, waiting = set(), [pdf.reader.root_object]
    while waiting:
        item = waiting.pop().get_object()
        if isinstance(item, (dict, list)) and id(item) not in seen:
            seen.add(id(item))
            waiting += item.values() if isinstance(item, dict) else item
            if isinstance(item, DictionaryObject):
                yield item


def operations(pdf):
    forms = [each for each in dictionaries(pdf) if each.get("/Subtype") == "/Form"]
    for stream in [*(page["/Contents"] for page in pdf.reader.pages), *forms]:
        yield from ContentStream(stream, pdf.reader).operations


def colour_beside(pdf, word):
    page, (left, bottom, _, top) = pdf.places(word)[0]
    box = (left + 100, bottom, left + 110, top)
    return ImageStat.Stat(crop(pdf.picture(page), box, 666)).mean


@pytest.mark.parametrize(
    ("printer", "right", "left"),
    [
        ("lulu", [[0, 0, 450, 666], [9, 9, 441, 657]], [[0, 0, 450, 666], [9, 9, 441, 657]]),
        ("kdp", [[0, 0, 441, 666], [0, 9, 432, 657]], [[0, 0, 441, 666], [9, 9, 441, 657]]),
        (
            "drivethrurpg",
            [[0, 0, 441, 666], [0, 9, 432, 657]],
            [[0, 0, 441, 666], [9, 9, 441, 657]],
        ),
    ],
)
def test_an_interior_is_what_every_printer_needs(made, printer, right, left):
    pdf, _ = made(f"book --for {printer}")
    pages = pdf.reader.pages
    assert [boxes(page) for page in pages] == [right, left] * (len(pages) // 2)
    for page, shown in zip(pages, pdf.document, strict=True):
        text, trim = shown.get_textpage(), page.trimbox
        for index in range(text.count_chars()):
            if text.get_text_range(index, 1).strip():
                x0, y0, x1, y1 = text.get_charbox(index)
                assert min(x0 - trim.left, y0 - trim.bottom, trim.right - x1, trim.top - y1) >= 36
    fonts = subprocess.run(["pdffonts", "-"], input=pdf.data, capture_output=True, check=True)
    assert {line.split()[-5] for line in fonts.stdout.splitlines()[2:]} == {b"yes"}
    for each in dictionaries(pdf):
        assert not {"/Annots", "/Outlines", "/Group"} & set(each)
        assert (each.get("/SMask", "/None"), each.get("/ca", 1)) == ("/None", 1)
    # A title page, with no cover's ground and no crop marks.
    assert "Lantern" in pdf.texts[0]
    assert crop(pdf.picture(0), (0, 0, 40, 666), 666).getextrema() == ((255, 255),) * 3
    # The picture that has a page to itself reaches every edge.
    darkest = min(max(pdf.picture(n).convert("L").getextrema()) for n in range(8))
    assert darkest < 80
    assert "HUSH" not in pdf.text + str(pdf.reader.metadata)


def test_flattening_keeps_the_look_and_the_text(made):
    pdf, _ = made("book --for kdp")
    assert colour_beside(pdf, "Tinted") == pytest.approx([255, 127, 127], abs=2)
    assert len(pdf.places("Tinted")) == 1
    assert not pdf.unseen(["Tinted"])
    page = pdf.picture(pdf.page_of("Tinted"))
    half_blue = sum(n for n, (r, g, b) in page.getcolors(10**6) if 125 < r == g < 130 and b == 255)
    # An inch square, at two dots to the point.
    assert half_blue == pytest.approx(144**2, rel=0.04)


def test_lulu_gets_srgb(made):
    pdf, _ = made("book --for lulu")
    assert b"sRGB" in pdf.reader.root_object["/OutputIntents"][0]["/DestOutputProfile"].get_data()


def test_drivethrurpg_gets_pdfx_in_cmyk_within_its_ink(made):
    pdf, _ = made("book --for drivethrurpg")
    assert pdf.data.startswith(b"%PDF-1.3")
    assert pdf.reader.metadata["/GTS_PDFXConformance"] == "PDF/X-1a:2001"
    assert {"/Title", "/CreationDate", "/ModDate", "/Trapped"} <= set(pdf.reader.metadata)
    assert pdf.reader.root_object["/OutputIntents"][0]["/S"] == "/GTS_PDFX"
    totals, text_inks, fill, saved = [], set(), None, []
    for operands, operator in operations(pdf):
        assert operator not in (b"rg", b"RG", b"sh", b"scn", b"INLINE IMAGE")
        if operator in (b"k", b"K"):
            totals.append(sum(operands))
        if operator == b"q":
            saved.append(fill)
        elif operator == b"Q":
            fill = saved.pop()
        elif operator == b"k":
            fill = tuple(operands)
        elif operator in (b"Tj", b"TJ"):
            text_inks.add(fill)
    assert 2.3 < max(totals) <= 2.4
    assert (0, 0, 0, 1) in text_inks
    assert all(mix[:3] == (0, 0, 0) for mix in text_inks if mix and mix[3] > 0.6)
    pictures = [each for each in dictionaries(pdf) if each.get("/Subtype") == "/Image"]
    assert {picture["/ColorSpace"] for picture in pictures} == {"/DeviceCMYK"}
    inks = [picture.get_data() for picture in pictures]
    most = max(sum(dot) for dots in inks for dot in {*zip(*[iter(dots)] * 4, strict=False)})
    assert 2.3 < most / 255 <= 2.4
    assert ImageChops.invert(pdf.picture(len(pdf.texts) - 1)).getbbox() is None


def test_a_small_picture_is_named_with_its_page_and_the_size_it_needs(made):
    pdf, result = made("book --for kdp")
    page = pdf.page_of("Tinted") + 2
    # It is 6.25 inches wide with its bleed, and keeps its shape.
    assert f"content/night.png on page {page} prints at 32 dpi" in result.stderr
    assert "It has 200×300 pixels, and needs 1875×2813" in result.stderr
    assert "wisp" not in result.stderr


def test_preflight_finds_what_a_book_for_the_screen_has(made):
    pdf, _ = made("book")
    page = leaf(6, 9)
    wanted = [WantedPage(page, [page.paper], is_blank=True)] * len(pdf.texts)
    said = "\n".join(map(str, preflight(pdf.data, wanted, PRINTERS["drivethrurpg"])))
    for fault in ("bookmarks", "not PDF/X", "wrong size", "links", "transparency", "not CMYK"):
        assert fault in said
    assert "needs a blank" in said
    pdf, _ = made("book --for drivethrurpg")
    stricter = replace(PRINTERS["drivethrurpg"], most_ink=200)
    said = "\n".join(map(str, preflight(pdf.data, wanted[:1] * len(pdf.texts), stricter)))
    assert "more than 200% ink" in said


def test_the_gm_gets_the_secrets(made):
    pdf, _ = made("book --for kdp --gm")
    assert "HUSHBOX" in pdf.text and "HUSHPAGE" in pdf.text


def test_a_cover_wraps_round_its_pages(made):
    pages = len(made("book --for kdp")[0].texts)
    pdf, _ = made("cover --for kdp --stock cream")
    width = round((12.25 + pages * 0.0025) * 72, 2)
    assert [boxes(page) for page in pdf.reader.pages] == [
        [[0, 0, width, 666], [9, 9, round(width - 9, 2), 657]]
    ]
    assert pdf.places("Carry")[0][1][2] < 441 < pdf.places("Lantern")[0][1][0]
    assert "LANTERN" not in pdf.text.replace(" ", "") and "HUSH" not in pdf.text
    picture = pdf.picture().convert("L")
    assert crop(picture, (441 - 18 - 144, 27, 441 - 18, 27 + 86.4), 666, 1).getextrema()[0] == 255
    for edge in ((0, 0, width - 1, 8), (0, 658, width - 1, 666), (width - 9, 0, width - 1, 666)):
        assert crop(picture, edge, 666).getextrema()[1] < 128


def test_a_thick_book_gets_a_wider_gutter_and_a_lettered_spine(made, monkeypatch):
    thick = replace(
        PRINTERS["kdp"], gutters=((20, 0.375), (99, 1.25)), least_pages_for_spine_text=9
    )
    monkeypatch.setitem(PRINTERS, "kdp", thick)
    pdf, _ = made("book --for kdp --stock white")
    assert min(box[0] for page, box in pdf.places("More") if page % 2 == 0) >= 90
    pdf, _ = made("cover --for kdp --spine 12.7mm")
    assert pdf.reader.pages[0].mediabox.width == 12.75 * 72
    spine = crop(pdf.picture(), (441, 0, 441 + 35, 666), 666)
    left, top, right, bottom = ink(ImageChops.invert(spine.point(lambda v: 255 * (v > 200))))
    assert 4.5 <= left / SCALE < right / SCALE <= 36 - 4.5 and bottom - top > 100


@pytest.mark.parametrize(
    ("pages", "gutter"),
    [(150, 0.375), (152, 0.5), (300, 0.5), (302, 0.625), (502, 0.75), (700, 0.75), (828, 0.875)],
)
def test_kdps_gutters(pages, gutter):
    assert PRINTERS["kdp"].gutter(pages) == gutter


def test_a_short_book_and_text_at_the_edge_fail(tmp_path):
    page = '# Short\n\n<p style="margin-left: -0.4in">Astray</p>'
    result = printing(tmp_path, "book --for kdp", page)
    assert result.exit_code == 1
    assert "the book has 6 pages, and KDP binds no fewer than 24" in result.stderr
    assert "text is too near the trim or the binding on page 5" in result.stderr
    assert (tmp_path / "interior-kdp.pdf").exists()


def test_a_long_blurb_fails(tmp_path):
    result = printing(tmp_path, "cover --for lulu", rules=f"layout: {{blurb: {'word ' * 900}}}")
    assert "rules.yaml:1:17: the blurb doesn't fit on the back cover" in result.stderr


def test_without_ghostscript_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = printing(tmp_path, "book --for drivethrurpg")
    assert result.exit_code == 1 and "install ghostscript" in result.stderr


@pytest.mark.parametrize(
    ("paper", "size"),
    [("5.5x8.5", (140, 216)), ("'17 × 24 cm'", (170, 240)), ("170mmx240mm", (170, 240))],
)
def test_paper_of_any_size(tmp_path, paper, size):
    assert printing(tmp_path, f"book --paper {paper}").exit_code == 0
    assert Pdf((tmp_path / "rulebook.pdf").read_bytes()).size() == size


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("book --paper 170x240", "with no unit is in inches"),
        ("cover", "Name the printer with --for"),
        ("booklet --for kdp", "--for is for a book or a cover"),
        ("book --for kdp --bleed 3mm", "Leave out --bleed"),
        ("book --for kdp --spine 1in", "--spine is for a cover"),
        ("cover --for kdp --spine 12", "write it as 12mm"),
        ("cover --for kdp --spine nan", "a spine must be wider than 0"),
        ("cover --for kdp --spine thick", "is not a length"),
        ("cover --for kdp --stock creme", 'Did you mean "cream"?'),
    ],
)
def test_slips(tmp_path, arguments, said):
    result = printing(tmp_path, arguments)
    assert result.exit_code and said in result.stderr
