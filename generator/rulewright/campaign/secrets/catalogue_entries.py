"""A rule that comes upon a catalogue's secret entry by itself, with no input that names it."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.campaign.secrets.copies import texts_in
from rulewright.campaign.secrets.marks import Marks, value_at, within
from rulewright.engine.action import find_rule
from rulewright.engine.interpret import trace
from rulewright.engine.interpret.choices import SameChoices, as_nodes
from rulewright.engine.interpret.dice_source import GivenDice
from rulewright.engine.interpret.interpreter import TracingPlayer
from rulewright.engine.interpret.play import Resolution, play
from rulewright.language.expressions import Apply, nodes_of
from rulewright.language.instructions import Block, expressions_of
from rulewright.language.operations import FindEntry
from rulewright.language.runner import Frame
from rulewright.language.types import Catalogue
from rulewright.language.values import Entries, Link
from rulewright.source.nodes import Node
from rulewright.support.problems import RulewrightError


def mark_secret_entries(resolution: Resolution, subject: Node, marks: Marks) -> None:
    """Such an event's working is not told, and what it copied from the entry is secret."""
    catalogues = [each for each in resolution.action.game.catalogues.values() if each.secret]
    if catalogues and (_looks_one_up(resolution) or _differs_for_players(resolution, subject)):
        marks.uses_secret_entry = True
        for catalogue in catalogues:
            _mark_records(resolution, catalogue, marks)
        _mark_texts(resolution, catalogues, marks)


class _BlockPlayer(TracingPlayer):
    """Notes which blocks run, since a branch that isn't taken gives nothing away."""

    ran: set[Block]

    def run(self, block: Block, frame: Frame) -> None:
        self.ran.add(block)
        super().run(block, frame)


def _looks_one_up(resolution: Resolution) -> bool:
    action = resolution.action
    player = _BlockPlayer(GivenDice(resolution.dice, None), SameChoices(action, resolution.picks))
    player.ran = set()
    player.run(action.rule.body, Frame(action.start))
    exprs = (expr for block in player.ran for step in block for expr in expressions_of(step))
    for node in nodes_of(*exprs):
        if isinstance(node, Apply) and isinstance(node.operation, FindEntry):
            catalogue = node.operation.catalogue
            if node.constant in catalogue.secret:
                return True
            if node.constant is None and catalogue.secret:
                # The id is worked out, so look for it and its name in all that the rule has met.
                met = "\n".join(texts_in((*action.start.values(), *_told(resolution))))
                if any(id_ in met or catalogue.label(id_) in met for id_ in catalogue.secret):
                    return True
    return False


def _differs_for_players(resolution: Resolution, subject: Node) -> bool:
    """As a count, a loop or a table does when it has the secret entries in it."""
    action = resolution.action
    game = action.game.for_players
    try:
        other = play(
            replace(
                action,
                game=game,
                rule=find_rule(game, subject),
                choices=as_nodes(resolution.choices),
            ),
            resolution.dice,
        )
    except RulewrightError:
        return True
    return list(_told(other)) != list(_told(resolution))


def _told(resolution: Resolution) -> Iterator[object]:
    """Its trace as plain data, which two loadings of a game can share."""
    for step in resolution.trace:
        match step:
            case trace.Rolled(source, dice):
                yield source.notation, tuple(die.face for die in dice)
            case trace.Said(value) | trace.Assigned(_, value):
                yield value
            case trace.Altered(change):
                yield change.path, change.after
            case trace.Concluded(_, outcome, _, row):
                yield outcome, row


def _mark_records(resolution: Resolution, catalogue: Catalogue, marks: Marks) -> None:
    """A copy is known by its name, since the rule may have changed the rest."""
    action, line = resolution.action, set(catalogue.record.line)
    for name, link in action.inputs.items():
        if not isinstance(link, Link) or (now := value_at(resolution.world, link)) is None:
            continue
        for path, record, data in action.rule.inputs[name].type.records_in(now, tuple(link)):
            before = value_at(action.world, path)
            if path == link or data == before or line.isdisjoint(record.line):
                continue
            alike = {
                id_
                for id_, entry in catalogue.entries.items()
                if _is_copy(data, entry, record.naming_field, before)
            }
            if alike and alike <= catalogue.secret:
                marks.said[path] = True


def _is_copy(data: Entries, entry: Entries, naming: str | None, before: object) -> bool:
    if name := entry.get(naming):
        was = before.get(naming) if isinstance(before, Entries) else None
        return bool(data[naming] == name != was)
    return all(data[field] == entry[field] for field in data.keys() & entry.keys())


def _mark_texts(resolution: Resolution, catalogues: list[Catalogue], marks: Marks) -> None:
    secret, public = set[str](), set[str]()
    for catalogue in catalogues:
        fields = [name for name, each in catalogue.record.fields.items() if each.type.holds_text]
        for id_, entry in catalogue.entries.items():
            texts = texts_in((catalogue.label(id_), *(entry[name] for name in fields)))
            (secret if id_ in catalogue.secret else public).update(filter(str.strip, texts))
    for step in resolution.trace:
        if isinstance(step, trace.Altered) and step.field.type.holds_text:
            path = step.change.path
            was, now = (
                "\n".join(texts_in(value_at(world, path)))
                for world in (resolution.action.world, resolution.world)
            )
            hidden = [each for each, hides in marks.said.items() if hides is True]
            quotes = any(text in now and text not in was for text in secret - public)
            if quotes and path[0] in resolution.action.world and not within(path, hidden):
                marks.said[path] = True
