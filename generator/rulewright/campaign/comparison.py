"""The events of a campaign that would end otherwise under other rules."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright.campaign.file.reading import Event, Script, read_script
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import Moment, happen, starting_cast
from rulewright.campaign.secrets.censor import Censor
from rulewright.engine.interpret.trace import Concluded
from rulewright.game.model import Ruleset
from rulewright.language.values import Change, as_text, changes
from rulewright.source.secrecy import is_kept_from
from rulewright.source.yaml_reader import read_yaml
from rulewright.support.locations import Location
from rulewright.support.problems import Problems, RulewrightError


@dataclass(frozen=True)
class Divergence:
    where: Location
    session: str
    event: str
    before: str
    after: str
    # Whether telling players of it would give something away.
    secret: bool


@dataclass(frozen=True)
class _EventResult:
    # What is compared: a number's change counts by its size, so that one difference isn't
    # reported again by every later event that moves the same number.
    gist: object
    text: str
    secret: bool
    # Whether it has secret entries within reach, which the message of a failure might quote.
    near_secrets: bool = False


def divergences(path: Path, old: Ruleset, new: Ruleset, player: str = "") -> list[Divergence]:
    """Replays with the recorded dice under both. An event that can't be played is passed over."""
    problems = Problems()
    root = read_yaml(path, problems)
    script = read_script(root, problems)
    problems.raise_errors()
    (old_cast, old_fault), (new_cast, new_fault) = _start(script, old), _start(script, new)
    if not old_cast or not new_cast:
        where = root.entries().get("cast", root).key_where
        start = Divergence(
            where,
            "The start",
            "cast",
            old_fault,
            new_fault,
            is_kept_from(player, script.heading.secret),
        )
        return [start] if old_fault != new_fault else []
    events = list(_events(script, player))
    played = [event for *_, event in events]
    endings = zip(
        _endings(old_cast, played, player), _endings(new_cast, played, player), strict=True
    )
    return [
        Divergence(
            event.where,
            session,
            event.keys["rule"].text() if event.kind == "rule" else event.kind,
            before.text,
            after.text,
            secret or _is_secret(before, after) or _is_secret(after, before),
        )
        for (session, secret, event), (before, after) in zip(events, endings, strict=True)
        if before.gist != after.gist
    ]


def _is_secret(ending: _EventResult, other: _EventResult) -> bool:
    return ending.secret or (ending.near_secrets and other.gist is None)


def _start(script: Script, game: Ruleset) -> tuple[Cast | None, str]:
    """The starting cast if the game allows it. Why not is left out, as that may be a secret."""
    problems = Problems()
    with problems.collecting():
        cast = starting_cast(script, game, problems)
    if problems.errors:
        return None, "the cast or the house rules are not allowed"
    return cast, "allowed"


def _events(script: Script, player: str) -> Iterator[tuple[str, bool, Event]]:
    """Each with its session's name, numbered as players see it, and whether that is secret."""
    number = 0
    for heading, events in script.sessions:
        is_kept = is_kept_from(player, heading.secret)
        number += not is_kept
        name = heading.title or ("A secret session" if is_kept else f"Session {number}")
        yield from (
            (name, is_kept or is_kept_from(player, script.heading.secret), event)
            for event in events
        )


def _endings(cast: Cast, events: list[Event], player: str) -> list[_EventResult]:
    results: list[Moment | str] = []
    for event in events:
        try:
            results.append(happen(cast, event))
        except RulewrightError as error:
            results.append("; ".join(problem.message for problem in error.problems))
    censor = Censor(cast, [result for result in results if isinstance(result, Moment)], player)
    return [_ending(result, censor) for result in results]


def _ending(result: Moment | str, censor: Censor) -> _EventResult:
    if isinstance(result, str):
        return _EventResult(None, f"can't be played: {result}", secret=False)
    trace = result.resolution.trace if result.resolution else ()
    outcomes = [step.outcome for step in trace if isinstance(step, Concluded) and step.outcome]
    changed, pinned = list(changes(result.before, result.after)), list(_pinned(result))
    words = [*dict.fromkeys(outcomes), *pinned, *map(worded, changed)]
    gist = outcomes, pinned, [(change.path, _size(change)) for change in changed]
    near = any(censor.hidden_at(result)) or any(result.marks.given.values())
    return _EventResult(gist, ", ".join(words) or "no change", not censor.is_open(result), near)


def _pinned(moment: Moment) -> Iterator[str]:
    """What the event expects of the rule's own variables. Outcomes and the cast are told apart."""
    expect, resolution = moment.event.keys.get("expect"), moment.resolution
    if expect and resolution and isinstance(expect.value, dict):
        for text, node in expect.value.items():
            names = re.findall(r"\w+", text)
            if "outcome" not in names and resolution.action.rule.inputs.keys().isdisjoint(names):
                with suppress(RulewrightError):
                    yield f"{text} {as_text(resolution.evaluate(node.key or node))}"


def _size(change: Change) -> object:
    both_numbers = type(change.before) is int and type(change.after) is int
    return change.after - change.before if both_numbers else change.after


def worded(change: Change) -> str:
    path = ".".join(change.path)
    if change.before is None or change.after is None:
        return f"{path} {'added' if change.before is None else 'removed'}"
    return f"{path} {as_text(change.before)} → {as_text(change.after)}"
