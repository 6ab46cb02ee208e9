"""The example block: a rule played out, with its story."""

from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME
from rulewright.figures.examples.example import SCENE_KEYS, Example, example
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "an example block",
    {
        "rule": Key("The name of a rule or table, or a roll."),
        **SCENE_KEYS,
        "steps": Key("Several rules in a row, on one state."),
        "outcomes": Key("all, or outcomes with keys of their own: an example of every outcome."),
        **FRAME,
    },
)


@dataclass(frozen=True)
class ExampleFigure(CaptionedFigure):
    template = "figures/example.html"

    example: Example

    @property
    def shown_outcomes(self) -> set[tuple[str, str]]:
        return self.example.outcomes


def _figure(given: BlockInput) -> ExampleFigure:
    made = example(given.game, given.keys, given.body.where, given.words)
    return ExampleFigure(given.caption(made.title, kicker=given.words("example.kind")), made)


EXAMPLE = Block("example", _KEYS, _figure)
