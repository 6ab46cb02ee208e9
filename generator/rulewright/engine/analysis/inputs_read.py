"""Which of a rule's inputs its steps can read, once some of them are known.

With the knack known, `[hero.heft, hero.wits][rank(knack)]` reads one field and not both.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from rulewright.engine.analysis.slicing import Need, every_step, parts_within
from rulewright.game.inputs import leaves
from rulewright.language import instructions, types
from rulewright.language.errors import Fault
from rulewright.language.expressions import AndOr, Apply, Constant, Expr, IfElse, Slot
from rulewright.language.instructions import RECORDS, Block, Procedure, expressions_of, walk
from rulewright.language.operations import FieldOfEach, LinkToField, Lists, ReadField
from rulewright.language.values import Data, Link

# The slots that hold the same value wherever they are read.
_Known = dict[str, object]
# Dice decide nothing until they are rolled, and may take long to make.
_UNNEEDED = (types.Pool, types.Mixed)


class InputsRead:
    """`block` is the rule's body or a slice of it. An input goes by its dotted name."""

    def __init__(self, rule: Procedure, block: Block, *, values_vary: bool = False) -> None:
        self.block, self.values_vary = block, values_vary
        self.inputs = rule.inputs
        self.leaves = dict(leaves(rule.inputs))
        stores = (step for step in every_step(block) if isinstance(step, instructions.SetField))
        self.changed = {each for s in stores for each in (s.field, *parts_within(s.field.type))}
        self._writes: dict[Block, Counter[str]] = {}

    def given(self, known: Mapping[str, Data]) -> frozenset[str]:
        """The inputs that can be read, those that are `known` among them."""
        records = {n: Link([n]) for n, f in self.inputs.items() if isinstance(f.type, types.Record)}
        plain = {name: known[name] for name in self.inputs.keys() & known.keys()}
        follower = _Follower(self, known)
        slots = follower.procedure(self.block, self.inputs, {**plain, **records})
        return frozenset(
            name
            for name, field in self.leaves.items()
            if name in follower.paths
            or (field in follower.fields if "." in name else name in slots)
        )

    def writes(self, block: Block) -> Counter[str]:
        if block not in self._writes:
            self._writes[block] = Counter(getattr(step, "slot", "") for step in walk(block))
        return self._writes[block]


class _Follower:
    """Follows the steps that can run. A value of None is one that isn't known."""

    def __init__(self, whole: InputsRead, known: Mapping[str, Data]) -> None:
        self._whole, self._given = whole, known
        self.paths: set[str] = set()
        # Those that are read in a record which could be any of its kind.
        self.fields: set[Need] = set()
        self._slots: set[str] = set()
        self._calls: set[tuple[object, ...]] = set()

    def procedure(self, body: Block, inputs: Mapping[str, object], given: _Known) -> set[str]:
        """Gives the slots that it reads."""
        writes, outer, self._slots = self._whole.writes(body), self._slots, set()
        once = {slot for slot, times in writes.items() if times == 1 and slot not in inputs}
        self._block(body, {slot: given[slot] for slot in given if not writes[slot]}, once)
        own, self._slots = self._slots, outer
        return own

    def _block(self, block: Block, known: _Known, once: set[str]) -> None:
        for step in block:
            if isinstance(step, instructions.If):
                self._if(step, known, once)
                continue
            values = [self._value(expr, known) for expr in expressions_of(step)]
            match step:
                case instructions.Set(slot) if slot in once:
                    known[slot] = values[0]
                case instructions.SetField(field=field):
                    self.fields |= parts_within(field.type)
                case instructions.Choose(text=text) if text:
                    self._value(text, known)
                case instructions.Repeat():
                    self._block(step.body, known, once)
                case instructions.Call(procedure=callee):
                    given = dict(zip(step.arguments, values, strict=True))
                    if (call := (callee, *given.items())) not in self._calls:
                        self._calls.add(call)
                        self.procedure(callee.body, callee.inputs, given)

    def _if(self, choice: instructions.If, known: _Known, once: set[str]) -> None:
        for arm in choice.arms:
            self._block(arm.prelude, known, once)
            holds = self._value(arm.test, known)
            if holds is None or holds:
                self._block(arm.body, known, once)
            if holds:
                return
        self._block(choice.otherwise, known, once)

    def _value(self, expr: Expr, known: _Known) -> object:
        match expr:
            case Constant():
                return None if expr.origin == "values" and self._whole.values_vary else expr.value
            case Slot():
                self._slots.add(expr.slot)
                return known.get(expr.slot)
            case IfElse():
                if (holds := self._value(expr.test, known)) is not None:
                    return self._value(expr.then if holds else expr.otherwise, known)
                self._value(expr.then, known)
                self._value(expr.otherwise, known)
                return None
            case AndOr():
                left = self._value(expr.left, known)
                if left is not None and bool(left) == (expr.joint == "or"):
                    return left
                right = self._value(expr.right, known)
                return None if left is None else right
        return self._applied(expr, known)

    def _applied(self, expr: Apply, known: _Known) -> object:
        match expr:
            case Apply(_, Lists.ITEM, (Apply(_, Lists.LIST, items), key)):
                place = self._value(key, known)
                if type(place) is int and 1 <= place <= len(items):
                    return self._value(items[place - 1], known)
            case Apply(_, ReadField(field) | LinkToField(field), (_, holder)):
                return self._field(field, self._value(holder, known))
            case Apply(_, FieldOfEach(field)):
                self.fields.add(field)
            case _ if any(isinstance(p, Slot) and p.slot == RECORDS for p in expr.operands):
                for kind in (expr.type, *(part.type for part in expr.operands)):
                    self.fields |= parts_within(
                        kind.item if isinstance(kind, types.ListOf) else kind
                    )
        values = [self._value(part, known) for part in expr.operands]
        if all(value is not None for value in values) and not isinstance(expr.type, _UNNEEDED):
            with suppress(Fault):
                return expr.function(*values)
        return None

    def _field(self, field: types.Field, link: object) -> object:
        if not isinstance(link, Link):
            self.fields.add(field)
            return None
        path = Link((*link, field.name))
        self.paths.add(dotted := ".".join(map(str, path)))
        if isinstance(field.type, types.Record):
            return path
        return None if field in self._whole.changed else self._given.get(dotted)
