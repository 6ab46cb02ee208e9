"""Operations that hand a value on, or stop the rule if it isn't fit."""

from typing import NamedTuple, NoReturn

from rulewright.language.errors import Fault
from rulewright.language.types import Type
from rulewright.language.values import Data, Numeric


class Present(NamedTuple):
    """For a variable whose step may not have run."""

    name: str

    def function(self, value: object) -> object:
        if value is None:
            message = f'"{self.name}" has no value, because the step that sets it did not run'
            raise Fault(message, "Give it a value in an earlier step.")
        return value


class Whole(NamedTuple):
    """For a count of something."""

    what: str

    def function(self, number: Numeric) -> int:
        if number < 0 or number.denominator != 1:
            raise Fault(f"{self.what} is {number}, but must be a whole number from 0 up")
        return int(number)


class Bounded(NamedTuple):
    """For the field or input `name`."""

    type: Type
    name: str

    def function(self, value: Data) -> Data:
        return self.type.admit(value, self.name, _stop)


def _stop(message: str, fix: str) -> NoReturn:
    raise Fault(message, fix)
