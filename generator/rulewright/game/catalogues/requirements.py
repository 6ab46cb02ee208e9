"""Holds every entry to its record's limits, and sees that its derived fields can be worked out."""

from rulewright.game.model import Ruleset
from rulewright.language.errors import Refused
from rulewright.language.runner import run_over
from rulewright.support.problems import Problems, RulewrightError


def check_entries(game: Ruleset, problems: Problems) -> None:
    procedures = {name: list(game.requirements.get(name, ())) for name in game.records}
    for (record_name, _), procedure in game.derivations.items():
        procedures[record_name].append(procedure)
    for catalogue in game.catalogues.values() if any(procedures.values()) else ():
        for id_, entry in catalogue.entries.items():
            name, where = f"{catalogue.name}.{id_}", catalogue.places[id_]
            for _, record, data in catalogue.record.records_in(entry):
                for procedure in procedures[record.name]:
                    try:
                        run_over(procedure, data)
                    except Refused as refusal:
                        limit = f"The limit is at {refusal.problems[0].where}."
                        problems.error(where, f"{name} is not allowed: {refusal.reason}", limit)
                    except RulewrightError as error:
                        fault = error.problems[0]
                        problems.error(where, f"for {name}, {fault.message} (at {fault.where})")
