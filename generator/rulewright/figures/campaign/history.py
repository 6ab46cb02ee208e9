"""How a campaign's numbers and states moved, as one small step plot for each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.secrets.marks import Path
from rulewright.figures.campaign.member import is_hidden, name_of
from rulewright.figures.odds.plot import Tick
from rulewright.figures.sheets.layout import field_layout
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.language.types import Field, Graded, Record, Roster
from rulewright.language.values import Data, Entries, Numeric

# More go on to further pages, so that each still opens quickly on a phone.
PLOTS_ON_A_PAGE = 120

_WIDTH = 300
_RIGHT, _TOP = 290, 12
_LEVEL_GAP, _LEAST_HEIGHT = 17, 52
_LETTER_WIDTH = 6.6
_LONGEST_LABEL = 16
_MOST_LEVELS = 6
_MOST_SESSIONS = 10
_MOST_DOTS = 30
_MOST_TOLD = 12


@dataclass
class _Series:
    label: str
    kind: Graded
    # When it took each value. Session n runs from time n − 1 to time n.
    points: list[tuple[float, Data]] = field(default_factory=list)
    until: float = 0
    # The record that it is a field of, as it was then.
    latest: tuple[Record, Entries] = field(init=False)


@dataclass(frozen=True)
class History:
    # The name of the record whose field it follows, unless that is the member.
    owner: str
    label: str
    # The values that it took, in words; the middle of a long run is an ellipsis.
    told: tuple[str, ...]
    path: str
    dots: tuple[tuple[float, float], ...]
    levels: tuple[Tick, ...]
    # The middle of each session, and the lines between them.
    sessions: tuple[Tick, ...]
    dividers: tuple[float, ...]
    left: float
    bottom: float
    right: float = _RIGHT
    top: float = _TOP
    width: int = _WIDTH


def histories(edition: CampaignEdition, words: Words) -> dict[str, list[History]]:
    """By member, for each field that moved. Only what an edition shows can date a change."""
    found: dict[str, list[History]] = {}
    for path, series in _series(edition).items():
        if len(series.points) > 1:
            owner = name_of(*series.latest, path[-2]) if path[2:] else ""
            drawn = _drawn(series, owner, len(edition.sessions), words)
            found.setdefault(path[0], []).append(drawn)
    return {name: found[name] for name in edition.cast if name in found}


def history_pages(plots: dict[str, list[History]]) -> list[dict[str, list[History]]]:
    """Each member's plots stay together."""
    pages: list[dict[str, list[History]]] = [{}]
    for name, own in plots.items():
        if pages[-1] and sum(map(len, [*pages[-1].values(), own])) > PLOTS_ON_A_PAGE:
            pages.append({})
        pages[-1][name] = own
    return pages


def _series(edition: CampaignEdition) -> dict[Path, _Series]:
    plotted = {
        record: [field for field in record.fields.values() if _is_plotted(field)]
        for record in edition.game.records.values()
    }
    found: dict[Path, _Series] = {}

    def note(record: Record, values: Entries, path: Path, time: float) -> None:
        for one in plotted[record]:
            place, value = (*path, one.name), values.get(one.name)
            if value is None:
                continue
            if isinstance(one.type, Roster):
                for key, entry in value.items():
                    note(one.type.record, entry, (*place, key), time)
            elif isinstance(one.type, Record):
                note(one.type, value, place, time)
            elif isinstance(one.type, Graded):
                series = found.get(place) or found.setdefault(place, _Series(one.label, one.type))
                if not series.points or series.points[-1][1] != value:
                    series.points.append((time, value))
                series.until, series.latest = time, (record, values)

    for time, state in _states(edition):
        for name, member in state.items():
            note(edition.records[name], member, (name,), time)
    return found


def _states(edition: CampaignEdition) -> Iterator[tuple[float, dict[str, Entries]]]:
    yield 0, edition.start
    for number, session in enumerate(edition.sessions):
        for place, scene in enumerate(session.scenes, 1):
            gap = 1 / (len(session.scenes) + 1)
            yield number + (place - 0.5) * gap, scene.before
            yield number + place * gap, scene.after
    yield max(len(edition.sessions), 1), {name: m.values for name, m in edition.cast.items()}


def _is_plotted(field: Field) -> bool:
    if is_hidden(field) or field_layout(field).mark:
        return False
    return isinstance(field.type, Graded) or field.type.inner_record is not None


def _drawn(series: _Series, owner: str, sessions: int, words: Words) -> History:
    kind = series.kind
    steps = [kind.level(value) for _, value in series.points]
    levels = kind.levels_around(math.floor(min(steps)), math.ceil(max(steps)), _MOST_LEVELS)
    labels = [shown(kind.at_level(n), kind, words) for n in levels]
    labels = [t if len(t) <= _LONGEST_LABEL else t[: _LONGEST_LABEL - 1] + "…" for t in labels]
    left = round(max(2, *map(len, labels)) * _LETTER_WIDTH + 12)
    bottom = _TOP + max(_LEAST_HEIGHT, _LEVEL_GAP * (len(levels) - 1))

    def across(time: float) -> float:
        return round(left + (_RIGHT - left) * time / max(sessions, 1), 1)

    def height(step: Numeric) -> float:
        rise = (bottom - _TOP) * (step - levels[0]) / (levels[-1] - levels[0])
        return round(bottom - float(rise), 1)

    dots = [(across(time), height(n)) for (time, _), n in zip(series.points, steps, strict=True)]
    path = "M{} {}".format(*dots[0]) + "".join(f"H{x}V{y}" for x, y in dots[1:])
    values = [shown(value, kind, words) for _, value in series.points]
    every = -(-sessions // _MOST_SESSIONS) or 1
    return History(
        owner,
        series.label,
        tuple(values if len(values) <= _MOST_TOLD else [*values[:3], "…", *values[-3:]]),
        f"{path}H{across(series.until)}",
        tuple(dots if len(dots) <= _MOST_DOTS else ()),
        tuple(Tick(height(n), label) for n, label in zip(levels, labels, strict=True)),
        tuple(Tick(across(n - 0.5), str(n)) for n in range(every, sessions + 1, every)),
        tuple(across(n) for n in range(0, sessions + 1, every)),
        left,
        bottom,
    )
