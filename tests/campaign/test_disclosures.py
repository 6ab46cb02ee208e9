"""The warning that a secret event leaves a name or a text where players will see it."""

import pytest

from campaign.harbour import CAST, FIRST_EVENT_LINE, harbour, problems_of, published, with_events
from helpers import run

ENTRY = "add: {ilsa.bonds.spy: {subject: Odo Crake, rating: 8%s}}"
# Each event, with the path that its warning names.
LEAKS = {
    ENTRY % "": "ilsa.bonds.spy",
    "add: {odo: {type: character, name: Odo Crake}}": "odo",
    "add: {ilsa.skills: Odo Crake}": "ilsa.skills",
    "set: {ilsa.motto: Odo Crake}": "ilsa.motto",
    "set: {ilsa.bonds.guild: {subject: Odo Crake}}": "ilsa.bonds.guild.subject",
    "set: {tobin.bonds: {a: {subject: Odo Crake, rating: 1}}}": "tobin.bonds.a",
    "rule: bargain, with: {hero: ilsa, id: a, terms: {entity: Odo Crake}}": "ilsa.deals.a",
}


def messages(folder, events):
    return [problem.message for problem in problems_of(harbour(folder, with_events(events)))]


@pytest.mark.parametrize(("event", "path"), LEAKS.items())
def test_what_a_secret_event_leaves_is_published_with_a_warning(tmp_path, event, path):
    (message,) = messages(tmp_path, f"- {{{event}, secret: true}}")
    assert message.startswith(f'players will see "Odo Crake" ({path})')
    (warning,) = problems_of(tmp_path)
    assert (warning.severity, warning.where.line) == ("warning", FIRST_EVENT_LINE)
    assert "Odo Crake" in published(tmp_path)["sheets"]


@pytest.mark.parametrize(("event", "path"), LEAKS.items())
def test_saying_that_it_is_public_ends_the_warning(tmp_path, event, path):
    assert messages(tmp_path, f"- {{{event}, secret: true, public: {path}}}") == []
    assert "Odo Crake" in published(tmp_path)["sheets"]


@pytest.mark.parametrize("event", LEAKS)
def test_a_secret_session_warns_too_and_a_public_one_does_not(tmp_path, event):
    assert messages(tmp_path, f"- {{{event}}}") == []
    harbour(tmp_path, f"{CAST}      - {{{event}}}\n    secret: true\n")
    assert ["Odo Crake" in problem.message for problem in problems_of(tmp_path)] == [True]


@pytest.mark.parametrize(("word", "shown"), [("true", False), ("false", True)])
def test_the_entrys_own_switch_ends_the_warning(tmp_path, word, shown):
    own = f"- {{{ENTRY % f', secret: {word}'}, secret: true}}"
    later = f"- {{{ENTRY % ''}, secret: true}}\n- set: {{ilsa.bonds.spy.secret: {word}}}"
    for events in (own, later):
        assert messages(tmp_path, events) == []
        assert ("Odo Crake" in str(published(tmp_path))) == shown


@pytest.mark.parametrize(
    "events",
    [
        "- {set: {ilsa.luck: 1, ilsa.bonds.guild.mood: warm}, secret: true}",
        "- {set: {ilsa.past: Odo Crake}, secret: true}",
        "- {add: {ilsa.grudges.a: {subject: Odo Crake, rating: 1}}, secret: true}",
        f"- {{{ENTRY % ''}, secret: true}}\n- {{remove: ilsa.bonds.spy, secret: true}}",
    ],
)
def test_there_is_no_warning_where_players_see_no_words(tmp_path, events):
    assert messages(tmp_path, events) == []
    assert "Odo Crake" not in str(published(tmp_path))


def test_an_event_that_names_a_secret_member_is_a_secret_event(tmp_path):
    events = """
        - add: {odo: {type: character, secret: true, bonds: {a: {subject: Odo Crake, rating: 1}}}}
        - {rule: share, with: {bond: odo.bonds.a, heir: ilsa, id: b}}
    """
    (message,) = messages(tmp_path, events)
    assert message.startswith('players will see "Odo Crake" (ilsa.bonds.b)')


def test_check_and_every_build_warn(tmp_path):
    harbour(tmp_path, with_events(f"- {{{ENTRY % ''}, secret: true}}"))
    # The second build takes the campaign's pages from the cache.
    for command in ("check", "build --no-pdf", "build --no-pdf"):
        result = run(command, tmp_path)
        assert result.exit_code == 0
        assert f"coast.yaml:{FIRST_EVENT_LINE}:16: warning: players will see" in result.output
