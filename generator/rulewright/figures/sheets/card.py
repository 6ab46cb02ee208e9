"""Cards: from records, from the rows of a table and from rules, and their places on the paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rulewright.figures.sheets.layout import (
    CARDS,
    DECK,
    Size,
    field_layout,
    game_layout,
    read_card,
    record_layout,
)
from rulewright.figures.sheets.sheet import Values, inner_values
from rulewright.figures.tables.random_table import faces_label
from rulewright.game.model import Ruleset, Table
from rulewright.language.types import Record
from rulewright.language.types.appearance import label_of
from rulewright.source.nodes import Node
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


@dataclass(frozen=True)
class RecordCard:
    record: Record
    values: Values | None
    where: Location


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
    for name, field in record.fields.items():
        kind = field.type
        if (inner := kind.inner_record) and name in values and field_layout(field).form != "hidden":
            for entry in inner_values(kind, values[name]):
                yield from cards_within(inner, entry, where)


def decks(game: Ruleset, problems: Problems) -> list[Deck]:
    found = []
    for name, node in game_layout(game).decks.items():
        with problems.collecting():
            found.append(_read_deck(name, node, game, problems))
    return found


def find_deck(game: Ruleset, name: Node, problems: Problems) -> Deck:
    declared = game_layout(game).decks
    if not declared:
        name.fail("this game has no decks", "Declare one under layout: decks: in its rules.")
    return _read_deck(name.text(), declared[name.choice(list(declared))], game, problems)


def table_deck(table: Table, where: Location) -> Deck:
    rows = [row for row in table.rows if row.faces]
    cards = [TextCard(table.title, "", row.text, row.where, faces_label(row.label)) for row in rows]
    return Deck(table.name, table.title, CARDS["poker"], cards, where)


def _read_deck(name: str, node: Node, game: Ruleset, problems: Problems) -> Deck:
    if not re.fullmatch(r"\w[\w-]*", name):
        fail(node.key_where, "a deck's name can hold only letters, digits, _ and -")
    keys = node.section(DECK)
    sources = [key for key in ("table", "rules", "record") if key in keys]
    if len(sources) != 1 or ("items" in keys) != ("record" in keys):
        node.fail('a deck needs just one of "table", "rules", or "record" with "items"')
    title = keys["title"].prose() if "title" in keys else label_of(name)
    size = CARDS["poker"]
    cards: list[TextCard | RecordCard]
    if "table" in keys:
        rows = table_deck(game.tables[keys["table"].choice(list(game.tables))], node.where).cards
        cards = [replace(row, deck=title) for row in rows if isinstance(row, TextCard)]
    elif "rules" in keys:
        rules = [game.rules[item.choice(list(game.rules))] for item in keys["rules"].items()]
        cards = [TextCard(title, rule.title, rule.text, rule.where) for rule in rules]
    else:
        record = game.records[keys["record"].choice(list(game.records))]
        size = record_layout(record).card or size
        items = keys["items"].items()
        cards = [RecordCard(record, record.read(item, problems), item.where) for item in items]
    if not cards:
        node.fail("this deck has no cards")
    size = read_card(keys["card"]) if "card" in keys else size
    return Deck(name, title, size, cards, node.key_where)
