"""A catalogue's files belong to the game: never published, and noticed when they change."""

import json

import pytest

from game.catalogue_files import BEASTS, loaded, xlsx
from helpers import run
from pages.rendering import checked, everything_staged, html_of, messages
from rulewright.support.cache import Cache

RULES = (
    BEASTS
    + """\
      lore: markdown
catalogues:
  beasts: {record: creature, from: beasts.csv}
  fish: {record: creature, from: data/fish.xlsx}
  bugs: {record: creature, from: data/bugs.json}
  ghosts: {record: creature, from: ghosts, body: lore}
"""
)
FILES = {
    "rules.yaml": RULES,
    "index.md": "# Home",
    "beasts.csv": "name,hp\nMARKER wolf,6\n",
    "data/fish.xlsx": xlsx({"S": [["name", "hp"], ["MARKER eel", 2]]}),
    "data/bugs.json": '[{"name": "MARKER ant", "hp": 1}]',
    "ghosts/index.md": "# Ghosts",
    "ghosts/old/Wight.md": "---\nhp: 3\nsecret: true\n---\nMARKER ![](wight.svg)",
    "ghosts/Shade.md": "---\nhp: 4\n---\nMARKER",
    "ghosts/wight.svg": "<svg>MARKER</svg>",
    "beasts (1).xlsx": "MARKER",
    "data/~$fish.xlsx": "MARKER",
    "prices.csv": "rope,1",
}


@pytest.mark.parametrize("gm", [False, True])
def test_they_are_neither_copied_nor_built_as_pages(gm, tmp_path):
    result = checked(tmp_path, FILES, gm=gm)
    assert messages(result) == []
    assert {"prices.csv", "ghosts/index.md"} <= result.files.keys()
    assert not any(name.endswith((".xlsx", "Shade.md")) for name in result.files)
    assert "MARKER" not in everything_staged(result)


def test_files_says_why(tmp_path):
    checked(tmp_path, FILES)
    why = {
        f["path"]: f["why"] for f in json.loads(run("files --json", tmp_path).stdout)["withheld"]
    }
    assert why["beasts.csv"] == 'read into the catalogue "beasts", and may hold secrets'
    assert '"ghosts"' in why["ghosts/old/Wight.md"]
    assert "named in ghosts/old/Wight.md" in why["ghosts/wight.svg"]
    assert "another copy of beasts.csv" in why["beasts (1).xlsx"]


@pytest.mark.parametrize(
    "link", ["[All](beasts.csv)", '<a href="data/bugs.json">All</a>', "[It](ghosts/Shade.md)"]
)
def test_a_link_to_one_is_dead_and_publishes_nothing(link, tmp_path):
    result = checked(tmp_path, FILES | {"index.md": link}, lenient=True)
    [problem] = result.problems
    assert "is read into the catalogue" in problem.fix
    assert "MARKER" not in everything_staged(result)


def test_notes_are_not_taken_for_pages_while_the_game_has_a_mistake(tmp_path):
    result = checked(tmp_path, FILES | {"beasts.csv": "name,hp\nWolf,six\n"})
    assert [each.partition(":")[0] for each in messages(result)] == ["beasts.csv"]
    assert "ghosts/Shade.md" not in result.files


def test_the_cache_notices_edits_new_notes_renamings_and_deletions(tmp_path):
    caches, content = {"site": Cache(), "print": Cache()}, tmp_path / "content"
    total = "rules:\n  all:\n    steps:\n      - n = 0\n"
    for name in ("beasts", "fish", "ghosts"):
        total += f"      - {{for: each, in: {name}, do: [n += each.hp]}}\n"
    page = "`calc: all().n` `calc: 'shade' in ghosts`"
    checked(tmp_path, FILES | {"rules.yaml": RULES + total, "index.md": page})

    def shown(files):
        result = checked(tmp_path, files, caches=caches, gm=True)
        assert messages(result) == []
        return html_of(result).lower()

    assert "15" in (first := shown({}))
    assert "16" in shown({"beasts.csv": "name,hp\nWolf,7\n"})
    assert "26" in shown({"data/fish.xlsx": xlsx({"S": [["name", "hp"], ["MARKER eel", 12]]})})
    assert "46" in shown({"ghosts/new/Wisp.md": "---\nhp: 20\n---\n"})
    (content / "ghosts/old/Wight.md").unlink()
    assert "43" in shown({})
    (content / "ghosts/Shade.md").rename(content / "ghosts/Shadow.md")
    assert ("yes" in first, "yes" in shown({})) == (True, False)


@pytest.mark.parametrize(
    ("cell", "secret", "field", "is_refused"),
    [
        ("bugs.queen", "no", "", True),
        ('"bugs.ant, bugs.queen"', "no", "", True),
        ("bugs", "no", "", True),
        ("bugs.ant", "no", "", False),
        ("bugs.queen", "yes", "", False),
        ("bugs.queen", "no", ", secret: true", False),
    ],
)
def test_a_public_entry_may_not_hold_a_secret_one(cell, secret, field, is_refused, tmp_path):
    rules = BEASTS + f"      prey: {{list: bug{field}}}\n  bug:\n    fields: {{legs: 0..9}}\n"
    bugs = "B\n  bugs: {record: bug, items: {ant: {legs: 6}, queen: {legs: 8, secret: true}}}"
    items = f"{{newt: {{hp: 1, secret: {secret}, prey: [{cell.strip(chr(34))}]}}}}"
    files = {"b.csv": f"name,hp,prey,secret\nToad,1,{cell},{secret}\n"}
    said = loaded(tmp_path, files, rules, items=items, title=bugs)[1]
    assert ["bugs.queen is secret" in each for each in said] == [True, True] * is_refused
