"""The sheet and cards blocks: what there is to print, shown on a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, Figure
from rulewright.figures.downloads import Downloads
from rulewright.figures.sheets.card import RecordCard, TextCard, find_deck
from rulewright.figures.sheets.layout import Size, record_layout
from rulewright.figures.sheets.panel import Panel, SheetFrame
from rulewright.figures.sheets.sheet import lay_out
from rulewright.source.shapes import Key, Shape

_SHEET_KEYS = Shape("a sheet block", {"record": Key("The record to show.", required=True)})
_CARDS_KEYS = Shape("a cards block", {"deck": Key("The deck to show.", required=True)})

# In millimetres: the width that a sheet on a page is laid out for.
_ROOM = 170


@dataclass(frozen=True)
class SheetFigure(Figure):
    template = "print/preview.html"

    sheet: Panel
    downloads: Downloads


@dataclass(frozen=True)
class CardsFigure(Figure):
    template = "print/preview.html"

    cards: Sequence[TextCard | RecordCard]
    size: Size
    downloads: Downloads


def _sheet(given: BlockInput) -> SheetFigure | CardsFigure:
    name, records, words = given.keys["record"], given.game.records, given.words
    record = records[name.choice(list(records))]
    hints = record_layout(record)
    if not hints.sheet:
        name.fail(f'"{record.name}" has no sheet', "Remove sheet: false from its layout.")
    downloads = Downloads(
        record.name, {"sheets": words("downloads.blank"), "fillable": words("downloads.fillable")}
    )
    if hints.card:
        return CardsFigure([RecordCard(record, None, record.where)], hints.card, downloads)
    game = given.game if given.gm else given.game.for_players
    return SheetFigure(lay_out(record, None, SheetFrame(game, given.gm, _ROOM)), downloads)


def _cards(given: BlockInput) -> CardsFigure:
    deck = find_deck(given.game, given.keys["deck"], given.problems, gm=given.gm, words=given.words)
    downloads = Downloads(deck.name, {"cards": given.words("downloads.to_cut")})
    return CardsFigure(deck.cards, deck.size, downloads)


SHEET = Block(
    "sheet", _SHEET_KEYS, _sheet, subject_keys=("record",), compared=False, calculates=False
)
CARDS = Block(
    "cards", _CARDS_KEYS, _cards, subject_keys=("deck",), compared=False, calculates=False
)
