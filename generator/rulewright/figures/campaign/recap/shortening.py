"""Ever shorter forms of a recap, each of which says what it leaves out."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from rulewright.figures.campaign.recap.net_changes import NetChange
from rulewright.figures.campaign.recap.risks import Stake
from rulewright.figures.campaign.recap.summary import Happening, Recap
from rulewright.figures.text.numbers import percent
from rulewright.figures.text.words import Words

# Lengths are in lines of a column, roughly. Only laying a form out tells whether it fits.
_LINE = 58
_MOST_LINES = 170
_STEP = 0.93
_ROUNDING = 0.001
_FEWEST_LINES = 6
_CUT = " […]"
# In characters, for each line of room: the longest note, and the longest that a session's may be.
_NOTE, _SESSION_NOTE = 2.5, 6
_SHORTEST_TEXT = 60


def ever_shorter(recap: Recap, words: Words) -> Iterator[Recap]:
    """The whole comes first, unless no page could hold it. The last has headings alone."""
    whole = sum(map(sum, _lengths(recap))) + len(recap.heading.note) / _LINE
    if whole <= _MOST_LINES:
        yield recap
    room = min(whole, _MOST_LINES)
    while (room := room * _STEP) > _FEWEST_LINES:
        yield _shortened(recap, room, words)
    yield _shortened(recap, 0, words)


def with_most_events(recap: Recap, most: int, words: Words) -> Recap:
    return _keeping_events(recap, set(_by_interest(recap.happenings)[:most]), words)


def _by_interest(events: Sequence[Happening]) -> list[int]:
    """Those with a note hold the story, and the latest lead into the next session."""
    return sorted(range(len(events)), key=lambda n: (not events[n].note, -n))


def _shortened(recap: Recap, room: float, words: Words) -> Recap:
    """The three parts share the room evenly, and what one doesn't need goes to the others."""
    recap = _with_texts_cut(recap, room)
    lengths = _lengths(recap)
    shares, left = [0.0] * len(lengths), room - len(recap.heading.note) / _LINE
    for done, part in enumerate(sorted(range(len(lengths)), key=lambda n: sum(lengths[n]))):
        shares[part] = min(sum(lengths[part]), left / (len(lengths) - done))
        left -= shares[part]
    events, changes, stakes = recap.happenings, _changes(recap), _stakes(recap)
    orders = [
        _by_interest(events),
        sorted(range(len(changes)), key=lambda n: not changes[n].is_major),
        sorted(range(len(stakes)), key=lambda n: -stakes[n].chance),
    ]
    kept = [_best(*each) for each in zip(lengths, orders, shares, strict=True)]
    recap = _keeping_events(recap, kept[0], words)
    recap = _keeping_stakes(_keeping_changes(recap, kept[1], words), kept[2], words)
    texts = [recap.heading.note, *(each.text for each in _changes(recap))]
    texts += (text for each in recap.happenings for text in (each.note, each.result))
    texts += (effect.text for each in recap.happenings for effect in each.effects)
    is_cut = any(text.endswith(_CUT) for text in texts)
    return _noted(recap, "texts", is_cut and words("recap.cut_short"))


def _best(lengths: list[float], order: list[int], room: float) -> set[int]:
    kept: set[int] = set()
    for place in order:
        if lengths[place] > room + _ROUNDING:
            # One that could never fit mustn't keep out all that rank below it.
            if kept:
                break
            continue
        room -= lengths[place]
        kept.add(place)
    return kept


def _with_texts_cut(recap: Recap, room: float) -> Recap:
    def cut(text: str, per_line: float = _NOTE) -> str:
        most = max(_SHORTEST_TEXT, int(room * per_line))
        if len(text) <= most:
            return text
        return textwrap.wrap(text[: most + 1], most - len(_CUT))[0] + _CUT

    def briefer(event: Happening) -> Happening:
        effects = tuple(replace(each, text=cut(each.text)) for each in event.effects)
        return replace(event, note=cut(event.note), result=cut(event.result), effects=effects)

    events = tuple(map(briefer, recap.happenings))
    changes = tuple(
        replace(member, changes=tuple(replace(c, text=cut(c.text)) for c in member.changes))
        for member in recap.changes
    )
    heading = replace(recap.heading, note=cut(recap.heading.note.strip(), _SESSION_NOTE))
    return replace(recap, heading=heading, happenings=events, changes=changes)


def _keeping_events(recap: Recap, kept: set[int], words: Words) -> Recap:
    events = tuple(each for place, each in enumerate(recap.happenings) if place in kept)
    count = len(recap.happenings) - len(events)
    note = count > 0 and words("recap.fewer_events", count=count, all=len(recap.happenings))
    return _noted(replace(recap, happenings=events), "happened", note)


def _keeping_changes(recap: Recap, kept: set[int], words: Words) -> Recap:
    total = len(_changes(recap))
    places = iter(range(total))
    members = [
        replace(member, changes=tuple(c for c in member.changes if next(places) in kept))
        for member in recap.changes
    ]
    count = total - len(kept)
    note = count > 0 and words("recap.fewer_changes", count=count, all=total)
    return _noted(replace(recap, changes=tuple(m for m in members if m.changes)), "changed", note)


def _keeping_stakes(recap: Recap, kept: set[int], words: Words) -> Recap:
    stakes = _stakes(recap)
    dropped = [each.chance for place, each in enumerate(stakes) if place not in kept]
    if not (dropped and recap.outlook):
        return recap
    places = iter(range(len(stakes)))
    tables = [
        replace(table, stakes=tuple(s for s in table.stakes if next(places) in kept))
        for table in recap.outlook.tables
    ]
    outlook = replace(recap.outlook, tables=tuple(table for table in tables if table.stakes))
    most = percent(max(dropped), words)
    note = words("recap.fewer_risks", count=len(dropped), all=len(stakes), chance=most)
    return _noted(replace(recap, outlook=outlook), "risks", note)


def _noted(recap: Recap, part: str, note: str | Literal[False]) -> Recap:
    return replace(recap, left_out=recap.left_out | {part: note}) if note else recap


def _changes(recap: Recap) -> list[NetChange]:
    return [change for member in recap.changes for change in member.changes]


def _stakes(recap: Recap) -> list[Stake]:
    tables = recap.outlook.tables if recap.outlook else ()
    return [stake for table in tables for stake in table.stakes]


def _lengths(recap: Recap) -> list[list[float]]:
    return [
        [_event_length(each) for each in recap.happenings],
        [_lines(each.text) + 0.3 for each in _changes(recap)],
        [_lines(" ".join(each.names) * 2) + len(each.remarks) + 0.5 for each in _stakes(recap)],
    ]


def _event_length(event: Happening) -> float:
    head = " ".join([event.entry.title, event.result, *(each.text for each in event.effects)])
    return _lines(head) + _lines(event.note) + 0.3


def _lines(text: str) -> int:
    return math.ceil(len(text) / _LINE)
