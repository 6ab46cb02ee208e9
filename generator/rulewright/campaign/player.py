"""The member of a cast whom an edition is made for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Player:
    campaign: Path
    id: str
    # As their own edition has it.
    name: str
    # Safe as a file name, and unique in the project.
    slug: str


def id_in(campaign: Path, player: Player | None) -> str:
    """In any other campaign, the same id is someone else's."""
    return player.id if player and player.campaign == campaign else ""
