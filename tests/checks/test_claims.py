"""Claims are proved over all the dice, and examples find dice of their own."""

from fractions import Fraction

import pytest
import yaml

from helpers import CASES, write
from rulewright import RulewrightError
from rulewright.checks.claims import prove
from rulewright.engine.action import read_action
from rulewright.engine.interpret.search import find_dice
from rulewright.game.load import empty_game, game_at
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.problems import Problems

BOUND, SPINDRIFT, OTHERS = (game_at(CASES / name) for name in ("bound", "spindrift", "others"))


def node(value):
    typed = Node.typed(yaml.safe_dump(value))
    return parse_yaml(typed.text(), typed.where, Problems())


def verdict(game, rule, kind, test, with_=None):
    return prove(game, game.rules[rule], node(with_ or {}).entries(), kind, Node.typed(test))


def test_a_true_claim_covers_each_input_that_is_not_given():
    found = verdict(BOUND, "action", "never", "result > 4", {"difficulty": "dire"})
    assert (found.holds, found.cases) == (True, 4)


def test_a_false_claim_gives_a_smallest_counterexample_and_its_chance():
    plain = BOUND.with_values({"pools_cannot_fail": Node.typed("false")})
    found = verdict(plain, "action", "never", 'outcome == "failure"', {"stance": "mundane"})
    assert (found.holds, found.example.dice) == (False, (1, 1))
    assert found.example.chance == Fraction(1, 36)
    assert found.example.command.endswith("--set pools_cannot_fail=false")


def test_one_roll_in_a_vast_number_is_enough_to_make_a_claim_false():
    found = verdict(OTHERS, "heist", "always", "sum(dice) < 180", {"rating": "28..30"})
    assert (found.holds, found.example.dice) == (False, (6,) * 30)
    assert found.example.chance == Fraction(1, 6**30)


def test_sometimes():
    claim = ("test", "sometimes", 'outcome == "critical_success"')
    assert verdict(SPINDRIFT, *claim, {"rating": [19, 20]}).holds
    assert not verdict(SPINDRIFT, *claim, {"rating": 20}).holds


@pytest.mark.parametrize(
    ("inputs", "step", "said"),
    [
        ("{n: 0..}", "x = n", "must say what it covers"),
        ("{a: 1..999, b: 1..999}", "x = a + b", "over the limit"),
        ("{}", "x = d6!", "can't be settled"),
        ("{}", "require: false\n    - x = 1", "about nothing"),
    ],
)
def test_a_claim_is_never_passed_on_a_sample(inputs, step, said, tmp_path):
    rules = f"rules:\n  act:\n    inputs: {inputs}\n    steps:\n    - {step}"
    with pytest.raises(RulewrightError, match=said):
        verdict(game_at(write(tmp_path, {"rules.yaml": rules})), "act", "always", "x < 5000")


def dice_for(game, rule, expect, **inputs):
    return find_dice(read_action(game, Node.typed(rule), node(inputs).entries()), node(expect))


def test_found_dice_meet_the_expectation_and_follow_the_inputs():
    for rating in (3, 17):
        dice = dice_for(SPINDRIFT, "test", {"outcome": "critical_success"}, rating=rating)
        assert dice == (rating,)


def test_found_dice_are_the_same_every_time():
    found = {dice_for(empty_game(), "8d6", {"result": "26..30"}) for _ in range(3)}
    assert [26 <= sum(dice) <= 30 for dice in found] == [True]


def test_dice_are_found_for_a_rare_result():
    assert dice_for(empty_game(), "12d6", {"count(result, 3)": 12}) == (3,) * 12
    assert sum(dice_for(empty_game(), "20d6", {"result": 119})) == 119


def test_when_no_dice_can_the_message_says_what_they_can():
    with pytest.raises(RulewrightError, match=r"(?s)no dice can give.*it can be success"):
        dice_for(SPINDRIFT, "test", {"outcome": "failure"}, rating=20)
