"""The cast members and catalogue entries that a reader can pick to fill in a record's numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.campaign.edition import CampaignEdition
from rulewright.figures.catalogue.entries import shown_entries
from rulewright.figures.text.labels import secret_title
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Axis, Choice
from rulewright.game.model import Ruleset
from rulewright.language.types import Field, Record
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Data, Entries
from rulewright.support import limits


class Candidate(NamedTuple):
    # The title of its campaign or catalogue.
    source: str
    name: str
    # As this edition may show them: a secret field is absent.
    values: Entries


@dataclass(frozen=True)
class Preset:
    source: str
    # No other of its picker's has the same, so it stands for it in the address.
    label: str
    # By a control's name, the place of the choice that it sets.
    choices: dict[str, int]


@dataclass(frozen=True)
class Picker:
    name: str
    label: str
    picks: list[Preset]
    # For the fields that the odds read and that have no control. Only a pick sets it.
    rest: Axis | None
    # Whether some of those have no default, so that one must be picked.
    is_required: bool
    # The name of the first control that it fills in, if it fills any.
    leads: str

    @property
    def by_source(self) -> dict[str, list[Preset]]:
        found: dict[str, list[Preset]] = {}
        for pick in self.picks:
            found.setdefault(pick.source, []).append(pick)
        return found


def candidates(
    record: Record, game: Ruleset, campaigns: Sequence[CampaignEdition], words: Words, gm: bool
) -> Iterator[Candidate]:
    for campaign in campaigns:
        source = secret_title(campaign.title, campaign.heading.secret, words)
        for member in (each for each in campaign.cast.values() if not each.retired):
            owner = member.record.name_in(member.values) or label_of(member.id)
            for path, kind, values in member.record.records_in(member.in_play):
                if not _is_a(kind, record):
                    continue
                own = kind.name_in(values) or kind.label
                name = words("figure.pair", name=owner, value=own) if path else owner
                secrecy = member.secret or member.secret_fields.at((member.id, *path))
                yield Candidate(source, secret_title(name, secrecy, words), values)
    for catalogue in game.catalogues.values():
        if _is_a(catalogue.record, record) and len(catalogue.listed) <= limits.EXPLORE_PICKS:
            for entry in shown_entries(game, catalogue, gm).values():
                if gm or not entry.is_secret:
                    name = secret_title(entry.name, entry.is_marked, words)
                    yield Candidate(catalogue.title, name, entry.values)


def _is_a(kind: Record, wanted: Record) -> bool:
    """By name, since a campaign and a block each have the game under their own values."""
    return any(each.name == wanted.name for each in kind.line)


def picker_for(
    record: Field,
    offered: Sequence[Candidate],
    axes: Sequence[Axis],
    rest: Mapping[str, Field],
    most_rests: int,
) -> Picker | None:
    """It offers those whose numbers can all be entered. `rest` has the fields with no control."""
    usual = tuple(_at(record.default, name, field.default) for name, field in rest.items())
    is_required = None in usual
    rests: dict[tuple[Data | None, ...], str] = {} if is_required else {usual: ""}
    places = {a.name: {c.value: n for n, c in enumerate(a.choices)} for a in axes}
    picks: dict[str, Preset] = {}
    for source, name, values in offered:
        given = {dotted: _at(values, dotted) for dotted in places}
        own = tuple(_whole(_at(values, dotted), field) for dotted, field in rest.items())
        choices = {d: places[d][v] for d, v in given.items() if v is not None and v in places[d]}
        if None not in own and len(choices) == len(places):
            label, count = name, 1
            while label in picks:
                label = f"{name} ({(count := count + 1)})"
            rests.setdefault(own, label)
            picks[label] = Preset(source, label, choices | {record.name: list(rests).index(own)})
    if not is_required and len(rests) > most_rests:
        rests = {usual: ""}
        picks = {label: pick for label, pick in picks.items() if not pick.choices[record.name]}
    if not picks or not (axes or rest):
        return None
    base = record.default if isinstance(record.default, Entries) else Entries()
    each = [Choice(_with(base, rest, values), label) for values, label in rests.items()]
    axis = Axis(record.name, record.label, tuple(each), record.where)
    own_axis, leads = axis if is_required or each[1:] else None, next(iter(places), "")
    return Picker(record.name, record.label, list(picks.values()), own_axis, is_required, leads)


def _at(values: Data | None, dotted: str, otherwise: Data | None = None) -> Data | None:
    """`dotted` starts with the name of the record itself."""
    for name in dotted.split(".")[1:]:
        values = values.get(name) if isinstance(values, Entries) else None
    return otherwise if values is None else values


def _whole(value: Data | None, field: Field) -> Data | None:
    """None if a record inside it has lost a secret field."""
    inside = field.type.records_in(value) if value is not None and field.type.inner_record else ()
    return value if all(kind.fields.keys() <= held.keys() for _, kind, held in inside) else None


def _with(record: Entries, fields: Mapping[str, Field], values: Sequence[Data | None]) -> Entries:
    for dotted, value in zip(fields, values, strict=True):
        path = tuple(dotted.split(".")[1:])
        for depth in range(1, len(path)):
            if path[depth - 1] not in record.at(path[: depth - 1]):
                record = record.put(path[:depth], Entries())
        record = record.put(path, value)
    return record
