"""Rulewright's public Python API is these names. docs/python-api.md describes them."""

from rulewright.api import Game, Odds, Roll, load_game, odds, roll
from rulewright.support.problems import RulewrightError

__all__ = ["Game", "Odds", "Roll", "RulewrightError", "load_game", "odds", "roll"]
