"""The catalogue block: entries as a table, as stat blocks or as cards."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME, NOTE
from rulewright.figures.catalogue.filters import Filters, filters_for
from rulewright.figures.catalogue.selection import Selection, select
from rulewright.figures.catalogue.stat_block import StatBlock, StatBlocks
from rulewright.figures.catalogue.table import EntryTable, entry_table
from rulewright.figures.sheets.card import RecordCard
from rulewright.figures.sheets.layout import CARDS, Size, record_layout
from rulewright.game.model import Ruleset
from rulewright.source.shapes import Key, Shape
from rulewright.support.problems import fail

_KEYS = Shape(
    "a catalogue block",
    {
        "name": Key("The catalogue's name.", required=True),
        "where": Key("A test of an entry's fields. Only those that pass are shown."),
        "sort": Key("The fields to sort by. A - before one sorts downwards."),
        "group": Key("A field, for a heading over each of its values."),
        "fields": Key("The fields to show, in order."),
        "show": Key("table, entries or cards."),
        "entry": Key("The id of an entry to show alone, or a list of them."),
        **NOTE,
        **FRAME,
    },
)


@dataclass(frozen=True)
class CatalogueFigure(CaptionedFigure):
    """Its template is also given `entries`, which knows their addresses and their Markdown."""

    template = "figures/catalogue.html"

    selection: Selection
    # None where there are too few entries to need them.
    filters: Filters | None
    # Whether the author named the entries. A link prefers the place that shows them all.
    is_picked: bool


@dataclass(frozen=True)
class EntryTableFigure(CatalogueFigure):
    template = "figures/catalogue-table.html"

    table: EntryTable


@dataclass(frozen=True)
class StatBlocksFigure(CatalogueFigure):
    # By the entry's id.
    blocks: dict[str, StatBlock]


@dataclass(frozen=True)
class EntryCardsFigure(CatalogueFigure):
    cards: dict[str, RecordCard]
    size: Size


def _figure(given: BlockInput) -> CatalogueFigure:
    keys, is_picked = given.keys, "entry" in given.keys
    show = "entries" if is_picked else "table"
    if "show" in keys:
        show = keys["show"].choice(["table", "entries", "cards"])
    if show == "cards" and "fields" in keys:
        fix = 'To choose them, list them under "show" in the layout of the record.'
        fail(keys["fields"].key_where, "a card shows the fields that its record's layout does", fix)
    chosen = select(given.game, keys, given.gm, given.words)
    catalogue, entries = chosen.catalogue, chosen.entries
    name = " ".join([catalogue.name, *(entry.id for entry in entries[:is_picked])])
    caption = given.caption("", name)
    if show == "table":
        table = entry_table(chosen, given.words, is_chosen="fields" in keys)
        filters = filters_for(chosen, table.fields)
        return EntryTableFigure(caption, chosen, filters, is_picked, table)
    shared = caption, chosen, filters_for(chosen, chosen.fields), is_picked
    if show == "entries":
        blocks = StatBlocks(chosen)
        return StatBlocksFigure(*shared, {entry.id: blocks.of(entry) for entry in entries})
    cards = {
        each.id: RecordCard(catalogue.record, each.values, each.where, each.name)
        for each in entries
    }
    return EntryCardsFigure(*shared, cards, record_layout(catalogue.record).card or CARDS["poker"])


def _is_one(text: str, game: Ruleset, games: Mapping[str, Ruleset]) -> bool:
    about = games.values() if re.search(r"(?m)^\s*game:", text) else [game]
    return any(each.catalogues for each in about)


CATALOGUE = Block(
    "catalogue", _KEYS, _figure, ("name",), compared=False, calculates=False, recognises=_is_one
)
