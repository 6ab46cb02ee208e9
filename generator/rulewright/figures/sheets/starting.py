"""The defaults that a blank sheet shows, such as a playbook's starting dots."""

from rulewright.campaign.secrets.marks import Marks, without
from rulewright.engine.derived import as_shown
from rulewright.figures.sheets.checklist import lists_its_own
from rulewright.figures.sheets.entries import is_secret_entry
from rulewright.figures.sheets.layout import field_layout, record_layout
from rulewright.game.model import Ruleset
from rulewright.language.types import Field, Record
from rulewright.language.values import Data, Entries


def starting_values(record: Record, game: Ruleset) -> dict[str, Data]:
    """A blank sheet is handed to players, so even in the GM's edition it starts with no secret."""
    found: dict[str, Data] = {}
    game, shows_all = game.for_players, record_layout(record).starting
    for name, field in record.fields.items():
        value, hints, kind = _public_default(field), field_layout(field), field.type
        if (asked := hints.starting) is None:
            is_wanted = shows_all or lists_its_own(field, hints)
            asked = is_wanted and value not in (0, kind.blank)
        if not asked or value is None or field.secret:
            continue
        if inner := kind.inner_record:
            assert isinstance(value, Entries)
            held = Entries(
                (id_, as_shown(game, inner, entry, gm=False))
                for id_, entry in ({"": value} if kind is inner else value).items()
                if not is_secret_entry(game, inner, id_, entry)
            )
            if not held:
                continue
            value = held[""] if kind is inner else held
        found[name] = value
    return found


def _public_default(field: Field) -> Data | None:
    """A copy of a secret entry is secret at any depth, even under another name."""
    if not (field.default_node and field.type.inner_record and field.default):
        return field.default
    marks = Marks(wary=False)
    marks.taken_from(field.default_node, field.type, (field.name,), marks.said)
    return without(Entries({field.name: field.default}), marks.said).get(field.name)
