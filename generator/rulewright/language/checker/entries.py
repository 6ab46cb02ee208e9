"""Entries of catalogues. One is held as its id until a rule needs a record of its own."""

from rulewright.language import types
from rulewright.language.checker.scope import Scope
from rulewright.language.expressions import Expr, Slot, apply, nodes_of
from rulewright.language.instructions import New
from rulewright.language.operations import CopyEntries, FindEntry, WholeDeck
from rulewright.language.syntax import Spot
from rulewright.language.types import Catalogue, Entry, Type
from rulewright.language.types.catalogue import COPIES


class NeedsCopies(Exception):
    """The rule changes an entry that a variable holds, so it is compiled again with copies."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue


def need_copies(scope: Scope, kind: Type) -> None:
    catalogue = catalogue_of(kind)
    if catalogue and scope.copied is not None and catalogue not in scope.copied:
        raise NeedsCopies(catalogue)


def catalogue_of(kind: Type) -> Catalogue | None:
    """Of an entry, or of a list of entries."""
    kind = kind.item if isinstance(kind, types.ListOf) else kind
    if isinstance(kind, Entry):
        return kind.catalogue
    return kind if isinstance(kind, Catalogue) else None


def is_held(expr: Expr) -> bool:
    """Whether it comes from a variable, through which a change would have to show."""
    slots = (node for node in nodes_of(expr) if isinstance(node, Slot) and node.name)
    return any(catalogue_of(slot.type) and not isinstance(slot.type, Catalogue) for slot in slots)


def entry(scope: Scope, catalogue: Catalogue, id_: Expr, at: Spot) -> Expr:
    found = apply(Entry(catalogue), FindEntry(catalogue), id_, at=at, can_fail=True)
    if isinstance(id_.constant, str):
        found.run({})
        if scope.names.is_public and not scope.view:
            catalogue.check_public(id_.constant, at.where)
    return for_keeping(scope, found)


def whole_deck(expr: Expr, at: Spot) -> Expr:
    """From a catalogue, each entry as often as its `copies` says."""
    catalogue = expr.type
    assert isinstance(catalogue, Catalogue)
    if COPIES in catalogue.record.derived:
        at.fail(f'"{COPIES}" must be stored in each entry, not derived')
    return apply(types.ListOf(Entry(catalogue)), WholeDeck(catalogue), expr, at=at, can_fail=True)


def as_word(expr: Expr) -> Expr:
    """An entry's id, for comparing it with a word."""
    return expr.as_type(types.OneOf(expr.type.every)) if isinstance(expr.type, Entry) else expr


def for_keeping(scope: Scope, expr: Expr) -> Expr:
    """A copy, in a rule that changes this catalogue's entries."""
    is_copied = isinstance(expr.type, Entry) and expr.type.catalogue in (scope.copied or ())
    return as_record(scope, expr) if is_copied else expr


def as_record(scope: Scope, expr: Expr) -> Expr:
    """A link to a new copy of an entry. Anything else is left as it is."""
    if not isinstance(expr.type, Entry):
        return expr
    return new_record(scope, copied(expr, expr.type.catalogue.record))


def copied(expr: Expr, kind: types.Record | types.Roster) -> Expr:
    catalogue = catalogue_of(expr.type)
    assert catalogue
    return apply(kind, CopyEntries(catalogue, kind.inner_record), expr)


def new_record(scope: Scope, value: Expr) -> Expr:
    slot = scope.temporary(value.type)
    scope.out.append(New(slot, value))
    return Slot(value.type, slot)
