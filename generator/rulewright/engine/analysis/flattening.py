"""Gives each field of a rule's records a slot of its own, where it is clear which record is meant.

Exact odds can then drop a field that no later step reads, and remember a call by the few that it
does read. A rule that picks among records, or works on a list of them, is left as it is.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, assert_never

from rulewright.language import instructions, types
from rulewright.language.expressions import AndOr, Apply, Constant, Expr, IfElse, Slot, apply
from rulewright.language.instructions import (
    RECORDS,
    SHARED,
    Arm,
    Block,
    Instruction,
    Procedure,
    Set,
)
from rulewright.language.operations import LinkToField, MappingItem, Present, ReadField
from rulewright.language.values import Link

# The record that a slot is sure to point at.
Links = dict[str, Link]
_MOST_STEPS = 5_000


class Flat(NamedTuple):
    block: Block
    # For each field of the records that the rule starts with, its slot and its path.
    fields: dict[str, Link]


class _Unclear(Exception):
    pass


def with_fields_as_slots(block: Block, links: Mapping[str, Link]) -> Flat:
    flattener = _Flattener()
    try:
        return Flat(flattener.block(block, dict(links)), flattener.fields)
    except _Unclear:
        return Flat(block, {})


class _Flattener:
    def __init__(self) -> None:
        self.fields: dict[str, Link] = {}
        self._made: set[str] = set()
        self._callees: dict[tuple[object, ...], tuple[Procedure, Links]] = {}
        self._steps = 0

    def block(self, block: Block, links: Links) -> Block:
        """Brings `links` up to the block's end."""
        self._steps += len(block)
        if self._steps > _MOST_STEPS:
            raise _Unclear
        return tuple([new for step in block for new in self._step(step, links)])

    def _step(self, step: Instruction, links: Links) -> Iterator[Instruction]:
        match step:
            case instructions.Set(slot, value):
                new = self._expr(value, links)
                yield step if new is value else replace(step, value=new)
                _point(links, slot, _link(value, links))
            case instructions.Alias(slot, source):
                yield step
                _point_below(links, slot, _below(links, source.slot))
            case instructions.SetField(link, value, field):
                if field.type.inner_record or not (path := _link(link, links)):
                    raise _Unclear
                yield Set(self._slot(path), self._expr(value, links))
            case instructions.New():
                yield from self._new(step, links)
            case instructions.Require(message):
                yield replace(step, message=self._expr(message, links))
            case instructions.Say(text):
                if text.fallible:
                    yield replace(step, text=self._expr(text, links))
            case instructions.Chance(_, source):
                yield replace(step, source=self._expr(source, links))
            case instructions.Observe(slot, question):
                yield replace(step, question=self._expr(question, links))
                links.pop(slot, None)
            case instructions.Choose(_, options):
                yield replace(step, options=self._expr(options, links))
            case instructions.Call():
                yield self._call(step, links)
            case instructions.If():
                yield self._if(step, links)
            case instructions.Repeat():
                yield self._repeat(step, links)
            case _:
                assert_never(step)

    def _slot(self, path: Link) -> str:
        slot = SHARED + "/".join(map(str, path)).replace(".", "/")
        if path[0] not in self._made and self.fields.setdefault(slot, path) != path:
            raise _Unclear
        return slot

    def _expr(self, expr: Expr, links: Links) -> Expr:
        if RECORDS not in expr.reads:
            return expr
        match expr:
            case Apply(kind, ReadField(field) | LinkToField(field), (_, owner)):
                if not (link := _link(owner, links)):
                    raise _Unclear
                path = Link((*link, field.name))
                is_read = isinstance(expr.operation, ReadField)
                return Slot(kind, self._slot(path)) if is_read else Constant(kind, path)
            case Apply():
                return replace(expr, operands=tuple([self._expr(p, links) for p in expr.operands]))
            case IfElse():
                return IfElse(expr.type, *(self._expr(part, links) for part in expr.parts))
            case AndOr(kind, joint):
                return AndOr(kind, joint, *(self._expr(part, links) for part in expr.parts))
        raise _Unclear

    def _new(self, step: instructions.New, links: Links) -> Iterator[Instruction]:
        """Its name is new each time that it is read, so no link from a loop's last pass is sure."""
        self._made.add(name := f"#{len(self._made)}")
        links[step.slot] = link = Link([name])
        whole = Slot(step.value.type, f"{step.slot}#whole")
        yield Set(whole.slot, self._expr(step.value, links))
        yield Set(step.slot, Constant(whole.type, link))
        waiting: list[tuple[Link, Expr]] = [(link, whole)]
        for path, value in waiting:
            if isinstance(value.type, types.Record):
                for key, field in value.type.fields.items():
                    part = apply(field.type, MappingItem(()), value, Constant(types.Text(), key))
                    waiting.append((Link((*path, key)), part))
            elif not value.type.inner_record:
                yield Set(self._slot(path), value)

    def _call(self, call: instructions.Call, links: Links) -> Instruction:
        callee = call.procedure
        given = {n: link for n, expr in call.arguments.items() if (link := _link(expr, links))}
        arguments = {name: self._expr(expr, links) for name, expr in call.arguments.items()}
        makes_records, key = instructions.New in callee.kinds, (callee, *given.items())
        if makes_records or any(field.type.inner_record for field in callee.inputs.values()):
            if makes_records or key not in self._callees:
                body = self.block(callee.body, given)
                self._callees[key] = (
                    Procedure(callee.name, callee.where, callee.inputs, body),
                    given,
                )
            callee, given = self._callees[key]
        _point_below(links, call.slot, given)
        return instructions.Call(call.slot, callee, arguments)

    def _if(self, choice: instructions.If, links: Links) -> Instruction:
        arms, ends = [], []
        for arm in choice.arms:
            prelude = self.block(arm.prelude, links)
            ends.append(dict(links))
            arms.append(Arm(prelude, self._expr(arm.test, links), self.block(arm.body, ends[-1])))
        otherwise = self.block(choice.otherwise, links)
        for end in ends:
            _keep_agreed(links, end)
        return instructions.If(tuple(arms), otherwise)

    def _repeat(self, loop: instructions.Repeat, links: Links) -> Instruction:
        times = loop.times and self._expr(loop.times, links)
        while True:
            body = self.block(loop.body, end := dict(links))
            if not _keep_agreed(links, end):
                return replace(loop, times=times, body=body)


def _link(expr: Expr, links: Links) -> Link | None:
    match expr:
        case Slot(_, slot):
            return links.get(slot)
        case Apply(_, Present(), (inner,)):
            return _link(inner, links)
        case Apply(_, LinkToField(field), (_, owner)):
            return (link := _link(owner, links)) and Link((*link, field.name))
    return None


def _point(links: Links, slot: str, link: Link | None) -> None:
    links.pop(slot, None)
    if link:
        links[slot] = link


def _below(links: Links, slot: str) -> Links:
    return {n[len(slot) + 1 :]: link for n, link in links.items() if n.startswith(f"{slot}.")}


def _point_below(links: Links, slot: str, inner: Links) -> None:
    for name in _below(links, slot):
        del links[f"{slot}.{name}"]
    links |= {f"{slot}.{name}": link for name, link in inner.items()}


def _keep_agreed(links: Links, other: Links) -> bool:
    """Says whether any had to go."""
    unsure = [slot for slot, link in links.items() if other.get(slot) != link]
    for slot in unsure:
        del links[slot]
    return bool(unsure)
