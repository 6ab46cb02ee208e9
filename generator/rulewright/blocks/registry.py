"""Every block there is."""

import difflib

from rulewright.blocks.block import Block
from rulewright.blocks.chart import CHART
from rulewright.blocks.claim import CLAIM
from rulewright.blocks.example import EXAMPLE
from rulewright.blocks.explore import EXPLORE
from rulewright.blocks.odds import ODDS
from rulewright.blocks.rule import RULE
from rulewright.blocks.sheets import CARDS, SHEET
from rulewright.blocks.table import TABLE

# By the word after a fence's backticks.
BLOCKS: dict[str, Block] = {
    block.name: block for block in (ODDS, CHART, EXAMPLE, CLAIM, TABLE, RULE, EXPLORE, SHEET, CARDS)
}


def block_meant(name: str, text: str) -> Block | None:
    """The block that a fence of this name and text is probably a slip for."""
    close = difflib.get_close_matches(name, BLOCKS, 1, 0.75)
    starts = tuple(f"{key}:" for block in BLOCKS.values() for key in block.subject_keys)
    is_like_one = close and any(line.startswith(starts) for line in text.split("\n"))
    return BLOCKS[close[0]] if is_like_one else None
