"""Links, pictures and embeds."""

import re

import pytest

from helpers import project, write
from pages.rendering import checked, html_of, messages, rendered
from rulewright.project.build.checking import check_project

BOOK = {
    "README.md": "# Home",
    "rules/Día de caza.md": "# Hunt\n\n## Traps & snares\n\nSet one. ^snare\n\n## Ловушка\n\nLast.",
    "rules/gear.md": "---\npermalink: /kit/\naliases: [Stuff]\n---\n# Gear\n## Oil\n## Oil",
    "rules/No #1.md": "# First",
    "img/old map.png": b"picture",
}
HUNT = "../rules/D%C3%ADa%20de%20caza.md"


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("[a](../rules/gear.md)", "../rules/gear.md"),
        ("[a](../rules/gear)", "../rules/gear.md"),
        ("[a](/rules/gear/)", "../rules/gear.md"),
        ("[a](/my-game/rules/gear.html#oil)", "../rules/gear.md#oil"),
        ("[a](../../rules/gear/)", "../rules/gear.md"),
        ("[a]({{ site.baseurl }}/rules/gear)", "../rules/gear.md"),
        ("[a]({{ site.baseurl }}{% link rules/gear.md %})", "../rules/gear.md"),
        ("[a](/kit/)", "../rules/gear.md"),
        ("[a](../rules/gear.md#oil-1)", "../rules/gear.md#oil_1"),
        ("[a](../README.md)", "../index.md"),
        ("[a](/)", "../index.md"),
        ("[a](<../rules/Día de caza.md>)", HUNT),
        ("[a](../rules/Día de caza.md#traps--snares)", f"{HUNT}#traps-snares"),
        ("[a](../rules/No%20%231.md)", "../rules/No%20%231.md"),
        ("[a][b]\n\n[b]: /rules/gear.md", "../rules/gear.md"),
        ("[[gear]]", "../rules/gear.md"),
        ("[[Stuff]]", "../rules/gear.md"),
        ("[[No #1]]", "../rules/No%20%231.md"),
        ("[[di\u0301a de caza#Traps & snares|a]]", f"{HUNT}#traps-snares"),
        ("[[Día de caza#^snare]]", f"{HUNT}#block-snare"),
        ("[[Día de caza#Ловушка]]", f"{HUNT}#%D0%BB%D0%BE%D0%B2%D1%83%D1%88%D0%BA%D0%B0"),
        ("|a|b|\n|-|-|\n|[[gear|kit]]|[[gear\\|kit]]|", "../rules/gear.md"),
        ("[[#Here]]\n\n## Here", "#here"),
        ("![[old map.png|200]]", "../img/old%20map.png"),
        ('<img src="/img/old map.png">', "../img/old%20map.png"),
        ('<a href="../rules/gear.md#oil">a</a>', "../rules/gear.html#oil"),
        ("[a](https://example.org/a_(b))", "https://example.org/a_%28b%29"),
    ],
)
def test_a_link_finds_its_target(tmp_path, link, address):
    html = rendered(tmp_path, BOOK | {"play/turns.md": link}, "play/turns.md")
    assert set(re.findall('(?:href|src)="(.*?)"', html)) == {address}


def test_a_book_in_a_subfolder_keeps_its_own_root(tmp_path):
    files = {"book/a/one.md": "[two](/b/two)", "book/b/two.md": "# Two"}
    assert 'href="../b/two.md"' in rendered(tmp_path, files, "book/a/one.md")


def test_a_wiki_link_takes_the_nearest_page_of_that_name(tmp_path):
    files = {"a/x/oil.md": "A", "b/x/oil.md": "B", "b/y/from.md": "[[oil]]"}
    assert '<a href="../x/oil.md">oil</a>' in rendered(tmp_path, files, "b/y/from.md")


@pytest.mark.parametrize(
    ("link", "expected", "fix"),
    [
        (
            "See [kit](rules/geer.md).",
            '1:11: dead link: there is no page or file "rules/geer.md"',
            "rules/gear.md",
        ),
        ("- [[Geer|kit]]", '1:3: dead link: there is no page or file "Geer"', '"gear"'),
        ("[kit](rules/gear.md#oill)", "1:7: dead link: rules/gear.md has no heading", "#oil"),
        ("![kit](../../outside.png)", "1:8: dead link: there is no picture", ""),
        ("[kit](notes.yaml)", "1:7: dead link", "never published"),
    ],
)
def test_a_dead_link_is_located(tmp_path, link, expected, fix):
    write(tmp_path, {"outside.png": b"picture"})
    files = BOOK | {"a.md": link, "notes.yaml": "a: 1"}
    [problem] = checked(tmp_path / "game", files).problems.errors
    assert f"a.md:{expected}" in str(problem)
    assert fix in problem.fix
    lenient = checked(tmp_path / "game", files, lenient=True)
    assert not lenient.problems.errors
    assert "kit" in html_of(lenient, "a.md")
    assert "[" not in html_of(lenient, "a.md")


@pytest.mark.parametrize(
    ("embed", "shown", "left_out"),
    [
        ("![[Día de caza]]", "Last.", '<h1 id="hunt'),
        ("See ![[Día de caza#Traps & snares]] too", "Set one.", "Last."),
        ("![[Día de caza#^snare]]", "Set one.", "Traps"),
    ],
)
def test_an_embed_shows_a_page_or_a_part_of_one(tmp_path, embed, shown, left_out):
    html = rendered(tmp_path, BOOK | {"a.md": embed}, "a.md")
    assert shown in html
    assert left_out not in html


def test_an_embedded_pages_links_still_lead_where_they_did(tmp_path):
    files = {"index.md": "![[one]]", "a/one.md": "[two](two.md)", "a/two.md": "Two"}
    assert 'href="a/two.md"' in rendered(tmp_path, files)


def test_embeds_that_hold_each_other_stop(tmp_path):
    found = messages(checked(tmp_path, {"a.md": "![[b]]", "b.md": "![[a]]"}))
    assert [message[:34] for message in found] == [
        f"{n}.md:1:1: this embed holds itself," for n in "ab"
    ]


def test_embeds_that_multiply_are_refused(tmp_path):
    files = {f"p{n}.md": f"![[p{n + 1}]]\n\n" * 200 for n in range(2)} | {"p2.md": "Text"}
    [message] = messages(checked(tmp_path, files, lenient=True))
    assert message.startswith("p0.md:1:1: this page's embeds come to more than the limit")


def test_other_tools_files_are_left_out(tmp_path):
    skipped = [".obsidian/app.json", "_site/a.html", "a.md~", "a.md.bak", "_config.yml"]
    files = {"a.md": "A", "draft.md": "---\npublished: false\n---", "a.png": "picture"}
    result = checked(tmp_path, files | dict.fromkeys(skipped, "a: 1"))
    assert {name for name in result.files if "rulewright" not in name} == {
        "a.md",
        "a.png",
        "index.md",
    }


@pytest.mark.parametrize("target", ["outside", "outside/a.md", "game/.git/config"])
def test_a_symbolic_link_cannot_leave_the_sources(tmp_path, target):
    write(
        tmp_path,
        {"outside/a.md": "Private", "game/.git/config": "Private", "game/content/b.md": "B"},
    )
    (tmp_path / "game/content/link.md").symlink_to(tmp_path / target)
    result = checked(tmp_path / "game", "Home", lenient=True)
    assert "outside the project's sources" in result.problems.errors[0].message
    assert not any("link.md" in name for name in result.files)


@pytest.mark.parametrize(
    ("files", "faulty"),
    [
        ({"rules.yaml": "rules: {act: {steps: [x = nowhere]}}"}, "rules.yaml"),
        ({"rules.yaml": "rules: ["}, "rules.yaml"),
        ({"campaigns/fen.yaml": "cast: {al: {type: nobody}}"}, "fen.yaml"),
    ],
)
def test_a_mistake_elsewhere_makes_no_link_dead(files, faulty, tmp_path):
    page = "---\naid: true\n---\n[a](pdf/rulebook.pdf) [b](campaigns/fen/index.md) [c](gone.md)"
    right = {"rules.yaml": "title: Fen", "campaigns/fen.yaml": "title: Fen", "index.md": page}
    project(tmp_path, {f"content/{name}": text for name, text in (right | files).items()})
    errors = check_project(tmp_path).problems.errors
    assert sorted(each.where.source.path.name for each in errors) == sorted([faulty, "index.md"])
    assert any('"gone.md"' in each.message for each in errors)
