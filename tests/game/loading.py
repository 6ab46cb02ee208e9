"""Loading a rules file that a test has written."""

import pytest

import rulewright
from helpers import write

HERO = """\
values:
  bonus: {low: 0, high: 2}
scales:
  mood: [glum, calm, glad]
records:
  friend:
    fields:
      trust: {type: 0..3, default: 1}
  hero:
    fields:
      name: text
      grit: {type: 0..3, default: 1}
      mood: {type: mood, default: calm}
      gear: {list: text}
      friends: {list: friend}
rules:
  helper:
    inputs: {level: 1..3}
    steps: [die = d6]
    outcomes: {success: {when: die > level}, failure: }
  act:
    inputs: {hero: hero}
    steps:
"""
FIRST_STEP = HERO.count("\n") + 1


def load(folder, rules, **values):
    return rulewright.load_game(write(folder, {"rules.yaml": rules}), values=values)


def with_steps(*steps):
    """A game whose rule `act` has these steps, each of which starts at column 9."""
    return HERO + "".join(f"      - {step}\n" for step in steps)


def problems_in(folder, rules):
    with pytest.raises(rulewright.RulewrightError) as raised:
        load(folder, rules)
    return raised.value.problems
