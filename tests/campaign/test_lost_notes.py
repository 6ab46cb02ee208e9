"""The note of an event that isn't secret never leaks, and never vanishes without a word."""

import pytest

from campaign.harbour import (
    FILE,
    FIRST_EVENT_LINE,
    harbour,
    opened,
    problems_of,
    published,
    with_events,
)
from helpers import run

SETUP = """\
- add: {odo: {type: character, secret: true}}
- add: {ilsa.bonds.spy: {subject: Odo Crake, rating: 8, secret: true}}
- add: {ilsa.grudges.old: {subject: The Crown, rating: 8}}
"""
HIDDEN = [
    "set: {ilsa.past: Smuggler}",
    "set: {ilsa.luck: 3}",
    "set: {ilsa.bonds.spy.rating: 3}",
    "set: {ilsa.bonds.guild.secret: true}",
    "set: {odo.luck: 1, ilsa.luck: 1}",
    "add: {ilsa.bonds.new: {subject: Wren, rating: 1, secret: true}}",
    "remove: ilsa.bonds.spy",
    "retire: odo",
    "rule: test, with: {bond: ilsa.bonds.spy}, dice: [1]",
    "rule: test, with: {bond: ilsa.grudges.old}, dice: [1]",
]


def told(folder, *events):
    """The players' chronicle, and the warnings."""
    harbour(folder, with_events(SETUP + "".join(f"- {{{each}}}\n" for each in events)))
    pages, problems = opened(folder, gm=False)
    return pages["chronicle"], list(problems)


@pytest.mark.parametrize("event", HIDDEN)
def test_it_stays_hidden_with_a_warning_until_the_event_says_which(tmp_path, event):
    chronicle, (warning,) = told(tmp_path, f"{event}, note: zqnoteqz")
    assert "zqnoteqz" not in chronicle
    assert (warning.severity, warning.where.line) == ("warning", FIRST_EVENT_LINE + 3)
    assert '"secret: true"' in warning.fix and '"public: note"' in warning.fix
    assert told(tmp_path, f"{event}, note: zqnoteqz, secret: true") == (chronicle, [])
    alone, _ = told(tmp_path, f"{event}, secret: true", "note: zqnoteqz")
    assert told(tmp_path, f"{event}, note: zqnoteqz, public: note") == (alone, [])


def test_secret_false_on_the_event_does_not_publish_it(tmp_path):
    chronicle, problems = told(tmp_path, f"{HIDDEN[0]}, note: zqnoteqz, secret: false")
    assert ("zqnoteqz" in chronicle, len(problems)) == (False, 1)


def test_the_notes_that_one_secret_hides_share_a_warning_which_says_who_is_in_on_it(tmp_path):
    events = [f"set: {{ilsa.bonds.guild.rating: {n}}}, note: Now {n}" for n in (3, 4, 5)]
    _, (warning,) = told(tmp_path, *events, "set: {ilsa.bonds.guild.secret: [tobin]}")
    assert "names ilsa.bonds.guild, which is secret" in warning.message
    assert '"secret: [tobin]"' in warning.fix
    assert f"lines {FIRST_EVENT_LINE + 4}, {FIRST_EVENT_LINE + 5}." in warning.fix


@pytest.mark.parametrize("option", ["--known-to tobin", "--public note"])
def test_the_command_in_the_warning_settles_it(tmp_path, option):
    _, (warning,) = told(
        tmp_path, "add: {ilsa.bonds.new: {rating: 1, secret: tobin}}, note: zqnoteqz"
    )
    assert option in warning.fix and warning.fix.endswith("rulewright play --correct 4")
    assert run(f"play {FILE} --correct 4 {option}", tmp_path).exit_code == 0
    assert problems_of(tmp_path) == []
    assert ("zqnoteqz" in published(tmp_path)["chronicle"]) == ("public" in option)


def test_one_whom_the_event_names_gets_its_note_whatever_else_is_hidden(tmp_path):
    assert told(tmp_path, "set: {ilsa.past: zqpastqz}, note: zqnoteqz, secret: ilsa")[1] == []
    pages = "".join(published(tmp_path, player="ilsa").values())
    assert "zqnoteqz" in pages and "zqpastqz" not in pages


def test_a_session_for_some_warns_of_the_note_that_they_lose(tmp_path):
    text = with_events("- {set: {ilsa.past: Cursed}, note: Lost}\n- note: Kept")
    (warning,) = problems_of(harbour(tmp_path, text.replace("title: The quay", "secret: ilsa")))
    assert warning.where.line == FIRST_EVENT_LINE


def test_a_secret_session_keeps_even_a_public_note_and_says_so(tmp_path):
    text = with_events("- {note: zqnoteqz, public: note}").replace("title: The quay", "secret: yes")
    (warning,) = problems_of(harbour(tmp_path, text))
    assert "its whole session is secret" in warning.message
    assert "zqnoteqz" not in "".join(published(tmp_path).values())
