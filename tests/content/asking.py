"""Asks the shipped games questions through the command line, as a reader would."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

from helpers import CHECKOUT, run

CONTENT = CHECKOUT / "content"
GAMES = ["spindrift", "favor", "bound", "ideals", "cohort", "winterpost"]


def answer(command):
    result = run(f"{command} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def hashable(value):
    return tuple(value) if isinstance(value, list) else value


def odds(game, question):
    rows = answer(f"odds {question} --game content/{game}")["odds"]
    return {hashable(row["value"]): Fraction(row["chance"]) for row in rows}


def roll(game, question):
    return answer(f"roll {question} --game content/{game}")


def refusal(game, question):
    result = run(f"roll {question} --game content/{game}")
    assert result.exit_code == 1, result.output
    return result.stderr


def counted(judge, *sides):
    """The chance of each answer of `judge`, by listing every roll of dice with these sides."""
    tally = Counter(judge(*faces) for faces in product(*(range(1, each + 1) for each in sides)))
    return {value: Fraction(ways, tally.total()) for value, ways in tally.items()}
