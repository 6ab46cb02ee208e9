"""Every page fits a phone and can be read by everyone, in both themes."""

import pytest

from browser.lantern import LANTERN
from browser.reading import overflow, pages_of, serious_findings

SCHEMES = ["light", "dark"]


def test_no_page_scrolls_sideways(built, visit):
    page = visit("about:blank")
    for address in pages_of(built):
        page.goto(f"{built.as_uri()}/{address}")
        assert overflow(page) == 0, address


def test_a_wide_table_scrolls_under_its_row_headers(built, visit):
    page = visit((built / "lantern" / "wide.html").as_uri())
    page.locator(".rw-scroll").evaluate("(box) => box.scrollTo(9999, 0)")
    row = page.locator("tbody tr").first
    header, last = row.locator("th").bounding_box(), row.locator("td").last.bounding_box()
    assert page.locator(".rw-scroll").evaluate("(box) => box.scrollLeft") > 100
    assert 0 <= header["x"] < last["x"] <= 390 - last["width"]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_axe_finds_nothing_serious(built, visit, scheme):
    page = visit((built / "lantern" / "index.html").as_uri(), color_scheme=scheme)
    page.locator(".rw-term").first.click()
    assert serious_findings(page) == []
    page.goto((built / "lantern" / "search.html").as_uri())
    page.locator("#try .rw-roll").click()
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    assert serious_findings(page) == []


def test_the_theme_follows_the_device_and_the_switch(built, visit):
    page = visit((built / "index.html").as_uri(), color_scheme="dark")
    brightness = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    page.wait_for_function(f"{brightness} < 60")
    page.get_by_title("Switch to light colours").click()
    page.wait_for_function(f"{brightness} > 200")


@pytest.fixture
def cornish(site_of, builder):
    """The GM's edition, in a colour that can't be read as it is, and a language Material lacks."""
    files = {
        "mkdocs.yml": """
            site_name: Lugarn
            docs_dir: build/pages
            extra:
              rulewright: {colour: yellow, logo: lamp.svg, lang: kw}
        """,
        "content/lamp.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"/>',
        "templates/words.yaml": "site.roll: Tewlel </script>\n",
    }
    return site_of(LANTERN | files, builder, gm=True)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_any_colour_stays_readable(cornish, visit, scheme):
    page = visit((cornish / "lantern" / "index.html").as_uri(), color_scheme=scheme)
    colour = page.locator(".md-typeset p a").first.evaluate(
        "(link) => getComputedStyle(link).color"
    )
    red, green, blue = map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))
    assert red == green > blue
    assert serious_findings(page) == []


def test_the_logo_words_language_and_edition_reach_the_page(cornish, visit):
    page = visit((cornish / "lantern" / "día & night.html").as_uri())
    assert page.locator(".md-header img:visible").get_attribute("src").endswith("lamp.svg")
    assert page.locator(".rw-roll").first.inner_text() == "Tewlel </script>"
    assert page.locator("html").get_attribute("lang") == "kw"
    banner = "(header) => getComputedStyle(header, '::before').content"
    assert "GM’s edition" in page.locator(".md-header").evaluate(banner)
