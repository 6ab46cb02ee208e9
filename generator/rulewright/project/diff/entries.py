"""Which of a game's entries changed, and what that does to the rules that take one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulewright.checks.comparison import Moved, moved_by_entries
from rulewright.checks.entry_use import entry_use, odds_are_secret, secret_fields_in
from rulewright.figures.catalogue.entries import ShownEntry, shown_entries
from rulewright.game.model import Ruleset
from rulewright.language.values import Change, Entries, as_prose, changes

_LONGEST = 40
_CONTEXT = 12


@dataclass(frozen=True)
class EntryEdit:
    catalogue: str
    id: str
    # With its catalogue's title, as in "Beasts: Wolf".
    name: str
    kind: Literal["added", "removed", "changed"]
    # Such as "Hit Points: 6 → 8".
    details: list[str] = field(default_factory=list)
    # The fields in which those are.
    fields: frozenset[str] = frozenset()
    # How a rule's inputs name it.
    address: str = ""


def entry_edits(old: Ruleset, new: Ruleset, gm: bool) -> Iterator[EntryEdit]:
    """The games are those of one edition."""
    for name, catalogue in (old.catalogues | new.catalogues).items():
        before, after = (_shown(game, name, gm) for game in (old, new))
        for id_, entry in (before | after).items():
            title = f"{catalogue.title}: {entry.name}"
            if id_ not in before or id_ not in after:
                yield EntryEdit(name, id_, title, "added" if id_ in after else "removed")
                continue
            was = before[id_]
            hidden = frozenset() if gm else was.secrets | entry.secrets
            found = [each for each in changes(was.values, entry.values) if each.path not in hidden]
            details = [_worded(new, name, each) for each in found]
            if was.is_secret != entry.is_secret:
                details.append("is secret now" if entry.is_secret else "is public now")
            if details:
                fields = frozenset(each.path[0] for each in found)
                yield EntryEdit(name, id_, title, "changed", details, fields, f"{name}.{entry.id}")


def _shown(game: Ruleset, name: str, gm: bool) -> dict[str, ShownEntry]:
    catalogue = game.catalogues.get(name)
    return shown_entries(game, catalogue, gm) if catalogue else {}


def _worded(game: Ruleset, catalogue: str, change: Change) -> str:
    first, *rest = change.path
    own = game.catalogues[catalogue].record.all_fields.get(first)
    label = " ".join([own.label if own else first, *rest])
    if isinstance(change.before or change.after, Entries) and None in (change.before, change.after):
        return f"{label} is {'added' if change.before is None else 'removed'}"
    before, after = (
        "not set" if value is None else " ".join(as_prose(value).split()) or "nothing"
        for value in (change.before, change.after)
    )
    return f"{label}: {_excerpt(before, after)} → {_excerpt(after, before)}"


def _excerpt(text: str, other: str) -> str:
    """Of a long text, the part where the two start to differ."""
    if max(len(text), len(other)) <= _LONGEST:
        return text
    same = next(
        (n for n, pair in enumerate(zip(text, other, strict=False)) if len(set(pair)) > 1), None
    )
    same = min(len(text), len(other)) if same is None else same
    start = text.rfind(" ", 0, max(0, same - _CONTEXT)) + 1 or max(0, same - 2 * _CONTEXT)
    end = max(start + _LONGEST, same + _CONTEXT)
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def odds_with_entries(
    old: Ruleset, new: Ruleset, edits: list[EntryEdit], gm: bool
) -> Iterator[Moved]:
    """Each rule with each changed entry as each input that takes it, if it reads what changed."""
    for name, rule in new.rules.items() if edits else ():
        if name not in old.rules:
            continue
        if not gm and (odds_are_secret(new, rule) or odds_are_secret(old, old.rules[name])):
            continue
        read, cases = entry_use(rule).fields, []
        for edit in (edit for edit in edits if edit.fields):
            was, now = (game.catalogues[edit.catalogue] for game in (old, new))
            is_read = not read.isdisjoint(now.record.all_fields.get(each) for each in edit.fields)
            if is_read and (gm or read.isdisjoint(secret_fields_in(now.record))):
                cases += [
                    (input_, edit.address, was.entries[edit.id], now.entries[edit.id])
                    for input_, own in rule.inputs.items()
                    if own.type.accepts(now.record) and input_ in old.rules[name].inputs
                ]
        if cases and (
            (moved := moved_by_entries(old, new, name, cases)).moves or not moved.complete
        ):
            yield moved
