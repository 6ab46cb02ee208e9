"""What a sweep must remember for one query, as the faces go by."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from rulewright.language import pools
from rulewright.language.pools import Answer, Dice, Joined, Kept, Leaf, Mapped, Measure, Only, Query
from rulewright.language.values import Entries, Face

Memory = TypeVar("Memory", bound=Hashable)
# For each keep, the dice still to skip and to take.
Keeps = tuple[tuple[int, int], ...]
Faces = tuple[Face, ...]


class Use(NamedTuple):
    """One place where a roll, a deal or a hand stands in a query's pool."""

    leaf: Leaf
    # For the field of a pool of records, its value by id.
    field: Entries | None
    filters: tuple[Only, ...]

    def value(self, face: Face) -> Face | None:
        return face if self.field is None else self.field.get(face)

    def score(self, measure: Measure) -> Callable[[Face], int]:
        """What one die adds to a sum or a count, where no keep is in its way."""
        if self.field is None and not self.filters:
            return measure.score

        def score(face: Face) -> int:
            value = self.value(face)
            is_in = value is not None and all(only.lets(value) for only in self.filters)
            return measure.score(value) if is_in and value is not None else 0

        return score


def uses_in(pool: Dice, filters: tuple[Only, ...] = ()) -> Iterator[Use]:
    if isinstance(pool, Joined):
        for part in pool.parts:
            yield from uses_in(part, filters)
    elif isinstance(pool, Kept | Only):
        yield from uses_in(pool.pool, (*filters, pool) if isinstance(pool, Only) else filters)
    elif isinstance(pool, Mapped):
        yield Use(pool.leaf, pool.values, filters)
    else:
        yield Use(pool, None, filters)


def has_keep(pool: Dice) -> bool:
    if isinstance(pool, Joined):
        return any(map(has_keep, pool.parts))
    return has_keep(pool.pool) if isinstance(pool, Only) else isinstance(pool, Kept)


def is_flat(pool: Dice) -> bool:
    return not has_keep(pool) and not any(use.filters for use in uses_in(pool))


def is_additive(query: Query) -> bool:
    return query.measure.kind in ("sum", "count") and not has_keep(query.pool)


class Tally(Generic[Memory]):
    """`counts` and `sizes` have a number for each of its `uses`."""

    # Whether `close` does anything, and whether `is_done` can hold.
    closes = can_finish = False

    def __init__(self, query: Query) -> None:
        self.pool, self.measure = query
        self.uses = list(uses_in(self.pool))

    @abstractmethod
    def start(self, sizes: Sequence[int]) -> Memory: ...

    @abstractmethod
    def show(self, memory: Memory, face: Face, counts: Sequence[int]) -> Memory: ...

    @abstractmethod
    def answer(self, memory: Memory) -> Answer: ...

    def arriving(self, face: Face, counts: Sequence[int]) -> int:
        pairs = zip(self.uses, counts, strict=True)
        return sum([count for use, count in pairs if use.value(face) is not None])

    def kind_of(self, face: Face, use: Use) -> Hashable:
        """Faces of one kind make the same difference."""
        return use.value(face)

    def likeness(self, face: Face, counts: Sequence[int], value: Face | None) -> Hashable:
        """The same wherever `show` and `close` would do the same."""
        return face, value, *counts

    def close(self, memory: Memory, value: Face | None) -> Memory:
        """After the last face that has this value."""
        return memory

    def is_done(self, memory: Memory) -> bool:
        return False


class Total(Tally[int]):
    """A sum or a count with no keep, which takes the faces in any order."""

    def start(self, sizes: Sequence[int]) -> int:
        return 0

    def kind_of(self, face: Face, use: Use) -> Hashable:
        return use.score(self.measure)(face)

    def show(self, memory: int, face: Face, counts: Sequence[int]) -> int:
        pairs = zip(self.uses, counts, strict=True)
        return memory + sum([n * use.score(self.measure)(face) for use, n in pairs if n])

    def answer(self, memory: int) -> Answer:
        return memory


class Ordered(Tally[tuple[Keeps, int, Faces]]):
    """Takes the values from the highest down. It remembers its keeps, a number and some faces:

    sum, count   the total
    faces        nothing; the faces
    matches      the size of the set under way; those of the largest sets
    straight     the longest run; the length and the last place of the run under way
    """

    def __init__(self, query: Query) -> None:
        super().__init__(query)
        self.closes = self.measure.kind in ("matches", "straight")
        self.can_finish = has_keep(self.pool)

    def start(self, sizes: Sequence[int]) -> tuple[Keeps, int, Faces]:
        keeps: list[tuple[int, int]] = []
        _size(self.pool, iter(sizes), keeps)
        return tuple(keeps), 0, ()

    def show(
        self, memory: tuple[Keeps, int, Faces], face: Face, counts: Sequence[int]
    ) -> tuple[Keeps, int, Faces]:
        keeps, number, faces = memory
        values = [use.value(face) if n else None for use, n in zip(self.uses, counts, strict=True)]
        value = next((each for each in values if each is not None), None)
        if value is None:
            return memory
        left: list[tuple[int, int]] = []
        arriving = (0 if each is None else n for each, n in zip(values, counts, strict=True))
        passed = _pass(self.pool, value, arriving, iter(keeps), left)
        kind = self.measure.kind
        if passed and kind == "faces":
            faces += (value,) * passed
        elif passed and kind == "straight":
            place = self.measure.place(value)
            run = int(faces[0]) + int(faces[1]) - place if faces else 1
            faces = (run if faces and int(faces[1]) - place <= 1 else 1, place)
            number = max(number, int(faces[0]))
        elif passed:
            number += passed * (1 if kind == "matches" else self.measure.score(value))
        return tuple(left), number, faces

    def close(
        self, memory: tuple[Keeps, int, Faces], value: Face | None
    ) -> tuple[Keeps, int, Faces]:
        keeps, number, faces = memory
        if self.measure.kind == "matches" and number:
            return keeps, 0, tuple(sorted((*faces, number), reverse=True)[: self.measure.nth])
        if self.measure.kind == "straight" and faces and self.measure.has_place(value):
            assert value is not None
            return memory if faces[1] == self.measure.place(value) else (keeps, number, ())
        return memory

    def is_done(self, memory: tuple[Keeps, int, Faces]) -> bool:
        return not _is_open(self.pool, iter(memory[0]))

    def answer(self, memory: tuple[Keeps, int, Faces]) -> Answer:
        _, number, faces = memory
        if self.measure.kind == "matches":
            return int(faces[-1]) if len(faces) == self.measure.nth else 0
        return pools.hand(faces).faces if self.measure.kind == "faces" else number


class Sets(Tally[tuple[int, ...]]):
    """Matches with no keep or filter: the size of the set under way, then of the largest."""

    closes = True

    def start(self, sizes: Sequence[int]) -> tuple[int, ...]:
        return (0,) * (self.measure.nth + 1)

    def likeness(self, face: Face, counts: Sequence[int], value: Face | None) -> Hashable:
        return self.arriving(face, counts)

    def show(self, memory: tuple[int, ...], face: Face, counts: Sequence[int]) -> tuple[int, ...]:
        return memory[0] + self.arriving(face, counts), *memory[1:]

    def close(self, memory: tuple[int, ...], value: Face | None) -> tuple[int, ...]:
        return 0, *sorted(memory, reverse=True)[:-1]

    def answer(self, memory: tuple[int, ...]) -> Answer:
        return memory[-1]


class Run(Tally[tuple[int, int, bool]]):
    """A straight with no keep or filter: the longest, that under way, and whether it goes on."""

    closes = True

    def __init__(self, query: Query, values: Iterable[Face | None]) -> None:
        super().__init__(query)
        self.places = {
            self.measure.place(v) for v in values if v is not None and self.measure.has_place(v)
        }

    def start(self, sizes: Sequence[int]) -> tuple[int, int, bool]:
        return 0, 0, False

    def _has_next(self, value: Face | None) -> bool | None:
        """None for a value that is none of its business."""
        if value is None or not self.measure.has_place(value):
            return None
        return self.measure.place(value) - 1 in self.places

    def likeness(self, face: Face, counts: Sequence[int], value: Face | None) -> Hashable:
        return self.arriving(face, counts) > 0, self._has_next(value)

    def show(
        self, memory: tuple[int, int, bool], face: Face, counts: Sequence[int]
    ) -> tuple[int, int, bool]:
        return memory[0], memory[1], memory[2] or self.arriving(face, counts) > 0

    def close(self, memory: tuple[int, int, bool], value: Face | None) -> tuple[int, int, bool]:
        if (has_next := self._has_next(value)) is None:
            return memory
        run = memory[1] + 1 if memory[2] else 0
        return max(memory[0], run), run if has_next else 0, False

    def answer(self, memory: tuple[int, int, bool]) -> Answer:
        return memory[0]


class Collector(Tally[tuple[Faces, ...]]):
    """For a query that needs another order than the sweep's. It remembers the values themselves."""

    def __init__(self, query: Query) -> None:
        super().__init__(query)
        self.is_flat = is_flat(self.pool)
        # Values that can stand for each other, as suits can when only their sizes are asked.
        self.alike: Faces = ()

    def start(self, sizes: Sequence[int]) -> tuple[Faces, ...]:
        return ((),) * (1 if self.is_flat else len(sizes))

    def show(
        self, memory: tuple[Faces, ...], face: Face, counts: Sequence[int]
    ) -> tuple[Faces, ...]:
        found = list(memory)
        for place, (use, count) in enumerate(zip(self.uses, counts, strict=True)):
            if count and (value := use.value(face)) is not None:
                own = 0 if self.is_flat else place
                found[own] = tuple(sorted(found[own] + (value,) * count))
        return tuple(found)

    def close(self, memory: tuple[Faces, ...], value: Face | None) -> tuple[Faces, ...]:
        if not self.alike:
            return memory
        sizes = sorted(Counter(memory[0]).values())
        return (tuple(v for v, size in zip(self.alike, sizes, strict=False) for _ in range(size)),)

    def answer(self, memory: tuple[Faces, ...]) -> Answer:
        hands = map(pools.hand, memory)
        pool = next(hands) if self.is_flat else _filled(self.pool, hands)
        assert isinstance(pool, pools.Hand)
        return self.measure.of(pool.faces)


def is_sized(pool: Dice, is_kept: bool = False) -> bool:
    """Whether each keep knows how many dice will reach it."""
    if isinstance(pool, Joined):
        return all(is_sized(part, is_kept) for part in pool.parts)
    if isinstance(pool, Kept):
        return is_sized(pool.pool, True)
    if isinstance(pool, Only):
        return not is_kept and is_sized(pool.pool)
    is_partial = (
        isinstance(pool, Mapped)
        and not pool.values.keys() >= pools.die_of(pool.leaf).weights.keys()
    )
    return not (is_kept and is_partial)


def _filled(pool: Dice, hands: Iterator[pools.Hand]) -> Dice:
    if isinstance(pool, Joined):
        return pools.join(*[_filled(part, hands) for part in pool.parts])
    if isinstance(pool, Kept):
        return pools.keep(_filled(pool.pool, hands), pool.mode, pool.amount)
    if isinstance(pool, Only):
        return pools.only(_filled(pool.pool, hands), pool.among, pool.wanted)
    return next(hands)


def _size(pool: Dice, sizes: Iterator[int], keeps: list[tuple[int, int]]) -> int:
    """The number of dice in a pool. Adds each of its keeps to `keeps`, inner ones first."""
    if isinstance(pool, Kept):
        skip, take = pools.window(_size(pool.pool, sizes, keeps), pool.mode, pool.amount)
        keeps.append((skip if take else 0, take))
        return take
    if isinstance(pool, Joined):
        return sum(_size(part, sizes, keeps) for part in pool.parts)
    return _size(pool.pool, sizes, keeps) if isinstance(pool, Only) else next(sizes)


def _pass(
    pool: Dice,
    value: Face,
    arriving: Iterator[int],
    waiting: Iterator[tuple[int, int]],
    left: list[tuple[int, int]],
) -> int:
    """How many of the arriving dice reach the pool."""
    if isinstance(pool, Kept):
        arrived = _pass(pool.pool, value, arriving, waiting, left)
        skip, take = next(waiting)
        passed = min(take, max(0, arrived - skip))
        left.append((max(0, skip - arrived), take - passed))
        return passed
    if isinstance(pool, Joined):
        return sum([_pass(part, value, arriving, waiting, left) for part in pool.parts])
    if isinstance(pool, Only):
        return _pass(pool.pool, value, arriving, waiting, left) * pool.lets(value)
    return next(arriving)


def _is_open(pool: Dice, keeps: Iterator[tuple[int, int]]) -> bool:
    if isinstance(pool, Kept):
        return _is_open(pool.pool, keeps) & (next(keeps)[1] > 0)
    if isinstance(pool, Joined):
        return sum(_is_open(part, keeps) for part in pool.parts) > 0
    return _is_open(pool.pool, keeps) if isinstance(pool, Only) else True
