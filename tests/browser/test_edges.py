"""The front page, search, "not found" and no signal, on a phone and at a desk, light and dark."""

import pytest
from playwright.sync_api import expect

from browser.marsh import MARSH
from browser.reading import findings, on_screen, overflow, search
from helpers import MKDOCS

LOOKS = [
    ("mkdocs", 390, "light"),
    ("zensical", 390, "dark"),
    ("zensical", 1280, "light"),
    ("mkdocs", 1280, "dark"),
]
PAPER = {"light": "rgb(252, 249, 242)", "dark": "rgb(28, 25, 23)"}
# Each control that a finger can reach as the page stands, with the shorter of its sides.
CONTROLS = """() => [...document.querySelectorAll(`.md-button,
    :is(.md-header, .md-tabs, .md-sidebar, .md-footer, .rw-search, .rw-sections)
    :is(a, button, label[for], input, summary)`)]
  .map((control) => [control, control.getBoundingClientRect()])
  .filter(([control, { x, y, width, height }]) =>
    control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
  .map(([control, box]) => [control.outerHTML.slice(0, 100), Math.min(box.width, box.height)])"""


def on_each(looks):
    return pytest.mark.parametrize(("builder", "width", "scheme"), looks)


@pytest.fixture
def reader(builder, width, scheme, site_of, host, visit):
    """Gives a page that is open on the hosted site, its host and its colours."""

    def arrive(address="", **options):
        server = host(site_of(MARSH, builder))
        page = visit(server.url + address, **on_screen(width, scheme), **options)
        return page, server, PAPER[scheme]

    return arrive


def assert_thumbs_fit(page):
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    controls = page.evaluate(CONTROLS)
    assert controls
    assert [(html, side) for html, side in controls if side < 43.9] == []


def assert_comfortable(page):
    assert_thumbs_fit(page)
    assert overflow(page) == 0
    assert findings(page) == []


@on_each(LOOKS)
def test_the_front_page_gives_the_sections_and_two_taps_give_a_rule(reader):
    page, *_ = reader()
    tiles = page.locator(".rw-sections a:visible strong")
    expect(tiles).to_have_text(["Fen", "Moor", "Notes", *(f"Tale {n}" for n in range(1, 7))])
    assert_comfortable(page)
    page.get_by_text("7 more pages").tap()
    expect(tiles.last).to_have_text("Tale 13")

    search(page, "tention")
    assert_comfortable(page)
    page.locator(".rw-search a").first.tap()
    page.wait_for_url("**/fen/play.html#tension")
    page.evaluate("document.fonts.ready")
    assert 48 <= page.locator("#tension").bounding_box()["y"] < 200
    assert_thumbs_fit(page)
    if page.viewport_size["width"] == 390:
        page.locator(".md-header [for=__drawer]").tap()
        assert_thumbs_fit(page)
        page.locator(".md-sidebar--primary .md-nav__link[for=__toc]").tap()
        assert_thumbs_fit(page)
    else:
        page.locator(".md-footer").scroll_into_view_if_needed()
        assert_thumbs_fit(page)


def assert_not_found(page, server):
    page.locator(".rw-search-open").wait_for()
    expect(page.locator(".md-content h1")).to_have_text("Page not found")
    links = page.evaluate("[...document.links].map((link) => link.href)")
    assert [link for link in links if not link.startswith(server.url)] == []


@on_each(LOOKS)
def test_not_found_has_its_styles_and_links_at_any_depth_with_no_site_url(reader):
    page, server, paper = reader("gone.html")
    assert_not_found(page, server)
    page.goto(f"{server.url}fen/old/and/deep/")
    assert_not_found(page, server)
    assert page.url == f"{server.url}fen/old/and/deep/"
    expect(page.locator("body")).to_have_css("background-color", paper)
    assert_comfortable(page)
    assert search(page, "wading")[0] == f"{server.url}fen/play.html#rule-wade"
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Go to the front page").tap()
    page.wait_for_url(server.url)


@on_each(LOOKS)
def test_with_no_signal_a_file_that_is_not_kept_says_so_and_leads_back(reader):
    page, server, paper = reader("fen/beasts.html", service_workers="allow")
    page.locator(".rw-kept").wait_for(state="attached")
    server.signal = False
    for link, name in (("The map", "map.pdf"), ("Download CSV", ".csv")):
        page.get_by_role("link", name=link).tap()
        expect(page.locator("h1")).to_have_text("Not on your device")
        expect(page.locator("main")).to_contain_text(name)
        page.get_by_role("button", name="Go back").tap()
        page.wait_for_url("**/fen/beasts.html")
    page.goto(f"{server.url}fen/book.epub")
    expect(page.locator("header")).to_have_text("Marsh & <Moor>")
    expect(page.locator("html")).to_have_css("background-color", paper)
    assert_comfortable(page)
    for typed, address in (("fen", "fen/"), ("fen/play?a=1", "fen/play.html?a=1")):
        page.goto(server.url + typed)
        assert page.url == server.url + address
    page.goto(server.url.rstrip("/"))
    assert search(page, "tention")[0] == f"{server.url}fen/play.html#tension"


def test_a_download_that_was_opened_once_is_kept(site_of, host, visit):
    server = host(site_of(MARSH, "mkdocs"))
    page = visit(f"{server.url}fen/beasts.html", service_workers="allow")
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
    for server.signal in (True, False):
        with page.expect_download() as download:
            page.get_by_role("link", name="Download CSV").click()
        assert download.value.suggested_filename.endswith(".csv")
        assert b"Grey heron" in download.value.path().read_bytes()


def test_with_a_site_url_and_addresses_that_end_in_a_slash(site_of, host, visit):
    settings = "site_url: http://127.0.0.1/games/lantern\nuse_directory_urls: true\n"
    files = {"mkdocs.yml": MKDOCS + settings, "content/día 1.md": "# Day\n\n## Dawn\n"}
    server = host(site_of(files, "mkdocs"))
    still = visit(f"{server.url}a/b/c", java_script_enabled=False)
    expect(still.locator("body")).to_have_css("background-color", PAPER["light"])
    page = visit(f"{server.url}a/b/c", service_workers="allow")
    page.locator(".rw-kept").wait_for(state="attached")
    assert_not_found(page, server)
    server.signal = False
    page.goto(f"{server.url}día 1#dawn")
    assert [page.url] == search(page, "dwan") == [f"{server.url}d%C3%ADa%201/#dawn"]


def test_an_authors_own_not_found_page_works_at_any_depth_too(site_of, host, visit):
    files = {"content/index.md": "# Home", "content/404.md": "# Lost\n\n[Turn back](index.md)"}
    server = host(site_of(files, "mkdocs"))
    page = visit(f"{server.url}a/b/c")
    page.get_by_role("link", name="Turn back").click()
    page.wait_for_url(f"{server.url}index.html")
