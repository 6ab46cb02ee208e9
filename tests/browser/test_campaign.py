"""A campaign's pages on a phone and a laptop, in the GM's edition, which has the most on them."""

import pytest

from browser.reading import overflow, serious_findings
from campaign.harbour import FILE
from campaign.test_recap import RULES
from helpers import project, run
from rulewright.project.build import publishing

NAMES = ["Ren Okafor", "Mara Voss", "Old Jo", "Pia Lund", "Wilhelmina Stroud", "Tam"]
SESSIONS = """
  recap: {type: drifter, name: Gone, bonds: {m0: {rating: 3}}}
sessions:
  - title: The ford
    events:
      - {rule: lean, with: {bond: m0.bonds.m1}, dice: [6, 6], note: She asks too much.}
      - {set: {m0.bonds.m1.rating: 2}, secret: [m1, m4]}
      - set: {m0.grit: 2, m0.curse: 3, m0.bonds.m2.secret: true}
      - retire: [recap, m0.bonds.m3]
"""
CONTROLS = "article :is(a:not(.headerlink), button, .rw-party), .md-header__button"
SMALL = """(controls) => controls
  .filter((each) => each.getClientRects().length && each.getBoundingClientRect().height < 44)
  .map((each) => each.outerHTML)"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    cast = "cast:"
    for n, name in enumerate(NAMES):
        bonds = ", ".join(f"m{k}: {{who: {NAMES[k]}, rating: {4 + k}}}" for k in range(6) if k != n)
        cast += f"\n  m{n}: {{type: drifter, name: {name}, bonds: {{{bonds}}}}}"
    files = {"content/rules.yaml": RULES, FILE: cast + SESSIONS}
    folder = project(tmp_path_factory.mktemp("campaign"), files)
    with pytest.MonkeyPatch.context() as patch:
        # The buttons are wanted, but not the time that the PDFs behind them take.
        patch.setattr(
            publishing,
            "_print",
            lambda checked, _: {str(each.path): b"" for each in checked.documents},
        )
        result = run("build --gm", folder)
    assert result.exit_code == 0, result.output
    return folder / "site-gm/campaigns/coast"


@pytest.mark.parametrize("width", [390, 1280])
def test_each_page_fits_and_each_control_is_big_enough_for_a_finger(pages, visit, width):
    page, buttons = visit("about:blank", viewport={"width": width, "height": 844}), 0
    for name in ("index", "recap", "chronicle", "history", "map", "cast/index", "cast/m0"):
        page.goto((pages / f"{name}.html").as_uri())
        assert overflow(page) == 0, name
        controls = page.locator(CONTROLS)
        assert controls.evaluate_all(SMALL) == [], name
        buttons += page.locator(".rw-download").count()
    assert buttons == 6


@pytest.mark.parametrize(
    ("scheme", "width", "names"),
    [
        ("light", 390, ["recap", "map"]),
        ("dark", 390, ["cast/m0"]),
        ("light", 1280, ["cast/m0"]),
        ("dark", 1280, ["recap", "map"]),
    ],
)
def test_axe_finds_nothing_serious(pages, visit, scheme, width, names):
    page = visit("about:blank", color_scheme=scheme, viewport={"width": width, "height": 844})
    for name in names:
        page.goto((pages / f"{name}.html").as_uri())
        assert serious_findings(page) == [], name


def test_a_phone_shows_every_rating_on_the_arrows_or_else_in_a_grid(pages, visit):
    page = visit((pages / "map.html").as_uri())
    ratings = page.locator(":is(.rw-tag, .rw-square):visible text").all_text_contents()
    assert len(ratings) == page.locator(".rw-ties tbody tr").count() == 29
    assert page.locator(".rw-square rect[stroke-dasharray]").count() == 1
