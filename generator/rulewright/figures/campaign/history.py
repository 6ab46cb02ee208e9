"""How a campaign's numbers and states moved, as one small step plot for each."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.replay.cast import Era
from rulewright.campaign.secrets.knowing import SecretPaths
from rulewright.campaign.secrets.marks import Path, value_at, within
from rulewright.figures.campaign.member import is_hidden, name_of
from rulewright.figures.campaign.retirements import retired_now
from rulewright.figures.odds.plot import Tick
from rulewright.figures.sheets.layout import field_layout
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import shown
from rulewright.figures.text.name_fitting import cut
from rulewright.figures.text.words import Words
from rulewright.language.types import Field, Graded, Record, Roster
from rulewright.language.values import Data, Entries, Numeric
from rulewright.source.secrecy import Secrecy

# More go on to further pages, so that each still opens quickly on a phone.
PLOTS_ON_A_PAGE = 120

_WIDTH = 300
_RIGHT, _TOP = 290, 12
_LEVEL_GAP, _LEAST_HEIGHT = 17, 64
_LETTER_WIDTH = 6.6
_AXIS_SIZE, _AXIS_ROOM = 12, 16
_LONGEST_LABEL = 16
_MOST_LEVELS = 6
_MOST_SESSIONS = 10
_MOST_DOTS = 30
_MOST_TOLD = 12


class _Point(NamedTuple):
    # Session n runs from time n − 1 to time n.
    time: float
    value: Data
    secret: Secrecy


class _State(NamedTuple):
    """Some of the cast at one time."""

    time: float
    members: Mapping[str, Entries]
    secrets: SecretPaths
    retired: frozenset[Path] = frozenset()
    # Of the event that led to it, and the members whom that event brings in or removes.
    secret: Secrecy = False
    replaced: Collection[str] = ()
    # Unless its rules are today's.
    era: Era | None = None


@dataclass
class _Series:
    path: Path
    label: str
    kind: Graded
    # When it took each value.
    points: list[_Point] = field(default_factory=list)
    until: float = 0
    # The record that it is a field of, as it last was.
    latest: tuple[Record, Entries] = field(init=False)
    state: _State = field(init=False)


@dataclass(frozen=True)
class SecretSteps:
    """The steps of a public plot that the same people know of."""

    secret: Secrecy
    # Such as "Session 3: 12 → 11".
    told: tuple[str, ...]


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
    # The label of the axis that the values are on, cut to fit.
    axis: str = ""
    secret: Secrecy = False
    secret_dots: tuple[tuple[float, float], ...] = ()
    secret_steps: tuple[SecretSteps, ...] = ()
    # Where the line ends, if that is because its record has retired.
    retired_at: tuple[float, float] | None = None
    right: float = _RIGHT
    top: float = _TOP
    width: int = _WIDTH


def histories(edition: CampaignEdition, words: Words) -> dict[str, list[History]]:
    """By member, for each field that moved. Only what an edition shows can date a change."""
    found: dict[str, list[History]] = {}
    for name, own in _series(edition).items():
        moved = [series for series in own if len(series.points) > 1]
        found[name] = [_drawn(series, len(edition.sessions), words) for series in moved]
    return {name: found[name] for name in edition.cast if found.get(name)}


def history_pages(plots: dict[str, list[History]]) -> list[dict[str, list[History]]]:
    """Each member's plots stay together."""
    pages: list[dict[str, list[History]]] = [{}]
    for name, own in plots.items():
        if pages[-1] and sum(map(len, [*pages[-1].values(), own])) > PLOTS_ON_A_PAGE:
            pages.append({})
        pages[-1][name] = own
    return pages


def _series(edition: CampaignEdition) -> dict[str, list[_Series]]:
    """By member. A record that takes the id of one that was removed starts afresh."""
    plotted = cache(lambda record: [each for each in record.fields.values() if _is_plotted(each)])
    found: dict[str, list[_Series]] = {}
    running: dict[str, dict[Path, _Series]] = {}

    def note(record: Record, values: Entries, path: Path, state: _State) -> None:
        for one in plotted(record):
            place, value = (*path, one.name), values.get(one.name)
            if value is None:
                continue
            if isinstance(one.type, Roster):
                for key, entry in value.items():
                    note(one.type.record, entry, (*place, key), state)
            elif isinstance(one.type, Record):
                note(one.type, value, place, state)
            elif isinstance(one.type, Graded):
                series = running[path[0]].get(place)
                if not (series and _goes_on(series, one.type, value)):
                    series = running[path[0]][place] = _Series(place, one.label, one.type)
                    found[path[0]].append(series)
                if not series.points or series.points[-1].value != value:
                    secret = state.secrets.at(place) or state.secret
                    series.points.append(_Point(state.time, value, secret))
                    series.until = state.time
                elif not (state.retired and within(path, state.retired)):
                    series.until = state.time
                series.latest, series.state = (record, values), state

    for state in _states(edition):
        for name in state.replaced:
            found.pop(name, None)
        for name, member in state.members.items():
            if name not in found:
                found[name], running[name] = [], {}
            note((state.era or edition).records[name], member, (name,), state)
            for place, series in list(running[name].items()):
                if series.state is not state and value_at(state.members, place[:-1]) is None:
                    del running[name][place]
    return found


def _goes_on(series: _Series, kind: Graded, value: Data) -> bool:
    """Where the rules have changed a field's type, one of the two must have room for all values."""
    if kind is series.kind or kind == series.kind:
        series.kind = kind
    elif not (kind.accepts(series.kind) or series.kind.accepts(kind)):
        return False
    elif not any(kind.misfit(point.value) for point in series.points):
        series.kind = kind
    return kind is series.kind or not series.kind.misfit(value)


def _states(edition: CampaignEdition) -> Iterator[_State]:
    yield _State(0, edition.start, edition.secret_at_start, era=edition.first_era)
    retired = frozenset[Path]()
    for number, session in enumerate(edition.sessions):
        scenes = [scene for scene in session.scenes if not scene.changes_rules]
        for place, scene in enumerate(scenes, 1):
            gap, era = 1 / (len(scenes) + 1), scene.era
            yield _State(
                number + (place - 0.5) * gap, scene.before, scene.secrets, retired, era=era
            )
            retired = frozenset(
                path
                for path in retired - dict(scene.retired).keys()
                if path[0] not in scene.before or value_at(scene.after, path) is not None
            )
            replaced = scene.after.keys() ^ scene.before.keys()
            time = number + place * gap
            yield _State(time, scene.after, scene.secrets, retired, scene.secret, replaced, era)
            retired |= {path for path, retires in scene.retired if retires}
    cast, secrets = edition.cast.values(), SecretPaths()
    for member in cast:
        secrets |= {(member.id,): member.secret} if member.secret else {}
        secrets |= member.secret_fields
    now = {member.id: member.values for member in cast}
    yield _State(max(len(edition.sessions), 1), now, secrets, retired_now(edition))


def _is_plotted(field: Field) -> bool:
    if is_hidden(field) or field_layout(field).mark:
        return False
    return isinstance(field.type, Graded) or field.type.inner_record is not None


def _drawn(series: _Series, sessions: int, words: Words) -> History:
    kind, place, state = series.kind, series.path, series.state
    steps = [kind.level(point.value) for point in series.points]
    levels = kind.levels_around(math.floor(min(steps)), math.ceil(max(steps)), _MOST_LEVELS)
    labels = [shown(kind.at_level(n), kind, words) for n in levels]
    labels = [t if len(t) <= _LONGEST_LABEL else t[: _LONGEST_LABEL - 1] + "…" for t in labels]
    left = round(max(2, *map(len, labels)) * _LETTER_WIDTH + 12 + _AXIS_ROOM)
    bottom = _TOP + max(_LEAST_HEIGHT, _LEVEL_GAP * (len(levels) - 1))

    def across(time: float) -> float:
        return round(left + (_RIGHT - left) * time / max(sessions, 1), 1)

    def height(step: Numeric) -> float:
        rise = (bottom - _TOP) * (step - levels[0]) / (levels[-1] - levels[0])
        return round(bottom - float(rise), 1)

    dots = [(across(point.time), height(n)) for point, n in zip(series.points, steps, strict=True)]
    path = "M{} {}".format(*dots[0]) + "".join(f"H{x}V{y}" for x, y in dots[1:])
    values = [shown(point.value, kind, words) for point in series.points]
    every = -(-sessions // _MOST_SESSIONS) or 1
    secret = state.secrets.at(place)
    secret = secret or state.secrets.at((*place[:-1], title_field(series.latest[0])))
    marks = [secret is not True and p.secret != secret and p.secret for p in series.points]
    is_retired = within(place, state.retired)
    return History(
        name_of(*series.latest, place[-2]) if place[2:] else "",
        series.label,
        tuple(values if len(values) <= _MOST_TOLD else [*values[:3], "…", *values[-3:]]),
        f"{path}H{across(series.until)}",
        tuple(dots if len(dots) <= _MOST_DOTS else ()),
        tuple(Tick(height(n), label) for n, label in zip(levels, labels, strict=True)),
        tuple(Tick(across(n - 0.5), str(n)) for n in range(every, sessions + 1, every)),
        tuple(across(n) for n in range(0, sessions + 1, every)),
        left,
        bottom,
        cut(series.label, _AXIS_SIZE, bottom + _TOP),
        secret,
        tuple(dot for dot, mark in zip(dots, marks, strict=True) if mark),
        tuple(_secret_steps(series.points, values, marks, words)),
        (across(series.until), dots[-1][1]) if is_retired else None,
    )


def _secret_steps(
    points: list[_Point], values: list[str], marks: list[Secrecy], words: Words
) -> Iterator[SecretSteps]:
    steps: dict[Secrecy, dict[int, list[str]]] = {}
    for place, (point, mark) in enumerate(zip(points, marks, strict=True)):
        if mark:
            step = " → ".join(values[max(place - 1, 0) : place + 1])
            steps.setdefault(mark, {}).setdefault(max(math.ceil(point.time), 1), []).append(step)
    for mark, by_session in steps.items():
        told = (
            words("figure.pair", name=words("chronicle.session", number=n), value=", ".join(own))
            for n, own in by_session.items()
        )
        yield SecretSteps(mark, tuple(told))
