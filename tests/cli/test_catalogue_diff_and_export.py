"""Catalogues in `diff` and `export`, and their secrets in neither."""

import json
import re

import jsonschema
import pytest
import yaml

from cli.test_diff import git
from game.catalogue_files import xlsx
from helpers import project, run, write
from rulewright.project.schema import schemas

RULES = """\
records:
  creature:
    fields:
      name: text
      armour: 0..20
      threat: {type: fraction, default: 1}
      lore: markdown
      bane: {type: text, secret: true}
      ward: {type: 0..999, default: 0, secret: true}
      target: {is: armour + 1}
      warding: {is: ward + 1}
  lair:
    fields:
      lord: {type: creature, default: beasts.markerlich}
catalogues:
  beasts: {record: creature, from: beasts.csv, columns: {bane: Weakness}}
  fish: {record: creature, from: fish.xlsx, sheet: Sea}
  ghosts: {record: creature, from: ghosts, body: lore}
  markerplots: {record: creature, secret: true, items: {twist: {name: MARKER, armour: 1}}}
rules:
  strike:
    inputs: {foe: creature}
    steps: [die = d20]
    outcomes: {hit: {when: die >= foe.target}, miss: }
  wolf_hunt:
    steps: [die = d20]
    outcomes: {caught: {when: die > beasts.wolf.armour}, lost: }
  census:
    steps: [result = count(beasts)]
  pry:
    steps: [result = beasts.wolf.ward]
  finale:
    steps: [result = beasts.markerlich.armour]
  haunt:
    inputs: {lair: lair}
    steps: [result = lair.lord.ward]
  crown:
    inputs: {foe: creature}
    steps: [foe.armour = beasts.wolf.armour]
"""
BEASTS = """\
Name,Armour,Threat,Weakness,Ward,Secret
Wolf,10,1/4,MARKER silver,777,
Rat,5,,,,
MarkerLich,17,,,888,yes
"""
PAGE = (
    "# Home\n\n```odds\nrule: strike\nrows: {foe: beasts}\n```\n\n`calc: count(beasts)` beasts.\n"
)
LORE = "It drifts through the long halls of the keep at night, and weeps for {} until the dawn."
SECRETS = re.compile(r"marker|77[78]|88[89]|666", re.IGNORECASE)


def fish(armour):
    return xlsx({"Notes": [["x"]], "Sea": [["name", "armour"], ["Eel", armour]]})


@pytest.fixture
def folder(tmp_path):
    files = {"rules.yaml": RULES, "beasts.csv": BEASTS, "index.md": PAGE, "fish.xlsx": fish(3)}
    files["ghosts/Shade.md"] = f"---\narmour: 2\n---\n{LORE.format('gold')}"
    files["ghosts/Wisp.md"] = "---\narmour: 1\n---\n"
    project(tmp_path, {f"content/{name}": text for name, text in files.items()})
    for step in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(tmp_path, *step)
    return tmp_path


def test_diff_names_the_entries_and_what_they_do_to_the_odds(folder):
    assert run("diff", folder).output == "Nothing changes.\n"
    edited = BEASTS.replace("Wolf,10,1/4", "Wolf,12,1/2").replace("Rat,5", "Boar,8") + "Ox,1\n"
    shade = f"---\narmour: 2\n---\n{LORE.format('love')}"
    write(
        folder / "content", {"beasts.csv": edited, "fish.xlsx": fish(4), "ghosts/Shade.md": shade}
    )
    (folder / "content/ghosts/Wisp.md").unlink()
    text = run("diff", folder).output
    for line in [
        "Beasts: Boar is new",
        "Beasts: Rat is gone",
        "Ghosts: Wisp is gone",
        "Beasts: Wolf changed\n  Armour: 10 → 12\n  Threat: 1/4 → 1/2\n  Target: 11 → 13\n",
        "Fish: Eel changed\n  Armour: 3 → 4",
        "weeps for gold until the dawn. → …",
        "“count(beasts)”: 2 → 3",
    ]:
        assert line in text
    # A d20 beats 10 on ten faces, and 12 on eight.
    assert re.search(r"wolf_hunt\n.*\n +caught +50% +40% +−10%", text)
    assert re.search(r"foe=beasts.wolf +hit +50% +40% +−10%", text)
    assert re.search(r"foe=fish.eel +hit +85% +80% +−5%", text)
    assert re.search(r"(?s)index.md:\d+\).*Wolf +Hit +50% +40%", text)
    write(folder, {"content/errata.md": run("diff --markdown", folder).stdout})
    assert run("check", folder).exit_code == 0


def test_the_players_diff_tells_of_no_secret(folder):
    edited = BEASTS.replace("silver,777", "iron,666").replace("Lich,17", "Lich,18")
    write(folder, {"content/beasts.csv": edited + "MarkerKing,9,,,,yes\n"})
    write(folder, {"content/rules.yaml": RULES.replace("armour: 1}", "armour: 2}")})
    assert run("diff --all", folder).output == "Nothing changes.\n"
    gm = run("diff --gm", folder).output
    for told in ("MarkerKing is new", "Ward: 777 → 666", "Armour: 17 → 18", "finale", "pry"):
        assert told in gm


def test_an_entry_that_is_revealed_is_new_to_players_and_has_no_past(folder):
    rules = re.sub(r"(?s)  finale:.*(?=  crown)|, default: beasts.markerlich", "", RULES)
    write(
        folder,
        {"content/rules.yaml": rules, "content/beasts.csv": BEASTS.replace("MarkerLich", "Lich")},
    )
    git(folder, "commit", "-am", "Rename")
    write(
        folder, {"content/beasts.csv": BEASTS.replace("MarkerLich,17,,,888,yes", "Lich,19,,,888,")}
    )
    text = run("diff --all", folder).output
    assert "Beasts: Lich is new" in text
    assert not re.search(r"17|15%", text) and not SECRETS.search(text)
    assert "is public now" in run("diff --gm", folder).output


def test_a_bad_cell_at_the_revision_is_named_by_it(folder):
    write(folder, {"content/fish.xlsx": fish("hard")})
    git(folder, "commit", "-am", "Break")
    write(folder, {"content/fish.xlsx": fish(3)})
    assert run("diff", folder).stderr.startswith("HEAD:content/fish.xlsx:2:2: ")


def test_the_players_export_has_the_entries_and_no_secret(folder):
    text = run("export", folder).stdout
    game = json.loads(text)
    assert game["catalogues"]["beasts"] == {
        "title": "Beasts",
        "record": "creature",
        "entries": {
            "wolf": {"name": "Wolf", "armour": 10, "threat": "1/4", "lore": "", "target": 11},
            "rat": {"name": "Rat", "armour": 5, "threat": 1, "lore": "", "target": 6},
        },
        "secret": [],
    }
    assert game["records"]["creature"]["derived"]["target"]["is"] == "armour + 1"
    assert [row["value"] for row in game["rules"]["census"]["odds"][0]["odds"]] == [2]
    assert not SECRETS.search(text)


def test_a_table_that_goes_by_a_secret_field_or_name_is_only_the_gms(folder):
    tables = """\
tables:
  meet: {from: beasts}
  warded: {from: beasts, where: warding > 1}
  masked: {from: masks}
"""
    mask = "records:\n  mask:\n    fields: {name: {type: text, secret: true}, age: 0..9}\n"
    masks = "catalogues:\n  masks: {record: mask, items: {markerduke: {name: Marker, age: 1}}}\n"
    rules = RULES.replace("records:\n", mask).replace("catalogues:\n", masks) + tables
    write(folder, {"content/rules.yaml": rules})
    players, gm = (run(f"export {flag}", folder).stdout for flag in ("", "--gm"))
    assert [list(json.loads(each)["tables"]) for each in (players, gm)] == [
        ["meet"],
        ["meet", "warded", "masked"],
    ]
    assert not SECRETS.search(players)
    git(folder, "commit", "-am", "Add tables")
    beasts = BEASTS.replace("Rat,5,,,", "Rat,5,,,1")
    older = rules.replace("age: 1}", "age: 2}, markerearl: {age: 3}")
    write(folder, {"content/beasts.csv": beasts, "content/rules.yaml": older})
    text = run("diff --all", folder).output
    assert ("Age: 1 → 2" in text, "warded" in text, SECRETS.search(text)) == (True, False, None)
    assert "warded" in run("diff --gm", folder).output


def test_the_gms_export_has_everything(folder):
    game = json.loads(run("export --gm", folder).stdout)
    beasts = game["catalogues"]["beasts"]
    assert (beasts["secret"], beasts["entries"]["wolf"]["warding"]) == (["markerlich"], 778)
    assert game["catalogues"]["markerplots"]["secret"] == ["twist"]
    values = [game["rules"][n]["odds"][0]["odds"][0]["value"] for n in ("census", "pry", "finale")]
    assert values == [3, 777, 17]


def test_the_schema_knows_a_catalogues_keys():
    rules = yaml.safe_load(RULES)
    jsonschema.validate(rules, schemas()["rules"])
    rules["catalogues"]["fish"]["shet"] = "Sea"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(rules, schemas()["rules"])
