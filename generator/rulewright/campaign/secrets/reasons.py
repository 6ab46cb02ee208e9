"""An outcome's reason quotes what its tests read, so players get none where that may be secret.

This goes by the rules alone. If it went by the event, a missing reason would point to a secret.
"""

from dataclasses import replace
from functools import lru_cache

from rulewright.engine.conditions import fields_named
from rulewright.engine.interpret.trace import Concluded, Event
from rulewright.game.model import Rule, Ruleset
from rulewright.language.expressions import Apply, Constant, nodes_of
from rulewright.language.instructions import expressions_of, walk
from rulewright.language.operations import EntryField, FindEntry


def for_players(trace: tuple[Event, ...], game: Ruleset, rule: Rule) -> tuple[Event, ...]:
    if not _may_read_secrets(game, rule):
        return trace
    return tuple(replace(step, tests=()) if isinstance(step, Concluded) else step for step in trace)


@lru_cache(maxsize=256)
def _may_read_secrets(game: Ruleset, rule: Rule) -> bool:
    fields = (field for record in game.records.values() for field in record.all_fields.values())
    if fields_named(rule) & {field.name for field in fields if field.secret}:
        return True
    hides_entries = any(catalogue.secret for catalogue in game.catalogues.values())
    steps = (step for each in rule.reached for step in walk(each.body))
    for node in nodes_of(*(expr for step in steps for expr in expressions_of(step))):
        match node:
            case Apply(_, EntryField(_, field)) if field.secret:
                return True
            case Constant(origin="catalogues") | Apply(_, FindEntry() | EntryField()):
                if hides_entries:
                    return True
    return False
