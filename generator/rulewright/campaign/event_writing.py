"""Resolving a rule at the table, and wording it as events whose results can't drift."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from rulewright.campaign.file.event_dice import to_record
from rulewright.campaign.file.reading import Event
from rulewright.campaign.replay.actions import action_of
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import Moment, settle
from rulewright.campaign.secrets.marks import SECRET, Marks
from rulewright.engine.action import Action
from rulewright.engine.interpret.dice_source import DiceSource, GivenDice, RandomDice
from rulewright.engine.interpret.play import Resolution, play_with, read_dice
from rulewright.game.inputs import field_at
from rulewright.game.model import Rule
from rulewright.language.types import Container, Roster, Type
from rulewright.language.types.records import LIKE
from rulewright.language.values import Data, Entries, Link, NamedEntry
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError, fail


@dataclass(frozen=True)
class TypedCall:
    """A rule to play, as it was typed."""

    rule: Node
    inputs: dict[str, Node] = field(default_factory=dict)
    dice: Node | None = None
    seed: int | None = None
    # An input, and the path of a list whose records it takes in turn.
    each: tuple[str, Node] | None = None
    choices: tuple[Node, ...] = ()


def resolve(cast: Cast, call: TypedCall) -> list[dict[str, object]]:
    """Plays the call on the cast, and gives the keys of each event that it makes."""
    source: DiceSource = RandomDice(random.Random(call.seed))
    if call.dice:
        source = GivenDice(read_dice(call.dice), call.dice.where)
    choices = call.choices

    def play_turn(action: Action) -> Resolution:
        nonlocal choices
        earlier = len(source.used)
        resolution = play_with(replace(action, choices=choices), source)
        choices = choices[len(resolution.choices) :]
        return replace(resolution, dice=resolution.dice[earlier:])

    events = [keys_of(moment) for moment in play_turns(cast, call, play_turn)]
    if isinstance(source, GivenDice):
        source.finish()
    if choices:
        choices[0].fail("too many choices: the rule doesn't ask for this one")
    return events


def play_turns(
    cast: Cast, call: TypedCall, play_turn: Callable[[Action], Resolution]
) -> Iterator[Moment]:
    for inputs in _turns(cast, call):
        keys = {"rule": call.rule, "with": Node(inputs, call.rule.source)}
        event, marks = Event("rule", call.rule, keys), Marks()
        yield settle(cast, event, play_turn(action_of(cast, event, marks)), marks)


def keys_of(moment: Moment) -> dict[str, object]:
    """Of the event that plays a rule just so."""
    resolution = moment.resolution
    assert resolution
    rule, given = resolution.action.rule, resolution.action.inputs.items()
    secrets = {".".join((*path, SECRET)): hides for path, hides in moment.marks.given.items()}
    keys = {
        "rule": moment.event.keys["rule"].text().strip(),
        "with": {name: _written(rule, name, value) for name, value in given} | secrets,
        "dice": to_record(resolution),
        "choices": list(resolution.choices),
        "expect": _pins(resolution),
    }
    return {key: value for key, value in keys.items() if value}


def _written(rule: Rule, name: str, value: Data | Link) -> object:
    if isinstance(value, NamedEntry):
        record = field_at(rule, name, None).type.inner_record
        return {LIKE: value.path} if record and len(value) < len(record.fields) else value.path
    return ".".join(value) if isinstance(value, Link) else value


def _turns(cast: Cast, call: TypedCall) -> list[dict[str, Node]]:
    if call.each is None:
        return [call.inputs]
    name, node = call.each
    place = cast.find(node.text(), node.where)
    if name in call.inputs:
        fail(node.where, f'"{name}" is given twice', "Give it with --each alone.")
    if not isinstance(place.type, Roster):
        node.fail(f"{node.text()} is not a list of records")
    if not (entries := cast.ids_in_play(place.link)):
        lack = "has only retired entries" if cast.at(place.link) else "is empty"
        node.fail(f"{node.text()} {lack}, so there is nothing to play")
    return [{name: Node.typed(".".join((*place.link, key)))} | call.inputs for key in entries]


def _pins(resolution: Resolution) -> dict[str, object]:
    """The outcome, and each number, flag and state of the cast that changed."""
    action, pins = resolution.action, dict(_results(resolution))
    links = {name: link for name, link in action.inputs.items() if isinstance(link, Link)}
    for change in resolution.changes:
        around = [name for name, link in links.items() if change.path[: len(link)] == link]
        if around and change.before is not None:
            name = max(around, key=lambda name: len(links[name]))
            kind = action.rule.inputs[name].type
            if expression := _expression(name, kind, change.path[len(links[name]) :]):
                pins[expression] = change.after
    return {text: value for text, value in pins.items() if _holds(resolution, text, value)}


def _results(resolution: Resolution) -> Iterator[tuple[str, object]]:
    """A rule with no outcomes is pinned by those of the rules it calls, or else by its numbers."""
    rule = resolution.action.rule
    if rule.outcomes:
        yield "outcome", resolution.outcome
        return
    made = {name: value for name, value in resolution.values.items() if name not in rule.inputs}
    outcomes = [
        (f"{name}.outcome", value["outcome"])
        for name, value in made.items()
        if isinstance(value, Entries) and value.get("outcome")
    ]
    yield from outcomes or ((name, value) for name, value in made.items() if isinstance(value, int))


def _expression(text: str, kind: Type, path: tuple[str, ...]) -> str | None:
    """What reads the field at this path from an input, unless the field is a text or a list."""
    for key in path:
        text += f".{key}" if key.isidentifier() else f'["{key}"]'
        if isinstance(kind, Container):
            kind = kind.part(key)
    return text if kind.is_state else None


def _holds(resolution: Resolution, expression: str, value: object) -> bool:
    """Not so where the rule has reused a name, or has set it in only one branch."""
    try:
        return resolution.evaluate(Node.typed(expression)) == value
    except RulewrightError:
        return False
