"""The map of ties as a grid, holders down and targets across, which no crowd can tangle."""

import math
from dataclasses import dataclass

from rulewright.figures.campaign.ties import Party, Tie
from rulewright.figures.text.name_fitting import cut, text_width
from rulewright.figures.text.words import Words

# A few columns have room to be wider, even on a phone.
_CELL, _ROOMY_CELL, _FEW_COLUMNS = 19, 26, 8
_NAME_SIZE, _NAME_ROOM = 12, 132
_MOST_LETTERS = 2
# A wider grid is drawn in several pieces, each with the holders' names again.
_MOST_COLUMNS = 30


@dataclass(frozen=True)
class Square:
    row: int
    column: int
    text: str
    ties: list[Tie]

    @property
    def weight(self) -> float:
        return max(0.5 if tie.weight is None else tie.weight for tie in self.ties)


@dataclass(frozen=True)
class TieGrid:
    rows: list[tuple[Party, str]]
    columns: list[tuple[Party, str]]
    squares: list[Square]
    # The room for the names.
    left: int
    top: int
    cell: int


def grids(
    parties: list[Party], ties: list[Tie], words: Words
) -> tuple[list[TieGrid], dict[str, str]]:
    """The pieces of the grid, and what each short form in them stands for."""
    short = _short_forms(list(dict.fromkeys(tie.value or tie.kind for tie in ties)))
    by_target: dict[Party, dict[Party, list[Tie]]] = {}
    for tie in ties:
        by_target.setdefault(tie.target, {}).setdefault(tie.holder, []).append(tie)
    targets = [party for party in parties if party in by_target]
    size = math.ceil(len(targets) / math.ceil(len(targets) / _MOST_COLUMNS))
    pieces = []
    for start in range(0, len(targets), size):
        columns = targets[start : start + size]
        holders = {holder for target in columns for holder in by_target[target]}
        rows = {party: n for n, party in enumerate(p for p in parties if p in holders)}
        squares = [
            Square(rows[holder], column, _text(held, short), held)
            for column, target in enumerate(columns)
            for holder, held in by_target[target].items()
        ]
        down, across = _named(list(rows), words), _named(columns, words)
        cell = _ROOMY_CELL if len(columns) <= _FEW_COLUMNS else _CELL
        pieces.append(TieGrid(down, across, squares, _room(down), _room(across), cell))
    return pieces, {form: value for value, form in short.items() if form != value}


def _text(ties: list[Tie], short: dict[str, str]) -> str:
    return short[ties[0].value or ties[0].kind] if len(ties) == 1 else "…"


def _short_forms(values: list[str]) -> dict[str, str]:
    """Two letters for each value: its first, and the earliest other that sets it apart."""
    forms = {value: value for value in values if len(value) <= _MOST_LETTERS}
    for value in values:
        if value not in forms:
            tries = [value[0] + letter for letter in value[1:] if letter.isalpha()]
            if not value[0].isalpha():
                tries = [value] * (len(value) <= _MOST_LETTERS + 1)
            tries += [f"{chr(ord('a') + n % 26)}{n // 26 or ''}" for n in range(len(values) + 1)]
            forms[value] = next(form for form in tries if form not in forms.values())
    return forms


def _named(parties: list[Party], words: Words) -> list[tuple[Party, str]]:
    def name(party: Party) -> str:
        if not (aside := party.aside(words)):
            return cut(party.name, _NAME_SIZE, _NAME_ROOM)
        short = cut(party.name, _NAME_SIZE, _NAME_ROOM * 2 / 3)
        return words("map.aside", name=short, remark=aside)

    return [(party, name(party)) for party in parties]


def _room(names: list[tuple[Party, str]]) -> int:
    return math.ceil(max(text_width(name, _NAME_SIZE) for _, name in names)) + 8
