"""The tree of an expression as it was written. The checker makes a typed tree of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from typing import NoReturn

from rulewright.language.values import Numeric
from rulewright.source.nodes import Node
from rulewright.support.frozen import frozen
from rulewright.support.locations import Location
from rulewright.support.problems import fail


@frozen
class Spot:
    """A place in an expression's text. Its line and column are worked out only when needed."""

    node: Node
    text: str
    offset: int

    @property
    def where(self) -> Location:
        return self.node.where_in(self.text, self.offset)

    def fail(self, message: str, fix: str = "") -> NoReturn:
        fail(self.where, message, fix)


@frozen
class _Placed:
    at: Spot


@frozen
class Literal(_Placed):
    value: bool | Numeric | str


@frozen
class Name(_Placed):
    name: str


@frozen
class ListLiteral(_Placed):
    items: tuple[Tree, ...]


@frozen
class Between(_Placed):
    low: Tree | None
    high: Tree | None


@frozen
class Unary(_Placed):
    operator: str
    operand: Tree


@frozen
class Binary(_Placed):
    operator: str
    left: Tree
    right: Tree


@frozen
class Conditional(_Placed):
    test: Tree
    then: Tree
    otherwise: Tree


@frozen
class Attribute(_Placed):
    owner: Tree
    name: str


@frozen
class Index(_Placed):
    owner: Tree
    key: Tree


@frozen
class Argument(_Placed):
    name: str | None
    value: Tree


@frozen
class Applied(_Placed):
    """A function, rule, table or record with its arguments."""

    name: str
    arguments: tuple[Argument, ...]


@frozen
class Dice(_Placed):
    """`die` is what follows the d: digits, F or %, or an expression for the size or faces."""

    count: Tree | None
    die: str | Tree
    explode: str
    keeps: tuple[tuple[str, Tree], ...]


@frozen
class Assignment(_Placed):
    operator: str
    target: Tree
    value: Tree


Tree = (Literal | Name | ListLiteral | Between | Unary | Binary | Conditional) | (
    Attribute | Index | Applied | Dice
)


def subtrees(part: object) -> Iterator[Tree]:
    if isinstance(part, Tree):
        yield part
    if isinstance(part, _Placed):
        part = tuple(getattr(part, field.name) for field in fields(part))
    if isinstance(part, tuple):
        for each in part:
            yield from subtrees(each)
