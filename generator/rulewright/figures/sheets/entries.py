"""A catalogue's entries, and other records that the rules hold, as an edition may print them."""

from contextlib import suppress

from rulewright.engine.conditions import secret_fields
from rulewright.engine.derived import as_shown, over_fields
from rulewright.figures.sheets.secret_tags import tagged
from rulewright.game.model import Ruleset
from rulewright.language.parser import parse
from rulewright.language.syntax import Name, subtrees
from rulewright.language.types import Catalogue, Flag, Record
from rulewright.language.values import Entries
from rulewright.source.nodes import Node


def find_catalogue(game: Ruleset, name: Node) -> Catalogue:
    if not game.catalogues:
        name.fail("this game has no catalogues", "Declare one under catalogues: in its rules.")
    return game.catalogues[name.choice(list(game.catalogues))]


def chosen_entries(
    game: Ruleset, catalogue: Catalogue, where: Node | None, *, gm: bool
) -> dict[str, Entries]:
    """By id."""
    record = catalogue.record
    found = {id_: as_shown(game, record, catalogue.entries[id_], gm=gm) for id_ in catalogue.listed}
    found = found if where is None else passing(game, record, found, where)
    for id_, values in found.items() if gm else ():
        is_secret = catalogue.is_secret or id_ in catalogue.secret
        found[id_] = with_tags(game, record, values, is_secret)
    return found


def with_tags(game: Ruleset, record: Record, values: Entries, is_secret: bool = False) -> Entries:
    """For the GM's edition."""
    paths = [
        (*path, name)
        for path, inner, held in record.records_in(values)
        for name in secret_fields(game, inner, held)
    ]
    return tagged(record, values, dict.fromkeys([*paths, *[()] * is_secret], True))


def passing(
    game: Ruleset, record: Record, found: dict[str, Entries], where: Node
) -> dict[str, Entries]:
    """Players get no entry for which `where` reads a secret, since that would tell it."""
    test = over_fields(game, record, where)
    if not isinstance(test.type, Flag):
        where.fail(f"this is {test.type.noun}, not a test", "Write one such as level <= 3.")
    read = {each.name for each in subtrees(parse(where)) if isinstance(each, Name)}
    read &= record.all_fields.keys()

    def passes(values: Entries) -> bool:
        # A KeyError is a secret field of a record inside this one.
        with suppress(KeyError):
            return read <= values.keys() and bool(test.of(values))
        return False

    return {id_: values for id_, values in found.items() if passes(values)}


def is_secret_entry(game: Ruleset, record: Record, id_: str, values: Entries) -> bool:
    """Whether a record has the id or the name of an entry that this edition keeps secret."""
    name = record.name_in(values)
    return any(
        secret == id_ or catalogue.label(secret) == name
        for catalogue in game.catalogues.values()
        if catalogue.hides
        and not set(game.records[record.name].line).isdisjoint(catalogue.record.line)
        for secret in catalogue.secret
    )
