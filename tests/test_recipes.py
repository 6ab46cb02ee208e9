"""The manual's recipes for cards, loops and choices, against published or counted odds."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

import pytest

import rulewright
from helpers import CHECKOUT


@pytest.fixture
def recipe(tmp_path):
    def load(name):
        manual = (CHECKOUT / "docs/recipes.md").read_text(encoding="utf-8")
        rules = re.search(rf'(?s)title="content/{name}/rules.yaml"\n(.*?)```', manual)[1]
        (tmp_path / "rules.yaml").write_text(rules, encoding="utf-8")
        return rulewright.load_game(tmp_path)

    return load


def shares(results):
    counts = Counter(results)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def test_poker_has_the_well_known_counts(recipe):
    counts = [chance * comb(52, 5) for chance in recipe("poker").odds("deal").chances.values()]
    assert counts == [40, 624, 3744, 5108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]


def test_the_bag(recipe):
    assert recipe("bag").odds("pull", {"tokens_drawn": 3}).chances == shares(
        "doom" if "d" in got else "success" if got.count("h") >= 2 else "failure"
        for got in combinations("hhhhhmmmd", 3)
    )


def test_symbol_dice(recipe):
    attack, defence = ["", "", "s", "s", "ss", "s*"], ["", "", "", "", "o", "o"]
    rolls = map("".join, product(attack, attack, attack, defence, defence))
    assert recipe("symbols").odds("strike").chances == shares(
        "miss" if roll.count("s") <= roll.count("o") else "stylish" if "*" in roll else "hit"
        for roll in rolls
    )


def test_yahtzee_has_its_well_known_chance(recipe):
    assert recipe("yahtzee").odds("turn").chances["yahtzee"] == Fraction(2_783_176, 6**10)


def test_craps_has_its_well_known_chance_and_length(recipe):
    game = recipe("craps")
    assert game.odds("pass_line").chances["win"] == Fraction(244, 495)
    assert game.odds("pass_line", of="mean(rolls)").mean == Fraction(557, 165)


def test_the_duel(recipe):
    hit = Fraction(9, 20)

    @cache
    def wins(hero, foe):
        """At the start of a round. One in which both miss is as if it hadn't been."""
        mine = {0: 1 - hit} | dict.fromkeys(range(1, 7), hit / 6)
        theirs = {0: 1 - hit} | dict.fromkeys(range(1, 5), hit / 4)
        return sum(
            p * q * (1 if dealt >= foe else 0 if taken >= hero else wins(hero - taken, foe - dealt))
            for (dealt, p), (taken, q) in product(mine.items(), theirs.items())
            if dealt or taken
        ) / (1 - (1 - hit) ** 2)

    found = recipe("duel").odds("duel", {"foe.hp": 14, "foe.damage": "d4"})
    assert found.chances["won"] == wins(10, 14)
