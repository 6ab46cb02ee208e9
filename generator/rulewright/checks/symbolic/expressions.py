"""What each operation makes of unknowns. On known values, the engine's own function decides."""

from functools import partial
from math import prod
from typing import Any

from rulewright.checks.symbolic import dice, terms
from rulewright.checks.symbolic.paths import Paths, Stopped
from rulewright.checks.symbolic.terms import (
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
)
from rulewright.language import types
from rulewright.language.instructions import Code, Operation
from rulewright.language.values import Span
from rulewright.support.problems import RulewrightError


class Expressions(Paths):
    def value(self, code: Code, slots: Fields) -> Value:
        self.spend()
        if code.constant is not None:
            return code.constant
        if code.slot:
            return _slot(slots, code.slot)
        assert code.operation
        op, parts = code.operation[:2]
        if op == "if":
            test, then, otherwise = (partial(self.value, part, slots) for part in parts)
            return self.each_way(lambda holds: self.branch(holds, then, otherwise), test())
        values = [self.value(part, slots) for part in parts]
        return self.each_way(partial(self._applied, code.operation, code.type), *values)

    def _applied(self, operation: Operation, kind: types.Type, *values: Value) -> Value:
        if any(value is LOST for value in values):
            raise Unsupported
        if operation.op == "present":
            self.fails_unless(values[0] is not None)
            return values[0]
        if any(value is None for value in values):
            raise Unsupported
        if operation.op in ("put", "without", "entry", "entries", "record"):
            values = tuple(map(lifted, values, (part.type for part in operation.parts)))
        if operation.function and all(map(is_known, values)):
            try:
                return operation.function(*values)
            except RulewrightError:
                self.fails_unless(False)
        for family in (self._on_scalars, self._on_lists, self._on_records, self._on_dice):
            if (found := family(operation, kind, *values)) is not None:
                return found
        return self._case_by_case(operation, kind, values)

    def _case_by_case(
        self, operation: Operation, kind: types.Type, values: tuple[Any, ...]
    ) -> Value:
        """Any other operation: on each option if there are few, or else with nothing known."""
        unknown = [value for value in values if not is_known(value)]
        options = [value.options if isinstance(value, Term) else None for value in unknown]
        # Texts that are put together are seldom read again, and can't fail.
        is_worth = operation.fallible or kind != types.Text()
        if (
            is_worth
            and all(options)
            and prod(len(each or ()) for each in options) <= terms.MOST_OPTIONS
        ):
            cases = (
                _cases(v, sorted(v.options or ())) if isinstance(v, Term) else v for v in values
            )
            return self.each_way(partial(self._applied, operation, kind), *cases)
        if operation.fallible:
            self.fails_unless(self.new("flag"))
        result = self.new(sort_for(kind))
        if isinstance(kind, types.Scale):
            self.facts.append(fits(result, kind))
        return result

    def _on_scalars(self, operation: Operation, kind: types.Type, *values: Value) -> Value:
        if not all(isinstance(value, Scalar) for value in values):
            return None
        match operation.op, values:
            case "+" | "-" | "*" | "/" as op, (first, second):
                if op == "/":
                    self.fails_unless(negated(equal(second, 0)))
                return worked(first, op, second)
            case "<" | "<=" | ">" | ">=" as op, (first, second):
                return compared(first, op, second)
            case "==" | "!=" as op, (first, second):
                return equal(first, second) if op == "==" else negated(equal(first, second))
            case "min" | "max" as op, (first, second):
                return (least if op == "min" else greatest)(first, second)
            case "not", (test,):
                return negated(test)
            case "negate", (number,):
                return worked(0, "-", number)
            case "abs", (number,):
                return greatest(number, worked(0, "-", number))
            case "floor", (number,):
                return floor(number)
            case "ceil", (number,):
                return worked(0, "-", floor(worked(0, "-", number)))
            case "clamp", (number, low, high):
                self.fails_unless(compared(low, "<=", high))
                return greatest(low, least(number, high))
            case "range", (low, high):
                return UnknownRange(low, high)
            case "range from" | "range to" as op, (end,):
                return UnknownRange(end, None) if op == "range from" else UnknownRange(None, end)
            case "within limit", (number,):
                return number
            case "whole" | "bounded", (value,):
                return self._checked(value, operation.detail or types.Number(0))
        return None

    def _checked(self, value: Scalar, kind: types.Type) -> Scalar:
        self.fails_unless(fits(value, kind))
        return narrowed(value, kind)

    def _on_lists(self, operation: Operation, kind: types.Type, *values: Value) -> Value:
        is_list = isinstance(operation.parts[0].type, types.ListOf)
        match operation.op, values:
            case "list", _:
                return Items(values)
            case "in", (UnknownRange(low, high) | Span(low, high), number):
                return between(number, low, high)
            case "length", (UnknownLinks(_, roster),):
                return roster.length
            case "next item", (UnknownLinks(path, roster), _):
                id_ = self.new("word")
                self.facts.append(terms.any_of(is_empty(roster), roster.has(id_)))
                return Path((*path, id_))
            case "in", (items, item) if is_list and isinstance(item, Scalar):
                return compared(as_bag(items).count(item), ">", 0)
            case "length", (items,):
                return as_bag(items).length
            case "count", (Bag() as bag, wanted):
                is_one = isinstance(wanted, Scalar)
                return bag.count(wanted) if is_one else self.number(0, bag.length)
            case "total", (items,):
                return as_bag(items).total
            case "append", (items, item):
                return appended(as_bag(items), item)
            case "remove", (items, item) if isinstance(item, Scalar):
                self.fails_unless(compared(as_bag(items).count(item), ">", 0))
                return appended(as_bag(items), item, -1)
            case "next item", (items, _):
                return self.item(as_bag(items), kind)
            case "item", (Bag() as bag, place):
                self.fails_unless(all_of(equal(floor(place), place), between(place, 1, bag.length)))
                return self.item(bag, kind)
            case "item", (Items() as items, int() as place) if 1 <= place <= len(items):
                return items[place - 1]
            case "min" | "max", (items,):
                self.fails_unless(compared(as_bag(items).length, ">", 0))
                return self.item(as_bag(items), kind)
            case "bounded", (items,) if isinstance(wanted := operation.detail, types.ListOf):
                bag = as_bag(items)
                self.fails_unless(between(bag.length, wanted.size.low, wanted.size.high))
                is_fit = fits(self.item(bag, wanted.item), wanted.item)
                self.fails_unless(terms.any_of(is_empty(bag), is_fit))
                return items
        return None

    def _on_records(self, operation: Operation, kind: types.Type, *values: Value) -> Value:
        match operation.op, values:
            case "record", _ if isinstance(kind, types.Record):
                return fields_of(kind, dict(zip(kind.fields, values, strict=True)))
            case "contents", (records, path):
                return self._at(records, path)
            case "field", (records, path):
                return self._at(records, Path((*path, operation.detail.name)))
            case "part", (records, path):
                self._at(records, path)
                return Path((*path, operation.detail.name))
            case "entry", (UnknownRoster() as roster, path, id_):
                self.fails_unless(roster.has(id_))
                return Path((*path, id_))
            case "entries", (UnknownRoster() as roster, path):
                return UnknownLinks(path, roster)
            case "in", (UnknownRoster() as roster, id_):
                return roster.has(id_)
            case "put", (UnknownRoster() as roster, id_, record):
                return roster.put(id_, record)
            case "without", (UnknownRoster() as roster, id_):
                self.fails_unless(roster.has(id_))
                return roster.without(id_)
            case "bounded", (UnknownRoster() as roster,):
                size = operation.detail.size
                self.fails_unless(between(roster.length, size.low, size.high))
                return roster
            case "pass", (_, path):
                return path
        return None

    def _on_dice(self, operation: Operation, kind: types.Type, *values: Value) -> Value:
        match operation.op, values:
            case "die", (sides,):
                return dice.UnknownPool(1, 1, greatest(1, self._checked(sides, types.Number(1))))
            case "keep", (pool, amount):
                return dice.kept(dice.as_pool(pool), operation.detail, amount)
            case "join", _:
                return dice.join_all(list(values))
            case "among", _:
                return dice.SOME_FACES
        return None

    def _at(self, holder: Value, path: tuple[Any, ...]) -> Value:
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


def _cases(term: Term, options: list[Any]) -> Value:
    if len(options) == 1:
        return options[0]
    half = len(options) // 2
    test = terms.any_of(*(equal(term, option) for option in options[:half]))
    if term.sort == "whole":
        test = compared(term, "<", options[half])
    assert isinstance(test, Term)
    return Either(test, _cases(term, options[:half]), _cases(term, options[half:]))
