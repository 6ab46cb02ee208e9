"""The front page of a project that has none."""

import re

import pytest

from helpers import MKDOCS, project
from rulewright.project.build.checking import check_project


def front(folder, pages, settings=""):
    files = {f"content/{name}.md": f"# {name.rpartition('/')[2].title()}" for name in pages}
    checked = check_project(project(folder, {"mkdocs.yml": MKDOCS + settings, **files}), pdfs=False)
    assert list(checked.problems) == []
    tiles = re.findall(r'<li><a href="(.*?)">(.*?)</a>', checked.files["index.md"].decode())
    return [(address, re.sub("<.*?>", "", text)) for address, text in tiles]


@pytest.mark.parametrize("above", ["", "vault/"])
def test_a_folder_is_one_link_that_names_its_first_pages(tmp_path, above):
    pages = ["lore/a", "lore/b", "lore/c", "lore/d", "rules/deep/x", "rules/y", "intro"]
    assert front(tmp_path, [above + name for name in pages])[:3] == [
        (f"{above}intro.html", "Intro"),
        (f"{above}lore/a.html", "Lore A · B · C · …"),
        (f"{above}rules/deep/x.html", "Rules Deep · Y"),
    ]


def test_the_authors_menu_gives_the_sections(tmp_path):
    nav = "nav: [{Playing: [b.md, {Fights: a.md}]}, {Shop: 'https://example.org'}, c.md]"
    assert front(tmp_path, "abc", nav)[:2] == [("b.html", "Playing B · Fights"), ("c.html", "C")]


def test_a_folder_is_not_lost_among_a_hundred_notes(tmp_path):
    tiles = front(tmp_path, ["rules/a", "rules/b", *(f"n{number}" for number in range(100))])
    assert tiles[0] == ("rules/a.html", "Rules A · B")
    assert len(tiles) == 1 + 4


def test_an_excluded_page_is_not_named(tmp_path):
    assert "b.html" not in dict(front(tmp_path, "abc", "exclude_docs: b.md"))
    assert front(tmp_path, "abc", "exclude_docs: '*.md'") == []
