"""Slots as authors know them, for messages about states."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from rulewright.engine.errors import TooMuchWork
from rulewright.language.instructions import POOL, RECORDS, SHARED
from rulewright.language.pools import Hand
from rulewright.language.values import Entries, Link, as_text

_SAMPLE = 20_000
_MOST_SHOWN = 6
_FEW = 100


def name_of(slot: str) -> str | None:
    """None for one that no author named."""
    name = slot.removesuffix(POOL).removesuffix("#pile")
    name = name[1:].replace("/", ".") if name.startswith(SHARED) else name
    return None if "#" in name else name


def named(layout: Sequence[str], state: Sequence[object]) -> Iterator[tuple[str, object]]:
    for slot, value in zip(layout, state, strict=True):
        if slot == RECORDS and isinstance(value, Entries):
            for owner, record in value.items():
                yield from _fields(str(owner), record) if isinstance(owner, str) else ()
        elif (name := name_of(slot)) and value is not None and not isinstance(value, Link):
            yield name, value.faces if isinstance(value, Hand) else value


def _fields(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, Entries):
        for key, inner in value.items():
            yield from _fields(f"{name}.{key}", inner)
    else:
        yield name, value


def described(layout: Sequence[str], state: Sequence[object]) -> str:
    """Such as "point is 4 and last is 7"."""
    parts = [f"{name} is {as_text(v)}" for name, v in islice(named(layout, state), _MOST_SHOWN)]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _most_varied(
    layout: Sequence[str], states: Collection[Sequence[object]]
) -> list[tuple[str, list[object]]]:
    """The variables that differ among the states, each with its values, the most varied first."""
    sample = islice(states, 0, None, len(states) // _SAMPLE + 1)
    pairs = dict.fromkeys(pair for state in sample for pair in named(layout, state))
    counts = Counter(name for name, _ in pairs)
    return [
        (name, [value for other, value in pairs if other == name])
        for name, count in counts.most_common(3)
        if count > 1
    ]


def what_to_bound(error: TooMuchWork) -> str:
    """Empty if no variable is to blame."""
    varied = _most_varied(error.layout, error.states) if len(error.states) > _FEW else []
    if not varied:
        return ""
    (name, values), others = varied[0], [f'"{other}"' for other, _ in varied[1:]]
    place = f"In the loop at {error.loop}, " if error.loop else ""
    found = f'{place}"{name}" takes {len(values):,} different values or more'
    found += f", in combination with {' and '.join(others)}." if others else "."
    if not all(isinstance(value, int | Fraction) for value in values):
        return (
            f'{found}\nMake "{name}" smaller, or keep only the count or the field that is needed.'
        )
    fix = f"Bound it, as with {name} = min({name}, 20), or end the loop when it is large enough."
    average = f"\nIf it only grows and decides nothing, mean({name}) is exact as it is."
    return f"{found}\n{fix}{average if place else ''}"
