"""A count that can grow without end, such as the rounds of a fight, in a finite number of states.

One that is only compared with fixed numbers stops growing once it has passed them all.

Its mean is the sum of what each step adds to it. So each such step is replaced by three ways on:
one that adds nothing, with weight 1; one that adds and is marked, with weight 1; and one that is
marked and adds nothing, with weight -1. Once marked, a state adds no more. The states are then
finite, and though their weights are no chances, anything linear in the count has the right mean.
"""

from collections.abc import Callable, Iterator

from rulewright.engine.analysis.rewriting import rewritten
from rulewright.language import types
from rulewright.language.chance import Randomizer, Shown, Throw, Thrown, Weighted
from rulewright.language.expressions import Apply, Constant, Expr, IfElse, Slot, apply
from rulewright.language.instructions import (
    AIM,
    SHARED,
    Alias,
    Arm,
    Block,
    Call,
    Chance,
    If,
    Instruction,
    Procedure,
    Repeat,
    Require,
    Say,
    Set,
    expressions_of,
    walk,
)
from rulewright.language.operations import (
    Arithmetic,
    Bounded,
    Comparison,
    Derived,
    Lists,
    Math,
    Present,
)
from rulewright.language.values import Numeric, Span

# A slot, with the rule whose own it is.
Counter = tuple[Procedure | None, str]
# Whether a use of some counts passes one on to the slot that it sets. None if it is not allowed.
_Allows = Callable[[str, Expr, set[str]], bool | None]
_MARKED = Slot(types.Flag(), SHARED + "#marked")
_WAY = Slot(types.Number(), "#way")


class _ThreeWays(Randomizer):
    """Only exact odds ever meet it."""

    notation = ""

    def weighted(self, thrown: Thrown, serial: int, explode_limit: int) -> Weighted:
        return Weighted({0: 1, 1: 1, 2: -1})

    def in_words(self, words: Callable[..., str]) -> str:
        raise NotImplementedError

    def next_throw(self, thrown: Thrown) -> Throw | None:
        raise NotImplementedError

    def result(self, thrown: Thrown) -> int:
        raise NotImplementedError

    def shown(self, thrown: Thrown) -> list[Shown]:
        raise NotImplementedError


def for_its_mean(block: Block) -> Block:
    """The block itself, if it has no such count or doesn't only add and scale it."""
    bodies = _bodies(block)
    adding = dict(_additions(bodies))
    counters = {each for each in set(adding.values()) if _follow(bodies, {each}, _only_adds_up)}
    if not counters or not _follow(bodies, counters, _only_adds_up):
        return block

    def change(step: Instruction) -> Instruction:
        return _in_three_ways(step) if adding.get(step) in counters else step

    return (Set(_MARKED.slot, Constant(_MARKED.type, False)), *rewritten(block, change))


def with_caps(block: Block, wanted: str) -> Block:
    bodies, caps = _bodies(block), dict[Counter, Numeric]()
    adding = dict(_additions(bodies))
    for counter in set(adding.values()):
        compared = _Compared(wanted)
        if _follow(bodies, {counter}, compared.passes_on) and compared.numbers:
            caps[counter] = max(compared.numbers)

    def change(step: Instruction) -> Instruction:
        if (counter := adding.get(step)) is None or counter not in caps:
            return step
        count, cap = Slot(_WAY.type, counter[1]), Constant(_WAY.type, caps[counter])
        return If((Arm((), apply(_MARKED.type, Comparison("<="), count, cap), (step,)),))

    return rewritten(block, change) if caps else block


class _Compared:
    """Gathers the numbers that a count is compared with."""

    def __init__(self, wanted: str) -> None:
        self.wanted, self.numbers = wanted, list[Numeric]()

    def passes_on(self, slot: str, expr: Expr, own: set[str]) -> bool | None:
        match _bare(expr):
            case Slot():
                return True if slot and slot not in (AIM, self.wanted) else None
            case Apply(_, Arithmetic("+"), (left, right)) if slot and slot != AIM:
                is_own = isinstance(count := _bare(left), Slot) and count.slot == slot
                if is_own and isinstance(right.constant, int) and right.constant >= 0:
                    return True
        return False if self._only_compares(expr, own) else None

    def _only_compares(self, expr: Expr, own: set[str]) -> bool:
        if not expr.reads & own:
            return True
        if isinstance(expr, Apply) and (
            isinstance(expr.operation, Comparison) or expr.operation in (Math.MIN, Lists.CONTAINS)
        ):
            for count, other in (expr.operands, expr.operands[::-1]):
                fixed = other.constant
                ends = (fixed.low, fixed.high) if isinstance(fixed, Span) else fixed
                if isinstance(_bare(count), Slot) and fixed is not None:
                    found = ends if isinstance(ends, tuple) else (ends,)
                    self.numbers += [each for each in found if isinstance(each, Numeric)]
                    return True
        return bool(expr.parts) and all(self._only_compares(part, own) for part in expr.parts)


def _bodies(block: Block) -> dict[Procedure | None, Block]:
    callees = (step.procedure.reached for step in walk(block) if isinstance(step, Call))
    return {None: block} | {each: each.body for reached in callees for each in reached}


def _additions(bodies: dict[Procedure | None, Block]) -> Iterator[tuple[Instruction, Counter]]:
    """The steps that add to a slot within a loop that has no limit."""
    for owner, body in bodies.items():
        for loop in walk(body):
            if isinstance(loop, Repeat) and loop.times is None:
                for step in walk(loop.body):
                    if slot := _added_to(step):
                        yield step, _counter(owner, slot)
                    for callee in step.procedure.reached if isinstance(step, Call) else ():
                        inner = ((each, _added_to(each)) for each in walk(callee.body))
                        yield from ((each, (None, s)) for each, s in inner if s.startswith(SHARED))


def _added_to(step: Instruction) -> str:
    if not isinstance(step, Set):
        return ""
    match _bare(step.value):
        case Apply(_, Arithmetic(sign), (left, right)) if sign in "+-":
            for own, amount in [(left, right), *[(right, left)] * (sign == "+")]:
                if (
                    isinstance(own := _bare(own), Slot)
                    and own.slot == step.slot not in amount.reads
                ):
                    return step.slot
    return ""


def _bare(expr: Expr) -> Expr:
    match expr:
        case Apply(_, Math.WITHIN_DIGITS | Present() | Derived(), (inner,)):
            return _bare(inner)
        case Apply(_, Bounded(types.Number(high=None)), (inner,)):
            return _bare(inner)
    return expr


def _counter(owner: Procedure | None, slot: str) -> Counter:
    return None if slot.startswith(SHARED) else owner, slot


def _follow(bodies: dict[Procedure | None, Block], counters: set[Counter], allows: _Allows) -> bool:
    """Whether every use of the counts is allowed, in all the slots that they are passed on to."""
    reached, before = set(counters), 0
    while before < len(reached):
        before = len(reached)
        for owner, body in bodies.items():
            for step in walk(body):
                own = {slot for of, slot in reached if of is owner or slot.startswith(SHARED)}
                for (of, slot), expr in _uses(step, owner, own, reached):
                    if expr.reads & own:
                        if (passes_on := allows(slot, expr, own)) is None:
                            return False
                        reached |= {(of, slot)} if passes_on else set()
    return True


def _uses(
    step: Instruction, owner: Procedure | None, own: set[str], reached: set[Counter]
) -> list[tuple[Counter, Expr]]:
    """Each expression, with any slot that it sets. Counts within results go to `reached`."""
    match step:
        case Set(slot, value):
            return [(_counter(owner, slot), value)]
        case Alias(slot, Slot(_, source)):
            reached |= {(owner, slot + s[len(source) :]) for s in own if s.startswith(f"{source}.")}
        case Call(slot, callee, arguments):
            reached |= {(owner, f"{slot}.{name}") for of, name in reached if of is callee}
            return [((callee, name), expr) for name, expr in arguments.items()]
    is_told = isinstance(step, Alias | Say | Require)
    return [] if is_told else [((owner, ""), expr) for expr in expressions_of(step)]


def _only_adds_up(slot: str, expr: Expr, own: set[str]) -> bool | None:
    return True if slot and slot != AIM and _is_linear(expr, own) else None


def _is_linear(expr: Expr, own: set[str]) -> bool:
    match _bare(expr):
        case found if isinstance(found, Slot) or not found.reads & own:
            return True
        case IfElse(_, test, then, otherwise):
            return not test.reads & own and _is_linear(then, own) and _is_linear(otherwise, own)
        case Apply(_, Math.NEGATE | Lists.LIST, (inner,)):
            return _is_linear(inner, own)
        case Apply(_, Arithmetic(sign), (left, right)):
            in_left, in_right = bool(left.reads & own), bool(right.reads & own)
            is_plain = sign in "+-" or not (in_right and (in_left or sign == "/"))
            return is_plain and _is_linear(left, own) and _is_linear(right, own)
    return False


def _in_three_ways(step: Instruction) -> Instruction:
    def is_way(number: int) -> Expr:
        return apply(_MARKED.type, Comparison("=="), _WAY, Constant(_WAY.type, number))

    mark = Set(_MARKED.slot, Constant(_MARKED.type, True))
    ways = If((Arm((), is_way(1), (mark, step)), Arm((), is_way(2), (mark,))))
    split = Chance(_WAY.slot, Constant(types.Mixed(), _ThreeWays()), None)
    return If((Arm((), _MARKED, ()),), (split, ways))
