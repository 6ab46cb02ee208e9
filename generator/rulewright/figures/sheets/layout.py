"""The `layout:` hints of a game, its records and their fields."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulewright.game.model import Ruleset
from rulewright.language.types import Field, Record, Roster
from rulewright.source.nodes import Node
from rulewright.source.shapes import ANYTHING, SCALAR, Key, Shape, list_of, named
from rulewright.support.problems import did_you_mean

MOST_LINES = 100
MOST_COPIES = 40

_LENGTH = r"(\d{1,4}(?:\.\d{1,4})?)"
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4}


class Size(NamedTuple):
    """In millimetres."""

    width: float
    height: float


CARDS = {"poker": Size(63, 88), "tarot": Size(70, 120), "index": Size(127, 76.2)}
_SMALLEST_CARD = 25

_CARD = Key("The size of a card: poker, tarot, index, or a width and height such as 63x88mm.")
FIELD_LAYOUT = Shape(
    "a field's layout",
    {
        "as": Key("How it is drawn: box, pips, ladder, track, table, panels or hidden."),
        "width": Key("Its share of a row, such as 1/3."),
        "lines": Key("The lines of a text, the rows of a list or the cells of a track."),
        "section": Key("A heading that goes above this field and those after it."),
        "label": Key("Its label on paper."),
        "mark": Key("Draws a number as that many marks. Neighbours share one track."),
        "show": Key("Which fields of a record inside this one to show.", list_of(SCALAR)),
        "back": Key("Puts it on the back of a card."),
    },
)
RECORD_LAYOUT = Shape(
    "a record's layout",
    {
        "sheet": Key("With false, it has no blank sheet of its own."),
        "card": _CARD,
        "show": Key("Which of its fields to show, in order.", list_of(SCALAR)),
        "copies": Key("How many of it a blank sheet holds."),
        "reminder": Key("Markdown for the foot of the sheet or card. It may hold calc:."),
    },
)
DECK = Shape(
    "a deck",
    {
        "title": Key("The deck's name."),
        "card": _CARD,
        "table": Key("A random table, for a card from each row."),
        "rules": Key("Rules, for a card from the title and text of each.", list_of(SCALAR)),
        "record": Key("A record, for a card from each of `items`."),
        "items": Key("The fields of each card of a record.", list_of(ANYTHING)),
    },
)
GAME_LAYOUT = Shape(
    "a game's layout",
    {
        "style": Key("A CSS file, beside the rules, for all of the game's PDFs."),
        "cover": Key("A picture, beside the rules, to go behind the title of the rulebook."),
        "subtitle": Key("A line for the rulebook's cover."),
        "decks": Key("Decks of cards, by name.", named(DECK.schema)),
    },
)


@dataclass(frozen=True)
class FieldLayout:
    label: str
    form: str = ""
    width: float | None = None
    lines: int | None = None
    section: str = ""
    mark: str = ""
    show: tuple[str, ...] | None = None
    back: bool = False


@dataclass(frozen=True)
class RecordLayout:
    sheet: bool = True
    card: Size | None = None
    copies: int | None = None
    reminder: Node | None = None
    show: tuple[str, ...] | None = None


@dataclass(frozen=True)
class GameLayout:
    style: Node | None
    cover: Node | None
    subtitle: str
    decks: dict[str, Node]


def game_layout(game: Ruleset) -> GameLayout:
    hints = game.layout.section(GAME_LAYOUT) if game.layout else {}
    return GameLayout(
        hints.get("style"),
        hints.get("cover"),
        hints["subtitle"].prose() if "subtitle" in hints else "",
        hints["decks"].entries() if "decks" in hints else {},
    )


def field_layout(field: Field) -> FieldLayout:
    hints = field.layout.section(FIELD_LAYOUT) if field.layout else {}
    if "mark" in hints and not field.type.is_count:
        hints["mark"].fail("only a number that is never negative can be drawn as marks")
    return FieldLayout(
        hints["label"].prose() if "label" in hints else field.label,
        _read_form(hints["as"], field) if "as" in hints else "",
        _read_width(hints["width"]) if "width" in hints else None,
        _read_count(hints["lines"], 0, MOST_LINES) if "lines" in hints else None,
        hints["section"].prose() if "section" in hints else "",
        hints["mark"].text() if "mark" in hints else "",
        _read_shown(hints["show"], field.type.inner_record) if "show" in hints else None,
        "back" in hints and hints["back"].flag(),
    )


def record_layout(record: Record) -> RecordLayout:
    hints = record.layout.section(RECORD_LAYOUT) if record.layout else {}
    return RecordLayout(
        "sheet" not in hints or hints["sheet"].flag(),
        read_card(hints["card"]) if "card" in hints else None,
        _read_count(hints["copies"], 1, MOST_COPIES) if "copies" in hints else None,
        hints.get("reminder"),
        _read_shown(hints["show"], record) if "show" in hints else None,
    )


def copies_of(record: Record, game: Ruleset) -> int | None:
    """On a blank sheet. A record that others hold lists of fills the page, which gives None."""
    if copies := record_layout(record).copies:
        return copies
    lists = [
        (holder, field.type.record)
        for holder in game.records.values()
        for field in holder.fields.values()
        if isinstance(field.type, Roster)
    ]
    is_listed = any(listed is record for _, listed in lists)
    holds_lists = any(holder is record for holder, _ in lists)
    return None if is_listed and not holds_lists else 1


def read_length(node: Node) -> float:
    found = re.fullmatch(rf"{_LENGTH} ?(mm|cm|in)|0", node.text().strip())
    if not found:
        node.fail(f'"{node.text()}" is not a length', "Write one such as 3mm or 0.125in.")
    return float(found[1]) * _MILLIMETRES[found[2]] if found[1] else 0


def read_card(node: Node) -> Size:
    text = node.text().strip().lower()
    if text in CARDS:
        return CARDS[text]
    found = re.fullmatch(rf"{_LENGTH} ?[x×] ?{_LENGTH} ?(mm|cm|in)", text)
    if not found:
        fix = f"{did_you_mean(text, CARDS)} Or write a width and height: 63x88mm, 3x5in."
        node.fail(f'"{node.text()}" is not a card size', fix)
    size = Size(*(float(side) * _MILLIMETRES[found[3]] for side in found.group(1, 2)))
    if min(size) < _SMALLEST_CARD:
        node.fail(f"each side of a card must be at least {_SMALLEST_CARD}mm")
    return size


def _read_form(node: Node, field: Field) -> str:
    forms = [*field.type.forms, "hidden"]
    if node.text() not in forms:
        fix = did_you_mean(node.text(), forms)
        node.fail(f'"{field.name}" can\'t be drawn as "{node.text()}"', fix)
    return node.text()


def _read_width(node: Node) -> float:
    text = node.text().strip()
    if not re.fullmatch(r"[1-9]\d?(/[1-9]\d?)?", text) or not 1 / 12 <= Fraction(text) <= 1:
        node.fail(f'"{text}" is not a share of a row', "Write a fraction from 1/12 to 1.")
    return float(Fraction(text))


def _read_count(node: Node, least: int, most: int) -> int:
    if not least <= node.whole() <= most:
        node.fail(f"expected a number from {least} to {most}")
    return node.whole()


def _read_shown(node: Node, record: Record | None) -> tuple[str, ...]:
    if record is None:
        node.fail("this field holds no record whose fields could be shown")
    return tuple(dict.fromkeys(item.choice(list(record.fields)) for item in node.items()))
