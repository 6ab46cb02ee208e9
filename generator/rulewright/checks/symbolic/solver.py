"""Asks the Z3 solver whether a condition can be met. It is loaded only when it is needed."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any

from rulewright.checks.symbolic.terms import ARITHMETIC, ORDER, Scalar, Term, sort_of
from rulewright.language.values import simplest
from rulewright.support import limits

# The value that a term has in one case that meets the condition.
Case = Callable[[Scalar], Any]
# In milliseconds. Arithmetic that multiplies unknowns is not all counted as work.
_LAST_RESORT = 10_000


class Solver:
    def __init__(self, facts: list[Scalar]) -> None:
        """`facts` may grow between questions."""
        self._facts, self._told = facts, 0
        self._formulas: dict[Term, Any] = {}
        # Words are only ever compared, so a number can stand for each.
        self._words: dict[str, int] = {}

    @cached_property
    def _z3(self) -> Any:
        import z3

        return z3

    @cached_property
    def _solver(self) -> Any:
        # With a context of its own and a limit that isn't a time, it answers alike on every build.
        solver = self._z3.SimpleSolver(ctx=self._z3.Context())
        solver.set(rlimit=limits.PROOF_WORK, timeout=_LAST_RESORT)
        return solver

    def is_impossible(self, condition: Scalar) -> bool:
        return condition is False or bool(self._check(condition) == self._z3.unsat)

    def case_of(self, condition: Scalar) -> Case | None:
        if condition is False or self._check(condition) != self._z3.sat:
            return None
        model = self._solver.model()

        def value(term: Scalar) -> Any:
            if not isinstance(term, Term):
                return term
            found = model.eval(self._formula(term), model_completion=True)
            if term.sort == "flag":
                return self._z3.is_true(found)
            if term.sort == "fraction":
                # An irrational one is only a lead, which the engine tries like any other.
                exact = found if self._z3.is_rational_value(found) else found.approx()
                return simplest(exact.as_fraction())
            return self._word(found.as_long()) if term.sort == "word" else found.as_long()

        return value

    def _word(self, number: int) -> str:
        """The word that has this number, which is made up if the rule names none."""
        names = {each: word for word, each in self._words.items()}
        if number not in names:
            made_up = (letter * length for length in range(1, 99) for letter in "abcdefgh")
            names[number] = next(word for word in made_up if word not in self._words)
            self._words[names[number]] = number
        return names[number]

    def _check(self, condition: Scalar) -> Any:
        for fact in self._facts[self._told :]:
            self._solver.add(self._formula(fact))
        self._told = len(self._facts)
        return self._solver.check(self._formula(condition))

    def _formula(self, value: Scalar) -> Any:
        z3, context = self._z3, self._solver.ctx
        if isinstance(value, Term):
            if value not in self._formulas:
                self._formulas[value] = self._applied(value, *map(self._formula, value.parts))
            return self._formulas[value]
        if isinstance(value, bool):
            return z3.BoolVal(value, context)
        if isinstance(value, str):
            value = self._words.setdefault(value, max(self._words.values(), default=-1) + 1)
        if isinstance(value, Fraction) and sort_of(value) == "fraction":
            return z3.RatVal(value.numerator, value.denominator, context)
        return z3.IntVal(int(value), context)

    def _applied(self, term: Term, *parts: Any) -> Any:
        z3, context = self._z3, self._solver.ctx
        match term.op:
            case "unknown":
                sorts = {"flag": z3.BoolSort, "fraction": z3.RealSort}
                result = sorts.get(term.sort, z3.IntSort)(context)
                return z3.Function(term.name, *(part.sort() for part in parts), result)(*parts)
            case "/":
                top, bottom = (z3.ToReal(part) if part.is_int() else part for part in parts)
                return top / bottom
            case "==":
                return parts[0] == parts[1]
            case "same":
                return parts[0]
        others = {"and": z3.And, "or": z3.Or, "not": z3.Not, "if": z3.If, "floor": z3.ToInt}
        return (ARITHMETIC | ORDER | others)[term.op](*parts)
