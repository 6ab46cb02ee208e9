"""Best play: what each state is worth, from the end backwards, and the choice that gets that."""

from collections.abc import Iterable
from fractions import Fraction
from operator import mul

from rulewright.engine.errors import Endless, Refused
from rulewright.engine.exact.graph import linear
from rulewright.engine.exact.graph.chain import (
    NOWHERE,
    Amounts,
    Arrows,
    Chain,
    equations,
    is_closed,
    parts_of,
)
from rulewright.engine.exact.graph.flowchart import SURE, Pick
from rulewright.language.instructions import AIM
from rulewright.support.problems import RulewrightError


class BestPlay:
    """A player avoids any choice after which a `require` might refuse, if there is another."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.worths = Amounts[int]({}, 1)
        # For each choice, the place of its best option.
        self.best: dict[int, int] = {}
        self.refusable: set[int] = set()
        # Those from which some choices lead to a fault in the rules.
        self.faulty: set[int] = set()
        self._aim = chain.end.layout.index(AIM)

    def solve(self, starts: Iterable[int]) -> None:
        starts = [node for node in starts if node not in self.worths.of]
        if starts:
            self.chain.reach(starts)
            for part in parts_of(starts, self.chain.targets, self.worths.of):
                self._solve(part)

    def worth(self, node: int) -> Fraction:
        return Fraction(self.worths.of[node], self.worths.denominator)

    def arrows(self, node: int) -> Arrows:
        """Under best play."""
        found = self.chain.arrows[node]
        return Arrows((found.targets[self.best[node]],), (1,), SURE) if node in self.best else found

    def allowed(self, node: int) -> list[int]:
        """The places of the options that a player would consider."""
        targets = self.chain.arrows[node].targets
        safe = [place for place, target in enumerate(targets) if target not in self.refusable]
        return safe or list(range(len(targets)))

    def fault(self, node: int) -> RulewrightError:
        """Of a node that is `faulty`."""
        notes = self.chain.flow({node: 1}, 1, self.chain.arrows.__getitem__).notes
        stop = next(stop for stop in notes if stop and stop.kind is not Refused)
        return stop.kind(stop.problem)

    def _solve(self, part: list[int]) -> None:
        chain, worths = self.chain, self.worths
        if len(part) == 1 and not (self.faulty or self.refusable) and self._solve_plainly(part[0]):
            return
        out = [chain.arrows[node] for node in part]
        chain.planner.work.spend(
            sum([len(each.targets) for each in out]) // 4 + 2, worths.denominator
        )
        if out[0] is NOWHERE:
            aim = chain.places[part[0]][1][self._aim]
            assert isinstance(aim, int | Fraction)
            worths.of[part[0]] = worths.divided(
                [aim.numerator * worths.denominator], aim.denominator
            )[0]
            return
        choices = [
            n for n in part if isinstance(chain.places[n][0], Pick) and chain.arrows[n].targets
        ]
        is_cyclic = len(part) > 1 or part[0] in out[0].targets
        if self._is_faulty(out) or (is_cyclic and is_closed(part, out)):
            self.faulty.update(part)
            worths.of.update(dict.fromkeys(part, 0))
            return
        if self.refusable or any(stop for each in out for stop in each.spread.notes):
            self._find_refusable(part, set(choices))
        if is_cyclic:
            self._improve(part, choices)
        elif choices:
            self.best[part[0]] = self._best_options(part[0])[0]
            worths.of[part[0]] = worths.of[out[0].targets[self.best[part[0]]]]
        else:
            targets, weights, spread = out[0]
            total = sum([w * worths.of[t] for t, w in zip(targets, weights, strict=True)])
            worths.of[part[0]] = worths.divided([total], spread.total)[0]

    def _solve_plainly(self, node: int) -> bool:
        """Most nodes lead only to solved ones, with nothing to note on the way."""
        (targets, weights, spread), worths = self.chain.arrows[node], self.worths
        if not targets or spread.notes or node in targets:
            return False
        found = list(map(worths.of.__getitem__, targets))
        if isinstance(self.chain.places[node][0], Pick):
            worths.of[node] = max(found)
            self.best[node] = found.index(worths.of[node])
        else:
            worths.of[node] = worths.divided([sum(map(mul, weights, found))], spread.total)[0]
        return True

    def _is_faulty(self, out: list[Arrows]) -> bool:
        return any(
            any(stop and stop.kind is not Refused for stop in each.spread.notes)
            or (self.faulty and not self.faulty.isdisjoint(each.targets))
            for each in out
        )

    def _find_refusable(self, part: list[int], choices: set[int]) -> None:
        arrows, refusable, before = self.chain.arrows, self.refusable, -1
        while before != len(refusable):
            before = len(refusable)
            for node in part:
                targets, _, spread = arrows[node]
                test = all if node in choices else any
                if any(spread.notes) or test(target in refusable for target in targets):
                    refusable.add(node)
            self.chain.planner.work.spend(len(part))

    def _best_options(self, node: int) -> list[int]:
        targets, worth = self.chain.arrows[node].targets, self.worths.of
        allowed = self.allowed(node) if self.refusable else range(len(targets))
        most = max([worth[targets[place]] for place in allowed])
        return [place for place in allowed if worth[targets[place]] == most]

    def _improve(self, part: list[int], choices: list[int]) -> None:
        """Starts from a way of playing that ends, and changes a choice only for a better one."""
        for node in choices:
            self.best[node] = self.allowed(node)[0]
        self._make_it_end(part, {node: self.allowed(node) for node in choices})
        while True:
            self._evaluate(part)
            best = {node: self._best_options(node) for node in choices}
            worse = {node: best[node][0] for node in choices if self.best[node] not in best[node]}
            if not worse:
                break
            self.best |= worse
        self.best |= {node: places[0] for node, places in best.items()}
        self._make_it_end(part, best)

    def _make_it_end(self, part: list[int], options: dict[int, list[int]]) -> None:
        """Where the choices as they stand would go round for ever, takes one that leads out."""
        stuck = set(part)
        while stuck:
            self.chain.planner.work.spend(2 * len(stuck))
            before = len(stuck)
            for node in reversed(part):
                targets, _, spread = self.arrows(node)
                if any(spread.notes) or not stuck.issuperset(targets):
                    stuck.discard(node)
            if len(stuck) == before:
                self._lead_out(stuck, options)

    def _lead_out(self, stuck: set[int], options: dict[int, list[int]]) -> None:
        for node in sorted(stuck & options.keys()):
            for place in options[node]:
                if self.chain.arrows[node].targets[place] not in stuck:
                    self.best[node] = place
                    return
        raise Endless(self.chain.stuck(list(stuck)).problem)

    def _evaluate(self, part: list[int]) -> None:
        worths, inside = self.worths, set(part)
        out = [self.arrows(node) for node in part]
        sums = [
            sum(
                [w * worths.of[t] for t, w in zip(targets, weights, strict=True) if t not in inside]
            )
            for targets, weights, _ in out
        ]
        rows = equations(part, out, transposed=False)
        try:
            found = worths.divided(*linear.solve(rows, sums, self.chain.planner.work))
        except BaseException:
            # A part with worths is taken to be solved.
            for node in part:
                worths.of.pop(node, 0)
            raise
        worths.of.update(zip(part, found, strict=True))
