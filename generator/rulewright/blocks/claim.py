"""The claim block: a sentence that the build checks."""

from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.checks.verdicts import TriedNote
from rulewright.figures.block_keys import FRAME, GIVEN, SUBJECT
from rulewright.figures.odds.claim import Claim, TriedClaim, claim, in_a_line
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "a claim block",
    {
        "text": Key("The sentence, in Markdown.", required=True),
        **SUBJECT,
        "always": Key("A test that holds for every roll."),
        "never": Key("A test that holds for none."),
        "sometimes": Key("A test that holds for at least one."),
        "refused": Key("true, if a require stops every case."),
        **GIVEN,
        "holds": Key("false publishes the claim as known to be false."),
        **FRAME,
    },
)


@dataclass(frozen=True)
class ClaimFigure(CaptionedFigure):
    template = "figures/claim.html"

    claim: Claim
    # Markdown.
    text: Node


@dataclass(frozen=True)
class TriedClaimFigure(CaptionedFigure):
    # A template of its own, so that no project's older claim.html can give it a tick.
    template = "figures/claim-tried.html"

    claim: TriedClaim
    text: Node


def _figure(given: BlockInput) -> ClaimFigure | TriedClaimFigure:
    keys, words, where = given.keys, given.words, given.body.where
    made = claim(given.game, keys, where, words)
    sentence = keys["text"].text().split()
    caption = given.caption(words("claim.false"), " ".join(sentence[:8]), words("claim.kind"))
    if isinstance(made, Claim):
        return ClaimFigure(caption, made, keys["text"])
    message = f"this claim is tried, not proved: {' '.join(sentence)}"
    given.problems.add(TriedNote(where, message, in_a_line(made, words)))
    return TriedClaimFigure(caption, made, keys["text"])


CLAIM = Block("claim", _KEYS, _figure)
