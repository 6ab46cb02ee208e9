"""Secret entries, as they are hidden, copied and revealed."""

import json

import pytest

from campaign.harbour import FILE, RULES, harbour, problems_of, published, with_events
from helpers import run, write
from rulewright.campaign.comparison import divergences
from rulewright.game.load import load_game
from rulewright.support.problems import Problems


def pages_of(folder, events, gm=False):
    pages = published(harbour(folder, with_events(events)), gm)
    assert pages, problems_of(folder)
    return pages


ADD = "- add: {ilsa.bonds.spy: {subject: Odo Crake, rating: 8, secret: true}}\n"
TEST = "- {rule: test, with: {bond: ilsa.bonds.spy}, dice: [%d], note: %s}\n"


def test_a_revealed_entry_reads_as_if_it_was_added_then(tmp_path):
    later = TEST % (3, "Later.")
    reveal = "- {set: {ilsa.bonds.spy.secret: false}, note: Found out.}\n"
    added = "- {add: {ilsa.bonds.spy: {subject: Odo Crake, rating: 9}}, note: Found out.}\n"
    revealed = pages_of(tmp_path / "a", ADD + TEST % (2, "Earlier.") + reveal + later)
    assert revealed == pages_of(tmp_path / "b", added + later)
    assert "The die comes to 3." in revealed["chronicle"]


def test_a_revealed_member_reads_as_if_they_joined_then(tmp_path):
    events = """
        - add: {odo: {type: character, name: Odo, secret: true, bonds: {a: {rating: 4}}}}
        - {rule: test, with: {bond: odo.bonds.a}, dice: [1], note: Earlier.}
        - set: {odo.secret: no}
    """
    joins = "- add: {odo: {type: character, name: Odo, bonds: {a: {rating: 5}}}}"
    revealed = pages_of(tmp_path / "a", events)
    assert revealed == pages_of(tmp_path / "b", joins)
    assert "cast/odo" in revealed


def test_an_entry_that_is_made_secret_goes_from_the_past_too(tmp_path):
    events = ADD.replace("true", "false") + TEST % (2, "Earlier.")
    hidden = pages_of(tmp_path / "a", events + "- set: {ilsa.bonds.spy: {secret: on}}")
    assert hidden == pages_of(tmp_path / "b", "")


def test_an_id_that_is_used_again_starts_afresh(tmp_path):
    again = "- add: {ilsa.bonds.spy: {subject: A gull, rating: 3}}\n"
    assert pages_of(tmp_path / "a", ADD + "- remove: ilsa.bonds.spy\n" + again) == pages_of(
        tmp_path / "b", again
    )


def test_a_rule_whose_working_would_tell_reads_as_its_note_alone(tmp_path):
    census = "- {rule: census, with: {hero: ilsa}%s}\n"
    pages = pages_of(tmp_path / "a", ADD + census % "" + census % ", note: She counts.")
    assert pages == pages_of(tmp_path / "b", "- note: She counts.")


def test_the_gms_edition_and_state_mark_the_entry(tmp_path):
    pages = pages_of(tmp_path, ADD, gm=True)
    for name in ("cast/ilsa", "map"):
        assert 'Odo Crake <span class="rw-gm-only">' in pages[name]
    assert "Odo Crake is hidden from players" in pages["chronicle"]
    assert json.loads(run(f"state {FILE} --json", tmp_path).stdout)["secret"] == ["ilsa.bonds.spy"]


def test_an_entry_stays_secret_when_its_holder_is_revealed(tmp_path):
    odo = "- add: {odo: {type: character, %s}}\n"
    whole = odo % "secret: true, bonds: {a: {rating: 4, secret: true}}" + "- set: {odo.secret: off}"
    assert pages_of(tmp_path / "a", whole) == pages_of(tmp_path / "b", odo % "")


def test_a_text_that_quotes_a_secret_entry_is_face_down_until_it_is_set(tmp_path):
    boast = ADD + "- {rule: boast, with: {hero: ilsa, id: spy}}\n"
    assert "Odo Crake" not in str(pages_of(tmp_path, boast))
    assert "Row on" in pages_of(tmp_path, boast + "- set: {ilsa.motto: Row on}")["cast/ilsa"]


def test_a_diff_keeps_the_events_of_a_secret_entry_from_players(tmp_path):
    events = ADD + TEST % (2, "Hush.") + TEST.replace("spy", "tobin") % (2, "Aloud.")
    rules = harbour(tmp_path, with_events(events)) / "content/rules.yaml"
    old = load_game(rules, Problems())
    rules.write_text(rules.read_text().replace("step: 1", "step: 2"))
    found = divergences(tmp_path / FILE, old, load_game(rules, Problems()))
    assert [(each.after, each.secret) for each in found] == [
        ("holds, ilsa.bonds.spy.rating 8 → 10", True),
        ("holds, ilsa.bonds.tobin.rating 12 → 14", False),
    ]


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        ("text", "true", "true"),
        ("text", "maybe", "maybe"),
        ("flag", "yes", True),
        ("0..3", "2", 2),
    ],
)
def test_an_entrys_own_field_called_secret_is_only_a_field(tmp_path, kind, written, value):
    rules = f"""
        records:
          bond: {{fields: {{subject: text, secret: {kind}}}}}
          hero: {{fields: {{bonds: {{list: bond}}}}}}
    """
    campaign = f"""
        cast: {{al: {{type: hero, bonds: {{a: {{subject: Odo, secret: {written}}}}}}}}}
        sessions:
          - events:
              - add: {{al.bonds.b: {{secret: {written}}}}}
              - set: {{al.bonds.b.secret: {written}}}
    """
    write(tmp_path, {"content/rules.yaml": rules, FILE: campaign})
    bonds = {"a": {"subject": "Odo", "secret": value}, "b": {"subject": "", "secret": value}}
    assert json.loads(published(tmp_path)["sheets"]) == {"al": {"bonds": bonds}}


@pytest.mark.parametrize(("written", "hides"), [("True", True), ("y", False), ("Poison", False)])
def test_a_members_own_text_called_secret_hides_only_when_it_is_true(tmp_path, written, hides):
    rules = RULES.replace("motto: text", "motto: text\n      secret: text")
    campaign = f"cast: {{al: {{type: character, secret: {written}}}}}"
    write(tmp_path, {"content/rules.yaml": rules, FILE: campaign})
    sheets = json.loads(published(tmp_path)["sheets"])
    assert [sheet["secret"] for sheet in sheets.values()] == ([] if hides else [written])


def test_an_entry_is_not_lost_for_being_numbered_after_a_secret_one(tmp_path):
    secret = "- add: {tobin.bonds.guild: {subject: Odo Crake, rating: 8, secret: true}}\n"
    adopt = "- {rule: adopt, with: {hero: ilsa, heir: tobin}}\n"
    whole, plain = pages_of(tmp_path / "a", secret + adopt), pages_of(tmp_path / "b", adopt)
    assert "guild_2" in whole.pop("sheets") and "guild_2" not in plain.pop("sheets")
    assert whole == plain
