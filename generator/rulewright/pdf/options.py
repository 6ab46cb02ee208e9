"""How documents are printed: the paper, the ink and the bleed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulewright.figures.sheets.layout import Size, read_length
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key
from rulewright.support.problems import did_you_mean

MOST_BLEED = 10
# In millimetres, for each side of a paper.
_LEAST_SIDE, _MOST_SIDE = 90, 600
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4}
_SIDE = r"(\d{1,4}(?:[.,]\d{1,4})?) ?(mm|cm|in)?"


@dataclass(frozen=True)
class Paper:
    name: str
    size: Size
    margin: float

    @property
    def is_small(self) -> bool:
        return self.size.width < 180

    @property
    def room(self) -> float:
        return self.size.width - 2 * self.margin


A4 = Paper("A4", Size(210, 297), 14)
LETTER = Paper("Letter", Size(215.9, 279.4), 14)
A5 = Paper("A5", Size(148, 210), 10)
HALF_LETTER = Paper("half-letter", Size(139.7, 215.9), 10)
PAPERS = {
    paper.name: paper
    for paper in (A4, LETTER, A5, HALF_LETTER, Paper("6x9", Size(152.4, 228.6), 11))
}

PAPER_SIZES = f"{', '.join(PAPERS)}, or a width and height such as 5.5x8.5 or 170x240mm"

SETTINGS = {
    "paper": Key(f"The paper of rulebooks, and of `rulewright print`: {PAPER_SIZES}."),
    "columns": Key("The columns of text in a rulebook: 1 or 2."),
    "ink_saving": Key("Print in black, with no tints or solid backgrounds."),
    "bleed": Key("Room for trimming on each side, such as 3mm. It adds crop marks."),
}


@dataclass(frozen=True)
class Options:
    # Left open, sheets are A4 and a rulebook is A5, so that it is its own booklet.
    paper: Paper | None = None
    columns: int = 1
    ink_saving: bool = False
    # In millimetres.
    bleed: float = 0

    @property
    def sheet_paper(self) -> Paper:
        return self.paper or A4

    @property
    def book_paper(self) -> Paper:
        return self.paper or A5

    @property
    def folded(self) -> "Options":
        """For a booklet, whose page is half of an office sheet, and which is never trimmed."""
        half = {A4: A5, LETTER: HALF_LETTER}.get(self.book_paper, self.paper)
        return replace(self, paper=half, bleed=0)

    @property
    def folds(self) -> bool:
        """Whether the book's own pages serve for its booklet."""
        return self == self.folded


def read_options(settings: Mapping[str, Node], before: Options | None = None) -> Options:
    """Whatever is not among the settings stays as it was `before`."""
    before = before or Options()
    return Options(
        _read_paper(settings["paper"]) if "paper" in settings else before.paper,
        read_columns(settings["columns"]) if "columns" in settings else before.columns,
        settings["ink_saving"].flag() if "ink_saving" in settings else before.ink_saving,
        _read_bleed(settings["bleed"]) if "bleed" in settings else before.bleed,
    )


def read_columns(node: Node) -> int:
    return int(node.choice(("1", "2")))


def _read_paper(node: Node) -> Paper:
    wanted = node.text().lower().replace("×", "x")
    for paper in PAPERS.values():
        if paper.name.lower() == wanted:
            return paper
    found = re.fullmatch(f"{_SIDE} ?x ?{_SIDE}", wanted.strip().replace('"', "in"))
    if not found:
        fix = "Or write a width and height: 5.5x8.5 in inches, or 170x240mm."
        node.fail(f'"{node.text()}" is not a paper size', f"{did_you_mean(wanted, PAPERS)} {fix}")
    units = (found[2] or found[4] or "in", found[4] or found[2] or "in")
    sides = [float(side.replace(",", ".")) for side in found.group(1, 3)]
    size = Size(*(round(n * _MILLIMETRES[unit], 3) for n, unit in zip(sides, units, strict=True)))
    if not _LEAST_SIDE <= min(size) <= max(size) <= _MOST_SIDE:
        fix = "A size with no unit is in inches. For millimetres, write it as 170x240mm."
        message = f"each side of the paper must be from {_LEAST_SIDE} to {_MOST_SIDE}mm"
        node.fail(message, "" if found[2] or found[4] else fix)
    named = (paper for paper in PAPERS.values() if paper.size == size)
    return next(named, Paper(node.text().strip(), size, 11 if size.width < 180 else 14))


def _read_bleed(node: Node) -> float:
    bleed = read_length(node)
    if bleed > MOST_BLEED:
        node.fail(f"a bleed can be at most {MOST_BLEED}mm", "Most printers ask for 3mm.")
    return bleed
