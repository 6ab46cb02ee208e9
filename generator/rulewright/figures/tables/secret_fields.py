"""A table that players see may not read a secret field of a catalogue's entries."""

import re

from rulewright.engine.conditions import secret_fields
from rulewright.game.model import Ruleset, Table
from rulewright.source.nodes import Node


def refuse_secret_fields(game: Ruleset, table: Table) -> None:
    if not (entries := table.entries):
        return
    catalogue, record = entries.catalogue, entries.catalogue.record

    def refuse(nodes: list[Node], ids: list[str]) -> None:
        parts = (part for id_ in ids for part in record.records_in(catalogue.entries[id_]))
        secret = {name for _, kind, data in parts for name in secret_fields(game, kind, data)}
        for node in nodes:
            read = set(re.findall(r"\w+", node.text()))
            if "entry" in read and record.naming_field:
                read.add(record.naming_field)
            if told := sorted(read & secret):
                message = f'"{table.name}" would give away the secret field "{told[0]}"'
                node.fail(message, "Show it only in a secret part of a page.")

    # Even an entry that is left out tells something of the field that leaves it out.
    refuse([node for node in (entries.test, entries.weight) if node], list(catalogue.listed))
    refuse([blank.node for blank in table.blanks], [row.entry for row in table.rows])
