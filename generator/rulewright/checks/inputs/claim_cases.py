"""The inputs that a claim is about, from the plainest to as far as there is room for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from rulewright.checks.inputs.cases import Choices, Inputs, Relevance
from rulewright.checks.inputs.rule_cases import Trials
from rulewright.checks.verdicts import Lengths, Reach
from rulewright.engine.errors import OverLimit
from rulewright.game.inputs import choices, field_at, flattened, leaves
from rulewright.language import types
from rulewright.language.types import Field
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, fail

_LONG_LIST, _LONGEST_LIST = 20, 200
_LAST_ROUND = 50
_EXAMPLES: dict[type, str] = {types.DiceText: "[d6, 2d6]", types.Rational: "[1/4, 1/2, 1]"}


class ClaimCases:
    """An input is `open` if it matters and is a list, a text or a number with no bounds."""

    def __init__(self, relevance: Relevance, with_: Mapping[str, Node], where: Location) -> None:
        self.relevance, self._rule = relevance, relevance.rule
        self.stated = {
            name: _stated(field_at(self._rule, name, node.key_where), node)
            for name, node in flattened(self._rule, with_).items()
        }
        self.open: dict[str, types.Type] = {}
        listed: dict[str, Sequence[Data]] = dict(self.stated)
        for name, field, matters in self._left_out():
            every = field.type.every if matters else None
            if matters and every is None:
                if field.default is None:
                    example = _EXAMPLES.get(type(field.type), "0..10")
                    fix = f'Give it in "with", such as {{{name}: {example}}}.'
                    fail(
                        where, f'"{name}" has no bounds, so the claim must say what it covers', fix
                    )
                self.open[name] = field.type
            listed[name] = every or [field.any_value()]
        _check_size(listed, where)
        self._listed = {name: sorted(each, key=_size) for name, each in listed.items()}
        # The last round of which every case has been given out.
        self._round = 0
        self.is_exhausted = not self.open

    def _left_out(self) -> Iterator[tuple[str, Field, bool]]:
        """A name such as hero.bonds.tobin.rating puts an entry in a list, beside any others."""
        waiting = list(self.relevance.inputs())
        for name, field, matters in waiting:
            if any(f"{name}.".startswith(f"{other}.") for other in self.stated):
                continue
            inside = (
                each.removeprefix(f"{name}.") for each in self.stated if each.startswith(f"{name}.")
            )
            ids = dict.fromkeys(each.partition(".")[0] for each in inside)
            if ids and isinstance(kind := field.type, types.Roster):
                ends = (end and max(0, end - len(ids)) for end in (kind.size.low, kind.size.high))
                field = replace(field, type=replace(kind, size=types.Number(*ends)))
                for id_ in ids:
                    own = leaves(kind.record.fields, f"{name}.{id_}.")
                    waiting += [(n, f, matters and self.relevance.reads(f)) for n, f in own]
            yield name, field, matters

    def plainest(self) -> Iterator[Inputs]:
        """With each open input at its default."""
        return _every(self._listed)

    def wider(self) -> Iterator[Inputs]:
        """Round after round, while a whole one fits the limit. Each repeats the one before."""
        clues, kinds = self.relevance, self.open.values()
        has_end = all(kind.is_covered(clues, _LAST_ROUND) for kind in kinds)
        most = limits.CLAIM_CASES if has_end else limits.CLAIM_TRIES
        before: dict[str, list[Data]] = {}
        while not self.is_exhausted and self._round < _LAST_ROUND:
            round_ = self._round + 1
            now = {name: kind.in_round(clues, round_, most) for name, kind in self.open.items()}
            if prod(map(len, (self._listed | now).values())) > most:
                return
            if now != before:
                yield from _every(self._listed | now)
            self._round, before = round_, now
            self.is_exhausted = all(kind.is_covered(clues, round_) for kind in kinds)

    def edges(self) -> Iterator[Inputs]:
        """Long lists, far numbers, and those near the ones that the rule names."""
        named = [n + 1 for n in self.relevance.numbers if _LONG_LIST <= n < _LONGEST_LIST]
        longest = max(named, default=_LONG_LIST)
        return iter(Trials(self.relevance, {**self._listed, **self.open}, longest))

    def plainer(self, inputs: Inputs) -> Iterator[Inputs]:
        """Where nothing is open, cases come smallest first, so there is nothing to look for."""
        for name, value in inputs.items() if self.open else ():
            if name not in self.stated:
                kind = self.open.get(name) or field_at(self._rule, name, None).type
                is_varied = name in self.open or self._listed[name][1:]
                yield from (inputs | {name: each} for each in kind.smaller(value) if is_varied)

    def from_lead(self, lead: Inputs) -> Inputs:
        """The solver's case, with the plainest of each input that makes no difference."""
        found = {
            name: lead[name] if name in self.open or each[1:] else each[0]
            for name, each in self._listed.items()
        }
        # An entry of a catalogue keeps its name.
        for name, each in self.stated.items():
            found[name] = next((choice for choice in each if choice == found[name]), found[name])
        return found

    def reach(self) -> dict[str, Reach]:
        reach: dict[str, Reach] = {}
        for name, kind in self.open.items():
            if not self._round:
                reach[name] = tuple(self._listed[name])
            elif kind.is_covered(self.relevance, self._round):
                continue
            elif (covered := kind.reach(self._round)) is None:
                reach[name] = tuple(kind.in_round(self.relevance, self._round, limits.CLAIM_TRIES))
            else:
                reach[name] = Lengths(covered[-1]) if isinstance(covered, range) else covered
        return reach


def _stated(field: Field, node: Node) -> Sequence[Data]:
    if isinstance(field.type, types.Rational) and ".." in str(node.plain()):
        fix = f"List those that you mean, such as {_EXAMPLES[types.Rational]}."
        node.fail("a range has no end of fractions in it, so a claim can't cover one", fix)
    return choices(field, node, node.where)


def _check_size(listed: Choices, where: Location) -> None:
    sizes = (c.stop - c.start if isinstance(c, range) else len(c) for c in listed.values())
    if (cases := prod(sizes)) > limits.CLAIM_CASES:
        varied = ", ".join(name for name, each in listed.items() if each[1:])
        message = f"this claim has {cases:,} cases, over the limit of {limits.CLAIM_CASES:,}"
        raise OverLimit(Problem(where, message, f'Narrow some of these in "with": {varied}.'))


def _size(value: Data) -> int:
    """Numbers nearest to zero come first, and words in their own order."""
    return abs(value) if isinstance(value, int) else 0


def _every(columns: Choices) -> Iterator[Inputs]:
    return (dict(zip(columns, values, strict=True)) for values in product(*columns.values()))
