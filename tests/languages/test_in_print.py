import re

import pytest

from helpers import run
from languages.speaking import in_language
from pdf.paper import Pdf
from rulewright.figures.text.words import BUILT_IN_TEMPLATES
from rulewright.renderers.mirroring import mirrored

pytestmark = pytest.mark.slow
# Latin letters, so that the built-in fonts do.
PAGE = """
# Marsh

1. Lantern

| Name | Price |
|---|---|
| Rope | 5 |
"""


def printed(folder, lang, page, arguments):
    in_language(folder, lang, {"content/rules.yaml": "title: Fen\n", "content/index.md": page})
    result = run(f"print {arguments} -o out.pdf", folder)
    assert result.exit_code == 0, result.output
    return Pdf((folder / "out.pdf").read_bytes())


def test_a_hebrew_booklet_is_turned_round(tmp_path):
    pdf = printed(tmp_path, "he", PAGE, "booklet")
    left = {word: pdf.places(word)[-1][1][0] for word in ("Name", "Price", "Lantern")}
    half = pdf.document[0].get_width() / 2
    assert left["Name"] > left["Price"]
    assert left["Lantern"] % half > half / 2
    # The cover is on the left of the outermost side.
    assert [box[0] < half for side, box in pdf.places("Fen") if side == 0][:1] == [True]
    assert pdf.reader.viewer_preferences["/Direction"] == "/R2L"


def test_words_are_broken_by_the_languages_rules(tmp_path):
    page = "# T\n\n" + "".join(f"{'So ' * n}Wanderungen der Zuckerbäckerinnen. " for n in range(20))
    text = printed(tmp_path, "de", page, "aid content/index.md --columns 2 --paper A5").text
    starts = set(re.findall(r"(\w+)[-‐\x02\ufffe]", text))
    assert starts
    assert starts <= {
        "Wan",
        "Wande",
        "Wanderun",
        "Zucker",
        "Zuckerbä",
        "Zuckerbäcke",
        "Zuckerbäckerin",
    }


def test_only_built_in_styles_are_mirrored(tmp_path):
    (own := tmp_path / "own.css").write_text("p { margin-left: 1em }")
    assert mirrored(own) == "p { margin-left: 1em }"
    prose = " ".join(mirrored(BUILT_IN_TEMPLATES / "print/prose.css").split())
    assert "border-right:" in prose and "border-left" not in prose
    assert re.search(r"\.rw-left[^{]*\{ float: left", prose)
