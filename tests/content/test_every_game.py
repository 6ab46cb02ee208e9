"""What holds for every shipped game: it stands alone, and its cast starts within the rules."""

import re
import shutil
from fractions import Fraction

import pytest
import yaml
from pypdf import PdfReader

from content.asking import CONTENT, GAMES, answer, hashable, odds
from helpers import CASES, project, run, write
from rulewright.game.load import game_at

SHARED_CASES = [
    case
    for case in yaml.safe_load((CASES / "expected.yaml").read_text(encoding="utf-8"))
    if case.get("game") in GAMES
]


@pytest.mark.parametrize("case", SHARED_CASES, ids=lambda case: case["run"])
def test_the_shipped_rules_give_the_answers_that_pin_the_format(case):
    expected = {hashable(value): Fraction(chance) for value, chance in case["odds"]}
    assert odds(case["game"], case["run"]) == expected


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_copy_of_one_game_passes_every_check_and_shows_every_outcome(game, tmp_path):
    assert run(["new", "copy", "--from", game], tmp_path).exit_code == 0
    checked = run("check --strict --coverage", tmp_path / "copy")
    assert checked.exit_code == 0, checked.output
    assert " 0 outcomes without an example" in checked.output
    assert checked.output.count("is partly checked") == (game in ("favor", "winterpost"))
    assert "tried, not proved" not in checked.output


# These chain other rules together for the odds. Nobody plays them at a table.
FOR_THE_ODDS = {
    "spindrift": {"forecast", "paired_forecast"},
    "favor": {"ask_repeatedly"},
    "ideals": {"action", "persuasion"},
}


def rules_left_out(game, texts):
    """The rules of play that the texts neither name nor reach through one that they name."""
    loaded = game_at(CONTENT / game)
    rules = loaded.rules
    named = {name for text in texts for name in re.findall(r"\brule: (\w+)", text)}
    creation = [limit for limits in loaded.requirements.values() for limit in limits]
    used = {each.name for root in (*map(rules.get, named), *creation) for each in root.reached}
    return set(rules) - used - FOR_THE_ODDS.get(game, set())


@pytest.mark.parametrize("game", GAMES)
def test_the_campaign_uses_every_rule(game):
    files = (CONTENT / game / "campaigns").glob("*.yaml")
    assert rules_left_out(game, [file.read_text(encoding="utf-8") for file in files]) == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_has_a_worked_example(game):
    pages = "".join(page.read_text(encoding="utf-8") for page in (CONTENT / game).glob("*.md"))
    assert rules_left_out(game, re.findall(r"```example\n.*?```", pages, re.DOTALL)) == set()


@pytest.mark.slow
def test_one_number_changes_the_pages_and_the_sheets_together(tmp_path):
    source = CONTENT / "spindrift"
    rules = (source / "rules.yaml").read_text(encoding="utf-8")
    changed = rules.replace("{critical_success: 2,", "{critical_success: 3,")
    project(tmp_path, {"content/rules.yaml": re.sub("see: .*", "see: false", changed)})
    for name in ("reference.md", "print.css", "cover.svg"):
        shutil.copy(source / name, tmp_path / "content")
    assert run("build --no-pdf", tmp_path).exit_code == 0
    assert run("print sheet bond -o bond.pdf", tmp_path).exit_code == 0
    page = (tmp_path / "site" / "reference.html").read_text(encoding="utf-8")
    sheet = "".join(each.extract_text() for each in PdfReader(tmp_path / "bond.pdf").pages)
    assert "critical success, ✓✓✓." in re.sub(r"<[^>]+>", "", page)
    assert "mark✓✓✓." in "".join(sheet.split())


def test_spindrifts_campaign_ends_as_its_dice_say():
    cast = answer("state content/spindrift/campaigns/saltglass-coast.yaml")["cast"]
    ratings = {
        (holder, subject): bond["rating"]
        for holder, member in cast.items()
        for subject, bond in member["bonds"].items()
    }
    assert ratings == {
        ("ilsa", "tobin"): 14,
        ("ilsa", "guild"): 6,
        ("tobin", "ilsa"): 8,
        ("tobin", "veyl"): 14,
        ("veyl", "tobin"): 11,
        ("veyl", "regent"): 13,
        ("guild", "veyl"): 10,
        ("guild", "ilsa"): 7,
    }


def bound_character(skills=3, grants=3, bindings=1, grey="Vague"):
    contract = {"grants": list("abcde")[:grants], "bindings": list("abc")[:bindings], "grey": grey}
    return {"type": "character", "skills": list("abcd")[:skills], "contracts": {"one": contract}}


def favor_character(*others):
    return {"type": "character", "relationships": dict(zip("abc", others, strict=False))}


FRIEND, ENEMY = {"state": "good"}, {"state": "unfriendly"}


@pytest.mark.parametrize(
    ("game", "member", "reason"),
    [
        ("bound", bound_character(skills=2), "exactly 3 mundane skills"),
        ("bound", bound_character(skills=4), "exactly 3 mundane skills"),
        ("bound", bound_character(grants=2), "3 to 4 grants"),
        ("bound", bound_character(grants=5), "3 to 4 grants"),
        ("bound", bound_character(bindings=3), "1 to 2 Bindings"),
        ("bound", bound_character(grey=""), "Grey clause"),
        ("favor", favor_character(ENEMY), "1 friend"),
        ("favor", favor_character(FRIEND), "1 enemy"),
        ("favor", favor_character(FRIEND, {**ENEMY, "kind": "faction"}), "faction"),
        ("favor", favor_character(FRIEND, ENEMY, {"state": "loving"}), "met in play"),
        ("ideals", {"type": "hero"}, "1 or 2 ideals"),
        ("ideals", {"type": "hero", "ideals": ["glory", "honor", "truth"]}, "1 or 2 ideals"),
    ],
)
def test_a_cast_that_breaks_the_creation_limits_is_refused(game, member, reason, tmp_path):
    shutil.copy(CONTENT / game / "rules.yaml", tmp_path)
    write(tmp_path, {"campaigns/one.yaml": yaml.safe_dump({"cast": {"someone": member}})})
    result = run("state campaigns/one.yaml", tmp_path)
    assert result.exit_code == 1
    assert reason in result.stderr
