"""Whatever the solver calls impossible never happens, and what a slice leaves out never matters."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from checks.random_inputs import random_game, random_inputs
from engine import random_rules
from helpers import write
from rulewright import RulewrightError
from rulewright.checks.inputs.cases import Relevance
from rulewright.checks.symbolic.analysis import analysis
from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import Slices, can_stop
from rulewright.engine.errors import Refused
from rulewright.engine.exact.odds import explore
from rulewright.engine.question import ask
from rulewright.game.load import game_at
from rulewright.source.nodes import Node


def games(writer, seeds, folder):
    for seed in seeds:
        try:
            yield game_at(write(folder, {"rules.yaml": writer(seed)})), random.Random(seed)
        except RulewrightError:
            continue


def endings(game, question, inputs, only=None):
    """The chance of each answer and each kind of stop."""
    spread = explore(Action(game, game.rules["main"], inputs, None), question, only=only)
    found = Counter({s[0]: Fraction(w, spread.total) for s, w in spread.weights.items()})
    for stop, chance in spread.notes.items():
        if stop:
            found["refused" if stop.kind is Refused else "fault"] += chance
    return found


def ruled_out(game, question, cases):
    """How many things the solver ruled out. None of them may happen in any of the cases."""
    rule = game.rules["main"]
    if not (found := analysis(rule, rule.body + question.block, {})):
        return 0
    conditions = {(name,): found.ending(name) for name in rule.outcomes} | {"fault": found.fault}
    impossible = {name for name, each in conditions.items() if found.is_impossible(each)}
    for inputs in cases if impossible else ():
        happened = impossible & endings(game, question, inputs).keys()
        assert not happened, f"{inputs}\n{game.sources[0].text}"
    return len(impossible)


def outcome_of(game):
    return ask(game, game.rules["main"], [Node.typed("outcome")])


@pytest.mark.parametrize("first", [0, 100])
def test_with_lists_texts_and_records(first, tmp_path):
    count = 0
    for game, chance in games(random_game, range(first, first + 100), tmp_path):
        count += ruled_out(game, outcome_of(game), (random_inputs(chance) for _ in range(80)))
    assert count >= 40


def test_with_pools_of_every_kind(tmp_path):
    cases = [
        {"hero.grit": grit, "hero.mood": mood, "level": level}
        for grit in range(4)
        for mood in ("glum", "calm", "glad")
        for level in range(3)
    ]
    found = games(random_rules.random_game, range(80), tmp_path)
    assert sum(ruled_out(game, outcome_of(game), cases) for game, _ in found) >= 15


def test_an_input_that_is_said_not_to_matter_changes_nothing(tmp_path):
    ignored = 0
    for game, chance in games(random_game, range(200, 300), tmp_path):
        question = outcome_of(game)
        relevance = Relevance(game, game.rules["main"], question, can_stop)
        plain = {n: f.type.plainest for n, f, matters in relevance.inputs() if not matters}
        ignored += len(plain)
        for inputs in (random_inputs(chance) for _ in range(15)):
            assert endings(game, question, inputs) == endings(game, question, inputs | plain)
    assert ignored >= 200


def test_an_order_that_is_said_not_to_matter_changes_nothing(tmp_path):
    said = Counter()
    for game, chance in games(random_game, range(400, 520), tmp_path):
        question = outcome_of(game)
        matters = Relevance(game, game.rules["main"], question, can_stop).order_matters
        said[matters] += 1
        for inputs in (random_inputs(chance) for _ in range(0 if matters else 15)):
            turned = {name: inputs[name][::-1] for name in ("loads", "hero.kit")}
            assert endings(game, question, inputs) == endings(game, question, inputs | turned)
    assert min(said[True], said[False]) >= 20


def test_slices_give_the_odds_and_find_the_faults_of_the_whole_rule(tmp_path):
    compared = Counter()
    for game, chance in games(random_game, range(300, 400), tmp_path):
        asked = Node.typed(chance.choice(["hero.gold", "hero.grit", "a", "count(hero.bonds)"]))
        question = ask(game, game.rules["main"], [asked])
        slices = Slices(game.rules["main"].body + question.block, "#answers")
        for inputs in (random_inputs(chance) for _ in range(6)):
            whole = endings(game, question, inputs)
            action = Action(game, game.rules["main"], inputs, None)
            stops = (s for b in slices.faults() for s in explore(action, question, only=b).notes)
            is_faulty = any(stop and stop.kind is not Refused for stop in stops)
            assert is_faulty == ("fault" in whole), game.sources[0].text
            assert is_faulty or whole == endings(game, question, inputs, slices.answer)
            compared[is_faulty] += 1
    assert min(compared.values()) >= 100
