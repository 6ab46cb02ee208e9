"""`calc:`, which stands within a sentence. Its body is an expression, so it has no keys."""

from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, Figure
from rulewright.figures.text.assumptions import cut_off_remarks
from rulewright.figures.text.calc import worked_out
from rulewright.source.shapes import Shape


@dataclass(frozen=True)
class CalcFigure(Figure):
    template = "figures/calc.html"

    text: str
    details: list[str]


def _figure(given: BlockInput) -> CalcFigure:
    found = worked_out(given.game, given.body, given.words)
    details = [found.exact] * bool(found.exact) + cut_off_remarks(found.cut_off, given.words)
    return CalcFigure(found.text, details)


CALC = Block("calc", Shape("a calc", {}), _figure)
