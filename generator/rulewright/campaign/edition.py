"""A campaign as one kind of reader may see it. Pages and sheets are made from nothing else."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rulewright.campaign.file.reading import Heading
from rulewright.campaign.replay.events import Campaign, Moment
from rulewright.campaign.secrets.censor import Censor, VisibleEvent, whole_scene
from rulewright.campaign.secrets.marks import Path, without
from rulewright.engine.derived import as_shown
from rulewright.language.types import Record
from rulewright.language.values import Entries
from rulewright.support.locations import Location
from rulewright.support.problems import RulewrightError

_LONGEST_SLUG = 60
# Windows has no files of these names, and site builders take the last two as a folder's own page.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|index|readme")


@dataclass(frozen=True)
class Member:
    """Someone in the cast now."""

    id: str
    # A file name that is safe, and unique in the campaign.
    slug: str
    record: Record
    values: Entries
    where: Location
    secret: bool
    # In the GM's edition, the paths from the cast of its fields and entries that are secret now.
    secret_fields: frozenset[Path]
    # The same as `values`, with the derived fields.
    all_values: Entries


@dataclass(frozen=True)
class Session:
    heading: Heading
    scenes: list[VisibleEvent]


class CampaignEdition:
    """For players, a secret member, entry, session or event is left out, and so is a field."""

    def __init__(self, campaign: Campaign, gm: bool) -> None:
        self._campaign, self._censor = campaign, Censor(campaign.cast, campaign.moments)
        self.title, self.heading = campaign.title, campaign.heading
        self.game, self.gm = campaign.cast.game, gm
        roles, members, secret = campaign.cast.roles, campaign.cast.members, campaign.cast.secret
        # Of those who have left, too.
        self.records = {n: role.record for n, role in roles.items() if gm or (n,) not in secret}
        self.start = self._seen(campaign.start, self._censor.at_start)
        self.cast: dict[str, Member] = {}
        now = self._seen(members, secret)
        for (name, values), slug in zip(now.items(), _slugs(now), strict=True):
            role, marked = roles[name], frozenset[Path]()
            if gm:
                marked = self._censor.hidden({name: members[name]})
                marked |= {path for path in secret if path[0] == name and path[1:]}
            derived = self._with_derived(name, values)
            self.cast[name] = Member(
                name, slug, role.record, values, role.where, (name,) in secret, marked, derived
            )

    def _with_derived(self, name: str, seen: Entries) -> Entries:
        """For players they are worked out as if no secret entry were there."""
        cast = self._campaign.cast
        record, whole = cast.roles[name].record, Entries({name: cast.members[name]})
        if not any(each.derived for each in self.game.records.values()):
            return seen
        everything = as_shown(self.game, record, whole[name], gm=True)
        if self.gm:
            return everything
        known = without(whole, cast.secret)[name]
        try:
            public = as_shown(self.game.for_players, record, known, gm=False)
        except RulewrightError:
            # One of them can't be worked out without an entry that is secret.
            return seen
        found: Entries = without(Entries({name: public}), self._censor.hidden(whole))[name]
        return found

    @cached_property
    def sessions(self) -> list[Session]:
        return [
            Session(heading, list(self.scenes(moments)))
            for heading, moments in self._campaign.sessions
            if self.gm or not heading.secret
        ]

    def scenes(self, moments: list[Moment]) -> Iterator[VisibleEvent]:
        """Of events in a session that this edition has."""
        for moment in moments:
            public = self._censor.public(moment)
            if self.gm:
                yield whole_scene(moment, secret=public is None)
            elif public:
                yield public

    def _seen(self, state: dict[str, Entries], hidden: frozenset[Path]) -> Entries:
        return Entries(state) if self.gm else self._censor.seen(Entries(state), hidden)


def edition(campaign: Campaign, gm: bool) -> CampaignEdition | None:
    """None for the players' edition of a secret campaign."""
    return CampaignEdition(campaign, gm) if gm or not campaign.heading.secret else None


def _slugs(names: Iterable[str]) -> Iterator[str]:
    taken: set[str] = set()
    for name in names:
        base = re.sub(r"[^\w-]+", "-", name.lower())[:_LONGEST_SLUG].strip("-_") or "member"
        slug, number = base, 1
        while slug.casefold() in taken or _RESERVED.fullmatch(slug):
            number += 1
            slug = f"{base}-{number}"
        taken.add(slug.casefold())
        yield slug
