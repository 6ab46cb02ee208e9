"""An entry as a stat block: what kind of thing it is, its numbers, its facts and its prose."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.figures.catalogue.entries import FieldPath, ShownEntry
from rulewright.figures.catalogue.fields import ShownField, is_empty, laid_out, shown_field
from rulewright.figures.catalogue.selection import Selection
from rulewright.figures.sheets.titles import title_field, title_of
from rulewright.language import types
from rulewright.language.types import Record
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Entries

# Neighbouring numbers stand side by side in boxes if there are this many.
_FEWEST_BOXES = 3
_MOST_BOXES = 6
# On a phone, unless no label has a word longer than this.
_MOST_NARROW_BOXES = 4
_SHORT_LABEL = 5
# A text of this name is the entry's own description, which needs no label.
_UNLABELLED = ("description", "desc", "text", "body", "about", "notes")
# Prose that has paragraphs or leads of its own takes its label as a heading.
_HAS_PARTS = re.compile(r"\A\s*(?:[*_]{2}|[-*+>#|]\s|\d+[.)]\s)|\S\s*\n\s*\n\s*\S")
# A block of more lines, about a third of a small page, may run on rather than leave a hole.
_LINES_KEPT_WHOLE = 13
_LINE = 70


@dataclass(frozen=True)
class Stat:
    label: str
    text: str = ""
    # Only in the GM's edition.
    is_secret: bool = False
    # For a box, its share of the row, and that on a phone.
    share: float = 0
    narrow_share: float = 0


@dataclass(frozen=True)
class StatPart:
    """A "heading" starts a section, and a "label" stands over one field.

    An "item" is one of a list of records, such as an attack: its name, and then its fields.
    """

    kind: Literal["heading", "label", "boxes", "line", "prose", "item"]
    stats: list[Stat]

    @property
    def lines(self) -> int:
        """About how many it takes in a book."""
        if self.kind == "boxes":
            return 2 * math.ceil(round(sum(stat.share for stat in self.stats), 2))
        text = " ".join(f"{stat.label} {stat.text}" for stat in self.stats)
        return sum(math.ceil(len(line) / _LINE) for line in text.splitlines())


@dataclass(frozen=True)
class StatBlock:
    # The words under its name, such as its size.
    kinds: list[Stat]
    parts: list[StatPart]

    @property
    def is_long(self) -> bool:
        return 1 + bool(self.kinds) + sum(part.lines for part in self.parts) > _LINES_KEPT_WHOLE


class StatBlocks:
    """Lays out the entries of one selection, so that all of them are alike."""

    def __init__(self, selection: Selection) -> None:
        self._entries = selection.whole
        self._kinds = list(_kind_fields(selection.fields))
        self._rest = [each for each in selection.fields if each not in self._kinds]
        self._with_parts = {
            field.name
            for field in self._rest
            if any(_HAS_PARTS.search(str(each.get(field.name, ""))) for each in self._entries)
        }
        self._inner: dict[tuple[Record, str], list[ShownField]] = {}

    def of(self, entry: ShownEntry) -> StatBlock:
        kinds = [self._stat(field, entry.values, (), entry) for field in self._kinds]
        parts = list(self._parts(self._rest, entry.values, (), entry))
        # A section with nothing in it goes, with its heading.
        after = [*(part.kind for part in parts[1:]), "heading"]
        pairs = zip(parts, after, strict=False)
        kept = [part for part, then in pairs if not part.kind == then == "heading"]
        return StatBlock([stat for stat in kinds if stat], list(_short_lines_joined(kept)))

    def _parts(
        self, fields: Sequence[ShownField], values: Entries, path: FieldPath, entry: ShownEntry
    ) -> Iterator[StatPart]:
        # After one field with its label over it, another's would seem to be part of that one.
        is_headed = False
        for run in _runs(fields):
            first = run[0]
            is_headed &= not first.hints.section
            if first.hints.section:
                yield StatPart("heading", [Stat(first.hints.section)])
            if first.type.inner_record:
                is_headed |= isinstance(first.type, types.Roster) and bool(values.get(first.name))
                yield from self._records(first, values, path, entry)
                continue
            stats = [(field, self._stat(field, values, path, entry)) for field in run]
            shown = [(field, stat) for field, stat in stats if stat]
            if not shown:
                continue
            if _in_boxes(run):
                yield StatPart("boxes", _boxes(shown))
            elif _is_prose(*shown[0]):
                parts = _prose(*shown[0], is_headed or first.name in self._with_parts)
                is_headed |= len(parts) > 1
                yield from parts
            else:
                yield StatPart("line", [stat for _, stat in shown])

    def _stat(
        self, field: ShownField, values: Entries, path: FieldPath, entry: ShownEntry
    ) -> Stat | None:
        value = values.get(field.name, "")
        if is_empty(value) or value is False:
            return None
        is_secret = (*path, field.name) in entry.secrets
        text, is_kind = field.text(value), any(field is each for each in self._kinds)
        if is_kind and value is True:
            text = field.label
        elif is_kind and _needs_its_label(field):
            text = field.words("figure.pair", name=field.label, value=text)
        return Stat(field.label, text, is_secret)

    def _records(
        self, field: ShownField, values: Entries, path: FieldPath, entry: ShownEntry
    ) -> Iterator[StatPart]:
        record, held = field.type.inner_record, values.get(field.name)
        if not (record and held):
            return
        path = (*path, field.name)
        inner, is_list = self._fields_of(record, field), field.type is not record
        is_secret = path in entry.secrets
        if is_secret or not (field.hints.section or (not is_list and _in_boxes(inner))):
            yield StatPart("label", [Stat(field.label, is_secret=is_secret)])
        if not is_list:
            yield from self._parts(inner, held, path, entry)
            return
        for id_, own in held.items():
            title = title_field(record)
            name = title_of(record, own) or (label_of(id_) if title in own or not title else "")
            rest = (each for each in inner if each.name != title)
            stats = [(each, self._stat(each, own, (*path, id_), entry)) for each in rest]
            told = (replace(s, label="") if _is_prose(f, s) else s for f, s in stats if s)
            yield StatPart("item", [Stat(name), *told])

    def _fields_of(self, record: Record, holder: ShownField) -> list[ShownField]:
        if (key := (record, holder.name)) not in self._inner:
            held = [each[holder.name] for each in self._entries if holder.name in each]
            if holder.type is not record:
                held = [one for each in held for one in each.values()]
            fields = laid_out(record, holder.hints.show)
            self._inner[key] = [shown_field(field, held, holder.words) for field in fields]
        return self._inner[key]


def _short_lines_joined(parts: list[StatPart]) -> Iterator[StatPart]:
    def is_short(part: StatPart) -> bool:
        return part.kind == "line" and all(len(s.label + s.text) <= _LINE // 2 for s in part.stats)

    for are_short, run in itertools.groupby(parts, is_short):
        if are_short:
            yield StatPart("line", [stat for part in run for stat in part.stats])
        else:
            yield from run


def _kind_fields(fields: Sequence[ShownField]) -> Iterator[ShownField]:
    """The flags, and the scales and unlabelled texts that come first, unless a layout says."""
    is_leading = True
    for field in fields:
        if field.hints.section:
            return
        is_flag, is_word = isinstance(field.type, types.Flag), isinstance(field.type, types.Scale)
        is_leading &= is_flag or is_word or (field.type.is_name and not field.hints.label)
        if (is_flag or is_leading) and not (field.hints.form or field.hints.width):
            yield field


def _needs_its_label(field: ShownField) -> bool:
    """Large is plainly a size, but nothing says that the element Fire is a weakness."""
    if not (isinstance(field.type, types.Scale) and field.hints.label):
        return False
    scale, label = label_of(field.type.name).casefold(), field.label.casefold()
    return not (scale in label or label in scale)


def _runs(fields: Sequence[ShownField]) -> Iterator[list[ShownField]]:
    """Neighbours that may share a row of boxes, and each other field alone."""
    sections = itertools.accumulate(bool(field.hints.section) for field in fields)

    def kind(pair: tuple[ShownField, int]) -> object:
        field, section = pair
        return (section, bool(field.hints.width)) if _fits_a_box(field) else field.name

    for _, run in itertools.groupby(zip(fields, sections, strict=True), kind):
        yield [field for field, _ in run]


def _fits_a_box(field: ShownField) -> bool:
    hints = field.hints
    if field.is_markdown or field.type.inner_record or hints.width == 1:
        return False
    return field.is_numeric or hints.form == "box" or bool(hints.width)


def _in_boxes(run: Sequence[ShownField]) -> bool:
    is_asked = any(field.hints.form == "box" or field.hints.width for field in run)
    return all(map(_fits_a_box, run)) and (is_asked or len(run) >= _FEWEST_BOXES)


def _is_prose(field: ShownField, stat: Stat) -> bool:
    is_long_text = field.type.is_name and (field.name in _UNLABELLED or "\n" in stat.text.strip())
    return field.is_markdown or is_long_text or not field.hints.label


def _prose(field: ShownField, stat: Stat, is_headed: bool) -> list[StatPart]:
    """Its label runs into it, or stands over it, or is left to its section's heading."""
    is_headed, section = is_headed or bool(_HAS_PARTS.search(stat.text)), field.hints.section
    is_plain = field.name in _UNLABELLED and field.label == label_of(field.name)
    has_section = section and (is_headed or section.casefold() == field.label.casefold())
    bare = StatPart("prose", [replace(stat, label="")])
    if not stat.is_secret and (is_plain or has_section or not field.hints.label):
        return [bare]
    return (
        [StatPart("label", [replace(stat, text="")]), bare]
        if is_headed
        else [StatPart("prose", [stat])]
    )


def _boxes(stats: Sequence[tuple[ShownField, Stat]]) -> list[Stat]:
    """In rows that are as even as can be."""

    def share(most: int) -> float:
        return 1 / math.ceil(len(stats) / math.ceil(len(stats) / most))

    longest = max((len(word) for _, stat in stats for word in stat.label.split()), default=0)
    narrow = share(_MOST_BOXES if longest <= _SHORT_LABEL else _MOST_NARROW_BOXES)
    return [
        replace(
            stat,
            share=field.hints.width or share(_MOST_BOXES),
            narrow_share=field.hints.width or narrow,
        )
        for field, stat in stats
    ]
