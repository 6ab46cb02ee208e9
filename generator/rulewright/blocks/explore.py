"""The explore block: a control for each input, and a Roll button."""

from dataclasses import dataclass, replace

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.blocks.odds import OddsFigure
from rulewright.figures.block_keys import FRAME, NOTE, SUBJECT, read_subject
from rulewright.figures.odds.explorer import Explorer
from rulewright.figures.text.assumptions import cut_off_remarks
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "an explore block",
    {
        **SUBJECT,
        "inputs": Key("The inputs that get a control: names, or names with their choices."),
        "start": Key("Where the controls begin."),
        "of": Key("The expression to give the odds of, or a label with its expression."),
        **NOTE,
        **FRAME,
    },
)


@dataclass(frozen=True)
class ExploreFigure(CaptionedFigure):
    template = "site/explore.html"

    # It works out its cases only when an output asks for them.
    explorer: Explorer
    remarks: list[str]
    # What stands in its place where no script runs.
    fallback: OddsFigure


def _figure(given: BlockInput) -> ExploreFigure:
    keys, words = given.keys, given.words
    explorer = Explorer(read_subject(given.game, keys, given.body.where), keys, words)
    table, shortened = explorer.table()
    caption = given.caption(explorer.subject.rule.title)
    cut_off = cut_off_remarks(table.cut_off, words)
    remarks = [words("explore.one_at_a_time")] * shortened + cut_off
    fallback = OddsFigure(caption, table, remarks, table.measure)
    labelled = replace(caption, kicker=words("explore.kicker"))
    return ExploreFigure(labelled, explorer, cut_off, fallback)


EXPLORE = Block("explore", _KEYS, _figure, compared=False, values_throughout=False)
