"""The base of the enums of operations."""

from collections.abc import Callable
from enum import Enum


class Family(Enum):
    """Each member's value is its function."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
