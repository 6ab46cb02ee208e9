"""The state after a replay, and the events that a replay refuses."""

import pytest

from campaign.harbour import CAST, FILE, FIRST_EVENT_LINE, RULES, cast_of, harbour, with_events
from helpers import run, write
from rulewright.campaign.comparison import divergences
from rulewright.game.load import load_game
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

TEST = "{rule: test, with: {bond: ilsa.bonds.tobin}, "


def problems_in(folder, campaign):
    result = run(f"state {FILE}", harbour(folder, campaign))
    assert result.exit_code == 1
    assert not result.stdout
    return result.stderr


def test_the_state_is_the_replay_of_every_kind_of_event(tmp_path):
    events = """
        - {rule: test, with: {bond: ilsa.bonds.tobin}, dice: [12], expect: {outcome: holds}}
        - {rule: test, with: {bond: ilsa.bonds.tobin}, dice: 13, secret: true}
        - {rule: test, with: {bond: ilsa.bonds.guild}, dice: [20]}
        - {rule: test, with: {bond: {subject: Nobody's, rating: 5}}, dice: [1]}
        - {rule: bargain, with: {hero: tobin, id: st. ann, terms: {entity: A saint}}}
        - {rule: 2d6, dice: [3, 4]}
        - set: {tobin.deals.st. ann.binding: Fast, ilsa.bonds.guild: {mood: cold}}
        - add: {No: {type: character, name: No}, No.bonds.ilsa: {rating: 010}}
        - add: {ilsa.skills: [Sailing, Knots]}
        - remove: ilsa.skills.Sailing
        - add: {gone: {type: character}, tobin.bonds.gone: {rating: 1}}
        - remove: [gone, tobin.bonds.gone]
        - note: Only story.
    """
    cast = cast_of(harbour(tmp_path, with_events(events)))
    assert list(cast) == ["ilsa", "tobin", "No"]
    assert cast["ilsa"]["bonds"] == {
        "tobin": {"subject": "Tobin Reed", "rating": 14, "mood": "cool"},
        "guild": {"subject": "The Guild", "rating": 1, "mood": "cold"},
    }
    assert cast["ilsa"]["skills"] == ["Knots"]
    assert cast["tobin"]["bonds"] == {}
    assert cast["tobin"]["deals"]["st. ann"]["binding"] == "Fast"
    assert (cast["No"]["name"], cast["No"]["bonds"]["ilsa"]["rating"]) == ("No", 10)


def test_house_rules_apply(tmp_path):
    campaign = "values: {step: 3}\n" + with_events(f"- {TEST}dice: [1]}}")
    assert cast_of(harbour(tmp_path, campaign))["ilsa"]["bonds"]["tobin"]["rating"] == 15


def test_a_member_may_have_the_id_of_an_input(tmp_path):
    events = """
        - add: {terms: {type: character, name: Terms}}
        - {rule: bargain, with: {hero: terms, id: a, terms: {entity: The Well}}}
    """
    member = cast_of(harbour(tmp_path, with_events(events)))["terms"]
    assert (member["name"], member["deals"]["a"]["entity"]) == ("Terms", "The Well")


def test_fields_may_be_called_type_and_secret(tmp_path):
    rules = "records: {beast: {fields: {type: text, secret: text}}}"
    campaign = "cast: {rex: {record: beast, type: Dog, secret: Fears cats}}"
    write(tmp_path, {"content/rules.yaml": rules, FILE: campaign})
    assert cast_of(tmp_path) == {"rex": {"type": "Dog", "secret": "Fears cats"}}


@pytest.mark.parametrize("campaign", ["", "cast:\nsessions:\n", "sessions: [{events: }]"])
def test_an_empty_campaign_has_no_cast(tmp_path, campaign):
    assert cast_of(harbour(tmp_path, campaign)) == {}


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (TEST + "dice: [21]}", "21"),
        (TEST + "dice: [1, 2]}", "dice"),
        (TEST + "note: No dice.}", "dice"),
        (TEST + "dice: [20], expect: {outcome: holds}}", "frays"),
        (TEST + "dice: [1], secrte: true}", 'Did you mean "secret"?'),
        (TEST + "dice: [1], secret: ture}", "true or false"),
        (TEST + "dice: [1], secret: }", "true or false"),
        (TEST + "set: {ilsa.luck: 1}}", "an event does one thing"),
        ("{rule: tset}", 'Did you mean "test"?'),
        ("{rule: test, dice: [1]}", "bond"),
        ("{rule: test, with: {bond: ilsa.bonds.tobn}}", 'Did you mean "tobin"?'),
        ("{rule: test, with: {bond: ilse.bonds.tobin}}", 'Did you mean "ilsa"?'),
        ("{rule: test, with: {bond: ilsa.bonds}}", "--each bond=ilsa.bonds"),
        ("{rule: test, with: {bond: ilsa}}", 'ilsa is a "character" record'),
        ("{rule: test, with: {bond: ilsa.bonds.tobin, bond.rating: 3}}", "comes from the cast"),
        ("{rule: test, with: {bond: {rating: 1}}, dice: [1]}", "that weak can't be tested"),
        ("{rule: 1/(d6 - 1), dice: [1]}", "zero"),
        ("set: {ilsa.secret: maybe}", "true or false"),
        ("set: {ilsa.secert: false}", 'Did you mean "secret"?'),
        ("remove: ilsa.secret", 'has no field "secret"'),
        ("{note: a, public: ilsa.nmae}", 'Did you mean "name"?'),
        ("dice: [1]", "belongs to an event with a rule"),
        ("set: {ilsa.bonds.tobin.rating: 21}", "21"),
        ("set: {ilsa.luck.x: 1}", "is a number"),
        ("set: {ilsa.lcuk: 1}", 'Did you mean "luck"?'),
        ("set:", "is empty"),
        ("add: {ilsa.bonds.tobin: {rating: 1}}", "is there already"),
        ("add: {ilsa.bonds: {rating: 1}}", "needs an id"),
        ("add: {ilsa: {type: character}}", "in the cast already"),
        ("add: {odo: {type: character, luck: 0}}", "Nobody starts out of luck."),
        ("add: {odo: {type: character, secrte: true}}", 'Did you mean "secret"?'),
        ("add: {odo: {type: charcter}}", 'Did you mean "character"?'),
        ("add: {odo: {name: Odo}}", 'needs "type"'),
        ("add: {ilsa.skills: [a, b, c]}", "0..2"),
        ("remove: ilsa.luck", "can't be removed"),
        ("remove: ilsa.bonds.nobody", "has no entry"),
        ("She waits.", "- note:"),
        ("{}", "does nothing"),
    ],
)
def test_an_impossible_event_is_reported_once_at_its_line(tmp_path, event, message):
    said = problems_in(tmp_path, with_events(f"- {event}"))
    assert said.startswith(f"{FILE}:{FIRST_EVENT_LINE}:")
    assert said.count(f"{FILE}:") == 1
    assert message in said.replace(event, "")


def test_the_starting_cast_must_meet_its_limits(tmp_path):
    said = problems_in(tmp_path, CAST.replace("name: Tobin Reed}", "luck: 0}"))
    assert said.startswith(f"{FILE}:9:3: Nobody starts out of luck.")


def test_independent_problems_are_all_reported_and_their_echoes_are_not(tmp_path):
    events = """
        - add: {ilsa.bonds.odo: {rating: 99}}
        - {rule: test, with: {bond: ilsa.bonds.odo}, dice: [1]}
        - {rule: tset, with: {bond: ilsa.bonds.odo}, dice: [1]}
        - {rule: test, with: {bond: ilsa.bonds.tobin}, dice: [0]}
    """
    said = problems_in(tmp_path, with_events(events))
    lines = [int(line.split(":")[1]) for line in said.splitlines() if line.startswith(FILE)]
    assert [line - FIRST_EVENT_LINE for line in lines] == [0, 2, 3]


def test_a_campaign_needs_a_game(tmp_path):
    result = run(f"state {FILE}", write(tmp_path, {FILE: CAST}))
    assert result.exit_code == 1
    assert "rules.yaml" in result.stderr


def test_state_shows_secrets_and_marks_them(tmp_path):
    harbour(tmp_path, with_events("- set: {ilsa.past: A wrecker}"))
    assert "  Past (secret): A wrecker\n" in run(f"state {FILE}", tmp_path).stdout


def test_only_the_events_that_end_otherwise_diverge(tmp_path):
    events = f"- {TEST}dice: [1]}}\n- {TEST}dice: [14], secret: true}}\n- {TEST}dice: [2]}}"
    harbour(tmp_path, with_events(events))
    game = load_game(write(tmp_path, {"rules.yaml": RULES}) / "rules.yaml", Problems())
    (found,) = divergences(tmp_path / FILE, game, game.with_values({"bonus": Node.typed("1")}))
    assert (found.where.line, found.secret) == (FIRST_EVENT_LINE + 1, True)
    assert found.before == "frays, ilsa.bonds.tobin.rating 13 → 12"
    assert found.after == "holds, ilsa.bonds.tobin.rating 13 → 14"
