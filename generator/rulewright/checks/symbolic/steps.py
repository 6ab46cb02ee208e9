"""What each instruction does to unknowns."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import assert_never

from rulewright.checks.symbolic import dice
from rulewright.checks.symbolic.expressions import Expressions
from rulewright.checks.symbolic.paths import Stopped
from rulewright.checks.symbolic.solver import Solver
from rulewright.checks.symbolic.terms import (
    Scalar,
    Unsupported,
    all_of,
    compared,
    equal,
    negated,
    sort_of,
)
from rulewright.checks.symbolic.values import (
    LOST,
    Fields,
    Path,
    UnknownRoster,
    Value,
    as_bag,
    fields_of,
    lifted,
    mapped,
)
from rulewright.engine.analysis.slicing import every_step, is_refusal
from rulewright.language import instructions, types
from rulewright.language.chance import DiceRoll
from rulewright.language.instructions import RECORDS, Block, Instruction
from rulewright.language.notation import WrittenRoll
from rulewright.language.pools import Hand, Measure


class Steps(Expressions):
    def __init__(self) -> None:
        super().__init__()
        self.solver = Solver(self.facts)

    def run(self, block: Block, slots: Fields) -> Fields:
        """Gives the slots at the end."""
        slots = slots.but({})
        for step in block:
            slots.update(self._step(step, slots))
        return slots

    def _step(self, step: Instruction, slots: Fields) -> Mapping[str, Value]:
        """Gives the slots that change."""
        value = partial(self.value, slots=slots)
        match step:
            case instructions.Set(slot, expr):
                return {slot: value(expr)}
            case instructions.Alias(slot, source):
                return {slot: slots.get(source.slot)}
            case instructions.Say(text):
                if text.fallible or RECORDS in text.reads:
                    value(text)
                return {}
            case instructions.Require(message):
                value(message)
                self.fails_unless(is_refusal(step))
                raise Stopped
            case instructions.SetField(link, expr, field):
                path, new = value(link), lifted(value(expr), field.type)
                return {RECORDS: mapped(path, lambda path: _put(slots[RECORDS], path, new))}
            case instructions.New(slot, expr):
                name = f"#{self.name()}"
                records = slots[RECORDS].but({name: lifted(value(expr), expr.type)})
                return {slot: Path([name]), RECORDS: records}
            case instructions.Chance(slot, expr):
                return {slot: self.each_way(self._roll, value(expr))}
            case instructions.Observe(slot, question):
                return {slot: self.each_way(lambda pair: self._observe(*pair), value(question))}
            case instructions.Call(slot, procedure, arguments):
                inputs = {name: value(expr) for name, expr in arguments.items()}
                inner = self.run(procedure.body, Fields(inputs | {RECORDS: slots[RECORDS]}))
                return {RECORDS: inner.pop(RECORDS), slot: inner}
            case instructions.If(arms, otherwise):
                return Fields(self._if(arms, otherwise, slots))
            case instructions.Choose(slot, options):
                assert isinstance(options.type, types.ListOf)
                kind = options.type.item
                return {
                    slot: self.each_way(lambda each: self.item(as_bag(each), kind), value(options))
                }
            case instructions.Repeat(times):
                if times is None:
                    # That it ends is not shown.
                    self.fails_unless(self.new("flag"))
                    end = self._last_pass(step.body, slots)
                    self.here = all_of(
                        self.here, until if isinstance(until := end[step.until], Scalar) else True
                    )
                    return end
                runs = self.each_way(lambda n: compared(n, ">", 0), value(times))
                last_pass = partial(self._last_pass, step.body, slots)
                return Fields(self.branch(runs, last_pass, lambda: slots))
            case _:
                assert_never(step)

    def _roll(self, roll: Value) -> Value:
        if isinstance(roll, WrittenRoll):
            rolls = [self._roll(group.counted) for group in roll.groups]
            return dice.join_all(rolls) if rolls else Hand(())
        if not isinstance(roll, DiceRoll | dice.UnknownRoll):
            raise Unsupported
        die = dice.as_pool(roll.die)
        if roll.explode and die.high is not None:
            self.fails_unless(negated(equal(die.low, die.high)))
        pool = dice.rolled(self, roll.count, die, roll.explode)
        for mode, amount in roll.keeps:
            pool = dice.kept(pool, mode, amount)
        return pool

    def _observe(self, pool: Value, measure: Value) -> Value:
        if isinstance(pool, Hand) and isinstance(measure, Measure):
            return measure.of(pool.faces)
        return dice.observed(self, dice.as_pool(pool), measure)

    def _if(self, arms: tuple[instructions.Arm, ...], otherwise: Block, slots: Fields) -> Value:
        if not arms:
            return self.run(otherwise, slots)
        slots = self.run(arms[0].prelude, slots)
        then, rest = (
            partial(self.run, arms[0].body, slots),
            partial(self._if, arms[1:], otherwise, slots),
        )
        return self.each_way(
            lambda test: self.branch(test, then, rest), self.value(arms[0].test, slots)
        )

    def _last_pass(self, body: Block, before: Fields) -> Fields:
        """A loop ends with one pass from a state about which little is known.

        Each number that it sets is guessed never to fall and never to rise. The guesses that a pass
        can break are dropped, until the rest hold by induction.
        """
        written = sorted(
            {getattr(step, "slot", "") for step in instructions.walk(body)} & before.keys()
        )
        stored = {
            step.field for step in every_step(body) if isinstance(step, instructions.SetField)
        }
        scalars = [slot for slot in written if isinstance(before[slot], Scalar)]
        guesses = [(s, op) for s in scalars for op in ("<=", ">=") if sort_of(before[s]) == "whole"]
        here, faults = self.here, len(self.faults)

        def holds(slots: Fields, guess: tuple[str, str]) -> Scalar:
            return compared(slots[guess[0]], guess[1], before[guess[0]])

        while True:
            start = before.but(dict.fromkeys(written, LOST))
            start.update({slot: self.new(sort_of(before[slot])) for slot in scalars})
            start[RECORDS] = self._blurred(before[RECORDS], stored, self.name(), ())
            self.here = all_of(here, *(holds(start, guess) for guess in guesses))
            del self.faults[faults:]
            end = self.run(body, start)
            alike = [s for s in scalars if _is_like(end[s], before[s])]
            held = [
                guess
                for guess in guesses
                if guess[0] in alike
                and self.solver.is_impossible(all_of(self.here, negated(holds(end, guess))))
            ]
            if (alike, held) == (scalars, guesses):
                return end
            scalars, guesses = alike, held

    def _blurred(
        self, value: Value, stored: set[types.Field], name: str, ids: tuple[Scalar, ...]
    ) -> Value:
        """Records after any number of stores to these fields, each of which was checked."""
        lists = [field.type.record for field in stored if isinstance(field.type, types.Roster)]

        def inner(key: str, held: Value, record: types.Record | None) -> Value:
            if record and record.fields[key] in stored:
                return self.declared(record.fields[key].type, f"{name}.{key}", ids, sized=False)
            return self._blurred(held, stored, f"{name}.{key}", ids)

        def blurred(value: Value) -> Value:
            if isinstance(value, Fields):
                return fields_of(
                    value.record, {k: inner(k, v, value.record) for k, v in value.items()}
                )
            if isinstance(value, UnknownRoster) and value.record in lists:
                return self.declared(types.Roster(value.record), name, ids, sized=False)
            if isinstance(value, UnknownRoster):
                entry: Callable[[Scalar], Value] = cache(
                    lambda id_: self._blurred(value.entry(id_), stored, name, (*ids, id_))
                )
                return replace(value, entry=entry)
            return value

        return mapped(value, blurred) if stored else value


def _is_like(first: Value, second: Scalar) -> bool:
    return isinstance(first, Scalar) and sort_of(first) == sort_of(second)


def _put(holder: Value, path: tuple[Scalar, ...], new: Value) -> Value:
    """Following the link has made sure that all but its last part is there."""

    def put(holder: Value) -> Value:
        if isinstance(holder, Fields):
            return holder.but({path[0]: _put(holder.get(path[0]), path[1:], new)})
        if isinstance(holder, UnknownRoster):
            return holder.put(path[0], _put(holder.entry(path[0]), path[1:], new))
        return holder

    if not isinstance(path, tuple):
        raise Unsupported
    return mapped(holder, put) if path else new
