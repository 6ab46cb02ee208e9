"""Boxes to tick, each with a paragraph beside it: a playbook's moves, gear and advances."""

import dataclasses
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rulewright.figures.sheets.entries import chosen_entries, find_catalogue
from rulewright.figures.sheets.field_parts import LETTER
from rulewright.figures.sheets.layout import FieldLayout, field_layout, record_layout, scale_of
from rulewright.figures.sheets.secret_tags import Tag, field_tag, tag_of
from rulewright.game.model import Rule, Ruleset
from rulewright.language.types import Field, Flag, Listing, ListOf, Record, RichText, Roster
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Data, Entries
from rulewright.source.nodes import Node

if TYPE_CHECKING:
    from rulewright.figures.sheets.panel import Panel

# A flag's description with more words than this is a paragraph, and a scale's word a sentence.
_LONGEST_REMARK = 12
_LONGEST_WORD = 5


class Paragraph(NamedTuple):
    text: str | Node
    # Whether it is a value of the type `markdown` or `text`. Otherwise the rules say it.
    field: Field | None = None
    label: str = ""
    secret: Tag = False


@dataclass
class Option:
    """One box, and what is said beside it. With nothing, it is a line to write on."""

    title: str = ""
    on: bool = False
    paragraphs: list[Paragraph] = dataclasses.field(default_factory=list)
    # The rule whose outcomes follow.
    rule: Rule | None = None
    # Of an entry, the short values, and the fields that are drawn, such as pips.
    facts: list[tuple[Field, Data]] = dataclasses.field(default_factory=list)
    panel: "Panel | None" = None
    # What its form field's name ends with.
    number: int = 0
    secret: Tag = False
    # The tags of those of its facts that are secret, by the field's name.
    secret_facts: dict[str, Tag] = dataclasses.field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.title or self.paragraphs or self.facts or self.panel)

    def lines_in(self, room: float) -> int:
        """About how many it takes."""
        texts = [text if isinstance(text, str) else text.text() for text, *_ in self.paragraphs]
        texts[:1] = [self.title + "".join(texts[:1])]
        texts += (
            [each.label + each.text for each in self.rule.outcomes.values()] if self.rule else []
        )
        lines = (line for text in texts for line in text.split("\n"))
        written = sum(max(1, math.ceil(len(line) * LETTER / room)) for line in lines)
        return written + bool(self.facts) + 2 * bool(self.panel)


def suits_a_checklist(field: Field, hints: FieldLayout, value: Data | None) -> bool:
    """Whether a field with no `as` has too much to say for a row of boxes."""
    if isinstance(field.type, Flag):
        return len(field.description.split()) > _LONGEST_REMARK
    scale = scale_of(field)
    if not scale or not isinstance(field.type, ListOf):
        return False
    held = value if isinstance(value, tuple) else ()
    has_sentences = any(len(word.split()) > _LONGEST_WORD for word in scale.words)
    is_long = not scale.fits_a_ladder and hints.lines is None
    return (has_sentences or is_long) and len(set(held)) == len(held)


def flag_option(game: Ruleset, field: Field, hints: FieldLayout, value: Data | None) -> Option:
    option = Option(hints.label, bool(value))
    rule = game.rules.get(field.name) if hints.form else None
    if rule and hints.label == label_of(field.name):
        option.title = rule.title
    return _explained(option, field.description, rule)


def word_options(
    game: Ruleset, field: Field, hints: FieldLayout, value: Data | None
) -> Iterator[Option]:
    """A word that is held twice is there twice."""
    scale, held = scale_of(field), value if isinstance(value, tuple) else (value,)
    assert scale
    for word in scale.words:
        rule = game.rules.get(word) if hints.form else None
        title = rule.title if rule else scale.printed(word)
        yield _explained(Option(title, word in held), (hints.texts or {}).get(word), rule)
        yield from (Option(title, True) for _ in range(held.count(word) - 1))


def lists_its_own(field: Field, hints: FieldLayout) -> bool:
    """Whether each box is for an item that the field holds, not for one that it might."""
    is_list = isinstance(field.type, Listing) and not scale_of(field)
    return is_list and hints.form == "checklist" and not hints.catalogue


def text_options(field: Field, value: Data | None) -> list[Option]:
    assert isinstance(field.type, ListOf)
    item = dataclasses.replace(field, type=field.type.item)
    held = value if isinstance(value, tuple) else ()
    return [Option(paragraphs=[Paragraph(str(text), item)]) for text in held]


def own_entries(record: Record, value: Data | None) -> list[tuple[str, Entries, bool]]:
    """The record's first flag says whether each is ticked, and so is not told again."""
    flag = next((n for n, each in record.fields.items() if isinstance(each.type, Flag)), "")
    held = value.values() if isinstance(value, Entries) else ()
    return [
        ("", Entries(pair for pair in each.items() if pair[0] != flag), bool(each.get(flag)))
        for each in held
    ]


def _explained(option: Option, own: str | Node | None, rule: Rule | None) -> Option:
    """Its own text, or else that of the rule of the same name."""
    text = own or (rule.text if rule else "")
    option.paragraphs, option.rule = [Paragraph(text)] if text else [], rule
    return option


def offered_entries(
    game: Ruleset, field: Field, hints: FieldLayout, *, gm: bool
) -> dict[str, Entries]:
    record = field.type.inner_record
    assert record and hints.catalogue
    game = game if gm else game.for_players
    catalogue = find_catalogue(game, hints.catalogue)
    # Each edition of a game has its own records, so they are compared by name.
    if not game.records[record.name].accepts(catalogue.record):
        message = f'"{catalogue.name}" holds "{catalogue.record.name}" records, not "{record.name}"'
        hints.catalogue.fail(message)
    return chosen_entries(game, catalogue, hints.where, gm=gm)


def ticked_entries(
    field: Field, offered: Mapping[str, Entries], value: Data | None, title: str
) -> list[tuple[str, Entries, bool]]:
    """Those on offer, as they are held if they are, and then the others that are held.

    `title` is the field that names one. Where that is secret, an id would give it away.
    """
    held: dict[str, Entries] = {}
    if isinstance(value, Entries):
        record = field.type.inner_record
        assert record
        is_unchosen = record.blank is not None and not value.get(title, True)
        held = dict(value) if isinstance(field.type, Roster) else {} if is_unchosen else {"": value}
    named = {id_: values for id_, values in held.items() if not title or title in values}
    found = []
    for id_, entry in offered.items():
        alike = (key for key, values in named.items() if _is_same(values, entry, title))
        key = id_ if id_ in named else next((key for key in alike if key not in offered), None)
        if key is None:
            found.append((id_, entry, False))
        else:
            found.append((id_, named.pop(key), True))
            del held[key]
    return found + [(id_ if id_ in named else "", values, True) for id_, values in held.items()]


def _is_same(held: Entries, entry: Entries, title: str) -> bool:
    return bool(held[title]) and held[title] == entry.get(title) if title else held == entry


def entry_option(
    game: Ruleset, record: Record, id_: str, values: Entries, title: str, hints: FieldLayout
) -> tuple[Option, tuple[str, ...]]:
    """With the names of the fields that are still to be drawn."""
    unnamed = record.label if hints.catalogue else ""
    option, drawn = Option(str(values.get(title) or label_of(id_) or unnamed)), []
    option.secret = tag_of(values) or field_tag(values, title)
    for name in hints.show or record_layout(record).show or record.all_fields:
        field, value = record.all_fields[name], values.get(name)
        own = field_layout(field)
        if name == title or value is None or own.form == "hidden":
            continue
        if own.form or own.mark or own.group or field.type.inner_record:
            drawn.append(name)
        elif isinstance(value, str) and _is_paragraph(field, value):
            label = own.label if option.paragraphs else ""
            option.paragraphs += (
                [Paragraph(value, field, label, field_tag(values, name))] if value else []
            )
        elif value or (type(value) is int and value != field.default):
            option.facts.append((field, value))
            option.secret_facts[name] = field_tag(values, name)
    if rule := game.rules.get(id_):
        option.paragraphs = option.paragraphs or [Paragraph(rule.text)] * bool(rule.text)
        option.rule = rule
    return option, tuple(drawn)


def _is_paragraph(field: Field, text: str) -> bool:
    is_long = field.type.is_name and len(text.split()) > _LONGEST_WORD
    return is_long or isinstance(field.type, RichText)
