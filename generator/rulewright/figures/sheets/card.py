"""Cards: from records, catalogues, the rows of a table and rules, and their places on the paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rulewright.engine.derived import as_shown
from rulewright.figures.sheets.entries import chosen_entries, find_catalogue, with_tags
from rulewright.figures.sheets.layout import (
    CARDS,
    DECK,
    Size,
    field_layout,
    game_layout,
    read_card,
    record_layout,
)
from rulewright.figures.sheets.panel import Values, inner_values
from rulewright.figures.sheets.titles import title_field, title_of
from rulewright.figures.tables.random_table import is_generator, printed_rows
from rulewright.figures.tables.rows import faces_label
from rulewright.figures.text.words import Words
from rulewright.game.model import Rule, Ruleset
from rulewright.language.types import Catalogue, Number, Record
from rulewright.language.types.appearance import label_of
from rulewright.language.types.catalogue import COPIES, references_in
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, fail

# Most printers can't reach the outer few millimetres, and the cut marks need some too.
_EDGE = 6

Face = TypeVar("Face")


@dataclass(frozen=True)
class TextCard:
    deck: str
    title: str
    # Markdown.
    text: str
    where: Location
    # The faces that roll a table's row.
    corner: str = ""
    # The rule whose outcomes follow the text.
    rule: Rule | None = None


@dataclass(frozen=True)
class RecordCard:
    record: Record
    values: Values | None
    where: Location
    # With a title, it is a catalogue's entry: a card to read, not to write on.
    title: str = ""


@dataclass(frozen=True)
class Deck:
    name: str
    title: str
    size: Size
    cards: Sequence[TextCard | RecordCard]
    where: Location


@dataclass(frozen=True)
class Placed(Generic[Face]):
    """A card's face, and its top left corner in millimetres from that of the paper."""

    face: Face
    left: float
    top: float


@dataclass(frozen=True)
class CardGrid:
    """As many cards as fit on the paper, edge to edge and centred, so one cut parts two cards."""

    card: Size
    paper: Size

    @property
    def cuts_across(self) -> list[float]:
        return _cuts(self.card.width, self.paper.width)

    @property
    def cuts_down(self) -> list[float]:
        return _cuts(self.card.height, self.paper.height)

    @property
    def places(self) -> int:
        return (len(self.cuts_across) - 1) * (len(self.cuts_down) - 1)

    def place(self, faces: list[Face | None], *, backs: bool = False) -> list[Placed[Face]]:
        """Backs run from right to left, since the paper is turned over its long edge."""
        lefts = self.cuts_across[-2::-1] if backs else self.cuts_across[:-1]
        corners = [(left, top) for top in self.cuts_down[:-1] for left in lefts]
        pairs = zip(faces, corners, strict=False)
        return [Placed(face, *corner) for face, corner in pairs if face is not None]


def _cuts(card: float, paper: float) -> list[float]:
    count = int((paper - 2 * _EDGE) // card)
    return [round((paper - count * card) / 2 + n * card, 2) for n in range(count + 1)]


def cards_within(record: Record, values: Values, where: Location) -> Iterator[RecordCard]:
    """A card for the record if it is printed as one, and for each such record inside it."""
    if record_layout(record).card:
        yield RecordCard(record, values, where)
    for name, field in record.all_fields.items():
        kind = field.type
        if (inner := kind.inner_record) and name in values and field_layout(field).form != "hidden":
            for entry in inner_values(kind, values[name]):
                yield from cards_within(inner, entry, where)


def entry_card(catalogue: Catalogue, id_: str, values: Values) -> RecordCard:
    """`values` are the entry's `as_shown`."""
    record = catalogue.record
    # The id of one whose name is secret might give that away.
    unnamed = label_of(id_) if title_field(record) in ("", *values) else record.label
    return RecordCard(record, values, catalogue.places[id_], title_of(record, values) or unnamed)


def decks(game: Ruleset, problems: Problems, *, gm: bool, words: Words | None = None) -> list[Deck]:
    """Not those whose cards are all secret."""
    found = []
    for name, node in game_layout(game).decks.items():
        with problems.collecting():
            found.append(_read_deck(name, node, game, problems, gm, words))
    return [deck for deck in found if deck.cards]


def find_deck(
    game: Ruleset, name: Node, problems: Problems, *, gm: bool, words: Words | None = None
) -> Deck:
    declared = game_layout(game).decks
    if not declared:
        name.fail("this game has no decks", "Declare one under layout: decks: in its rules.")
    deck = _read_deck(name.text(), declared[name.choice(list(declared))], game, problems, gm, words)
    if not deck.cards:
        fix = "Put this in a secret part of the page, or print it with --gm."
        name.fail(f'every card of "{deck.name}" is secret', fix)
    return deck


def table_deck(
    game: Ruleset, name: str, where: Location, gm: bool, words: Words | None = None
) -> Deck:
    game = game if gm else game.for_players
    table = game.tables[name]
    texts = [row.text for row in table.rows]
    if is_generator(table):
        texts = printed_rows(game, table, words or Words(), gm)
    cards = [
        TextCard(table.title, "", text, row.where, faces_label(row.label))
        for row, text in zip(table.rows, texts, strict=True)
    ]
    return Deck(table.name, table.title, CARDS["poker"], cards, where)


def _read_deck(
    name: str, node: Node, game: Ruleset, problems: Problems, gm: bool, words: Words | None
) -> Deck:
    if not re.fullmatch(r"\w[\w-]*", name):
        fail(node.key_where, "a deck's name can hold only letters, digits, _ and -")
    keys = node.section(DECK)
    sources = [key for key in ("table", "rules", "catalogue", "record") if key in keys]
    if len(sources) != 1 or ("items" in keys) != ("record" in keys):
        node.fail(
            'a deck needs just one of "table", "rules", "catalogue", or "record" with "items"'
        )
    for key, source in (("where", "catalogue"), ("outcomes", "rules")):
        if key in keys and source not in keys:
            fail(keys[key].key_where, f'"{key}" is only for a deck that has "{source}"')
    game = game if gm else game.for_players
    title = keys["title"].prose() if "title" in keys else label_of(name)
    size = CARDS["poker"]
    cards: list[TextCard | RecordCard]
    keeps_secrets = False
    if "table" in keys:
        rows = table_deck(
            game, keys["table"].choice(list(game.tables)), node.where, gm, words
        ).cards
        cards = [replace(row, deck=title) for row in rows if isinstance(row, TextCard)]
    elif "rules" in keys:
        rules = [game.rules[item.choice(list(game.rules))] for item in keys["rules"].items()]
        told = "outcomes" not in keys or keys["outcomes"].flag()
        cards = [
            TextCard(title, rule.title, rule.text, rule.where, rule=rule if told else None)
            for rule in rules
        ]
    elif "catalogue" in keys:
        catalogue = find_catalogue(game, keys["catalogue"])
        size = record_layout(catalogue.record).card or size
        cards = [*_entry_cards(game, catalogue, keys.get("where"), node, gm)]
        # If the GM's deck is empty too, that is a mistake.
        keeps_secrets = not (gm or cards) and _has_gm_cards(game, catalogue, keys.get("where"))
    else:
        record = game.records[keys["record"].choice(list(game.records))]
        size = record_layout(record).card or size
        cards = [_item_card(game, record, item, problems, gm) for item in keys["items"].items()]
    if not cards and not keeps_secrets:
        node.fail("this deck has no cards")
    size = read_card(keys["card"]) if "card" in keys else size
    return Deck(name, title, size, cards, node.key_where)


def _entry_cards(
    game: Ruleset, catalogue: Catalogue, where: Node | None, deck: Node, gm: bool
) -> list[RecordCard]:
    entries = chosen_entries(game, catalogue, where, gm=gm)
    is_counted = counts_copies(catalogue.record)
    copies = {id_: int(each.get(COPIES, 1)) if is_counted else 1 for id_, each in entries.items()}
    if (total := sum(max(0, count) for count in copies.values())) > limits.DECK_CARDS:
        message = f"this deck has {total:,} cards, which is over the limit of {limits.DECK_CARDS:,}"
        fail(deck.key_where, message, 'Divide it into several decks with "where".')
    cards = {id_: entry_card(catalogue, id_, values) for id_, values in entries.items()}
    return [card for id_, card in cards.items() for _ in range(copies[id_])]


def _has_gm_cards(game: Ruleset, catalogue: Catalogue, where: Node | None) -> bool:
    return bool(chosen_entries(game, replace(catalogue, hides=False), where, gm=True))


def counts_copies(record: Record) -> bool:
    return COPIES in record.all_fields and isinstance(record.all_fields[COPIES].type, Number)


def _item_card(
    game: Ruleset, record: Record, item: Node, problems: Problems, gm: bool
) -> RecordCard:
    data = record.read(item, problems)
    for catalogue, id_, node in references_in(item, game.catalogues):
        catalogue.check_public(id_, node.where)
    values = as_shown(game, record, data, gm=gm)
    return RecordCard(record, with_tags(game, record, values) if gm else values, item.where)
