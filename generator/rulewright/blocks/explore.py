"""The explore block: a control for each input, and a Roll button."""

from dataclasses import dataclass, replace

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.blocks.odds import OddsFigure
from rulewright.figures.block_keys import FRAME, NOTE, SUBJECT, read_subject
from rulewright.figures.explorer.explorer import Explorer
from rulewright.figures.explorer.on_paper import paper_table
from rulewright.figures.explorer.picks import Candidate, candidates
from rulewright.figures.text.assumptions import cut_off_remarks
from rulewright.language.types import Record
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "an explore block",
    {
        **SUBJECT,
        "inputs": Key("The inputs that get a control: names, or names with their choices."),
        "start": Key("Where the controls begin."),
        "of": Key("The expression to give the odds of, or a label with its expression."),
        "also": Key("Tests and numbers to give the chance or mean of besides, or false for none."),
        "table": Key("The controls that the printed table varies, written as under `inputs`."),
        "pick": Key("With false, readers can't pick cast members and catalogue entries."),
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


def explorer_of(given: BlockInput) -> Explorer:
    subject = read_subject(given.game, given.keys, given.body.where)

    def offer(record: Record) -> list[Candidate]:
        return list(candidates(record, subject.game, given.campaigns(), given.words, given.gm))

    return Explorer(subject, given.keys, given.words, offer)


def _figure(given: BlockInput) -> ExploreFigure:
    words, explorer = given.words, explorer_of(given)
    table, remarks = paper_table(explorer)
    caption = given.caption(explorer.subject.rule.title)
    cut_off = cut_off_remarks(table.cut_off, words)
    fallback = OddsFigure(caption, table, remarks + cut_off, table.measure)
    labelled = replace(caption, kicker=words("explore.kicker"))
    return ExploreFigure(labelled, explorer, cut_off, fallback)


EXPLORE = Block("explore", _KEYS, _figure, compared=False, values_throughout=False)
