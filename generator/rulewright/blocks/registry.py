"""Every block there is."""

import difflib
from collections.abc import Mapping

from rulewright.blocks.block import Block
from rulewright.blocks.chart import CHART
from rulewright.blocks.claim import CLAIM
from rulewright.blocks.example import EXAMPLE
from rulewright.blocks.explore import EXPLORE
from rulewright.blocks.odds import ODDS
from rulewright.blocks.reference.catalogue import CATALOGUE
from rulewright.blocks.reference.levels import LEVELS
from rulewright.blocks.rule import RULE
from rulewright.blocks.sheets import CARDS, SHEET
from rulewright.blocks.strategy import STRATEGY
from rulewright.blocks.table import TABLE
from rulewright.game.model import Ruleset

# By the word after a fence's backticks.
BLOCKS: dict[str, Block] = {
    block.name: block
    for block in (
        ODDS,
        CHART,
        EXAMPLE,
        CLAIM,
        TABLE,
        RULE,
        EXPLORE,
        SHEET,
        CARDS,
        CATALOGUE,
        LEVELS,
        STRATEGY,
    )
}


def blocks_for(text: str, game: Ruleset, games: Mapping[str, Ruleset]) -> dict[str, Block]:
    """Those that a fence with this text may be."""
    return {
        name: block
        for name, block in BLOCKS.items()
        if not block.recognises or block.recognises(text, game, games)
    }


def block_meant(name: str, text: str, blocks: Mapping[str, Block]) -> Block | None:
    """The block that a fence of this name and text is probably a slip for."""
    for close in difflib.get_close_matches(name, blocks, 1, 0.75):
        alike = (each for each in blocks.values() if not each.recognises or each.name == close)
        starts = tuple(f"{key}:" for block in alike for key in block.subject_keys)
        if any(line.startswith(starts) for line in text.split("\n")):
            return blocks[close]
    return None
