"""A campaign's recap as HTML, for its page and for paper."""

from dataclasses import replace
from functools import partial

from rulewright.campaign.edition import CampaignEdition
from rulewright.figures.campaign.recap.shortening import ever_shorter
from rulewright.figures.campaign.recap.summary import Recap, recap
from rulewright.figures.campaign.secret_label import secret_label
from rulewright.game.model import Ruleset
from rulewright.renderers.html.prose import markdown
from rulewright.renderers.page_context import PageContext


def recap_of(edition: CampaignEdition, context: PageContext) -> Recap:
    def row_text(row: str, old_game: Ruleset | None) -> tuple[str, bool]:
        game = old_game or edition.game
        public = replace(context, game=game.for_players, gm=False)
        own = replace(context, game=game) if edition.gm else public
        text = markdown(row, own).striptags()
        return text, edition.gm and text != markdown(row, public).striptags()

    return recap(edition, row_text, context.templates.words)


def printed_forms(edition: CampaignEdition, context: PageContext) -> list[str]:
    """Each is shorter than the last."""
    templates = context.templates
    label = partial(secret_label, edition=edition, words=templates.words)
    render = partial(templates.render, "campaign/recap-print.html", edition=edition, link=None)
    forms = ever_shorter(recap_of(edition, context), templates.words)
    return [render(recap=form, secret_label=label) for form in forms]
