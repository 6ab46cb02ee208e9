"""What the rules themselves put on sheets and cards keeps its secrets, or marks them."""

import re
from collections import defaultdict

import pytest

from helpers import project
from rulewright.project.build.checking import check_project

RULES = """
records:
  charm:
    layout: {sheet: false}
    fields:
      name: text
      power: text
      curse: {type: text, secret: true}
  pouch:
    layout: {sheet: false}
    fields: {name: text, charms: {list: charm}}
  witch:
    layout: {starting: true}
    fields:
      charm: {type: charm, default: {like: charms.bone, name: Heirloom}}
      spares:
        list: charm
        default: {a: {like: charms.bone, name: Spare}, b: {like: charms.bead, name: Trinket}}
      pouch: {type: pouch, default: {name: Satchel, charms: {c: {like: charms.bone, name: Deep}}}}
catalogues:
  charms:
    record: charm
    items:
      bead: {name: Bead, power: Glows, curse: zqfieldqz}
      bone: {name: zqnameqz, power: zqpowerqz, secret: true}
layout:
  decks:
    written: {record: charm, items: [{name: Amber, power: Warms, curse: zqwrittenqz}]}
    listed: {catalogue: charms}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return project(tmp_path_factory.mktemp("charms"), {"content/rules.yaml": RULES})


def printed(folder, gm):
    checked = check_project(folder, gm=gm)
    checked.problems.raise_errors()
    wanted = (each for each in checked.documents if each.path.name.endswith("a4.pdf"))
    texts = defaultdict(str)
    for each in wanted:
        # A form field's text is in its tag.
        html = re.sub('<input[^>]* value="(.*?)"', r" \1 <input", each.draft().job.html)
        texts[each.path.stem.removesuffix("-a4")] += " ".join(re.sub("<.*?>", " ", html).split())
    return texts


def test_players_get_no_secret_of_a_written_card_or_of_a_default(folder):
    texts = printed(folder, gm=False)
    assert "Amber" in texts["written"] and "Face down" in texts["written"]
    assert "Trinket" in texts["witch"] and "Satchel" in texts["witch"]
    assert "zq" not in " ".join(texts.values())


def test_the_gms_cards_mark_each_secret(folder):
    texts = printed(folder, gm=True)
    assert "Curse Secret zqwrittenqz" in texts["written"]
    assert re.search("Secret zqfieldqz.* zqnameqz Secret", texts["listed"])
    assert "zq" not in texts["witch"]
