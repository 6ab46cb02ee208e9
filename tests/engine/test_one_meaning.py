"""A rule has one meaning: its exact odds are those of playing it with every roll of the dice."""

from collections import Counter
from fractions import Fraction

import pytest

from engine.random_rules import random_game
from helpers import write
from rulewright.engine.action import read_action
from rulewright.engine.exact.odds import explore
from rulewright.engine.interpret.dice_source import GivenDice, OutOfDice
from rulewright.engine.interpret.play import play, play_with
from rulewright.engine.question import ask
from rulewright.game.load import game_at
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

QUESTIONS = ["[outcome, a, b, hero.grit, hero.mood, sum(p), count(q, 2)]", "outcome", "highest(q)"]
MOST_PLAYS = 1_500


class CutOffDice(GivenDice):
    """Stops an explosion where the odds do."""

    def __init__(self, faces, limit):
        super().__init__(faces, None)
        self.limit = limit

    def chain(self, throw):
        faces = [self.draw(throw)]
        while throw.explodes and faces[-1] == max(throw.die.faces) and len(faces) <= self.limit:
            faces.append(self.draw(throw))
        return faces


def every_play(action):
    """Each resolution, or None where the rule stops, with its chance. None if they are too many."""
    waiting, plays = [((), Fraction(1))], []
    while waiting:
        dice, chance = waiting.pop()
        try:
            plays.append((play_with(action, CutOffDice(dice, action.game.explode_limit)), chance))
        except OutOfDice as need:
            faces = need.throw.die.faces
            waiting += [((*dice, face), chance / len(faces)) for face in faces]
        except RulewrightError:
            plays.append((None, chance))
        if len(plays) > MOST_PLAYS:
            return None
    return plays


def action_of(seed, folder):
    game = game_at(write(folder, {"rules.yaml": random_game(seed)}))
    inputs = {"hero.grit": Node.typed(str(seed % 4)), "level": Node.typed(str(seed % 3))}
    return read_action(game, Node.typed("main"), inputs)


def agrees(action):
    if (plays := every_play(action)) is None:
        return False
    for node in map(Node.typed, QUESTIONS):
        counted = Counter()
        for played, chance in plays:
            counted[played.evaluate(node) if played else "stopped"] += chance
        spread = explore(action, ask(action.game, action.rule, [node]))
        exact = Counter({s[0][0]: Fraction(w, spread.total) for s, w in spread.weights.items()})
        exact["stopped"] = sum(chance for stop, chance in spread.notes.items() if stop)
        assert exact == counted, action.game.sources[0].text
    return True


@pytest.mark.parametrize(
    "first_seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (40, 80, 120))]
)
def test_exact_odds_of_random_rules_equal_brute_force(first_seed, tmp_path):
    compared = [agrees(action_of(seed, tmp_path)) for seed in range(first_seed, first_seed + 40)]
    assert sum(compared) >= 25


def test_random_dice_replay_as_given_dice(tmp_path):
    replayed = 0
    for seed in range(60):
        action = action_of(seed, tmp_path)
        try:
            rolled = play(action, seed=seed)
        except RulewrightError:
            continue
        again = play(action, rolled.dice)
        assert (again.outcome, again.values) == (rolled.outcome, rolled.values)
        assert play(action, seed=seed).dice == rolled.dice
        replayed += 1
    assert replayed >= 30


def test_steps_that_are_turned_into_python_mean_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.engine.exact.plain_steps.WORTH_WRITING", 0)
    assert sum(agrees(action_of(seed, tmp_path)) for seed in range(200, 220)) >= 10
