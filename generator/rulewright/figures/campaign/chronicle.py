"""A campaign's sessions and events in words."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.file.reading import Heading
from rulewright.campaign.secrets.censor import VisibleEvent
from rulewright.figures.campaign.arrivals import arrival
from rulewright.figures.campaign.change_words import (
    WITHIN,
    Trail,
    effects_of,
    markings,
    shown_changes,
    trail_of,
)
from rulewright.figures.examples.changes import is_worded, worded_paths
from rulewright.figures.examples.effects import Effect
from rulewright.figures.examples.narration import Narration, narrate_trace
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.language.types import Record
from rulewright.language.values import Change, Link
from rulewright.source.secrecy import Secrecy

# A longer chronicle goes on to further pages, so that each still opens quickly on a phone.
EVENTS_ON_A_PAGE = 200


@dataclass(frozen=True)
class EventSubject:
    """A cast member, and the records of theirs that an event is about."""

    member: str
    name: str
    records: tuple[str, ...]
    secret: Secrecy = False

    def __str__(self) -> str:
        return WITHIN.join(filter(None, (self.name, ", ".join(self.records))))


@dataclass(frozen=True)
class ChronicleEntry:
    subjects: tuple[EventSubject, ...]
    inputs: tuple[tuple[str, str], ...]
    # For an event with no rule, it has effects alone.
    narration: Narration
    note: str
    secret: Secrecy
    secret_working: Secrecy = False
    # The rules that its texts quote, unless those are today's.
    old_game: Ruleset | None = None

    @property
    def unmarked(self) -> Narration:
        """Without the changes that need a mark of their own."""
        effects = tuple(each for each in self.narration.effects if not each.secret)
        return replace(self.narration, effects=effects)

    @property
    def title(self) -> str:
        """Its rule and whom it is about, in one line."""
        return ": ".join(filter(None, (self.narration.title, "; ".join(map(str, self.subjects)))))

    @property
    def is_empty(self) -> bool:
        """As for a `set` that changes nothing that a page shows."""
        told = self.narration
        return not (self.note.strip() or told.title or told.lines or told.outcome or told.effects)

    def unlinked(self, members: Container[str]) -> "ChronicleEntry":
        """With no id for these members, since someone else may have it now."""
        subjects = (replace(s, member="") if s.member in members else s for s in self.subjects)
        return replace(self, subjects=tuple(subjects))


@dataclass(frozen=True)
class Stretch:
    """A session or, where one is longer than a page, a part of it."""

    number: int
    heading: Heading
    scenes: list[VisibleEvent]
    # The number, within the session, of its first event here.
    first: int = 1


def chronicle_pages(edition: CampaignEdition) -> list[list[Stretch]]:
    """Sessions are numbered within the edition, so a secret one leaves no gap."""
    pages: list[list[Stretch]] = [[]]
    room = EVENTS_ON_A_PAGE
    for number, session in enumerate(edition.sessions, 1):
        for start in range(0, len(session.scenes) or 1, EVENTS_ON_A_PAGE):
            scenes = session.scenes[start : start + EVENTS_ON_A_PAGE]
            if (len(scenes) or 1) > room:
                pages.append([])
                room = EVENTS_ON_A_PAGE
            pages[-1].append(Stretch(number, session.heading, scenes, start + 1))
            room -= len(scenes) or 1
    return pages


def predecessors(scenes: Sequence[VisibleEvent]) -> dict[int, frozenset[str]]:
    """By the `id` of each scene, the members whose ids are not theirs to the end."""
    found, reused = {}, frozenset[str]()
    for scene in reversed(scenes):
        found[id(scene)] = reused = reused | (scene.before.keys() - scene.after.keys())
        reused |= scene.after.keys() - scene.before.keys()
    return found


def entry(scene: VisibleEvent, records: dict[str, Record], words: Words) -> ChronicleEntry:
    inputs: list[tuple[str, str]] = []
    changed = shown_changes(scene, records)
    if played := scene.played:
        told, given = narrate_trace(played.rule, played.trace, words), played.inputs
        links = [tuple(link) for link in given.values() if isinstance(link, Link)]
        inputs = [
            (field.label, shown(given[name], field.type, words))
            for name, field in played.rule.inputs.items()
            if (field.type.is_state and given.get(name, field.default) != field.default)
            or (isinstance(field.type, Record) and isinstance(given.get(name) or None, str))
        ]
    else:
        told = Narration(
            title=words("chronicle.new_rules") if scene.changes_rules else "", lines=()
        )
        paths = [*(change.path for change, _ in changed), *dict((*scene.marked, *scene.retired))]
        links = [path[:1] for path in paths]
    about: dict[str, dict[tuple[str, ...], Secrecy]] = {}
    for link in links:
        trail = trail_of(link, scene, records)
        about.setdefault(link[0], {})[trail.names] = _beyond(scene, trail.secrecy(scene.secrets))
    subjects = tuple(
        EventSubject(
            member,
            next(iter(trails))[0],
            tuple(WITHIN.join(n[1:]) for n in trails if n[1:]),
            next(filter(None, trails.values()), False),
        )
        for member, trails in about.items()
    )
    evident = _evident([names for trails in about.values() for names in trails], changed)
    worded = worded_paths(played.trace if played else ())
    effects: list[Effect] = []
    for change, trail in changed:
        secret = trail.secrecy(scene.secrets)
        if not is_worded(change.path, worded):
            own = effects_of(change, trail, evident, words, by_hand=not played)
            effects += (replace(each, secret=secret) for each in own)
        effects += arrival(change, trail, scene.secrets, words)
    for each in markings(scene, records, words, with_member=not evident):
        effects.append(replace(each, sentence=words("narration.value", value=each.text)))
    effects = [replace(each, secret=_beyond(scene, each.secret)) for each in effects]
    narration = replace(told, effects=tuple(effects))
    return ChronicleEntry(
        subjects,
        tuple(inputs),
        narration,
        scene.note,
        scene.secret,
        scene.secret_working,
        scene.era.game if scene.era else None,
    )


def _beyond(scene: VisibleEvent, secret: Secrecy) -> Secrecy:
    """A part of an event is marked only where the event's own mark doesn't say as much."""
    return scene.secret is not True and secret != scene.secret and secret


def _evident(subjects: list[tuple[str, ...]], changed: list[tuple[Change, Trail]]) -> int:
    """How many of the owners of each change go without saying, given what the event is about."""
    if len({names[0] for names in subjects}) != 1:
        return 0
    inner = max(subjects, key=len)
    in_line = all(inner[: len(names)] == names for names in subjects)
    if in_line and all(trail.names[: len(inner)] == inner for _, trail in changed):
        return len(inner)
    return 1
