"""The ways in which a rule stops while it runs."""

from rulewright.support.locations import Location
from rulewright.support.problems import Problem, RulewrightError


class Refused(RulewrightError):
    """A `require` did not hold. `reason` is the rule's own message."""

    @property
    def reason(self) -> str:
        return self.problems[0].message


class OverLimit(RulewrightError):
    """The rules may be sound, but they ask for more than a stated limit allows."""


class Fault(Exception):
    """Raised by an operation, which knows no place. Its expression supplies that."""

    def __init__(
        self, message: str, fix: str = "", kind: type[RulewrightError] = RulewrightError
    ) -> None:
        self.message, self.fix, self.kind = message, fix, kind

    def at(self, where: Location | None) -> RulewrightError:
        return self.kind(Problem(where, self.message, self.fix))
