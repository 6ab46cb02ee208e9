"""A dataclass that is quick to define, for the many that every command must load."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type)


@dataclass_transform(eq_default=False, frozen_default=True)
def frozen(cls: Class) -> Class:
    """It is equal only to itself, and it is mypy that keeps it from being changed."""
    # Without a docstring, dataclass() makes one from the signature, which is slow.
    cls.__doc__ = cls.__doc__ or cls.__name__
    dataclass(eq=False, repr=False)(cls)
    return cls
