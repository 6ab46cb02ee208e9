"""The conditions on a record: which of its fields are secret now, and what it must meet."""

from rulewright.engine.analysis.usage import usage_of
from rulewright.engine.errors import Refused
from rulewright.engine.interpret.dice_source import DiceSource
from rulewright.engine.interpret.interpreter import Frame, Player
from rulewright.game.model import Ruleset
from rulewright.language import types
from rulewright.language.instructions import RECORDS, Procedure
from rulewright.language.types import Record
from rulewright.language.values import Entries, Link


def secret_fields(game: Ruleset, record: Record, data: Entries) -> set[str]:
    return {
        name
        for name, field in record.fields.items()
        if field.secret is True
        or (field.secret and _run(game.secrecy[record.name, name], data)["#secret"])
    }


def unmet(game: Ruleset, record: Record, data: Entries) -> list[str]:
    """The message of each `require` of the record that this one fails."""
    messages = []
    for requirement in game.requirements.get(record.name, ()):
        try:
            _run(requirement, data)
        except Refused as refusal:
            messages.append(refusal.reason)
    return messages


def fields_named(procedure: Procedure) -> frozenset[str]:
    """The names of the fields that a rule reads, sets or narrates, in the rules it calls too."""
    return frozenset(
        name for each in procedure.reached for _, name in usage_of(each.body).mentioned
    )


def _run(procedure: Procedure, data: Entries) -> Frame:
    frame = Frame({RECORDS: data})
    for name, field in procedure.inputs.items():
        linked = isinstance(field.type, Record | types.Roster)
        frame[name] = Link([name]) if linked else data[name]
    Player(procedure, DiceSource()).run(procedure.body, frame)
    return frame
