"""What the search box finds, in what order, and what it shows."""

import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from browser.marsh import MARSH
from browser.reading import search

TENSION = "fen/play.html#tension"
ODD_HEADING = "fen/play.html#mention-img-srcx-onerroralert1"


@pytest.fixture
def site(site_of):
    return site_of(MARSH, "mkdocs")


@pytest.fixture
def page(site, visit):
    return visit((site / "fen" / "index.html").as_uri())


def found(page, site, words):
    return [unquote(link.removeprefix(f"{site.as_uri()}/")) for link in search(page, words)]


def test_slips_accents_plurals_and_other_scripts_are_forgiven(page, site):
    wanted = {
        TENSION: ["TENSION", "tens", "tention", "tesnion", "tnsin", "tensions", "the tension"],
        "fen/play.html#rule-wade": ["wadnig", "lose boot", "how do I cross"],
        "fen/glossary.html#term-épée": ["epee", "épées"],
        "fen/beasts.html#beasts-heron": ["gray heron", "shallows"],
        ODD_HEADING: ["strasse", "елка", "渡る", "沼"],
    }
    for address, queries in wanted.items():
        assert {query: found(page, site, query)[:1] for query in queries} == {
            query: [address] for query in queries
        }


def test_the_rule_comes_before_its_term_other_games_the_chronicle_and_mentions(page, site, visit):
    results = found(page, site, "tension")
    assert "fen/index.html" in results[4:]
    assert results[:4] == [
        TENSION,
        "fen/glossary.html#term-tension",
        "moor/index.html#tension",
        "fen/campaigns/spring/chronicle.html#session-1",
    ]
    elsewhere = visit((site / "moor" / "index.html").as_uri())
    assert found(elsewhere, site, "tension")[0] == "moor/index.html#tension"
    expect(page.locator(".rw-search a p").nth(1)).to_have_text("How near the fen is to waking.")


def test_a_word_as_typed_comes_before_a_name_that_is_one_slip_away(page, site):
    assert found(page, site, "waking") == [
        "fen/glossary.html#term-tension",
        "fen/play.html#rule-wade",
    ]


def test_an_example_leads_to_its_section_but_is_never_shown(page, site):
    for words in ("tension", "catching a chill", "perpetua"):
        assert found(page, site, words)[0] == TENSION
        expect(page.locator(".rw-search a p").first).to_have_text("Each splash raises it by one.")
    # A heading with nothing under it but a rule.
    assert found(page, site, "water")[0] == "fen/play.html#water"
    expect(page.locator(".rw-search a p").first).to_contain_text("water. Across: You reach")


def test_what_the_author_left_out_is_not_found(page, site):
    assert found(page, site, "quillon") == []
    expect(page.locator(".rw-search [role=status]")).to_contain_text("Nothing found")


def test_an_authors_text_and_a_readers_stay_text(page, site):
    assert found(page, site, "<img src=x onerror") == [ODD_HEADING]
    result = page.locator(".rw-search a")
    expect(result).to_contain_text("Mention <img src=x onerror=alert(1)>")
    expect(result).to_contain_text("Write <b>bold</b> or </script>")
    assert page.locator(".rw-search :is(img, b, script)").count() == 0
    for nothing in ("(", "\\", "*?["):
        assert found(page, site, nothing) == []


def test_the_keyboard_does_it_all(page, site):
    page.keyboard.press("/")
    assert len(found(page, site, "reeds")) == 20
    page.get_by_role("button", name="More results").press("Enter")
    # Both parts of each tale, and the start of the long page.
    expect(page.locator(".rw-search a")).to_have_count(2 * 13 + 1)
    page.keyboard.press("Escape")
    expect(page.locator(".rw-search")).to_be_hidden()
    page.keyboard.press("/")
    page.keyboard.type("tention")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".rw-search a").first).to_be_focused()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{TENSION}")


def test_an_index_that_could_not_be_fetched_is_tried_again(site, host, visit):
    server = host(site)
    page = visit(server.url)
    server.signal = False
    page.locator(".rw-search-open").click()
    expect(page.locator(".rw-search [role=status]")).to_contain_text("could not be loaded")
    server.signal = True
    page.locator(".rw-search input").fill("tention")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{TENSION}")


def test_both_builders_have_one_index_with_no_secret_and_no_dead_anchor(site, site_of):
    name = "assets/rulewright/search-index.js"
    other = site_of(MARSH, "zensical")
    index = (site / name).read_text(encoding="utf-8")
    assert index == (other / name).read_text(encoding="utf-8")
    assert "xsecret" not in index.lower()
    for address, _, places in json.loads(index.partition(" = ")[2].rstrip(";\n")):
        for folder in (site, other):
            html = (folder / unquote(address)).read_text(encoding="utf-8")
            assert [place for place in places[1:] if f'id="{place[1]}"' not in html] == []
