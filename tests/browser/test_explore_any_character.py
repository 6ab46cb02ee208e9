"""An explorer with more cases than a page holds: its files, picks, link and side results."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from browser.reading import SCREENS, on_screen, overflow, serious_findings
from browser.test_explore import SEEDED, choose, loaded, shown_odds
from helpers import CHECKOUT

SALT = {
    "content/rules.yaml": """
        title: Salt Road
        records:
          rider: {fields: {name: text, guile: {type: -1..4, default: 0}}}
          beast: {fields: {name: text, guard: 1..20, die: dice}}
        catalogues:
          beasts:
            record: beast
            items:
              jackal: {name: Salt jackal, guard: 3, die: d4}
              crab: {name: Brine crab & <claws>, guard: 9, die: d10}
        rules:
          dare:
            inputs: {rider: rider, foe: beast}
            steps:
              - require: rider.guile >= 0 or foe.guard < 20
                message: A fool can't even try.
              - total = roll(foe.die) + rider.guile
              - storm = d6 == 1
            outcomes: {past: {when: total >= foe.guard}, caught: }
    """,
    "content/campaigns/ride.yaml": """
        cast: {ines: {type: rider, name: Inés, guile: 3}}
        sessions: []
    """,
    "content/index.md": "# Salt Road\n\n```explore\nid: dare\nrule: dare\n```\n",
}
CRAB = "Brine crab & <claws>"
NO_CLIPBOARD = "navigator.clipboard.writeText = () => Promise.reject(new Error())"
STORMS = """(figure) => Array.from({ length: 200 }, () => {
  figure.querySelector(".rw-roll").click();
  return figure.querySelector(".rw-roll-result").textContent.includes("Storm? Yes.");
}).filter(Boolean).length"""
SMALLEST = """(figure) => Math.min(
  ...[...figure.querySelectorAll("button, select, .rw-controls input")]
  .filter((each) => each.offsetParent).map((each) => each.getBoundingClientRect().height))"""


@pytest.fixture
def site(site_of):
    return site_of(SALT, "mkdocs")


def past(sides, guile, guard):
    chance = Fraction(sum(face + guile >= guard for face in range(1, sides + 1)), sides)
    return {"Past": chance, "Caught": 1 - chance}


def pick(figure, record, name):
    figure.locator(f"[data-record={record}] select").select_option(name)
    return loaded(figure)


@pytest.mark.parametrize(("width", "scheme"), SCREENS)
def test_a_reader_picks_rolls_and_shares(site, visit, width, scheme):
    page = visit((site / "index.html").as_uri(), **on_screen(width, scheme))
    figure = page.locator("#dare")
    assert shown_odds(figure) == past(4, 0, 3)
    pick(figure, "rider", "Inés")
    assert shown_odds(pick(figure, "foe", CRAB)) == past(10, 3, 9)
    figure.get_by_label("Raise Guard").tap()
    assert shown_odds(figure) == past(10, 3, 10)
    assert figure.locator(".rw-sides tbody").inner_text().split() == ["Storm", "16.7%"]
    figure.locator(".rw-roll").tap()
    told = " ".join(figure.locator(".rw-roll-result").inner_text().split())
    assert told.startswith(f"Rider Inés Foe {CRAB} Guile 3 Guard 10") and "With guile (+3)" in told

    page.evaluate(NO_CLIPBOARD + "; 0")
    figure.get_by_role("button", name="Copy link").tap()
    address = figure.get_by_label("Copy this link")
    expect(address).to_be_focused()
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    assert serious_findings(page) == []
    page.set_viewport_size({"width": 320, "height": 700})
    assert (overflow(page), figure.evaluate(SMALLEST)) == (0, pytest.approx(44, abs=0.1))

    page.goto(address.input_value().replace("?", "?again&"))
    assert shown_odds(figure) == past(10, 3, 10)
    expect(figure.get_by_label("Rider")).to_have_value("Inés")
    choose(figure, **{"'rider.guile'": "−1"})
    expect(figure.get_by_label("Rider")).to_have_value("")
    figure.get_by_role("slider").press("End")
    expect(figure.locator(".rw-refusal")).to_have_text("A fool can't even try.")


def test_a_file_that_cant_be_had_is_asked_for_again_and_the_link_is_copied(site, host, visit):
    server = host(site)
    page = visit(server.url, permissions=["clipboard-read", "clipboard-write"])
    server.signal = False
    figure = pick(page.locator("#dare"), "foe", CRAB)
    expect(figure.locator(".rw-refusal")).to_contain_text("couldn’t be loaded")
    assert not figure.locator(".rw-roll").is_visible()
    server.signal = True
    figure.get_by_role("button", name="Try again").click()
    assert shown_odds(figure) == past(10, 0, 9)
    figure.get_by_role("button", name="Copy link").click()
    expect(figure.get_by_text("Link copied.")).to_be_visible()
    page.goto(page.evaluate("navigator.clipboard.readText()").replace("?", "?again&"))
    assert shown_odds(figure) == past(10, 0, 9)


def test_one_visit_keeps_every_case_for_offline(site, host, visit):
    server = host(site)
    page = visit(server.url, service_workers="allow")
    page.wait_for_function("navigator.serviceWorker.controller")
    server.signal = False
    figure = pick(page.locator("#dare"), "foe", CRAB)
    choose(figure, **{"'rider.guile'": 4})
    assert shown_odds(figure) == past(10, 4, 9)


def test_a_side_result_comes_up_at_its_chance_and_new_content_doubles_nothing(site, visit):
    page = visit((site / "index.html").as_uri())
    page.evaluate(SEEDED)
    page.evaluate("document.dispatchEvent(new Event('rulewright:content'))")
    figure = pick(page.locator("#dare"), "foe", CRAB)
    figure.get_by_label("Lower Guard").click()
    assert shown_odds(figure) == past(10, 0, 8)
    assert figure.evaluate(STORMS) / 200 == pytest.approx(1 / 6, abs=0.07)


def test_an_authors_copy_of_the_first_template_loads_its_files(site_of, visit):
    old = CHECKOUT / "tests/releases/c5ff40c/built-in-templates/site/explore.html"
    site = site_of(SALT | {"templates/site/explore.html": old.read_text("utf-8")}, "mkdocs")
    figure = visit((site / "index.html").as_uri() + "?dare.rider.guile=2&dare.foe.guard=5").locator(
        "#dare"
    )
    assert shown_odds(figure) == past(4, 2, 5)
