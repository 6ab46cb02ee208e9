"""What rules compile to: a few instructions, around expressions that roll no dice.

Playing and exact odds run these same instructions. Values live in named slots:

    rating         a variable; for a roll, its total
    dice#pool      the dice of that roll
    held.outcome   a slot of the rule whose result is in `held`
    deck#pile#pool what draws have left of a pile, which exact odds need not list
    #3             a step on the way to a value
    #records       every record, which the other slots point into with links
    @hero/hp       in exact odds, one field, which the rules that are called share
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, assert_never

from rulewright.language.chance import Randomizer
from rulewright.language.errors import Refused
from rulewright.language.expressions import Expr, Slot
from rulewright.language.pools import Hand, Query
from rulewright.language.types import Field, Type
from rulewright.language.values import Entries, Link
from rulewright.support.frozen import frozen
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, RulewrightError

RECORDS = "#records"
POOL = "#pool"
SHARED = "@"
AIM = "#aim"
Slots = dict[str, object]
# A "reason" is for the outcome just before it. An "instead" stands for all since its "opens".
SayRole = Literal["line", "reason", "opens", "instead"]


def records_in(slots: Slots) -> Entries:
    records = slots[RECORDS]
    assert isinstance(records, Entries)
    return records


class _Step:
    def apply(self, slots: Slots) -> None:
        """Carries out an instruction that has no chance, call or loop in it."""
        raise NotImplementedError


@frozen
class Set(_Step):
    slot: str
    value: Expr
    # Whether the author wrote this step, so that a trace should show it.
    shown: bool = False

    def apply(self, slots: Slots) -> None:
        slots[self.slot] = self.value.run(slots)


@frozen
class Conclude(Set):
    """Sets the outcome. A table's row has its `text` filled in by then."""

    is_row: bool = False


@frozen
class Alias(_Step):
    """Gives a rule's result, with all of its slots, a second name."""

    slot: str
    source: Slot

    def apply(self, slots: Slots) -> None:
        slots[self.slot] = slots[self.source.slot]


@frozen
class SetField(_Step):
    link: Expr
    value: Expr
    field: Field

    def apply(self, slots: Slots) -> None:
        slots[RECORDS] = records_in(slots).put(self.path(slots), self.value.run(slots))

    def path(self, slots: Slots) -> Link:
        link = self.link.run(slots)
        assert isinstance(link, Link)
        return link


@frozen
class New(_Step):
    """Makes a record that belongs to nobody. Such records are kept under numbers."""

    slot: str
    value: Expr

    def apply(self, slots: Slots) -> None:
        slots[RECORDS], slots[self.slot] = with_new(records_in(slots), self.value.run(slots))


def with_new(records: Entries, record: object) -> tuple[Entries, Link]:
    link = Link([next(number for number in count() if number not in records)])
    return records.put(link, record), link


def owned(records: Entries) -> Entries:
    """The records, without those that a rule made for its own use."""
    if 0 not in records:
        return records
    return Entries((name, each) for name, each in records.items() if isinstance(name, str))


@frozen
class Require(_Step):
    """Stops with `error`. It stands in the branch where a requirement has failed."""

    message: Expr
    where: Location
    error: type[RulewrightError] = Refused
    fix: str = ""

    def apply(self, slots: Slots) -> None:
        raise self.error(Problem(self.where, str(self.message.run(slots)), self.fix))


@frozen
class Say(_Step):
    text: Expr
    role: SayRole = "line"

    def apply(self, slots: Slots) -> None:
        if self.text.fallible:
            self.text.run(slots)


@frozen
class Chance(_Step):
    """The one instruction for chance. `source` gives a `Randomizer`, whose result `slot` takes."""

    slot: str
    source: Expr
    # The variable that the step sets.
    name: str | None
    # Whether what falls can decide how many throws there are.
    open_ended: bool = False

    def randomizer(self, slots: Slots) -> Randomizer:
        randomizer = self.source.run(slots)
        assert isinstance(randomizer, Randomizer)
        return randomizer


@frozen
class Choose(_Step):
    """The one instruction for choice. Its rule ends by setting the slot `AIM`."""

    slot: str
    options: Expr
    # The variable that the step sets.
    name: str
    where: Location
    # The question, as written and with its holes filled.
    question: str = ""
    text: Expr | None = None

    def options_in(self, slots: Slots) -> tuple[object, ...]:
        options = self.options.run(slots)
        assert isinstance(options, tuple)
        return options


@frozen
class Observe(_Step):
    """Looks at a pool. `question` gives a `Query`."""

    slot: str
    question: Expr
    shown: bool = False

    def apply(self, slots: Slots) -> None:
        pool, measure = self.query(slots)
        assert isinstance(pool, Hand)
        slots[self.slot] = measure.of(pool.faces)

    def query(self, slots: Slots) -> Query:
        query = self.question.run(slots)
        assert isinstance(query, Query)
        return query


@frozen
class Call(_Step):
    slot: str
    procedure: "Procedure"
    arguments: dict[str, Expr]


@dataclass(frozen=True)
class Arm:
    """`prelude` works out what `test` reads."""

    prelude: "Block"
    test: Expr
    body: "Block"


@frozen
class If(_Step):
    """Runs the first arm whose test holds."""

    arms: tuple[Arm, ...]
    otherwise: "Block" = ()

    def apply(self, slots: Slots) -> None:
        for arm in self.arms:
            apply_all(arm.prelude, slots)
            if arm.test.run(slots):
                return apply_all(arm.body, slots)
        return apply_all(self.otherwise, slots)


@frozen
class Repeat(_Step):
    """The body may set the slot `until` to end the loop. With no `times`, nothing else ends it."""

    times: Expr | None
    body: "Block"
    until: str | None = None
    # The slot for the number of passes that are left after this one, which best play depends on.
    counter: str = "#left"
    where: Location | None = None


Instruction = (
    Set | Alias | SetField | New | Require | Say | Chance | Choose | Observe | Call | If | Repeat
)
Block = tuple[Instruction, ...]


def expressions_of(step: Instruction) -> tuple[Expr, ...]:
    """Those of the step itself, without the steps inside it."""
    match step:
        case Set(_, expr) | New(_, expr) | Chance(_, expr) | Observe(_, expr) | Choose(_, expr):
            return (expr,)
        case Require(expr) | Say(expr):
            return (expr,)
        case Repeat(times):
            return (times,) if times else ()
        case Alias():
            return (step.source,)
        case SetField():
            return step.link, step.value
        case Call():
            return tuple(step.arguments.values())
        case If():
            return tuple(arm.test for arm in step.arms)
        case _:
            assert_never(step)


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
    # Whether its slot for what draws have left is up to date.
    is_shuffled: bool = False


@dataclass(eq=False)
class Procedure:
    name: str
    where: Location
    inputs: dict[str, Field]
    body: Block = field(default=(), repr=False)
    # The inputs and variables as they stand at the end.
    variables: dict[str, Variable] = field(default_factory=dict, repr=False)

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
    def shared_writes(self) -> frozenset[str]:
        own = {s.slot for s in walk(self.body) if isinstance(s, Set) and s.slot[0] == SHARED}
        return frozenset(own).union(*(callee.shared_writes for callee in self.callees))

    @cached_property
    def call_depth(self) -> int:
        return 1 + max((callee.call_depth for callee in self.callees), default=0)
