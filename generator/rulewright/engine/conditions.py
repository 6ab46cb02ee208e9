"""The conditions on a record: which of its fields are secret now, and what it must meet."""

from rulewright.engine.analysis.usage import usage_of
from rulewright.engine.errors import Refused
from rulewright.game.model import Ruleset
from rulewright.language.instructions import Procedure
from rulewright.language.runner import run_over
from rulewright.language.types import Record
from rulewright.language.values import Entries


def secret_fields(game: Ruleset, record: Record, data: Entries, *, owner: bool = False) -> set[str]:
    """A derived field is secret while any field that it reads is. An `owner` may know some."""
    found = _marked(game, record, data)
    if owner:
        found = {name for name in found if not record.all_fields[name].owner_knows}
    for name in record.derived:
        usage = usage_of(game.derivations[record.name, name].body)
        inside = (
            (line.name, field)
            for own in usage.names & data.keys()
            for _, inner, values in record.fields[own].type.records_in(data[own])
            for field in secret_fields(game, inner, values, owner=owner)
            for line in inner.line
        )
        mentioned = usage.mentioned | usage.fields
        if (usage.names | usage.derived) & found or not mentioned.isdisjoint(inside):
            found.add(name)
    return found


def _marked(game: Ruleset, record: Record, data: Entries) -> set[str]:
    return {
        name
        for name, field in record.all_fields.items()
        if field.secret is True
        or (field.secret and run_over(game.secrecy[record.name, name], data)["#secret"])
    }


def unmet(game: Ruleset, record: Record, data: Entries) -> list[str]:
    """The message of each `require` of the record that this one fails."""
    messages = []
    for requirement in game.requirements.get(record.name, ()):
        try:
            run_over(requirement, data)
        except Refused as refusal:
            messages.append(refusal.reason)
    return messages


def fields_named(procedure: Procedure) -> frozenset[str]:
    """The names of the fields that a rule reads, sets or narrates, in the rules it calls too."""
    return frozenset(
        name for each in procedure.reached for _, name in usage_of(each.body).mentioned
    )
