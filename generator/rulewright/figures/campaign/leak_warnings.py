"""Warnings of the names and texts that a secret event leaves where players will see them."""

from collections.abc import Iterator
from functools import cache

from rulewright.campaign.replay.cast import node_at
from rulewright.campaign.replay.events import Campaign, Moment
from rulewright.campaign.secrets.censor import Censor, VisibleEvent
from rulewright.campaign.secrets.knowing import ever_named, owners_know
from rulewright.campaign.secrets.marks import SECRET, Path, value_at, within
from rulewright.figures.campaign.change_words import Trail, trail_of
from rulewright.figures.campaign.lost_notes import lost_notes
from rulewright.figures.campaign.member import is_hidden
from rulewright.language.types import Record
from rulewright.language.values import Change, Data, Entries, as_text, changes
from rulewright.source.secrecy import is_kept_from
from rulewright.support.locations import Location
from rulewright.support.problems import Problem

_LONGEST_QUOTE = 60


def disclosures(campaign: Campaign, first: int = 0) -> list[Problem]:
    """From the event with that index on.

    Numbers, flags and states are left out: that a secret event moves those is its purpose.
    """
    if campaign.heading.secret is True:
        return []
    left = {
        place: found
        for place, moment in enumerate(campaign.moments[first:], first)
        if (found := [each for each in changes(moment.before, moment.after) if _is_said(each)])
    }
    search = _LeakSearch(campaign, "")
    warnings = dict(search.warnings(left))
    # What the other players don't see may still reach one who is in on more.
    named, owners = ever_named(campaign), owners_know(campaign)
    if players := [name for name in campaign.cast.roles if owners or name in named]:
        left = {place: own for place, own in left.items() if not search.is_told(place)}
    for player in players if left else ():
        for key, warning in _LeakSearch(campaign, player).warnings(left):
            warnings.setdefault(key, warning)
    return [*warnings.values(), *lost_notes(campaign, first)]


def _is_said(change: Change) -> bool:
    return bool(change.after) and not isinstance(change.after, int)


class _LeakSearch:
    def __init__(self, campaign: Campaign, player: str) -> None:
        self.player = player
        self.moments = campaign.moments
        self.censor = Censor(campaign.cast, self.moments, player)
        hidden = (
            moments
            for heading, moments in campaign.sessions
            if is_kept_from(player, heading.secret)
        )
        self.in_secret_sessions = {moment for moments in hidden for moment in moments}
        self.scene = cache(self._scene)

    def warnings(
        self, changed: dict[int, list[Change]]
    ) -> Iterator[tuple[tuple[int, Path], Problem]]:
        """`changed` is by the index of the event."""
        for place, own in changed.items():
            moment = self.moments[place]
            for path, trail, left in self._left_by(moment, own):
                if self.is_told(place):
                    break
                if verb := self._prospect(place, path, left):
                    why = "draws on a secret entry" if self.scene(moment) else "is kept from them"
                    what = trail.names[-1] if isinstance(left, Entries) else left
                    who = self.player or "players"
                    message = f"{who} {verb} see {_quoted(what)} ({'.'.join(path)}), "
                    message += f"though this event {why}"
                    fix = _fix(moment, path, trail, self.player)
                    yield (place, path), Problem(_where(moment, path), message, fix, "warning")

    def is_told(self, place: int) -> bool:
        """A rule that players see as a bare change has drawn on a secret entry."""
        scene = self.scene(moment := self.moments[place])
        return bool(scene and (scene.played or not moment.resolution))

    def _scene(self, moment: Moment) -> VisibleEvent | None:
        return None if moment in self.in_secret_sessions else self.censor.shown(moment)

    def _left_by(self, moment: Moment, changed: list[Change]) -> Iterator[tuple[Path, Trail, Data]]:
        """Each new record, text or items of a list that is not hidden, nor said to be public."""
        for change in changed:
            path, left = change.path, change.after
            after = self.censor.seen(moment.after, self.censor.hidden_at(moment)[1], moment.era)
            marked = moment.marks.said.keys() - moment.marks.replaced
            said = (p for p in marked if isinstance(value_at(after, p), Entries))
            if value_at(after, path) is None or within(path, [*said, *moment.public]):
                continue
            trail = trail_of(path, VisibleEvent("", Entries(), after, None), moment.era.records)
            if isinstance(left, tuple):
                new = (item for item in left if item not in change.before)
                left = tuple(item for item in new if (*path, str(item)) not in moment.public)
            if left and not trail.end.is_state and not any(map(is_hidden, trail.fields)):
                yield path, trail, left

    def _prospect(self, place: int, path: Path, left: Data) -> str:
        """Players "will" see what lasts, and "may" see what a public event comes across."""
        verb = ""
        for later in self.moments[place + 1 :]:
            if path[0] not in later.before:
                continue
            if isinstance(left, Entries) and path in later.marks.said:
                return ""
            verb = verb or ("may" if self.scene(later) else "")
            if not _lasts(left, value_at(later.after, path)):
                return verb
        return "will"


def _lasts(left: Data, now: Data | None) -> bool:
    if now is None or isinstance(left, Entries):
        return now is not None
    if isinstance(left, tuple) and isinstance(now, tuple):
        return any(item in now for item in left)
    return now == left


def _quoted(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_quoted, value))
    text = " ".join(as_text(value).split())
    return f'"{text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"}"'


def _where(moment: Moment, path: Path) -> Location:
    if moment.resolution:
        return moment.event.where
    named = max((named for named in moment.named if within(path, [named])), key=len)
    return node_at(moment.named[named], path[len(named) :]).key_where


def _fix(moment: Moment, path: Path, trail: Trail, player: str) -> str:
    dotted, kind = ".".join(path), trail.end
    has_mark = isinstance(kind, Record) and SECRET not in kind.fields
    if not moment.resolution and (has_mark or len(path) == 1):
        return 'To hide it, give it its own "secret: true". To show it, give it "secret: false".'
    hiding = f"keep it where {player} can't see it" if player else "keep it in a secret field"
    if has_mark:
        hiding = f'follow this event with "- set: {{{dotted}.secret: true}}"'
    return f'To hide it, {hiding}.\nTo show it, add "public: {dotted}" to this event.'
