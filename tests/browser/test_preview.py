"""A tab that is open on `rulewright serve` while the author saves."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from browser.reading import SCREENS, on_screen, overflow, search, serious_findings
from helpers import CHECKOUT, MKDOCS, project, run, write
from project.serving import serving

RULES = """
title: Ferry
include: ../shared/fares.yaml
records:
  cargo:
    fields: {name: text, weight: 0..99}
catalogues:
  goods: {record: cargo, from: ../sheets/goods.csv}
tables:
  weather: {roll: d6, rows: {1-3: Fog, 4-6: Rain}}
"""
FILLER = "\n\n".join(f"Paragraph {number} of the crossing." for number in range(60))
CROSSING = f"""# Crossing

??? note "Small print"
    No refunds.

{FILLER}

| Bank | Side |
|---|---|
| Near | East |

```table
name: weather
```

The first wording.
"""
FILES = {
    "content/rules.yaml": RULES,
    "shared/fares.yaml": "values: {fare: 3}",
    "sheets/goods.csv": "name,weight\nSalt,12\n",
    "content/index.md": "# Ferry\n\nPay `calc: fare`.\n\n```catalogue\nname: goods\n```\n",
}
# Holds a build up for as long as there is a file called wait.
HOOK = """
import os, time

def on_config(config):
    while os.path.exists("wait"):
        time.sleep(0.05)
"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(project(tmp_path_factory.mktemp("preview"), FILES)) as running:
        yield running


@pytest.fixture
def opened(served, visit):
    """Saves a page, opens it, and marks the tab so that a reload shows."""

    def open_page(name, text, **options):
        served.after_saving({f"content/{name}.md": text}, f"/{name}.html")
        page = visit(f"{served.url}{name}.html", **options)
        page.evaluate(
            "window.swaps = 0; document.addEventListener('rulewright:content', () => swaps++)"
        )
        return page

    return open_page


def shows(page, text, selector="body"):
    expect(page.locator(selector)).to_contain_text(text, timeout=60_000)


def is_at(page, top):
    page.wait_for_function("(top) => scrollY === top", arg=top)
    return page.locator("details.note").evaluate("(box) => box.open")


def test_an_edit_is_swapped_in_where_the_reader_is(served, opened):
    page = opened("crossing", CROSSING, **on_screen(1280, "light"))
    assert search(page, "wording")
    page.keyboard.press("Escape")
    page.get_by_text("Small print").first.click()
    page.evaluate("scrollTo(0, 900)")
    edited = CROSSING.replace("first wording", "second thought").replace("# Crossing", "# Over")
    write(served.folder, {"content/crossing.md": edited})
    shows(page, "second thought")
    assert is_at(page, 900)
    assert page.evaluate("swaps") == 1
    assert page.title().startswith("Over")
    shows(page, "Over", ".md-nav--primary a.md-nav__link--active")
    assert page.locator(".md-typeset__scrollwrap", has_text="East").count() == 1
    page.locator(".rw-roll").click()
    expect(page.locator(".rw-rolled")).to_have_count(1)
    assert search(page, "thought")


def test_search_waits_for_the_new_index_after_an_edit(served, opened):
    page = opened("stale", "# Stale\n\nAn osprey.")
    assert search(page, "osprey")
    # It is held back until the route is taken away.
    page.route("**/search-index.js", lambda route: None)
    with page.expect_request("**/search-index.js"):
        write(served.folder, {"content/stale.md": "# Stale\n\nA bittern."})
    expect(page.locator(".rw-search[aria-busy=true]")).to_contain_text("Getting ready")
    assert page.locator(".rw-search a").count() == 0
    page.unroute("**/search-index.js")
    assert search(page, "bittern")


def test_the_place_is_kept_over_a_mistake_and_over_new_styles(served, opened):
    page = opened("place", CROSSING)
    page.get_by_text("Small print").click()
    page.evaluate("scrollTo(0, 700)")
    write(served.folder, {"content/place.md": f"{CROSSING}\n`calc: fair`"})
    shows(page, 'Did you mean "fare"?')
    write(served.folder, {"content/place.md": f"{CROSSING}\nMended."})
    shows(page, "Mended.")
    assert is_at(page, 700)
    write(served.folder, {"templates/assets/own.css": "article p { color: rgb(1, 2, 3) }"})
    expect(page.get_by_text("Mended.")).to_have_css("color", "rgb(1, 2, 3)", timeout=60_000)
    assert is_at(page, 700)
    (served.folder / "templates/assets/own.css").unlink()


@pytest.mark.parametrize(("width", "scheme"), SCREENS)
def test_warnings_show_until_they_are_mended(served, opened, width, scheme):
    page = opened("warned", "# Warned", **on_screen(width, scheme))
    box, diagram = page.locator("#rw-warnings"), f"```mermaid {'<i>MARKER</i>' * 9}\nA\n```"
    expect(box).to_be_hidden()
    write(served.folder, {"content/plot.md": f"---\nsecret: true\n---\n{diagram}"})
    shows(page, "1 warning", "#rw-warnings")
    assert "MARKER" not in page.content()
    box.locator("summary").tap()
    shows(page, "plot.md:4:1: warning: a Mermaid diagram is not drawn", "#rw-warnings")
    shows(page, "<i>MARKER</i>", "#rw-warnings")
    expect(box).to_be_in_viewport(ratio=1)
    assert (overflow(page), serious_findings(page)) == (0, [])
    (served.folder / "content/plot.md").unlink()
    expect(box).to_be_hidden(timeout=60_000)


def test_a_tab_follows_its_page_to_a_new_name_and_leaves_it_when_it_is_secret(served, opened):
    page = opened("old", CROSSING)
    served.get("/no-such-page.html")
    page.get_by_text("Small print").click()
    page.evaluate("scrollTo(0, 500)")
    (served.folder / "content/old.md").rename(served.folder / "content/new.md")
    page.wait_for_url("**/new.html")
    assert is_at(page, 500)
    write(served.folder, {"content/new.md": f"---\nsecret: true\n---\n{CROSSING}"})
    page.wait_for_url("**/index.html")


def test_files_outside_content_are_watched(served, visit):
    page = visit(served.url)
    served.replace("shared/fares.yaml", "3", "41")
    shows(page, "Pay 41")
    served.replace("sheets/goods.csv", "Salt", "Pepper")
    shows(page, "Pepper")
    served.replace("content/rules.yaml", "shared/", "later/")
    shows(page, "can't read fares.yaml")
    write(served.folder, {"later/fares.yaml": "values: {fare: 52}"})
    shows(page, "Pay 52")


def test_ten_tabs_all_follow(served, opened):
    tabs = [opened("tabs", "# One")]
    for _ in range(9):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(tabs[0].url)
    for word in ("Two", "Three"):
        # Among them is the one whose turn it is to ask.
        for _ in range(5 * (word == "Three")):
            tabs.pop(0).close()
        write(served.folder, {"content/tabs.md": f"# {word}"})
        for tab in tabs:
            expect(tab.locator("h1")).to_contain_text(word, timeout=20_000)


def test_tabs_reload_after_a_restart(tmp_path, visit):
    folder = project(tmp_path, {"content/index.md": "# Before", "content/gone.md": "# Gone"})
    with serving(folder) as first:
        first.get("/")
        home, gone = visit(first.url), visit(f"{first.url}gone.html")
    write(folder, {"content/index.md": "# After"})
    (folder / "content/gone.md").unlink()
    with serving(folder, f"--port {first.port}"):
        shows(home, "After", "h1")
        shows(gone, "After", "h1")


@pytest.mark.parametrize("is_released", [False, True])
def test_an_old_sites_offline_worker_gives_way(tmp_path, visit, is_released):
    released = (CHECKOUT / "tests/releases/c5ff40c-scripts/site/offline-worker.js").read_bytes()
    own = {"templates/site/offline-worker.js": released} if is_released else {}
    folder = project(tmp_path, {"content/index.md": "# Stale", **own})
    assert run("build --no-pdf", folder).exit_code == 0
    files = partial(SimpleHTTPRequestHandler, directory=folder / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        page = visit(f"http://127.0.0.1:{host.server_port}/", service_workers="allow")
        page.wait_for_function("navigator.serviceWorker.controller")
        address = page.url
        page.goto("about:blank")
        host.shutdown()
    slow = {"mkdocs.yml": f"{MKDOCS}hooks: [hook.py]", "hook.py": HOOK, "wait": ""}
    write(folder, slow | {"content/index.md": "# Fresh"})
    with serving(folder, f"--port {host.server_port}"):
        page.goto(address)
        shows(page, "On its way", "h1")
        (folder / "wait").unlink()
        shows(page, "Fresh", "h1")
        assert page.evaluate("navigator.serviceWorker.controller") is None
        assert page.evaluate("caches.keys()") == []
        assert page.locator(".rw-kept").count() == 0
