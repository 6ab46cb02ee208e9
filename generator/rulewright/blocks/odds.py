"""The odds block: a table of chances, which may be shaded or plotted."""

import re
from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME, GIVEN, NOTE, SUBJECT, Keys, subject_of
from rulewright.figures.odds.table import OddsTable
from rulewright.figures.odds.tabulation import odds_table
from rulewright.figures.text.assumptions import conditions, cut_off_remarks
from rulewright.figures.text.words import Words
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key, Shape

# Enough of a word to tell that "Chance to rise" already says "Rises".
_STEM = re.compile(r"\b\w{4}")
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
    # A sentence on what each cell holds, where neither a heading nor the title says so.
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
    return OddsFigure(
        given.caption(words("odds.title", rule=subject.rule.title), name),
        table,
        remarks=conditions(subject, keys, words) + cut_off_remarks(table.cut_off, words),
        measure=_what_cells_hold(table, keys, words),
        heat=show == "heat_map",
        plot_at=keys["show"] if show == "plot" else None,
    )


def _what_cells_hold(table: OddsTable, keys: Keys, words: Words) -> str:
    chances = any(cell.is_chance for cell in table.drawn_cells())
    if "title" in keys:
        # The author's title says it better than an expression does.
        if not ("of" in keys and isinstance(keys["of"].value, dict)):
            return ""
        title, label = keys["title"].prose().casefold(), table.measured.casefold()
        has_kind = words("odds.chance" if chances else "odds.mean").casefold() in title
        if label in title or (has_kind and {*_STEM.findall(title)} & {*_STEM.findall(label)}):
            return ""
    key = "odds.each_chance" if chances else "odds.each_mean"
    return words(key, name=table.measured) if table.measured else ""


def _numbers(given: BlockInput) -> OddsTable:
    """Whatever is wrong with the keys that have no bearing on them."""
    keys = given.body.entries()
    return odds_table(subject_of(given.game, keys, given.body.where), keys, given.words)


ODDS = Block("odds", _KEYS, _figure, numbers=_numbers)
