"""Secret pages and admonitions."""

import pytest

from helpers import MKDOCS, project
from pages.rendering import checked, everything_staged, html_of, messages
from rulewright.project.build.checking import check_project

SECRET_PAGE = "---\nsecret: true\n---\n# XYZZY\n\nXYZZY ^plot"


@pytest.mark.parametrize(
    "markdown",
    [
        "!!! secret\n    XYZZY\n\n    XYZZY",
        '!!! Secret "XYZZY"\n\tXYZZY',
        "???+ secret\n  ## XYZZY",
        "!!!secret\n    a\nXYZZY",
        "!!! note secret\n    XYZZY",
        "Text\n!!! secret\n    XYZZY",
        "!!! note\n    !!! secret\n        XYZZY",
        "!!! secret\n    !!! note\n        XYZZY\n\n    XYZZY",
        "!!! secret\n    ```\n    a\n\n    ```\n    XYZZY",
        "- a\n  !!! secret\n      XYZZY",
        "1. a\n\n    !!! secret\n\n        XYZZY",
        '=== "Tab"\n    !!! secret\n        XYZZY',
        "<div markdown>\n!!! secret\n    XYZZY\n</div>",
        "> [!secret] XYZZY\n> XYZZY\nXYZZY",
        "> [!note]\n> a\n> > [!SECRET]-\n> > XYZZY",
        "!!! secret\n    a[^1]\n\n[^1]: XYZZY",
        "!!! secret\n    [a][b]\n\n[b]: https://example.org/XYZZY",
        "[a][b]\n\n!!! secret\n    [b]: https://example.org/XYZZY",
        "!!! secret\n    [a](XYZZY.md) ![[XYZZY]]",
        "!!! secret\n    ![a](XYZZY.png)",
        "![[mixed]]",
    ],
)
def test_a_secret_is_in_the_gms_edition_alone(tmp_path, markdown):
    files = {"index.md": f"{markdown}\n\nOpen.", "mixed.md": "a\n\n!!! secret\n    XYZZY"}
    files["XYZZY.md"] = SECRET_PAGE + "\n\n![[XYZZY.png]] ![[both.png]]"
    files |= {"XYZZY.png": b"picture", "both.png": b"picture", "open.md": "![[both.png]]"}
    players, gm = checked(tmp_path, files), checked(tmp_path, files, gm=True)
    assert messages(players) == messages(gm) == []
    assert "XYZZY" not in everything_staged(players)
    assert "<p>Open.</p>" in html_of(players)
    assert "both.png" in players.files
    assert "XYZZY" in html_of(gm)
    assert {"XYZZY.md", "XYZZY.png"} <= gm.files.keys()


@pytest.mark.parametrize(
    ("markdown", "line"),
    [
        ("---\nsecrte: true\n---\na", 2),
        ("---\nSecret: yes\n---\na", 2),
        ("---\nsecret:true\n---\na", 2),
        ("---\nsecret: maybe\n---\na", 2),
        ("---\nsecret:\n---\na", 2),
        ("---\nsecret: true\ntitle: a: b\n---\na", 3),
        ("---\nsecret: false\nsecret: true\n---\na", 3),
        ("---\nsecret: true\n\n# A", 2),
        ("secret: true\n\n# A", 1),
        ("# A\n\n---\nsecret: true\n---", 4),
        ("!!! secrte\n    a", 1),
        ("!! secret\n    a", 1),
        ("!!! secret\na", 1),
        ("!!! secret\n\na", 1),
        ("a\n\n    !!! secret\n        a", 3),
        ("<div>\n!!! secret\n    a\n</div>", 2),
        ("> [!secrets]\n> a", 1),
        ("[!secret]\na", 1),
        ("> a\n>\n> [!secret]\n> b", 3),
        ("```ad-secret\na\n```", 1),
        ("a\n{: .secret }", 1),
        ("/// secret\na\n///", 1),
        ("[a](plot.md)", 1),
        ("[[plot]]", 1),
        ('<a href="plot.html">a</a>', 1),
        ("![[plot]]", 1),
        ("![[plot#^plot]]", 1),
        ("![[mixed#Hidden]]", 1),
    ],
)
def test_what_would_leak_stops_even_a_lenient_build(tmp_path, markdown, line):
    files = {"index.md": markdown, "plot.md": SECRET_PAGE, "mixed.md": "!!! secret\n    ## Hidden"}
    errors = checked(tmp_path, files, lenient=True).problems.errors
    assert {(p.where.source.path.name, p.where.line) for p in errors} == {("index.md", line)}


@pytest.mark.parametrize(
    "markdown",
    ["It is a secret: true enough.", "`!!! secret`", "```\n!!! secret\n```", "!!! section\n    a"],
)
def test_talk_of_secrets_is_no_secret(tmp_path, markdown):
    assert messages(checked(tmp_path, markdown)) == []


def test_a_file_that_only_hidden_text_names_is_left_out(tmp_path):
    files = dict.fromkeys(["a.png", "b.png", "c.png", "unused.png"], b"picture")
    files["index.md"] = '%% ![[a.png]] %%\n\n<div style="background: url(c.png)"></div>'
    files["plot.md"] = "---\nsecret: true\ncover: b.png\n---\nc.png"
    staged = checked(tmp_path, files).files
    assert {name for name in staged if name.endswith(".png")} == {"c.png", "unused.png"}


def test_the_players_build_checks_what_it_hides(tmp_path):
    [message] = messages(checked(tmp_path, "!!! secret\n    [a](nowhere.md)"))
    assert message.startswith("index.md:2:9: dead link")


def test_the_authors_nav_loses_its_secret_pages(tmp_path):
    nav = "nav:\n  - README.md\n  - XYZZY section:\n      - XYZZY: plot.md\n"
    files = {
        "content/README.md": "A",
        "content/plot.md": SECRET_PAGE,
        "content/more.md": SECRET_PAGE,
    }
    project(tmp_path, files | {"mkdocs.yml": MKDOCS + nav})
    assert check_project(tmp_path, pdfs=False).config["nav"] == ["index.md"]
    assert check_project(tmp_path, gm=True, pdfs=False).config["nav"] == [
        "index.md",
        {"XYZZY section": [{"XYZZY": "plot.md"}]},
        "more.md",
    ]
