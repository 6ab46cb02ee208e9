"""The ways to name an option. "Those showing 4 or more" fits many rolls, and "6, 5" only a few."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rulewright.engine.exact.decisions import Decision, Situation
from rulewright.figures.strategy.describing import Describer, item_type
from rulewright.language import types
from rulewright.language.expressions import Apply
from rulewright.language.operations import Pools
from rulewright.language.pools import Hand
from rulewright.language.values import Numeric

# By their words' keys. Where several fit a row, the first is printed.
_WAYS = (
    *("any", "all", "none", "option", "highest", "lowest", "alike", "matching", "at_least"),
    *("at_most", "highest_by", "lowest_by", "at_least_by", "at_most_by", "different"),
    *("best_few", "worst_few"),
)


class Advice(NamedTuple):
    way: str
    value: object = None
    # For cards and symbol dice, the label of the field that it goes by.
    field: str = ""


# With each option that a reader could take it to mean.
_Way = tuple[Advice, Sequence[object]]
# The options' or faces' numbers, by the label of their field if they are entries.
_Sizes = dict[str, dict[object, Numeric]]


def is_plain(advice: Advice) -> bool:
    """Whether it can be followed with no working out."""
    return place_of(advice) <= _WAYS.index("option")


def place_of(advice: Advice) -> int:
    return _WAYS.index(advice.way)


def advice_for(decision: Decision, describer: Describer) -> list[list[Advice]]:
    """For each situation, all that is right there."""
    situations, source = decision.situations, decision.step.options
    every, kind = {o for each in situations for o in each.options}, item_type(source.type)
    if isinstance(source, Apply) and source.operation is Pools.SUBSETS:
        faces = {face for option in every if isinstance(option, Hand) for face in option.faces}
        sizes = _sizes(faces, item_type(kind), describer)
        ways = cache(lambda whole: list(_ways_to_keep(whole, sizes)))
        return [_right(each, ways(each.options[0])) for each in situations]
    varies = len({each.options for each in situations}) > 1
    sizes = _sizes(every, kind, describer) if varies else {}
    return [_right(each, _ends(each.options, sizes)) for each in situations]


def _sizes(things: Iterable[object], kind: types.Type | None, describer: Describer) -> _Sizes:
    if isinstance(kind, types.Entry):
        entries, fields = kind.catalogue.entries, describer.number_fields(kind.catalogue)
        return {f.label: {id_: entries[str(id_)][f.name] for id_ in things} for f in fields}
    numbers: dict[object, Numeric] = {n: n for n in things if isinstance(n, Numeric)}
    return {"": numbers} if isinstance(kind, types.Number) else {}


def _right(situation: Situation, ways: Iterable[_Way]) -> list[Advice]:
    sound = {situation.options[place] for place in situation.sound}
    found = [Advice("option", option) for option in sound]
    found += [advice for advice, meant in ways if sound.issuperset(meant)]
    return found + [Advice("any")] * sound.issuperset(situation.options)


def _by(way: str, field: str, value: object = None) -> Advice:
    return Advice(f"{way}_by" if field else way, value, field)


def _ends(options: tuple[object, ...], sizes: _Sizes) -> Iterator[_Way]:
    for field, size in sizes.items():
        for way, end in (("highest", max), ("lowest", min)):
            edge = end(size[option] for option in options)
            yield _by(way, field), [option for option in options if size[option] == edge]


def _ways_to_keep(whole: Hand, sizes: _Sizes) -> Iterator[_Way]:
    faces, counts = whole.faces, Counter(whole.faces)
    yield Advice("all"), [whole]
    yield Advice("none"), [Hand(())]
    yield Advice("different"), [Hand(tuple(counts))]
    most = max(counts.values(), default=0)
    sets = [Hand((face,) * most) for face in counts if counts[face] == most] or [whole]
    yield Advice("alike"), sets
    for field, size in sizes.items():
        for edge in sorted(set(size.values())):
            yield _by("at_least", field, edge), [Hand(tuple(f for f in faces if size[f] >= edge))]
            yield _by("at_most", field, edge), [Hand(tuple(f for f in faces if size[f] <= edge))]
    if "" in sizes:
        yield Advice("matching"), sets[:1]
        for few in range(1, len(faces) + 1):
            yield Advice("best_few", few) if few > 1 else Advice("highest"), [Hand(faces[:few])]
            yield Advice("worst_few", few) if few > 1 else Advice("lowest"), [Hand(faces[-few:])]
