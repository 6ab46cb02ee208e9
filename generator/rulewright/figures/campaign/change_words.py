"""A change to the cast in words, with the names of whatever lies along its path."""

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.campaign.secrets.censor import VisibleEvent
from rulewright.campaign.secrets.knowing import SecretPaths
from rulewright.campaign.secrets.marks import SECRET, Path, value_at
from rulewright.figures.campaign.member import is_hidden, name_of
from rulewright.figures.examples.changes import change_sentences
from rulewright.figures.examples.effects import Effect, describe_change, with_sentence
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import shown
from rulewright.figures.text.sentences import Grammar, as_sentence
from rulewright.figures.text.words import Words
from rulewright.language.types import Container, Field, Record, Roster, Type
from rulewright.language.values import Change, Data, Entries
from rulewright.source.secrecy import Secrecy

WITHIN = " › "
# Of a longer text, a change gives only what it now says.
_SHORT_TEXT = 30


class Trail(NamedTuple):
    """What lies along a path into the cast."""

    # Of the records, outermost first.
    names: tuple[str, ...]
    fields: tuple[Field, ...]
    end: Type
    # The path itself, and that of each field that one of the names comes from.
    told: tuple[Path, ...]

    def secrecy(self, secrets: SecretPaths) -> Secrecy:
        """Words about a public value still give away a secret name."""
        return next(filter(None, map(secrets.at, self.told)), False)


def trail_of(path: Path, scene: VisibleEvent, records: dict[str, Record]) -> Trail:
    member = (scene.era.records if scene.era else records)[path[0]]
    return trail_in(path, member, scene.after, scene.before)


def trail_in(path: Path, member: Record, *states: Entries) -> Trail:
    """Each name is from the first of the states that has its record."""
    kind: Type = Roster(member)
    names, fields, told = [], [], [path]
    for depth, key in enumerate(path, 1):
        assert isinstance(kind, Container)
        holder, kind = kind, kind.part(key)
        if isinstance(holder, Record):
            fields.append(holder.fields[key])
            if isinstance(kind, Record):
                names.append(fields[-1].label)
        elif isinstance(kind, Record):
            values = next(filter(None, (value_at(state, path[:depth]) for state in states)), None)
            names.append(name_of(kind, values if isinstance(values, Entries) else Entries(), key))
            told.append((*path[:depth], title_field(kind)))
    return Trail(tuple(names), tuple(fields), kind, tuple(told))


def shown_changes(scene: VisibleEvent, records: dict[str, Record]) -> list[tuple[Change, Trail]]:
    """Without those to the rules' own bookkeeping."""
    changed = [(change, trail_of(change.path, scene, records)) for change in scene.changes]
    return [(change, trail) for change, trail in changed if not any(map(is_hidden, trail.fields))]


def effects_of(
    change: Change, trail: Trail, evident: int, words: Words, *, by_hand: bool
) -> Iterator[Effect]:
    """A change that was made by hand is all that its event has to tell, so it is never left out."""
    texts, kind = list(short_forms(change, trail, evident, words)), trail.end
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
        if holder := WITHIN.join(owners[evident:-1]):
            own = [each and words("change.held_by", holder=holder, sentence=each) for each in own]
        sentences[: len(own)] = own
    elif kind.holds_text and change.before is None:
        # What a field turns out to say has its own ending.
        sentences = texts
    for text, sentence in zip(texts, sentences, strict=False):
        if sentence:
            yield with_sentence(Effect(text, text, change), sentence, kind, words)


def markings(
    scene: VisibleEvent, records: dict[str, Record], words: Words, *, with_member: bool = False
) -> Iterator[Effect]:
    """What it hides, reveals, retires or brings back. An effect's `name` says which kind it is."""
    for path, hides in scene.marked:
        name = trail_of(path, scene, records).names[-1]
        way = "shared" if isinstance(hides, tuple) else "secret" if hides else "public"
        text = words(f"chronicle.made_{way}", name=name)
        yield Effect(text, text, Change(path, not hides, bool(hides)), SECRET, secret=hides)
    for path, retires in scene.retired:
        trail, way = trail_of(path, scene, records), "retires" if retires else "returns"
        text = words(f"chronicle.{way}", name=trail.names[0])
        if path[1:] and isinstance(trail.end, Record):
            name = WITHIN.join(trail.names[not with_member :])
            text = words(f"chronicle.entry_{way}", kind=trail.end.label, name=name)
        change = Change(path, not retires, retires)
        yield Effect(text, text, change, "retired", secret=trail.secrecy(scene.secrets))


def short_forms(change: Change, trail: Trail, evident: int, words: Words) -> Iterator[str]:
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


def _owned(owners: tuple[str, ...], field: Field, words: Words) -> str:
    if not owners:
        return field.label
    return words("effect.owned", owner=WITHIN.join(owners), name=field.label)
