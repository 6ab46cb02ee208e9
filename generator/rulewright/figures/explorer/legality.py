"""Refusing the records that a game's `require` limits don't allow."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from rulewright.engine.action import Action
from rulewright.engine.exact.odds import Distribution
from rulewright.figures.variation import Subject
from rulewright.language.instructions import expressions_of, walk
from rulewright.language.runner import run_over
from rulewright.language.types import Field, Record
from rulewright.source.nodes import Node


class _Requirement(NamedTuple):
    path: tuple[str, ...]
    record: str
    # Among those of the record.
    place: int
    # The dotted names of the fields that it reads.
    reads: set[str]


class LegalSubject(Subject):
    """A limit holds only if the block gives all that it reads: a default is nobody's number."""

    _held: tuple[_Requirement, ...] = ()

    def hold_to_limits(self, controls: Collection[str]) -> None:
        self._held = tuple(self._requirements(self.rule.inputs, (), controls))

    def limited(self, controls: Collection[str]) -> set[str]:
        """The inputs that the limits on these controls read."""
        found = self._requirements(self.rule.inputs, (), controls)
        return {name for each in found for name in each.reads}

    def check(self, action: Action) -> None:
        for path, record, place, _ in self._held:
            run_over(action.game.requirements[record][place], action.records.at(path))

    def odds(self, action: Action, of: Node, given: Node | None) -> Distribution:
        self.check(action)
        return super().odds(action, of, given)

    def _requirements(
        self, fields: Mapping[str, Field], within: tuple[str, ...], controls: Collection[str]
    ) -> Iterator[_Requirement]:
        for name, field in fields.items():
            if not isinstance(record := field.type, Record):
                continue
            path = (*within, name)
            yield from self._requirements(record.fields, path, controls)
            for place, limit in enumerate(self.game.requirements.get(record.name, ())):
                exprs = (expr for step in walk(limit.body) for expr in expressions_of(step))
                slots = {slot for expr in exprs for slot in expr.reads} & record.fields.keys()
                reads = {".".join((*path, slot)) for slot in slots}
                if not reads.isdisjoint(controls) and reads <= {*controls, *self.inputs}:
                    yield _Requirement(path, record.name, place, reads)
