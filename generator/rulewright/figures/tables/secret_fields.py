"""What a table reads of a catalogue's secrets. Players may not see it, and the GM is told."""

import re
from collections.abc import Iterable, Iterator

from rulewright.engine.conditions import secret_fields
from rulewright.game.model import RandomRow, Ruleset, Table
from rulewright.language.types import Catalogue
from rulewright.source.nodes import Node


def refuse_secret_fields(game: Ruleset, table: Table) -> None:
    if not (entries := table.entries):
        return
    catalogue, formulas = entries.catalogue, filter(None, (entries.test, entries.weight))
    blanks, rolled = (blank.node for blank in table.blanks), (row.entry for row in table.rows)
    # Even an entry that is left out tells something of the field that leaves it out.
    for nodes, ids in ((formulas, catalogue.listed), (blanks, rolled)):
        for node, field in _secret_reads(game, catalogue, nodes, ids):
            message = f'"{table.name}" would give away the secret field "{field}"'
            node.fail(message, "Show it only in a secret part of a page.")


def tells_a_secret(game: Ruleset, table: Table, row: RandomRow) -> bool:
    if not table.entries:
        return False
    catalogue, blanks = table.entries.catalogue, (blank.node for blank in table.blanks)
    return row.entry in catalogue.secret or any(_secret_reads(game, catalogue, blanks, [row.entry]))


def _secret_reads(
    game: Ruleset, catalogue: Catalogue, nodes: Iterable[Node], ids: Iterable[str]
) -> Iterator[tuple[Node, str]]:
    """Each node that reads a field which is secret in one of these entries, with that field."""
    record = catalogue.record
    parts = (part for id_ in ids for part in record.records_in(catalogue.entries[id_]))
    secret = {name for _, kind, data in parts for name in secret_fields(game, kind, data)}
    for node in nodes:
        read = set(re.findall(r"\w+", node.text()))
        if "entry" in read and record.naming_field:
            read.add(record.naming_field)
        if told := sorted(read & secret):
            yield node, told[0]
