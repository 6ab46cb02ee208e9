"""`rulewright build`: settings, navigation, builders, and the folders that it writes."""

import html
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest

from helpers import MKDOCS, project, run
from rulewright.project.build.checking import check_project

ODDS = "```odds\ntitle: A *plain* [die]\ndice: d4\n```"
BOOK = {
    "content/README.md": "Example: a rescue\n\n[[No #1]] and [gear](/templates/gear)",
    "content/No #1.md": "---\ntitle: <b>One</b>\nicon: 🎲\ntemplate: post\n---\nText",
    "content/templates/gear.md": (
        f"# Gear\n\n- item\n\n  {ODDS.replace(chr(10), chr(10) + '  ')}\n\n"
        '<a href="/README.md">home</a>\n\n![[día.png]]'
    ),
    "content/día.png": b"picture",
}


def build(folder, *arguments):
    result = run(["build", "--no-pdf", *arguments], folder)
    assert (result.exit_code, result.stderr.count("warning")) == (0, 0), result.output
    return folder / "site"


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
@pytest.mark.parametrize("directory_urls", [False, True])
def test_each_builder_gives_the_pages_and_working_links(tmp_path, builder, directory_urls):
    settings = f"use_directory_urls: {directory_urls}\n"
    site = build(project(tmp_path, BOOK | {"mkdocs.yml": MKDOCS + settings}), "--builder", builder)
    one, gear = ("No #1/index.html", "templates/gear/index.html")
    if not directory_urls:
        one, gear = ("No #1.html", "templates/gear.html")
    assert "<p>Example: a rescue</p>" in read(site / "index.html")
    assert "<b>One" not in read(site / one)
    assert "A *plain* [die]" in html.unescape(read(site / gear))
    for page in (site / "index.html", site / gear):
        article = read(page).partition("<article")[2].partition("</article>")[0]
        addresses = re.findall('(?:href|src)="([^#"]+)', article)
        assert len(addresses) >= 2
        for address in addresses:
            target = page.parent / unquote(address)
            assert target.is_file() or (target / "index.html").is_file(), address
    assert {path.name for path in tmp_path.iterdir()} == {"mkdocs.yml", "content", "build", "site"}


def test_pages_are_ordered_by_number_and_then_by_name(tmp_path):
    pages = {
        "10 last": "",
        "9 first": "",
        "z": "nav_order: 2",
        "y/index": "nav_order: 1\ntitle: Why",
    }
    files = {f"content/{name}.md": f"---\n{front}\n---\nText" for name, front in pages.items()}
    nav = check_project(project(tmp_path, files), pdfs=False).config["nav"]
    assert nav == ["index.md", {"Why": ["y/index.md"]}, "z.md", "9 first.md", "10 last.md"]


def test_a_very_long_section_is_split_into_runs(tmp_path):
    names = [f"spell {number}.md" for number in range(90)]
    folder = project(tmp_path, {f"content/{name}": "A" for name in names})
    nav = check_project(folder, pdfs=False).config["nav"]
    assert nav[:2] == ["index.md", {"Spell 0 – Spell 29": names[:30]}]
    assert len(nav) == 4


def test_the_authors_settings_are_respected(tmp_path, monkeypatch):
    monkeypatch.setenv("GAME_NAME", "From the environment")
    settings = """
        INHERIT: base.yml
        site_name: !ENV GAME_NAME
        site_dir: public
        hooks: [hook.py]
        nav:
          - Start here: index.md
          - Game: [game/index.md]
        markdown_extensions:
          - abbr
          - toc:
              slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: none}}
    """
    files = {
        "mkdocs.yml": settings,
        "base.yml": "docs_dir: build/pages\ncopyright: Inherited",
        "hook.py": "def on_page_markdown(markdown, **rest):\n    return markdown + '\\n\\nHooked'",
        "content/index.md": "## Hit points\n\n[HP](#hit-points)\n\n*[HP]: Hit points",
        "content/game/index.md": "# Game",
        "content/game/rules.yaml": "glossary: {Oil: It burns.}",
    }
    build(project(tmp_path, files))
    home = read(tmp_path / "public/index.html")
    wanted = [
        "From the environment",
        "Start here",
        "Inherited",
        "Hooked",
        "<abbr",
        'href="#Hit-points"',
    ]
    assert [text for text in wanted if text not in home] == []
    section = ["game/index.md", "game/glossary.md", "game/downloads.md"]
    assert check_project(tmp_path).config["nav"][1] == {"Game": section}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("site_name: A\n", "mkdocs.yml:1:1: docs_dir must be build/pages"),
        ("site_name: A\ndocs_dir: content", "mkdocs.yml:2:1: docs_dir must be build/pages"),
        ("docs_dir: build/pages", "mkdocs.yml:1:1: the site needs a name"),
        ("", "mkdocs.yml:1:1: the site needs a name"),
        ("- a", "mkdocs.yml:1:1: expected names with values"),
        ("site_name: A: B", "mkdocs.yml:1:13: YAML can't place this colon"),
        (MKDOCS + "extra: {rulewright: {papper: A4}}", 'Did you mean "paper"?'),
        (MKDOCS + "rulewright: {paper: A4}", 'mkdocs.yml:3:1: nothing reads "rulewright" here'),
        (MKDOCS + "nav: [idnex.md]", 'mkdocs.yml:3:7: nav names "idnex.md"'),
        (MKDOCS + "plugins: [absent]", "mkdocs.yml:3:1: MkDocs: Config value 'plugins'"),
        (MKDOCS + "theme: 3", "mkdocs.yml:3:1: MkDocs: Config value 'theme'"),
        (MKDOCS + "INHERIT: mkdocs.yml", "inherits from this file"),
        (MKDOCS + "site_dir: content", "holds or is among the project's sources"),
        (MKDOCS + "site_dir: .", "holds or is among the project's sources"),
        (MKDOCS + "site_dir: ..", "holds or is among the project's sources"),
        (MKDOCS + "site_dir: notes", "neither empty nor a built site"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_is_lost(tmp_path, settings, expected):
    files = {"mkdocs.yml": settings, "content/index.md": "Text", "notes/index.html": "Mine"}
    result = run("build --no-pdf", project(tmp_path / "game", files))
    assert result.exit_code == 1
    assert expected in result.stderr
    assert all((tmp_path / "game" / name).is_file() for name in files)


def test_every_problem_is_reported_in_one_run(tmp_path):
    files = {
        "content/a/rules.yaml": "rulez: {}",
        "content/a/index.md": "```odds\nrule: anything\n```\n[x](nowhere.md)",
        "content/b.md": "- a\n\n    ```odds\n    dice: d6\n    rwos: x\n    ```\n\n"
        "It is `calc: 1 + oil`.",
        "content/c.md": "```exmaple\nrule: a\n```\n\n```odds\ngame: b\n```",
    }
    result = run("build --no-pdf --lenient", project(tmp_path, files))
    places = re.findall(
        r"(?m)^content.(\S+:\d+:\d+): (?!warning)", result.stderr.replace("\\", "/")
    )
    assert places == ["a/rules.yaml:1:1", "b.md:5:5", "b.md:8:18", "c.md:1:1", "c.md:6:7"]
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_plain_mkdocs_deploys_what_was_staged(tmp_path):
    folder = tmp_path / "game"
    assert run(["new", folder]).exit_code == 0
    build(folder)

    def shell(*command):
        return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout

    shell("git", "init", "--bare", tmp_path / "remote.git")
    shell("git", "init")
    for setting in (("user.name", "A"), ("user.email", "a@example.org")):
        shell("git", "config", *setting)
    shell("git", "remote", "add", "origin", tmp_path / "remote.git")
    shell(sys.executable, "-m", "mkdocs", "gh-deploy")
    page = shell("git", "-C", tmp_path / "remote.git", "show", "gh-pages:odds.html")
    assert page == (folder / "site/odds.html").read_bytes()
    assert b"rw-figure" in page


@pytest.mark.slow
@pytest.mark.parametrize(
    "link", ["[Site](http://[your-site]/a)", "<http://[your-site]>", '<a href="//[x">Site</a>']
)
def test_a_malformed_address_does_not_stop_a_lenient_build(tmp_path, link):
    result = run("build --lenient", project(tmp_path, {"content/index.md": f"See {link} now."}))
    assert result.exit_code == 0, result.output
    assert " now." in read(tmp_path / "site/index.html")


@pytest.mark.parametrize(("inside", "boxes"), [("1. TOC\n{:toc}", 0), ("1. Kept", 1)])
def test_jekylls_folded_contents_list_leaves_no_empty_box(tmp_path, inside, boxes):
    summary = "  <summary>\n    Contents\n  </summary>\n  {: .text-delta }"
    page = f'<details open markdown="block">\n{summary}\n{inside}\n</details>\n\n# Rules\n'
    home = read(build(project(tmp_path, {"content/index.md": page})) / "index.html")
    assert home.count("<details") == len(re.findall(r"<details[^>]*>\s*<summary", home)) == boxes


def test_only_slow_work_reports_its_progress(tmp_path):
    folder = project(tmp_path, BOOK)
    assert "Checking" not in run("check", folder).output
    slow = run("check", folder, quiet_seconds=0)
    assert re.match(r"Checking: \d+ of \d+\n", slow.stderr)
    assert "Checking" not in slow.stdout
