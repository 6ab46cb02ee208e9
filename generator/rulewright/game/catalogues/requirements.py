"""Holds every entry to its record's limits, and sees that its derived fields can be worked out."""

from rulewright.game.catalogues.entry import ReadEntry
from rulewright.game.catalogues.reading import Catalogues
from rulewright.game.model import Ruleset
from rulewright.language.errors import Refused
from rulewright.language.expressions import Slot, nodes_of
from rulewright.language.instructions import Procedure, expressions_of, walk
from rulewright.language.runner import run_over
from rulewright.support.problems import Problems, RulewrightError


def check_entries(game: Ruleset, catalogues: Catalogues, problems: Problems) -> None:
    """Beside bad cells, the other rows are checked too, so that one run reports them all."""
    if set(problems.errors) - set(catalogues.faults):
        return
    procedures = {name: list(game.requirements.get(name, ())) for name in game.records}
    for (record_name, _), procedure in () if catalogues.faults else game.derivations.items():
        procedures[record_name].append(procedure)
    for name, (own, entries) in catalogues.sound.items() if any(procedures.values()) else ():
        for entry in entries:
            for path, record, data in own.records_in(entry.fields):
                for procedure in procedures[record.name]:
                    try:
                        run_over(procedure, data)
                    except RulewrightError as error:
                        field = path[0] if path else _first_read(procedure)
                        _report(error, f"{name}.{entry.id}", entry, field, problems)


def _first_read(procedure: Procedure) -> str | None:
    exprs = (expr for step in walk(procedure.body) for expr in nodes_of(*expressions_of(step)))
    read = {expr.name for expr in exprs if isinstance(expr, Slot)}
    fields = [name for name in procedure.inputs if name in read]
    # A message may quote the entry's name, which is not what is at fault.
    return min(fields, key=lambda name: procedure.inputs[name].type.is_name, default=None)


def _report(
    error: RulewrightError, name: str, entry: ReadEntry, field: str | None, problems: Problems
) -> None:
    (where, place), fault = entry.placed(field), error.problems[0]
    if isinstance(error, Refused):
        limit = f"The limit is at {fault.where}."
        problems.error(where, f"{place}{name} is not allowed: {error.reason}", limit)
    else:
        problems.error(where, f"{place}for {name}, {fault.message} (at {fault.where})")
