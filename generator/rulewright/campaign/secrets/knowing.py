"""Who is in on what: an event as it is for one player, and what an edition marks as secret."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.campaign.replay.events import Campaign, Moment
from rulewright.campaign.secrets.marks import Path, kept_from
from rulewright.source.secrecy import Secrecy, ids_in, is_kept_from


class SecretPaths(dict[Path, Secrecy]):
    """The members, entries and fields that the players' edition lacks, and who is in on each."""

    def at(self, path: Path) -> Secrecy:
        """Of whatever is at the path, which may be secret by lying inside something that is."""
        around = (path[:depth] for depth in range(len(path), 0, -1))
        return next((self[each] for each in around if each in self), False)


def as_known_to(player: str, moment: Moment) -> Moment:
    """As if each secret that they are in on had been marked `secret: false`."""
    if not any(player in ids for ids in _named_by(moment)):
        return moment
    marks = replace(
        moment.marks,
        said={path: is_kept_from(player, each) for path, each in moment.marks.said.items()},
        given={path: is_kept_from(player, each) for path, each in moment.marks.given.items()},
        # An event that names them gives them its note, whatever else of it they can't see.
        shows_note=moment.marks.shows_note or player in ids_in(moment.event.secret),
    )
    return replace(
        moment,
        event=replace(moment.event, secret=is_kept_from(player, moment.event.secret)),
        secret=kept_from(player, moment.secret, moment.knowers),
        marks=marks,
    )


def ever_named(campaign: Campaign) -> set[str]:
    """Everyone who is in on some secret of it at some time."""
    headings = (campaign.heading, *(heading for heading, _ in campaign.sessions))
    named = [ids_in(heading.secret) for heading in headings]
    named += campaign.cast.knowers.values()
    named += (ids for moment in campaign.moments for ids in _named_by(moment))
    return set().union(*named)


def named_by_path(campaign: Campaign) -> dict[Path, set[str]]:
    """Of each member and entry, everyone who is in on it at some time."""
    found: dict[Path, set[str]] = {}
    for knowers in (*(moment.knowers for moment in campaign.moments), campaign.cast.knowers):
        for path, ids in knowers.items():
            found.setdefault(path, set()).update(ids)
    return found


def owners_know(campaign: Campaign) -> bool:
    """Whether a member may know a secret without being named."""
    records = (each for era in campaign.cast.eras for each in era.game.records.values())
    return any(own.owner_knows for each in records for own in each.all_fields.values())


def _named_by(moment: Moment) -> Iterator[tuple[str, ...]]:
    yield from moment.knowers.values()
    marks = moment.marks
    yield from map(ids_in, (moment.event.secret, *marks.said.values(), *marks.given.values()))
