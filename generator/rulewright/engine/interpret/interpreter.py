"""Runs instructions once, with dice from a source."""

from collections.abc import Callable
from typing import Any

from rulewright.engine.interpret import trace
from rulewright.engine.interpret.dice_source import DiceSource
from rulewright.game.model import Rule
from rulewright.language import instructions, types
from rulewright.language.instructions import POOL, RECORDS, Block, OverLimit, Procedure
from rulewright.language.pools import Die, hand, window
from rulewright.language.values import Change, Entries, Face, Link, changes
from rulewright.support import limits
from rulewright.support.problems import Problem


class Frame(dict[str, Any]):
    """The slots of one rule. A rule's result is its whole frame, read by dotted names."""

    def __missing__(self, slot: str) -> Any:
        first, _, rest = slot.partition(".")
        result = self.get(first) if rest else None
        return result[rest] if isinstance(result, Frame) else None


def data_of(value: Any, records: Entries) -> Any:
    """A slot's value as plain data: records in place of links, and results as mappings."""
    if isinstance(value, Link):
        try:
            return records.at(value)
        except KeyError:
            return Entries()
    if isinstance(value, Frame):
        named = ((name, each) for name, each in value.items() if "#" not in name)
        return Entries((name, data_of(each, records)) for name, each in named)
    return tuple(data_of(each, records) for each in value) if type(value) is tuple else value


def faces_of(chains: list[list[Any]], explode: str) -> list[Face]:
    """The dice of a pool: a compounding die is one die, and any other roll is a die of its own."""
    if explode == "!!":
        return [sum(chain) for chain in chains]
    return [face for chain in chains for face in chain]


class Player:
    def __init__(self, procedure: Procedure, source: DiceSource) -> None:
        self.procedure = procedure
        self.source = source
        self.steps = 0
        self._runners: dict[type, Callable[[Any, Frame], None]] = {
            instructions.RollDice: self._roll,
            instructions.Call: self._call,
            instructions.If: self._if,
            instructions.Repeat: self._repeat,
        }

    def run(self, block: Block, frame: Frame) -> None:
        self.steps += len(block) + 1
        if self.steps + len(self.source.used) > limits.STEPS_PLAYED:
            limit = f"{limits.STEPS_PLAYED:,}"
            message = f'"{self.procedure.name}" takes more than the limit of {limit} steps'
            raise OverLimit(Problem(self.procedure.where, message, "Use fewer repeats or dice."))
        runners = self._runners
        for instruction in block:
            if runner := runners.get(type(instruction)):
                runner(instruction, frame)
            else:
                instruction.apply(frame)

    def _roll(self, roll: instructions.RollDice, frame: Frame) -> None:
        count, die, *amounts = roll.dice.run(frame)
        chains = [self.source.chain(die, roll.explode, left) for left in range(count, 0, -1)]
        faces = faces_of(chains, roll.explode)
        # Of equal dice, the first to be rolled ranks highest.
        kept = sorted(range(len(faces)), key=faces.__getitem__, reverse=True)
        for mode, amount in zip(roll.keeps, amounts, strict=True):
            skip, take = window(len(kept), mode, amount)
            kept = kept[skip : skip + take]
        frame[roll.slot] = hand([faces[place] for place in kept])
        self._rolled(roll, die, amounts, chains, kept)

    def _rolled(
        self,
        roll: instructions.RollDice,
        die: Die,
        amounts: list[int],
        chains: Any,
        kept: list[int],
    ) -> None:
        """Where a trace takes note of a roll."""

    def _call(self, call: instructions.Call, frame: Frame) -> None:
        inner = Frame({name: code.run(frame) for name, code in call.arguments.items()})
        inner[RECORDS] = frame[RECORDS]
        self.run(call.procedure.body, inner)
        frame[RECORDS], frame[call.slot] = inner.pop(RECORDS), inner

    def _if(self, choice: instructions.If, frame: Frame) -> None:
        for arm in choice.arms:
            if arm.prelude:
                self.run(arm.prelude, frame)
            if arm.test.run(frame):
                return self.run(arm.body, frame) if arm.body else None
        return self.run(choice.otherwise, frame)

    def _repeat(self, loop: instructions.Repeat, frame: Frame) -> None:
        for _ in range(loop.times.run(frame)):
            self.run(loop.body, frame)
            if loop.until and frame[loop.until]:
                break


class TracingPlayer(Player):
    def __init__(self, rule: Rule, source: DiceSource) -> None:
        super().__init__(rule, source)
        self.events: list[trace.Event] = [trace.Entered(rule)]
        self._rules = [rule]
        self._runners |= {
            instructions.Set: self._set,
            instructions.Observe: self._set,
            instructions.Conclude: self._conclude,
            instructions.Say: self._say,
            instructions.SetField: self._store,
        }

    @property
    def _depth(self) -> int:
        return len(self._rules) - 1

    def _set(self, step: instructions.Set | instructions.Observe, frame: Frame) -> None:
        step.apply(frame)
        if step.shown and not step.slot.endswith(POOL) and not isinstance(frame[step.slot], Link):
            value = data_of(frame[step.slot], frame[RECORDS])
            self.events.append(trace.Assigned(step.slot, value, self._depth))

    def _conclude(self, step: instructions.Conclude, frame: Frame) -> None:
        step.apply(frame)
        row = frame["text"] if step.is_row else None
        self.events.append(trace.Concluded(self._rules[-1], frame[step.slot], self._depth, row))

    def _say(self, step: instructions.Say, frame: Frame) -> None:
        self.events.append(trace.Said(step.text.run(frame).strip(), self._depth))

    def _store(self, step: instructions.SetField, frame: Frame) -> None:
        link, before = step.link.run(frame), frame[RECORDS]
        step.apply(frame)
        for change in changes(before.at(link), frame[RECORDS].at(link)):
            path = tuple(map(str, (*link, *change.path)))
            altered = Change(path, change.before, change.after)
            self.events.append(trace.Altered(altered, _field(step.field, change.path), self._depth))

    def _call(self, call: instructions.Call, frame: Frame) -> None:
        assert isinstance(call.procedure, Rule)
        self._rules.append(call.procedure)
        self.events.append(trace.Entered(call.procedure, self._depth))
        super()._call(call, frame)
        self._rules.pop()

    def _rolled(
        self,
        roll: instructions.RollDice,
        die: Die,
        amounts: list[int],
        chains: Any,
        kept: list[int],
    ) -> None:
        shown: list[trace.Shown] = []
        for place, chain in enumerate(chains):
            for extra, face in enumerate(chain):
                is_kept = not roll.keeps or (place if roll.explode == "!!" else len(shown)) in kept
                shown.append(trace.Shown(face, is_kept, extra > 0))
        keeps = "".join(f"{mode}{n}" for mode, n in zip(roll.keeps, amounts, strict=True))
        notation = f"{len(chains) if len(chains) != 1 else ''}{die.name}{roll.explode}{keeps}"
        self.events.append(trace.Rolled(notation, die, tuple(shown), roll.name, self._depth))


def _field(field: types.Field, path: tuple[str, ...]) -> types.Field:
    """The innermost field along a path that starts inside `field`."""
    kind = field.type
    for name in path:
        if isinstance(kind, types.Record):
            field = kind.fields[name]
            kind = field.type
        elif isinstance(kind, types.Roster):
            kind = kind.record
    return field
