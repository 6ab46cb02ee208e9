"""What a reader does on any site, whichever builder made it."""

from urllib.parse import quote

from axe_playwright_python.sync_playwright import Axe

SCREENS = [(390, "light"), (390, "dark"), (1280, "light"), (1280, "dark")]


def on_screen(width, scheme):
    """What `visit` takes, for a screen that can be tapped."""
    return {"viewport": {"width": width, "height": 700}, "color_scheme": scheme, "has_touch": True}


def pages_of(site):
    pages = sorted(path for path in site.rglob("*.html") if path.name != "404.html")
    return [quote(path.relative_to(site).as_posix()) for path in pages]


def search(page, words):
    """The addresses that a search finds, in order. It leaves the results open."""
    if not page.locator(".rw-search[open]").count():
        page.locator(".rw-search-open").click()
    page.locator(".rw-search input:focus").fill(words)
    page.locator(".rw-search[aria-busy=false]").wait_for()
    return page.locator(".rw-search a").evaluate_all("(links) => links.map((link) => link.href)")


def overflow(page):
    """How far the page can be scrolled sideways."""
    page.evaluate("document.fonts.ready")
    return page.evaluate("scrollTo(9999, 0), scrollX")


def findings(page, impacts=("minor", "moderate", "serious", "critical")):
    response = Axe().run(page).response
    assert response["passes"], "axe checked nothing"
    return [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in response["violations"]
        if violation["impact"] in impacts
        for node in violation["nodes"][:3]
    ]


def serious_findings(page):
    return findings(page, ("serious", "critical"))
