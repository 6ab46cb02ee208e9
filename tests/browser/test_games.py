"""The shipped games' own site, which has every kind of page and figure."""

import shutil
from fractions import Fraction

import pytest

from browser.reading import overflow, pages_of, search, serious_findings
from browser.test_explore import shown_odds
from helpers import CHECKOUT, run

GAMES = ["spindrift", "favor", "bound", "ideals", "cohort", "winterpost"]
# Between them, these have each figure. Axe takes a second or two a page.
AUDITED = ["index.html", "spindrift/chart.html", "spindrift/odds.html", "bound/rulings.html"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    shutil.copytree(CHECKOUT / "content", folder / "content")
    shutil.copy(CHECKOUT / "mkdocs.yml", folder)
    result = run("build --no-pdf", folder)
    assert result.exit_code == 0, result.output
    return folder / "site"


def test_each_page_fits_a_phone_and_each_game_has_an_explorer_that_rolls(site, visit):
    page, explored = visit("about:blank"), set()
    for address in pages_of(site):
        page.goto(f"{site.as_uri()}/{address}")
        for figure in page.locator(".rw-explore").all():
            figure.locator(".rw-roll").click()
            assert figure.locator(".rw-rolled").count() == 1
            explored.add(address.partition("/")[0])
        assert overflow(page) == 0, address
    assert explored >= set(GAMES)


def test_the_explorers_take_the_games_own_numbers(site, visit):
    chosen = {"regard": "friendly", "die": 10, "target": 7, "award": "none"}
    query = "&".join(f"explore-persuade-someone.{name}={value}" for name, value in chosen.items())
    page = visit(f"{site.as_uri()}/ideals/odds.html?{query}")
    assert shown_odds(page.locator(".rw-explore"))["Success"] == Fraction(4, 10)
    page.goto(f"{site.as_uri()}/spindrift/odds.html")
    ratings = page.locator(".rw-explore").last.locator("[data-input='bond.rating'] input")
    assert ratings.get_attribute("max") == str(20 - 1)


def test_a_slip_finds_the_rule(site, visit):
    page = visit((site / "index.html").as_uri())
    for slip, address in {
        "tention": "cohort/spotlight.html#tension",
        "ammends": "favor/amends.html",
        "regaurd": "ideals/regard.html",
        "favour": "favor/index.html",
    }.items():
        assert search(page, slip)[0] == f"{site.as_uri()}/{address}"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing_serious(site, visit, scheme, width):
    page = visit("about:blank", color_scheme=scheme, viewport={"width": width, "height": 844})
    campaign = min((site / "spindrift" / "campaigns").iterdir())
    generated = [
        campaign / "history.html",
        campaign / "map.html",
        min(campaign.glob("cast/*.html")),
    ]
    for path in [*(site / name for name in AUDITED), *generated]:
        page.goto(path.as_uri())
        assert serious_findings(page) == [], path.name
