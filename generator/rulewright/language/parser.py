"""Text into a tree. Dice notation has no token boundaries, so this reads the text directly."""

import re
import unicodedata
from fractions import Fraction
from typing import NoReturn

from rulewright.language import syntax
from rulewright.language.syntax import Spot, Tree
from rulewright.language.values import simplest
from rulewright.source.nodes import Node
from rulewright.support import limits

KEYWORDS = ("and", "or", "not", "in", "if", "else", "true", "false")

_OTHER_SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "–": "-", "×": "*", "÷": "/"}
_OTHER_SPELLINGS |= {"−=": "-=", "–=": "-=", "…": ".."}
_SYMBOL = re.compile(r"[=!<>+\-−–]=|=[<>]|<>|&&|\|\||\.\.|[^\w\s]")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_QUOTED = re.compile(r"""["“”„]([^"“”]*)["“”]|['‘’](.*?)['‘’](?!\w)""", re.DOTALL)
_KEEP = re.compile(r"(kh|kl|dh|dl|k)([0-9]*)", re.IGNORECASE)
_SIDES = r"(?:([0-9]+|f|%)(?=(?:(?:kh|kl|dh|dl|k)[0-9]*)*(?!\w))|(?=\())"
_DIE = re.compile(f"d{_SIDES}", re.IGNORECASE)
# German writes 2W6. A bare W6 may be a name, so it is dice here only where no name could stand.
_COUNTED_DIE = re.compile(f"[dw]{_SIDES}", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"w(?:%|[0-9]+!(?!=(?!=)))", re.IGNORECASE)
# The ! of `d6!=3` belongs to the comparison, and that of `d6!==3` to the die.
_EXPLODE = re.compile(r"!{1,2}(?!=(?!=))")

_CONDITIONAL, _OR, _AND, _NOT, _COMPARISON, _RANGE, _SUM, _PRODUCT, _SIGN = range(9)
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not")
_STRENGTH = {"if": _CONDITIONAL, "or": _OR, "and": _AND, "..": _RANGE}
_STRENGTH |= dict.fromkeys(_COMPARISONS, _COMPARISON)
_STRENGTH |= {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}
_FIXES = {
    "=": "To compare, write == (a single = sets a value).",
    "=>": "Write >=.",
    "=<": "Write <=.",
    "<>": "Write !=.",
    "&&": 'Write "and".',
    "||": 'Write "or".',
    "!": 'Write "not". For an exploding die, put the ! straight after it, as in d6!.',
    "x": "To multiply, write *.",
    "AND": 'Write "and".',
    "OR": 'Write "or".',
    "is": "To compare, write ==.",
    "%": "Write a percentage as a fraction, such as 50/100.",
}


def is_name(text: str) -> bool:
    """Whether an expression can refer to something of this name."""
    return text.isidentifier() and text not in KEYWORDS and not _DIE.match(text)


def is_german_die(name: str) -> bool:
    """Such as W20, which is a die unless the game gives the name another meaning."""
    return bool(re.match("[wW][0-9]", name) and _COUNTED_DIE.match(name))


def german_die(name: syntax.Name) -> Tree:
    return Parser(name.at.node, name.at.text, name.at.offset)._dice(name.at, None)


def expression_text(node: Node) -> str:
    """YAML takes `[a, b]` for a list of its own, so that one is read back as it was written."""
    if node.style == "[":
        return node.written
    if isinstance(node.value, list):
        return "[" + ", ".join(map(expression_text, node.value)) + "]"
    return node.text()


def parse(node: Node) -> Tree:
    parser = Parser(node, expression_text(node))
    return parser.finish(parser.expression())


def parse_step(node: Node) -> Tree | syntax.Assignment:
    parser = Parser(node, node.text())
    tree = parser.expression()
    if (operator := parser.peek()) in ("=", "+=", "-="):
        at, value = parser.take(), parser.expression()
        return syntax.Assignment(at, operator, tree, parser.finish(value))
    return parser.finish(tree)


class Parser:
    def __init__(self, node: Node, text: str, position: int = 0) -> None:
        self.node = node
        self.text = text
        self.position = position
        self.depth = 0
        self.size = 0
        self.token_end = position

    @property
    def here(self) -> Spot:
        return Spot(self.node, self.text, self.position)

    def peek(self) -> str:
        """The next word or symbol, or "" at the end."""
        text = self.text
        while self.position < len(text) and text[self.position].isspace():
            self.position += 1
        end = self.position
        # Combining marks are part of a name in many scripts, and \w leaves them out.
        while end < len(text) and (text[end].isalnum() or _continues_name(text[end])):
            end += 1
        if end == self.position and (symbol := _SYMBOL.match(text, end)):
            end = symbol.end()
        self.token_end = end
        token = text[self.position : end]
        return _OTHER_SPELLINGS.get(token, token)

    def take(self) -> Spot:
        self.peek()
        at, self.position = self.here, self.token_end
        return at

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def expect(self, token: str, fix: str = "") -> None:
        if not self.accept(token):
            self.unexpected(f'"{token}"', fix)

    def finish(self, tree: Tree) -> Tree:
        if self.peek():
            self.unexpected("the end of the expression")
        return tree

    def unexpected(self, wanted: str, fix: str = "") -> NoReturn:
        token = self.peek()
        if _DIE.match(self.text, self.position) or _KEEP.fullmatch(token):
            fix = "Write dice with no spaces, as in 4d6kh3 or (size)d6."
        elif not token and self.node.style == "" and self._comma_follows():
            fix = "A comma inside {...} ends the value. Put the whole expression in quotes."
        found = f'"{token[:40]}"' if token else "nothing more"
        self.here.fail(f"expected {wanted}, but found {found}", _FIXES.get(token, fix))

    def _comma_follows(self) -> bool:
        line, column = self.node.end
        return self.node.source.at(line).source_line[column - 1 :].lstrip().startswith(",")

    def expression(self, strength: int = _CONDITIONAL) -> Tree:
        depth = self.depth
        self._deeper()
        tree = self._operand()
        while _STRENGTH.get(operator := self.peek(), -1) >= strength:
            self._deeper()
            tree = self._infix(tree, operator, self.take())
        self.depth = depth
        return tree

    def _deeper(self) -> None:
        self.depth += 1
        self.size += 1
        fix = "Split it into several steps."
        if self.depth > limits.EXPRESSION_DEPTH:
            limit = limits.EXPRESSION_DEPTH
            self.here.fail(f"this expression is deeper than the limit of {limit} levels", fix)
        if self.size > limits.EXPRESSION_TOKENS:
            limit = limits.EXPRESSION_TOKENS
            self.here.fail(f"this expression is over the limit of {limit:,} parts", fix)

    def _infix(self, left: Tree, operator: str, at: Spot) -> Tree:
        if operator == "if":
            test = self.expression(_OR)
            self.expect("else", "Write A if TEST else B.")
            return syntax.Conditional(at, test, left, self.expression())
        if operator == "..":
            token = self.peek()
            is_open = token in ("", ")", "]", "}", ",", "else") or (
                _STRENGTH.get(token, _SUM) < _RANGE
            )
            return syntax.Between(at, left, None if is_open else self.expression(_SUM))
        strength = _STRENGTH[operator]
        if operator == "not":
            self.expect("in")
            operator = "not in"
        tree = syntax.Binary(at, operator, left, self.expression(strength + 1))
        if strength == _COMPARISON and self.peek() in _COMPARISONS:
            self.here.fail("comparisons can't be chained", "Write x in 2..4, or join two with and.")
        return tree

    def _operand(self) -> Tree:
        token = self.peek()
        if token == "not":
            return syntax.Unary(self.take(), token, self.expression(_NOT))
        if token in ("-", "+"):
            return syntax.Unary(self.take(), token, self.expression(_SIGN))
        if token == "..":
            return syntax.Between(self.take(), None, self.expression(_SUM))
        tree = self._atom()
        while (token := self.peek()) in (".", "["):
            self._deeper()
            at = self.take()
            if token == "[":
                tree = syntax.Index(at, tree, self.expression())
                self.expect("]")
            elif (name := self.peek()).isidentifier():
                tree = syntax.Attribute(self.take(), tree, name)
            else:
                self.unexpected("a name after the dot")
        return tree

    def _atom(self) -> Tree:
        token = self.peek()
        at = self.here
        if _DIE.match(self.text, self.position) or _NOT_A_NAME.match(self.text, self.position):
            return self._dice(at, None)
        if number := self._match(_NUMBER):
            return self._maybe_dice(at, self._number(at, number[0]))
        if quoted := self._match(_QUOTED):
            return syntax.Literal(at, quoted[2] if quoted[1] is None else quoted[1])
        if token == "(":
            return self._maybe_dice(at, self._bracketed())
        if token == "[":
            return syntax.ListLiteral(at, tuple(item.value for item in self._items("]")))
        if token in ("true", "false", "True", "False"):
            return syntax.Literal(self.take(), token.lower() == "true")
        if token and token in "\"'“”„‘’":
            at.fail("this quote is never closed")
        if not token.isidentifier() or token in KEYWORDS:
            self.unexpected("a number, a name or dice")
        self.take()
        if self.peek() == "(":
            return syntax.Applied(at, token, self._items(")"))
        return syntax.Name(at, token)

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def _number(self, at: Spot, digits: str) -> Tree:
        if len(digits) > limits.NUMBER_DIGITS:
            at.fail(f"this number is over the limit of {limits.NUMBER_DIGITS} digits")
        return syntax.Literal(at, simplest(Fraction(digits)))

    def _bracketed(self) -> Tree:
        self.take()
        tree = self.expression()
        self.expect(")")
        return tree

    def _items(self, closer: str) -> tuple[syntax.Argument, ...]:
        self.take()
        items = []
        while not self.accept(closer):
            at, name = self.here, self.peek()
            self.take()
            named = closer == ")" and name.isidentifier() and self.accept("=")
            if not named:
                self.position = at.offset
            items.append(syntax.Argument(at, name if named else None, self.expression()))
            if self.peek() != closer and not self.accept(","):
                self.unexpected(f'"," or "{closer}"')
        return tuple(items)

    def _maybe_dice(self, at: Spot, count: Tree) -> Tree:
        if _COUNTED_DIE.match(self.text, self.position):
            return self._dice(at, count)
        if re.match(r"[dDwW][0-9]", self.text[self.position : self.position + 2]):
            at.fail("these dice can't be read", "After the sides come !, !!, kh, kl, dh or dl.")
        return count

    def _dice(self, at: Spot, count: Tree | None) -> Tree:
        head = self._match(_COUNTED_DIE)
        die = head[1].upper() if head and head[1] else self._bracketed()
        if isinstance(die, str) and die.isdigit():
            self._number(at, die)
        explode = self._match(_EXPLODE)
        keeps = []
        while keep := self._match(_KEEP):
            self._deeper()
            bracket = not keep[2] and self.text.startswith("(", self.position)
            amount = self._bracketed() if bracket else self._number(at, keep[2] or "1")
            keeps.append(("kh" if len(keep[1]) == 1 else keep[1].lower(), amount))
        if keeps and _EXPLODE.match(self.text, self.position):
            self.here.fail("dice explode before they are kept", "Write the ! first: 4d6!kh3.")
        return syntax.Dice(at, count, die, explode[0] if explode else "", tuple(keeps))


def _continues_name(character: str) -> bool:
    return character == "_" or unicodedata.category(character) in ("Mn", "Mc")


def parse_holes(node: Node) -> list[str | Tree]:
    """Text with `{expression}` holes in it. Doubled braces stand for braces."""
    return [part if isinstance(part, str) else part[0] for part in _holes(node)]


def hole_nodes(node: Node) -> list[str | Node]:
    """The same, with each hole as a node of its own."""
    return [part if isinstance(part, str) else part[1] for part in _holes(node)]


def _holes(node: Node) -> list[str | tuple[Tree, Node]]:
    text = node.prose()
    parts: list[str | tuple[Tree, Node]] = []
    position = 0
    while brace := re.compile(r"\{\{|\}\}|\{").search(text, position):
        parts.append(text[position : brace.start()])
        position = brace.end()
        if brace[0] != "{":
            parts.append(brace[0][0])
            continue
        parser = Parser(node, text, position)
        tree, start = parser.expression(), node.where_in(text, position)
        inside = text[position : parser.position]
        parts.append((tree, Node(inside, node.source, start.line, start.column, node.end)))
        parser.expect("}", "For braces that are only text, write {{ and }}.")
        position = parser.position
    return [part for part in [*parts, text[position:]] if part != ""]
