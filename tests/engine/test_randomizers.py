"""A source of chance that the engine has never heard of works everywhere that dice do."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from helpers import write
from rulewright.engine.action import Action
from rulewright.engine.errors import Impossible
from rulewright.engine.exact.odds import odds
from rulewright.engine.interpret.play import play
from rulewright.engine.interpret.search import every_play, find_dice
from rulewright.game.load import game_at
from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.chance import Randomizer, Throw, Weighted
from rulewright.language.expressions import Constant
from rulewright.language.instructions import Chance, Variable
from rulewright.language.pools import Die
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.problems import Problems, RulewrightError

TOKENS = (1, 1, 2, 5)


class TwoFromBag(Randomizer):
    """The sum of two tokens, drawn without putting the first back."""

    def next_throw(self, thrown):
        left = Counter(TOKENS) - Counter(face for (face,) in thrown)
        return Throw(Die("bag", tuple(left.elements()))) if len(thrown) < 2 else None

    def result(self, thrown):
        return sum(face for (face,) in thrown)

    def weighted(self, thrown, serial, explode_limit):
        ways = [thrown]
        for _ in range(2 - len(thrown)):
            ways = [[*way, [face]] for way in ways for face in self.next_throw(way).die.faces]
        return Weighted(dict(Counter(map(self.result, ways))))


@pytest.fixture
def action(tmp_path):
    game = game_at(write(tmp_path, {"rules.yaml": "format: 1\ntitle: Bag\n"}))
    draw = Chance("result", Constant(types.Mixed(), TwoFromBag()), "result")
    where = Node.typed("draw").where
    rule = Rule("draw", where, {}, (draw,), {"result": Variable(types.Number())})
    return Action(game, rule, {}, where)


def test_its_odds_and_its_plays_are_those_of_every_order_of_the_bag(action):
    sums = Counter(map(sum, permutations(TOKENS, 2)))
    expected = {total: Fraction(ways, 12) for total, ways in sums.items()}
    played = Counter()
    for resolution, chance in every_play(action):
        played[resolution.values["result"]] += chance
    assert odds(action).chances == played == expected


def test_it_takes_given_and_random_draws(action):
    assert play(action, [5, 2]).values["result"] == 7
    assert {play(action, seed=seed).values["result"] for seed in range(60)} == {2, 3, 6, 7}
    with pytest.raises(RulewrightError, match="a bag can't show 5"):
        play(action, [5, 5])


def test_draws_are_found_for_a_result(action):
    assert sorted(find_dice(action, _expecting(7))) == [2, 5]
    with pytest.raises(Impossible):
        find_dice(action, _expecting(10))


def _expecting(total):
    return parse_yaml(f"result: {total}", Node.typed("").where, Problems())
