"""Which cards a question can't tell apart, so that one may stand for them all.

Where only ranks are read, a deck of 52 is 13 cards four times over, and far fewer piles differ.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from rulewright.engine.analysis.rewriting import rewritten
from rulewright.engine.analysis.slicing import can_stop, every_step, sliced
from rulewright.language import pools, types
from rulewright.language.expressions import Apply, Constant, Expr, Slot, nodes_of
from rulewright.language.instructions import (
    Block,
    Chance,
    Choose,
    Instruction,
    Repeat,
    Set,
    expressions_of,
)
from rulewright.language.operations import (
    CopyEntries,
    DiceTerm,
    DrawFrom,
    EntryField,
    FieldOfPool,
    Lists,
    Piles,
    Pools,
    Present,
    WholeDeck,
)
from rulewright.language.pools import Hand, Measure
from rulewright.language.types import Catalogue

_BLIND = (
    *(Lists.LENGTH, Lists.LIST, Lists.APPEND, Lists.FIRST, Lists.OPTIONS, Piles.REST),
    *(Piles.PUT_BACK, Pools.AS_HAND, Pools.OBSERVED, Pools.JOIN),
)
_BY_PLACE = (Lists.ITEM, Lists.NEXT_ITEM, Pools.SUBSETS)
# What is taken out must be there, as a card that was chosen from a hand is.
_REMOVING = (Lists.REMOVE, Piles.TAKE_OUT)


def may_gain(steps: list[Instruction]) -> bool:
    """Whether cards are ever looked at one by one. A hand's fields are read without that."""
    sources = (step.source for step in steps if isinstance(step, Chance))
    if not any(isinstance(source.type, types.Entry) for source in sources):
        return False
    return any(
        isinstance(step, Choose | Repeat)
        or any(
            isinstance(expr, Apply) and isinstance(expr.operation, EntryField | CopyEntries)
            for expr in nodes_of(*expressions_of(step))
        )
        or (
            isinstance(step, Set)
            and isinstance(step.value, Apply)
            and step.value.operation is Piles.PUT_BACK
        )
        for step in steps
    )


class CardClasses:
    def __init__(self, block: Block, wanted: str) -> None:
        self._values: dict[Catalogue, list[dict[str, object]]] = {}
        self._told_apart: set[Catalogue] = set()
        self._ordered: set[Catalogue] = set()
        self._slots: dict[str, Catalogue] = {}
        steps = list(every_step(sliced(block, frozenset([wanted]), can_stop).block))
        self._has_choices = any(isinstance(step, Choose) for step in steps)
        for step in steps:
            self._note(step, wanted)
        self._stand_ins = {
            catalogue: found
            for catalogue in self._values.keys() - self._told_apart
            if (found := self._classes(catalogue))
        }
        self.block = rewritten(block, self._with_stand_ins) if self._stand_ins else block

    def standing_in(self, slot: str, value: object) -> object:
        """What a slot would hold, had it been filled from the rewritten block's decks."""
        stand_ins = self._stand_ins.get(self._slots[slot]) if slot in self._slots else None
        return _swapped(value, stand_ins) if stand_ins else value

    def stand_ins(self, catalogue: Catalogue) -> dict[str, str]:
        """By id. Empty if each card is told from the others."""
        return self._stand_ins.get(catalogue, {})

    def _note(self, step: Instruction, wanted: str) -> None:
        roots = expressions_of(step)
        if isinstance(step, Choose) and (catalogue := _catalogue_in(step.options.type)):
            self._ordered.add(catalogue)
            self._slots[step.slot] = catalogue
        if isinstance(step, Set) and step.slot == wanted:
            self._told_apart.update(_catalogues_in(step.value.parts))
        for expr in nodes_of(*roots):
            if catalogue := _catalogue_in(expr.type):
                self._values.setdefault(catalogue, [])
                if isinstance(expr, Slot):
                    self._slots[expr.slot] = catalogue
            if isinstance(expr, Apply):
                for catalogue in _catalogues_in(expr.operands):
                    self._note_use(expr, catalogue)

    def _note_use(self, expr: Apply, catalogue: Catalogue) -> None:
        operation, values = expr.operation, self._values.setdefault(catalogue, [])
        if isinstance(operation, EntryField):
            values.append({id_: e[operation.field.name] for id_, e in catalogue.entries.items()})
        elif isinstance(operation, FieldOfPool):
            values.append(operation.values)
        elif operation in _BY_PLACE:
            self._ordered.add(catalogue)
        elif not (
            operation in _BLIND
            or isinstance(operation, Present | DrawFrom | WholeDeck | DiceTerm)
            or (operation in _REMOVING and self._has_choices)
            or (operation is Pools.QUERY and expr.operands[1].constant in _ALL_OF_THEM)
        ):
            self._told_apart.add(catalogue)

    def _classes(self, catalogue: Catalogue) -> dict[str, str]:
        """For each id, the one that stands for it. Empty where that would gain nothing."""
        ids = sorted(catalogue.entries)
        kinds = [tuple(table.get(id_) for table in self._values[catalogue]) for id_ in ids]
        firsts = dict(zip(reversed(kinds), reversed(ids), strict=True))
        # A hand is in the order of its ids, which stand-ins keep only if like cards lie together.
        is_mixed = catalogue in self._ordered and len(list(groupby(kinds))) > len(firsts)
        if is_mixed or len(firsts) == len(ids):
            return {}
        return {id_: firsts[kind] for id_, kind in zip(ids, kinds, strict=True)}

    def _with_stand_ins(self, step: Instruction) -> Instruction:
        match step:
            case Set(_, Apply(kind, WholeDeck(catalogue)) as deck) if deck.constant is not None:
                if stand_ins := self._stand_ins.get(catalogue):
                    return replace(step, value=Constant(kind, _swapped(deck.constant, stand_ins)))
        return step


_ALL_OF_THEM = (Measure("faces"), Measure("count"))


def _catalogue_in(kind: types.Type) -> Catalogue | None:
    while isinstance(kind, types.ListOf | types.Pool):
        kind = kind.item if isinstance(kind, types.ListOf) else kind.face
    return kind.catalogue if isinstance(kind, types.Entry) else None


def _catalogues_in(exprs: Iterable[Expr]) -> set[Catalogue]:
    return {catalogue for expr in exprs if (catalogue := _catalogue_in(expr.type))}


def _swapped(value: object, stand_ins: dict[str, str]) -> object:
    if isinstance(value, Hand):
        return pools.hand(stand_ins[str(face)] for face in value.faces)
    if isinstance(value, tuple):
        return tuple(_swapped(each, stand_ins) for each in value)
    return stand_ins.get(value, value) if isinstance(value, str) else value
