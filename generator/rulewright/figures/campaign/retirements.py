"""Who and what is out of play, and since when."""

from dataclasses import dataclass

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.secrets.marks import Path
from rulewright.figures.text.words import Words
from rulewright.source.secrecy import Secrecy


@dataclass(frozen=True)
class Retirement:
    text: str
    # Of when it happened. That it has happened is on the sheets for all to see.
    secret: Secrecy = False


def retired_now(edition: CampaignEdition) -> frozenset[Path]:
    cast = edition.cast.values()
    members = frozenset[Path]((member.id,) for member in cast if member.retired)
    return members.union(*(member.retired_entries for member in cast))


def retirements(edition: CampaignEdition, words: Words) -> dict[Path, Retirement]:
    """One whose event this edition lacks has no date."""
    dated: dict[Path, Retirement] = {}
    for number, session in enumerate(edition.sessions, 1):
        for scene in session.scenes:
            for path, retires in scene.retired:
                dated.pop(path, None)
                if retires:
                    dated[path] = Retirement(words("cast.retired_in", number=number), scene.secret)
    undated = Retirement(words("cast.retired"))
    return {path: dated.get(path, undated) for path in retired_now(edition)}
