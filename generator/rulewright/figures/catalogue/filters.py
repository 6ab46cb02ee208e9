"""The menus by which a reader narrows a catalogue, such as to one size or one level."""

from dataclasses import dataclass

from rulewright.figures.catalogue.fields import Order, ShownField
from rulewright.figures.catalogue.selection import Selection
from rulewright.language import types

# With fewer entries than this, the eye is quicker.
_FEWEST_ENTRIES = 8
_MOST_MENUS = 4
_MOST_OPTIONS = 40
_LONGEST_OPTION = 30


@dataclass(frozen=True)
class FilterMenu:
    label: str
    # The text of each option, by its code.
    options: dict[str, str]


@dataclass(frozen=True)
class Filters:
    menus: list[FilterMenu]
    # By the entry's id, the codes of the options that it comes under.
    codes: dict[str, list[str]]


def filters_for(selection: Selection, fields: list[ShownField]) -> Filters | None:
    """A field gets a menu if its values are few and shared. Those that say what kind come first."""
    entries = selection.entries
    if len(entries) < _FEWEST_ENTRIES:
        return None
    by, (sorted_by, _) = selection.grouped_by, selection.sorted_by or ("", False)
    wanted = [
        each for each in fields if _sorts_into_kinds(each) and (not by or each.name != by.name)
    ]
    wanted.sort(key=lambda each: each.is_numeric and each.name != sorted_by)
    made = Filters([], {entry.id: [] for entry in entries})
    for field in [by, *wanted] if by else wanted:
        parts = {entry.id: field.parts(entry.values.get(field.name, "")) for entry in entries}
        texts: dict[Order, str] = dict(part for own in parts.values() for part in own)
        is_few = 2 <= len(texts) <= min(_MOST_OPTIONS, len(entries) // 2)
        if not is_few or max(map(len, texts.values())) > _LONGEST_OPTION:
            continue
        codes = {order: f"{len(made.menus)}-{n}" for n, order in enumerate(sorted(texts))}
        made.menus.append(FilterMenu(field.label, {code: texts[o] for o, code in codes.items()}))
        for id_, own in parts.items():
            made.codes[id_] += [codes[order] for order, _ in own]
        if len(made.menus) == _MOST_MENUS:
            break
    return made


def _sorts_into_kinds(field: ShownField) -> bool:
    return not (
        field.is_markdown or field.type.inner_record or isinstance(field.type, types.DiceText)
    )
