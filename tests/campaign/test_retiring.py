"""A retired member or entry is out of play, and all that is known of them stays."""

import json
import re

import pytest

from campaign.harbour import FILE, cast_of, harbour, published, with_events
from helpers import project, run
from rulewright.project.build.checking import check_project

GONE = "- retire: [tobin, ilsa.bonds.tobin]\n"
PACKS = """
records:
  tool:
    fields: {name: text, weight: {type: 0..9, default: 1}, double: {is: weight * 2}}
  porter:
    fields:
      tools: {list: tool, size: 1..2}
      load: {is: count(tools)}
      shame: {type: text, default: MARKER, secret: count(tools) < 2}
catalogues:
  shop: {record: tool, items: {rope: {name: Rope, weight: 2}, lamp: {name: Lamp, weight: 5}}}
rules:
  buy: {inputs: {who: porter}, steps: [who.tools += shop.rope]}
"""


def state(folder):
    return run(f"state {FILE} --json", folder)


def packs(folder, *events):
    campaign = "cast: {bo: {type: porter, tools: [shop.rope, shop.lamp]}}\n"
    campaign += f"sessions: [{{events: [{', '.join(events)}]}}]"
    return project(folder, {"content/rules.yaml": PACKS, FILE: campaign})


def test_rules_pass_over_what_is_retired_and_it_keeps_its_place(tmp_path):
    events = GONE + (
        "- {rule: season, with: {bonds: ilsa.bonds}, dice: {guild: 20}}\n"
        "- {rule: census, with: {hero: ilsa}, expect: {total: 3}}\n"
        "- set: {ilsa.bonds: {guild: {rating: 3}, crown: {rating: 4}}}\n"
    )
    folder = harbour(tmp_path, with_events(events))
    assert run(f"play {FILE} test --each bond=ilsa.bonds --dice 1,1", folder).exit_code == 0
    found = json.loads(state(folder).stdout)
    ratings = [(id_, bond["rating"]) for id_, bond in found["cast"]["ilsa"]["bonds"].items()]
    assert ratings == [("tobin", 12), ("guild", 4), ("crown", 5)]
    assert found["retired"] == ["ilsa.bonds.tobin", "tobin"]
    told = run(f"state {FILE}", folder).stdout
    assert "Tobin Reed (tobin), Character, retired" in told
    assert "Tobin Reed (tobin), retired" in told
    assert "cast/tobin" in " ".join(published(folder))


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ("{rule: test, with: {bond: ilsa.bonds.tobin}, dice: 1}", "ilsa.bonds.tobin is retired"),
        ("{rule: census, with: {hero: tobin}}", "unretire: tobin"),
        ("set: {tobin.luck: 1}", "tobin is retired"),
        ("set: {ilsa.bonds.tobin: {rating: 1}}", "ilsa.bonds.tobin is retired"),
        ("add: {tobin.skills: Knots}", "tobin is retired"),
        ("add: {tobin: {type: character}}", "keeps its id"),
        ("add: {ilsa.bonds.tobin: {rating: 1}}", "keeps its id"),
        ("set: {ilsa.bonds: {tobin: {rating: 1}}}", "keeps its id"),
        ("{rule: share, with: {bond: ilsa.bonds.guild, heir: ilsa, id: tobin}}", "keeps its id"),
        ("retire: tobin", "retired already"),
        ("retire: ilsa.luck", 'Use "set"'),
        ("unretire: ilsa", "not retired"),
    ],
)
def test_an_event_about_what_is_retired_is_refused(tmp_path, event, message):
    assert message in state(harbour(tmp_path, with_events(f"{GONE}- {event}"))).stderr


def test_what_is_retired_can_come_back_or_make_way(tmp_path):
    events = GONE + (
        "- unretire: ilsa.bonds.tobin\n"
        "- {rule: test, with: {bond: ilsa.bonds.tobin}, dice: 1}\n"
        "- remove: tobin\n"
        "- add: {tobin: {type: character, luck: 1}}\n"
    )
    found = json.loads(state(harbour(tmp_path, with_events(events))).stdout)
    assert (found["cast"]["ilsa"]["bonds"]["tobin"]["rating"], found["retired"]) == (13, [])


def test_derived_fields_and_sizes_count_only_what_is_in_play(tmp_path):
    events = ["{retire: bo.tools.rope}", "{rule: buy, with: {who: bo}}"]
    bo = cast_of(packs(tmp_path, *events))["bo"]
    assert (list(bo["tools"]), bo["load"]) == (["rope", "lamp", "rope_2"], 2)
    assert bo["tools"]["rope"]["double"] == 4
    assert "would hold 3" in state(packs(tmp_path, *events, "{unretire: bo.tools.rope}")).stderr
    assert "would hold 0" in state(packs(tmp_path, events[0], "{retire: bo.tools.lamp}")).stderr


def test_a_field_that_is_secret_by_a_count_counts_only_what_is_in_play(tmp_path):
    assert "MARKER" in str(published(packs(tmp_path)))
    assert "MARKER" not in str(published(packs(tmp_path, "{retire: bo.tools.rope}")))


def test_retiring_a_secret_tells_players_nothing(tmp_path):
    added = "- add: {ilsa.bonds.odo: {rating: 1, secret: true}, ilsa.grudges.ann: {rating: 1}}\n"
    before = published(harbour(tmp_path, with_events(added)))
    events = "- {retire: ilsa.bonds.odo, note: MARKER}\n- {retire: ilsa.grudges.ann, note: MARKER}"
    assert published(harbour(tmp_path, with_events(added + events))) == before
    events += "\n- {retire: ilsa.bonds.guild, note: Aloud}\n- set: {ilsa.bonds.odo.secret: false}"
    assert "Aloud" in str(published(harbour(tmp_path, with_events(added + events))))


@pytest.mark.parametrize("gm", [False, True])
def test_a_sheet_says_who_and_what_is_retired(tmp_path, gm):
    events = "- add: {ilsa.bonds.odo: {subject: MARKER, rating: 1, secret: true}}\n"
    folder = harbour(tmp_path, with_events(f"{events}{GONE}- retire: ilsa.bonds.odo"))
    ilsa, tobin = (
        " ".join(re.sub("<.*?>", " ", each.draft().job.html).split())
        for each in check_project(folder, gm=gm).documents
        if each.path.name.endswith("-a4.pdf") and each.path.parent.name == "coast"
    )
    assert "Harbour · Retired" in tobin and "Harbour · Retired" not in ilsa
    assert ilsa.count("Tobin Reed") == 1 and "Retired: Tobin Reed" in ilsa
    assert re.findall("MARKER.{9}|MARKER", ilsa + tobin) == ["MARKER (secret)"] * gm
