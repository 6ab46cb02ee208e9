"""The text of a row, taken apart into its words and the blanks that are to be filled."""

from collections.abc import Collection, Container
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulewright.language import syntax
from rulewright.language.operations.sentences import Fit, Sentences, is_sentence
from rulewright.language.parser import hole_nodes, parse_holes
from rulewright.language.syntax import Tree
from rulewright.source.nodes import Node
from rulewright.support.patterns import LazyPattern
from rulewright.support.problems import nearest

_CASES = {"lower": Sentences.LOWER, "title": Sentences.TITLE}
_OPENERS = r"""(?:[*_"“‘'\[]|<\w+>)*"""
_ARTICLE = LazyPattern(rf"(?<![^\W_])(?<!['’-])([aA])n?(?=\s+{_OPENERS}$)")
_ROW_START = LazyPattern(rf"\s*{_OPENERS}")
_AFTER_STOP = LazyPattern(
    rf"""(?:(?<!\.)(?<!e\.g|i\.e|etc)(?<!\bvs|\bcf)\.|[!?]|\n)[*_"”’')]*\s+{_OPENERS}$"""
)
# Anywhere else, a capital A is a letter, as in Plan A.
_CLAUSE_START = LazyPattern(rf"[.!?:;(—–·\n][*_\"”’')]*\s*{_OPENERS}$")


@dataclass(frozen=True, eq=False)
class Blank:
    """One pair of braces. It rolls on `table` if it names one, or else works out `tree`."""

    node: Node
    tree: Tree
    table: str = ""
    # Written as a call, so the whole row goes in, and no word around it changes.
    is_called: bool = False
    count: Tree | None = None
    count_text: str = ""
    # Whether it skips the rows that this row has drawn from the table already.
    is_drawn: bool = False
    # The word before the last of its results.
    last: str = ""
    case: Sentences | None = None


Piece = str | Fit | Blank


class RowCell(NamedTuple):
    node: Node
    pieces: tuple[Piece, ...]

    @property
    def blanks(self) -> list[Blank]:
        return [piece for piece in self.pieces if isinstance(piece, Blank)]

    @property
    def text(self) -> str:
        return self.node.text().strip()


class BlankNames(NamedTuple):
    tables: Container[str]
    # The tables and catalogues that no value, variable or field hides.
    bare: set[str]
    # Those that hide them.
    others: set[str]

    def hidden_by(self, names: Collection[str]) -> "BlankNames":
        return BlankNames(self.tables, self.bare.difference(names), self.others.union(names))


def read_cell(node: Node, names: BlankNames, *, is_generator: bool) -> RowCell:
    """Words are fitted only in a generator, so that a table of plain rolls stays as it is typed."""
    text = node.prose()
    if "{" not in text and "}" not in text:
        return RowCell(node, (text.strip(),))
    pieces: list[Piece] = []
    for tree, inside in zip(parse_holes(node), hole_nodes(node), strict=True):
        if isinstance(inside, Node) and not isinstance(tree, str):
            pieces.append(_blank(inside, tree, names))
        elif pieces and isinstance(pieces[-1], str):
            pieces[-1] += str(inside)
        else:
            pieces.append(str(inside))
    cell = RowCell(node, tuple(pieces))
    if is_generator or any(b.case or (b.table and not b.is_called) for b in cell.blanks):
        return RowCell(node, tuple(_with_fits(pieces, is_sentence(text))))
    return cell


def reads_roll(blank: Blank) -> bool:
    parts = syntax.subtrees(blank.tree)
    return any(isinstance(part, syntax.Name) and part.name == "roll" for part in parts)


def _blank(node: Node, tree: Tree, names: BlankNames) -> Blank:
    match tree:
        case syntax.Name(_, name) if name in names.bare:
            return Blank(node, tree, name)
        case syntax.Name(at, name) if (
            near := nearest(name, names.bare | names.others)
        ) in names.bare and name not in names.others:
            at.fail(f'"{name}" is not a table, a catalogue or a value', f'Did you mean "{near}"?')
        case syntax.Applied(_, name, ()) | syntax.Attribute(
            _, syntax.Applied(_, name, ()), "text"
        ) if name in names.tables:
            return Blank(node, tree, name, is_called=True)
        case syntax.Applied(_, name, (syntax.Argument(_, None, inner),)) if name in _CASES:
            return replace(_blank(node, inner, names), case=_CASES[name])
        case syntax.Applied(
            _, "roll" | "draw", (syntax.Argument(_, None, syntax.Name(_, name)), *_)
        ) if name in names.bare:
            return _several(Blank(node, tree, name, is_drawn=tree.name == "draw"), tree)
    return Blank(node, tree)


def _several(blank: Blank, tree: syntax.Applied) -> Blank:
    usage = f'Write {tree.name}({blank.table}, 2), or {tree.name}({blank.table}, 2, "and").'
    match [argument.value for argument in tree.arguments if not argument.name]:
        case unnamed if len(unnamed) < len(tree.arguments):
            tree.at.fail(f"{tree.name}() takes no names here", usage)
        case [_]:
            return blank
        case [_, count]:
            last = ""
        case [_, count, syntax.Literal(_, str() as word)]:
            last = word.strip()
        case _:
            tree.at.fail(f"{tree.name}() takes a table, how many, and a word in quotes", usage)
    at = tree.arguments[1].at
    return replace(blank, count=count, count_text=_argument(at.text[at.offset :]), last=last)


def _argument(text: str) -> str:
    """Up to the comma or bracket that ends it."""
    depth = 0
    for place, mark in enumerate(text):
        depth += (mark in "([") - (mark in ")]")
        if depth < 0 or (mark == "," and not depth):
            return text[:place].strip()
    return text


def _with_fits(pieces: list[Piece], is_whole_sentence: bool) -> list[Piece]:
    found: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, Blank) and not piece.is_called:
            before = str(found.pop()) if found and isinstance(found[-1], str) else ""
            found += filter(None, _leading_to_blank(before, not found, is_whole_sentence))
        found.append(piece)
    return found


def _leading_to_blank(text: str, is_first: bool, is_whole_sentence: bool) -> list[str | Fit]:
    if article := _ARTICLE.compiled.search(text):
        before = text[: article.start()]
        starts = (
            is_first and _ROW_START.compiled.fullmatch(before)
        ) or _CLAUSE_START.compiled.search(before)
        if article[0] != "A" or starts:
            return [before, Fit(article[1]), text[article.end() :]]
    # A row with no full stop is a phrase, which may land in the middle of another's sentence.
    if (
        is_first and is_whole_sentence and _ROW_START.compiled.fullmatch(text)
    ) or _AFTER_STOP.compiled.search(text):
        return [text, Fit.CAPITAL]
    return [text]
