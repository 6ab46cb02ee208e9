"""What a player can see in a situation: each variable, and the totals and counts of their dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulewright.engine.analysis.slicing import every_step
from rulewright.engine.exact.decisions import Decision
from rulewright.engine.exact.workings import Prepared
from rulewright.figures.strategy.describing import Describer, item_type, items_in
from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.expressions import Apply, Slot, nodes_of
from rulewright.language.instructions import POOL, RECORDS, SHARED, Observe, Set, expressions_of
from rulewright.language.pools import Measure
from rulewright.language.types import Type
from rulewright.language.values import Entries, Link, Numeric

LEFT = "left"
_NUMBER = types.Number()
_MOST_COUNTED = 8
# How much a reader would rather do without a column.
_PLAIN, _WORKED_OUT, _LISTED, _UNNAMED = range(4)


@dataclass(frozen=True)
class Seen:
    """One thing, with its value in each situation. Authors know it by `name`."""

    name: str
    label: str
    type: Type | None
    values: Sequence[object]
    burden: int = _PLAIN


class Sight:
    def __init__(self, rule: Rule, ready: Prepared, describer: Describer) -> None:
        self.rule, self.describer, self.words = rule, describer, describer.words
        steps = list(every_step(ready.block))
        # The rule's own come last, since the rules that it calls may use the same names.
        exprs = nodes_of(*(e for step in [*steps, *ready.block] for e in expressions_of(step)))
        self._types = {expr.slot: expr.type for expr in exprs if isinstance(expr, Slot)}
        self._types |= {n: v.type for n, v in rule.variables.items() if v.type}
        # The variables that hold the records which the rule makes for itself.
        self._owners: dict[str, str] = {}
        links: dict[str, str] = {}
        # For the faces that options are taken from, the slot of their pool.
        self._pools: dict[str, str] = {}
        for step in steps:
            if isinstance(step, Observe) and isinstance(query := step.question, Apply):
                pool, measure = query.operands
                if isinstance(pool, Slot) and measure.constant == Measure("faces"):
                    self._pools[step.slot] = pool.slot
            if isinstance(step, Set):
                link, source = step.value.constant, getattr(step.value, "slot", "")
                if made := str(link[0]) if isinstance(link, Link) else links.get(source):
                    links[step.slot] = made
                    if step.slot in rule.variables:
                        self._owners.setdefault(made, step.slot)

    def of(self, decision: Decision, labels: dict[str, str]) -> list[Seen]:
        """Those that vary."""
        states, loops = [each.state for each in decision.situations], 0
        found: list[Seen] = []
        for place, slot in enumerate(decision.layout):
            values = [state[place] for state in states]
            if slot.endswith("#left"):
                loops += 1
                name, label = LEFT + f"_{loops}" * (loops > 1), self.words("strategy.left")
                left = [each + 1 if isinstance(each, int) else each for each in values]
                found.insert(loops - 1, Seen(name, label, _NUMBER, left))
            elif slot == RECORDS:
                found += self._in_records(values)
            elif not slot.endswith("#older"):
                is_offered = slot in decision.step.options.reads and slot.startswith("#")
                source = self._pools.get(slot, slot) if is_offered else slot
                if source == slot or source not in decision.layout:
                    found.append(self._variable(source, values))
        found = [replace(each, label=labels.get(each.name, each.label)) for each in found]
        parts = [part for each in found if len(set(each.values)) > 1 for part in self._parts(each)]
        return [each for each in parts if len(set(each.values)) > 1]

    def _variable(self, slot: str, values: list[object]) -> Seen:
        name = slot.removesuffix(POOL).removesuffix("#pile")
        path = name[1:].split("/") if name.startswith(SHARED) else name.split(".")
        return self._named(path, self._types.get(slot), values)

    def _named(self, path: list[str], kind: Type | None, values: Sequence[object]) -> Seen:
        path = [self._owners.get(path[0], path[0]), *path[1:]]
        if any("#" in part for part in path):
            return Seen("", self.words("strategy.unnamed"), kind, values, _UNNAMED)
        given, variable = self.rule.inputs.get(path[0]), self.rule.variables.get(path[0])
        label = given.label if given else self.rule.label_for(path[0])
        owner: Type | None = variable.type if variable else None
        for part in path[1:]:
            field = owner.all_fields.get(part) if isinstance(owner, types.Record) else None
            label = self._owned(label, field.label if field else self.rule.label_for(part))
            held = owner.record if isinstance(owner, types.Roster) else None
            owner = field.type if field else held
        return Seen(".".join(path), label, kind or owner, values)

    def _owned(self, owner: str, name: str) -> str:
        return self.words("effect.owned", owner=owner, name=name)

    def _in_records(self, values: list[object]) -> Iterator[Seen]:
        flat = [dict(_fields((), records)) for records in values]
        for path in dict.fromkeys(path for each in flat for path in each):
            yield self._named(list(path), None, [each.get(path) for each in flat])

    def _parts(self, whole: Seen) -> Iterator[Seen]:
        """A card by its fields, and a pool by its total and its counts, where those will do."""
        describer, kind = self.describer, whole.type
        if isinstance(kind, types.Entry):
            catalogue, is_merged = kind.catalogue, bool(describer.stand_ins(kind.catalogue))
            fields = catalogue.record.all_fields.values()
            for field in describer.telling_fields(catalogue) if is_merged else fields:
                if is_merged or isinstance(field.type, types.Number | types.Scale | types.Flag):
                    entries = (catalogue.entries.get(str(id_)) for id_ in whole.values)
                    values = [entry[field.name] if entry else None for entry in entries]
                    label = self._owned(whole.label, field.label)
                    yield Seen(whole.name, label, field.type, values, whole.burden)
            if not is_merged:
                yield whole
        elif any(items_in(value) is not None for value in whole.values):
            yield from self._of_items(whole, [items_in(value) or () for value in whole.values])
        else:
            yield replace(whole, type=_NUMBER) if isinstance(kind, types.Pool) else whole

    def _of_items(self, whole: Seen, lists: list[tuple[object, ...]]) -> Iterator[Seen]:
        def part(label: str, values: Sequence[object], kind: Type | None = _NUMBER) -> Seen:
            return Seen(whole.name, label, kind, values, max(whole.burden, _WORKED_OUT))

        words, inner, name = self.words, item_type(whole.type), whole.label
        if all(len(each) == 1 for each in lists):
            yield from self._parts(replace(whole, type=inner, values=[each[0] for each in lists]))
            return
        yield part(words("strategy.count", name=name), list(map(len, lists)))
        items = {item for each in lists for item in each}
        if all(isinstance(item, Numeric) and not isinstance(item, bool) for item in items):
            numbers = [[n for n in each if isinstance(n, Numeric)] for each in lists]
            yield part(words("strategy.total", name=name), list(map(sum, numbers)))
            highest = [max(each, default=None) for each in numbers]
            yield part(words("strategy.top", name=name), highest)
        elif len(items) <= _MOST_COUNTED:
            for item in sorted(items, key=lambda item: self.describer.order(item, inner)):
                label = words("strategy.count_of", name=name, item=self.describer.text(item, inner))
                yield part(label, [each.count(item) for each in lists])
        elif isinstance(inner, types.Entry):
            for field in self.describer.number_fields(inner.catalogue):
                values = [
                    [inner.catalogue.entries[str(id_)][field.name] for id_ in e] for e in lists
                ]
                own = self._owned(name, field.label)
                yield part(words("strategy.total", name=own), list(map(sum, values)))
                yield part(words("strategy.top", name=own), [max(v, default=None) for v in values])
        yield replace(whole, burden=max(whole.burden, _LISTED))


def _fields(path: tuple[str, ...], value: object) -> Iterator[tuple[tuple[str, ...], object]]:
    if isinstance(value, Entries):
        for key, inner in value.items():
            yield from _fields((*path, key if isinstance(key, str) else f"#{key}"), inner)
    else:
        yield path, value
