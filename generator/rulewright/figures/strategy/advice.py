"""The ways to name an option. "Those showing 4 or more" fits many rolls, and "6, 5" only a few."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulewright.engine.exact.decisions import Decision, Situation
from rulewright.figures.strategy.describing import Describer, item_type
from rulewright.language import types
from rulewright.language.expressions import Apply
from rulewright.language.operations import Pools
from rulewright.language.pools import Hand
from rulewright.language.values import Face, Numeric

# By their words' keys. Where several fit a row, the first is printed.
_WAYS = (
    *("any", "all", "none", "option", "highest", "lowest", "matching", "at_least", "at_most"),
    *("highest_by", "lowest_by", "different", "best_few", "worst_few"),
)


class Advice(NamedTuple):
    way: str
    value: object = None


def is_plain(advice: Advice) -> bool:
    """Whether it can be followed with no working out."""
    return place_of(advice) <= _WAYS.index("option")


def place_of(advice: Advice) -> int:
    return _WAYS.index(advice.way)


def advice_for(decision: Decision, describer: Describer) -> list[list[Advice]]:
    """For each situation, all that is right there."""
    situations, source = decision.situations, decision.step.options
    every = {option for each in situations for option in each.options}
    if isinstance(source, Apply) and source.operation is Pools.SUBSETS:
        faces = {face for option in every if isinstance(option, Hand) for face in option.faces}
        ways = cache(lambda whole: list(_ways_to_keep(whole, faces)))
        return [_right(each, ways(each.options[0])) for each in situations]
    sizes: dict[str, dict[object, Numeric]] = {}
    if len({each.options for each in situations}) > 1:
        if isinstance(kind := item_type(source.type), types.Entry):
            entries = kind.catalogue.entries
            for field in describer.number_fields(kind.catalogue):
                sizes[field.label] = {id_: entries[str(id_)][field.name] for id_ in every}
        elif isinstance(kind, types.Number):
            sizes[""] = {n: n for n in every if isinstance(n, Numeric)}
    return [_right(each, list(_ends(each, sizes))) for each in situations]


def _right(situation: Situation, ways: list[tuple[Advice, object]]) -> list[Advice]:
    sound = [situation.options[place] for place in situation.sound]
    found = [Advice("option", option) for option in sound]
    found += [advice for advice, option in ways if option in sound]
    return found + [Advice("any")] * (len(sound) == len(situation.options))


def _ends(
    situation: Situation, sizes: dict[str, dict[object, Numeric]]
) -> Iterator[tuple[Advice, object]]:
    """`sizes` has the options' numbers, by the label of their field if they are cards."""
    for label, size in sizes.items():
        for way, end in (("highest", max), ("lowest", min)):
            edge = end(size[option] for option in situation.options)
            meant = [n for n, option in enumerate(situation.options) if size[option] == edge]
            if set(meant) <= set(situation.sound):
                advice = Advice(f"{way}_by", label) if label else Advice(way)
                yield advice, situation.options[meant[0]]


def _ways_to_keep(whole: Hand, every: set[Face]) -> Iterator[tuple[Advice, object]]:
    faces, counts = whole.faces, Counter(whole.faces)
    yield Advice("all"), whole
    yield Advice("none"), Hand(())
    yield Advice("different"), Hand(tuple(counts))
    sets = counts.most_common()
    numbers = [face for face in faces if isinstance(face, int)]
    # Only numbers have a highest to break a tie.
    if numbers or len(sets) < 2 or sets[0][1] > sets[1][1]:
        yield Advice("matching"), Hand(tuple(face for face in faces if face == sets[0][0]))
    if all(isinstance(face, int) for face in every):
        for edge in sorted(map(int, every)):
            yield Advice("at_least", edge), Hand(tuple(n for n in numbers if n >= edge))
            yield Advice("at_most", edge), Hand(tuple(n for n in numbers if n <= edge))
        for size in range(1, len(faces) + 1):
            yield Advice("best_few", size) if size > 1 else Advice("highest"), Hand(faces[:size])
            yield Advice("worst_few", size) if size > 1 else Advice("lowest"), Hand(faces[-size:])
