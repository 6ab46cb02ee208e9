import pytest

from helpers import project, run
from languages.speaking import in_language, read


def odds(folder, *arguments):
    result = run(["odds", *arguments], folder)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(
    "dice", ["2W6", "2w6+1", "W20", "w4 + W6", "4W6kh3", "W6kh1", "W6!", "W%", "(1+1)W(3)", "4WF"]
)
def test_w_is_d(tmp_path, dice):
    assert odds(tmp_path, dice) == odds(tmp_path, dice.lower().replace("w", "d"))


def test_a_games_own_name_wins(tmp_path):
    project(tmp_path, {"content/rules.yaml": "values: {W6: 40}\n"})
    assert odds(tmp_path, "W6") == odds(tmp_path, "40")
    assert odds(tmp_path, "W6!=3") == odds(tmp_path, "true")
    assert odds(tmp_path, "1W6 + W6") == odds(tmp_path, "d6 + 40")


def test_a_slip_among_such_names_is_not_a_die(tmp_path):
    project(tmp_path, {"content/rules.yaml": "values: {w1: 4, w2: 5}\n"})
    assert '"w3" is not a variable' in run(["odds", "w1 + w3"], tmp_path).output


RULES = """
records:
  waffe: {fields: {schaden: {type: dice, default: 2W4+1}}}
rules:
  hieb: {inputs: {waffe: waffe}, steps: [result = roll(waffe.schaden) + W2]}
tables:
  fund: {roll: W100, rows: {01-75: "{W2} Taler", 76-00: Nichts}}
"""


def test_in_fields_rules_and_tables(tmp_path):
    project(tmp_path, {"content/rules.yaml": RULES})
    assert odds(tmp_path, "hieb", "--of", "result") == odds(tmp_path, "2d4 + 1 + d2")
    assert "75%" in odds(tmp_path, "fund")


def table(folder, lang, heading, last="5-6"):
    page = f"# T\n\n| {heading} | Wetter |\n|---|---|\n| 1-4 | Nebel |\n| {last} | {{W4}} Tage |\n"
    return read(in_language(folder, lang, {"content/index.md": page}))


@pytest.mark.parametrize("heading", ["W6", "1w6", "Wurf (W6)", "d6"])
def test_a_german_heading_makes_a_random_table(tmp_path, heading):
    text, problems = table(tmp_path, "de", heading)
    assert problems == []
    assert "66,7\xa0%" in text
    assert heading.upper().replace("D", "W") in text.upper()
    assert "W4 Tage" in text and "{" not in text


def test_in_english_that_heading_is_only_words(tmp_path):
    text, problems = table(tmp_path, "en", "W6", last="6")
    assert ("%" in text, problems) == (False, [])


def test_a_gap_under_it_is_told_of_and_still_builds(tmp_path):
    assert len(table(tmp_path, "de", "W6", last="6")[1]) == 1
    assert run("check", tmp_path).exit_code == 0
