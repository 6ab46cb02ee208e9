"""The words that mark something as secret, and say who is in on it."""

from rulewright.campaign.edition import CampaignEdition
from rulewright.figures.campaign.member import name_of
from rulewright.figures.text.words import Words
from rulewright.language.types.appearance import label_of
from rulewright.source.secrecy import Secrecy


def secret_label(secrecy: Secrecy, edition: CampaignEdition, words: Words) -> str:
    """Empty for what is public."""
    if not secrecy:
        return ""
    if edition.player:
        return words("campaign.secret_own")
    if secrecy is True:
        return words("campaign.secret")
    return words("campaign.secret_known", names=knowers_named(secrecy, edition, words))


def knowers_named(ids: tuple[str, ...], edition: CampaignEdition, words: Words) -> str:
    """One who has left the cast goes by their id."""
    members = ((id_, edition.cast.get(id_)) for id_ in ids)
    return words.listed(
        name_of(one.record, one.values, id_) if one else label_of(id_) for id_, one in members
    )
