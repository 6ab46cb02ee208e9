"""What each operation makes of unknowns. On known values, the engine's own function decides."""

from functools import partial
from math import prod
from typing import assert_never

from rulewright.checks.symbolic import dice, terms
from rulewright.checks.symbolic.paths import Paths, Stopped
from rulewright.checks.symbolic.terms import (
    Known,
    Scalar,
    Term,
    Unsupported,
    all_of,
    between,
    compared,
    equal,
    floor,
    greatest,
    least,
    negated,
    worked,
)
from rulewright.checks.symbolic.unknowns import fits, is_empty, narrowed, sort_for
from rulewright.checks.symbolic.values import (
    LOST,
    Bag,
    Either,
    Fields,
    Items,
    Path,
    UnknownLinks,
    UnknownRange,
    UnknownRoster,
    Value,
    appended,
    as_bag,
    fields_of,
    is_known,
    lifted,
    mapped,
    merged,
)
from rulewright.language import types
from rulewright.language.errors import Fault
from rulewright.language.expressions import (
    AndOr,
    Apply,
    Constant,
    Expr,
    IfElse,
    Slot,
)
from rulewright.language.operations import (
    Arithmetic,
    Bounded,
    Comparison,
    Derived,
    DiceTerm,
    Keep,
    LinkToField,
    Lists,
    Math,
    NewRecord,
    Pools,
    Present,
    ReadField,
    Records,
    Whole,
    WrittenDice,
)
from rulewright.language.values import Span

_ON_ENTRIES = (Records.PUT, Records.WITHOUT, Records.ENTRY, Records.ENTRIES)


class Expressions(Paths):
    def value(self, expr: Expr, slots: Fields) -> Value:
        self.spend()
        if expr.constant is not None:
            return expr.constant
        match expr:
            case Constant():
                return expr.value
            case Slot():
                return _slot(slots, expr.slot)
            case IfElse():
                test, then, otherwise = (partial(self.value, part, slots) for part in expr.parts)
            case AndOr(_, joint):
                test, right = (partial(self.value, part, slots) for part in expr.parts)
                settled = partial(self.value, Constant(expr.type, joint == "or"), slots)
                then, otherwise = (right, settled) if joint == "and" else (settled, right)
            case Apply():
                values = [self.value(part, slots) for part in expr.operands]
                return self.each_way(partial(self._applied, expr), *values)
            case _:
                assert_never(expr)
        return self.each_way(lambda holds: self.branch(holds, then, otherwise), test())

    def _applied(self, expr: Apply, *values: Value) -> Value:
        if any(value is LOST for value in values):
            raise Unsupported
        if isinstance(expr.operation, Present):
            self.fails_unless(values[0] is not None)
            return values[0]
        if any(value is None for value in values):
            raise Unsupported
        if isinstance(expr.operation, Derived):
            return values[0]
        if expr.operation in _ON_ENTRIES or isinstance(expr.operation, NewRecord):
            values = tuple(map(lifted, values, (part.type for part in expr.operands)))
        if all(map(is_known, values)):
            try:
                return expr.function(*values)
            except Fault:
                self.fails_unless(False)
        for family in (self._on_scalars, self._on_lists, self._on_records, self._on_dice):
            if (found := family(expr, *values)) is not None:
                return found
        return self._case_by_case(expr, values)

    def _case_by_case(self, expr: Apply, values: tuple[Value, ...]) -> Value:
        """Any other operation: on each option if there are few, or else with nothing known."""
        kind = expr.type
        unknown = [value for value in values if not is_known(value)]
        options = [value.options if isinstance(value, Term) else None for value in unknown]
        # Texts that are put together are seldom read again, and can't fail.
        is_worth = expr.can_fail or kind != types.Text()
        if (
            is_worth
            and all(options)
            and prod(len(each or ()) for each in options) <= terms.MOST_OPTIONS
        ):
            cases = (
                _cases(v, sorted(v.options or ())) if isinstance(v, Term) else v for v in values
            )
            return self.each_way(partial(self._applied, expr), *cases)
        if expr.can_fail:
            self.fails_unless(self.new("flag"))
        result = self.new(sort_for(kind))
        if isinstance(kind, types.Scale):
            self.facts.append(fits(result, kind))
        return result

    def _on_scalars(self, expr: Apply, *values: Value) -> Value:
        if not all(isinstance(value, Scalar) for value in values):
            return None
        match expr.operation, values:
            case Arithmetic(op), (first, second):
                if op == "/":
                    self.fails_unless(negated(equal(second, 0)))
                return worked(first, op, second)
            case Comparison("<" | "<=" | ">" | ">=" as op), (first, second):
                return compared(first, op, second)
            case Comparison(op), (first, second):
                return equal(first, second) if op == "==" else negated(equal(first, second))
            case Math.MIN | Math.MAX as pick, (first, second):
                return (least if pick is Math.MIN else greatest)(first, second)
            case Math.NOT, (test,):
                return negated(test)
            case Math.NEGATE, (number,):
                return worked(0, "-", number)
            case Math.ABS, (number,):
                return greatest(number, worked(0, "-", number))
            case Math.FLOOR, (number,):
                return floor(number)
            case Math.CEIL, (number,):
                return worked(0, "-", floor(worked(0, "-", number)))
            case Math.CLAMP, (number, low, high):
                self.fails_unless(compared(low, "<=", high))
                return greatest(low, least(number, high))
            case Math.RANGE, (low, high):
                return UnknownRange(low, high)
            case Math.RANGE_FROM, (low,):
                return UnknownRange(low, None)
            case Math.RANGE_TO, (high,):
                return UnknownRange(None, high)
            case Math.WITHIN_DIGITS | Math.WITHIN_REPEATS, (number,):
                return number
            case Whole(), (value,):
                return self._checked(value, types.Number(0))
            case Bounded(kind), (value,) if not isinstance(kind, types.DiceText):
                return self._checked(value, kind)
        return None

    def _checked(self, value: Scalar, kind: types.Type) -> Scalar:
        self.fails_unless(fits(value, kind))
        return narrowed(value, kind)

    def _on_lists(self, expr: Apply, *values: Value) -> Value:
        kind = expr.type
        match expr.operation, values:
            case Lists.LIST | Pools.QUERY, _:
                return Items(values)
            case Lists.CONTAINS, (UnknownRange(low, high) | Span(low, high), number):
                return between(number, low, high)
            case Lists.LENGTH, (UnknownLinks(_, roster),):
                return roster.length
            case Lists.NEXT_ITEM, (UnknownLinks(path, roster), _):
                id_ = self.new("word")
                self.facts.append(terms.any_of(is_empty(roster), roster.has(id_)))
                return Path((*path, id_))
            case Lists.CONTAINS, (items, item) if isinstance(item, Scalar):
                return compared(as_bag(items).count(item), ">", 0)
            case Lists.LENGTH, (items,):
                return as_bag(items).length
            case Lists.COUNT, (Bag() as bag, wanted):
                is_one = isinstance(wanted, Scalar)
                return bag.count(wanted) if is_one else self.number(0, bag.length)
            case Lists.COUNT, (tuple() as items, UnknownRange(low, high) | Span(low, high)):
                hits = (terms.when(between(item, low, high), 1, 0) for item in items)
                return as_bag(Items(hits)).total
            case Lists.OPTIONS, (items,):
                self.fails_unless(compared(as_bag(items).length, ">", 0))
                return items
            case Lists.TOTAL, (items,):
                return as_bag(items).total
            case Lists.APPEND, (items, item):
                return appended(as_bag(items), item)
            case Lists.REMOVE, (items, item) if isinstance(item, Scalar):
                self.fails_unless(compared(as_bag(items).count(item), ">", 0))
                return appended(as_bag(items), item, -1)
            case Lists.NEXT_ITEM, (items, _):
                return self.item(as_bag(items), kind)
            case Lists.ITEM, (Bag() as bag, place):
                self.fails_unless(all_of(equal(floor(place), place), between(place, 1, bag.length)))
                return self.item(bag, kind)
            case Lists.ITEM, (Items() as items, int() as place) if 1 <= place <= len(items):
                return items[place - 1]
            case Lists.ITEM, (Items() as items, Term() as place):
                self._checked(place, types.Number(1, len(items)))
                found = items[0]
                for number, item in enumerate(items[1:], 2):
                    found = merged(equal(place, number), item, found)
                return found
            case Lists.SMALLEST | Lists.LARGEST, (items,):
                self.fails_unless(compared(as_bag(items).length, ">", 0))
                return self.item(as_bag(items), kind)
            case Bounded(types.ListOf() as wanted), (items,):
                bag = as_bag(items)
                self.fails_unless(between(bag.length, wanted.size.low, wanted.size.high))
                if isinstance(wanted.item, types.DiceText):
                    raise Unsupported
                is_fit = fits(self.item(bag, wanted.item), wanted.item)
                self.fails_unless(terms.any_of(is_empty(bag), is_fit))
                return items
        return None

    def _on_records(self, expr: Apply, *values: Value) -> Value:
        match expr.operation, values:
            case NewRecord(names), _ if isinstance(expr.type, types.Record):
                return fields_of(expr.type, dict(zip(names, values, strict=True)))
            case Records.CONTENTS, (records, path):
                return self._at(records, path)
            case ReadField(field), (records, path):
                return self._at(records, Path((*path, field.name)))
            case LinkToField(field), (records, path):
                self._at(records, path)
                return Path((*path, field.name))
            case Records.ENTRY, (UnknownRoster() as roster, path, id_):
                self.fails_unless(roster.has(id_))
                return Path((*path, id_))
            case Records.ENTRIES, (UnknownRoster() as roster, path):
                return UnknownLinks(path, roster)
            case Records.HAS, (UnknownRoster() as roster, id_):
                return roster.has(id_)
            case Records.PUT, (UnknownRoster() as roster, id_, record):
                return roster.put(id_, record)
            case Records.WITHOUT, (UnknownRoster() as roster, id_):
                self.fails_unless(roster.has(id_))
                return roster.without(id_)
            case Bounded(types.Roster(size=size)), (UnknownRoster() as roster,):
                self.fails_unless(between(roster.length, size.low, size.high))
                return roster
            case Records.PASS, (_, path):
                return path
        return None

    def _on_dice(self, expr: Apply, *values: Value) -> Value:
        match expr.operation, values:
            case Pools.SIDED_DIE, (sides,):
                return dice.UnknownPool(1, 1, greatest(1, self._checked(sides, types.Number(1))))
            case Keep(mode), (pool, amount):
                return dice.kept(dice.as_pool(pool), mode, amount)
            case Pools.JOIN, _:
                return dice.join_all(list(values))
            case DiceTerm(explode, modes, _), (count, die, *amounts):
                return dice.UnknownRoll(
                    count, die, explode, tuple(zip(modes, amounts, strict=True))
                )
            case Pools.AMONG, _:
                return dice.SOME_FACES
            case WrittenDice.ROLL, (Term(options=None),):
                return dice.UnknownRoll(1, dice.UnknownPool(1, self.new("whole"), None), "", ())
            case WrittenDice.MODIFIER, (Term(options=None),):
                return self.new("whole")
        return None

    def _at(self, holder: Value, path: tuple[Scalar, ...]) -> Value:
        def inside(holder: Value) -> Value:
            if holder is None:
                # An entry that isn't there. Asking whether it is has noted the fault.
                raise Stopped
            if isinstance(holder, Fields):
                return self._at(holder.get(path[0]), path[1:])
            if not isinstance(holder, UnknownRoster):
                raise Unsupported
            self.fails_unless(holder.has(path[0]))
            return self._at(holder.entry(path[0]), path[1:])

        return self.each_way(inside, holder) if path else holder


def _slot(slots: Value, name: str) -> Value:
    """A dotted name reaches into a rule's result."""
    first, _, rest = name.partition(".")
    if not isinstance(slots, Fields):
        return slots
    return mapped(slots.get(first), lambda inner: _slot(inner, rest)) if rest else slots.get(first)


def _cases(term: Term, options: list[Known]) -> Value:
    if len(options) == 1:
        return options[0]
    half = len(options) // 2
    test = terms.any_of(*(equal(term, option) for option in options[:half]))
    if term.sort == "whole":
        test = compared(term, "<", options[half])
    assert isinstance(test, Term)
    return Either(test, _cases(term, options[:half]), _cases(term, options[half:]))
