"""The file of the whole cast, which a build joins from sheets that it keeps one by one."""

import pytest

from helpers import project, run
from pdf.paper import Pdf, tags
from rulewright.pdf.printing import print_all
from rulewright.project.build.checking import check_project
from rulewright.support.problems import Problems

pytestmark = pytest.mark.slow

RULES = """
records:
  keeper: {fields: {name: text, oil: {type: 0..9, default: 5}}}
  charm:
    layout: {card: poker}
    fields: {name: text, curse: {type: text, layout: {back: true}}}
"""
CAMPAIGN = """
title: Night & Day
cast:
  ann: {type: keeper, name: Ann}
  amber: {type: charm, name: Amber, curse: Cold}
  bo: {type: keeper, name: Bo}
sessions: [{title: Dusk}]
"""


def built(folder):
    """How many jobs were laid out for the cast's files, and that of the whole cast."""
    checked, totals = check_project(folder), [0]
    wanted = [d for d in checked.documents if "cast" in d.path.parts and "a4" in d.path.name]
    files = print_all(
        wanted,
        checked.manuscript,
        folder / "kept",
        Problems(),
        lambda _, total: totals.append(total),
    )
    return totals[-1], Pdf(files[wanted[0].path].read_bytes())


def test_after_an_event_only_the_sheets_that_changed_are_laid_out(tmp_path):
    files = {"content/rules.yaml": RULES, "content/campaigns/night.yaml": CAMPAIGN}
    folder = project(tmp_path, files)
    _, whole = built(folder)
    assert [whole.page_of(word) for word in ("Ann", "Bo", "Amber", "Cold")] == [0, 1, 2, 3]
    run("play --note Nothing.", folder)
    assert built(folder)[0] == 0
    run("play --add cy type=keeper name=Cy", folder)
    run("play --retire bo", folder)
    laid_out, whole = built(folder)
    assert laid_out == 2
    # After three sheets, the card's front would be on the back of one.
    assert [whole.page_of(word) for word in ("Amber", "Cold", "Ann", "Bo", "Cy")] == [*range(5)]
    assert "retired" in whole.texts[3].lower().replace(" ", "")
    reader = whole.reader
    assert reader.metadata.title == reader.xmp_metadata.dc_title["x-default"] == "Night & Day"
    bookmarks = {each.title: reader.get_destination_page_number(each) for each in reader.outline}
    assert bookmarks == {"Ann": 2, "Bo": 3, "Cy": 4}
    assert [tag["/S"] for _, tag in tags(whole)].count("/Document") == 1
