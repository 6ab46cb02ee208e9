"""What can be read from the typed tree, without its text."""

import pytest

from helpers import write
from rulewright.engine.analysis.usage import usage_of
from rulewright.engine.question import ask
from rulewright.figures.text.phrases import phrase
from rulewright.figures.text.words import Words
from rulewright.game.load import game_at
from rulewright.source.nodes import Node

RULES = """
    format: 1
    title: Tree
    values: {target: 7, spare: 1}
    scales: {mood: [low, calm, high]}
    records:
      hero:
        fields:
          grit: {type: 0..3, label: True grit}
          luck: 0..3
          mood: mood
    rules:
      test:
        inputs: {hero: hero, edge: 0..2}
        steps:
          - ally = hero
          - total = 2d6 + hero.grit
          - say: "Luck is {hero.luck}."
        outcomes:
          hit: {when: total >= target}
          miss: {}
    """


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return game_at(write(tmp_path_factory.mktemp("tree"), {"rules.yaml": RULES}))


def tree(game, text):
    return ask(game, game.rules["test"], [Node.typed(text)]).answers[0]


@pytest.mark.parametrize(
    ("text", "reads", "constant", "fallible"),
    [
        ("target * 2 - 1", set(), 13, False),
        ("total + edge", {"total", "edge"}, None, False),
        ("total / 2", {"total"}, None, False),
        ("total / edge", {"total", "edge"}, None, True),
        ("1 / (target - 7)", set(), None, True),
    ],
)
def test_an_expression_knows_what_it_reads_and_whether_it_can_fail(
    game, text, reads, constant, fallible
):
    expr = tree(game, text)
    assert (expr.reads, expr.constant, expr.fallible) == (reads, constant, fallible)


def test_a_field_that_is_only_narrated_is_mentioned_but_not_read(game):
    usage = usage_of(game.rules["test"].body)
    assert usage.values == {"target"}
    assert usage.fields == {("hero", "grit")}
    assert usage.mentioned == {("hero", "grit"), ("hero", "luck")}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("total >= target", "Total ≥ Target"),
        ("ally.grit > -1", "True grit > −1"),
        ('hero.mood < "high" and edge == 2', "Mood < High and Edge is 2"),
        ("total not in [2, 3, 12]", "Total is not 2, 3 or 12"),
        ("total  +  1 > 3", "total + 1 > 3"),
        ("highest(2d6) > 3", "highest(2d6) > 3"),
    ],
)
def test_a_condition_is_worded_where_words_are_clearer(game, text, words):
    assert phrase(game, game.rules["test"], Node.typed(text), Words()) == words
