"""How a field of an entry reads, and how its values are put in order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulewright.figures.sheets.layout import FieldLayout, field_layout, record_layout
from rulewright.figures.text.alphabets import filed_as
from rulewright.figures.text.labels import shown
from rulewright.figures.text.numbers import grouped
from rulewright.figures.text.words import Words
from rulewright.language import types
from rulewright.language.notation import read_roll
from rulewright.language.types import Field, Record, Type
from rulewright.language.values import Data, Entries, Numeric, WrittenFraction

# Numbers, each with the letters that follow it.
Order = tuple[tuple[Numeric, str], ...]

_MOST_MARKS = 30
_LETTERS_LAST = 10**40


@dataclass(frozen=True)
class ShownField:
    field: Field
    hints: FieldLayout
    # Whether its numbers are modifiers, such as +2.
    is_signed: bool
    words: Words

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def type(self) -> Type:
        return self.field.type

    @property
    def label(self) -> str:
        return self.hints.label or self.field.label

    @property
    def is_markdown(self) -> bool:
        return isinstance(self.type, types.RichText)

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.type, types.Number | types.DiceText)

    def text(self, value: Data) -> str:
        """Empty if there is nothing to say."""
        kind = self.type
        if is_empty(value):
            return ""
        if isinstance(value, int) and self.hints.mark and value <= _MOST_MARKS:
            return self.hints.mark * value or "0"
        if self.hints.form in ("pips", "clock") and isinstance(value, int):
            return "".join("●" if item[1] else "○" for item in kind.drawing(value, "pips").items)
        return self.plain(value)

    def plain(self, value: Data) -> str:
        if isinstance(value, int | Fraction) and not isinstance(value, bool | WrittenFraction):
            return grouped(value, self.words, self.is_signed)
        return shown(value, self.field.type, self.words)

    def parts(self, value: Data) -> list[tuple[Order, str]]:
        """What an entry can be filed under: its value, or each item of a list."""
        if isinstance(self.type, types.ListOf) and isinstance(value, tuple):
            item = self.type.item
            return [
                (order_of(each, item, self.words), shown(each, item, self.words)) for each in value
            ]
        return (
            [] if is_empty(value) else [(order_of(value, self.type, self.words), self.plain(value))]
        )


def is_empty(value: Data | None) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, tuple | Entries) and not value)


def shown_field(field: Field, among: Sequence[Entries], words: Words) -> ShownField:
    """A number that can be below zero is taken for a modifier, unless its layout says."""
    hints, kind = field_layout(field), field.type
    if (is_signed := said_signed(field)) is None:
        values = [kind.low if isinstance(kind, types.Number) else None]
        values += [each.get(field.name) for each in among]
        is_signed = any(isinstance(value, int | Fraction) and value < 0 for value in values)
    return ShownField(field, hints, is_signed, words)


def said_signed(field: Field) -> bool | None:
    """None where its layout doesn't say."""
    node = field.layout.entries().get("signed") if field.layout else None
    return node.flag() if node else None


def laid_out(record: Record, show: Sequence[str] | None = None) -> list[Field]:
    """The fields that the record's layout shows, in its order."""
    fields = (record.all_fields[n] for n in show or record_layout(record).show or record.all_fields)
    return [field for field in fields if field_layout(field).form != "hidden"]


def order_of(value: Data, kind: Type, words: Words) -> Order:
    if isinstance(kind, types.Scale):
        return ((kind.level(value), ""),)
    if isinstance(kind, types.DiceText):
        return ((read_roll(str(value)).mean, ""),)
    if isinstance(value, int | Fraction):
        return ((value, ""),)
    if isinstance(value, tuple) and isinstance(kind, types.ListOf):
        return tuple(step for item in value for step in order_of(item, kind.item, words))
    return ((len(value), ""),) if isinstance(value, Entries) else text_order(str(value), words)


def text_order(text: str, words: Words | None = None) -> Order:
    """As in an index: in any case, by the language's alphabet, and with "5 gp" before "10 gp"."""
    thousands = re.escape(filed_as(words("number.thousands"))) if words else ","
    filed = filed_as(text, words.language if words else "en")
    bare = re.sub(rf"(?<=\d)(?:,|{thousands})(?=\d{{3}})|^[\W_]+", "", filed)
    pairs = re.findall(r"(?=.)([0-9]{0,30})([^0-9]*)", bare)
    return tuple((int(digits) if digits else _LETTERS_LAST, rest) for digits, rest in pairs)
