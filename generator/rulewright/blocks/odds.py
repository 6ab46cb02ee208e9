"""The odds block: a table of chances, which may be shaded or plotted."""

from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME, GIVEN, NOTE, SUBJECT, subject_of
from rulewright.figures.odds.table import OddsTable
from rulewright.figures.odds.tabulation import odds_table
from rulewright.figures.text.assumptions import conditions, cut_off_remarks
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "an odds block",
    {
        **SUBJECT,
        "rows": Key("The inputs to vary down the table."),
        "columns": Key("An input to vary across it."),
        "of": Key("The expression to give the odds of, or labels with expressions."),
        **GIVEN,
        "view": Key("exactly, at_least, at_most or mean."),
        "show": Key("table, plot or heat_map."),
        **NOTE,
        **FRAME,
    },
)


@dataclass(frozen=True)
class OddsFigure(CaptionedFigure):
    template = "figures/odds.html"

    table: OddsTable
    remarks: list[str]
    # What each cell holds, where neither a heading nor the title says so.
    measure: str
    heat: bool = False
    # Where the author asked for a plot, if they did.
    plot_at: Node | None = None


def _figure(given: BlockInput) -> OddsFigure:
    keys, words = given.keys, given.words
    subject = subject_of(given.game, keys, given.body.where)
    show = keys["show"].choice(["table", "plot", "heat_map"]) if "show" in keys else "table"
    table = odds_table(subject, keys, words)
    name = " ".join([subject.rule.name, *table.row_headings[: "rows" in keys]])
    # The author's title says what the cells hold better than an expression does.
    measured = "title" not in keys or ("of" in keys and isinstance(keys["of"].value, dict))
    return OddsFigure(
        given.caption(words("odds.title", rule=subject.rule.title), name),
        table,
        remarks=conditions(subject, keys, words) + cut_off_remarks(table.cut_off, words),
        measure=table.measure if measured else "",
        heat=show == "heat_map",
        plot_at=keys["show"] if show == "plot" else None,
    )


def _numbers(given: BlockInput) -> OddsTable:
    """Whatever is wrong with the keys that have no bearing on them."""
    keys = given.body.entries()
    return odds_table(subject_of(given.game, keys, given.body.where), keys, given.words)


ODDS = Block("odds", _KEYS, _figure, numbers=_numbers)
