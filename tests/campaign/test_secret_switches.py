"""However `secret` is spelt or misplaced in a campaign file, it never publishes in silence."""

import textwrap

import pytest

from campaign.harbour import harbour, problems_of, published, with_events
from helpers import run

MARKER = "zqhiddenqz"
BOND = f"subject: {MARKER}, rating: 3, SWITCH"
# Every place where a switch may stand.
PLACES = {
    "campaign": f"title: {MARKER}\nSWITCH",
    "member": f"cast: {{al: {{type: character, name: {MARKER}, SWITCH}}}}",
    "entry": f"cast: {{al: {{type: character, bonds: {{a: {{{BOND}}}}}}}}}",
    "session": f"sessions: [{{title: {MARKER}, SWITCH}}]",
    "event": with_events(f"- {{note: {MARKER}, SWITCH}}"),
    "added member": with_events(f"- add: {{al: {{type: character, name: {MARKER}, SWITCH}}}}"),
    "added entry": with_events(f"- add: {{ilsa.bonds.a: {{{BOND}}}}}"),
    "set entry": with_events(f"- set: {{ilsa.bonds.guild: {{{BOND}}}}}"),
    "set list": with_events(f"- set: {{ilsa.bonds: {{a: {{{BOND}}}}}}}"),
    "set path": with_events(f"- set: {{tobin.name: {MARKER}, tobin.SWITCH}}"),
    "input": with_events(
        f"- {{rule: bargain, with: {{hero: ilsa, id: a, terms: {{entity: {MARKER}, SWITCH}}}}}}"
    ),
    "dotted input": with_events(
        f"- {{rule: bargain, with: {{hero: ilsa, id: a, terms.entity: {MARKER}, terms.SWITCH}}}}"
    ),
}
HIDING = ["true", "True", "TRUE", "yes", "Yes", "y", "Y", "on", "ON", '"true"']
SHOWING = ["false", "False", "no", "NO", "n", "off", "Off"]
UNREADABLE = [
    *(f"secret: {value}" for value in ("maybe", "1", "ture", "", "~", "[true]", "{a: b}")),
    *(f"{key}: true" for key in ("secrets", "Secret", "SECRET", "secert", "hidden", "private")),
    "secret:true",
    "secret: true, secret: false",
]


def outcome(folder, campaign):
    """Whether players see the marker, and the kinds of problem that are reported."""
    harbour(folder, campaign)
    return MARKER in str(published(folder)), {problem.severity for problem in problems_of(folder)}


@pytest.mark.parametrize("place", PLACES)
def test_every_spelling_means_what_yaml_says(tmp_path, place):
    for word in HIDING + SHOWING:
        campaign = PLACES[place].replace("SWITCH", f"secret: {word}")
        assert outcome(tmp_path, campaign) == (word in SHOWING, set()), word


@pytest.mark.parametrize("place", PLACES)
def test_a_switch_that_cannot_be_read_is_an_error(tmp_path, place):
    for switch in UNREADABLE:
        campaign = PLACES[place].replace("SWITCH", switch)
        assert outcome(tmp_path, campaign) == (False, {"error"}), switch


@pytest.mark.parametrize(
    "event",
    [
        "{add: {ilsa.skills: Rowing, secret: true}}",
        "{set: {ilsa.luck: 1, secret: true}}",
        "{set: {ilsa.bonds: {secret: true}}}",
        "{set: {ilsa.bonds.secret: true}}",
        "{set: {ilsa.luck.secret: true}}",
        "{add: {ilsa.skills: [Rowing, secret: true]}}",
        "{remove: [ilsa.bonds.guild, secret: true]}",
        "{rule: census, with: {hero: ilsa, secret: true}}",
        "{rule: census, with: {hero: ilsa, hero.secret: true}}",
        "{rule: census, with: {hero: ilsa}, expect: {secret: true}}",
        "{rule: census, with: {hero: ilsa}, dice: {secret: true}}",
        "{secret: true}",
    ],
)
def test_a_switch_in_the_wrong_place_is_an_error(tmp_path, event):
    assert outcome(tmp_path, with_events(f"- note: {MARKER}\n- {event}")) == (False, {"error"})


def test_a_lenient_build_excuses_no_switch(tmp_path):
    harbour(tmp_path, PLACES["entry"].replace("SWITCH", "secrets: true"))
    result = run("build --no-pdf --lenient", tmp_path)
    assert result.exit_code == 1
    assert 'Did you mean "secret"?' in result.output
    assert not (tmp_path / "site").exists()


# Every text that a switch can slide into. TEXT runs over several lines.
TEXTS = {
    "description": "description: TEXT",
    "session note": "sessions:\n  - note: TEXT",
    "member's field": "cast:\n  al:\n    type: character\n    motto: TEXT",
    "event note": with_events("- note: TEXT"),
    "rule's note": with_events("- rule: census\n  with: {hero: ilsa}\n  note: TEXT"),
    "added entry": with_events("- add:\n    ilsa.deals.a:\n      entity: TEXT"),
    "set text": with_events("- set:\n    ilsa.motto: TEXT"),
    "added item": with_events("- add:\n    ilsa.skills: TEXT"),
    "input": with_events(
        "- rule: bargain\n  with:\n    hero: ilsa\n    id: a\n    terms.entity: TEXT"
    ),
}


def with_text(place, text):
    return TEXTS[place].replace("TEXT", textwrap.indent(text, " " * 16).lstrip())


@pytest.mark.parametrize("place", TEXTS)
def test_a_switch_that_slid_into_a_text_hides_it_with_a_warning(tmp_path, place):
    for text in (
        f"|\n{MARKER}\nsecret: true",
        f">-\n{MARKER}\n\n  Secret: Yes  # for now",
        f"|\nsecret: on\n{MARKER}",
        f'"{MARKER}\nsecret: true"',
        f"{MARKER}\nsecret:true",
    ):
        campaign = with_text(place, text)
        assert outcome(tmp_path, campaign) == (False, {"warning"}), text
        (warning,) = problems_of(tmp_path)
        assert "ecret:" in campaign.split("\n")[warning.where.line - 1]


@pytest.mark.parametrize(
    "line", ["Secret: poison", "It is no secret: true love", "secret: false", "Regret: yes"]
)
def test_prose_about_secrets_is_only_prose(tmp_path, line):
    assert outcome(tmp_path, with_text("event note", f"|\n{MARKER}\n{line}")) == (True, set())


def test_an_event_that_says_it_is_public_keeps_such_a_line(tmp_path):
    events = f"- secret: false\n  note: |\n    {MARKER}\n    secret: true"
    assert outcome(tmp_path, with_events(events)) == (True, set())
