"""What a session's events add up to: each value from its first state to its last."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright.campaign.secrets.censor import VisibleEvent
from rulewright.campaign.secrets.marks import value_at
from rulewright.figures.campaign.arrivals import arrival
from rulewright.figures.campaign.change_words import (
    markings,
    short_forms,
    shown_changes,
    trail_of,
)
from rulewright.figures.campaign.member import main_field
from rulewright.figures.examples.effects import Effect
from rulewright.figures.text.words import Words
from rulewright.language.types import Record
from rulewright.language.values import Change, Entries
from rulewright.source.secrecy import Secrecy


@dataclass(frozen=True)
class NetChange:
    text: str
    secret: Secrecy
    # Whether a record comes or goes, or its rating or state moves. Such a change is cut last.
    is_major: bool


@dataclass(frozen=True)
class MemberChanges:
    # Empty for someone whose id has passed to another.
    member: str
    name: str
    secret: Secrecy
    changes: tuple[NetChange, ...]


@dataclass(frozen=True)
class _Running:
    """A value's changes so far, with the last event that touched it."""

    change: Change
    scene: VisibleEvent
    secret: Secrecy
    # Where it is no change to a value, such as a reveal.
    marking: Effect | None = None


def net_changes(
    scenes: list[VisibleEvent], records: dict[str, Record], words: Words
) -> list[MemberChanges]:
    """Only the events that an edition tells count, so that this can't date a secret one."""
    lives: list[tuple[str, list[_Running]]] = []
    latest: dict[str, list[_Running]] = {}
    for scene in scenes:
        found = [
            _Running(change, scene, trail.secrecy(scene.secrets))
            for change, trail in shown_changes(scene, records)
        ]
        found += [
            _Running(each.change, scene, each.secret, each)
            for each in markings(scene, records, words)
            # What arrives as a secret is marked as one.
            if value_at(scene.before, each.change.path) is not None
        ]
        for new in found:
            name, *below = new.change.path
            if name not in latest or (not below and new.change.before is None):
                latest[name] = []
                lives.append((name, latest[name]))
            _add(latest[name], replace(new, secret=_both(new.secret, scene.secret)))
    told = []
    for name, running in filter(lambda life: life[1], lives):
        scene = running[-1].scene
        lines = [line for each in running for line in _lines(each, records, words)]
        trail = trail_of((name,), scene, records)
        secret = all(line.secret for line in lines) and trail.secrecy(scene.secrets)
        own = tuple(replace(line, secret=line.secret != secret and line.secret) for line in lines)
        told.append(
            MemberChanges(name if latest[name] is running else "", trail.names[0], secret, own)
        )
    return told


def _add(running: list[_Running], new: _Running) -> None:
    path = new.change.path
    for place, old in enumerate(running):
        own = old.change.path
        is_removed = old.change.after is None and isinstance(old.change.before, Entries)
        if new.marking and old.marking and _undoes(new.marking, old.marking):
            del running[place]
            return
        if new.marking or old.marking or is_removed or path[: len(own)] != own:
            continue
        if old.scene.era is not new.scene.era:
            # Under other rules, the field may be of another type.
            continue
        merged = replace(old.change, after=value_at(new.scene.after, own))
        # A secret field of a new record has a line of its own.
        secret = _both(old.secret, new.secret if path == own else new.scene.secret)
        if merged.before == merged.after:
            del running[place]
        else:
            running[place] = _Running(merged, new.scene, secret)
        return
    if new.change.after is None:
        # What became of a record's fields no longer matters once it is gone.
        running[:] = [r for r in running if r.change.path[:-1][: len(path)] != path]
    running.append(new)


def _undoes(later: Effect, earlier: Effect) -> bool:
    back = Change(earlier.change.path, earlier.change.after, earlier.change.before)
    return (later.name, later.change) == (earlier.name, back)


def _lines(running: _Running, records: dict[str, Record], words: Words) -> Iterator[NetChange]:
    change, scene = running.change, running.scene
    if running.marking:
        yield NetChange(running.marking.text, running.secret, is_major=True)
        return
    trail = trail_of(change.path, scene, records)
    is_major = isinstance(trail.end, Record)
    if not is_major:
        owner = trail_of(change.path[:-1], scene, records).end
        is_major = isinstance(owner, Record) and main_field(owner) == trail.fields[-1]
    said = short_forms(change, trail, 1, words)
    lines = [NetChange(text, running.secret, is_major) for text in said]
    for fact in arrival(change, trail, scene.secrets, words, with_member=False):
        line, name = (
            NetChange(fact.text, _both(running.secret, fact.secret), is_major),
            trail.names[-1],
        )
        last = lines[-1]
        if last.secret == line.secret and last.text.endswith(name) and line.text.startswith(name):
            # "Bonds: gains Odo" and "Odo · Rating: 4" read better as one.
            line = replace(line, text=lines.pop().text.removesuffix(name) + line.text)
        lines.append(line)
    yield from lines


def _both(one: Secrecy, other: Secrecy) -> Secrecy:
    """Of what follows from two things. Only those who are in on both are in on it."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return tuple(name for name in one if name in other) or True
    return True if one and other else one or other
