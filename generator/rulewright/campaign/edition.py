"""A campaign as one kind of reader may see it. Pages and sheets are made from nothing else."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

from rulewright.campaign.file.reading import Heading
from rulewright.campaign.file.shapes import OLD_RULES
from rulewright.campaign.replay import retiring
from rulewright.campaign.replay.cast import Era
from rulewright.campaign.replay.events import Campaign, Moment
from rulewright.campaign.secrets.censor import Censor, Played, VisibleEvent, whole_scene
from rulewright.campaign.secrets.knowing import SecretPaths, named_by_path, owners_know
from rulewright.campaign.secrets.marks import Path, value_at, within, without
from rulewright.engine.interpret.trace import Concluded
from rulewright.language.types import Record
from rulewright.language.values import Entries
from rulewright.source.secrecy import Secrecy, ids_in, is_kept_from
from rulewright.support.locations import Location
from rulewright.support.problems import RulewrightError

_LONGEST_SLUG = 60
# Windows has no files of these names, and site builders take the last two as a folder's own page.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|index|readme")


@dataclass(frozen=True)
class Member:
    """Someone in the cast now, in play or retired."""

    id: str
    # A file name that is safe, and unique in the campaign.
    slug: str
    record: Record
    values: Entries
    where: Location
    secret: Secrecy
    # Those of its fields and entries here that are secret now, by path from the cast.
    secret_fields: SecretPaths
    # The same as `values`, with the derived fields.
    all_values: Entries
    retired: bool = False
    # The paths from the cast of its retired entries, which both kinds of values still hold.
    retired_entries: frozenset[Path] = frozenset()

    @property
    def in_play(self) -> Entries:
        """`all_values` without the retired entries."""
        return retiring.in_play(self.all_values, retiring.entries_of(self.id, self.retired_entries))


@dataclass(frozen=True)
class Session:
    heading: Heading
    scenes: list[VisibleEvent]


class CampaignEdition:
    """For players, a secret member, entry, session or event is left out, and so is a field.

    A `player`, which is a member's id, also gets what they are in on. Whatever an edition has
    that the players' lacks is marked with a `Secrecy`. Only the GM's names who is in on it.
    """

    def __init__(self, campaign: Campaign, gm: bool, player: str = "") -> None:
        self._campaign, self._censors = campaign, dict[str, Censor]()
        self.game, self.gm, self.player = campaign.cast.game, gm, player
        self._owners_know = owners_know(campaign)
        self.title, self.heading = campaign.title, self._heading(campaign.heading)
        roles, members = campaign.cast.roles, campaign.cast.members
        secret = frozenset() if gm else self._censor(player).at_end
        # Of those who have left, too.
        self.records = {n: role.record for n, role in roles.items() if (n,) not in secret}
        self.first_era = campaign.cast.eras[0]
        self.cast: dict[str, Member] = {}
        now = self._seen(members, secret)
        for (name, values), slug in zip(now.items(), slugs(now), strict=True):
            role, marked = roles[name], self._marked(name)
            derived = self._with_derived(name, values)
            hides = marked.pop((name,), False)
            is_retired = (name,) in campaign.cast.retired
            own = (path for path in campaign.cast.retired if path[0] == name and path[1:])
            retired = is_retired, frozenset(p for p in own if value_at(now, p) is not None)
            self.cast[name] = Member(
                name, slug, role.record, values, role.where, hides, marked, derived, *retired
            )

    @property
    def toward(self) -> dict[Path, str]:
        """What points at someone whom this edition lacks is as if it weren't said."""
        said = self._campaign.toward
        return {path: name for path, name in said.items() if not name or name in self.cast}

    @cached_property
    def start(self) -> Entries:
        return self._seen(self._campaign.start, self._censor(self.player).at_start, self.first_era)

    @cached_property
    def secret_at_start(self) -> SecretPaths:
        start, era = self._campaign.start, self.first_era
        return self._secrets(start, lambda censor: censor.at_start | censor.hidden(start, era))

    def _marked(self, name: str) -> SecretPaths:
        state = {name: self._campaign.cast.members[name]}
        return self._secrets(state, lambda censor: censor.at_end | censor.hidden(state))

    def _with_derived(self, name: str, seen: Entries) -> Entries:
        """For players they are worked out as if no secret entry were there."""
        cast = self._campaign.cast
        record, whole = cast.roles[name].record, Entries({name: cast.members[name]})
        if not any(each.derived for each in self.game.records.values()):
            return seen
        retired = retiring.entries_of(name, cast.retired)
        everything = retiring.shown(self.game, record, whole[name], retired, gm=True)
        if self.gm:
            return everything
        censor, is_own = self._censor(self.player), name == self.player
        known = without(whole, censor.at_end)[name]
        try:
            public = retiring.shown(
                self.game.for_players, record, known, retired, gm=False, owner=is_own
            )
        except RulewrightError:
            # One of them can't be worked out without an entry that is secret.
            return seen
        found: Entries = without(Entries({name: public}), censor.hidden(whole))[name]
        return found

    @cached_property
    def sessions(self) -> list[Session]:
        return [
            Session(self._heading(heading), list(self.scenes(moments, heading.secret)))
            for heading, moments in self._campaign.sessions
            if self.gm or not is_kept_from(self.player, heading.secret)
        ]

    def scenes(self, moments: list[Moment], session: Secrecy = False) -> Iterator[VisibleEvent]:
        """Of events in a session that this edition has."""
        for moment in moments:
            scene = whole_scene(moment) if self.gm else self._censor(self.player).public(moment)
            if scene and (moment.event.kind != OLD_RULES or scene.changes_rules or scene.note):
                yield self._with_marks(scene, moment, session) if self.gm or self.player else scene

    def _with_marks(self, scene: VisibleEvent, moment: Moment, session: Secrecy) -> VisibleEvent:
        @cache
        def seen_by(player: str) -> VisibleEvent | None:
            censor = self._censor(player)
            # A bare note is all that this edition has, so it is as public as that note.
            read = censor.shown if scene.before or scene.after or scene.played else censor.public
            return None if is_kept_from(player, session) else read(moment)

        def is_told(player: str) -> bool:
            theirs = seen_by(player)
            return theirs is not None and _working(theirs.played) == _working(scene.played)

        named = {**moment.before, **moment.after}
        secrets = self._secrets(named, lambda censor: censor.all_hidden(moment))
        ids = ids_in(session, moment.event.secret, *moment.marks.given.values(), *secrets.values())
        secret = self._secrecy(lambda player: seen_by(player) is not None, ids)
        working = self._secrecy(is_told, ids) if scene.played else secret
        return replace(
            scene,
            secret=secret,
            secret_working=working != secret and working,
            secrets=secrets,
        )

    def _secrets(
        self, members: Collection[str], hidden: Callable[[Censor], frozenset[Path]]
    ) -> SecretPaths:
        """Of what this edition has of these members."""
        found = SecretPaths()
        kept_from = cache(lambda player: hidden(self._censor(player)))

        def knows(path: Path, player: str) -> bool:
            return not within(path, kept_from(player))

        for path in sorted(kept_from("")) if self.gm or self.player else ():
            if path[0] in members and (self.gm or knows(path, self.player)):
                ids = {*self._named.get(path, ()), *path[:1] * self._owners_know}
                found[path] = self._secrecy(partial(knows, path), ids)
        return found

    def _secrecy(self, knows: Callable[[str], bool], ids: Collection[str]) -> Secrecy:
        """Only those with these ids can be in on it."""
        if knows(""):
            return False
        if not self.gm:
            return True
        whole = self._campaign.heading.secret
        players = (n for n in self.records if n in ids)
        return tuple(n for n in players if not is_kept_from(n, whole) and knows(n)) or True

    @cached_property
    def _named(self) -> dict[Path, set[str]]:
        return named_by_path(self._campaign)

    def _heading(self, heading: Heading) -> Heading:
        return heading if self.gm else replace(heading, secret=bool(heading.secret))

    def _censor(self, player: str) -> Censor:
        if player not in self._censors:
            self._censors[player] = Censor(self._campaign.cast, self._moments, player)
        return self._censors[player]

    @cached_property
    def _moments(self) -> list[Moment]:
        return self._campaign.moments

    def _seen(
        self, state: dict[str, Entries], hidden: frozenset[Path], era: Era | None = None
    ) -> Entries:
        whole = Entries(state)
        return whole if self.gm else self._censor(self.player).seen(whole, hidden, era)


def edition(campaign: Campaign, gm: bool, player: str = "") -> CampaignEdition | None:
    """None for a secret campaign that its reader is not in on."""
    is_kept = not gm and is_kept_from(player, campaign.heading.secret)
    return None if is_kept else CampaignEdition(campaign, gm, player)


def _working(played: Played | None) -> object:
    """Without an outcome's reason, which players may lack even where it holds no secret."""
    if played is None:
        return None
    steps = [replace(s, tests=()) if isinstance(s, Concluded) else s for s in played.trace]
    return played.inputs, steps


def slugs(names: Iterable[str]) -> Iterator[str]:
    """A file name for each, all different."""
    taken: set[str] = set()
    for name in names:
        base = re.sub(r"[^\w-]+", "-", name.lower())[:_LONGEST_SLUG].strip("-_") or "member"
        slug, number = base, 1
        while slug.casefold() in taken or _RESERVED.fullmatch(slug):
            number += 1
            slug = f"{base}-{number}"
        taken.add(slug.casefold())
        yield slug
