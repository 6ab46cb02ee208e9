"""What a rule takes from catalogues, and whether showing it or its odds would tell a secret."""

from dataclasses import dataclass, field

from rulewright.game.model import Ruleset
from rulewright.language.checker.entries import catalogue_of
from rulewright.language.expressions import Apply, Expr, nodes_of
from rulewright.language.instructions import Procedure, expressions_of, walk
from rulewright.language.operations import Derived, EntryField, FindEntry, LinkToField, ReadField
from rulewright.language.types import Catalogue, Field, Type
from rulewright.language.values import Data


@dataclass
class EntryUse:
    """With the rules that it calls."""

    catalogues: set[Catalogue] = field(default_factory=set)
    # Each entry that is looked up. The id is None where it is worked out as the rule runs.
    named: set[tuple[Catalogue, str | None]] = field(default_factory=set)
    # Those that it reads, of any record.
    fields: set[Field] = field(default_factory=set)

    @property
    def names_a_secret(self) -> bool:
        is_named = any(id_ in catalogue.secret for catalogue, id_ in self.named)
        return is_named or any(catalogue.is_secret for catalogue in self.catalogues)

    @property
    def may_read_a_secret(self) -> bool:
        if any(id_ is None and catalogue.secret for catalogue, id_ in self.named):
            return True
        for record in (catalogue.record for catalogue in self.catalogues):
            # An id may have been made from a secret name.
            name = next((each for each in record.fields.values() if each.type.is_name), None)
            if self.fields & secret_fields_in(record) or (name and name.secret):
                return True
        return self.names_a_secret


def entry_use(*procedures: Procedure) -> EntryUse:
    use = EntryUse()
    for each in {each for procedure in procedures for each in procedure.reached}:
        for step in walk(each.body):
            for expr in nodes_of(*expressions_of(step)):
                _note(use, expr)
    return use


def _note(use: EntryUse, expr: Expr) -> None:
    if catalogue := catalogue_of(expr.type):
        use.catalogues.add(catalogue)
    match expr:
        case Apply(_, FindEntry(holder), (key,)):
            use.named.add((holder, key.constant if isinstance(key.constant, str) else None))
        case Apply(_, EntryField(_, read) | ReadField(read) | LinkToField(read) | Derived(read)):
            use.fields.add(read)


def secret_fields_in(kind: Type) -> set[Field]:
    """At any depth, and whether always or on a condition."""
    seen: set[Field] = set()
    waiting = [kind]
    while waiting:
        if record := waiting.pop().inner_record:
            waiting += [each.type for each in record.all_fields.values() if each not in seen]
            seen.update(record.all_fields.values())
    return {each for each in seen if each.secret}


def copies_a_secret(game: Ruleset, kind: Type, value: Data | None) -> bool:
    """Whether a value, such as a default, holds a secret entry or one with a secret field."""
    for _, record, data in kind.records_in(value) if value is not None else ():
        for catalogue in game.catalogues.values():
            if set(record.line).isdisjoint(catalogue.record.line):
                continue
            shared = record.fields.keys() & catalogue.record.fields.keys()
            hidden = {each.name for each in secret_fields_in(catalogue.record)} & shared
            for id_, entry in catalogue.entries.items():
                # A copy may have had some of its fields changed.
                own = {n for n in shared if entry[n] != record.fields[n].default}
                same = {n for n in own if entry[n] == data[n]}
                if same & hidden or (id_ in catalogue.secret and 2 * len(same) > len(own)):
                    return True
    return False


def odds_are_secret(game: Ruleset, rule: Procedure) -> bool:
    defaults = ((each.type, each.default) for each in rule.inputs.values())
    # A table's rows are chosen as the game loads, by formulas that are no part of its rule.
    tables = (game.tables[each.name] for each in rule.reached if each.name in game.tables)
    formulas = [each for table in tables if table.entries for each in table.entries.formulas]
    return bool(game.catalogues) and (
        entry_use(rule, *formulas).may_read_a_secret
        or any(copies_a_secret(game, *each) for each in defaults)
    )
