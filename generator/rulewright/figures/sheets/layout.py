"""The `layout:` hints of a game, its records and their fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulewright.figures.sheets.dials import MOST_SEGMENTS, STROKES
from rulewright.game.model import Ruleset
from rulewright.language.types import Field, Flag, ListOf, Number, Record, Roster, Scale
from rulewright.source.nodes import Node
from rulewright.source.shapes import ANYTHING, SCALAR, Key, Shape, list_of, named
from rulewright.support.problems import RulewrightError, did_you_mean, fail

MOST_LINES = 100
MOST_COPIES = 40
_MOST_ACROSS = 6
_LARGEST_GROUP = 30

_LENGTH = r"(\d{1,4}(?:\.\d{1,4})?)"
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4}


class Size(NamedTuple):
    """In millimetres."""

    width: float
    height: float


CARDS = {"poker": Size(63, 88), "tarot": Size(70, 120), "index": Size(127, 76.2)}
_SMALLEST_CARD = 25

_CARD = Key("The size of a card: poker, tarot, index, or a width and height such as 63x88mm.")
_WHERE = Key("Which entries of the catalogue, such as level <= 3.")
FIELD_LAYOUT = Shape(
    "a field's layout",
    {
        "as": Key(
            "How it is drawn: box, pips, track, clock, ladder, checklist, table, panels or hidden."
        ),
        "width": Key("Its share of a row, such as 1/3."),
        "column": Key("Starts a column this wide, such as 1/2, for it and the fields after it."),
        "across": Key("How many panels, or items of a checklist, stand side by side."),
        "lines": Key("The lines of a text, the rows of a list or the cells of a track."),
        "section": Key("A heading that goes above this field and those after it."),
        "label": Key("Its label on paper."),
        "mark": Key("Draws a number as that many marks. Neighbours share one track."),
        "show": Key("Which fields of a record inside this one to show.", list_of(SCALAR)),
        "back": Key("Puts it on the back of a card."),
        "note": Key("Markdown that goes under its label, such as Choose two."),
        "starting": Key("With true, a blank sheet shows its default."),
        "signed": Key("With true, a number is written with its sign, as in +2."),
        "group": Key("Leaves a gap after this many pips or boxes."),
        "ticks": Key("How many ticks fill each box of a track, from 2 to 4."),
        "segments": Key("The field that says how many segments this clock has."),
        "texts": Key("For a checklist of a scale, Markdown by word.", named(SCALAR)),
        "catalogue": Key("Makes a checklist of this catalogue's entries."),
        "where": _WHERE,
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
        "starting": Key("With true, a blank sheet shows each default that isn't zero or empty."),
    },
)
DECK = Shape(
    "a deck",
    {
        "title": Key("The deck's name."),
        "card": _CARD,
        "table": Key("A random table, for a card from each row."),
        "rules": Key("Rules, for a card with the text and outcomes of each.", list_of(SCALAR)),
        "outcomes": Key("With false, the cards of rules leave their outcomes out."),
        "catalogue": Key("A catalogue, for a card from each entry."),
        "where": _WHERE,
        "record": Key("A record, for a card from each of `items`."),
        "items": Key("The fields of each card of a record.", list_of(ANYTHING)),
    },
)
# A game's layout has these, and so have the project's settings, for every game.
BOOK_KEYS = {
    "cover": Key("A picture to go behind the title of the book."),
    "cover_words": Key("With false, the cover is its picture alone."),
    "subtitle": Key("A line for the book's cover and title page."),
    "author": Key("Who wrote the book, for its cover and title page."),
    "publisher": Key("Who publishes the book. Left out, it is the site's name."),
    "copyright": Key("Markdown for the book's copyright page."),
    "dedication": Key("Markdown for the book's dedication page."),
    "blurb": Key("Markdown for the back of a printer's cover."),
    "back_cover": Key("A picture to go behind the blurb and the spine of a printer's cover."),
    "look": Key("A look for the book, the sheets and the site: tome, signal or zine."),
    "font": Key("A folder that holds a family of fonts, for the text."),
    "title_font": Key("A folder that holds a family of fonts, for the titles."),
}
GAME_LAYOUT = Shape(
    "a game's layout",
    {
        "style": Key("A CSS file, beside the rules, for all of the game's PDFs."),
        **BOOK_KEYS,
        "decks": Key("Decks of cards, by name.", named(DECK.schema)),
    },
)

# These hints make sense with only one `as`, which can so be left out.
_IMPLIED = {"ticks": "track", "segments": "clock", "texts": "checklist", "catalogue": "checklist"}
_NEEDS = {
    "clock": f"A clock needs a range such as 0..6, which ends at {MOST_SEGMENTS} or less.",
    "track": "A track needs a list, or a range such as 0..10, which ends at 60 or less.",
    "checklist": "A checklist needs a flag, a scale or a record, or a list of words or records.",
}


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
    column: float | None = None
    across: int | None = None
    note: Node | None = None
    # With None, the record's layout decides.
    starting: bool | None = None
    signed: bool | None = None
    group: int | None = None
    ticks: int = 1
    segments: Node | None = None
    texts: Mapping[str, Node] | None = None
    catalogue: Node | None = None
    where: Node | None = None


@dataclass(frozen=True)
class RecordLayout:
    sheet: bool = True
    card: Size | None = None
    copies: int | None = None
    reminder: Node | None = None
    show: tuple[str, ...] | None = None
    starting: bool = False


@dataclass(frozen=True)
class GameLayout:
    style: Node | None
    cover: Node | None
    decks: dict[str, Node]


def game_layout(game: Ruleset) -> GameLayout:
    hints = game.layout.section(GAME_LAYOUT) if game.layout else {}
    return GameLayout(
        hints.get("style"),
        hints.get("cover"),
        hints["decks"].entries() if "decks" in hints else {},
    )


def field_layout(field: Field) -> FieldLayout:
    hints = field.layout.section(FIELD_LAYOUT) if field.layout else {}
    if "mark" in hints and not field.type.is_count:
        hints["mark"].fail("only a number that is never negative can be drawn as marks")
    form = _read_form(hints["as"], field) if "as" in hints else ""
    form = form or next((implied for key, implied in _IMPLIED.items() if key in hints), "")
    _check_fit(hints, field, form)
    return FieldLayout(
        hints["label"].prose() if "label" in hints else field.label,
        form,
        _read_width(hints["width"]) if "width" in hints else None,
        _read_count(hints["lines"], 0, MOST_LINES) if "lines" in hints else None,
        hints["section"].prose() if "section" in hints else "",
        hints["mark"].text() if "mark" in hints else "",
        _read_shown(hints["show"], field.type.inner_record) if "show" in hints else None,
        "back" in hints and hints["back"].flag(),
        column=_read_width(hints["column"]) if "column" in hints else None,
        across=_read_count(hints["across"], 1, _MOST_ACROSS) if "across" in hints else None,
        note=hints.get("note"),
        starting=hints["starting"].flag() if "starting" in hints else None,
        signed=hints["signed"].flag() if "signed" in hints else None,
        group=_read_count(hints["group"], 1, _LARGEST_GROUP) if "group" in hints else None,
        ticks=_read_ticks(hints["ticks"], field) if "ticks" in hints else 1,
        segments=hints.get("segments"),
        texts=_read_texts(hints["texts"], field) if "texts" in hints else None,
        catalogue=hints.get("catalogue"),
        where=hints.get("where"),
    )


def segments_field(record: Record, name: Node) -> Field:
    field = record.all_fields[name.choice(list(record.all_fields))]
    if not isinstance(field.type, Number):
        name.fail(f'"{field.name}" is not a number', "Name a field such as size: 4..8.")
    return field


def scale_of(field: Field) -> Scale | None:
    """The scale that it holds one word of, or a list of."""
    kind = field.type.item if isinstance(field.type, ListOf) else field.type
    return kind if isinstance(kind, Scale) else None


def record_layout(record: Record) -> RecordLayout:
    hints = record.layout.section(RECORD_LAYOUT) if record.layout else {}
    return RecordLayout(
        "sheet" not in hints or hints["sheet"].flag(),
        read_card(hints["card"]) if "card" in hints else None,
        _read_count(hints["copies"], 1, MOST_COPIES) if "copies" in hints else None,
        hints.get("reminder"),
        _read_shown(hints["show"], record) if "show" in hints else None,
        "starting" in hints and hints["starting"].flag(),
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


def _forms(field: Field) -> list[str]:
    kind = field.type
    forms = list(kind.forms)
    if "pips" in forms and _highest(field):
        forms += ["track", *["clock"] * (2 <= _highest(field) <= MOST_SEGMENTS)]
    if isinstance(kind, Flag) or scale_of(field) or kind.inner_record or _lists_text(field):
        forms.append("checklist")
    return [*forms, "hidden"]


def _lists_text(field: Field) -> bool:
    return isinstance(field.type, ListOf) and field.type.holds_text


def _highest(field: Field) -> int:
    return len(field.type.drawing(None, "pips").items)


def _read_form(node: Node, field: Field) -> str:
    if node.text() not in _forms(field):
        fix = _NEEDS.get(node.text()) or did_you_mean(node.text(), _forms(field))
        node.fail(f'"{field.name}" can\'t be drawn as "{node.text()}"', fix)
    return node.text()


def _check_fit(hints: Mapping[str, Node], field: Field, form: str) -> None:
    """A hint that would do nothing on this field is a mistake."""
    if not hints or form == "hidden":
        return
    kind, forms = field.type, _forms(field)
    is_counted = "pips" in forms and "track" in forms
    is_listed = isinstance(kind, Roster) or (isinstance(kind, ListOf) and scale_of(field))
    needs = {
        "ticks": (is_counted and form == "track", "a track of a range such as 0..40"),
        "segments": (form == "clock" and form in forms, "a clock, such as one of 0..8"),
        "texts": (scale_of(field) and form == "checklist", "a checklist of a scale's words"),
        "catalogue": (kind.inner_record and form == "checklist", "a checklist of records"),
        "where": ("catalogue" in hints, 'a checklist that has a "catalogue"'),
        "group": (is_counted and form in ("", "pips", "track"), "pips, or a number's track"),
        "across": (
            form != "table" and (is_listed or form == "checklist") and not isinstance(kind, Flag),
            "panels, or a checklist of words or records",
        ),
        "signed": (isinstance(kind, Number), "a number"),
    }
    for key, (fits, what) in needs.items():
        if key in hints and not fits:
            fail(hints[key].key_where, f'"{key}" is only for {what}', "Remove it.")
    if form == "checklist" and isinstance(kind, Record) and "catalogue" not in hints:
        fix = "Add catalogue: NAME, for the entries to choose from."
        hints["as"].fail("a checklist for one record needs a catalogue", fix)
    if "starting" in hints and hints["starting"].flag() and field.secret is True:
        hints["starting"].fail("a secret field's default can't be shown on a blank sheet")


def _read_ticks(node: Node, field: Field) -> int:
    ticks = _read_count(node, 1, len(STROKES))
    if _highest(field) % ticks:
        fix = f"End the range at a multiple of {ticks}: 0..{10 * ticks} makes ten boxes."
        node.fail(f"{_highest(field)} ticks don't fill whole boxes of {ticks}", fix)
    return ticks


def _read_texts(node: Node, field: Field) -> dict[str, Node]:
    scale, texts = scale_of(field), node.entries()
    for word in texts:
        if scale and word not in scale.words:
            raise RulewrightError(node.unknown_key(word, scale.noun, list(scale.words)))
    return texts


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
    return tuple(dict.fromkeys(item.choice(list(record.all_fields)) for item in node.items()))
