"""A value as a spreadsheet or a data file has it, made into what its field's type reads."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from rulewright.game.catalogues.columns import holding, unpacked
from rulewright.language.types import Flag, ListOf, Number, Rational, RichText, Scale, Type
from rulewright.source.entries.grid import CELL, DATE, NO_VALUE, UNTICKED
from rulewright.source.entries.rows import folded
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

_FAILED = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:5\d\d")
# By their first letters, in the languages whose spreadsheets write them so.
_MONTH = (
    r"(?:jan|jän|ene|gen|f[eé][bv]|m[aä]r|mr[zt]|a[pbv]r|ma[yig]|mei|ju[nli]|giu|lug|aug|ago|ao[uû]"
    r"|se[pt]|o[ck]t|ott|out|nov|d[eéi][cz])"
)
# What Excel shows for 1/4 or 2-12. In a text field only these are taken for a slip.
_SHORT_DATE = re.compile(rf"\d\d?(?:-|\. ?){_MONTH}[a-z]?\.?|{_MONTH}[a-z]?\.?-\d\d", re.I)
_LONG_DATE = re.compile(
    r"(?:\d\d?([-/.])\d\d?\1(?:\d\d){1,2}|\d{4}([-/.])\d\d?\2\d\d?)(?:[ T]\d\d?:.*)?"
    rf"|\d\d?[-./ ]+{_MONTH}\w*\.?(?:[-/ ]\d{{2,4}})?|{_MONTH}\w*\.?[- ]\d\d?(?:,? \d{{4}})?",
    re.IGNORECASE,
)
_RETYPE = "Format the column as text and type the value again, or start it with ', as in '1/4."
_GROUPED = re.compile(
    r"([-+−]?[1-9]\d{0,2}(?:([,.'’ \u00a0\u202f])\d{3})(?:\2\d{3})*)((?!\2)[.,]\d+)?"
)
_DECIMAL = re.compile(r"([-+−]?\d{0,30})[.,]?(\d{0,30})([eE][-+]?\d\d?)?( ?%)?")
_TICKS = dict.fromkeys(("1", "x", "✓", "✔", "☑", "✅"), "true") | dict.fromkeys(("0", "☐"), "false")
# A spreadsheet saves TRUE and FALSE in its own language.
_TICKS |= dict.fromkeys(("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), "true")
_TICKS |= dict.fromkeys(map(str.lower, UNTICKED), "false")
# A comma within brackets is part of its item: "Bite (1d6, poison), Claw".
_ITEM = re.compile(r"(?:\([^()]*\)|[^,\n])+")
# As East Asian keyboards type digits and signs.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ROW_OF_A_TABLE = re.compile(r"\|.*\|")


class CellTidier:
    def __init__(self, thousands: str | None) -> None:
        self._thousands = thousands

    def tidied(self, node: Node, kind: Type, path: str, problems: Problems) -> Node:
        """`path` is how the value was reached, for the advice on one of the wrong shape."""
        if isinstance(node.value, str) and node.style in (CELL, DATE):
            _check_cell(node, node.value, kind, problems)
        if isinstance(kind, ListOf):
            items = [each for each in _items(node) if each.value not in (None, "")]
            return holding(node, [self.tidied(each, kind.item, path, problems) for each in items])
        if isinstance(node.value, str) and node.value.startswith('{"') and kind.holds_text:
            node = unpacked(node)
        if not isinstance(node.value, str):
            return holding(node, _as_one_text(node, kind, path))
        if kind.holds_text:
            return node
        text = " ".join(node.value.split())
        if not isinstance(kind, Scale):
            text = text.translate(_FULL_WIDTH)
        if isinstance(kind, Scale):
            text = _word(text, kind)
        elif isinstance(kind, Flag):
            text = _TICKS.get(text.casefold().rstrip("\ufe0f"), text)
        elif not (text.isascii() and text.isdigit()):
            text = self._number(text.removeprefix("'"), kind, node)
        return node if text == node.value else holding(node, text)

    def _number(self, text: str, kind: Type, node: Node) -> str:
        """With nothing between thousands, and 6 for 6.0. Anything else stays as it is."""
        is_fraction = isinstance(kind, Rational)
        if not isinstance(kind, Number):
            return re.sub(r"^(\d+)[.,]0$", r"\1", text)
        if grouped := _GROUPED.fullmatch(text):
            text = self._ungrouped(grouped, is_fraction, node)
        found = _DECIMAL.fullmatch(text)
        if not (found and re.search(r"\d", found[1] + found[2])) or (found[4] and not is_fraction):
            return text
        plain = text.replace(",", ".")
        if is_fraction and not (found[3] or found[4]):
            return _repeating(plain) or (plain if grouped else text)
        number = Decimal(plain.replace("−", "-").rstrip(" %")) / (100 if found[4] else 1)
        return f"{number.normalize():f}" if is_fraction or number == int(number) else text

    def _ungrouped(self, found: re.Match[str], is_fraction: bool, node: Node) -> str:
        """1,500 and 1.500 can each be read two ways, so what the file's program writes decides."""
        text, digits, mark, decimals = found[0], found[1], found[2], found[3] or ""
        whole = digits.replace(mark, "")
        if mark not in ",." or decimals or digits.count(mark) > 1:
            return whole + decimals
        if mark == self._thousands and not is_fraction:
            return whole
        decimal_mark = "," if self._thousands == "." else "."
        is_never_whole = self._thousands == "" and not text.endswith("000")
        if mark == decimal_mark and (
            is_never_whole or (is_fraction and self._thousands is not None)
        ):
            return text
        small = Fraction(text.replace(",", ".").replace("−", "-"))
        fix = f"Write {whole} or {small}, whichever it is."
        node.fail(f'"{text}" could be {whole} or {float(small):g}', fix)


def _repeating(text: str) -> str:
    """A spreadsheet writes a third as 0.333333333."""
    if len(text.partition(".")[2]) < 9 or "−" in text:
        return ""
    exact = Fraction(text)
    near = exact.limit_denominator(100)
    return str(near) if near and abs(near - exact) * 10**9 < 1 else ""


def _check_cell(node: Node, text: str, kind: Type, problems: Problems) -> None:
    if text == NO_VALUE:
        fix = "Open the workbook in a spreadsheet and save it again."
        node.fail("this formula's result was never saved", fix)
    if _FAILED.fullmatch(text):
        fix = "Mend the formula. If it is text that starts with + - or =, put ' before it."
        node.fail(f"this formula has failed, and gives {text}", fix)
    if isinstance(kind, Scale) and _word(text, kind) in kind.words:
        return
    is_prose = kind.holds_text
    if (
        node.style == DATE
        or _SHORT_DATE.fullmatch(text)
        or (not is_prose and _LONG_DATE.fullmatch(text))
    ):
        what = "a time" if re.fullmatch(r"(\d+ days?, )?[\d:.]*:[\d:.]*", text) else "a date"
        message = f"the spreadsheet has turned this into {what}, {text}"
        if not is_prose:
            node.fail(message, _RETYPE)
        problems.warn(node.where, message, _RETYPE)


def _word(text: str, scale: Scale) -> str:
    if text in scale.words:
        return text
    alike = [word for word in scale.words if folded(word) == folded(text)]
    return alike[0] if len(alike) == 1 else text


def split_cell(node: Node) -> list[Node]:
    return [holding(node, item.strip()) for item in _ITEM.findall(node.text()) if item.strip()]


def _items(node: Node) -> list[Node]:
    node = unpacked(node)
    if isinstance(node.value, dict):
        return [holding(node, pair) for pair in _pairs(node.value)] or [node][: len(node.value)]
    return split_cell(node) if isinstance(node.value, str) else node.items()


def _pairs(entries: dict[str, Node]) -> list[str]:
    """{walk: 30 ft., hover: true} as words. One with a name stands for a thing, and has none."""
    if "name" in entries or any(isinstance(each.value, list | dict) for each in entries.values()):
        return []
    texts = ((name.replace("_", " "), each.text()) for name, each in entries.items())
    return [
        f"{name} {text}".removesuffix(" true") for name, text in texts if text not in ("", "false")
    ]


def _as_one_text(node: Node, kind: Type, path: str) -> str:
    """A list of texts is a markdown field's paragraphs, and a text field's with commas."""
    held, is_markdown = node.value, isinstance(kind, RichText)
    if kind.holds_text:
        if isinstance(held, dict) and (pairs := _pairs(held)):
            return ", ".join(pairs)
        if isinstance(held, list) and not any(isinstance(i.value, list | dict) for i in held):
            texts = [text for item in held if (text := item.prose().strip())]
            return _paragraphs(texts) if is_markdown else ", ".join(texts)
    what = "a list" if isinstance(held, list) else "names with values"
    while isinstance(held, list) and held:
        if not kind.holds_text:
            first, dot, rest = path.partition(".")
            path = f"{first}.1{dot}{rest}"
        held = held[0].value
    if isinstance(held, dict) and held:
        likely = ("desc", "text") if is_markdown else ("value", "name")
        path += "." + next((name for name in likely if name in held), next(iter(held)))
    fix = f'Under "columns", give the path to the part that you want, such as {path}.'
    node.fail(f"expected one value here, but found {what}", fix)


def _paragraphs(texts: list[str]) -> str:
    """The rows of a table are listed one by one too, and must stay together."""
    joined = texts[:1]
    for last, text in pairwise(texts):
        is_table = _ROW_OF_A_TABLE.fullmatch(last) and _ROW_OF_A_TABLE.fullmatch(text)
        joined += ["\n" if is_table else "\n\n", text]
    return "".join(joined)
