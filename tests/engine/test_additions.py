"""Cards, bags, loops and choices, against answers that were counted apart from the format."""

import json
from fractions import Fraction

import pytest
import yaml

from helpers import CASES, run

EXPECTED = yaml.safe_load((CASES / "additions.yaml").read_text(encoding="utf-8"))
HUNT = "hunt hero.hp=8 hero.armour=13 hero.damage=d6 foe=beasts.wolf"


def odds(arguments):
    result = run(f"odds {arguments} --json", CASES / "harrow")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("case", EXPECTED, ids=[case["run"] for case in EXPECTED])
def test_the_odds_are_the_counted_ones(case):
    found = {each["value"]: Fraction(each["chance"]) for each in odds(case["run"])["odds"]}
    assert {value: found[value] for value, _ in case["odds"]} == {
        value: Fraction(chance) for value, chance in case["odds"]
    }
    assert sum(found.values()) == 1


def test_the_mean_of_a_count_with_no_limit_is_exact():
    found = odds(f"{HUNT} --of mean(rounds)")
    assert Fraction(found["mean"]) == Fraction(199246578585526925, 63329730911576064)
