"""Correcting an old event with `play`, and what that does to the later ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.harbour import cast_of, harbour, with_events
from campaign.test_play import play, sessions, text
from helpers import run

START = with_events("""
    - rule: test  # the first
      with: {bond: ilsa.bonds.tobin}
      dice: [9]  # Sam's die
      expect: {outcome: holds, bond.rating: 13}
      note: She hides him.
    # Winter
    - set: {ilsa.bonds.guild.mood: cold}
    - rule: season
      with: {bonds: ilsa.bonds}
      dice: {tobin: 3}
    - {rule: test, with: {bond: ilsa.bonds.tobin}, dice: [12],
       expect: {outcome: holds, bond.rating: 14}}
""")


@pytest.fixture
def folder(tmp_path):
    return harbour(tmp_path, START)


def ratings(folder):
    return [bond["rating"] for bond in cast_of(folder)["ilsa"]["bonds"].values()]


def test_events_are_listed_with_their_numbers(folder):
    assert play(folder, "--list").stdout.splitlines()[:4] == [
        "Session 1, The quay",
        "    1  test bond=ilsa.bonds.tobin, dice [9] → holds",
        '       "She hides him."',
        "    2  set ilsa.bonds.guild.mood=cold",
    ]


def test_a_correction_changes_only_what_it_must(folder):
    play(folder, "--correct 1 --dice 8 --note 'She finds him.'")
    assert text(folder) == START.replace("[9]", "[8]").replace("hides", "finds")


def test_later_numbers_follow_a_correction(folder):
    told = play(folder, "--correct 3 --dice 11").stdout
    assert text(folder) == START.replace(
        "{tobin: 3}", "{tobin: 11}\n        expect: {die: 11, bonds.tobin.rating: 14}"
    ).replace("rating: 14}}", "rating: 15}}")
    assert "with other values: 4" in told
    assert "ilsa.bonds.tobin.rating 14 → 15" in told


def test_a_later_outcome_changes_only_when_that_is_accepted(folder):
    result = play(folder, "--correct 1 --dice 19", status=1)
    assert "    4  test" in result.stdout and "ends in frays, not holds" in result.stdout
    assert (text(folder), "--accept" in result.stderr) == (START, True)
    play(folder, "--correct 1 --dice 19 --accept")
    assert sessions(folder)[0]["events"][3]["expect"] == {"outcome": "frays", "bond.rating": 10}
    assert text(folder).count("#") == START.count("#")


def test_a_missing_die_is_rolled_as_it_was_foretold_and_a_spare_one_goes(folder):
    foretold = play(folder, "--erase 2", status=1).stdout
    play(folder, "--erase 2 --accept")
    dice = sessions(folder)[0]["events"][1]["dice"]
    assert f'needs a new d20 for "guild die" (rolled: {dice["guild"]})' in foretold
    assert dice["tobin"] == 3 and "# Winter" in text(folder)
    told = play(folder, "--before 2 --set ilsa.bonds.tobin.mood=cold --accept").stdout
    assert "has no use for the dice [3]" in told
    assert sessions(folder)[0]["events"][2]["dice"] == {"guild": dice["guild"]}


def test_an_event_that_becomes_impossible_is_named(folder):
    result = play(folder, "--correct 2 --retire ilsa.bonds.tobin --accept", status=1)
    assert "ilsa.bonds.tobin is retired" in result.stdout and "--erase 4" in result.stderr
    assert text(folder) == START
    play(folder, "--correct 2 --retire ilsa.bonds.tobin --accept --erase 4")
    assert [next(iter(e)) for e in sessions(folder)[0]["events"]] == ["rule", "retire", "rule"]


def test_inputs_rules_and_values_are_corrected(folder):
    play(folder, "--correct 1 bond=ilsa.bonds.guild")
    assert ratings(folder) == [13, 1]
    play(folder, "--correct 4 wrapped --secret")
    play(folder, "--correct 2 ilsa.luck=1")
    events = sessions(folder)[0]["events"]
    assert events[1] == {"set": {"ilsa.bonds.guild.mood": "cold", "ilsa.luck": 1}}
    assert (events[3]["rule"], events[3]["dice"], events[3]["secret"]) == ("wrapped", [12], True)
    play(folder, "--correct 4 --no-secret")
    assert "secret" not in text(folder)


def test_the_start_and_the_headings_are_corrected(folder):
    play(folder, "--correct cast ilsa.bonds.tobin.rating=14 tobin.name=")
    assert (ratings(folder), cast_of(folder)["tobin"]["name"]) == ([16, 2], "")
    play(folder, "--correct campaign 'title=Salt: a tale' values.step=2")
    assert ratings(folder) == [18, 2]
    play(folder, "--correct session-1 title= date=May")
    assert text(folder).startswith('title: "Salt: a tale"  # as the players call it\n')
    assert list(sessions(folder)[0]) == ["date", "events"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--correct 5 --note a", "from 1 to 4"),
        ("--erase session-2", "no session 2"),
        ("--correct 1 --dice 21", "can't show 21"),
        ("--correct 1 bnd=ilsa", 'Did you mean "bond"?'),
        ("--correct 2 --dice 1", "plays no rule"),
        ("--correct cast ilsa.luck=9", "0..5"),
        ("--correct cast isla.luck=1", 'Did you mean "ilsa"?'),
        ("--correct campaign titel=A", 'Did you mean "title"?'),
        ("--correct campaign values.stp=1", 'Did you mean "step"?'),
        ("--correct 1 --known-to isla", 'Did you mean "ilsa"?'),
    ],
)
def test_a_refused_correction_writes_nothing(folder, arguments, message):
    assert message in play(folder, arguments, status=1).stderr
    assert text(folder) == START


def test_a_house_rule_that_follows_a_kept_past_leaves_that_alone(folder):
    assert run("keep", folder).exit_code == 0
    play(folder, "--correct campaign values.step=3")
    play(folder, "test bond=ilsa.bonds.tobin --dice 1")
    assert ratings(folder) == [14 + 3, 2]
    play(folder, "--correct 3 --dice 11")
    assert ratings(folder) == [14 + 1 + 3, 2]


def test_a_file_with_errors_is_mended_one_by_one(tmp_path):
    folder = harbour(tmp_path, with_events("- rule: tset\n- {rule: d6, dice: 7}\n- nte: a\n"))
    assert play(folder, "--list").stdout.count("Wrong:") == 3
    assert "still to be mended" in play(folder, "--correct 2 --dice 6").stderr
    play(folder, "--erase 1,3")
    assert sessions(folder)[0]["events"] == [{"rule": "d6", "dice": [6], "expect": {"result": 6}}]


DIE = st.integers(1, 20)


@settings(max_examples=12)
@given(st.lists(DIE, min_size=2, max_size=5), st.data())
def test_a_corrected_file_is_as_if_it_had_been_played_so(tmp_path_factory, dice, data):
    def played(dice):
        events, rating = [], 12
        for die in dice:
            outcome, rating = ("holds", rating + 1) if die <= rating else ("frays", rating - 1)
            events += ["- rule: test", "  with: {bond: ilsa.bonds.tobin}", f"  dice: [{die}]"]
            events.append(f"  expect: {{outcome: {outcome}, bond.rating: {rating}}}")
        return with_events("\n".join([*events, ""]))

    folder = harbour(tmp_path_factory.mktemp("past"), played(dice))
    place, die = data.draw(st.integers(1, len(dice))), data.draw(DIE)
    arguments, right = data.draw(
        st.sampled_from(
            [
                (f"--correct {place} --dice {die}", [die]),
                (f"--erase {place}", []),
                (
                    f"--before {place} test bond=ilsa.bonds.tobin --dice {die}",
                    [die, dice[place - 1]],
                ),
            ]
        )
    )
    play(folder, f"{arguments} --accept")
    assert text(folder) == played([*dice[: place - 1], *right, *dice[place:]])
