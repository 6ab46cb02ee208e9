"""The strategy block: what to choose in each situation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME, NOTE, SUBJECT, subject_of
from rulewright.figures.strategy.table import StrategyTable, strategy
from rulewright.figures.text.assumptions import conditions, cut_off_remarks
from rulewright.game.model import Ruleset
from rulewright.language.instructions import Choose
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "a strategy block",
    {
        "rule": Key("The name of a rule with a choice.", required=True),
        "with": SUBJECT["with"],
        "rows": Key("The inputs to vary, so that one table serves for them all."),
        "choice": Key("The variable of the choice to show, or a list of them."),
        "labels": Key("Headings, by the name of a variable. A loop's passes are called left."),
        **NOTE,
        **FRAME,
    },
)


@dataclass(frozen=True)
class StrategyFigure(CaptionedFigure):
    template = "figures/strategy.html"

    tables: tuple[StrategyTable, ...]
    remarks: list[str]


def _figure(given: BlockInput) -> StrategyFigure:
    keys, words = given.keys, given.words
    subject = subject_of(given.game, keys, given.body.where)
    found = strategy(subject, keys, words)
    remarks = conditions(subject, keys, words) + [found.remark] * ("note" not in keys)
    return StrategyFigure(
        given.caption(words("strategy.title", rule=subject.rule.title), subject.rule.name),
        found.tables,
        remarks + cut_off_remarks(found.cut_off, words),
    )


def _is_one(text: str, game: Ruleset, games: Mapping[str, Ruleset]) -> bool:
    """No rule had a choice while such a fence was plain code."""
    has_choices = any(Choose in r.kinds for g in (game, *games.values()) for r in g.rules.values())
    named = re.fullmatch(r"\s*rule:\s*(\w+)\s*", text)
    return has_choices or bool(named and named[1] in game.rules)


STRATEGY = Block("strategy", _KEYS, _figure, subject_keys=("rule",), recognises=_is_one)
