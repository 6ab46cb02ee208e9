"""The condition under which a run on unknowns has got this far, and under which it has failed."""

from collections.abc import Callable
from functools import partial

from rulewright.checks.symbolic.terms import Scalar, Term, Unsupported, all_of, any_of, negated
from rulewright.checks.symbolic.unknowns import Unknowns
from rulewright.checks.symbolic.values import Either, Value, merged
from rulewright.support import limits


class Stopped(Exception):
    """No case gets past this point."""


class Paths(Unknowns):
    def __init__(self) -> None:
        super().__init__()
        self.here: Scalar = True
        self.faults: list[Scalar] = []
        self._steps = 0

    def spend(self) -> None:
        self._steps += 1
        if self._steps > limits.PROOF_STEPS:
            raise Unsupported

    def fails_unless(self, test: Scalar) -> None:
        self.faults.append(all_of(self.here, negated(test)))
        if test is False:
            raise Stopped

    def branch(
        self, test: Scalar, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        """Goes both ways, and merges what comes back."""
        if isinstance(test, bool):
            return then() if test else otherwise()
        if not isinstance(test, Term):
            raise Unsupported
        self.spend()
        before, values, ends, is_narrowed = self.here, [], [], False
        for condition, side in ((test, then), (negated(test), otherwise)):
            self.here = start = all_of(before, condition)
            try:
                values.append(side())
                ends.append(self.here)
            except Stopped:
                is_narrowed = True
            is_narrowed = is_narrowed or self.here is not start
        if not values:
            raise Stopped
        self.here = any_of(*ends) if is_narrowed else before
        return merged(test, *values) if values[1:] else values[0]

    def each_way(self, use: Callable[..., Value], *values: Value) -> Value:
        """Calls `use` on each thing that the values may be."""
        for place, value in enumerate(values):
            if isinstance(value, Either):
                sides = (
                    partial(self.each_way, use, *values[:place], side, *values[place + 1 :])
                    for side in (value.then, value.otherwise)
                )
                return self.branch(value.test, *sides)
        return use(*values)
