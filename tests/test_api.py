"""The library is a good guest in someone else's program."""

import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import rulewright
from helpers import write

RULES = """
    format: 1
    title: Guest
    rules:
      best:
        inputs: {size: 1..40}
        steps: [result = highest((size)d6)]
    """


def game_in(folder):
    return rulewright.load_game(write(folder, {"rules.yaml": RULES}))


def test_the_recursion_limit_is_left_as_it_was():
    program = """
import sys
sys.setrecursionlimit(700)
import rulewright
assert sys.getrecursionlimit() == 700
assert rulewright.odds("(" * 30 + "d6" + ")" * 30).mean == 3.5
rulewright.roll("d6")
try:
    rulewright.odds("d0")
except rulewright.RulewrightError:
    print(sys.getrecursionlimit())
"""
    found = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (found.stdout.strip(), found.stderr) == ("700", "")


def test_questions_leave_nothing_in_a_game(tmp_path):
    game = game_in(tmp_path)
    before = {name: repr(value) for name, value in vars(game._game).items()}
    game.odds("best", {"size": 3})
    game.roll("best", {"size": 3})
    assert {name: repr(value) for name, value in vars(game._game).items()} == before


def test_a_game_that_was_asked_questions_is_still_freed(tmp_path):
    game = game_in(tmp_path)
    game.odds("best", {"size": 3})
    game.roll("best", {"size": 3})
    alive = weakref.ref(game._game)
    del game
    gc.collect()
    assert alive() is None


def test_threads_can_share_a_game(tmp_path):
    game, sizes = game_in(tmp_path), [*range(1, 41)] * 3
    before = sys.getswitchinterval(), sys.getrecursionlimit()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as threads:
            found = list(threads.map(lambda n: game.odds("best", {"size": n}).chances[6], sizes))
    finally:
        sys.setswitchinterval(before[0])
    assert found == [1 - Fraction(5, 6) ** size for size in sizes]
    assert sys.getrecursionlimit() == before[1]
