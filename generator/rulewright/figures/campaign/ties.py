"""Who holds what toward whom: the entries of the cast's lists of records, as arrows."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.campaign.edition import CampaignEdition, Member
from rulewright.campaign.secrets.marks import Path
from rulewright.figures.campaign.member import (
    is_hidden,
    is_nameless,
    main_field,
    name_of,
)
from rulewright.figures.sheets.sheet import title_field
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.language.types import Record, Roster
from rulewright.language.values import Entries
from rulewright.source.secrecy import Secrecy

_LONGEST_REMARK = 60


@dataclass(frozen=True)
class Party:
    """A cast member or, with no `slug`, someone whom only a member's list names."""

    name: str
    slug: str = ""
    secret: Secrecy = False


@dataclass(frozen=True)
class Tie:
    holder: Party
    target: Party
    # The label of its record, such as "Contract".
    kind: str
    # Its rating or state in words, and that field's label; empty if it has none.
    value: str = ""
    measure: str = ""
    # How far up its range the value is, from 0 to 1.
    weight: float | None = None
    # The first of its other texts, if that is short.
    remark: str = ""
    # Whether it is missing from the players' map.
    secret: Secrecy = False
    path: Path = ()


def parties(edition: CampaignEdition) -> dict[str, Party]:
    return {
        member.id: Party(
            name_of(member.record, member.values, member.id), member.slug, member.secret
        )
        for member in edition.cast.values()
    }


def ties(edition: CampaignEdition, words: Words) -> list[Tie]:
    """An entry points at the member with its name or else its id, or at an outsider."""
    members = parties(edition)
    by_name = {party.name.casefold(): party for party in reversed(members.values())}
    cast_names = set(by_name)
    # Gear and moves are had, not known, so they are no outsiders.
    stock = {each.record.name for each in edition.game.catalogues.values()}
    found = []
    for member in edition.cast.values():
        for record, path, entry in _entries(member):
            name = name_of(record, entry, path[-1])
            namesake = members.get(path[-1])
            if namesake and namesake.name.casefold() == name.casefold():
                target = namesake
            elif record.name in stock and not (namesake or name.casefold() in cast_names):
                continue
            else:
                target = by_name.get(name.casefold()) or namesake or Party(name)
                by_name.setdefault(target.name.casefold(), target)
            secret = member.secret_fields.at((*path, title_field(record))) or member.secret
            about = *_strength(record, entry, words), _remark(record, entry)
            found.append(Tie(members[member.id], target, record.label, *about, secret, path))
    return found


def _entries(member: Member) -> Iterator[tuple[Record, Path, Entries]]:
    """Not those whose name is secret: their id would show where they point."""
    for name, field in member.record.fields.items():
        if isinstance(field.type, Roster) and not is_hidden(field):
            for key, entry in member.values.get(name, {}).items():
                if not is_nameless(field.type.record, entry):
                    yield field.type.record, (member.id, name, key), entry


def _strength(record: Record, entry: Entries, words: Words) -> tuple[str, str, float | None]:
    field = main_field(record)
    if field is None or field.name not in entry:
        return "", "", None
    kind, value = field.type, entry[field.name]
    return shown(value, kind, words), field.label, kind.strength(value)


def _remark(record: Record, entry: Entries) -> str:
    texts = (
        entry.get(name, "")
        for name, field in record.fields.items()
        if field.type.is_name and name != title_field(record)
        if not field.secret and not is_hidden(field)
    )
    text = " ".join(next(texts, "").split())
    return text if len(text) <= _LONGEST_REMARK else ""
