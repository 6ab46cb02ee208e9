"""A project that copied an earlier release's whole templates folder, scripts and all."""

import re

import pytest
from playwright.sync_api import expect

from browser.lantern import LANTERN
from browser.reading import search
from helpers import CHECKOUT

RELEASES = CHECKOUT / "tests/releases"


@pytest.fixture
def site(site_of):
    own = {
        f"templates/{file.relative_to(folder).as_posix()}": file.read_text("utf-8")
        for folder in (RELEASES / "c5ff40c/built-in-templates", RELEASES / "c5ff40c-scripts")
        for file in folder.rglob("*.*")
    }
    return site_of(LANTERN | own, "mkdocs")


def test_a_table_has_one_button_and_its_blanks_are_filled(site, visit):
    page = visit((site / "lantern/día & night.html").as_uri())
    table = page.locator("[data-rw-roll]").first
    expect(table.locator(".rw-roll")).to_have_count(1)
    for draw, said in ((0, "2–6 · A raven"), (0.99, "8–12 · 4 moths")):
        page.evaluate(f"Math.random = () => {draw}")
        table.locator(".rw-roll").click()
        expect(table.locator(".rw-roll-result")).to_have_text(f"Rolled: {said}")


def test_terms_explorers_and_search_work(site, visit):
    page = visit((site / "lantern/index.html").as_uri())
    page.locator(".rw-term", has_text="WITS").click()
    expect(page.get_by_text("How many dice you roll")).to_be_visible()
    assert "term-oil-flask" in search(page, "phlogistom")[0]
    explorer = visit((site / "lantern/search.html").as_uri()).locator("#try")
    explorer.locator("[data-input=wits]").get_by_label("1", exact=True).check()
    # One die in dim light unearths it on a 5 or a 6.
    expect(explorer.locator("tr:visible", has_text="Unearthed")).to_have_text(re.compile("33.3%"))
    explorer.locator(".rw-roll").first.click()
    expect(explorer.locator(".rw-roll-result .rw-face")).to_have_count(1)
