"""Who holds what toward whom: the entries of the cast's lists of records, as arrows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright.campaign.edition import CampaignEdition, Member
from rulewright.campaign.secrets.marks import Path
from rulewright.figures.campaign.member import (
    is_hidden,
    is_nameless,
    is_stock,
    main_field,
    name_of,
)
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.language.types import Record, Roster
from rulewright.language.values import Entries
from rulewright.source.secrecy import Secrecy

_LONGEST_REMARK = 60
_WORD = re.compile(r"[^\W_]+")
_SHORT = re.compile("[a-z0-9]{1,2}")


@dataclass(frozen=True)
class Party:
    """A cast member or, with no `slug`, someone whom only a member's list names."""

    name: str
    slug: str = ""
    secret: Secrecy = False
    retired: bool = False

    def aside(self, words: Words) -> str:
        """What a drawing writes beside the name."""
        marks = {"campaign.secret": self.secret, "cast.retired": self.retired}
        return words.listed(words(phrase) for phrase, holds in marks.items() if holds)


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
    # Whether its rating or state is more secret than the tie.
    secret_value: Secrecy = False
    # Whether it is out of play, or its holder is.
    retired: bool = False

    @property
    def is_marked(self) -> bool:
        return bool(self.secret or self.secret_value)


def parties(edition: CampaignEdition) -> dict[str, Party]:
    return {
        member.id: Party(
            name_of(member.record, member.values, member.id),
            member.slug,
            member.secret or member.secret_fields.at((member.id, title_field(member.record))),
            member.retired,
        )
        for member in edition.cast.values()
    }


def ties(edition: CampaignEdition, words: Words) -> list[Tie]:
    """Each entry with the member whom it is toward, or else an outsider of its name."""
    members, toward = parties(edition), edition.toward
    by_name = {party.name.casefold(): name for name, party in reversed(members.items())}
    outsiders: dict[str, Party] = {}
    found = []
    for member in edition.cast.values():
        for record, path, entry in _entries(member):
            name = name_of(record, entry, path[-1])
            whom = toward.get(path, _member_meant(edition, path[-1], name, by_name))
            if not whom and is_stock(record):
                continue
            target = members[whom] if whom else outsiders.setdefault(name.casefold(), Party(name))
            marks, main = member.secret_fields, main_field(record)
            secret = marks.at((*path, title_field(record))) or member.secret
            of_value = marks.at((*path, main.name)) if main else False
            found.append(
                Tie(
                    members[member.id],
                    target,
                    record.label,
                    *_strength(record, entry, words),
                    _remark(record, entry, {place[-1] for place in marks if place[:-1] == path}),
                    secret,
                    path,
                    secret_value=of_value != secret and of_value,
                    retired=member.retired or path in member.retired_entries,
                )
            )
    return _with_secret_outsiders(found)


def _member_meant(edition: CampaignEdition, key: str, name: str, by_name: dict[str, str]) -> str:
    """The one with the entry's name, or else with its id, unless the name only mentions them."""
    namesake = edition.cast.get(key)
    if namesake is None:
        return by_name.get(name.casefold(), "")
    states = filter(None, (namesake.values, edition.start.get(key)))
    now, *earlier = (name_of(namesake.record, values, key).casefold() for values in states)
    if name.casefold() != now and name.casefold() in by_name:
        return by_name[name.casefold()]
    return "" if _only_mentions(name.casefold(), " ".join([key.casefold(), now, *earlier])) else key


def _only_mentions(name: str, theirs: str) -> bool:
    """As "Ren's mother" does Ren Okafor. "Ren" is him, and "My pilot" may be."""
    own, known = (set(_WORD.findall(text)) for text in (name, theirs))
    # Some scripts have short names, and no spaces to end them.
    inside = any(word in name for word in known if word in own or not _SHORT.fullmatch(word))
    return inside and not own <= known


def _with_secret_outsiders(found: list[Tie]) -> list[Tie]:
    """The very name of an outsider is secret if only secret ties lead to them."""
    marks: dict[Party, set[Secrecy]] = {}
    for tie in found:
        marks.setdefault(tie.target, set()).add(tie.secret)
    hidden = {
        party: replace(party, secret=len(own) > 1 or next(iter(own)))
        for party, own in marks.items()
        if not party.slug and all(own)
    }
    return [replace(tie, target=hidden.get(tie.target, tie.target)) for tie in found]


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


def _remark(record: Record, entry: Entries, secret: set[str]) -> str:
    texts = (
        entry.get(name, "")
        for name, field in record.fields.items()
        if field.type.is_name and name != title_field(record)
        if not (field.secret or name in secret or is_hidden(field))
    )
    text = " ".join(next(texts, "").split())
    return text if len(text) <= _LONGEST_REMARK else ""
