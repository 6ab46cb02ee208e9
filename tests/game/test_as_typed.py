"""Rules as people really type and save them mean the same as clean ones."""

import unicodedata
from fractions import Fraction

import pytest

import rulewright
from game.loading import load
from helpers import write
from rulewright.game.ranges import read_faces

RULES = """\
title: Café
rules:
  día:
    steps:
      - año = 2d6
    outcomes:
      sí:
        when: año >= 10
      no:
"""
ODDS = {"sí": Fraction(1, 6), "no": Fraction(5, 6)}


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + RULES,
        RULES.replace("\n", "\r\n"),
        RULES.replace("\n", "\r"),
        RULES.replace("\n", "  \n\n"),
        RULES.rstrip(),
        f"---\n{RULES}...\n",
        unicodedata.normalize("NFD", RULES),
        RULES.replace("2d6", "2D6").replace(">= 10", "≥\u00a012 − 2 × 1"),
    ],
)
def test_a_file_as_it_is_saved(saved, tmp_path):
    game = load(tmp_path, saved.encode())
    assert (game.title, game.odds("día").chances) == ("Café", ODDS)


def test_yml_is_as_good_as_yaml(tmp_path):
    assert rulewright.load_game(write(tmp_path, {"rules.yml": RULES})).odds("día").chances == ODDS


@pytest.mark.parametrize("rules", ["", "# Soon.\n", "title:\nvalues:\nrules:\n  idle:\ntables:\n"])
def test_an_empty_game_takes_its_folder_s_name(rules, tmp_path):
    assert load(tmp_path / "embers", rules).title == "embers"


def test_the_declared_type_decides_what_a_scalar_means(tmp_path):
    rules = """
        values: {a: No, b: 010, c: 2:30, d: 1023-02-30, e: true, f: 1e3}
        scales:
          answer: [No, Yes, null, 010]
        rules:
          show:
            inputs:
              name: {type: text, default: No}
              count: {type: number, default: 010}
              ready: {type: flag, default: yes}
              said: {type: answer, default: 010}
            steps: ["all = [a, b, c, d, e, f]"]
    """
    assert load(tmp_path, rules).roll("show").values == {
        "name": "No",
        "count": 10,
        "ready": True,
        "said": "010",
        "all": ["No", 10, "2:30", "1023-02-30", True, "1e3"],
    }


def test_anchors_and_merges(tmp_path):
    rules = """
        records:
          hero:
            fields: &shared
              might: &stat {type: 0..5, default: 2}
              wits: {<<: *stat, default: 4}
          beast:
            fields: {<<: *shared, claws: *stat}
    """
    assert load(tmp_path, rules).odds("beast().wits * 10 + beast().claws").mean == 42


@pytest.mark.parametrize("name", ["class", "int", "def", "dex", "d", "сила", "力", "शक्ति", "_x"])
def test_any_word_can_name_a_stat(name, tmp_path):
    rules = f"""
        records:
          hero:
            fields: {{{name}: 0..5}}
        rules:
          act:
            inputs: {{hero: hero, {name}: 0..5}}
            steps: [result = hero.{name} * {name}]
    """
    assert load(tmp_path, rules).odds("act", {f"hero.{name}": 3, name: 2}).mean == 6


@pytest.mark.parametrize(
    ("written", "faces"),
    [
        ("1-3", [1, 2, 3]),
        ("1–3", [1, 2, 3]),
        ("2 – 4", [2, 3, 4]),
        ("01- 02", [1, 2]),
        ("4/5", [4, 5]),
        ("96–00", [96, 97, 98, 99, 100]),
        ("00", [100]),
        ("99+", [99, 100]),
        ("−4", [-4]),
        ("−4 – −3", [-4, -3]),
        ("-4-", [-5, -4]),
        ("1, 3", [1, 3]),
    ],
)
def test_the_faces_of_a_table_s_row(written, faces):
    spans = read_faces(written, 100)
    assert [face for face in range(-5, 101) if any(face in span for span in spans)] == faces
