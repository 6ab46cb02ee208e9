"""What rules compile to: a few instructions, around expressions that roll no dice.

Playing and exact odds run these same instructions. Values live in named slots:

    rating         a variable; for a roll, its total
    dice#pool      the dice of that roll
    held.outcome   a slot of the rule whose result is in `held`
    #3             a step on the way to a value
    #records       every record, which the other slots point into with links
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, Literal, NamedTuple

from rulewright.language.types import Field, Type
from rulewright.language.values import Entries, Link
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, RulewrightError

# Expressions, steps and calls each nest up to their own limit, and may all do so at once.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 12_000))

RECORDS = "#records"
POOL = "#pool"
Slots = dict[str, Any]


class Refused(RulewrightError):
    """A `require` did not hold. `reason` is the rule's own message."""

    @property
    def reason(self) -> str:
        return self.problems[0].message


class OverLimit(RulewrightError):
    """The rules may be sound, but they ask for more than a stated limit allows."""


# The operations that something looks into. Any other goes by "".
Op = Literal[
    "", "+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">=", "negate", "not", "in", "if",
    "min", "max", "abs", "floor", "ceil", "clamp", "range", "range from", "range to",
    "bounded", "whole", "within limit", "present",
    "list", "append", "remove", "length", "count", "total", "item", "next item",
    "record", "part", "field", "contents", "entry", "entries", "put", "without", "pass",
    "die", "keep", "join", "among",
]  # fmt: skip


class Operation(NamedTuple):
    """How a code's value comes from those of its parts."""

    op: Op
    parts: tuple["Code", ...]
    # None where the operation decides for itself which parts to evaluate.
    function: Callable[..., Any] | None
    # Whether it can fail even though its parts don't.
    fallible: bool
    # The field that is read, the type that is checked, or the way that dice are kept.
    detail: Any = None


@dataclass(frozen=True, slots=True)
class Code:
    """An expression with no dice and no effects."""

    run: Callable[[Slots], Any]
    type: Type
    reads: frozenset[str] = frozenset()
    fallible: bool = False
    # Its value, where that is known when the game loads.
    constant: Any = None
    # The slot that it reads, where it does nothing else.
    slot: str | None = None
    # For a roll that a variable holds, the total.
    total: "Code | None" = None
    # None for a constant or a slot.
    operation: Operation | None = None


@dataclass(frozen=True, eq=False)
class Instruction:
    def apply(self, slots: Slots) -> None:
        """Carries out an instruction that rolls no dice."""
        raise NotImplementedError


Block = tuple[Instruction, ...]


@dataclass(frozen=True, eq=False)
class Set(Instruction):
    slot: str
    value: Code
    # Whether the author wrote this step, so that a trace should show it.
    shown: bool = False

    def apply(self, slots: Slots) -> None:
        slots[self.slot] = self.value.run(slots)


@dataclass(frozen=True, eq=False)
class Conclude(Set):
    """Sets the outcome. A table's row has its `text` filled in by then."""

    is_row: bool = False


@dataclass(frozen=True, eq=False)
class Alias(Instruction):
    """Gives a rule's result, with all of its slots, a second name."""

    slot: str
    source: str

    def apply(self, slots: Slots) -> None:
        slots[self.slot] = slots[self.source]


@dataclass(frozen=True, eq=False)
class SetField(Instruction):
    link: Code
    value: Code
    field: Field

    def apply(self, slots: Slots) -> None:
        slots[RECORDS] = slots[RECORDS].put(self.link.run(slots), self.value.run(slots))


@dataclass(frozen=True, eq=False)
class New(Instruction):
    """Makes a record that belongs to nobody. Such records are kept under numbers."""

    slot: str
    value: Code

    def apply(self, slots: Slots) -> None:
        slots[RECORDS], slots[self.slot] = with_new(slots[RECORDS], self.value.run(slots))


def with_new(records: Entries, record: Entries) -> tuple[Entries, Link]:
    link = Link([next(number for number in count() if number not in records)])
    return records.put(link, record), link


def owned(records: Entries) -> Entries:
    """The records, without those that a rule made for its own use."""
    if 0 not in records:
        return records
    return Entries((name, each) for name, each in records.items() if isinstance(name, str))


@dataclass(frozen=True, eq=False)
class Require(Instruction):
    """Stops with `error`. It stands in the branch where a requirement has failed."""

    message: Code
    where: Location
    error: type[RulewrightError] = Refused
    fix: str = ""

    def apply(self, slots: Slots) -> None:
        raise self.error(Problem(self.where, self.message.run(slots), self.fix))


@dataclass(frozen=True, eq=False)
class Say(Instruction):
    text: Code

    def apply(self, slots: Slots) -> None:
        if self.text.fallible:
            self.text.run(slots)


@dataclass(frozen=True, eq=False)
class RollDice(Instruction):
    """`dice` gives the number of dice, the die, and an amount for each of `keeps`."""

    slot: str
    dice: Code
    explode: str
    keeps: tuple[str, ...]
    # The variable that the step sets.
    name: str | None


@dataclass(frozen=True, eq=False)
class Observe(Instruction):
    """Looks at a pool. `question` gives the pool and a measure."""

    slot: str
    question: Code
    shown: bool = False

    def apply(self, slots: Slots) -> None:
        pool, measure = self.question.run(slots)
        slots[self.slot] = measure.of(pool.faces)


@dataclass(frozen=True, eq=False)
class Call(Instruction):
    slot: str
    procedure: "Procedure"
    arguments: dict[str, Code]


@dataclass(frozen=True)
class Arm:
    """`prelude` works out what `test` reads."""

    prelude: Block
    test: Code
    body: Block


@dataclass(frozen=True, eq=False)
class If(Instruction):
    """Runs the first arm whose test holds."""

    arms: tuple[Arm, ...]
    otherwise: Block = ()

    def apply(self, slots: Slots) -> None:
        for arm in self.arms:
            apply_all(arm.prelude, slots)
            if arm.test.run(slots):
                return apply_all(arm.body, slots)
        return apply_all(self.otherwise, slots)


@dataclass(frozen=True, eq=False)
class Repeat(Instruction):
    """The body may set the slot `until` to end the loop."""

    times: Code
    body: Block
    until: str | None = None


def apply_all(block: Block, slots: Slots) -> None:
    for instruction in block:
        instruction.apply(slots)


def walk(block: Block) -> Iterator[Instruction]:
    """Every instruction in the block, but not those of the rules that it calls."""
    for instruction in block:
        yield instruction
        if isinstance(instruction, Repeat):
            yield from walk(instruction.body)
        elif isinstance(instruction, If):
            for arm in instruction.arms:
                yield from walk(arm.prelude + arm.body)
            yield from walk(instruction.otherwise)


def kinds_in(block: Block) -> frozenset[type[Instruction]]:
    """The kinds of instruction that the block can run, in the rules that it calls too."""
    kinds: set[type[Instruction]] = set()
    for instruction in walk(block):
        kinds.add(type(instruction))
        if isinstance(instruction, Call):
            kinds |= instruction.procedure.kinds
    return frozenset(kinds)


@dataclass(frozen=True)
class Variable:
    """A `type` of None marks a variable whose step has a problem that is reported already."""

    type: Type | None
    # Set only in a loop or an outcome, so it is checked when it is read.
    maybe: bool = False
    # Set in only one branch of an `if`, so later steps may not read it.
    one_branch: bool = False


@dataclass(eq=False)
class Usage:
    """What a procedure's own steps refer to, for the checks."""

    names: set[str] = field(default_factory=set)
    values: set[str] = field(default_factory=set)
    # (record, field), leaving out those that are only narrated.
    fields: set[tuple[str, str]] = field(default_factory=set)
    # Those, and the fields that are narrated or given to a new record.
    mentioned: set[tuple[str, str]] = field(default_factory=set)
    literals: set[int | str] = field(default_factory=set)
    # (rule, name) for each name that is read from a rule's result.
    results: set[tuple[str, str]] = field(default_factory=set)


@dataclass(eq=False)
class Procedure:
    name: str
    where: Location
    inputs: dict[str, Field]
    body: Block = field(default=(), repr=False)
    # The inputs and variables as they stand at the end.
    variables: dict[str, Variable] = field(default_factory=dict, repr=False)
    usage: Usage = field(default_factory=Usage, repr=False)

    @cached_property
    def kinds(self) -> frozenset[type[Instruction]]:
        return kinds_in(self.body)

    @cached_property
    def callees(self) -> "tuple[Procedure, ...]":
        calls = (step.procedure for step in walk(self.body) if isinstance(step, Call))
        return tuple(dict.fromkeys(calls))

    @cached_property
    def reached(self) -> "frozenset[Procedure]":
        """Itself, and all that it calls at any depth."""
        return frozenset([self]).union(*(callee.reached for callee in self.callees))

    @cached_property
    def call_depth(self) -> int:
        return 1 + max((callee.call_depth for callee in self.callees), default=0)
