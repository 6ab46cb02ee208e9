"""An `expect`: expressions, each with the value that it should have."""

from dataclasses import dataclass
from fractions import Fraction

from rulewright.game.values import read_scalar
from rulewright.language import types
from rulewright.language.types.base import structured
from rulewright.language.types.number import read_range
from rulewright.language.values import Data, Numeric, Span
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, did_you_mean


@dataclass(frozen=True)
class Expected:
    """A number may be expected to be anywhere in a range."""

    value: Data

    def met_by(self, found: object) -> bool:
        if isinstance(self.value, Span):
            return isinstance(found, Numeric) and found in self.value
        return found == self.value


def expected_entries(expect: Node) -> list[tuple[Node, Node]]:
    """Each expression, with the node of its value."""
    if isinstance(expect.value, str):
        expect.fail("expect holds names with values", f"Write expect: {{outcome: {expect.value}}}.")
    return [(value.key or Node.typed(name), value) for name, value in expect.entries().items()]


def read_expected(node: Node, kind: types.Type) -> Expected:
    if isinstance(kind, types.Number) and (span := read_range(node)):
        return Expected(span.span)
    return Expected(_read(node, kind))


def _read(node: Node, kind: types.Type) -> Data:
    match kind:
        case types.Flag():
            return node.flag()
        case types.Rational() | types.DiceText():
            return kind.read(node, Problems())
        case types.Number():
            top, _, bottom = node.text().strip().partition("/")
            parts = [read_scalar(part.strip(), node) for part in (top, bottom or "1")]
            if any(isinstance(part, str | bool) for part in parts) or not parts[1]:
                node.fail(f'expected a number or a range here, but found "{node.text()}"')
            return Fraction(parts[0]) / Fraction(parts[1])
        case types.Scale(_, words) | types.OneOf(words) if node.text() not in words:
            word = node.text()
            node.fail(f'"{word}" is not a word that this can be', did_you_mean(word, words))
        case types.ListOf(item, _, parts):
            items = structured(node).items()
            kinds = parts if parts and len(parts) == len(items) else [item] * len(items)
            return tuple(map(_read, items, kinds))
        case types.Mixed() | types.Nothing():
            return read_scalar(node.text(), node)
    return node.text()
