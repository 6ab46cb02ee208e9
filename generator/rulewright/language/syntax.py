"""The tree of an expression."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import NoReturn

from rulewright.language.values import Numeric
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import fail


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class Tree:
    at: Spot


@dataclass(frozen=True, slots=True)
class Literal(Tree):
    value: bool | Numeric | str


@dataclass(frozen=True, slots=True)
class Name(Tree):
    name: str


@dataclass(frozen=True, slots=True)
class ListLiteral(Tree):
    items: tuple[Tree, ...]


@dataclass(frozen=True, slots=True)
class Between(Tree):
    low: Tree | None
    high: Tree | None


@dataclass(frozen=True, slots=True)
class Unary(Tree):
    operator: str
    operand: Tree


@dataclass(frozen=True, slots=True)
class Binary(Tree):
    operator: str
    left: Tree
    right: Tree


@dataclass(frozen=True, slots=True)
class Conditional(Tree):
    test: Tree
    then: Tree
    otherwise: Tree


@dataclass(frozen=True, slots=True)
class Attribute(Tree):
    owner: Tree
    name: str


@dataclass(frozen=True, slots=True)
class Index(Tree):
    owner: Tree
    key: Tree


@dataclass(frozen=True, slots=True)
class Argument(Tree):
    name: str | None
    value: Tree


@dataclass(frozen=True, slots=True)
class Applied(Tree):
    """A function, rule, table or record with its arguments."""

    name: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True, slots=True)
class Dice(Tree):
    """`die` is what follows the d: digits, F or %, or an expression for the size or faces."""

    count: Tree | None
    die: str | Tree
    explode: str
    keeps: tuple[tuple[str, Tree], ...]


@dataclass(frozen=True, slots=True)
class Assignment(Tree):
    operator: str
    target: Tree
    value: Tree


def subtrees(part: object) -> Iterator[Tree]:
    if isinstance(part, Tree):
        yield part
        part = tuple(getattr(part, field.name) for field in fields(part))
    if isinstance(part, tuple):
        for each in part:
            yield from subtrees(each)
