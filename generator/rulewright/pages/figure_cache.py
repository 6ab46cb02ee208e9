"""Rendered figures, kept between builds so that each is worked out only once."""

import base64
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypedDict

from rulewright.checks.verdicts import TriedNote
from rulewright.renderers.page_context import PageContext
from rulewright.support.cache import Cache
from rulewright.support.digests import digest
from rulewright.support.locations import Location
from rulewright.support.problems import Problems


class _KeptFigure(TypedDict):
    """Its text, and what it added to its page."""

    text: str
    # In base 64.
    assets: dict[str, str]
    anchors: list[str]
    shown: list[tuple[str, str]]
    # The message and fix of each note on a tried claim.
    tried: list[tuple[str, str]]


@dataclass
class FigureCache:
    # By the renderer's name. One that is given none gets one that lasts for this run.
    caches: dict[str, Cache]
    # Stands for the tool and the templates.
    basis: str
    # A key holds only its own game, so nothing is kept while this count rises.
    quotes_of_other_games: int = 0

    def remembered(
        self,
        subject: object,
        context: PageContext,
        render: Callable[[PageContext], str],
        faults: Problems | None = None,
        *,
        has_id: bool = True,
        where: Location | None = None,
    ) -> str:
        """What `render` gives and adds to the context. Nothing is kept if it met a problem.

        The note on a tried claim is kept, to be given at `where` wherever the block has moved.
        """
        place = (
            str(context.path),
            context.game_folder,
            context.gm,
            context.renderer,
            context.player,
        )
        # A figure's id and its headings depend on those before it.
        taken = (sorted(context.anchors), context.heading_level) if has_id else None
        key = digest(self.basis, context.game.digest, place, taken, subject)
        cache = self.caches.setdefault(context.renderer.name, Cache())
        kept: _KeptFigure | None = cache.get(key)
        if kept is None:
            own = replace(
                context,
                problems=Problems(),
                assets={},
                shown_outcomes=set(),
                anchors={*context.anchors},
            )
            quotes = self.quotes_of_other_games
            try:
                text = render(own)
            finally:
                met = [each for each in own.problems if not isinstance(each, TriedNote)]
                context.problems.add(*met)
            kept = {
                "text": text,
                "assets": {
                    name: base64.b64encode(data).decode() for name, data in own.assets.items()
                },
                "anchors": sorted(own.anchors - context.anchors),
                "shown": sorted(own.shown_outcomes),
                "tried": [(each.message, each.fix) for each in own.problems if each not in met],
            }
            if not [*met, *(faults or ())] and quotes == self.quotes_of_other_games:
                cache.put(key, kept)
        context.problems.add(*(TriedNote(where, said, fix) for said, fix in kept["tried"]))
        context.anchors.update(kept["anchors"])
        context.assets.update(
            {name: base64.b64decode(data) for name, data in kept["assets"].items()}
        )
        context.shown_outcomes.update((rule, outcome) for rule, outcome in kept["shown"])
        return kept["text"]
