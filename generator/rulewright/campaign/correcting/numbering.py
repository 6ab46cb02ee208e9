"""A campaign's events by number, each with how it went, even in a file that has errors."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.campaign.file.editing import inline
from rulewright.campaign.file.reading import Event, Script, read_script
from rulewright.campaign.file.rewriting import Address
from rulewright.campaign.past.old_rules import OldRules
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import Moment, happen, starting_cast
from rulewright.engine.interpret.play import Resolution
from rulewright.game.model import Ruleset
from rulewright.language.values import Entries, as_text
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, RulewrightError, fail


@dataclass(frozen=True)
class NumberedEvent:
    # From 1, through all sessions.
    number: int
    address: Address
    event: Event
    # The cast just before it.
    cast: Cast
    # None if it can't be played.
    moment: Moment | None
    # Why it can't be played, or doesn't end as it expects.
    fault: str

    def __str__(self) -> str:
        told = as_typed(self.event)
        resolution = self.moment and self.moment.resolution
        ending = outcomes(resolution) if resolution else ""
        return f"{told} → {ending}" if ending else told


class NumberedEvents:
    def __init__(self, root: Node, game: Ruleset) -> None:
        self.root, self.script = root, read_script(root, Problems())
        # A correction may name a rule or an entry that no event of its time has used.
        old_rules = OldRules(root.source.path, loads_all=True)
        self.end = starting_cast(self.script, game, Problems(), old_rules)
        self.start = self.end.copy()
        self.events = [
            self._played(number, address, event)
            for number, (address, event) in enumerate(addressed(self.script), 1)
        ]

    def event(self, number: int) -> NumberedEvent:
        _check(number, len(self.events), "event")
        return self.events[number - 1]

    def session(self, number: int) -> Address:
        _check(number, len(self.script.sessions), "session")
        return "sessions", number - 1

    def _played(self, number: int, address: Address, event: Event) -> NumberedEvent:
        before, moment, fault = self.end.copy(), None, ""
        try:
            moment = happen(self.end, event)
            if moment.resolution and "expect" in event.keys:
                moment.resolution.check(event.keys["expect"])
        except RulewrightError as error:
            fault = reason(error)
        return NumberedEvent(number, address, event, before, moment, fault)


def _check(number: int, most: int, noun: str) -> None:
    if not 1 <= number <= most:
        there = f"They go from 1 to {most}, and --list shows them." if most else "It has none yet."
        fail(None, f"this campaign has no {noun} {number}", there)


def addressed(script: Script) -> Iterator[tuple[Address, Event]]:
    for session, (_, events) in enumerate(script.sessions):
        yield from ((("sessions", session, "events", n), each) for n, each in enumerate(events))


def reason(error: RulewrightError) -> str:
    return "; ".join(problem.message for problem in error.problems) or "it can't be read"


def outcomes(resolution: Resolution) -> str:
    """Its own, or else those of the rules that it calls."""
    called = (each.get("outcome") for each in resolution.values.values() if type(each) is Entries)
    return " ".join((resolution.outcome or ", ".join(map(str, filter(None, called)))).split())


def as_typed(event: Event) -> str:
    """What it does, in the names that `play` takes."""
    if event.kind not in event.keys or event.kind == "note":
        return event.kind
    parts = [event.keys[key].plain() for key in (event.kind, "with") if key in event.keys]
    words = [] if event.kind == "rule" else [str(event.kind)]
    for part in parts:
        if isinstance(part, dict):
            words += [f"{name}={inline(value)}" for name, value in part.items()]
        else:
            words.append(" ".join(as_text(part).split()))
    rolls = (key for key in ("dice", "choices") if key in event.keys)
    return ", ".join([" ".join(words), *(f"{k} {inline(event.keys[k].plain())}" for k in rolls)])
