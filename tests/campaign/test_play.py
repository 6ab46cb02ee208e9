"""`rulewright play`: what it writes, and that neither a kill nor a race loses anything."""

import subprocess
import sys

import pytest
import yaml

from campaign.harbour import CAST, FILE, RULES, cast_of, harbour, published, with_events
from helpers import project, run, write

START = with_events("- note: It begins.  # and a comment\n") + "\n# The end.\n"
TEST = "test bond=ilsa.bonds.tobin"


@pytest.fixture
def folder(tmp_path):
    return harbour(tmp_path, START)


def play(folder, arguments, status=0):
    result = run(f"play {FILE} {arguments}", folder)
    assert result.exit_code == status, result.output
    return result


def text(folder):
    return (folder / FILE).read_bytes().decode()


def files_beside(folder):
    """All but the lock, which stays."""
    return {path.name for path in (folder / FILE).parent.iterdir()} - {".coast.yaml.lock"}


def sessions(folder):
    return yaml.safe_load(text(folder))["sessions"]


def test_an_event_is_appended_with_its_dice_and_result_pinned(folder):
    told = play(folder, f"{TEST} --dice 9 --note 'Roll #2: she hides him'").stdout
    added = (
        "      - rule: test\n"
        "        with: {bond: ilsa.bonds.tobin}\n"
        "        dice: [9]\n"
        "        expect: {outcome: holds, bond.rating: 13}\n"
        '        note: "Roll #2: she hides him"\n'
    )
    assert text(folder) == START.replace("\n# The end.", added + "\n# The end.")
    assert "Tobin Reed’s rating rises from 12 to 13." in told
    assert files_beside(folder) == {"coast.yaml"}


@pytest.mark.parametrize("rule", ["test", "wrapped"])
@pytest.mark.parametrize("change", [("bonus: 0", "bonus: -5"), ("step: 1", "step: 2")])
def test_a_rule_change_cannot_rewrite_a_played_event(folder, rule, change):
    play(folder, f"{rule} bond=ilsa.bonds.tobin --dice 9")
    assert "holds" in sessions(folder)[0]["events"][-1]["expect"].values()
    write(folder, {"content/rules.yaml": RULES.replace(*change)})
    assert run(f"state {FILE}", folder).exit_code == 1


def test_rolled_dice_are_recorded(folder):
    play(folder, TEST)
    (die,) = sessions(folder)[0]["events"][-1]["dice"]
    assert cast_of(folder)["ilsa"]["bonds"]["tobin"]["rating"] == (13 if die <= 12 else 11)


def test_new_records_and_plain_dice_are_recorded(folder):
    play(folder, "bargain hero=ilsa id=a-b terms.entity='The {Well}, deep' terms.binding=null")
    play(folder, "2d6 --dice 3,4")
    deal = cast_of(folder)["ilsa"]["deals"]["a-b"]
    assert (deal["entity"], deal["binding"]) == ("The {Well}, deep", "null")
    assert sessions(folder)[0]["events"][-1]["expect"] == {"result": 7}


def test_each_plays_a_whole_list_with_the_dice_in_order(folder):
    play(folder, "test --each bond=ilsa.bonds --dice 20,1")
    bonds = cast_of(folder)["ilsa"]["bonds"]
    assert (bonds["tobin"]["rating"], bonds["guild"]["rating"]) == (11, 3)
    assert [event["dice"] for event in sessions(folder)[0]["events"][1:]] == [[20], [1]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"{TEST} --dice 21", "21"),
        (f"{TEST} --dice 1,2", "dice"),
        ("test bond.rating=1", "that weak can't be tested"),
        ("test bond=ilsa.bonds.tobn", 'Did you mean "tobin"?'),
        ("test --each bond=ilsa.bonds --dice 1", "dice"),
        ("test --each bond=ilsa.bonds --dice 1,2,3", "dice"),
        ("test --each bond=tobin.bonds", "is empty"),
        ("test --each bond=ilsa.luck", "list of records"),
        ("tset --session Next", 'Did you mean "test"?'),
        ("--add odo name=Odo", 'needs "type"'),
        ("--add odo type=character luck=0", "Nobody starts out of luck"),
        ("--add ilsa.bonds rating=1", "needs an id"),
        ("--add ilsa.skills", "needs a value"),
        ("--set ilsa.luck+=9", "0..5"),
        ("--set ilsa.name+=1", "no whole number"),
        ("--set ilsa.luk=1", 'Did you mean "luck"?'),
        ("--reveal tobin --to ilsa", "is not secret"),
        ("--hide ilsa.luck", "no cast member or entry"),
        ("--hide tobin --to isla", 'Did you mean "ilsa"?'),
        ("--note a --known-to isla", 'Did you mean "ilsa"?'),
        ("--note a --secret --public ilsa.moto", 'Did you mean "motto"?'),
        ("--new Again", "there already"),
    ],
)
def test_a_refused_event_writes_nothing(folder, arguments, message):
    assert message in play(folder, arguments, status=1).stderr
    assert text(folder) == START


@pytest.mark.parametrize(
    "arguments",
    [
        *("", "--undo test", "--dice 3 --note a", "--date x --note a", "--secret", "--accept"),
        *("--add a --retire tobin", "--set ilsa.luck=1 --dice 1", "--list --note a", "--erase x"),
        *("--correct 1 --session A", "--before 1", "--correct cast", "--hide ilsa --to ,"),
    ],
)
def test_a_wrong_call_writes_nothing(folder, arguments):
    play(folder, arguments, status=2)
    assert text(folder) == START


EDITS = {
    "--add odo type=character 'name=Odo, the #2' skills=Knots,Oars bonds.ilsa.rating=3": {
        "add": {
            "odo": {
                "type": "character",
                "name": "Odo, the #2",
                "skills": ["Knots", "Oars"],
                "bonds": {"ilsa": {"rating": 3}},
            }
        }
    },
    "--add 'ilsa.bonds.odo={rating: 2}' subject=[Odo] --known-to ilsa": {
        "add": {"ilsa.bonds.odo": {"rating": 2, "subject": "[Odo]", "secret": ["ilsa"]}},
        "secret": ["ilsa"],
    },
    "--add 'ilsa.skills=Knots, mostly' --secret --public ilsa.skills": {
        "add": {"ilsa.skills": "Knots, mostly"},
        "secret": True,
        "public": "ilsa.skills",
    },
    "--set ilsa.luck-=1 tobin.motto=": {"set": {"ilsa.luck": 2, "tobin.motto": ""}},
    "--set ilsa.bonds.odo mood=warm": {"set": {"ilsa.bonds.odo.mood": "warm"}},
    "--reveal ilsa.bonds.odo --to tobin": {"set": {"ilsa.bonds.odo.secret": ["ilsa", "tobin"]}},
    "--reveal ilsa.bonds.odo --note Out.": {
        "set": {"ilsa.bonds.odo.secret": False},
        "note": "Out.",
    },
    "--hide odo": {"set": {"odo.secret": True}},
    "--retire tobin ilsa.bonds.tobin": {"retire": ["tobin", "ilsa.bonds.tobin"]},
    "--unretire tobin": {"unretire": "tobin"},
    "--remove odo.skills.Oars": {"remove": "odo.skills.Oars"},
}


def test_every_kind_of_event_is_written_and_undone_to_the_byte(folder):
    told = [play(folder, arguments).stdout for arguments in EDITS]
    assert "ilsa.bonds.odo is secret, known to ilsa and tobin" in told[5]
    assert sessions(folder)[0]["events"][1:] == list(EDITS.values())
    for _ in EDITS:
        play(folder, "--undo")
    assert text(folder) == START


def test_a_rule_may_be_called_as_an_option_is(tmp_path):
    folder = harbour(tmp_path, START, **{"content/rules.yaml": RULES.replace(" census:", " add:")})
    play(folder, "add hero=ilsa")
    assert sessions(folder)[0]["events"][-1]["rule"] == "add"


def test_a_campaign_is_started_cast_and_found(tmp_path):
    folder = project(tmp_path, {"content/rules.yaml": RULES})
    assert "--new" in run("play --note a", folder).stderr
    for arguments in (
        "--new Coast",
        "--add ilsa type=character name=Ilsa",
        "--add ilsa.bonds.odo subject=Odo rating=3 --secret",
        "coast --add ilsa.skills=Knots",
        "--set ilsa.luck=1",
        "--session One --session-note Rain.",
        "test bond=ilsa.bonds.odo --dice 1",
        "--session-note 'Rain, then sun.'",
    ):
        assert run(f"play {arguments}", folder).exit_code == 0, arguments
    assert text(folder).startswith(
        "title: Coast\ncast:\n  ilsa:\n    type: character\n    name: Ilsa\n    bonds:\n"
        "      odo: {subject: Odo, rating: 3, secret: true}\n    skills: [Knots]\n    luck: 1\n"
        "sessions:\n  - title: One\n    note: Rain, then sun.\n    events:\n      - rule: test\n"
    )
    run("play --new 'The Fog'", folder)
    assert "content/campaigns/the-fog.yaml" in run("play --note a", folder).stderr
    assert "called campaigns" in run("play content/fog.yaml --new Fog", folder).stderr


def test_sessions_start_and_everything_is_undone_to_the_byte(folder):
    play(folder, "--session 'Low: water' --date 1023-02-30 --secret")
    play(folder, f"{TEST} --seed 1")
    play(folder, "--note Rain. --secret")
    last = yaml.load(text(folder), yaml.BaseLoader)["sessions"][1]
    assert (last["title"], last["date"], last["secret"]) == ("Low: water", "1023-02-30", "true")
    assert last["events"][1] == {"note": "Rain.", "secret": "true"}
    assert "note: Rain." in play(folder, "--undo").stdout
    play(folder, "--undo")
    play(folder, "--undo")
    assert text(folder) == START


def secrecy(output):
    hidden, seen = output.partition("Hidden from players:\n")[2].split("Players will still see:\n")
    return hidden, seen


def test_a_secret_event_hides_the_session_that_it_starts(folder):
    before = published(folder)
    told = play(folder, "--session 'The mole' --date May --note 'Odo lies.' --secret").stdout
    hidden, seen = secrecy(told)
    assert hidden == '  A new session called "The mole", dated May\n  The note "Odo lies."\n'
    assert seen.startswith("  Nothing new.\nLater events in this session will be hidden too.")
    assert published(folder) == before
    assert sessions(folder)[-1]["events"] == [{"note": "Odo lies.", "secret": True}]


def test_a_secret_session_leaves_nothing_to_see(folder):
    hidden, seen = secrecy(play(folder, "--session 'The mole' --secret").stdout)
    assert hidden == '  A new session called "The mole"\n'
    assert seen.startswith("  Nothing new.\n")


def test_a_session_that_starts_by_itself_stays_public(tmp_path):
    folder = harbour(tmp_path, CAST[: CAST.index("sessions")])
    assert secrecy(play(folder, "--note Hush. --secret").stdout)[1] == "  A new session\n"
    assert sessions(folder) == [{"events": [{"note": "Hush.", "secret": True}]}]


def test_a_secret_event_says_which_of_its_changes_show(folder):
    hidden, seen = secrecy(play(folder, "haunt hero=ilsa size=2 --dice 1 --secret").stdout)
    assert hidden == "  The event Haunt: Ilsa Marrow\n  Ilsa Marrow · Doom 0 → 3\n"
    assert seen == "  Ilsa Marrow · Luck 3 → 2\n"
    assert secrecy(play(folder, "--retire tobin --secret").stdout)[1] == "  tobin is retired\n"


def test_an_event_that_is_hidden_without_being_marked_says_so(tmp_path):
    folder = harbour(tmp_path, with_events("- set: {ilsa.bonds.tobin.secret: true}\n"))
    assert "players" not in play(folder, "test bond=ilsa.bonds.guild --dice 1").stdout
    hidden, seen = secrecy(play(folder, f"{TEST} --dice 1 --note Hush.").stdout)
    assert ('  The note "Hush."\n' in hidden, seen) == (True, "  Nothing new.\n")
    assert secrecy(play(folder, "census hero=ilsa --note Aloud.").stdout) == (
        "  The event Census: Ilsa Marrow\n",
        '  The note "Aloud."\n',
    )


def test_a_secret_event_warns_of_the_entry_that_it_adds(folder):
    result = play(folder, "bargain hero=ilsa id=a terms.entity=Odo --secret")
    assert "Deals: gains Odo" in secrecy(result.stdout)[1]
    assert 'players will see "Odo"' in result.stderr
    assert play(folder, "--note Later.").stderr == ""


@pytest.mark.parametrize(
    "terms", ["terms.entity=Odo terms.secret=yes", "'terms={entity: Odo, secret: true}'"]
)
def test_a_record_may_be_typed_as_secret(folder, terms):
    result = play(folder, f"bargain hero=ilsa id=a {terms} --secret")
    assert (secrecy(result.stdout)[1], result.stderr) == ("  Nothing new.\n", "")
    assert "Odo (a), secret" in run(f"state {FILE}", folder).stdout


def test_the_note_on_a_list_goes_with_its_first_public_entry(tmp_path):
    folder = harbour(tmp_path, with_events("- set: {ilsa.bonds.tobin.secret: true}\n"))
    play(folder, "test --each bond=ilsa.bonds --note Spring.")
    assert [event.get("note") for event in sessions(folder)[0]["events"][1:]] == [None, "Spring."]


def test_a_first_session_starts_by_itself(tmp_path):
    folder = harbour(tmp_path, CAST[: CAST.index("sessions")])
    assert "nothing to undo" in play(folder, "--undo", status=1).stderr
    play(folder, f"{TEST} --dice 1")
    assert cast_of(folder)["ilsa"]["bonds"]["tobin"]["rating"] == 13


def test_a_broken_last_event_can_be_undone_but_not_built_on(tmp_path):
    folder = harbour(tmp_path, with_events("- note: a\n- rule: tset\n"))
    play(folder, "--note b", status=1)
    play(folder, "--undo")
    assert text(folder) == with_events("- note: a\n")


def test_a_list_that_is_shared_through_an_alias_is_left_alone(tmp_path):
    campaign = "sessions:\n  - events: &all [{note: a}]\n  - events: *all\n"
    folder = harbour(tmp_path, campaign)
    for arguments in ("--note b", "--undo"):
        assert "alias" in play(folder, arguments, status=1).stderr
    assert text(folder) == campaign


def test_windows_line_ends_and_the_byte_order_mark_stay(tmp_path):
    saved = "\ufeff" + START.replace("\n", "\r\n")
    folder = harbour(tmp_path, saved.encode())
    play(folder, TEST)
    assert text(folder).count("\n") == text(folder).count("\r\n") > saved.count("\n")
    play(folder, "--undo")
    assert text(folder) == saved


def test_runs_at_once_lose_nothing(folder):
    # Each goes round several times, so that they overlap however slowly Python starts.
    script = (
        "import sys; from rulewright.cli import rulewright\n"
        "for turn in range(8):\n"
        "    more = ([], ['--set', 'ilsa.doom+=1'], ['--after', '1'])[turn % 3]\n"
        f"    rulewright(['play', {FILE!r}, '--note', f'{{sys.argv[1]}}{{turn}}', *more],"
        " standalone_mode=False)"
    )
    runs = [subprocess.Popen([sys.executable, "-c", script, name], cwd=folder) for name in "abcd"]
    assert [each.wait() for each in runs] == [0] * 4
    notes = [event["note"] for event in sessions(folder)[0]["events"][1:]]
    assert sorted(notes) == [f"{name}{turn}" for name in "abcd" for turn in range(8)]
    assert cast_of(folder)["ilsa"]["doom"] == 4 * 3


# Dies with no clean-up, as a killed process does, before the nth line of the saving code to run.
DYING = f"""
import os, sys
from rulewright.campaign.file import saving
from rulewright.cli import rulewright

left = int(sys.argv[1])

def count(frame, event, argument):
    global left
    if frame.f_code.co_filename != saving.__file__ or frame.f_code.co_name != "replace":
        return None
    left -= event == "line"
    if left < 0:
        os._exit(9)
    return count

sys.settrace(count)
rulewright(["play", {FILE!r}, "--note", "Killed."])
"""


@pytest.mark.slow
def test_a_kill_at_any_line_of_the_write_leaves_a_whole_file(folder):
    play(folder, "--note Killed.")
    whole = {START, text(folder)}
    found = set()
    for lines in range(100):
        write(folder, {FILE: START})
        status = subprocess.run([sys.executable, "-c", DYING, str(lines)], cwd=folder).returncode
        if status == 0:
            break
        assert status == 9
        found.add(text(folder))
        play(folder, "--note After.")
        assert sessions(folder)[0]["events"][-1] == {"note": "After."}
    assert found == whole
    assert files_beside(folder) == {"coast.yaml"}


WRITERS = pytest.mark.parametrize("arguments", [TEST, "--retire tobin", "--correct 1 --note b"])


@WRITERS
def test_a_full_disk_leaves_the_file_as_it_was(folder, monkeypatch, arguments):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "No space left" in play(folder, arguments, status=1).stderr
    assert text(folder) == START


@WRITERS
def test_what_an_editor_saves_meanwhile_is_not_overwritten(folder, monkeypatch, arguments):
    monkeypatch.setattr("os.fsync", lambda _: write(folder, {FILE: START + "# Mine.\n"}))
    assert "another program" in play(folder, arguments, status=1).stderr
    assert text(folder) == START + "# Mine.\n"
