"""What each die of a resolution is rolled for: which record or item, and at which step."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rulewright.engine.interpret.choices import Chooser
from rulewright.engine.interpret.dice_source import DiceSource, Purpose
from rulewright.engine.interpret.interpreter import TracingPlayer
from rulewright.language import instructions
from rulewright.language.instructions import Block, Instruction, Procedure, records_in
from rulewright.language.runner import Frame
from rulewright.language.types import Record, Roster
from rulewright.language.values import Entries, Link, as_text

_LONGEST_ITEM = 60


@dataclass(frozen=True)
class Pass:
    """One time round a `for` loop, and the places of its dice and of its part of the trace."""

    item: object
    dice: range
    events: range


class NamedStep(NamedTuple):
    name: str
    # Where a roll goes straight into a field, the slots that say whose field that is.
    owners: frozenset[str] = frozenset()


class PurposePlayer(TracingPlayer):
    """Tells the source what each roll is for, and keeps that for every die."""

    def __init__(self, source: DiceSource, chooser: Chooser) -> None:
        super().__init__(source, chooser)
        action = chooser.action
        self.purposes: list[Purpose] = []
        self.passes: list[Pass] = []
        # The records that were stored whole, as a copy is.
        self.stored: list[tuple[str, ...]] = []
        self.frame = Frame(action.start)
        self._start = action.start
        self._frames: list[Frame] = []
        self._calls: list[str] = []
        self._loops: list[tuple[Frame, instructions.Repeat]] = []
        given = {dotted.partition(".")[0] for dotted in action.inputs}
        kinds = {name: field.type for name, field in action.rule.inputs.items() if name in given}
        kinds = {name: kind for name, kind in kinds.items() if isinstance(kind, Record | Roster)}
        self._roots = [link for name in kinds if isinstance(link := action.start[name], Link)]
        # An input that no other could be taken for goes without saying.
        alike = Counter(kinds.values())
        self._evident = {action.start[name] for name, kind in kinds.items() if alike[kind] == 1}

    def played(self) -> "PurposePlayer":
        self.run(self.procedure.body, self.frame)
        return self

    def run(self, block: Block, frame: Frame) -> None:
        is_new = not self._frames or self._frames[-1] is not frame
        self._frames += [frame] * is_new
        loop = self._loops[-1][1] if self._loops else None
        if loop and block is loop.body and (step := item_step(loop)):
            item, dice, events = step.value.run(frame), len(self.purposes), len(self.events)
            super().run(block, frame)
            self.passes.append(
                Pass(item, range(dice, len(self.purposes)), range(events, len(self.events)))
            )
        else:
            super().run(block, frame)
        if is_new:
            self._frames.pop()

    def _repeat(self, loop: instructions.Repeat, frame: Frame) -> None:
        self._loops.append((frame, loop))
        super()._repeat(loop, frame)
        self._loops.pop()

    def _call(self, call: instructions.Call, frame: Frame) -> None:
        self._calls.append(named_steps(self._rules[-1])[call].name)
        super()._call(call, frame)
        self._calls.pop()

    def _chance(self, roll: instructions.Chance, frame: Frame) -> None:
        name, owners = named_steps(self._rules[-1])[roll]
        picked = [link for slot in owners if isinstance(link := frame[slot], Link)]
        self.source.purpose = Purpose(self._subject(picked), ".".join([*self._calls, name]))
        earlier = len(self.source.used)
        super()._chance(roll, frame)
        self.purposes += [self.source.purpose] * (len(self.source.used) - earlier)

    def _store(self, step: instructions.SetField, frame: Frame) -> None:
        link, before = step.path(frame), records_in(frame)
        super()._store(step, frame)
        if isinstance(step.field.type, Record):
            self.stored.append(tuple(link))
        elif isinstance(step.field.type, Roster):
            old, new = before.at(link), records_in(frame).at(link)
            assert isinstance(old, Entries) and isinstance(new, Entries)
            self.stored += [(*link, id_) for id_ in new if new[id_] is not old.get(id_)]

    def _subject(self, picked: list[Link]) -> str:
        """The items of the loops under way, and the records that the rules have picked out."""
        held: list[object] = []
        for frame, rule in zip(self._frames, self._rules, strict=True):
            steps = (item_step(loop) for owner, loop in self._loops if owner is frame)
            looping = {step.slot for step in steps if step}
            for slot, value in frame.items():
                is_input = frame is self.frame and self._start.get(slot) == value
                is_picked = isinstance(value, Link) and not is_input and "#" not in slot
                if slot in looping or (is_picked and slot not in item_slots(rule)):
                    held.append(value)
        held += picked
        links = [value for value in held if isinstance(value, Link)]
        holders = {link[:end] for link in links for end in range(len(link))}
        names = (self._name(value) for value in held if value not in holders)
        return " ".join(dict.fromkeys(filter(None, names)))

    def _name(self, value: object) -> str:
        if not isinstance(value, Link):
            return " ".join(as_text(value)[:_LONGEST_ITEM].split())
        if value in self._evident:
            return ""
        path: tuple[str | int, ...] = value
        if len(self._roots) == 1 and path[: len(self._roots[0])] == self._roots[0]:
            path = path[len(self._roots[0]) :]
        # A record that belongs to nobody is kept under a number, which says nothing.
        return ".".join(key for key in path if isinstance(key, str))


def item_step(loop: instructions.Repeat) -> instructions.Set | None:
    """Of a `for` loop, the step that takes its next item: the one that no author wrote."""
    first = loop.body[0] if loop.body else None
    if isinstance(first, instructions.Set) and not first.shown and "#" not in first.slot:
        return first
    return None


@lru_cache(maxsize=256)
def item_slots(rule: Procedure) -> frozenset[str]:
    """The variables of a rule's `for` loops."""
    loops = (step for step in instructions.walk(rule.body) if isinstance(step, instructions.Repeat))
    return frozenset(step.slot for step in map(item_step, loops) if step)


@lru_cache(maxsize=256)
def named_steps(rule: Procedure) -> dict[Instruction, NamedStep]:
    """A roll goes by what it sets and a call by its rule. Later ones of a name are numbered."""
    steps = list(instructions.walk(rule.body))
    found: dict[Instruction, NamedStep] = {}
    taken = Counter[str]()
    for place, step in enumerate(steps):
        if isinstance(step, instructions.Call):
            name, owners = step.procedure.name, frozenset[str]()
        elif isinstance(step, instructions.Chance):
            name, owners = NamedStep(step.name) if step.name else _set_by(steps[place:])
        else:
            continue
        taken[name] += 1
        found[step] = NamedStep(name if taken[name] == 1 else f"{name}-{taken[name]}", owners)
    return found


def _set_by(steps: list[Instruction]) -> NamedStep:
    """The field or variable that the first of these steps is on the way to changing."""
    for step in steps:
        if isinstance(step, instructions.SetField):
            return NamedStep(step.field.name, step.link.reads)
        if isinstance(step, instructions.Set | instructions.Observe) and step.shown:
            return NamedStep(step.slot)
        if not isinstance(step, instructions.Chance | instructions.Observe | instructions.Set):
            break
    return NamedStep("roll")
