"""The public Python API: a thin front, so that all behind it stays free to change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.action import Action, read_action
from rulewright.engine.exact import odds as exact
from rulewright.game import load, model
from rulewright.language.values import as_text
from rulewright.source.nodes import Node
from rulewright.support.recursion import deep_recursion


class Odds:
    """Exact odds. `cut_off` bounds the chance that exploding dice went past the explode limit."""

    def __init__(self, found: exact.Distribution) -> None:
        self._found = found
        self.chances: dict[Any, Fraction] = found.chances
        self.cut_off: Fraction = found.cut_off

    @cached_property
    def mean(self) -> Fraction | None:
        return self._found.mean

    @cached_property
    def at_least(self) -> dict[Any, Fraction]:
        return self._found.at_least

    @cached_property
    def at_most(self) -> dict[Any, Fraction]:
        return self._found.at_most

    def __repr__(self) -> str:
        return f"Odds({self.chances})"


@dataclass(frozen=True)
class Roll:
    """One resolution. `values` holds the inputs and variables, with rolls as totals."""

    outcome: str | None
    dice: list[int | str]
    values: dict[str, Any]
    narration: list[str]
    choices: list[Any] = field(default_factory=list)


class Game:
    """A game's rules, as `load_game` gives them."""

    def __init__(self, game: model.Ruleset) -> None:
        self._game = game

    @property
    def title(self) -> str:
        return self._game.title

    @deep_recursion()
    def odds(
        self,
        rule: str,
        inputs: Mapping[str, object] | None = None,
        *,
        of: str | None = None,
        given: str | None = None,
    ) -> Odds:
        """The odds of a rule, a table or dice."""
        asked = [None if text is None else Node.typed(text, "expression") for text in (of, given)]
        return Odds(exact.odds(self._action(rule, inputs), *asked))

    @deep_recursion()
    def roll(
        self,
        rule: str,
        inputs: Mapping[str, object] | None = None,
        *,
        dice: Sequence[int | str] | None = None,
        seed: int | None = None,
        choices: Sequence[object] = (),
    ) -> Roll:
        """Resolves a rule, a table or dice once, with the given dice or with random ones.

        Best play makes any choice that is not given.
        """
        # Loaded here, because odds alone should start quickly.
        from rulewright.engine.interpret.play import play
        from rulewright.figures.examples.outline import outline
        from rulewright.figures.text.words import Words
        from rulewright.renderers.terminal import TerminalRenderer

        choices = [choices] if isinstance(choices, str) else choices
        action = replace(self._action(rule, inputs), choices=tuple(map(_node, choices)))
        played = play(action, dice, seed=seed)
        words = Words()
        narration = TerminalRenderer(words).narration(outline(played, words), played.action.game)
        values = {name: _plain(value) for name, value in played.values.items()}
        return Roll(
            played.outcome,
            list(played.dice),
            values,
            narration,
            [_plain(each) for each in played.choices],
        )

    def _action(self, rule: str, inputs: Mapping[str, object] | None) -> Action:
        return read_action(self._game, Node.typed(rule, "rule"), _entries(inputs))


@deep_recursion()
def load_game(path: str | PathLike[str], *, values: Mapping[str, object] | None = None) -> Game:
    """Reads a rules file, or the one in a folder. `values` are house rules."""
    return Game(load.game_at(Path(path)).with_values(_entries(values)))


def odds(dice: str, *, of: str | None = None, given: str | None = None) -> Odds:
    """The odds of plain dice, such as "4d6kh3". Their total is called `result`."""
    return Game(load.empty_game()).odds(dice, of=of, given=given)


def roll(
    expression: str, *, dice: Sequence[int | str] | None = None, seed: int | None = None
) -> Roll:
    """Rolls plain dice."""
    return Game(load.empty_game()).roll(expression, dice=dice, seed=seed)


def _entries(named: Mapping[str, object] | None) -> dict[str, Node]:
    return {str(name): _node(value) for name, value in (named or {}).items()}


def _node(value: object) -> Node:
    node = Node.typed(as_text(value), "argument")
    if isinstance(value, Mapping):
        node.value, node.style = _entries(value), ""
    elif isinstance(value, list | tuple):
        node.value, node.style = list(map(_node, value)), ""
    return node


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
