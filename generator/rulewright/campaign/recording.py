"""Adding to a campaign file and taking back from it. Each is checked before it is written."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from rulewright.campaign.event_writing import TypedCall, resolve
from rulewright.campaign.file.editing import YamlSpan, YamlText
from rulewright.campaign.file.saving import HeldFile, held
from rulewright.campaign.replay.events import Campaign, replay
from rulewright.game.model import Ruleset
from rulewright.language.values import as_text
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support import limits
from rulewright.support.locations import Source, composed
from rulewright.support.problems import Problems, RulewrightError, fail


@dataclass(frozen=True)
class Addition:
    """What to append: a new session, an event, or both."""

    # The keys of a session to start first.
    session: dict[str, object] | None = None
    call: TypedCall | None = None
    note: str = ""
    secret: bool = False


def record(path: Path, game: Ruleset, addition: Addition) -> tuple[Campaign, Campaign]:
    """Gives the campaign as it was, and as it then is."""
    with held(path) as file:
        root = _parsed(file.source)
        earlier = _replayed(root, game)
        events = resolve(earlier.cast.copy(), addition.call) if addition.call else []
        if addition.note:
            events = events or [{}]
            _first_public(events, earlier.cast.secret)["note"] = addition.note
        expected = _plain(root) or {}
        sessions, text = expected.get("sessions") or [], file.text
        session = addition.session if sessions or addition.session is not None else {}
        if addition.secret:
            # An event has a mark of its own, so that it stays hidden if its session is published.
            for keys in events if addition.session is None else [*events, addition.session]:
                keys["secret"] = True
        if session is not None:
            document, session = YamlText(text), session | {"events": None}
            text = document.appended(document.root, "sessions", [session])
            sessions.append(_plain(session))
        if events:
            document = YamlText(text)
            text = document.appended(_last_session(document, file), "events", list(events))
            last = sessions[-1] or {}
            sessions[-1] = last | {"events": (last.get("events") or []) + _plain(events)}
        return earlier, _saved(file, text, expected | {"sessions": sessions}, game)


def _first_public(
    events: list[dict[str, object]], secret: frozenset[tuple[str, ...]]
) -> dict[str, object]:
    """A note on a whole list would be lost to players along with a secret entry's event."""
    paths = {".".join(path) for path in secret}
    for event in events:
        inputs = event.get("with")
        if not isinstance(inputs, dict) or paths.isdisjoint(map(str, inputs.values())):
            return event
    return events[0]


def undo(path: Path, game: Ruleset) -> str:
    """Removes the last event, or a last session that has none, and gives it as it was written."""
    with held(path) as file:
        root = _parsed(file.source)
        listed = root.entries().get("sessions")
        if not (listed and listed.items()):
            fail(file.source.at(), "there is nothing to undo")
        document, expected = YamlText(file.text), _plain(root)
        last, events = _last_session(document, file), listed.items()[-1].entries().get("events")
        if events and events.items():
            if not last.items("events"):
                _refuse_layout(file)
            text, removed = document.without_last(last, "events")
            expected["sessions"][-1]["events"].pop()
        else:
            text, removed = document.without_last(document.root, "sessions")
            expected["sessions"].pop()
        _saved(file, text, expected, game)
        return removed


def _last_session(document: YamlText, file: HeldFile) -> YamlSpan:
    sessions = document.root.items("sessions")
    return sessions[-1] if sessions else _refuse_layout(file)


def _saved(file: HeldFile, text: str, expected: object, game: Ruleset) -> Campaign:
    """Writes the text only if it says what was meant, and replays without a problem."""
    plain_text = composed(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    if len(text.encode()) > limits.FILE_BYTES:
        fix = "Start a new campaign file, with the cast as it is now."
        fail(file.source.at(), "this file would pass the limit on a file's size", fix)
    try:
        root = _parsed(Source(file.source.path, plain_text))
    except RulewrightError:
        _refuse_layout(file)
    if _plain(root) != _plain(expected):
        _refuse_layout(file)
    campaign = _replayed(root, game)
    file.replace(text)
    return campaign


def _refuse_layout(file: HeldFile) -> NoReturn:
    message = "the last session can't be changed without changing something else"
    fail(file.source.at(), message, "Write it out in full, with no alias (*) or merge (<<).")


def _parsed(source: Source) -> Node:
    problems = Problems()
    root = parse_yaml(source.text, source.at(), problems)
    problems.raise_errors()
    return root


def _replayed(root: Node, game: Ruleset) -> Campaign:
    problems = Problems()
    with problems.collecting():
        campaign = replay(root, game, problems)
    problems.raise_errors()
    return campaign


def _plain(value: object) -> Any:
    """A copy in dicts, lists and texts, with None for all that is empty, to compare."""
    if isinstance(value, Node):
        value = value.value
    if isinstance(value, dict):
        return {composed(key): _plain(item) for key, item in value.items()} or None
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value] or None
    return None if value is None else composed(as_text(value)).rstrip() or None
