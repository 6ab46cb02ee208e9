"""`rulewright serve`, as a browser meets it."""

import contextlib
import re
from http.client import HTTPConnection

import pytest

from helpers import run, write
from project.folders import start

pytestmark = pytest.mark.slow


class Browser:
    def __init__(self, folder, port):
        self.folder, self.port = folder, port

    def get(self, address, **headers):
        with contextlib.closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET", address, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")

    def after_saving(self, files, wanted):
        """Reloads as the page's script would, until the home page has what is wanted."""
        page = self.get("/")[1]
        write(self.folder, files)
        for _ in range(4):
            self.get(re.search('fetch\\("(/__rulewright__.*?)"', page)[1])
            if wanted in (page := self.get("/")[1]):
                return page
        pytest.fail(f"the page never showed {wanted}")


@contextlib.contextmanager
def serving(folder, options=""):
    assert run(["new", folder]).exit_code == 0
    process = start(f"serve --port 0 {options}", folder)
    try:
        yield Browser(
            folder, re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]
        )
    finally:
        process.terminate()
        printed, _ = process.communicate()
    assert "Traceback" not in printed


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as running:
        yield running


def test_it_shows_the_players_edition_and_builds_nothing_in_the_project(browser):
    status, page = browser.get("/")
    assert status == 200
    assert "flooded stair" in page
    assert "Only the GM" not in page
    assert not (browser.folder / "site").exists()
    assert [path.name for path in (browser.folder / "build").iterdir()] == ["played"]


def test_the_gms_edition_is_shown_when_asked_for(tmp_path):
    with serving(tmp_path, "--gm") as browser:
        assert "Only the GM" in browser.get("/")[1]


def test_a_pdf_is_made_when_it_is_opened(browser):
    status, body = browser.get("/pdf/sheets/delver-a4.pdf")
    assert (status, body[:5]) == (200, "%PDF-")


def test_it_gives_nothing_but_the_site(browser):
    for address in ("/../pages/index.md", "/%2e%2e/pages/index.md", "/rules.yaml", "/%00"):
        assert browser.get(address)[0] == 404
    assert browser.get("/", Host="example.org")[0] == 403


def test_a_port_in_use_is_named(browser):
    process = start(f"serve --port {browser.port}", browser.folder)
    assert "--port" in process.communicate()[0]
    assert process.returncode == 1


def test_it_follows_saves_and_carries_on_after_a_mistake(tmp_path):
    with serving(tmp_path) as browser:
        rules = (tmp_path / "content/rules.yaml").read_text(encoding="utf-8")
        page = browser.after_saving(
            {"content/index.md": "<b>\n\n`calc: sucess_at`"}, "index.md:3:8"
        )
        assert "success_at" in page
        browser.after_saving({"mkdocs.yml": "site_name: ["}, "mkdocs.yml:")
        mended = {
            "mkdocs.yml": "site_name: A\ndocs_dir: build/pages",
            "content/index.md": "Ten is `calc: success_at`.",
        }
        browser.after_saving(mended, "Ten is")
        browser.after_saving(
            {"content/rules.yaml": rules.replace("Lantern", "Torch").replace("at: 10", "at: 987")},
            "987",
        )
        browser.after_saving({"templates/words.yaml": "glossary.title: Cant"}, "Cant")
