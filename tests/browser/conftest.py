"""A real Chromium, and the sites that it visits."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from browser.hosting import Host
from browser.lantern import LANTERN
from helpers import project, run


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium")
    if not path:
        pytest.fail(
            "These tests need `chromium` on PATH (on Debian: apt install chromium). "
            "To run the others alone, use pytest --ignore tests/browser.",
            pytrace=False,
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(chromium):
    """Opens an address on a fresh phone. A script's error fails the test."""
    contexts, errors = [], []

    def open_page(address, **options):
        phone = {"viewport": {"width": 390, "height": 844}, "service_workers": "block"}
        contexts.append(chromium.new_context(**phone | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(str(address))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def host():
    """Serves a folder under a sub-path, until the test ends."""
    hosts = []
    yield lambda folder: hosts.append(Host(folder)) or hosts[-1]
    for running in hosts:
        running.stop()


@pytest.fixture(params=["mkdocs", "zensical"])
def builder(request):
    return request.param


@pytest.fixture(scope="session")
def site_of(tmp_path_factory):
    """Gives the site that a builder makes of some files, and builds it only once."""
    sites = {}

    def site(files, builder, gm=False):
        key = (builder, gm, *files.items())
        if key not in sites:
            folder = project(tmp_path_factory.mktemp(builder), files)
            result = run(f"build --no-pdf --builder {builder} {'--gm' if gm else ''}", folder)
            assert (result.exit_code, result.stderr) == (0, "")
            sites[key] = folder / ("site-gm" if gm else "site")
        return sites[key]

    return site


@pytest.fixture
def built(site_of, builder):
    """The site, from each builder, of a small game that uses everything a reader can touch."""
    return site_of(LANTERN, builder)
