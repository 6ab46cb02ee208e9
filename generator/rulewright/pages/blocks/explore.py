"""The explore block on a page: controls and a Roll button, with a table for want of scripts."""

from dataclasses import replace

from markupsafe import Markup

from rulewright.figures.block_keys import read_subject
from rulewright.figures.odds.explorer import EXPLORE, Explorer
from rulewright.language.values import as_text
from rulewright.pages.blocks.explore_lookup import ExploreLookup
from rulewright.pages.blocks.figure_blocks import odds_html
from rulewright.pages.blocks.figure_frame import cut_off_remarks, frame
from rulewright.pages.context import PageContext
from rulewright.source.nodes import Node


def explore(body: Node, context: PageContext) -> str:
    keys, words = body.section(EXPLORE), context.templates.words
    explorer = Explorer(read_subject(context.game, keys, body.where), keys, words)
    table, shortened = explorer.table()
    outer = frame(keys, explorer.subject.rule.title, context, "explore")
    cut_off = cut_off_remarks(table.cut_off, context)
    remarks = [words("explore.one_at_a_time")] * shortened + cut_off
    if not outer.on_site:
        return odds_html(table, outer, remarks, context)
    inner = replace(outer, id=f"{outer.id}-table", title="", note=Markup())
    return context.templates.render(
        "site/explore.html",
        frame=replace(outer, kicker=words("explore.kicker")),
        controls=explorer.controls,
        as_texts=lambda values: list(map(as_text, values)),
        lookup=ExploreLookup(explorer, context),
        remarks=cut_off,
        table=Markup(odds_html(table, inner, remarks, context)),
    )
