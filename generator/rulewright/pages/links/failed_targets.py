"""Links to what a mistake elsewhere has kept from being made, which are not themselves dead."""

import re
from pathlib import PurePosixPath

from rulewright.pages.edition import Edition

_GENERATED = re.compile(r"(^|/)(pdf/|campaigns/|(glossary|downloads)(\.md|\.html|/)?$)", re.I)


def may_be_unmade(edition: Edition, name: str) -> bool:
    """For a name that leads to no file. The mistake stops the build, so nothing is let through."""
    content = edition.content
    homes = (content.path_of(file).with_suffix("") / "index.md" for file in edition.campaign_files)
    unmade = edition.fences.broken_games or any(home not in edition.drafts for home in homes)
    return bool(unmade and edition.problems.errors and _GENERATED.search(name))


def lacks_figures(edition: Edition, page: PurePosixPath) -> bool:
    """Then any anchor may be that of one of them."""
    return edition.content.game_folder_of(page) in edition.fences.broken_games
