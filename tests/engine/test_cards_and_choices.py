"""Exact odds of random rules with piles and choices, against playing out every card and option."""

from collections import Counter
from fractions import Fraction

import pytest

from engine.random_card_rules import random_card_game
from helpers import write
from rulewright.engine.action import read_action
from rulewright.engine.exact.odds import explore
from rulewright.engine.interpret.choices import AnyChoice
from rulewright.engine.interpret.dice_source import GivenDice, OutOfDice
from rulewright.engine.interpret.play import play, play_with
from rulewright.engine.question import ask
from rulewright.game.load import game_at
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError

QUESTIONS = [Node.typed(text) for text in ("[a, b, last, e]", "e", "a")]
MOST_PLAYS = 1_200


class TooMany(Exception):
    pass


class Tree:
    """Every way to play an action. A player takes the first option with the greatest mean aim."""

    def __init__(self, action):
        self.action, self.plays, self.has_faults = action, 0, False
        # The dice and the choices of each play that best play can lead to.
        self.aim, self.endings = self.below(())

    def below(self, faces):
        self.plays += 1
        if self.plays > MOST_PLAYS:
            raise TooMany
        source = GivenDice(faces, None)
        chooser = AnyChoice(self.action, source)
        try:
            played = play_with(self.action, source, chooser)
        except OutOfDice as need:
            die = need.throw.die
            ways = [(self.below((*faces, face)), n) for face, n in die.weights.items()]
            if die.name == "choice":
                return max((way for way, _ in ways), key=lambda way: way[0])
            shares = [(way, Fraction(n, len(die.faces))) for way, n in ways]
            aim = sum(way[0] * share for way, share in shares)
            return aim, [(*e[:2], e[2] * share) for way, share in shares for e in way[1]]
        except RulewrightError:
            self.has_faults = True
            return 0, [(None, (), Fraction(1))]
        dice = [face for place, face in enumerate(faces) if place not in chooser.among_dice]
        return played.frame.get("#aim", 0), [(played, dice, Fraction(1))]


def agrees(seed, has_choices, folder):
    game = game_at(write(folder, {"rules.yaml": random_card_game(seed, has_choices)}))
    action = read_action(game, Node.typed("main"), {"hero.grit": Node.typed("1")})
    try:
        tree = Tree(action)
    except TooMany:
        return False
    for node in QUESTIONS:
        spread = explore(action, ask(game, action.rule, [node]))
        stopped = sum(chance for stop, chance in spread.notes.items() if stop)
        if has_choices and tree.has_faults:
            assert stopped, seed
            continue
        counted = Counter()
        for played, _, chance in tree.endings:
            counted[played.evaluate(node) if played else "stopped"] += chance
        exact = Counter({s[0][0]: Fraction(w, spread.total) for s, w in spread.weights.items()})
        assert exact + Counter(stopped=stopped) == counted, (seed, node.text())
    for played, dice, _ in tree.endings[::7] if has_choices and not tree.has_faults else ():
        assert play(action, dice).choices == played.choices, (seed, dice)
    return True


@pytest.mark.slow
@pytest.mark.parametrize("has_choices", [False, True])
@pytest.mark.parametrize("first", range(0, 40, 20))
def test_exact_odds_equal_brute_force(first, has_choices, tmp_path, monkeypatch):
    # Half of them with every plain step turned into Python.
    monkeypatch.setattr("rulewright.engine.exact.plain_steps.WORTH_WRITING", 3 * first)
    compared = [agrees(seed, has_choices, tmp_path) for seed in range(first, first + 20)]
    assert sum(compared) >= 6
