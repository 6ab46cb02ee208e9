"""A seeded sample of the mutation test. `make mutation` runs all of it."""

import random

import pytest

from mutation import EQUIVALENTS, GAMES, Bench, mutants


def test_each_number_and_comparison_is_changed_alone_and_prose_is_left():
    rules = (
        "format: 1\nrules:\n  hit:\n    text: Over 7 in all.\n    steps:\n"
        '      - x2 = 2d6kh1 >= 7 and word == "a < 3"\n'
        "      - say: Roll 1 in {x2 + 4}.\n"
    )
    assert [mutant.shown for mutant in mutants(rules)] == [
        '- x2 = 3d6kh1 >= 7 and word == "a < 3"',
        '- x2 = 2d7kh1 >= 7 and word == "a < 3"',
        '- x2 = 2d6kh2 >= 7 and word == "a < 3"',
        '- x2 = 2d6kh1 > 7 and word == "a < 3"',
        '- x2 = 2d6kh1 >= 8 and word == "a < 3"',
        '- x2 = 2d6kh1 >= 7 and word != "a < 3"',
        "- say: Roll 1 in {x2 + 5}.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_careless_edit_is_caught_and_a_harmless_one_is_not(game, tmp_path):
    bench = Bench(game, tmp_path)
    every, excused = list(mutants(bench.original)), EQUIVALENTS.get(game) or {}
    harmless = next((m.text for m in every if m.shown in excused), bench.original)
    assert bench.verdict("# A comment moves every line.\n" + harmless) == "survived"
    real = [m for m in every if m.shown not in excused]
    for mutant in random.Random(game).sample(real, 4):
        assert bench.verdict(mutant.text) == "caught", f"line {mutant.line}: {mutant.shown}"
