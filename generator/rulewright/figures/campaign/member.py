"""A cast member's record as a page or the terminal shows it."""

import itertools
from dataclasses import dataclass, field, replace

from rulewright.campaign.secrets.knowing import SecretPaths
from rulewright.campaign.secrets.marks import Path
from rulewright.figures.sheets.field_parts import signed
from rulewright.figures.sheets.layout import field_layout
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.language.types import Field, ListOf, Record, Roster
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Entries
from rulewright.source.secrecy import Secrecy

_MOST_SYMBOLS = 40
_SHORT_TEXT = 32
_LONGEST_NAME = 120


@dataclass(frozen=True)
class MemberFact:
    label: str
    # One for each item of a list of texts. None when the reader may not know it.
    texts: tuple[str, ...] | None
    secret: Secrecy = False
    # Whether it is the rating or state that its record is mainly about.
    main: bool = False

    @property
    def long(self) -> bool:
        return sum(map(len, self.texts or ())) > _SHORT_TEXT


@dataclass(frozen=True)
class Holding:
    """A field that holds records."""

    label: str
    portraits: "list[Portrait]"
    secret: Secrecy


@dataclass(frozen=True)
class Portrait:
    path: Path
    name: str
    facts: list[MemberFact] = field(default_factory=list)
    holdings: list[Holding] = field(default_factory=list)
    # Whether it is an entry that players don't see.
    secret: Secrecy = False


def is_hidden(field: Field) -> bool:
    """Such a field is the rules' own bookkeeping, which no page shows."""
    return field_layout(field).form == "hidden"


def is_stock(record: Record) -> bool:
    """Whether a catalogue lists such things. Gear and moves are had, not known."""
    return any(each.record.name == record.name for each in record.catalogues.values())


def is_nameless(record: Record, values: Entries) -> bool:
    """Whether the reader may not know what it is called."""
    return title_field(record) not in ("", *values)


def name_of(record: Record, values: Entries, key: str) -> str:
    """What a record goes by. The id of one whose name is secret might give that away."""
    if is_nameless(record, values):
        return record.label
    return _own_name(record, values) or label_of(key) or record.label


def _own_name(record: Record, values: Entries) -> str:
    name = " ".join(values.get(title_field(record), "").split())
    return name if len(name) <= _LONGEST_NAME else ""


def main_field(record: Record) -> Field | None:
    """The scale or bounded number with the most steps, or else a number that must be given."""
    ranks = {
        field: rank
        for field in record.fields.values()
        if (rank := field.type.prominence(is_required=field.default is None)) is not None
        if not field_layout(field).mark and not is_hidden(field)
    }
    return max(ranks, key=ranks.__getitem__, default=None)


def portrait(
    record: Record, values: Entries, path: Path, secrets: SecretPaths, words: Words
) -> Portrait:
    """Leaves out what is blank: empty texts and lists, and flags that were never raised."""
    made = Portrait(path, name_of(record, values, path[-1]), secret=secrets.get(path, False))
    main = main_field(record)
    named = bool(_own_name(record, values)) and (*path, title_field(record)) not in secrets
    fields = [
        field
        for name, field in record.all_fields.items()
        if not (named and name == title_field(record)) and not is_hidden(field)
    ]
    for marked, run in itertools.groupby(fields, lambda f: _is_mark(f, values, path, secrets)):
        if marked:
            made.facts.append(_track(list(run), values, words))
            continue
        for one in run:
            place, value = (*path, one.name), values.get(one.name)
            if value is None:
                made.facts.append(MemberFact(one.label, None))
            elif inner := one.type.inner_record:
                if drawn := _held(one, inner, value, place, secrets, words):
                    made.holdings.append(Holding(one.label, drawn, secrets.get(place, False)))
            elif value not in ("", ()) and not (value is False is one.default):
                texts = _texts(one, value, words)
                made.facts.append(
                    MemberFact(one.label, texts, secrets.get(place, False), one is main)
                )
    return made


def _held(
    field: Field, record: Record, value: Entries, path: Path, secrets: SecretPaths, words: Words
) -> list[Portrait]:
    if isinstance(field.type, Roster):
        return [portrait(record, each, (*path, key), secrets, words) for key, each in value.items()]
    drawn = portrait(record, value, path, secrets, words)
    return [replace(drawn, name=_own_name(record, value), secret=False)]


def _is_mark(field: Field, values: Entries, path: Path, secrets: SecretPaths) -> bool:
    open_to_all = field.name in values and (*path, field.name) not in secrets
    return open_to_all and bool(field_layout(field).mark)


def _track(fields: list[Field], values: Entries, words: Words) -> MemberFact:
    """Neighbouring counts of marks share one track, as they do on paper."""
    counts = [(field_layout(field).mark, values[field.name]) for field in fields]
    runs = [mark * n if n <= _MOST_SYMBOLS else f"{mark} ({n})" for mark, n in counts if n]
    return MemberFact(field_layout(fields[0]).label, (" ".join(runs) or words("value.none"),))


def _texts(field: Field, value: object, words: Words) -> tuple[str, ...]:
    kind = field.type
    if isinstance(kind, ListOf) and kind.holds_text and isinstance(value, tuple):
        return tuple(shown(item, kind.item, words) for item in value)
    text = shown(value, kind, words)
    return (signed(text) if field_layout(field).signed else text,)
