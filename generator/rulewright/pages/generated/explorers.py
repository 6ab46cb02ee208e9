"""What a page's explore blocks need beyond it: the campaigns' casts, and files of their cases."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from rulewright.blocks.block import BlockInput
from rulewright.blocks.explore import explorer_of
from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.past.old_rules import texts_behind
from rulewright.language.types import Record
from rulewright.pages.figure_cache import FigureCache
from rulewright.pages.generated.campaigns import campaign_edition
from rulewright.renderers.html.explore_lookup import file_data, file_names
from rulewright.renderers.page_context import PageContext
from rulewright.source.nodes import Node
from rulewright.support.digests import digest
from rulewright.support.problems import Problems


def campaigns(context: PageContext) -> list[CampaignEdition]:
    """Those of the context's game. Their problems are reported with their own pages."""
    found = (
        campaign_edition(file, replace(context, game=game, problems=Problems()))
        for file, game in context.campaigns(context.game_folder)
    )
    return [each for each in found if each]


def casts_digest(body: Node, context: PageContext) -> str:
    """Changes whenever the cast members that the block can offer may have."""
    named = body.entries().get("rule")
    rule = context.game.rules.get(str(named.value).strip()) if named else None
    if not (rule and any(isinstance(each.type, Record) for each in rule.inputs.values())):
        return ""
    texts = []
    for file, game in context.campaigns(context.game_folder):
        with Problems().collecting():
            texts.append((file.name, texts_behind(file), game.digest))
    return digest(texts)


def data_files(
    given: Callable[[], BlockInput], subject: object, context: PageContext, figures: FigureCache
) -> dict[str, Callable[[], str]]:
    """By staged path, what makes each file's data. `subject` stands for the block in the cache."""
    explorer = cache(lambda: explorer_of(given()))

    def names(own: PageContext) -> str:
        return json.dumps(file_names(explorer(), own))

    def made(name: str, place: int) -> str:
        def render(own: PageContext) -> str:
            return file_data(explorer(), place, replace(own, game=explorer().subject.game))

        # The name stands for the cases, so an event that changes none of them costs nothing.
        return figures.remembered(("explore file", name), context, render, has_id=False)

    listed = figures.remembered(("explore files", subject), context, names, has_id=False)
    return {name: partial(made, name, place) for place, name in enumerate(json.loads(listed))}
