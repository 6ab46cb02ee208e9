import io
import re

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfWriter

from helpers import CHECKOUT, project, run
from pdf.lantern_game import CAST, RULES, game
from pdf.paper import Pdf, crop, darkness, ink, printed

LUCJA = "lucja: {type: keeper, name: Łucja día ✓×✓, sworn: true, wits: 3, fear: Moths}"
VIEWERS = ["pdfium", "poppler"]


@pytest.fixture(scope="module")
def lantern(tmp_path_factory):
    return project(tmp_path_factory.mktemp("lantern"), game(LUCJA))


@pytest.fixture(scope="module")
def form(lantern):
    return printed(lantern, "sheet keeper --fillable")


@pytest.fixture(scope="module")
def filled_form(lantern):
    return printed(lantern, f"{CAST} lucja --fillable")


def widgets(pdf):
    found = [annotation.get_object() for annotation in pdf.reader.pages[0]["/Annots"]]
    return {(widget.get("/Parent") or widget)["/T"]: widget for widget in found}


def shown_in(pdf, name, viewer):
    height = pdf.document[0].get_height()
    return crop(pdf.picture(0, viewer), widgets(pdf)[name]["/Rect"], height, inset=1)


def test_a_record_with_no_hints_gets_a_tagged_sheet(lantern):
    sheet = printed(lantern, "sheet keeper")
    assert len(sheet.texts) == 1
    assert sheet.unseen(["NAME", "WITS", "Bright", "Sworn", "GEAR", "Oaths", "NOTES"]) == []
    assert len({round(sheet.places(word)[0][1][3] / 8) for word in ("Dark", "Bright")}) == 1
    assert "KEPT ✓ · BROKEN ×" in sheet.text
    assert "A lamp burns for 7 hours." in sheet.text
    root = sheet.reader.trailer["/Root"]
    assert (root["/Lang"], root["/MarkInfo"]["/Marked"].value) == ("en", True)
    assert sheet.reader.metadata.title == "Lantern: Keeper"


def test_a_change_to_the_rules_changes_the_sheet(tmp_path):
    rules = RULES.replace("burn: 7", "burn: 9").replace("0..99", "0..50").replace("bright", "d6")
    sheet = printed(project(tmp_path, game(rules=rules)), "sheet keeper")
    assert "Dim d6" in " ".join(sheet.text.split())
    assert "burns for 9 hours" in sheet.text
    assert "0–50" in sheet.text


def test_form_fields_are_named_after_the_record_in_reading_order(form):
    names = list(widgets(form))
    assert names[:9] == [
        *("name", "wits-1", "wits-2", "wits-3", "wits-4"),
        *("oil", "light", "sworn", "gear-1"),
    ]
    assert names[-2:] == ["fear", "notes"]
    assert "oaths-2-weight" in names
    assert form.reader.pages[0]["/Tabs"] == "/S"
    assert form.reader.get_fields()["light"]["/Opt"] == ["Dark", "Dim", "Bright"]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_a_ticked_box_shows(form, filled_form, viewer):
    assert not ink(shown_in(form, "sworn", viewer))
    assert ink(shown_in(filled_form, "sworn", viewer))
    pips = [darkness(shown_in(filled_form, f"wits-{n}", viewer)) for n in (3, 4)]
    assert pips[0] > pips[1] + 15


@pytest.mark.parametrize("viewer", VIEWERS)
def test_a_field_shows_every_letter(form, filled_form, viewer):
    """The name is as wide as the font's own widths say, so no letter is lost or swapped."""
    font = TTFont(next((CHECKOUT / "templates").rglob("SourceSerif4-Regular.*")))
    letters = [font.getBestCmap()[ord(letter)] for letter in "Łucja día ✓×✓"]
    width = 10 * sum(font["hmtx"][letter][0] for letter in letters) / font["head"].unitsPerEm
    writer = PdfWriter(clone_from=form.reader)
    writer.update_page_form_field_values(None, {"name": "Łucja día ✓×✓"}, auto_regenerate=True)
    writer.write(typed := io.BytesIO())
    assert filled_form.reader.get_fields()["name"]["/V"] == "Łucja día ✓×✓"
    left, top, right, bottom = ink(shown_in(filled_form, "name", viewer))
    assert (right - left) / 2 == pytest.approx(width, abs=2.5)
    # A viewer chooses the size of what is typed.
    shape = (right - left) / (bottom - top)
    left, top, right, bottom = ink(shown_in(Pdf(typed.getvalue()), "name", viewer))
    assert (right - left) / (bottom - top) == pytest.approx(shape, rel=0.25)


def test_a_tick_outlasts_a_program_that_has_every_field_redrawn(filled_form):
    writer = PdfWriter(clone_from=filled_form.reader)
    writer.set_need_appearances_writer(True)
    writer.write(saved := io.BytesIO())
    assert ink(shown_in(Pdf(saved.getvalue()), "sworn", "poppler"))


def test_a_secret_field_is_face_down_except_for_the_gm(lantern):
    players, gm = printed(lantern, f"{CAST} lucja"), printed(lantern, f"{CAST} lucja --gm")
    assert "Face down" in players.text
    assert "Moths" not in players.text
    assert gm.unseen(["Moths", "GM’s edition", "Łucja día ✓×✓"]) == []


@pytest.mark.slow
@pytest.mark.parametrize("options", ["", "--paper A5 --fillable"])
def test_nothing_is_lost_from_a_crowded_sheet(tmp_path, options):
    notes = [f"n{n:04}" for n in range(1000)]
    oaths = [f"o{n}: {{sworn_to: Lord{n:02}, weight: 9}}" for n in range(39)]
    oaths.append("last: {sworn_to: Lord39, weight: 9, kept: 17, broken: 13}")
    name = "Start" + "a" * 300 + "Z"
    member = f"big: {{type: keeper, name: {name}, notes: {' '.join(notes)}, "
    folder = project(tmp_path, game(member + f"oaths: {{{', '.join(oaths)}}}}}"))
    sheet = printed(folder, f"{CAST} big {options}")
    assert sheet.outside(margin=3) == ""
    assert sheet.unseen(notes) == []
    if options:
        values = [field.get("/V") for field in sheet.reader.get_fields().values()]
        assert (values.count("✓"), values.count("×"), values.count("Lord39")) == (17, 13, 1)
    else:
        assert sheet.unseen([f"Lord{n:02}" for n in range(40)]) == []
        headings = sheet.text.count("KEPT ✓ · BROKEN ×")
        assert [len(sheet.places(mark)) - headings for mark in "✓×"] == [17, 13]
    assert sheet.unseen(["Start", "Z"]) == []


def test_no_length_of_sheet_leaves_a_page_with_nothing_on_it(tmp_path):
    members = [
        f"k{count}: {{type: keeper, name: Kit, gear: [{', '.join(['Rope'] * count)}]}}"
        for count in range(23, 44, 4)
    ]
    pdf = printed(project(tmp_path, game("\n".join(members))), CAST)
    assert len(pdf.texts) > len(members)
    assert all(re.search("Rope|Oaths|FEAR|NOTES", text) for text in pdf.texts)


def test_names_stay_text(tmp_path):
    name = "<b>A</b> & *b* {{ x }} `calc: 1`"
    folder = project(tmp_path, game(f"odd: {{type: keeper, name: '{name}'}}"))
    assert name in printed(folder, f"{CAST} odd").text


def test_a_template_overrides_a_sheet(tmp_path):
    template = """
        {% extends "print/sheet.html" %}
        {% block fields %}<p>Only the oil</p>{{ draw.field(sheet.parts.oil) }}{% endblock %}
    """
    folder = project(tmp_path, {**game(), "templates/print/sheets/keeper.html": template})
    sheet = printed(folder, "sheet keeper --fillable")
    assert "Only the oil" in sheet.text
    assert list(sheet.reader.get_fields()) == ["oil"]


def test_a_record_that_holds_its_own_kind_comes_to_an_end(tmp_path):
    rules = "records:\n  unit: {fields: {name: text, under: {list: unit}}}\n"
    assert "UNDER" in printed(project(tmp_path, game(rules=rules)), "sheet unit").text


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        ("{as: pipz}", 'Did you mean "pips"?'),
        ("{widht: 1/2}", 'Did you mean "width"?'),
        ("{width: 50%}", "not a share of a row"),
        ("{lines: 5000}", "from 0 to 100"),
        ("{show: [name]}", "holds no record"),
    ],
)
def test_a_wrong_hint_is_reported_at_its_line(tmp_path, hint, message):
    rules = f"records:\n  unit:\n    fields:\n      wits: {{type: 0..4, layout: {hint}}}\n"
    result = run("build --no-pdf", project(tmp_path, game(rules=rules)))
    assert result.exit_code == 1
    assert "rules.yaml:4:" in result.stderr
    assert message in result.stderr
