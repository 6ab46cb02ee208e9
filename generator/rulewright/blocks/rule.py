"""The rule block: a rule's text and its outcomes."""

from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME
from rulewright.game.model import Outcome, Rule
from rulewright.source.shapes import Key, Shape
from rulewright.support.problems import did_you_mean

_KEYS = Shape(
    "a rule block",
    {
        "name": Key("The rule's name.", required=True),
        "outcomes": Key("The outcomes to show; left out, all."),
        **FRAME,
    },
)


@dataclass(frozen=True)
class RuleFigure(CaptionedFigure):
    template = "figures/rule.html"

    rule: Rule
    outcomes: list[Outcome]


def _figure(given: BlockInput) -> RuleFigure:
    keys, rules = given.keys, given.game.rules
    if (name := keys["name"].text()) not in rules:
        keys["name"].fail(f'there is no rule called "{name}"', did_you_mean(name, rules))
    rule = rules[name]
    names = list(rule.outcomes)
    if picked := keys.get("outcomes"):
        items = [picked] if isinstance(picked.value, str) else picked.items()
        names = [item.choice(names) for item in items]
    outcomes = [rule.outcomes[name] for name in names]
    return RuleFigure(given.caption(rule.title, rule.name), rule, outcomes)


RULE = Block("rule", _KEYS, _figure, subject_keys=("name",), calculates=False)
