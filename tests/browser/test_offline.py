"""A hosted site: private, at home under a sub-path, and there with no signal."""

import shutil

from playwright.sync_api import expect

from browser.reading import pages_of, search
from helpers import run, write

KEPT = "navigator.serviceWorker.controller?.state === 'activated'"


def test_no_request_leaves_the_site_or_misses(built, host, visit):
    server = host(built)
    page = visit("about:blank")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    for address in pages_of(built):
        page.goto(server.url + address, wait_until="load")
    assert search(page, "heirloom")
    assert any(address.endswith(".ttf") for address in asked)
    assert [address for address in asked if not address.startswith((server.url, "data:"))] == []
    assert server.missed == []


def test_no_request_leaves_the_disk(built, visit):
    page = visit("about:blank")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto((built / "index.html").as_uri())
    assert search(page, "heirloom")
    assert [address for address in asked if not address.startswith(("file:", "data:"))] == []


def test_one_visit_keeps_every_page_and_search(built, host, visit):
    server = host(built)
    page = visit(server.url, service_workers="allow")
    page.wait_for_function(KEPT)
    server.signal = False
    page.reload()
    page.goto(server.url + "lantern/día & night.html")
    page.get_by_role("button", name="Roll").first.click()
    expect(page.locator(".rw-rolled")).to_have_count(1)
    assert page.evaluate("document.fonts.load('1em \"Source Serif 4\"').then((f) => f.length)") == 1
    assert search(page, "phlogiston")


def test_a_new_build_replaces_the_kept_one(built, builder, host, visit, tmp_path):
    folder = shutil.copytree(built.parent, tmp_path / "project")
    server = host(folder / "site")
    page = visit(server.url, service_workers="allow")
    page.wait_for_function(KEPT)
    [old] = page.evaluate("caches.keys()")

    (folder / "content" / "lantern" / "día & night.md").unlink()
    write(folder, {"content/index.md": "# Second printing\n", "content/errata.md": "# Errata\n"})
    assert run(f"build --no-pdf --builder {builder}", folder).exit_code == 0
    page.reload()
    expect(page.locator("h1")).to_contain_text("Second printing")
    page.evaluate(
        """async (old) => {
          for (let tries = 0; tries < 300 && (await caches.has(old)); tries++) {
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
        }""",
        old,
    )
    server.signal = False
    page.goto(server.url + "errata.html")
    expect(page.locator("h1")).to_contain_text("Errata")
    assert page.evaluate("caches.match('lantern/d%C3%ADa%20%26%20night.html')") is None
