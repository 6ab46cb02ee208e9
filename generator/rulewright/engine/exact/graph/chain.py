"""The states that a flowchart can reach, and where chance ends up among them.

It is an absorbing Markov chain, solved one strongly connected part at a time.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd
from typing import Generic, NamedTuple, TypeVar

from rulewright.engine.errors import Endless, TooMuchWork
from rulewright.engine.exact.graph import linear
from rulewright.engine.exact.graph.flowchart import Planning, Point
from rulewright.engine.exact.slot_names import described
from rulewright.engine.exact.states import Notes, Spread, State, Stop, note
from rulewright.support.problems import Problem

Key = TypeVar("Key", bound=Hashable)
# Plain steps are passed over, but not so many that a loop of them would go unnoticed.
_LONGEST_SHORTCUT = 50


class Arrows(NamedTuple):
    """Each target's chance is its weight over the total of `spread`, which also has the notes."""

    targets: Sequence[int]
    weights: Sequence[int]
    spread: Spread


NOWHERE = Arrows((), (), Spread({}))


class Amounts(Generic[Key]):
    """Whole numbers over one denominator, which grows when it must. Fractions are far slower."""

    def __init__(self, amounts: dict[Key, int], denominator: int) -> None:
        self.of, self.denominator = amounts, denominator
        self._powers: dict[int, int] = {}

    def divided(self, numerators: list[int], divisor: int) -> list[int]:
        """The numerators are over the denominator as it was before this call."""
        if len(numerators) == 1 and not (both := divmod(numerators[0], divisor))[1]:
            return [both[0]]
        if any(each % divisor for each in numerators):
            lacking = divisor // gcd(divisor, *numerators)
            # A factor that was lacking once will be again, and growing costs a pass over all.
            power = self._powers[lacking] = min(32, 2 * self._powers.get(lacking, 0)) or 1
            factor = lacking**power
            for key, amount in self.of.items():
                self.of[key] = amount * factor
            self.denominator *= factor
            return [each * factor // divisor for each in numerators]
        return [each // divisor for each in numerators]


class Chain:
    """It grows as it is asked about more starts."""

    def __init__(self, end: Point, planner: Planning) -> None:
        self.end, self.planner = end, planner
        self.places: list[tuple[Point, State]] = []
        self.arrows: dict[int, Arrows] = {}
        # Those from which every way on has been followed.
        self._complete: set[int] = set()

    def node(self, point: Point, state: State) -> int:
        passed = []
        while (found := point.nodes.get(state)) is None:
            passed.append((point.nodes, state))
            if len(passed) < _LONGEST_SHORTCUT and (move := point.only_move(state)):
                point, state = move
                continue
            found = len(self.places)
            self.places.append((point, state))
            break
        self.planner.work.left -= 2 * len(passed)
        for nodes, each in passed:
            nodes[each] = found
        return found

    def targets(self, node: int) -> Sequence[int]:
        if node not in self.arrows:
            point, state = self.places[node]
            self.arrows[node] = NOWHERE if point is self.end else self._arrows(point, state)
        return self.arrows[node].targets

    def _arrows(self, point: Point, state: State) -> Arrows:
        following, states, spread = point.moves(state)
        known, work = following.nodes.get, self.planner.work
        targets = [n if (n := known(s)) is not None else self.node(following, s) for s in states]
        work.spend(len(targets) // 2 + 6)
        work.hold(len(self.places))
        return Arrows(targets, list(spread.weights.values()), spread)

    def reach(self, starts: Iterable[int]) -> None:
        """Breadth first, so that a slot that grows without end stands out from the others."""
        waiting = [node for node in starts if node not in self._complete]
        seen = set(waiting)
        try:
            for node in waiting:
                targets = self.targets(node)
                if not seen.issuperset(targets):
                    waiting += (new := sorted(set(targets) - seen - self._complete))
                    seen.update(new)
        except TooMuchWork as error:
            points = {point for point, _ in self.places}
            widest = max(points, key=lambda point: len(point.nodes))
            error.blame(widest.layout, widest.nodes, widest.loop.where if widest.loop else None)
            raise
        self._complete |= seen

    def flow(self, starts: dict[int, int], total: int, arrows: Callable[[int], Arrows]) -> Spread:
        """The states at the end, and the notes of all that is passed on the way."""
        work, notes = self.planner.work, Notes()
        amounts = Amounts[int | Spread](dict(starts.items()), total)
        mass = amounts.of
        for part in reversed(parts_of(starts, lambda node: arrows(node).targets)):
            out = [arrows(node) for node in part]
            if out[0] is NOWHERE:
                continue
            arriving = [mass.pop(node, 0) for node in part]
            if len(part) == 1 and part[0] not in out[0].targets:
                shares = amounts.divided(arriving, out[0].spread.total)
            elif is_closed(part, out):
                note(notes, self.stuck(part), Fraction(sum(arriving), amounts.denominator))
                continue
            else:
                rows = equations(part, out, transposed=True)
                shares = amounts.divided(*linear.solve(rows, arriving, work))
            for share, (targets, weights, spread) in zip(shares, out, strict=True):
                for target, weight in zip(targets, weights, strict=True):
                    mass[target] = mass.get(target, 0) + share * weight
                if spread.notes:
                    mass[spread] = mass.get(spread, 0) + share * spread.total
            for node in part:
                mass.pop(node, 0)
            work.spend(sum([len(each.targets) for each in out]) // 4 + 2, amounts.denominator)
        return self._ended(amounts, notes)

    def _ended(self, amounts: Amounts[int | Spread], notes: Notes) -> Spread:
        common = gcd(amounts.denominator, *amounts.of.values())
        weights = {}
        for key, amount in amounts.of.items():
            if isinstance(key, int):
                weights[self.places[key][1]] = amount // common
                continue
            for reason, chance in key.notes.items():
                note(notes, reason, chance * Fraction(amount, amounts.denominator))
        return Spread(weights, amounts.denominator // common, notes)

    def stuck(self, part: list[int]) -> Stop:
        point, state = self.places[min(part)]
        loop = next(filter(None, (self.places[node][0].loop for node in sorted(part))))
        held = described(point.layout, state)
        message = "this loop may never end" + (f": it is stuck once {held}" if held else "")
        fix = 'Make its "until" hold there too, or give it a limit with "repeat".'
        return Stop(Endless, Problem(loop.where, message, fix))


def is_closed(part: list[int], out: list[Arrows]) -> bool:
    """Whether nothing leads out of it."""
    inside = set(part)
    return all(each.targets and inside.issuperset(each.targets) for each in out) and not any(
        stop for each in out for stop in each.spread.notes
    )


def equations(part: list[int], out: list[Arrows], *, transposed: bool) -> list[linear.Row]:
    """Each node's total on the diagonal, less the weights of the arrows within the part."""
    places = {node: place for place, node in enumerate(part)}
    rows = [{place: each.spread.total} for place, each in enumerate(out)]
    for place, (targets, weights, _) in enumerate(out):
        for target, weight in zip(targets, weights, strict=True):
            if target in places:
                row, column = (places[target], place) if transposed else (place, places[target])
                rows[row][column] = rows[row].get(column, 0) - weight
    return rows


def parts_of(
    starts: Iterable[int],
    targets: Callable[[int], Sequence[int]],
    solved: Mapping[int, object] | None = None,
) -> list[list[int]]:
    """The strongly connected parts, each after all that it leads to (Tarjan's algorithm)."""
    found: list[list[int]] = []
    done = 1 << 60
    # The earliest place on the stack that each node is known to reach.
    low: dict[int, int] = dict.fromkeys(solved or (), done)
    stack: list[int] = []
    path = [(-1, 0, iter(starts))]
    low[-1] = -1
    while path:
        node, place, following = path[-1]
        for target in following:
            if (reached := low.get(target)) is done:
                continue
            if reached is None:
                low[target] = len(stack)
                path.append((target, len(stack), iter(targets(target))))
                stack.append(target)
                break
            if reached < low[node]:
                low[node] = reached
        else:
            path.pop()
            if low[node] == place:
                found.append(stack[place:])
                for each in found[-1]:
                    low[each] = done
                del stack[place:]
            elif path and low[node] < low[path[-1][0]]:
                low[path[-1][0]] = low[node]
    return found
