"""A campaign's sessions and events in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.file.reading import Heading
from rulewright.campaign.secrets.censor import VisibleEvent
from rulewright.campaign.secrets.marks import Path, value_at
from rulewright.figures.campaign.member import is_hidden, main_field, name_of
from rulewright.figures.examples.changes import change_sentences, is_worded, worded_paths
from rulewright.figures.examples.effects import Effect, describe_change, with_sentence
from rulewright.figures.examples.narration import Narration, narrate_trace
from rulewright.figures.text.labels import shown
from rulewright.figures.text.sentences import Grammar, as_sentence
from rulewright.figures.text.words import Words
from rulewright.language.types import Container, Field, Record, Roster, Type
from rulewright.language.values import Change, Data, Entries, Link
from rulewright.source.secrecy import Secrecy

# A longer chronicle goes on to further pages, so that each still opens quickly on a phone.
EVENTS_ON_A_PAGE = 200

_WITHIN = " › "
# Of a longer text, a change gives only what it now says.
_SHORT_TEXT = 30


@dataclass(frozen=True)
class EventSubject:
    """A cast member, and the records of theirs that an event is about."""

    member: str
    name: str
    records: tuple[str, ...]

    def __str__(self) -> str:
        return _WITHIN.join(filter(None, (self.name, ", ".join(self.records))))


@dataclass(frozen=True)
class ChronicleEntry:
    subjects: tuple[EventSubject, ...]
    inputs: tuple[tuple[str, str], ...]
    # For an event with no rule, it has effects alone.
    narration: Narration
    note: str
    secret: Secrecy

    @property
    def title(self) -> str:
        """Its rule and whom it is about, in one line."""
        return ": ".join(filter(None, (self.narration.title, "; ".join(map(str, self.subjects)))))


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


def entry(scene: VisibleEvent, records: dict[str, Record], words: Words) -> ChronicleEntry:
    inputs: list[tuple[str, str]] = []
    changed = [(change, trail_of(change.path, scene, records)) for change in scene.changes]
    changed = [
        (change, trail) for change, trail in changed if not any(map(is_hidden, trail.fields))
    ]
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
        told = Narration(title="", lines=())
        links = [change.path[:1] for change, _ in changed] + [path[:1] for path, _ in scene.marked]
    about: dict[str, dict[tuple[str, ...], None]] = {}
    for link in links:
        about.setdefault(link[0], {})[trail_of(link, scene, records).names] = None
    subjects = tuple(
        EventSubject(
            member, next(iter(trails))[0], tuple(_WITHIN.join(n[1:]) for n in trails if n[1:])
        )
        for member, trails in about.items()
    )
    evident = _evident([names for trails in about.values() for names in trails], changed)
    worded = worded_paths(played.trace if played else ())
    effects = [
        effect
        for change, trail in changed
        if not is_worded(change.path, worded)
        for effect in _effects(change, trail, evident, words, by_hand=not played)
    ]
    for path, hides in scene.marked:
        name = trail_of(path, scene, records).names[-1]
        text = words("chronicle.made_secret" if hides else "chronicle.made_public", name=name)
        sentence = words("narration.value", value=text)
        effects.append(Effect(text, text, Change(path, not hides, hides), sentence=sentence))
    narration = replace(told, effects=tuple(effects))
    return ChronicleEntry(subjects, tuple(inputs), narration, scene.note, scene.secret)


class Trail(NamedTuple):
    """What lies along a path into the cast."""

    # Of the records, outermost first.
    names: tuple[str, ...]
    fields: tuple[Field, ...]
    end: Type


def trail_of(path: Path, scene: VisibleEvent, records: dict[str, Record]) -> Trail:
    kind: Type = Roster(records[path[0]])
    names, fields = [], []
    for depth, key in enumerate(path, 1):
        assert isinstance(kind, Container)
        holder, kind = kind, kind.part(key)
        if isinstance(holder, Record):
            fields.append(holder.fields[key])
            if isinstance(kind, Record):
                names.append(fields[-1].label)
        elif isinstance(kind, Record):
            values = value_at(scene.after, path[:depth]) or value_at(scene.before, path[:depth])
            names.append(name_of(kind, values if isinstance(values, Entries) else Entries(), key))
    return Trail(tuple(names), tuple(fields), kind)


def _evident(subjects: list[tuple[str, ...]], changed: list[tuple[Change, Trail]]) -> int:
    """How many of the owners of each change go without saying, given what the event is about."""
    if len({names[0] for names in subjects}) != 1:
        return 0
    inner = max(subjects, key=len)
    in_line = all(inner[: len(names)] == names for names in subjects)
    if in_line and all(trail.names[: len(inner)] == inner for _, trail in changed):
        return len(inner)
    return 1


def _effects(
    change: Change, trail: Trail, evident: int, words: Words, *, by_hand: bool
) -> Iterator[Effect]:
    """A change that was made by hand is all that its event has to tell, so it is never left out."""
    texts, kind = list(_worded(change, trail, evident, words)), trail.end
    sentences = [as_sentence(words("narration.value", value=text)) for text in texts]
    is_entry = (
        isinstance(kind, Record)
        and bool(trail.fields)
        and isinstance(trail.fields[-1].type, Roster)
    )
    if is_entry or (trail.fields and None not in (change.before, change.after)):
        field, owners = trail.fields[-1], trail.names[: -1 if is_entry else None]
        say = Grammar(field.where.source.text, words)
        own = change_sentences(owners[-1], field, kind, change, say, bookkeeping=by_hand)
        if holder := _WITHIN.join(owners[evident:-1]):
            own = [each and words("change.held_by", holder=holder, sentence=each) for each in own]
        sentences[: len(own)] = own
    elif kind.holds_text and change.before is None:
        # What a field turns out to say has its own ending.
        sentences = texts
    for text, sentence in zip(texts, sentences, strict=False):
        if sentence:
            yield with_sentence(Effect(text, text, change), sentence, kind, words)


def _worded(change: Change, trail: Trail, evident: int, words: Words) -> Iterator[str]:
    before, after, kind = change.before, change.after, trail.end
    if not trail.fields:
        phrase = "chronicle.joins" if before is None else "chronicle.leaves"
        yield words(phrase, name=trail.names[0])
        return
    field = trail.fields[-1]
    owners = trail.names[:-1] if isinstance(kind, Record) else trail.names
    name = _owned(owners[evident:], field, words)
    if isinstance(kind, Record) and isinstance(field.type, Roster):
        phrase = "effect.added" if before is None else "effect.removed"
        yield words(phrase, name=name, value=trail.names[-1])
        if before is None:
            yield from _newcomer(kind, after, trail.names[-1], words)
    elif before is None:
        yield words("chronicle.revealed", name=name, value=shown(after, kind, words))
    elif after is None:
        yield words("chronicle.concealed", name=name)
    elif kind.holds_text and _is_long(before, after):
        yield words("figure.pair", name=name, value=after)
    else:
        yield from (text for text, _ in describe_change(name, kind, change, words))


def _is_long(before: Data, after: Data) -> bool:
    return isinstance(after, str) and after != "" and len(f"{before}{after}") > 2 * _SHORT_TEXT


def _newcomer(record: Record, values: Entries, name: str, words: Words) -> Iterator[str]:
    """A new record's rating or state, and those of its fields that may be secret."""
    main = main_field(record)
    for field in record.fields.values():
        value = values.get(field.name)
        if (field is main or field.secret) and value not in ("", (), {}) and not is_hidden(field):
            text = words("cast.face_down") if value is None else shown(value, field.type, words)
            yield words("figure.pair", name=_owned((name,), field, words), value=text)


def _owned(owners: tuple[str, ...], field: Field, words: Words) -> str:
    if not owners:
        return field.label
    return words("effect.owned", owner=_WITHIN.join(owners), name=field.label)
