"""The menu, the glossary and search."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from browser.reading import pages_of, search


@pytest.fixture
def page(built, visit):
    return visit((built / "lantern" / "index.html").as_uri(), has_touch=True)


def test_the_menu_lists_every_page_and_a_tap_opens_one(built, page):
    links = page.locator(".md-nav--primary a:not([href*='#'])")
    listed = links.evaluate_all("(links) => links.map((link) => decodeURIComponent(link.href))")
    pages = {unquote(f"{built.as_uri()}/{address}") for address in pages_of(built)}
    assert {*listed, unquote(page.url)} == pages
    page.locator(".md-header__button[for=__drawer]").tap()
    page.locator(".md-nav--primary a[href$='glossary.html']").tap()
    expect(page.locator("h1")).to_contain_text("Glossary")


def test_only_the_first_use_of_a_term_in_running_text_is_marked(page):
    marked = page.locator(".rw-term").all_inner_texts()
    assert marked == ["oil flasks", "WITS", "trap (hidden)", "épée", "Oil"]


def test_a_tap_gives_the_definition_within_the_screen(page):
    shown = page.locator(".rw-definition:visible")
    for term in page.locator(".rw-term").all():
        term.tap()
        box = shown.bounding_box()
        assert 0 <= box["x"] <= 390 - box["width"]
        said = shown.inner_text()
        page.locator("h1").tap()
        expect(shown).to_have_count(0)
    assert "What the lantern burns." in said


def test_the_keyboard_gives_it_too(page):
    page.get_by_role("button", name="WITS", exact=True).focus()
    expect(page.locator(".rw-definition:visible em")).to_have_text("notice")
    page.keyboard.press("Escape")
    expect(page.locator(".rw-definition:visible")).to_have_count(0)


def test_a_page_outside_the_game_has_no_terms(built, visit):
    assert visit((built / "index.html").as_uri()).locator(".rw-term").count() == 0


def test_the_glossary_is_in_alphabetical_order(built, visit):
    page = visit((built / "lantern" / "glossary.html").as_uri())
    names = [name.rstrip("¶§#\n") for name in page.locator("h2").all_inner_texts()]
    assert names == ["Épée", "Oil", "Oil flask", "Trap (hidden)", "Wits"]


@pytest.mark.parametrize(
    ("word", "address"),
    [
        ("phlogiston", "glossary.html"),
        ("ransack", "search.html"),
        ("unearthed", "search.html"),
        ("gutters", "search.html"),
    ],
)
def test_search_from_disk_finds_terms_rules_and_outcomes(built, visit, word, address):
    page = visit((built / "index.html").as_uri())
    found = search(page, word)
    assert len(found) >= 1
    assert all(address in link for link in found)
