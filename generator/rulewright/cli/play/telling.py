"""What `play` says of the events that it has written, or lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from rulewright.campaign.comparison import worded
from rulewright.campaign.correcting.numbering import NumberedEvents, as_typed
from rulewright.campaign.correcting.revising import Revision
from rulewright.campaign.file.reading import Heading
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import Campaign, Moment
from rulewright.campaign.secrets.censor import whole_scene
from rulewright.campaign.secrets.marks import Path
from rulewright.cli.reporting import counted
from rulewright.figures.campaign.chronicle import entry
from rulewright.figures.campaign.leak_warnings import disclosures
from rulewright.figures.campaign.secrecy_report import hidden_and_seen, is_held_back
from rulewright.figures.text.words import Words
from rulewright.language.values import Entries, changes
from rulewright.renderers.terminal import TerminalRenderer
from rulewright.source.secrecy import Secrecy

_SECRET_SESSION = """\
Later events in this session will be hidden too.
To publish them, start another session, or run: rulewright play --correct session-{} secret=\
"""
_WAYS_TO_SAY = """\
With play, --hide PATH hides a member or entry, and --correct N --public PATH adds "public".\
"""


def tell_events(moments: Sequence[Moment], cast: Cast) -> None:
    words, records = Words(), {name: role.record for name, role in cast.roles.items()}
    for moment in moments:
        scene = whole_scene(moment)
        shared = {path: ids for path, ids in scene.marked if isinstance(ids, tuple)}
        scene = replace(scene, marked=tuple(each for each in scene.marked if each[0] not in shared))
        lines = [*TerminalRenderer(words).event(entry(scene, records, words), cast.game)]
        for line in (*lines, *(f"  {_secrecy(path, ids)}" for path, ids in shared.items())):
            click.echo(line)


def tell_added(earlier: Campaign, now: Campaign, *, is_secret: bool) -> None:
    """Where it went, and what players will make of it."""
    if not now.sessions:
        click.echo("\n  ".join(["The starting cast:", *_differences(earlier.cast, now.cast)]))
        return
    added = len(now.moments) - len(earlier.moments)
    session = session_name(len(now.sessions), now.sessions[-1][0])
    click.echo(f"Added {counted(added, 'event')} to {session}." if added else f"Started {session}.")
    if is_secret or is_held_back(earlier, now):
        hidden, seen = hidden_and_seen(earlier, now, Words())
        for title, lines in ("Hidden from players:", hidden), ("Players will still see:", seen):
            if is_secret or hidden or seen:
                click.echo("\n  ".join([title, *(lines or ["Nothing new."])]))
        if now.sessions[-1][0].secret and len(now.sessions) > len(earlier.sessions):
            click.echo(_SECRET_SESSION.format(len(now.sessions)))
    _warn_of_leaks(now, len(earlier.moments))
    if earlier.rewritten:
        click.echo(f"{earlier.rewritten}\n  First take this back, with --undo.", err=True)


def _warn_of_leaks(campaign: Campaign, first: int = 0) -> None:
    if warnings := disclosures(campaign, first):
        click.echo("\n".join([*map(str, warnings), _WAYS_TO_SAY]), err=True)


def session_name(number: int, heading: Heading) -> str:
    name = f"{'secret ' * bool(heading.secret)}session {number}"
    return f"{name}, {heading.title}" if heading.title else name


def event_list(listed: NumberedEvents, first: int = 1) -> Iterator[str]:
    """From the event with that number on."""
    events = iter(listed.events)
    for number, (heading, written) in enumerate(listed.script.sessions, 1):
        own = [each for _, each in zip(written, events, strict=False) if each.number >= first]
        if own or first == 1:
            name = session_name(number, heading)
            yield name[0].upper() + name[1:] + (f" ({heading.date})" if heading.date else "")
        for each in own:
            yield f"{each.number:>5}  {each}{', secret' * bool(each.event.secret)}"
            if each.event.note:
                yield f'       "{" ".join(each.event.note.split())}"'
            if each.fault:
                yield f"       Wrong: {each.fault}"
    if not listed.script.sessions:
        yield "There are no sessions yet."


def tell_revision(revision: Revision) -> None:
    """All but whether it was written."""
    old, later = revision.old, revision.later
    tell_events(revision.moments, revision.cast)
    if revision.erased:
        click.echo("\n".join(["Taken out:" if revision.campaign else "To go:", *revision.erased]))
    for title, found in (
        ("Later events that go otherwise now:", later.otherwise),
        ("Later events that can't be played any more:", later.impossible),
    ):
        lines = (f"{n:>5}  {as_typed(old.event(n).event)}\n       {t}" for n, t in found.items())
        click.echo("\n".join([title, *lines]) if found else "", nl=bool(found))
    if later.impossible:
        return
    if later.shifted:
        numbers = ", ".join(map(str, later.shifted[:12])) + ", …" * bool(later.shifted[12:])
        click.echo(f"Later events that go as before, with other values: {numbers}")
    if lines_now := list(_differences(old.end, revision.cast)):
        click.echo("\n  ".join(["After the last event, this is different:", *lines_now]))
    else:
        click.echo("After the last event, everyone stands as before.")


def tell_saved(revision: Revision) -> None:
    assert revision.campaign
    click.echo("Corrected.")
    if revision.remaining:
        click.echo("\n".join(["This is still to be mended:", *revision.remaining]), err=True)
    else:
        _warn_of_leaks(revision.campaign)


def _differences(old: Cast, new: Cast) -> Iterator[str]:
    yield from map(worded, changes(Entries(old.members), Entries(new.members)))
    for path in sorted(old.retired ^ new.retired):
        yield f"{'.'.join(path)} is {'not ' * (path in old.retired)}retired"
    for path in sorted(old.secret | new.secret):
        was, now = (cast.knowers.get(path, path in cast.secret) for cast in (old, new))
        if was != now and path[0] in new.members:
            yield _secrecy(path, now)


def _secrecy(path: Path, secrecy: Secrecy) -> str:
    known = f", known to {' and '.join(secrecy)}" if isinstance(secrecy, tuple) else ""
    return f"{'.'.join(path)} is {'not ' * (not secrecy)}secret{known}"
