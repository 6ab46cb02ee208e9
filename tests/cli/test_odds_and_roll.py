"""`rulewright odds` and `roll`, and what all commands share."""

import json
import os
import subprocess
import sys
from importlib import metadata

import pytest

import rulewright
from helpers import CASES, project, run

SPINDRIFT = ["--game", CASES / "spindrift"]


def test_odds_of_plain_dice_need_no_project(tmp_path):
    assert run("odds 2d2", tmp_path).stdout.splitlines() == [
        "result  chance  exactly  at least",
        "     2     25%      1/4      100%  " + "█" * 12,
        "     3     50%      1/2       75%  " + "█" * 24,
        "     4     25%      1/4       25%  " + "█" * 12,
        "mean 3",
    ]


def test_a_chance_that_is_not_certain_never_prints_as_certain(tmp_path):
    rows = [line.split() for line in run("odds 20d6", tmp_path).stdout.splitlines()]
    assert (rows[1][:3], rows[2][2]) == (["20", "<0.01%", "100%"], ">99.99%")


def test_cut_off_odds_say_so(tmp_path):
    project(tmp_path, {"content/rules.yaml": "explode_limit: 1"})
    assert "at most 1 in 36 rolls" in run("odds d6!", tmp_path).stdout
    assert json.loads(run("odds d6! --json", tmp_path).stdout)["cut_off"] == "1/36"


def test_roll_as_json():
    inputs = ["bond.rating=14", "bond.ticks=3", "bond.crosses=1"]
    found = json.loads(
        run(["roll", "end_season", *inputs, "--dice=14", "--json", *SPINDRIFT]).stdout
    )
    assert (found["outcome"], found["dice"], found["values"]["net"]) == ("rises", [14], 2)
    assert found["values"]["bond"]["rating"] == 15


def test_a_seed_repeats():
    first, again, other = (run(f"roll 20d20 --seed {seed}").stdout for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["odds", "tset", *SPINDRIFT], 1, 'Did you mean "test"?'),
        (["odds", "test", *SPINDRIFT], 1, 'needs "rating"'),
        (["odds", "test", "rating=21", *SPINDRIFT], 1, "outside 1..20"),
        (["odds", "end_season", "rating=2", *SPINDRIFT], 1, "bond.rating"),
        (["odds", "d6", "--given", "result > 6"], 1, "can never hold"),
        (["odds", "test"], 1, "--game content"),
        (["roll", "2d6", "--dice", "3"], 1, "too few dice"),
        (["odds", "2d6", "+", "1"], 2, "Put quotes around"),
        (["roll", "d6", "--dice", "1", "--seed", "1"], 2, "not both"),
        (["odds", "test", "--game", "nowhere"], 2, "does not exist"),
        (["biuld"], 2, "build"),
    ],
)
def test_a_mistake(arguments, status, said):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert said in result.stderr


def process(*arguments, **environment):
    command = [sys.executable, "-m", "rulewright", *arguments]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    return done.stdout.decode()


def test_output_needs_no_utf8_locale_and_has_no_colour():
    text = process("odds", "d2", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0", NO_COLOR="1")
    assert "█" in text
    assert "\x1b" not in text


def test_version_and_help():
    assert metadata.version("rulewright") in run("--version").stdout
    for line in run("--help").stdout.partition("Commands:\n")[2].splitlines():
        assert not line.endswith("...")
        assert run([line.split()[0], "--help"]).exit_code == 0


def test_shell_completion():
    asked = {"_RULEWRIGHT_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    assert process(**asked, COMP_WORDS="rulewright odds --gi") == "plain,--given\n"


def test_the_public_names():
    names = ["Game", "Odds", "Roll", "RulewrightError", "load_game", "odds", "roll"]
    assert rulewright.__all__ == names
