"""A rule played again as if the secret entries weren't there, to learn what depends on them."""

from dataclasses import dataclass, replace

from rulewright.campaign.secrets.marks import Path, value_at, within, without
from rulewright.engine.interpret import trace
from rulewright.engine.interpret.choices import as_nodes
from rulewright.engine.interpret.play import Resolution, play
from rulewright.language.values import Entries, Link, ReservingEntries, as_data
from rulewright.source.secrecy import Secrecy
from rulewright.support.problems import RulewrightError


@dataclass(frozen=True)
class Rerun:
    world: Entries
    trace: tuple[trace.Event, ...]
    # Whether it tells just what the real one did, but for that one's turns with secret entries.
    is_true: bool


def rerun(resolution: Resolution, hidden: frozenset[Path]) -> Rerun | None:
    """With the dice that weren't rolled for them. None if the rule can't do without them."""
    real, action = resolution.followed(), resolution.action
    turns = [p for p in real.passes if isinstance(p.item, Link) and within(p.item, hidden)]
    their_dice = {place for turn in turns for place in turn.dice}
    their_steps = {place for turn in turns for place in turn.events}
    dice = [face for place, face in enumerate(resolution.dice) if place not in their_dice]
    steps = [step for place, step in enumerate(real.events) if place not in their_steps]
    inputs = {name: as_data(action.start[name]) for name in action.rule.inputs}
    world = _leaving_out(action.records, hidden)
    try:
        other = play(
            replace(action, inputs=inputs, world=world, choices=as_nodes(resolution.choices)), dice
        )
        return Rerun(other.world, other.trace, _told(steps) == _told(list(other.trace)))
    except (RulewrightError, KeyError):
        # A KeyError is the rule reaching for a field that has been taken out.
        return None


def _leaving_out(records: Entries, hidden: frozenset[Path]) -> Entries:
    """Their ids stay taken, so that what the rule adds is numbered as it really was."""
    world = without(records, hidden)
    for path in hidden:
        is_entry = path[1:] and isinstance(value_at(records, path), Entries)
        if is_entry and isinstance(rest := value_at(world, path[:-1]), Entries):
            taken = rest.reserved if isinstance(rest, ReservingEntries) else frozenset()
            world = world.put(path[:-1], ReservingEntries(rest, taken | {path[-1]}))
    return world


def given_secrets(resolution: Resolution, given: dict[Path, Secrecy]) -> frozenset[Path]:
    """Where the secret inputs lie among the rule's records. For a text, that path is empty."""
    start = resolution.action.start
    return frozenset(
        (*link, *path[1:]) if isinstance(link := start[path[0]], Link) else ()
        for path, hides in given.items()
        if hides
    )


def is_about(resolution: Resolution, hidden: frozenset[Path]) -> bool:
    """Whether an input is something hidden, or the id of a hidden entry."""
    action = resolution.action
    inputs = [action.start[name] for name in action.rule.inputs]
    links = [value for value in inputs if isinstance(value, Link)]
    named = any(not path or (path[1:] and path[-1] in inputs) for path in hidden)
    return named or any(within(link, hidden) for link in links)


def _told(steps: list[trace.Event]) -> list[object]:
    """A draw reads the same whatever else was in the pile."""
    return [
        (step.source.notation, [die[1:] for die in step.dice], step.name, step.depth)
        if isinstance(step, trace.Rolled)
        else step
        for step in steps
        if not isinstance(step, trace.Altered)
    ]
