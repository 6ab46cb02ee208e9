"""Catalogues from JSON, YAML and folders of notes."""

import json
from fractions import Fraction

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from game.catalogue_files import BEASTS, entries, loaded
from rulewright.source.entries.json_reader import parse_json
from rulewright.source.nodes import Node

RULES = """\
scales:
  size: [small, large]
  school: [ember, deep_water]
records:
  attack:
    fields:
      name: text
      text: markdown
      damage: {type: dice, default: 0}
  senses:
    fields:
      sight: {type: 0..99, default: 0}
  creature:
    fields:
      name: text
      size: size
      armour: 0..30
      threat: fraction
      speed: text
      school: school
      callings: {list: text}
      lore: markdown
      senses: senses
      actions: {list: attack}
"""
NEWT = {
    "index": "fen-newt",
    "name": "Fen Newt 🦎",
    "size": "Small",
    "armor_class": [{"type": "hide", "value": 12}, {"type": "curled", "value": 15}],
    "challenge_rating": 0.125,
    "speed": {"walk": "10 ft.", "swim": "30 ft.", "hover": True},
    "school": {"index": "dw", "name": "Deep Water", "url": "/schools/dw"},
    "classes": [{"name": "Witch, Hedge"}, {"name": "Warden"}],
    "desc": ["It glows.", "| A | B |", "|---|---|", "It bites."],
    "senses": {"Sight": 20.0, "smell": 5},
    "actions": [
        {"name": "Bite", "desc": "Ow.", "damage": [{"dice": "1d4+1"}], "dc": {"value": 9}},
        {"name": "Bite", "desc": None, "damage": []},
    ],
}
COLUMNS = {
    "armour": "armor_class.1.value",
    "threat": "challenge_rating",
    "school": "school.name",
    "callings": "classes.name",
    "lore": "desc",
    "actions.text": "desc",
    "actions.damage": "actions.damage.1.dice",
}
READ = {
    "name": "Fen Newt 🦎",
    "size": "small",
    "armour": 12,
    "threat": Fraction(1, 8),
    "speed": "walk 10 ft., swim 30 ft., hover",
    "school": "deep_water",
    "callings": ("Witch, Hedge", "Warden"),
    "lore": "It glows.\n\n| A | B |\n|---|---|\n\nIt bites.",
    "senses": {"sight": 20},
    "actions": {
        "bite": {"name": "Bite", "text": "Ow.", "damage": "1d4+1"},
        "bite_2": {"name": "Bite", "text": "", "damage": "0"},
    },
}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.json", json.dumps([NEWT])),
        ("b.json", json.dumps([NEWT], indent="\t", ensure_ascii=False).replace("\n", "\r\n")),
        ("b.json", json.dumps({"count": 1, "next": None, "results": [NEWT]})),
        ("b.json", json.dumps({"fen_newt": NEWT})),
        ("b.yaml", yaml.safe_dump([NEWT], sort_keys=False, allow_unicode=True)),
    ],
    ids=["list", "tabs", "wrapped", "by id", "yaml"],
)
def test_reference_data_loads_through_columns_alone(name, text, tmp_path):
    assert entries(tmp_path, {name: text}, RULES, columns=json.dumps(COLUMNS)) == {"fen_newt": READ}


def test_a_secret_mark_inside_an_entry_is_not_ignored(tmp_path):
    text = json.dumps([NEWT | {"actions": [*NEWT["actions"], {"name": "Hex", "secret": True}]}])
    catalogue, [said] = loaded(tmp_path, {"b.json": text}, RULES, columns=json.dumps(COLUMNS))
    assert (catalogue, "only a whole entry or field can be secret" in said) == (None, True)


def test_a_database_dump_with_json_inside_its_texts(tmp_path):
    fields = {k: json.dumps(v) if isinstance(v, list | dict) else v for k, v in NEWT.items()}
    fields["desc"] = NEWT["desc"]
    columns = {name: f"fields.{COLUMNS.get(name, name)}" for name in [*READ, "actions.damage"]}
    columns |= {"id": "pk", "actions.text": "desc"}
    rows = [{"pk": "newt", "fields": fields}, {"pk": "egg", "fields": fields | {"actions": "null"}}]
    found = entries(tmp_path, {"b.json": json.dumps(rows)}, RULES, columns=json.dumps(columns))
    assert found == {"newt": READ, "egg": READ | {"actions": {}}}


def test_each_bad_value_is_named_by_its_entry_and_path(tmp_path):
    bad = NEWT | {"armor_class": [], "actions": [{}, {"damage": [{"dice": "lots"}]}]}
    text = json.dumps(
        [NEWT | {"name": "Good"}, bad, NEWT | {"name": "Eel", "size": "Tiny"}], indent=1
    )
    said = loaded(tmp_path, {"b.json": text}, RULES, columns=json.dumps(COLUMNS))[1]
    assert [each.split(": ")[1] for each in said] == [
        "entry 2 (Fen Newt 🦎), armor_class.1.value",
        "entry 2 (Fen Newt 🦎), actions.2.damage.1.dice",
        "entry 3 (Eel), size",
    ]
    line, column = map(int, said[2].split(":")[1:3])
    assert text.split("\n")[line - 1][column - 1 :].startswith('"Tiny"')


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"armour": "armor_class"}, "such as armor_class.1.value."),
        ({"armour": "armor_class.value"}, "such as armor_class.1.value."),
        ({"armour": "armor_class.0.value"}, "The first of a list is number 1."),
        ({"school": "school"}, "such as school.name."),
        ({"callings": "classes"}, "such as classes.name."),
        ({"callings": "classes.nam"}, 'Did you mean "classes.name"?'),
        ({"actions.txt": "desc"}, 'Did you mean "text"?'),
        ({"actions.text": "dsc"}, 'has no key "dsc"'),
    ],
)
def test_a_wrong_path_gets_the_right_one(changed, said, tmp_path):
    files = {"b.json": json.dumps([NEWT])}
    catalogue, [found] = loaded(tmp_path, files, RULES, columns=json.dumps(COLUMNS | changed))
    assert not catalogue
    assert said in found


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[{"name": "Ox",\n"hp": 1,}]', "b.json:2:"),
        ('[{"name": "Ox", "hp": 1, "hp": 2}]', '"hp" is given twice'),
        ('["Ox"]', "entry 1 is not an entry with fields"),
        ('{"a": [{"hp": 1}], "b": [{"hp": 1}]}', 'Pick one in the catalogue, as in "sheet: a"'),
        ('[{"name": "Ox", "hp": NaN}]', 'expected a whole number, but found "NaN"'),
        ('[{"name": "Ox", "hp": 1e99}]', "over the limit of 30 digits"),
    ],
)
def test_json_that_is_no_list_of_entries(text, said, tmp_path):
    catalogue, [found] = loaded(tmp_path, {"b.json": text})
    assert not catalogue
    assert said in found


PLAIN = st.text(st.sampled_from('a "\\\n,:[]{}é🦎')) | st.none()


@settings(max_examples=60)
@given(
    st.recursive(
        PLAIN, lambda v: st.lists(v) | st.dictionaries(PLAIN.filter(bool), v), max_leaves=8
    )
)
def test_json_is_read_as_the_json_module_reads_it(value):
    assert parse_json(Node.typed(json.dumps(value, indent=1)).source).plain() == value


def test_entries_in_a_file_may_name_those_of_another_catalogue(tmp_path):
    rules = BEASTS + "      prey: {list: critter}\n  critter:\n    fields: {legs: 0..9}\n"
    critters = "\n  bugs: {record: critter, items: {ant: {legs: 6}, mite: {legs: 8}}}"
    files = {"b.csv": 'name,hp,prey\nToad,1,"bugs.ant, bugs.mite"\n'}
    found = entries(tmp_path, files, rules, title=f"Beasts{critters}")
    assert found["toad"]["prey"] == {"ant": {"legs": 6}, "mite": {"legs": 8}}


LORE = BEASTS + "      lore: markdown\n"


def test_a_folder_of_notes(tmp_path):
    files = {
        "b/Wolf.md": "\ufeff---\r\nHit Points: 6\r\ntags: [beast]\r\n---\r\n"
        "\r\nIt *howls*. %%Cut?%%\r\n",
        "b/deep/giant-rat.md": "---\nhp: 2\nsecret: true\nlairs:\n- a, b\n---\n"
        "# Giant Rat\n\nBig.<!-- x -->",
        "b/x.md": "---\nname: Ox\nid: cattle\nhp: 9\n---\n# Habits\n",
        "b/draft.md": "---\npublished: false\n---\n",
        "b/later.md": "---\nPublished: No\n---\n",
        "b/index.md": "# The beasts",
        "b/.trash/Old.md": "",
        "b/wolf.png": "",
    }
    catalogue, said = loaded(tmp_path, files, LORE, body="lore")
    assert said == []
    assert [
        (id_, e["name"], e["hp"], e["lairs"], e["lore"]) for id_, e in catalogue.entries.items()
    ] == [
        ("giant_rat", "Giant Rat", 2, ("a, b",), "Big."),
        ("wolf", "Wolf", 6, (), "It *howls*."),
        ("cattle", "Ox", 9, (), "# Habits"),
    ]
    assert catalogue.secret == {"giant_rat"}


@pytest.mark.parametrize(
    ("note", "said"),
    [
        ("---\nhp: many\n---\n", "Bat.md:2:5: hp: expected a whole number"),
        ("---\nsize: small\n---\n", 'Bat.md:2:1: hp: this is missing, and "hp" has no default'),
        ("---\nhp: 1\nsecret: true\n", "never closed"),
        ("# Bat\n---\nsecret: true\n---\n", '"secret" is not in the front matter'),
        ("---\nhp: 1\n---\nsecret: true\n", '"secret" is not in the front matter'),
        ("---\nhp: 1\ndraft: true\n---\n", '"draft" does not make entries secret'),
        ("---\nhp: 1\nsecert: true\n---\n", '"secert" does not make entries secret'),
        ("---\nhp: 1\n---\n> [!secret]\n> A vampire.\n", "only a page can have a secret part"),
        (
            "---\nhp: 1\nflys: true\nfliess: true\n---\n",
            '"fliess" is not a field, so it is ignored',
        ),
    ],
)
@pytest.mark.parametrize("kind", ["markdown", "text"])
def test_a_slip_in_a_note(note, said, kind, tmp_path):
    files = {"b/Ox.md": "---\nhp: 9\nsize:\nflies:\nlairs:\n---\n", "b/Bat.md": note}
    found = loaded(tmp_path, files, f"{BEASTS}      lore: {kind}\n", body="lore")[1]
    assert any(said in each for each in found), found


def test_a_note_that_links_out_of_the_project_is_refused(tmp_path):
    (tmp_path / "game/b").mkdir(parents=True)
    (tmp_path / "private.md").write_text("---\nhp: 1\n---\n")
    (tmp_path / "game/b/link.md").symlink_to(tmp_path / "private.md")
    [said] = loaded(tmp_path / "game", {"b/Ox.md": "---\nhp: 9\n---\n"})[1]
    assert "outside the project" in said
