"""Rulewright's public Python API is these names. docs/python-api.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING

from rulewright.support.problems import RulewrightError

if TYPE_CHECKING:
    from rulewright.api import Game, Odds, Roll, load_game, odds, roll

__all__ = ["Game", "Odds", "Roll", "RulewrightError", "load_game", "odds", "roll"]


def __getattr__(name: str) -> object:
    """The engine loads when it is first used, so that the command can set itself up before."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module("rulewright.api"), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
