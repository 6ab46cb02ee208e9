"""`rulewright serve`, as a browser meets it."""

import re
import shutil

import pytest

from helpers import MKDOCS, project, run, write
from project.folders import start
from project.serving import serving

pytestmark = pytest.mark.slow


def starter(folder):
    assert run(["new", folder]).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with serving(starter(tmp_path_factory.mktemp("served"))) as running:
        yield running


def test_it_shows_the_players_edition_and_builds_nothing_in_the_project(browser):
    status, page = browser.get("/")
    assert status == 200
    assert "flooded stair" in page
    assert "Only the GM" not in page
    assert not (browser.folder / "site").exists()
    assert [path.name for path in (browser.folder / "build").iterdir()] == ["played"]


def test_the_gms_edition_is_shown_when_asked_for(tmp_path):
    with serving(starter(tmp_path), "--port 0 --gm") as browser:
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


def test_it_carries_on_after_a_mistake(browser):
    settings = (browser.folder / "mkdocs.yml").read_text(encoding="utf-8")
    page = browser.after_saving({"content/new.md": "<b>\n\n`calc: sucess_at`"}, "/new.html")
    assert "new.md:3:8" in page
    assert "success_at" in page
    assert "mkdocs.yml:" in browser.after_saving({"mkdocs.yml": "site_name: ["})
    mended = {"mkdocs.yml": settings, "content/new.md": "Ten is `calc: success_at`."}
    assert ">10<" in browser.after_saving(mended, "/new.html")


def test_nothing_of_a_page_is_sent_once_it_is_saved_as_a_secret(browser):
    text = "# MARKER\n\n![](MARKER.png)\n\n```odds\ndice: 2d6\nid: MARKER\n```\n"
    write(browser.folder, {"content/plot.md": text, "content/MARKER.png": b"MARKER"})
    index = "/assets/rulewright/search-index.js"
    addresses = ["/plot.html", "/odds.html", "/MARKER.png", index, "/no-such-page.html"]
    for first in addresses:
        write(browser.folder, {"content/plot.md": text})
        assert [each for each in addresses if "MARKER" not in browser.get(each)[1]] == []
        assert browser.get("/plot.MARKER.csv")[0] == 200
        write(browser.folder, {"content/plot.md": f"---\nsecret: true\n---\n{text}"})
        assert [each for each in (first, *addresses) if "MARKER" in browser.get(each)[1]] == []
        assert browser.get("/plot.MARKER.csv")[0] == 404
    # A mistake that is saved with the mark must not keep the last good site in view.
    write(browser.folder, {"content/plot.md": text, "content/aside.md": "[A](plot.md)"})
    assert "MARKER" in browser.get(index)[1]
    write(browser.folder, {"content/plot.md": f"---\nsecret: true\n---\n{text}"})
    assert [each for each in addresses if "MARKER" in browser.get(each)[1]] == []
    assert "leads to a secret page" in browser.get("/")[1]
    (browser.folder / "content/aside.md").unlink()


def test_a_name_that_the_rules_make_secret_leaves_the_menu_at_once(browser):
    # The page before it is the last of the cast.
    assert "Wren" in browser.get("/glossary.html")[1]
    browser.get("/no-such-page.html")
    browser.replace("content/rules.yaml", "name: text", "name: {type: text, secret: true}")
    assert "Wren" not in browser.get("/glossary.html")[1]
    browser.replace("content/rules.yaml", "name: {type: text, secret: true}", "name: text")


def test_an_explorers_further_cases_are_made_when_asked_for(browser):
    page = browser.after_saving({"content/try.md": "```explore\nrule: venture\n```"}, "/try.html")
    stem = re.search(r"try\.explore-\w+-", page)[0]
    assert browser.get(f"/{stem}0.js")[1].startswith("document.currentScript.cases=")
    (browser.folder / "content/try.md").unlink()


def test_a_moved_folders_pages_are_followed(browser):
    pages = {"index": "# Lore", "gods": "# Gods", "kings": "# Kings"}
    write(browser.folder, {f"content/lore/{name}.md": text for name, text in pages.items()})
    assert browser.response("/lore")[::2] == (302, "/lore/")
    assert browser.get("/no-such-page.html")[0] == 404
    shutil.move(browser.folder / "content/lore", browser.folder / "content/myths")
    assert browser.response("/lore/gods.html")[2] == "/myths/gods.html"
    (browser.folder / "content/myths/gods.md").unlink()
    assert browser.response("/lore/gods.html")[2] == "/myths/index.html"
    assert browser.response("/lore/kings.html")[2] == "/myths/kings.html"


def test_hooks_snippets_and_a_themes_files_are_used_and_watched(tmp_path):
    hook = "def on_page_markdown(markdown, **_):\n    return markdown + '\\n\\nHook one'\n"
    banner = '{% extends "base.html" %}{% block announce %}Banner one{% endblock %}'
    settings = f"""INHERIT: ../shared.yml\n{MKDOCS}hooks: [hook.py]\ntheme: {{custom_dir: theme}}
markdown_extensions: [pymdownx.snippets]\n"""
    files = {
        "hook.py": hook,
        "theme/main.html": banner,
        "parts/one.txt": "Snippet one",
        "../shared.yml": "copyright: Shared one",
    }
    folder = project(tmp_path / "game", {"content/index.md": '# A\n\n--8<-- "parts/one.txt"'})
    with serving(write(folder, files | {"mkdocs.yml": settings})) as browser:
        assert browser.get("/")[1].count(" one") >= len(files)
        for (name, text), word in zip(
            files.items(), ("Hook", "Banner", "Snippet", "Shared"), strict=True
        ):
            assert f"{word} other" in browser.after_saving({name: text.replace(" one", " other")})
