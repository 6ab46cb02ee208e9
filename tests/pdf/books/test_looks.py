"""Looks by name, and families of fonts by folder."""

import pytest

from helpers import CHECKOUT, MKDOCS, project, run
from pdf.paper import printed
from rulewright.project.build.checking import check_project

LOOKS = CHECKOUT / "templates" / "looks"
PAGE = "# Title\n\nPlain, *leaning*, **heavy** and ***both***.\n\n```sheet\nrecord: hero\n```\n"
RULES = "records: {hero: {fields: {wits: 1..4}}}\n"
# The files' names say nothing of what is in them.
FAMILY = {
    f"content/my type/deep/{number}.ttf": path.read_bytes()
    for number, path in enumerate(sorted(LOOKS.glob("signal/Barlow-*.ttf")))
}


def with_layout(folder, layout, files=FAMILY):
    rules = f"{RULES}layout: {layout}\n"
    return project(folder, {"content/rules.yaml": rules, "content/index.md": PAGE, **files})


def fonts(pdf):
    used = [font for page in pdf.reader.pages for font in page["/Resources"]["/Font"].values()]
    return {font.get_object()["/BaseFont"].partition("+")[2] for font in used}


def site_style(folder):
    return check_project(folder, pdfs=False).files["assets/rulewright/rulewright.css"].decode()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("look", "face"),
    [("tome", "Alegreya SC"), ("Signal", "Chakra Petch"), ("zine", "Barlow Condensed")],
)
def test_a_look_dresses_the_book_its_sheets_and_the_site(tmp_path, look, face):
    folder = with_layout(tmp_path, f"{{look: {look}}}")
    assert any(face.replace(" ", "-") in font for font in fonts(printed(folder, "book")))
    assert f'--rw-display: "{face}"' in site_style(folder)


@pytest.mark.slow
def test_a_family_keeps_its_bold_and_italic(tmp_path):
    folder = with_layout(tmp_path, "{font: my type}")
    wanted = {"Barlow", "Barlow-Italic", "Barlow-Bold", "Barlow-Bold-Italic"}
    assert wanted <= fonts(printed(folder, "book"))
    assert site_style(folder).count('url("families/my%20type/deep/') == 4


def test_the_project_s_colour_wins_over_its_look_s(tmp_path):
    settings = MKDOCS + "extra: {rulewright: {look: signal, colour: navy}}"
    style = site_style(project(tmp_path, {"mkdocs.yml": settings, "content/index.md": "# A"}))
    assert '--rw-text: "Barlow"' in style
    assert style.count("--rw-colour-on-light:") == 1


@pytest.mark.parametrize(
    ("layout", "files", "said"),
    [
        ("{look: tomb}", {}, 'Did you mean "tome"?'),
        ("{font: type}", {}, 'there is no folder "type" with fonts in it'),
        ("{font: ../templates}", {"templates/a.ttf": b""}, "there is no folder"),
        ("{font: type}", {"content/type/a.ttf": b"no"}, "a.ttf can't be read as a font"),
        (
            "{title_font: my type}",
            {**FAMILY, "content/my type/a.ttf": (LOOKS / "tome/Alegreya-Bold.ttf").read_bytes()},
            'holds both "Barlow" and "Alegreya"',
        ),
    ],
    ids=["look", "missing", "outside", "damaged", "mixed"],
)
def test_mistakes_are_named(tmp_path, layout, files, said):
    result = run("check", with_layout(tmp_path, layout, files))
    assert result.exit_code == 1
    assert result.stderr.count(said) == 1
    assert "rules.yaml:2:" in result.stderr


def test_each_font_of_a_look_has_its_licence():
    for font in LOOKS.glob("*/*.ttf"):
        licence = font.with_name(f"{font.name.partition('-')[0]}-LICENSE.txt")
        assert "SIL Open Font License" in licence.read_text()
