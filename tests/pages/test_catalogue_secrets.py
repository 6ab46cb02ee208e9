"""A secret entry, catalogue or field reaches nothing that players get."""

import re

import pytest

from figures.showing import block, built, errors, having, rows, text, texts, tree_of
from helpers import project, run
from readable import readable

RULES = """
scales:
  den: [cave, fen]
records:
  attack:
    layout: {sheet: false}
    fields:
      name: text
      poison: {type: text, secret: true}
  creature:
    layout: {sheet: false}
    fields:
      name: text
      den: {type: den, default: fen}
      hp: 1..99999
      lair: text
      weakness: {type: text, secret: true}
      hoard: {type: 0..99999, default: 0, secret: not looted}
      looted: flag
      share: {is: hoard * 2}
      lore: markdown
      attacks: {list: attack}
  stranger:
    layout: {sheet: false}
    fields: {name: {type: text, secret: true}, age: 1..99}
catalogues:
  strangers: {record: stranger, items: {xxmimic: {name: Xxmimic, age: 9}}}
  beasts: {record: creature, from: beasts.yaml}
  xxvillains:
    record: creature
    secret: true
    items: {xxodo: {name: Xxodo, hp: 77001}}
tables:
  wandering: {rows: ["{beasts}"]}
rules:
  hit:
    inputs: {foe: creature}
    steps: [left = foe.hp - d4]
  loot:
    inputs: {foe: creature}
    steps: [coins = foe.share + d4]
layout:
  decks:
    beasts: {catalogue: beasts}
"""
BEASTS = """
wolf:
  name: Wolf
  hp: 6
  lair: Hills
  weakness: Xxbane
  hoard: 77002
  attacks: {bite: {name: Bite, poison: Xxvenom}}
xxlich:
  name: Xxlich
  secret: true
  den: cave
  hp: 77003
  lair: Xxcrypt
  lore: "Serves [[Xxodo]] in [[plot]]. ![](xxportrait.svg)"
eel: {name: Eel, hp: 9}
rat: {name: Rat, hp: 2, hoard: 55, looted: true, weakness: Xxcheese}
""" + "".join(f"moth{n}: {{name: Moth {n}, hp: 1, lair: Attic}}\n" for n in range(6))
PUBLIC = "\n".join(
    [
        "# Start\n\nThere are `calc: count(beasts)` beasts, such as the [[Wolf]].\n",
        block("catalogue", "name: beasts", "fields: [den, hp, lair, weakness, hoard, share, lore]"),
        block("catalogue", "name: beasts", "show: entries", "group: weakness", "sort: -hoard"),
        block("catalogue", "name: beasts", "show: cards", "where: hp > 5"),
        block("odds", "rule: hit", "rows: {foe: beasts}", "of: {Left: left}", "view: mean"),
        block("explore", "rule: hit", "inputs: {foe: beasts}", "of: left > 0"),
        block("levels", "rows: {beast: beasts}", "columns: {Hit points: beast.hp}"),
        block("table", "name: wandering"),
        *(block("catalogue", "name: strangers", f"show: {each}") for each in ("table", "cards")),
        block("odds", "rule: hit", "with: {foe: beasts.wolf}", "of: left"),
        block("example", "rule: hit", "with: {foe: {like: beasts.wolf, hp: 3}}"),
        block("example", "rule: loot", "with: {foe: beasts.rat}"),
        block(
            "claim", "text: Ha.", "rule: hit", "with: {foe: beasts}", "never: left > 4", "holds: no"
        ),
    ]
)
FILES = {
    "content/rules.yaml": RULES,
    "content/beasts.yaml": BEASTS,
    "content/index.md": PUBLIC,
    "content/plot.md": "---\nsecret: true\n---\n[[Xxlich]]\n\n"
    + block("catalogue", "name: xxvillains"),
    "content/xxportrait.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"/>',
    "content/campaigns/hunt.yaml": """
        cast:
          boss: {type: creature, like: beasts.xxlich, secret: true}
          pup: {type: creature, name: Pup, hp: 1, lore: "One of `calc: count(beasts)` kinds."}
    """,
}
WORDS = ["xxbane", "xxcheese", "xxcrypt", "xxlich", "xxmimic", "xxodo", "xxportrait", "xxvenom"]
NUMBERS = ["77001", "77002", "77003", "154004"]
MARKER = re.compile(
    r"(?i)xx(?:bane|cheese|crypt|lich|mimic|odo|portrait|venom|villains)|\b(?:77,?00[123]|154,?004)\b"
)


def markers_in(*folders):
    """In each file's name and all that it holds."""
    found = set()
    for folder in folders:
        for path in (path for path in folder.rglob("*") if path.is_file()):
            found |= {*MARKER.findall(f"{path.relative_to(folder)} {readable(path)}")}
    return {each.lower().replace(",", "") for each in found}


@pytest.mark.slow
def test_no_file_of_the_players_edition_holds_a_secret(tmp_path):
    project(tmp_path, FILES)
    for arguments in ("build --gm --no-pdf", "build"):
        result = run(arguments, tmp_path)
        assert (result.exit_code, result.stderr) == (0, "")
    assert markers_in(tmp_path / "site-gm") == {*WORDS, *NUMBERS, "xxvillains"}
    assert len(list((tmp_path / "site").rglob("*.pdf"))) >= 4
    assert markers_in(tmp_path / "site", tmp_path / "build" / "pages") == set()
    for site, count in (("site", 9), ("site-gm", 10)):
        pages = ("index.html", "campaigns/hunt/cast/pup.html")
        home, pup = (re.sub("<.*?>", "", (tmp_path / site / n).read_text("utf-8")) for n in pages)
        assert f"There are {count} beasts" in home
        assert f"One of {count} kinds" in pup
        assert f"{{shown}} of {count}" in (tmp_path / site / "index.html").read_text("utf-8")


def edition(folder, page, **options):
    project(folder, {name: FILES[name] for name in FILES if "campaigns" not in name})
    lich = "\n!!! secret\n    ```catalogue\n    name: beasts\n    entry: xxlich\n    ```\n"
    return built(folder, page + lich, RULES, **options)


def names(folder, *lines):
    page = tree_of(edition(folder, block("catalogue", "name: beasts", *lines)))
    return [row[0] for row in rows(page)[1:] if not row[0].startswith("Moth")]


def test_neither_order_nor_choice_tells_of_a_secret_field(tmp_path):
    assert names(tmp_path, "sort: -hoard") == ["Rat", "Wolf", "Eel"]
    assert names(tmp_path, "sort: -weakness", "group: weakness") == ["Wolf", "Eel", "Rat"]
    assert names(tmp_path, "where: share > 50") == ["Rat"]


def test_the_gm_s_edition_marks_each_secret(tmp_path):
    page = block("catalogue", "name: beasts", "fields: [weakness, hoard]", "where: hp > 1")
    page += block("catalogue", "name: beasts", "entry: wolf")
    page += block("catalogue", "name: strangers", "show: entries")
    result = edition(tmp_path, page, gm=True)
    assert errors(result) == []
    tree = tree_of(result)
    assert rows(tree)[1:] == [
        ["Wolf", "Xxbane Secret", "77,002 Secret"],
        ["Xxlich Secret", "—", "0 Secret"],
        ["Eel", "—", "0 Secret"],
        ["Rat", "Xxcheese Secret", "55"],
    ]
    wolf, stranger, _ = texts(tree, "rw-stat-block")
    assert stranger == "Xxmimic Secret Age 9"
    assert "Weakness Secret Xxbane" in wolf
    assert "Poison Secret Xxvenom" in wolf
    assert text(having(tree, "rw-secret-entry")[0]).startswith("Xxlich Secret")


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("[[Xxlich]]", "this public link leads to a secret entry"),
        ("[[beasts.xxlich]]", "this public link leads to a secret entry"),
        (block("catalogue", "name: xxvillains"), '"xxvillains" is a secret catalogue'),
        (block("catalogue", "name: beasts", "entry: xxlich"), '"xxlich" is a secret entry'),
        ("`calc: beasts.xxlich.hp`", "beasts.xxlich is secret"),
        ("`calc: beasts.wolf.weakness`", 'the secret "weakness" of beasts.wolf'),
        ("`calc: beasts.wolf.attacks.bite.poison`", 'the secret "poison"'),
        (block("levels", "rows: {it: beasts}", "columns: {A: '{it.share}'}"), 'the secret "share"'),
        (block("example", "rule: loot", "with: {foe: beasts.wolf}"), 'the secret "hoard"'),
        (block("odds", "rule: hit", "rows: {foe: beasts}", "of: foe.weakness"), "the secret"),
        (block("levels", "rows: {it: strangers}", "columns: {A: it.age}"), 'the secret "name"'),
    ],
)
def test_naming_a_secret_in_public_stops_even_a_lenient_build(tmp_path, page, message):
    (error,) = errors(edition(tmp_path, f"{page}\n", lenient=True))
    assert message in error


@pytest.mark.parametrize(
    "page",
    [
        "[[Xxlick]] [[Xxmimik]]\n\n" + block("catalogue", "name: strangers"),
        block("catalogue", "name: strangers", "entry: nobody"),
        block("catalogue", "name: xxvillain"),
        block("catalogue", "name: beasts", "entry: xxlick"),
    ],
)
def test_no_hint_names_a_secret(tmp_path, page):
    found = edition(tmp_path, page).problems.errors
    assert found
    assert not any(MARKER.search(each.fix) for each in found)
