"""Odds leave out the rolls that the answer doesn't depend on, but not a fault among them."""

from fractions import Fraction

import pytest

from helpers import write
from rulewright import RulewrightError, load_game

RULES = """
records:
  fighter:
    fields: {hp: number, gold: number, fame: number, scars: number}
rules:
  raid:
    inputs: {pc: fighter}
    steps:
      - repeat: 6
        do:
          - pc.gold += d100
          - pc.fame += d100
          - pc.scars += d20
      - pc.hp -= d4
      - %s
"""
START = {"pc.hp": 10, "pc.gold": 0, "pc.fame": 0, "pc.scars": 0}


def odds(folder, last_step):
    return load_game(write(folder, {"rules.yaml": RULES % last_step})).odds(
        "raid", START, of="pc.hp"
    )


def test_other_fields_of_the_record_cost_nothing(tmp_path):
    found = odds(tmp_path, "loot = pc.gold * pc.fame * pc.scars")
    assert dict(found.chances) == dict.fromkeys([6, 7, 8, 9], Fraction(1, 4))


def test_a_fault_in_a_step_that_is_left_out_is_still_reported(tmp_path):
    with pytest.raises(RulewrightError, match="zero"):
        odds(tmp_path, "share = 1 / (pc.scars - 100)")
