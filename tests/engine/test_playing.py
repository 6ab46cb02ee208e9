"""What each step and expression does, with given dice."""

from fractions import Fraction

import pytest

import rulewright
from game.loading import load, with_steps
from rulewright import RulewrightError


def played(folder, *steps, dice=(), **hero):
    return load(folder, with_steps(*steps)).roll("act", {"hero": hero}, dice=dice)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - -4", 11),
        ("7 / 2", Fraction(7, 2)),
        ("1.5 * 2", 3),
        ("[floor(-7 / 2), ceil(7 / 2), abs(-3), clamp(9, 1, 4)]", [-4, 4, 3, 4]),
        ("[min(3, 1, 2), max([3, 8]), sum([1, 2], 3)]", [1, 8, 6]),
        ("3 in 1 + 1..2 + 1", True),
        ("[9 in 8.., 7 not in 8.., 1 in ..0]", [True, True, False]),
        ("not 1 > 2 and 2 > 3 or true", True),
        ("1 if false else 2 if true else 3", 2),
        ('bonus["high"] + bonus.low', 2),
        ("[5, 6, 7][2]", 6),
        ('[hero.mood < "glad", hero.mood >= "glad"]', [True, False]),
        ("[shift(hero.mood, 5), shift(hero.mood, -1), rank(hero.mood)]", ["glad", "glum", 2]),
        ("hero(grit=3).grit", 3),
        ("6 ≥ 2 × 3 and 1 ≠ −1 and 1 ≤ 1", True),
        ("hero.mood == “calm” and hero.mood == ‘calm’", True),
    ],
)
def test_expressions(expression, value, tmp_path):
    assert played(tmp_path, f"x = {expression}").values["x"] == value


@pytest.mark.parametrize(
    ("expression", "dice", "value"),
    [
        ("d6 - d4", [2, 4], -2),
        ("(d4)d6", [2, 5, 6], 11),
        ("2d6!", [6, 6, 1, 3], 16),
        ("2d6!kh1", [6, 2, 5], 6),
        ("2d6!!kh1", [6, 2, 5], 8),
        ("d66", [35], 35),
        ("4dF", [-1, 0, 1, 1], 1),
        ("false and d6 > 1", [], False),
        ("true or d6 > 1", [], True),
        ("d4 if d6 > 3 else d8", [2, 8], 8),
    ],
)
def test_dice_are_used_from_left_to_right_and_only_when_needed(expression, dice, value):
    assert rulewright.roll(expression, dice=dice).values["result"] == value


@pytest.mark.parametrize(
    ("dice", "said"),
    [([3], "too few dice"), ([1, 2, 3], "too many dice"), ([1, 7], "a d6 can't show 7")],
)
def test_dice_that_do_not_fit(dice, said):
    with pytest.raises(RulewrightError, match=said):
        rulewright.roll("2d6", dice=dice)


def test_a_variable_keeps_its_roll_and_a_field_takes_the_total(tmp_path):
    steps = ["dice = 2d2", "gap = dice - dice", "twos = count(dice, 2)", "hero.grit = dice"]
    values = played(tmp_path, *steps, dice=[2, 1]).values
    assert (values["gap"], values["twos"], values["hero"]["grit"]) == (0, 1, 3)


def test_a_variable_may_share_a_function_s_name(tmp_path):
    assert played(tmp_path, "max = 2", "pool = max(max, 5)").values["pool"] == 5


def test_a_call_gives_its_outcome_inputs_and_variables(tmp_path):
    steps = ["tried = helper(level=2)", "x = [tried.outcome, tried.level, tried.die]"]
    assert played(tmp_path, *steps, dice=[3]).values["x"] == ["success", 2, 3]


def test_until_is_tested_after_each_pass(tmp_path):
    steps = ["n = 0", "{repeat: 5, do: [n += d6], until: n >= 0}"]
    assert played(tmp_path, *steps, dice=[4]).values["n"] == 4


def test_records_in_a_list_are_changed_in_place(tmp_path):
    steps = [
        "{for: each, in: hero.friends, do: [each.trust += 1]}",
        'hero.friends["cy"] = friend(trust=0)',
        'hero.friends -= "al"',
        'hero.gear += "rope"',
    ]
    hero = played(tmp_path, *steps, friends={"al": {}, "bo": {"trust": 2}}).values["hero"]
    assert hero["friends"] == {"bo": {"trust": 3}, "cy": {"trust": 0}}
    assert hero["gear"] == ["rope"]


def test_a_field_is_never_clamped_in_silence(tmp_path):
    with pytest.raises(RulewrightError, match=r'"grit" would be 4, which is outside 0\.\.3'):
        played(tmp_path, "hero.grit += 1", grit=3)


def test_a_refusal_has_the_rule_s_own_message(tmp_path):
    with pytest.raises(RulewrightError, match="Al has only 1"):
        played(tmp_path, "{require: hero.grit > 1, message: '{hero.name} has only 1'}", name="Al")


def test_narration_quotes_values_and_leaves_their_braces_alone(tmp_path):
    lines = played(tmp_path, "x = d6", "say: '{hero.name}: {x} {{x}}'", dice=[4], name="{x}")
    assert "{x}: 4 {x}" in lines.narration


def test_a_rule_can_roll_on_a_table_whose_rows_roll_again(tmp_path):
    rules = """
        tables:
          loot: {roll: d%, rows: {01-95: Dust, 96-00: "{2d6} coins and {gem()}"}}
          gem: {rows: [{text: jet, weight: 3}, opal]}
        rules:
          search: {steps: [found = loot().text]}
    """
    game = load(tmp_path, rules)
    assert game.roll("search", dice=[100, 3, 4, 4]).values["found"] == "7 coins and opal"
    assert game.odds("gem").chances == {"jet": Fraction(3, 4), "opal": Fraction(1, 4)}


def test_house_rules_override_values(tmp_path):
    game = load(tmp_path, with_steps("x = [bonus.low, bonus.high]"), bonus={"high": 5})
    assert game.roll("act").values["x"] == [0, 5]


def test_narration_reads_as_prose(tmp_path):
    rules = """
        scales: {result: [near_miss, hit]}
        rules:
          tell:
            inputs: {result: result, name: text}
            steps: [say: "{name} takes {1 - 2} on a {result}."]
    """
    told = load(tmp_path, rules).roll("tell", {"result": "near_miss", "name": "a_b-c"})
    assert told.narration == ["a_b-c takes −1 on a near miss."]
