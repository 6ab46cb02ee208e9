"""The map of ties as names with arrows between them."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain

from rulewright.figures.campaign.tie_map.positions import Seating, seating
from rulewright.figures.campaign.ties import Party, Tie
from rulewright.figures.text.name_fitting import cut, text_width, wrapped
from rulewright.figures.text.words import Words

MOST_NAMES = 60

_NAME_SIZE, _LINE_HEIGHT, _MOST_LINES = 15, 17, 3
_TAG_SIZE, _TAG_ROOM, _TAG_HEIGHT = 13, 110, 18
# Past this many, the tags of a ring hide its arrows.
_MOST_TAGS = 24
_DOT, _HEAD = 6, 9
_MARGIN = 30
# Between the middles of two arrows that join the same names.
_LANE = 26
# Where along its arrow a tag may stand, best first, from the end that has fewer arrows.
_STOPS = (0.36, 0.44, 0.28, 0.52, 0.2, 0.6, 0.68, 0.14, 0.76)
_SAMPLES = 24
# How much taller a map is tried, for the sake of its labels.
_STRETCHES = (1, 1.3, 1.6, 2)

# A start, a control point and an end.
_Curve = tuple[complex, complex, complex]


@dataclass(frozen=True)
class NameSpot:
    party: Party
    x: float
    y: float
    lines: tuple[str, ...]
    on_left: bool
    # A last line, such as "Secret".
    aside: str = ""


@dataclass(frozen=True)
class ArrowLabel:
    x: float
    y: float
    width: float


@dataclass(frozen=True)
class Arrow:
    tie: Tie
    # The places of its two ends among the spots.
    start: int
    end: int
    path: str
    head: str
    thickness: float
    text: str
    tag: ArrowLabel | None = None


@dataclass(frozen=True)
class ArrowMap:
    spots: list[NameSpot]
    arrows: list[Arrow]
    # Whether there was no room to write on every arrow. Then none has a tag.
    crowded: bool
    left: int
    top: int
    width: int
    height: int


def drawings(parties: list[Party], ties: list[Tie], words: Words) -> dict[str, ArrowMap]:
    """One for a laptop and one for a phone, since the first would shrink past reading."""
    seats = seating(parties, ties)
    across = max(170, min(235, 16 * len(parties)))

    def best(across: float, name_room: float) -> ArrowMap:
        tries = (
            _drawing(replace(seats, stretch=n), ties, across, name_room, words) for n in _STRETCHES
        )
        first = next(tries)
        return next((each for each in chain([first], tries) if not each.crowded), first)

    return {"wide": best(across, 116), "narrow": best(102, 104)}


def _drawing(
    seats: Seating, ties: list[Tie], across: float, name_room: float, words: Words
) -> ArrowMap:
    points = seats.points(across)
    place = {party: index for index, party in enumerate(seats.parties)}
    lines = min(_MOST_LINES, int(seats.gap // _LINE_HEIGHT))
    spots = [
        _spot(party, point, name_room + across - abs(point.real), lines, words)
        for party, point in zip(seats.parties, points, strict=True)
    ]
    ends = [(place[tie.holder], place[tie.target]) for tie in ties]
    curves = _curves(ends, points, seats.facing)
    several_kinds = len({tie.kind for tie in ties}) > 1
    arrows = [
        _arrow(tie, pair, curve, _label(tie, tie.value or tie.kind * several_kinds, words))
        for tie, pair, curve in zip(ties, ends, curves, strict=True)
    ]
    most = max(_MOST_TAGS, len(points) * 3 // 2 * seats.facing)
    tags = _tags(arrows, curves, points) if len(ties) <= most else None
    if tags is not None:
        arrows = [replace(arrow, tag=tag) for arrow, tag in zip(arrows, tags, strict=True)]
    reach = [
        spot.x + (-1 if spot.on_left else 1) * (text_width(line, _NAME_SIZE) + 2 * _DOT + 2)
        for spot in spots
        for line in (*spot.lines, spot.aside)
    ]
    heights = [point.imag for point in (*points, *(_at(curve, 0.5) for curve in curves))]
    left, right = math.floor(min(*reach, -across)), math.ceil(max(*reach, across))
    top, bottom = math.floor(min(heights)) - _MARGIN, math.ceil(max(heights)) + _MARGIN
    return ArrowMap(spots, arrows, tags is None, left, top, right - left, bottom - top)


def _spot(party: Party, point: complex, room: float, most_lines: int, words: Words) -> NameSpot:
    aside = cut(party.aside(words), _NAME_SIZE, room)
    lines = wrapped(party.name, _NAME_SIZE, room, most_lines - bool(aside))
    return NameSpot(party, *_xy(point), lines, point.real < 0, aside)


def _label(tie: Tie, value: str, words: Words) -> str:
    text = cut(value, _TAG_SIZE, _TAG_ROOM)
    if not tie.is_marked:
        return text
    secret = words("campaign.secret")
    return words("map.aside", name=text, remark=secret) if text else secret


def _curves(ends: list[tuple[int, int]], points: list[complex], facing: bool) -> list[_Curve]:
    """Arrows bow away from the names, and those between the same two keep to their own lanes."""
    lanes, taken = Counter(frozenset(pair) for pair in ends), Counter[frozenset[int]]()
    curves = []
    for pair in ends:
        start, end = points[pair[0]], points[pair[1]]
        count, lane = lanes[frozenset(pair)], taken[frozenset(pair)]
        taken[frozenset(pair)] += 1
        if start == end:
            inward = math.copysign(1, -start.real)
            reach = inward * (70 + _LANE * lane)
            curves.append((start + inward * 3 + 7j, start + reach, start + inward * 12 - 7j))
            continue
        first, second = points[min(pair)], points[max(pair)]
        middle, length = (first + second) / 2, abs(second - first)
        side = (second - first) / length * 1j
        if (side.conjugate() * middle).real > 0:
            side = -side
        off_centre = abs((side.conjugate() * middle).real)
        if start.real * end.real > 0:
            bow = min(length * 0.2, off_centre * 0.55) + lane * min(_LANE, length / 4)
        else:
            bow = (0 if facing else off_centre * 0.12) + (lane - (count - 1) / 2) * _LANE
        control = middle + side * 2 * bow
        clear = _DOT + 2 + _HEAD
        curves.append((_towards(start, control, _DOT), control, _towards(end, control, clear)))
    return curves


def _arrow(tie: Tie, ends: tuple[int, int], curve: _Curve, text: str) -> Arrow:
    base = curve[2]
    forward = (base - curve[1]) / abs(base - curve[1])
    head = (base + forward * _HEAD, base + forward * 4.2j, base - forward * 4.2j)
    return Arrow(
        tie,
        *ends,
        "M{}Q{} {}".format(*map(_written, curve)),
        "M{}L{} {}Z".format(*map(_written, head)),
        1.4 if tie.weight is None else round(0.8 + 2.2 * tie.weight, 1),
        text,
    )


def _tags(
    arrows: list[Arrow], curves: list[_Curve], dots: list[complex]
) -> list[ArrowLabel | None] | None:
    """Tags clear of each other, and on as few other arrows as can be; None if one has no room."""
    taken = [(point, 5.0 * _DOT) for point in dots]
    lines = [[_at(curve, n / _SAMPLES) for n in range(_SAMPLES + 1)] for curve in curves]
    busy = Counter(end for arrow in arrows for end in (arrow.start, arrow.end))
    tags: list[ArrowLabel | None] = [None] * len(arrows)
    # Short arrows have the fewest places to choose from.
    for index in sorted(range(len(arrows)), key=lambda n: abs(curves[n][0] - curves[n][2])):
        arrow, curve = arrows[index], curves[index]
        if not arrow.text:
            continue
        width = round(text_width(arrow.text, _TAG_SIZE) + 9, 1)
        from_the_end = busy[arrow.end] < busy[arrow.start]
        free = [
            point
            for point in (_at(curve, 1 - stop if from_the_end else stop) for stop in _STOPS)
            if not any(_meet(point, other, width + wide, _TAG_HEIGHT + 2) for other, wide in taken)
            and not _meet(point, curve[2], width + _HEAD, _TAG_HEIGHT / 2 + 4)
            and abs(point.real) + width / 2 < _edge(dots, point.imag)
        ]
        if not free:
            return None
        crossings = [
            sum(any(_meet(point, on, width, _TAG_HEIGHT / 2) for on in line) for line in lines)
            for point in free
        ]
        best = free[crossings.index(min(crossings))]
        taken.append((best, width))
        tags[index] = ArrowLabel(*_xy(best), width)
    return tags


def _edge(dots: list[complex], y: float) -> float:
    """How far from the middle the names begin, at this height."""
    beside = [abs(dot.real) for dot in dots if abs(dot.imag - y) < _NAME_SIZE + _TAG_HEIGHT]
    return min(beside, default=max(abs(dot.real) for dot in dots)) + _DOT


def _meet(one: complex, other: complex, widths: float, height: float) -> bool:
    return abs(one.real - other.real) < widths / 2 + 1 and abs(one.imag - other.imag) < height


def _at(curve: _Curve, t: float) -> complex:
    start, control, end = curve
    return (1 - t) ** 2 * start + 2 * (1 - t) * t * control + t**2 * end


def _towards(start: complex, goal: complex, distance: float) -> complex:
    return start + (goal - start) / abs(goal - start) * distance


def _xy(point: complex) -> tuple[float, float]:
    return round(point.real, 1), round(point.imag, 1)


def _written(point: complex) -> str:
    return "{} {}".format(*_xy(point))
