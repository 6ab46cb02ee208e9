"""What can come of a claim. `Tried` has no `holds`, so that no code can take it for a proof."""

from dataclasses import dataclass
from typing import Literal

from rulewright.checks.counterexample import Counterexample
from rulewright.language.values import Data, Span
from rulewright.support.problems import Problem


@dataclass(frozen=True)
class Proved:
    """True or false for certain. `cases` were worked out one by one, on the way to that.

    `example` is the smallest case against the claim or, for `sometimes`, in its favour.
    """

    holds: bool
    cases: int
    example: Counterexample | None


@dataclass(frozen=True)
class Lengths:
    longest: int


# How far an input was taken: lists up to a length, a range of numbers, or these values.
Reach = Lengths | Span | tuple[Data, ...]


@dataclass(frozen=True)
class Tried:
    """No case that was tried settles the claim. `reach` has the inputs that could go further."""

    cases: int
    reach: dict[str, Reach]


Verdict = Proved | Tried


@dataclass(frozen=True)
class TriedNote(Problem):
    """Tells the author of a claim that is published as tried."""

    severity: Literal["error", "warning", "note"] = "note"
