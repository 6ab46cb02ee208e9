"""Whatever was built before, a build gives what a clean one would."""

import random
import shutil
from dataclasses import replace

import pytest

from helpers import run, write
from project.folders import contents, differences, start
from rulewright.blocks.registry import BLOCKS
from rulewright.site import builders

pytestmark = pytest.mark.slow


def swap(name, first, second):
    def edit(folder):
        text = (folder / name).read_text(encoding="utf-8")
        old, new = (first, second) if first in text else (second, first)
        assert old in text
        write(folder, {name: text.replace(old, new)})

    return edit


def toggle(name, content):
    def edit(folder):
        (folder / name).unlink() if (folder / name).exists() else write(folder, {name: content})

    return edit


def rename(first, second):
    def edit(folder):
        old, new = (first, second) if (folder / first).exists() else (second, first)
        (folder / new).parent.mkdir(exist_ok=True)
        (folder / old).rename(folder / new)

    return edit


EDITS = [
    swap("content/rules.yaml", "success_at: 10", "success_at: 11"),
    swap("content/rules.yaml", "How steady", "How calm"),
    swap("content/index.md", "long way", "short way"),
    swap("content/index.md", "nerve: 2", "nerve: 1"),
    swap("content/odds.md", "# The odds", "# Venturing, by nerve"),
    swap("content/plot.md", "secret: true", "secret: false"),
    swap("content/campaigns/first-descent.yaml", "[2, 4]", "[6, 6]"),
    swap("mkdocs.yml", "# extra:", "extra: {rulewright: {colour: teal}}"),
    toggle("templates/words.yaml", "page.secret: Hush\nglossary.title: Words"),
    toggle("content/extra/index.md", "![[odds]]"),
    toggle("content/picture.png", b"picture"),
    toggle("site/index.html", "By hand"),
    rename("content/aside.md", "content/moved/aside.md"),
    rename("content/campaigns/second.yaml", "content/campaigns/third.yaml"),
]


def starter(folder):
    assert run(["new", folder]).exit_code == 0
    files = {
        "content/plot.md": "---\nsecret: true\n---\n![[map.png]]",
        "content/map.png": b"map",
        "content/aside.md": "```odds\ndice: 2d6\n```",
        "content/campaigns/second.yaml": "cast: {ash: {type: delver, name: Ash}}",
    }
    return write(folder, files)


def built(folder):
    result = run("build --no-pdf", folder)
    assert result.exit_code == 0, result.output
    return contents(folder / "site") | contents(folder / "build/pages")


def clean_copy(folder, copy):
    return shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("build", "site"))


def test_random_edits_renames_and_deletions(tmp_path):
    folder, chance = starter(tmp_path / "game"), random.Random(1)
    edits = chance.sample(EDITS, len(EDITS)) + chance.sample(EDITS, len(EDITS))
    built(folder)
    for step in range(0, len(edits), 4):
        for edit in edits[step : step + 4]:
            edit(folder)
        assert differences(built(folder), built(clean_copy(folder, tmp_path / str(step)))) == []


def test_only_what_changed_is_worked_out_again(tmp_path, monkeypatch):
    folder = starter(tmp_path / "game")
    built(folder)
    for name, block in BLOCKS.items():
        failing = replace(block, figure=lambda _: pytest.fail("a block was rendered again"))
        monkeypatch.setitem(BLOCKS, name, failing)
    swap("content/index.md", "long way", "short way")(folder)
    assert b"short way" in built(folder)["index.html"]
    monkeypatch.setitem(builders.BUILDERS, "mkdocs", lambda *_: pytest.fail("MkDocs ran again"))
    built(folder)


def test_two_clean_builds_are_the_same_byte_for_byte(tmp_path):
    """In other folders, on other days, with other hash seeds, and one with no UTF-8 locale."""
    first = starter(tmp_path / "game")
    write(
        first,
        {
            "content/Łucja.md": "# Día ✓",
            "mkdocs.yml": "site_name: Día\nsite_url: https://example.org/\ndocs_dir: build/pages",
        },
    )
    second = clean_copy(first, tmp_path / "elsewhere")
    processes = [
        start("build", first, PYTHONHASHSEED="1"),
        start("build", second, PYTHONHASHSEED="2", LC_ALL="C", TZ="Pacific/Kiritimati"),
    ]
    for process in processes:
        printed, _ = process.communicate()
        assert process.returncode == 0, printed
    site = contents(first / "site")
    assert "pdf/rulebook.pdf" in site
    assert b"lastmod" not in site["sitemap.xml"]
    assert differences(site, contents(second / "site")) == []
