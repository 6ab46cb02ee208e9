"""What a rule changed, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulewright.engine.action import Action
from rulewright.engine.interpret.play import Resolution
from rulewright.figures.examples.changes import change_sentences, is_worded, worded_paths
from rulewright.figures.sheets.layout import field_layout
from rulewright.figures.text.labels import field_labels, shown
from rulewright.figures.text.numbers import signed
from rulewright.figures.text.sentences import Grammar
from rulewright.figures.text.words import Words
from rulewright.language.types import (
    Field,
    ListOf,
    MarkdownText,
    Number,
    Record,
    RichText,
    Roster,
    Type,
)
from rulewright.language.values import Change
from rulewright.source.secrecy import Secrecy


@dataclass(frozen=True)
class Effect:
    # "Rating 14 → 15"
    text: str
    # "Rating +1"
    short: str
    change: Change
    # "Rating"
    name: str = ""
    # Where `text` ends in a markdown field's new text: the words before that, and the Markdown.
    lead: str = ""
    prose: str = ""
    # "Wren’s rating rises from 14 to 15." Where there is `prose`, it ends with that.
    sentence: str = ""
    # In a campaign, where it is more secret than its event.
    secret: Secrecy = False

    @property
    def told(self) -> str:
        return self.sentence or self.text


def with_prose(effect: Effect, kind: Type) -> Effect:
    after = effect.change.after
    if not (isinstance(kind, RichText) and after and effect.told.endswith(str(after))):
        return effect
    return replace(effect, lead=effect.told.removesuffix(after), prose=MarkdownText(after))


def effects(action: Action, changes: Iterable[Change], words: Words) -> tuple[Effect, ...]:
    """A field is named with its owner, where another of the action's records has one like it."""
    roots = _roots(action)
    found = []
    for change in changes:
        place = _locate(action, roots, change.path, words)
        if not (place.is_hidden or place.field.told.is_never):
            parts = describe_change(place.name, place.kind, change, words)
            found += [with_prose(Effect(*part, change, place.name), place.kind) for part in parts]
    return tuple(found)


def told_effects(resolution: Resolution, say: Grammar, *, bookkeeping: bool) -> Iterator[Effect]:
    """With their sentences, and without those that are bookkeeping or that a step has worded."""
    action, worded = resolution.action, worded_paths(resolution.trace)
    roots = _roots(action)
    for change in resolution.changes:
        place = _locate(action, roots, change.path, say.words)
        if bookkeeping or not (place.is_hidden or is_worded(change.path, worded)):
            parts = describe_change(place.name, place.kind, change, say.words)
            sentences = change_sentences(
                place.owner, place.field, place.kind, change, say, bookkeeping=bookkeeping
            )
            for part, sentence in zip(parts, sentences, strict=True):
                if sentence:
                    yield with_sentence(
                        Effect(*part, change, place.name), sentence, place.kind, say.words
                    )


def with_sentence(effect: Effect, sentence: str, kind: Type, words: Words) -> Effect:
    """A project that has put only the short forms into its own words goes on showing those."""
    keeps_short = words.rewords("effect.") and not words.rewords("change.")
    return with_prose(effect if keeps_short else replace(effect, sentence=sentence), kind)


class _Place(NamedTuple):
    """Where a change lies. The `name` is for its short form, and has an owner only if it must."""

    name: str
    kind: Type
    field: Field
    owner: str
    # Whether it is the rules' own bookkeeping, which no sheet shows.
    is_hidden: bool


def _roots(action: Action) -> dict[tuple[str, ...], Field]:
    """Where each record that the rule was given lies, with its input."""
    roots: dict[tuple[str, ...], Field] = {}
    for name, field in action.rule.inputs.items():
        if isinstance(field.type, Record | Roster):
            roots[tuple(action.link_to(name))] = field
    return roots


def _locate(
    action: Action,
    roots: dict[tuple[str, ...], Field],
    path: tuple[str, ...],
    words: Words,
) -> _Place:
    root = max((root for root in roots if path[: len(root)] == root), key=len)
    field, kind, is_hidden = roots[root], roots[root].type, False
    data = action.records.at(root)
    owner, others = "", [other.type for at, other in roots.items() if at != root]
    root_name = kind.name_in(data) if isinstance(kind, Record) else ""
    for place, key in enumerate(path[len(root) :], len(root) + 1):
        data = data.get(key, {})
        if isinstance(kind, Record):
            field, kind = kind.fields[key], kind.fields[key].type
            is_hidden = is_hidden or field_layout(field).form == "hidden"
        elif isinstance(kind, Roster):
            kind = kind.record
            if place < len(path):
                owner = kind.name_in(data) or key
    is_shared = any(field.label in field_labels(other) for other in others)
    if not owner and is_shared and isinstance(roots[root].type, Record):
        owner = root_name or roots[root].label
    name = words("effect.owned", owner=owner, name=field.label) if owner else field.label
    return _Place(name, kind, field, owner or root_name, is_hidden)


def describe_change(name: str, kind: Type, change: Change, words: Words) -> list[tuple[str, str]]:
    """The long and short wording of each part of a change."""
    before, after = change.before, change.after

    def phrase(which: str, value: object) -> tuple[str, str]:
        text = shown(value, kind, words)
        if isinstance(kind, Record):
            text = kind.name_in(value) or change.path[-1]
        return (words(which, name=name, value=text),) * 2

    if before is None or after is None:
        return [
            phrase("effect.added", after) if before is None else phrase("effect.removed", before)
        ]
    if isinstance(kind, ListOf):
        gone = tuple((Counter(before) - Counter(after)).elements())
        come = tuple((Counter(after) - Counter(before)).elements())
        parts = [("effect.removed", gone), ("effect.added", come)]
        if gone or come:
            return [phrase(which, items) for which, items in parts if items]
    if isinstance(kind, RichText):
        return [phrase("figure.pair", after or words("effect.cleared"))]
    if after is True:
        return [(phrase("figure.pair", after)[0], name)]
    if isinstance(after, bool) or before == "":
        return [phrase("figure.pair", after)]
    old, new = shown(before, kind, words), shown(after, kind, words) or words("effect.cleared")
    which = "effect.changed" if isinstance(kind, Number) else "effect.replaced"
    text = words(which, name=name, before=old, after=new)
    if isinstance(kind, Number):
        return [(text, words("effect.moved", name=name, amount=signed(after - before, words)))]
    return [(text, text)]
