"""The events that play a rule."""

from rulewright.campaign.file.reading import Event
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.secrets.marks import SECRET, Marks
from rulewright.engine.action import Action, find_rule
from rulewright.engine.interpret.choices import read_choices
from rulewright.game.inputs import field_at, names_an_entry, read_inputs
from rulewright.game.model import Rule, Ruleset
from rulewright.language.types import Record, Roster, Type, describe
from rulewright.language.values import Data, Link
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError, fail


def action_of(cast: Cast, event: Event, marks: Marks) -> Action:
    """The event's rule with its inputs, in a world of just the members whom it names."""
    rule, inputs, paths = read_call(cast.game, event, marks)
    links = {name: _link(cast, rule, name, node) for name, node in paths.items()}
    world = cast.in_play(*(link[0] for link in links.values()))
    return Action(
        cast.game, rule, inputs | links, event.where, world, read_choices(event.keys.get("choices"))
    )


def read_call(
    game: Ruleset, event: Event, marks: Marks
) -> tuple[Rule, dict[str, Data], dict[str, Node]]:
    """The rule, the inputs that are written out, and those that are paths into the cast."""
    rule = find_rule(game, event.keys["rule"])
    given = event.keys["with"].entries() if "with" in event.keys else {}
    paths = {name: node for name, node in given.items() if is_path(rule, name, node)}
    written = {name: node for name, node in given.items() if name not in paths}
    for name, node in written.items():
        if (whole := name.partition(".")[0]) in paths:
            message = f'"{whole}" comes from the cast, so its fields can\'t be given here'
            fail(node.key_where, message, 'Change it first, in an event with "set".')
    return rule, read_inputs(rule, _unmarked(rule, written, marks)), paths


def _unmarked(rule: Rule, written: dict[str, Node], marks: Marks) -> dict[str, Node]:
    """The inputs without their marks, which may be given by a dotted name too."""
    kept = {}
    for dotted, node in written.items():
        *owner, name = path = tuple(dotted.split("."))
        holder = _type_at(rule, ".".join(owner)) if name == SECRET else None
        if isinstance(holder, Record) and SECRET not in holder.fields:
            marks.given[tuple(owner)] = marks.read(node)
        elif kind := _type_at(rule, dotted):
            kept[dotted] = marks.taken_from(node, kind, path, marks.given)
        else:
            kept[dotted] = node
    return kept


def _type_at(rule: Rule, dotted: str) -> Type | None:
    """None for an unknown name, which reading the inputs reports along with their other faults."""
    try:
        return field_at(rule, dotted, None).type
    except RulewrightError:
        return None


def is_path(rule: Rule, name: str, node: Node) -> bool:
    """Text in place of a record points into the cast, unless it is a record typed as {...}."""
    field = rule.inputs.get(name)
    if field is None or not field.type.inner_record or names_an_entry(node, field.type):
        return False
    return isinstance(node.value, str) and not node.value.startswith("{")


def _link(cast: Cast, rule: Rule, name: str, node: Node) -> Link:
    wanted = rule.inputs[name].type
    if isinstance(wanted, Record) and (text := node.text()) not in cast.roles:
        for own, catalogue in wanted.catalogues.items():
            if text in catalogue.entries:
                node.fail(f'"{text}" is not in the cast', f'For the entry, write "{own}.{text}".')
    place = cast.find(node.text(), node.where)
    found = place.type
    if wanted.accepts(found):
        return place.link
    fix = ""
    if isinstance(found, Roster) and found.record is wanted:
        first = next(iter(cast.ids_in_play(place.link)), "ID")
        fix = (
            f"Name one of them, such as {node.text()}.{first}. "
            f"For all of them: rulewright play ... --each {name}={node.text()}"
        )
    node.fail(f'"{name}" must be {describe(wanted)}, but {node.text()} is {describe(found)}', fix)
