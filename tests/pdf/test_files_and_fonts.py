import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from helpers import project, run, write
from pdf.lantern_game import CAST, RULES, game
from pdf.paper import Pdf, printed
from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.documents.draft import library_of
from rulewright.pdf.render.typesetter import Typesetter
from rulewright.project.build.checking import check_project

pytestmark = pytest.mark.slow

# A letter of Ugaritic, which few computers have a font for.
RARE = "\N{TIFINAGH LETTER YA}"


def font_with(character):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for point in ((100, 700), (500, 700), (500, 0)):
        pen.lineTo(point)
    pen.closePath()
    builder, block = FontBuilder(1000), pen.glyph()
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap({ord(character): "block"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": block})
    builder.setupHorizontalMetrics({".notdef": (600, 0), "block": (600, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Clay", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(saved := io.BytesIO())
    return saved.getvalue()


def png():
    Image.new("RGB", (40, 40), "red").save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


@pytest.mark.parametrize("options", ["", "--fillable"])
def test_a_character_with_no_font_is_reported_until_one_is_added(tmp_path, options):
    folder = project(tmp_path, game(f"a: {{type: keeper, name: Ann {RARE}}}"))
    result = run(f"print {CAST} a {options}", folder)
    assert "night.yaml:3:31: warning: no font" in result.stderr
    assert "U+2D30" in result.stderr
    write(folder, {"templates/fonts/Clay.ttf": font_with(RARE)})
    assert printed(folder, f"{CAST} a {options}").unseen([RARE]) == []


FACE = '@font-face { font-family: Own; src: url("/content/a/own.ttf") }'
TEMPLATE = '{% extends "print/sheet.html" %}{% block fields %}<style>FACE</style>{% endblock %}'
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><style>FACE</style></svg>'


@pytest.mark.parametrize(
    "own",
    [
        {"content/a/print.css": FACE + ".sheet-title { font-family: Own }"},
        {"templates/print/sheets/a/unit.html": TEMPLATE.replace("FACE", FACE)},
        {
            "content/a/print.css": ".sheet { background: url(map.svg) }",
            "content/a/map.svg": DRAWING.replace("FACE", FACE),
        },
    ],
)
def test_one_games_fonts_never_reach_anothers_pdf(tmp_path, own):
    rules = "layout: {style: print.css}\nrecords: {unit: {label: Q, fields: {name: text}}}"
    files = {f"content/{game}/rules.yaml": rules for game in "ab"}
    files |= {"content/a/own.ttf": font_with("Q"), "content/a/print.css": ""}
    files["content/b/print.css"] = '.sheet-title { font-family: Own, "Source Serif 4" }'
    checked = check_project(project(tmp_path, files | own))
    jobs = {d.game: d.draft().job for d in checked.documents if d.path.match("sheets/*-a4.pdf")}

    def in_order(games):
        typesetter = Typesetter(library_of(checked.manuscript))
        return {game: typesetter.typeset(jobs[game]) for game in games}

    first, second = in_order("ab"), in_order("ba")
    assert "/content/a/own.ttf" in first["a"].files
    assert first == second


def test_a_games_counter_styles_are_used(tmp_path):
    css = """
        @counter-style omen { system: fixed; symbols: "Sun" "Moon"; suffix: ": " }
        @counter-style lower-alpha { system: cyclic; symbols: "Star"; suffix: ": " }
        main > section > ol { list-style-type: omen }
    """
    files = {"content/rules.yaml": "layout: {style: print.css}", "content/print.css": css}
    files["content/index.md"] = "# Omens\n\n1. Day\n2. Night\n    1. Clear"
    aid = printed(project(tmp_path, files), "aid content/index.md")
    assert aid.unseen(["Sun:", "Moon:", "Star:"]) == []


def test_a_damaged_font_is_named(tmp_path):
    result = run(
        "print sheet keeper", project(tmp_path, {**game(), "templates/fonts/A.ttf": b"no"})
    )
    assert result.exit_code == 1
    assert "A.ttf can't be read as a font" in result.stderr


def test_a_pdf_reads_only_the_projects_own_pictures(tmp_path):
    outside = write(tmp_path, {"outside.png": png(), "outside.txt": "private"})
    page = f"""
        # Maps

        ![Ours](map.png) <img alt="Theirs" src="{(outside / "outside.png").as_uri()}">
        <link rel="attachment" href="{(outside / "outside.txt").as_uri()}">
        <a rel="attachment" href="{(outside / "outside.txt").as_uri()}">Take it</a>
    """
    files = {**game(), "content/maps.md": page, "content/map.png": png()}
    folder = project(tmp_path / "project", files)
    result = run("print aid content/maps.md --lenient", folder)
    assert "maps.md:3:" in result.stderr
    aid = Pdf((folder / "maps.pdf").read_bytes())
    assert len(aid.reader.pages[0].images) == 1
    assert not aid.reader.attachments


def test_the_library_holds_nothing_else(tmp_path):
    write(tmp_path, {"content/a.png": b"", "content/rules.yaml": "", "b.png": b""})
    library = AllowedFiles(tmp_path / "content", (tmp_path / "templates",))
    assert library.find("/content/a.png") == tmp_path / "content/a.png"
    refused = ["/content/../b.png", "/content/rules.yaml", "https://example.invalid/content/a.png"]
    assert [library.find(address) for address in [*refused, str(tmp_path / "b.png")]] == [None] * 4


@pytest.mark.parametrize(
    ("css", "status", "message"),
    [
        ("p { colr: red }", 0, "print.css:2:5: warning: WeasyPrint says: Ignored `colr"),
        ('@import "gone.css";', 1, 'print.css:2:1: "gone.css" is left out of the PDF'),
    ],
)
def test_a_fault_in_a_style_sheet_is_reported_at_its_line(tmp_path, css, status, message):
    rules = RULES.replace("layout:\n  decks", "layout:\n  style: print.css\n  decks")
    folder = project(tmp_path, {**game(rules=rules), "content/print.css": f"/* Ours. */\n{css}"})
    result = run("print sheet keeper", folder)
    assert result.exit_code == status
    assert message in result.stderr
