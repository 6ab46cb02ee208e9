"""The note of an event that isn't secret never leaks, and never vanishes without a word."""

import pytest

from campaign.harbour import FIRST_EVENT_LINE, harbour, problems_of, published, with_events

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
    return published(folder)["chronicle"], problems_of(folder)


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


def test_a_secret_session_keeps_even_a_public_note_and_says_so(tmp_path):
    text = with_events("- {note: zqnoteqz, public: note}").replace("title: The quay", "secret: yes")
    (warning,) = problems_of(harbour(tmp_path, text))
    assert "its whole session is secret" in warning.message
    assert "zqnoteqz" not in "".join(published(tmp_path).values())
