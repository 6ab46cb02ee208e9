"""Campaigns that use catalogues, derived fields and Markdown."""

import json

import pytest

from helpers import project, run
from pages.rendering import checked, html_of, messages

RULES = """
    values: {prize: black}
    records:
      item:
        fields:
          name: text
          damage: {type: dice, default: d4}
          curse: {type: 0..9, default: 0, secret: true}
      hero:
        fields:
          name: text
          grit: {type: 0..9, default: 1}
          guard: {is: grit + 10}
          story: markdown
          arm: item
          pack: {list: item}
    catalogues:
      gear:
        record: item
        items:
          pike: {name: Pike, curse: 7}
          black: {name: MARKER blade, damage: 3d17, secret: true}
    tables:
      finds: {from: gear}
    rules:
      pocket: {inputs: {hero: hero}, steps: ['hero.pack["new"] = gear.black']}
      wield: {inputs: {hero: hero}, steps: [hero.arm = gear.black, hero.grit = 2]}
      dream: {inputs: {hero: hero}, steps: [hero.story = gear.black.name]}
      swing: {inputs: {hero: hero}, steps: [harm = roll(gear.black.damage)]}
      tally: {inputs: {hero: hero}, steps: [say: "MARKER {count(gear)}"]}
      browse:
        inputs: {hero: hero}
        steps: [{for: thing, in: gear, do: [say: "{thing.name}"]}]
      ask:
        inputs: {hero: hero, id: text}
        steps: [say: "It is {gear[id].name}."]
      maybe:
        inputs: {hero: hero}
        steps: [{if: d2 == 1, then: [hero.arm = gear.black], else: [say: Nothing stirs.]}]
      show: {inputs: {hero: hero, thing: item}, steps: [hero.grit = 3]}
      weigh: {inputs: {hero: hero, thing: item}, steps: [say: "MARKER {thing.curse}"]}
"""


def campaign(*events):
    script = {"cast": {"ada": {"type": "hero", "name": "Ada"}}, "sessions": [{"events": events}]}
    return json.dumps(script)


def played(rule, dice=(), **inputs):
    return {"rule": rule, "with": {"hero": "ada", **inputs}, "dice": list(dice)}


SECRET_EVENTS = {
    **{name: played(name) for name in ("pocket", "wield", "dream", "tally", "browse")},
    "swing": played("swing", [1, 1, 1]),
    "ask": played("ask", id="black"),
    "maybe": played("maybe", [1]),
    "show": played("show", thing="gear.black"),
    "weigh": played("weigh", thing="gear.pike"),
    "finds": {"rule": "finds", "dice": ["black"]},
}
OPEN_EVENTS = [
    played("maybe", [2]),
    played("ask", id="pike"),
    played("show", thing="gear.pike"),
    {"set": {"ada.story": "A *pilot* of `calc: 1 + 2` <b>seas</b>."}},
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("gear")


@pytest.fixture(scope="module")
def editions(folder):
    files = {f"campaigns/{name}.yaml": campaign(each) for name, each in SECRET_EVENTS.items()}
    files |= {"index.md": "Home.", "rules.yaml": RULES}
    files["campaigns/open.yaml"] = campaign(*OPEN_EVENTS)
    found = [checked(folder, files, gm=gm) for gm in (False, True)]
    assert not [each for each in found[0].problems.errors if "campaigns" in str(each.where)]
    return found


@pytest.mark.parametrize("name", SECRET_EVENTS)
def test_only_the_gm_learns_what_a_rule_took_from_a_secret_entry(editions, name):
    players, gm = (
        b"".join(text for path, text in each.files.items() if f"campaigns/{name}/" in path)
        for each in editions
    )
    assert b"Ada" in players and b"MARKER" not in players and b"d17" not in players
    assert b"MARKER" in gm or b"d17" in gm


def test_an_event_that_meets_no_secret_is_told_in_full(editions):
    page = html_of(editions[0], "campaigns/open/chronicle.md")
    assert "Nothing stirs." in page and "It is Pike." in page and "Thing</span> Pike" in page
    assert "A <em>pilot</em> of " in page and ">3</span> &lt;b&gt;seas" in page


def test_the_state_has_derived_fields(editions, folder):
    state = json.loads(run("state content/campaigns/open.yaml --json", folder).stdout)
    assert state["cast"]["ada"]["guard"] == 13


def test_an_event_after_which_a_derived_field_fails_is_not_recorded(tmp_path):
    script = "cast: {ada: {type: hero}}\n"
    rules = RULES.replace("grit + 10", "6 / (3 - grit)")
    project(tmp_path, {"content/rules.yaml": rules, "content/campaigns/a.yaml": script})
    result = run("play content/campaigns/a.yaml show hero=ada", tmp_path)
    assert 'a derived field of "ada"' in result.output and result.exit_code == 1
    assert (tmp_path / "content/campaigns/a.yaml").read_text() == script


def test_an_entry_named_without_its_catalogue_is_told_how(tmp_path):
    project(tmp_path, {"content/rules.yaml": RULES, "content/campaigns/a.yaml": campaign()})
    assert 'write "gear.pike"' in run("play show hero=ada thing=pike", tmp_path).output


def test_a_slip_in_a_markdown_field_is_placed_where_it_was_typed(tmp_path):
    script = "cast:\n  ada:\n    type: hero\n    story: >\n      `calc: nope`\n"
    files = {"index.md": "Home.", "rules.yaml": RULES, "campaigns/a.yaml": script}
    found = messages(checked(tmp_path, files))
    assert 'a.yaml:5:14: "nope" is not a variable, input or value' in found
