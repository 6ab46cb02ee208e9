"""What is retired stays in the cast's state, and is taken out of all that the rules see."""

from collections.abc import Iterable, Iterator

from rulewright.campaign.secrets.marks import Path, value_at, within
from rulewright.engine.derived import as_shown
from rulewright.game.model import Ruleset
from rulewright.language.types import Record
from rulewright.language.values import Entries, ReservingEntries, as_entries


def entries_of(name: str, retired: Iterable[Path]) -> frozenset[Path]:
    """That member's retired entries, by their paths from the member."""
    return frozenset(path[1:] for path in retired if path[0] == name and path[1:])


def in_play(values: Entries, retired: frozenset[Path]) -> Entries:
    """A record without those entries. A rule that numbers a new entry passes over their ids."""
    for holder, ids in _by_list(values, retired).items():
        rest = {id_: each for id_, each in values.at(holder).items() if id_ not in ids}
        values = values.put(holder, ReservingEntries(rest, frozenset(ids)))
    return values


def with_retired(playing: Entries, whole: Entries, retired: frozenset[Path]) -> Entries:
    """Puts them back as and where they are in `whole`, unless their list is gone."""
    for holder, ids in _by_list(whole, retired).items():
        if isinstance(rest := value_at(playing, holder), Entries):
            items = list(rest.items())
            for place, (id_, each) in enumerate(whole.at(holder).items()):
                if id_ in ids:
                    items.insert(place, (id_, each))
            playing = playing.put(holder, Entries(items))
    return playing


def shown(
    game: Ruleset,
    record: Record,
    values: Entries,
    retired: frozenset[Path],
    *,
    gm: bool,
    owner: bool = False,
) -> Entries:
    """With the derived fields, which count only what is in play."""
    drawn = as_shown(game, record, in_play(values, retired), gm=gm, owner=owner)
    whole = values
    for path, inner, each in _retired_records(record, values, retired):
        below = frozenset(p[len(path) :] for p in retired if p != path and within(p, [path]))
        whole = whole.put(path, shown(game, inner, each, below, gm=gm, owner=owner))
    return with_retired(drawn, whole, retired)


def _retired_records(
    record: Record, values: Entries, retired: frozenset[Path]
) -> Iterator[tuple[Path, Record, Entries]]:
    for path, inner, each in record.records_in(values) if retired else ():
        if path in retired and not within(path[:-1], retired):
            yield path, inner, as_entries(each)


def _by_list(values: Entries, retired: frozenset[Path]) -> dict[Path, set[str]]:
    """One that lies inside another goes with that."""
    found: dict[Path, set[str]] = {}
    for path in retired:
        if value_at(values, path) is not None and not within(path[:-1], retired):
            found.setdefault(path[:-1], set()).add(path[-1])
    return found
