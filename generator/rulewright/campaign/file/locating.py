"""Finding the game that a campaign file belongs to."""

from pathlib import Path

from rulewright.game.files import rules_file_in
from rulewright.game.load import game_at
from rulewright.game.model import Ruleset
from rulewright.source.project_root import project_around
from rulewright.support.files import read_source
from rulewright.support.problems import fail


def game_of(campaign_file: Path) -> Ruleset:
    """That of the nearest rules file above it, within its project."""
    start = read_source(campaign_file).at()
    top = project_around(campaign_file.parent)
    for folder in campaign_file.resolve().parents:
        if rules_file := rules_file_in(folder):
            return game_at(rules_file)
        if folder == top:
            break
    fail(
        start,
        "this campaign belongs to no game",
        "Put a rules.yaml in the folder above campaigns/.",
    )
