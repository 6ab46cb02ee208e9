"""Which entries a catalogue block shows, in what order and under what headings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from rulewright.figures.block_keys import Keys, names_in
from rulewright.figures.catalogue.entries import ShownEntry, entry_name, shown_entries
from rulewright.figures.catalogue.fields import (
    Order,
    ShownField,
    is_empty,
    laid_out,
    order_of,
    shown_field,
    text_order,
)
from rulewright.figures.sheets.entries import passing
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.language import types
from rulewright.language.types import Catalogue, Field, Record
from rulewright.language.values import Entries
from rulewright.source.nodes import Node
from rulewright.support.problems import did_you_mean, fail

_INTO_A_SECRET = "Move this block into a secret, or onto a secret page."
_DOWNWARDS = ("-", "−", "–")


@dataclass(frozen=True)
class EntryGroup:
    # Empty where the entries are not grouped.
    heading: str
    entries: list[ShownEntry]


@dataclass(frozen=True)
class Selection:
    catalogue: Catalogue
    # The values of all that the edition has, so that an entry looks the same in any selection.
    whole: list[Entries]
    entries: list[ShownEntry]
    # One with a list in the field that they are grouped by is in a group for each item.
    groups: list[EntryGroup]
    # Those that some entry has in this edition, but for the one that names it.
    fields: list[ShownField]
    name_field: str
    name_label: str
    grouped_by: ShownField | None
    # The field that they are sorted by first, and whether that is downwards.
    sorted_by: tuple[str, bool] | None

    @property
    def is_grouped(self) -> bool:
        return bool(self.groups[0].heading)

    def in_pieces(self, most: int) -> list[list[EntryGroup]]:
        """The groups, with a heading repeated where a piece of that many entries cuts one."""
        rows = [(group.heading, entry) for group in self.groups for entry in group.entries]
        return [
            [
                EntryGroup(heading, [entry for _, entry in own])
                for heading, own in groupby(rows[start : start + most], itemgetter(0))
            ]
            for start in range(0, len(rows), most)
        ]


def select(game: Ruleset, keys: Keys, gm: bool, words: Words) -> Selection:
    catalogue = _find_catalogue(game, keys["name"], gm)
    record = catalogue.record
    by_id = whole = shown_entries(game, catalogue, gm)
    if "entry" in keys:
        ids = [_find_entry(catalogue, node, whole) for node in names_in(keys, "entry")]
        by_id = {id_: whole[id_] for id_ in ids}
    if "where" in keys:
        passed = passing(game, record, {n: each.values for n, each in by_id.items()}, keys["where"])
        by_id = {id_: by_id[id_] for id_ in passed}
    entries = list(by_id.values())
    values = [entry.values for entry in whole.values()]

    sorts = [_read_sort(record, node) for node in names_in(keys, "sort")]
    for field, is_downwards in reversed(sorts):
        entries = _sorted(entries, field, is_downwards, words)
    by, groups = None, [EntryGroup("", entries)]
    if "group" in keys:
        by = shown_field(_field_named(record, keys["group"], keys["group"].text()), values, words)
        groups = _grouped(entries, by, (by.field, True) in sorts, keys["group"])

    named = [_field_named(record, node, node.text()) for node in names_in(keys, "fields")]
    title = record.all_fields.get(title_field(record))
    fields = [
        shown_field(field, values, words)
        for field in dict.fromkeys(named or laid_out(record))
        if field is not title and any(field.name in each for each in values)
    ]
    name_label = shown_field(title, [], words).label if title else record.label
    first = (sorts[0][0].name, sorts[0][1]) if sorts else None
    return Selection(
        catalogue, values, entries, groups, fields, title_field(record), name_label, by, first
    )


def _find_catalogue(game: Ruleset, node: Node, gm: bool) -> Catalogue:
    if (name := node.text()) not in game.catalogues:
        known = [own for own, each in game.catalogues.items() if gm or not each.is_secret]
        node.fail(f'there is no catalogue called "{name}"', did_you_mean(name, known))
    if game.catalogues[name].is_secret and not gm:
        node.fail(f'"{name}" is a secret catalogue, and this block is public', _INTO_A_SECRET)
    return game.catalogues[name]


def _find_entry(catalogue: Catalogue, node: Node, shown: dict[str, ShownEntry]) -> str:
    """By its id, or else by its name."""
    id_ = written = node.text().strip()
    if id_ not in catalogue.entries:
        fits = (
            n
            for n in catalogue.entries
            if text_order(entry_name(catalogue, n)) == text_order(written)
        )
        id_ = next(fits, "")
    if id_ not in catalogue.entries:
        known = [own for own, entry in shown.items() if entry.id == own]
        node.fail(
            f'"{written}" is not an entry of "{catalogue.name}"', did_you_mean(written, known)
        )
    if id_ not in shown:
        node.fail(f'"{written}" is a secret entry, and this block is public', _INTO_A_SECRET)
    return id_


def _field_named(record: Record, node: Node, name: str) -> Field:
    if name not in record.all_fields:
        fix = did_you_mean(name, record.all_fields)
        if "," in name:
            fix = f"Put several in brackets: [{node.text()}]."
        node.fail(f'"{name}" is not a field of "{record.name}"', fix)
    return record.all_fields[name]


def _read_sort(record: Record, node: Node) -> tuple[Field, bool]:
    written = node.text().strip()
    is_downwards = written.startswith(_DOWNWARDS)
    return _field_named(record, node, written[is_downwards:].strip()), is_downwards


def _sorted(
    entries: Sequence[ShownEntry], field: Field, is_downwards: bool, words: Words
) -> list[ShownEntry]:
    """An empty value goes last. So does a secret one, whose place would else tell of it."""
    full = [entry for entry in entries if not is_empty(entry.values.get(field.name))]
    full.sort(
        key=lambda entry: order_of(entry.values[field.name], field.type, words),
        reverse=is_downwards,
    )
    return full + [entry for entry in entries if is_empty(entry.values.get(field.name))]


def _grouped(
    entries: list[ShownEntry], by: ShownField, is_downwards: bool, node: Node
) -> list[EntryGroup]:
    if by.is_markdown or by.type.inner_record:
        fix = "Group by a word, a number, a flag or a list of those."
        fail(node.where, f'entries can\'t be grouped by "{by.name}"', fix)
    groups: dict[Order, EntryGroup] = {}
    others = EntryGroup(by.words("catalogue.others"), [])
    for entry in entries:
        parts = dict(by.parts(entry.values.get(by.name, "")))
        if not parts or entry.values[by.name] is False:
            others.entries.append(entry)
            continue
        for order, text in parts.items():
            groups.setdefault(order, EntryGroup(_heading(by, text), [])).entries.append(entry)
    if not groups:
        return [EntryGroup("", entries)]
    ordered = [groups[order] for order in sorted(groups, reverse=is_downwards)]
    return ordered + [others] * bool(others.entries)


def _heading(by: ShownField, text: str) -> str:
    if isinstance(by.type, types.Flag):
        return by.label
    return (
        by.words("catalogue.group", name=by.label, value=text)
        if by.is_numeric
        else text[:1].upper() + text[1:]
    )
