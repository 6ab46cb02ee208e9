"""Which members and entries are hidden from players at each point of a campaign."""

from collections.abc import Sequence

from rulewright.campaign.replay.events import Moment
from rulewright.campaign.secrets.marks import Path, value_at
from rulewright.language.values import Entries

Hidden = frozenset[Path]


def hidden_around(
    moments: Sequence[Moment], now: Hidden
) -> tuple[Hidden, dict[Moment, tuple[Hidden, Hidden]]]:
    """At the start, and before and after each event.

    A record that is secret at some time is hidden at all earlier times, so this goes backwards.
    """
    around = {}
    after = now
    for moment in reversed(moments):
        begun = {path for path in after if _begins(moment, path)}
        before = after
        if begun or not moment.secret <= after:
            before = (after - begun) | moment.secret
        around[moment], after = (before, after), before
    return after, around


def _begins(moment: Moment, path: Path) -> bool:
    """An entry's id may have been another's before. A member's never was."""
    if len(path) == 1 or path[0] not in moment.after:
        return False
    if isinstance(value_at(moment.after, path), Entries):
        return value_at(moment.before, path) is None or path in moment.marks.replaced
    return path not in moment.secret
