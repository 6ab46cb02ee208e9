"""What a rule changed, in words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rulewright.engine.action import Action
from rulewright.figures.sheets.layout import field_layout
from rulewright.figures.text.labels import field_labels, shown
from rulewright.figures.text.numbers import signed
from rulewright.figures.text.words import Words
from rulewright.language.types import ListOf, MarkdownText, Number, Record, RichText, Roster, Type
from rulewright.language.values import Change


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


def with_prose(effect: Effect, kind: Type) -> Effect:
    after = effect.change.after
    if not (isinstance(kind, RichText) and after and effect.text.endswith(str(after))):
        return effect
    return replace(effect, lead=effect.text.removesuffix(after), prose=MarkdownText(after))


def effects(action: Action, changes: Iterable[Change], words: Words) -> tuple[Effect, ...]:
    """A field is named with its owner, where another of the action's records has one like it."""
    roots = _roots(action)
    found = []
    for change in changes:
        if located := _locate(action, roots, change.path, words):
            name, kind = located
            parts = describe_change(name, kind, change, words)
            found += [with_prose(Effect(*part, change, name), kind) for part in parts]
    return tuple(found)


def _roots(action: Action) -> dict[tuple[str, ...], tuple[str, Type]]:
    """Where each record that the rule was given lies, with the input's label and type."""
    roots: dict[tuple[str, ...], tuple[str, Type]] = {}
    for name, field in action.rule.inputs.items():
        if isinstance(field.type, Record | Roster):
            roots[tuple(action.link_to(name))] = field.label, field.type
    return roots


def _locate(
    action: Action,
    roots: dict[tuple[str, ...], tuple[str, Type]],
    path: tuple[str, ...],
    words: Words,
) -> tuple[str, Type] | None:
    """The name and the type of what lies at a path, unless it is the rules' own bookkeeping."""
    root = max((root for root in roots if path[: len(root)] == root), key=len)
    label, kind = roots[root]
    data = action.records.at(root)
    owner, others = "", [other for at, (_, other) in roots.items() if at != root]
    root_name = (kind.name_in(data) or label) if isinstance(kind, Record) else ""
    for place, key in enumerate(path[len(root) :], len(root) + 1):
        data = data.get(key, {})
        if isinstance(kind, Record):
            if field_layout(kind.fields[key]).form == "hidden":
                return None
            label, kind = kind.fields[key].label, kind.fields[key].type
        elif isinstance(kind, Roster):
            kind = kind.record
            if place < len(path):
                owner = kind.name_in(data) or key
    if not owner and any(label in field_labels(other) for other in others):
        owner = root_name
    return words("effect.owned", owner=owner, name=label) if owner else label, kind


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
    if isinstance(after, bool) or before == "":
        return [phrase("figure.pair", after)]
    old, new = shown(before, kind, words), shown(after, kind, words) or words("effect.cleared")
    which = "effect.changed" if isinstance(kind, Number) else "effect.replaced"
    text = words(which, name=name, before=old, after=new)
    if isinstance(kind, Number):
        return [(text, words("effect.moved", name=name, amount=signed(after - before, words)))]
    return [(text, text)]
