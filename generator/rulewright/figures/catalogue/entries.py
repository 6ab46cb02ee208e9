"""A catalogue's entries as one edition may show them."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rulewright.engine.conditions import secret_fields
from rulewright.engine.derived import with_derived
from rulewright.figures.sheets.sheet import title_field
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.language.types import Catalogue, Record, Roster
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


_shown = WeakKeyDictionary[Ruleset, dict[tuple[str, bool, Words], dict[str, ShownEntry]]]()


def entry_name(catalogue: Catalogue, id_: str) -> str:
    name = catalogue.entries[id_].get(title_field(catalogue.record), "")
    return " ".join(str(name).split()) or label_of(id_)


def shown_entries(
    game: Ruleset, catalogue: Catalogue, gm: bool, words: Words
) -> dict[str, ShownEntry]:
    """By id. They are worked out once, however many blocks pick from them."""
    known, key = _shown.setdefault(game, {}), (catalogue.name, gm, words)
    if key not in known:
        ids = (id_ for id_ in catalogue.listed if gm or id_ not in catalogue.secret)
        known[key] = {id_: _shown_entry(game, catalogue, id_, gm, words) for id_ in ids}
    return known[key]


def _shown_entry(
    game: Ruleset, catalogue: Catalogue, id_: str, gm: bool, words: Words
) -> ShownEntry:
    secrets: set[FieldPath] = set()

    def seen(record: Record, data: Entries, path: FieldPath) -> Entries:
        hidden = secret_fields(game, record, data)
        secrets.update((*path, name) for name in hidden)
        values = Entries()
        for name, value in with_derived(game, record, data).items():
            if name in hidden and not gm:
                continue
            kind = record.all_fields[name].type
            if isinstance(kind, Roster):
                held = value.items()
                value = Entries((n, seen(kind.record, each, (*path, name, n))) for n, each in held)
            elif isinstance(kind, Record):
                value = seen(kind, value, (*path, name))
            values[name] = value
        return values

    values = seen(catalogue.record, catalogue.entries[id_], ())
    address, name = id_, entry_name(catalogue, id_)
    if (title_field(catalogue.record),) in secrets and not gm:
        # Its id may have been made from its name.
        address, name = str(catalogue.listed.index(id_) + 1), words("print.face_down")
    is_secret = catalogue.is_secret or id_ in catalogue.secret
    return ShownEntry(address, name, values, catalogue.places[id_], is_secret, frozenset(secrets))
