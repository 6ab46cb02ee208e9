"""A catalogue's entries as one edition may show them."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rulewright.engine.conditions import secret_fields
from rulewright.engine.derived import as_shown
from rulewright.figures.sheets.titles import title_field
from rulewright.game.model import Ruleset
from rulewright.language.types import Catalogue, fields_within
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Entries
from rulewright.support.locations import Location

FieldPath = tuple[str, ...]


@dataclass(frozen=True)
class ShownEntry:
    # What its address is made from.
    id: str
    name: str
    # With the derived fields. In the players' edition a secret field is absent, at any depth.
    values: Entries
    where: Location
    is_secret: bool
    # The fields that are secret, whether or not this edition has them.
    secrets: frozenset[FieldPath]
    # Whether the GM's edition says by its name that it is secret, or that the name is.
    is_marked: bool


_shown = WeakKeyDictionary[Ruleset, dict[tuple[str, bool], dict[str, ShownEntry]]]()


def may_hold_secrets(game: Ruleset) -> bool:
    """Whether the GM's edition may show more of its catalogues than the players' does."""
    held = {name for each in game.catalogues.values() for name, _ in fields_within(each.record)}
    fields = (field for name in held for field in game.records[name].all_fields.values())
    return any(each.secret for each in game.catalogues.values()) or any(f.secret for f in fields)


def entry_name(catalogue: Catalogue, id_: str) -> str:
    name = catalogue.entries[id_].get(title_field(catalogue.record), "")
    return " ".join(str(name).split()) or catalogue.labels.get(id_) or label_of(id_)


def shown_entries(game: Ruleset, catalogue: Catalogue, gm: bool) -> dict[str, ShownEntry]:
    """By id. They are worked out once, however many blocks pick from them."""
    known, key = _shown.setdefault(game, {}), (catalogue.name, gm)
    if key not in known:
        ids = (id_ for id_ in catalogue.listed if gm or id_ not in catalogue.secret)
        known[key] = {id_: _shown_entry(game, catalogue, id_, gm) for id_ in ids}
    return known[key]


def _shown_entry(game: Ruleset, catalogue: Catalogue, id_: str, gm: bool) -> ShownEntry:
    record, data = catalogue.record, catalogue.entries[id_]
    values = as_shown(game, record, data, gm=gm)
    address, name = id_, entry_name(catalogue, id_)
    if title_field(record) not in ("", *values):
        # Its name is secret, and its id may have been made from that.
        address, name = str(catalogue.listed.index(id_) + 1), record.label
    secrets = frozenset(
        (*path, field)
        for path, inner, held in record.records_in(data)
        for field in secret_fields(game, inner, held)
    )
    is_secret = catalogue.is_secret or id_ in catalogue.secret
    is_marked = gm and (is_secret or (title_field(record),) in secrets)
    return ShownEntry(address, name, values, catalogue.places[id_], is_secret, secrets, is_marked)
