"""What players may not know of a campaign's state and events."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from rulewright.campaign.file.shapes import OLD_RULES
from rulewright.campaign.replay.cast import Cast, Era
from rulewright.campaign.replay.events import Moment
from rulewright.campaign.secrets import reasons
from rulewright.campaign.secrets.hiding import Hidden, hidden_around
from rulewright.campaign.secrets.knowing import SecretPaths, as_known_to
from rulewright.campaign.secrets.marks import Path, kept_from, value_at, within, without
from rulewright.campaign.secrets.rerun import Rerun, given_secrets, is_about, rerun
from rulewright.engine.conditions import fields_named, secret_fields
from rulewright.engine.interpret import trace
from rulewright.engine.interpret.play import Resolution
from rulewright.game.model import Rule, Ruleset
from rulewright.language import instructions
from rulewright.language.types import Container, Record, Type
from rulewright.language.values import Change, Data, Entries, Link, NamedEntry, as_text, changes
from rulewright.source.secrecy import Secrecy


@dataclass(frozen=True, slots=True)
class Played:
    """As much of a resolution as may be told."""

    rule: Rule
    # Paths into the cast, the names of catalogues' entries, and values that are not records.
    inputs: Mapping[str, Data | Link]
    trace: tuple[trace.Event, ...]


@dataclass(frozen=True, slots=True)
class VisibleEvent:
    """An event as a reader sees it. The two states hold only the members whom it names."""

    note: str
    before: Entries
    after: Entries
    played: Played | None
    # Whether the players' edition leaves it out.
    secret: Secrecy = False
    # For the GM, the members and entries that it hides, lets someone in on, or reveals (False).
    marked: tuple[tuple[Path, Secrecy], ...] = ()
    # Whether its inputs, dice and narration are more secret than the event itself.
    secret_working: Secrecy = False
    # Of the two states. `secrets.at(change.path)` says whether a change is secret.
    secrets: SecretPaths = field(default_factory=SecretPaths)
    # The members and entries that it retires (True) or brings back.
    retired: tuple[tuple[Path, bool], ...] = ()
    # The rules and records of its time, unless those are today's.
    era: Era | None = None
    # Whether it marks where other rules take over.
    changes_rules: bool = False

    @property
    def changes(self) -> list[Change]:
        return list(changes(self.before, self.after))


def whole_scene(moment: Moment) -> VisibleEvent:
    """With nothing taken out."""
    played = None
    if resolution := moment.resolution:
        action = resolution.action
        inputs = {
            name: value
            for name, value in action.inputs.items()
            if name in action.rule.inputs and not isinstance(value, Entries)
        }
        for name, own in action.rule.inputs.items():
            if isinstance(action.inputs.get(name), NamedEntry) and isinstance(own.type, Record):
                inputs[name] = own.type.name_in(action.records.at(action.link_to(name)))
        played = Played(action.rule, inputs, resolution.trace)
    marked = tuple(
        (path, hides)
        for path, hides in moment.marks.said.items()
        if hides != moment.knowers.get(path, path in moment.secret)
        if isinstance(value_at(moment.after, path), Entries)
        if hides or path not in moment.marks.replaced
    )
    retires = moment.event.kind in ("retire", "unretire")
    retired = tuple((tuple(path), path in moment.retired) for path in moment.named if retires)
    return VisibleEvent(
        moment.event.note,
        moment.before,
        moment.after,
        played,
        marked=marked,
        retired=retired,
        era=None if moment.era.last is None else moment.era,
        changes_rules=moment.event.kind == OLD_RULES and moment.era.is_new,
    )


class Censor:
    """A field is hidden at any time that it is secret, and at all times if it is secret now.

    A member or an entry is hidden until the last event that reveals it. With a `player`, what
    that member is in on is not hidden.
    """

    def __init__(self, cast: Cast, moments: Sequence[Moment], player: str = "") -> None:
        self.at_end = kept_from(player, cast.secret, cast.knowers)
        self._moments, self._player = moments, player
        self._era = cast.era
        records = (record for era in cast.eras for record in era.game.records.values())
        self._any_fields = any(own.secret for each in records for own in each.fields.values())
        self._now = {
            name: set(self._fields_of(name, values, cast.era))
            for name, values in cast.members.items()
        }
        # What makes a field secret may be a count, which leaves out the retired entries.
        for name, values in cast.in_play(*{path[0] for path in cast.retired if path[1:]}).items():
            self._now[name].update(self._fields_of(name, values, cast.era))
        # A field that the rules have since dropped is never revealed.
        for era, following in pairwise(cast.eras):
            for name, values in (era.last or {}).items():
                fields = self._fields_of(name, values, era)
                later = following.records[name]
                gone = (path for path in fields if not _has_field(later, path[1:]))
                self._now.setdefault(name, set()).update(gone)
        # Each member's latest state with its hidden paths, which the next event starts from.
        self._latest: dict[str, tuple[Entries, Era, set[Path]]] = {}

    @cached_property
    def _known(self) -> dict[Moment, Moment]:
        player = self._player
        return {each: as_known_to(player, each) if player else each for each in self._moments}

    @cached_property
    def _hiding(self) -> tuple[Hidden, dict[Moment, tuple[Hidden, Hidden]]]:
        return hidden_around([*self._known.values()], self.at_end)

    @property
    def at_start(self) -> Hidden:
        return self._hiding[0]

    def hidden(self, state: Mapping[str, Entries], era: Era | None = None) -> frozenset[Path]:
        """The paths of the hidden fields of these members, as they are now or were in `era`."""
        found: set[Path] = set()
        era = era or self._era
        for name, values in state.items() if self._any_fields else ():
            latest = self._latest.get(name)
            if not latest or latest[0] is not values or latest[1] is not era:
                paths = {
                    path for path in self._now.get(name, ()) if value_at(state, path) is not None
                }
                paths.update(self._fields_of(name, values, era))
                self._latest[name] = latest = values, era, paths
            found |= latest[2]
        return frozenset(found)

    def seen(self, state: Entries, hidden: Hidden, era: Era | None = None) -> Entries:
        """These members without their hidden fields, and without the hidden members and entries."""
        return without(state, self.hidden(state, era) | hidden)

    def hidden_at(self, moment: Moment) -> tuple[Hidden, Hidden]:
        """The hidden members and entries before and after an event, of those whom it names."""
        named = moment.before.keys() | moment.after.keys()
        before, after = (
            frozenset(path for path in hidden if path[0] in named)
            for hidden in self._hiding[1][self._known[moment]]
        )
        return before, after

    def all_hidden(self, moment: Moment) -> Hidden:
        """The fields too, before or after it."""
        fields = (self.hidden(state, moment.era) for state in (moment.before, moment.after))
        return frozenset().union(*fields, *self.hidden_at(moment))

    def public(self, moment: Moment) -> VisibleEvent | None:
        """The event as players know it, or None if it is all secret."""
        if scene := self.shown(moment):
            return scene
        event, marks = moment.event, self._known[moment].marks
        # A mark that has slipped into the note was meant to hide it.
        has_slipped = event.secret and "secret" not in event.keys
        if marks.shows_note and event.note and not has_slipped:
            return VisibleEvent(event.note, Entries(), Entries(), None)
        return None

    def shown(self, moment: Moment) -> VisibleEvent | None:
        """The same, but for a note that is given alone."""
        scene = self._public(self._known[moment], *self.hidden_at(moment))
        if scene and (played := scene.played):
            steps = reasons.for_players(played.trace, moment.era.game, played.rule)
            scene = replace(scene, played=replace(played, trace=steps))
        return replace(scene, era=moment.era) if scene and moment.era is not self._era else scene

    def _public(self, moment: Moment, was: Hidden, now: Hidden) -> VisibleEvent | None:
        revealed = {path for path, hides in moment.marks.said.items() if not hides}
        if moment.event.secret or moment.marks.strays:
            return None
        if any(within(path, now | (was - revealed)) for path in moment.named):
            return None
        scene = replace(whole_scene(moment), marked=())
        marks = moment.marks
        if moment.event.kind == OLD_RULES or not (
            self._any_fields or was or now or marks.said or marks.given or marks.uses_secret_entry
        ):
            return scene
        earlier, later = (
            frozenset(path for path in self.hidden(state, moment.era) if not within(path, hidden))
            for state, hidden in ((moment.before, was), (moment.after, now))
        )
        before, after = without(moment.before, earlier | was), without(moment.after, later | now)
        if not (moment.resolution and scene.played):
            hides = any(moment.marks.said.values()) or moment.before != moment.after
            only_secrets = earlier or later or hides or (revealed and not scene.note)
            retired = tuple(each for each in scene.retired if value_at(after, each[0]) is not None)
            if before == after and only_secrets and not retired:
                return None
            return replace(scene, before=before, after=after, retired=retired)
        was |= given_secrets(moment.resolution, moment.marks.given)
        # What the event turned face up may be told, unless the event also overwrote it.
        lost = {p for p in earlier if value_at(moment.before, p) != value_at(moment.after, p)}
        other = _without_entries(moment.resolution, was, now, marks.replaced)
        if other is None:
            return None
        played = replace(scene.played, trace=other.trace)
        if not (told := self._told(played, moment.resolution, later | lost, was)):
            return None
        if other.is_true and not marks.uses_secret_entry:
            return VisibleEvent(scene.note, before, after, told)
        # A rule with its working missing would show that there is something to hide, so this
        # reads as a change that was made by hand, or as a note.
        if before != after:
            return VisibleEvent(scene.note, before, after, None)
        return VisibleEvent(scene.note, Entries(), Entries(), None) if scene.note else None

    def is_open(self, moment: Moment) -> bool:
        """Whether players know all that the event did."""
        public, whole = self.public(moment), whole_scene(moment)
        return public is not None and (public.played, public.changes) == (
            whole.played,
            whole.changes,
        )

    def _told(
        self, played: Played, resolution: Resolution, hidden: Hidden, entries: Hidden
    ) -> Played | None:
        start, game = resolution.action.start, resolution.action.game
        worlds = resolution.action.records, instructions.records_in(resolution.frame)
        in_reach: set[Path] = set()
        for name, own in played.rule.inputs.items():
            link = start[name]
            if isinstance(played.inputs.get(name), Link) and isinstance(link, Link):
                if any(link[: len(path)] == path for path in hidden):
                    return None
                in_reach.update(path for path in hidden if path[: len(link)] == link)
            elif isinstance(link, Link):
                for world in worlds:
                    in_reach.update(self._secret(game, own.type, world.at(link), link))
        in_reach = {path for path in in_reach if not within(path, entries)}
        if {path[-1] for path in in_reach} & fields_named(played.rule):
            # Any die, input or sentence might tell of the secret, so only the outcome is told.
            links = {name: link for name, link in played.inputs.items() if isinstance(link, Link)}
            ends = trace.Entered | trace.Concluded
            bare = tuple(step for step in played.trace if isinstance(step, ends) and not step.depth)
            return Played(played.rule, links, bare)
        if not in_reach:
            return played
        # A rule can also reach a field without its name, by taking or quoting a whole record.
        quoted = {
            f"{path[-1]}: {as_text(value_at(world, path))}" for path in in_reach for world in worlds
        }
        return replace(played, trace=tuple(s for s in played.trace if not _holds(s, quoted)))

    def _fields_of(self, name: str, values: Entries, era: Era) -> Iterator[Path]:
        return self._secret(era.game, era.records[name], values, (name,), name == self._player)

    def _secret(
        self, game: Ruleset, kind: Type, data: Data, path: Path, is_own: bool = False
    ) -> Iterator[Path]:
        if self._any_fields:
            for inner, record, values in kind.records_in(data, path):
                names = secret_fields(game, record, values, owner=is_own)
                yield from ((*inner, name) for name in names)


def _has_field(kind: Type, path: Path) -> bool:
    for key in path:
        if not isinstance(kind, Container) or (
            isinstance(kind, Record) and key not in kind.all_fields
        ):
            return False
        kind = kind.all_fields[key].type if isinstance(kind, Record) else kind.part(key)
    return True


def _without_entries(
    resolution: Resolution, was: Hidden, now: Hidden, replaced: set[Path]
) -> Rerun | None:
    """The rule as it would go if the hidden entries weren't there. None if it is about one."""
    if not was | now:
        return Rerun(resolution.world, resolution.trace, is_true=True)
    if is_about(resolution, was | now):
        return None
    if not (other := rerun(resolution, was)):
        return Rerun(Entries(), (), is_true=False)
    if any(value_at(other.world, path) is not None for path in now - was):
        # It made something out of its own inputs that is hidden later.
        return None
    ends_alike = without(resolution.world, now | (was - replaced)) == other.world
    return replace(other, is_true=other.is_true and ends_alike)


def _holds(step: trace.Event, quoted: set[str]) -> bool:
    match step:
        case trace.Said(told) | trace.Assigned(_, told):
            pass
        case trace.Altered(change):
            told = change.before, change.after
        case _:
            return False
    text = as_text(told)
    return any(part in text for part in quoted)
