"""Making a correction, bringing the later events into line with it, and saving both or neither."""

import random
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright.campaign.correcting.corrections import Correction
from rulewright.campaign.correcting.later_events import Consequences
from rulewright.campaign.correcting.numbering import NumberedEvent, NumberedEvents, addressed
from rulewright.campaign.file.reading import read_script
from rulewright.campaign.file.rewriting import Address, Rewrite, parsed
from rulewright.campaign.file.saving import held
from rulewright.campaign.replay.cast import Cast
from rulewright.campaign.replay.events import Campaign, Moment, happen, replay, starting_cast
from rulewright.game.model import Ruleset
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, RulewrightError


@dataclass(frozen=True)
class Erasure:
    """Events and sessions to take out, by number."""

    events: Collection[int] = ()
    sessions: Collection[int] = ()


@dataclass
class Revision:
    old: NumberedEvents
    # The events that were corrected or put in, and what was taken out as it was written.
    moments: list[Moment]
    erased: list[str]
    later: Consequences
    # The cast after the last event, as it then is.
    cast: Cast
    # None if nothing was written.
    campaign: Campaign | None = None
    # The errors that the file had before, and still has.
    remaining: tuple[str, ...] = ()


def revise(
    path: Path,
    game: Ruleset,
    correction: Correction | None,
    erasure: Erasure,
    *,
    accepts: bool,
    seen: str | None = None,
) -> Revision:
    """Unless it `accepts` that, nothing is written if a later event would go otherwise."""
    with held(path, seen) as file:
        old = NumberedEvents(parsed(file.source), game)
        rewrite = Rewrite(file, old.root)
        origins: list[NumberedEvent | None] = list(old.events)
        if correction:
            place, replaced, made = correction.apply(old, rewrite)
            origins[place : place + replaced] = [None] * made
        gone = {old.session(number) for number in erasure.sessions}
        events = (old.event(number).address for number in erasure.events)
        gone |= {address for address in events if address[:2] not in gone}
        erased = _erase(rewrite, gone)
        origins = [o for o in origins if not (o and {o.address, o.address[:2]} & gone)]
        text, root = rewrite.checked()
        rewrite = Rewrite(file, root, text)
        # The same dice come up when the same correction is accepted after a look at it.
        moments, later, cast = _play_on(root, game, origins, rewrite, random.Random(file.text))
        revision = Revision(old, moments, erased, later, cast)
        if later.impossible or (later.otherwise and not accepts):
            return revision
        text, root = rewrite.checked()
        revision.campaign, problems = _replayed(root, game)
        if problems.errors:
            earlier = _replayed(old.root, game)[1].errors
            known = {each.message for each in earlier}
            # An error may come to light only now that an earlier one is mended.
            is_mended = not known <= {each.message for each in problems.errors}
            if not (is_mended or known >= {each.message for each in problems.errors}):
                raise RulewrightError(*problems.errors)
            revision.remaining = tuple(map(str, problems.errors))
        file.replace(text)
        return revision


def _erase(rewrite: Rewrite, addresses: set[Address]) -> list[str]:
    lists = defaultdict[Address, list[int]](list)
    for *holder, place in sorted(addresses):
        lists[tuple(holder)].append(int(place))
    return [text for holder, places in lists.items() for text in rewrite.erase(holder, places)]


def _play_on(
    root: Node,
    game: Ruleset,
    origins: list[NumberedEvent | None],
    rewrite: Rewrite,
    chance: random.Random,
) -> tuple[list[Moment], Consequences, Cast]:
    """`origins` has what each event was before, or None for one that is corrected or new."""
    script, problems = read_script(root, Problems()), Problems()
    cast = starting_cast(script, game, problems)
    moments, later = [], Consequences()
    for (address, event), origin in zip(addressed(script), origins, strict=True):
        if not origin:
            with suppress(RulewrightError):
                moments.append(happen(cast, event))
        elif new := later.play(cast, event, origin, chance):
            keys = {key: node.plain() for key, node in event.keys.items()} | new
            rewrite.change(address, {k: v for k, v in keys.items() if new.get(k, 0) is not None})
    if later.impossible:
        # With a member missing from the start, every event about them would be blamed.
        problems.raise_errors()
    return moments, later, cast


def _replayed(root: Node, game: Ruleset) -> tuple[Campaign, Problems]:
    problems = Problems()
    return replay(root, game, problems), problems
