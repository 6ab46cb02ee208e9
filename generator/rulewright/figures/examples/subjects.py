"""What a test is about, in words: `highest(dice)` is "the highest die"."""

from typing import NamedTuple

from rulewright.engine.interpret.workings import Working
from rulewright.figures.text.labels import shown
from rulewright.figures.text.numbers import number
from rulewright.figures.text.sentences import Grammar
from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.expressions import Apply, Expr, IfElse, Slot
from rulewright.language.instructions import RECORDS, records_in
from rulewright.language.operations import (
    Arithmetic,
    Derived,
    EntryField,
    Keep,
    LinkToField,
    Lists,
    Math,
    Pools,
    Present,
    Rank,
    ReadField,
    Records,
)
from rulewright.language.pools import Die, Query
from rulewright.language.values import Face, Link, Span

# A longer chain of steps is told by its result alone.
DEEPEST = 8


class Topic(NamedTuple):
    # "Wren’s charm". Empty for a plain number, and for a sum that is clearest as its result.
    name: str = ""
    # "Charm", which a verb agrees with.
    label: str = ""
    # For a count of dice, the faces that they show and what one of them is called.
    faces: str = ""
    thing: str = "die"


def unwrapped(expr: Expr, working: Working) -> tuple[Expr, Working]:
    """Without the steps that the author didn't write, and with the side that an `if` took."""
    for _ in range(DEEPEST * 2):
        match expr:
            case Apply(_, Present() | Rank(implied=True) | Math.WITHIN_DIGITS, (inner, *_)):
                expr = inner
            case Apply(_, Records.CONTENTS, (_, inner)):
                expr = inner
            case IfElse(_, test, then, otherwise):
                expr = then if working.value(test) else otherwise
            case Slot(_, slot, "") if (origin := working.origins.get(slot)) and not _is_query(
                origin
            ):
                expr, working = origin.expr, origin
            case _:
                break
    return expr, working


def subject_of(expr: Expr, working: Working, say: Grammar, depth: int = 0) -> Topic:
    expr, working = unwrapped(expr, working)
    words = say.words
    match expr:
        case _ if expr.constant is not None or depth > 2:
            return Topic()
        case Slot(_, slot, "") if slot in working.origins:
            return _read_from_dice(working.origins[slot], say)
        case Slot(_, slot, name) if name or not slot.startswith("#"):
            return _variable(name or slot.rpartition(".")[2], expr, working, say)
        case Apply(_, ReadField(field) | LinkToField(field), (_, holder)):
            return Topic(say.owned(_owner(holder, working), field.label), field.label)
        case Apply(_, EntryField(catalogue, field), (entry,)):
            is_named = not _has_secret_name(catalogue.record)
            owner = catalogue.label(str(working.value(entry))) if is_named else ""
            return Topic(say.owned(owner, field.label), field.label)
        case Apply(_, Derived(field)):
            return Topic(say.owned("", field.label), field.label)
        case Apply(_, Lists.LENGTH, (Apply(_, Records.ENTRIES, (*_, items)) | items,)):
            name = subject_of(items, working, say, depth + 1).name
            return Topic(name and words("reason.number_of", name=name))
        case Apply(_, Arithmetic("+" | "-" | "*" as symbol), (left, right)):
            parts = [subject_of(each, working, say, depth + 1).name for each in (left, right)]
            first, second = (
                name or shown(working.value(each), None, words)
                for name, each in zip(parts, (left, right), strict=True)
            )
            which = {"+": "reason.plus", "-": "reason.minus", "*": "reason.times"}[symbol]
            is_bracketed = symbol != "+" and any(
                _is_sum(e, working) for e in (left, right)[symbol == "-" :]
            )
            if any(parts) and not is_bracketed:
                return Topic(words(which, first=first, second=second))
    return Topic()


def variable_label(name: str, rule: Rule, say: Grammar) -> str:
    if name in rule.inputs:
        return rule.inputs[name].label
    is_plain = name in say.words("reason.rolls").split()
    return say.words("reason.roll") if is_plain else rule.label_for(name)


def span_in_words(span: Span, say: Grammar) -> str:
    low, high = (None if end is None else number(end, say.words) for end in (span.low, span.high))
    if low is None or high is None:
        return say.words("reason.or_more" if high is None else "reason.or_less", value=low or high)
    return low if low == high else say.words("phrase.between", low=low, high=high)


def _is_query(working: Working) -> bool:
    return isinstance(working.expr, Apply) and working.expr.operation is Pools.QUERY


def _is_sum(expr: Expr, working: Working) -> bool:
    inner = unwrapped(expr, working)[0]
    return isinstance(inner, Apply) and inner.operation in (Arithmetic("+"), Arithmetic("-"))


def _variable(name: str, slot: Slot, working: Working, say: Grammar) -> Topic:
    label = working.rule.label_for(name) if slot.owner else variable_label(name, working.rule, say)
    if slot.owner and slot.owner.name:
        return Topic(
            say.owned(say.owned("", working.rule.label_for(slot.owner.name)), label), label
        )
    return Topic(say.owned("", label), label)


def _owner(holder: Expr, working: Working) -> str:
    link = working.value(holder)
    if not (isinstance(holder.type, types.Record) and isinstance(link, Link)):
        return ""
    if _has_secret_name(holder.type):
        return ""
    return holder.type.name_in(records_in({RECORDS: working.slots[RECORDS]}).at(link))


def _has_secret_name(record: types.Record) -> bool:
    """A rule needn't read a name for its reason to give it, so nothing else would hide it."""
    return any(f.secret for f in record.fields.values() if f.name == record.naming_field)


def _read_from_dice(working: Working, say: Grammar) -> Topic:
    query, words = working.value(working.expr), say.words
    assert isinstance(query, Query) and isinstance(working.expr, Apply)
    pool, measure = unwrapped(working.expr.operands[0], working)[0], query.measure
    kind = pool.type if isinstance(pool.type, types.Pool) else types.Pool(types.Number())
    thing = "card" if kind.is_drawn else "die"
    if measure.kind == "count" and measure.among is not None:
        among = measure.among
        if isinstance(among, Span) and isinstance(kind.die, Die) and not kind.explode:
            among = Span(among.low, among.low) if among.low == kind.die.top else among
        return Topic(faces=_faces(among, kind.face, say), thing=thing)
    if measure.kind == "sum" and isinstance(pool, Apply) and isinstance(pool.operation, Keep):
        is_one = pool.operands[1].constant == 1 and pool.operation.mode in ("kh", "kl")
        return Topic(words(f"reason.{pool.operation.mode}_{thing}" if is_one else "reason.kept"))
    if measure.kind in ("sum", "faces"):
        return Topic(say.owned("", words("reason.roll" if thing == "die" else "reason.draw")))
    if measure.kind == "matches":
        return Topic(words("reason.largest_set" if measure.nth == 1 else "reason.next_set"))
    return Topic(words(f"reason.count_{thing}" if measure.kind == "count" else "reason.straight"))


def _faces(among: Span | frozenset[Face], kind: types.Type, say: Grammar) -> str:
    if isinstance(among, Span):
        return span_in_words(among, say)
    ordered = sorted(among, key=lambda face: (isinstance(face, str), face))
    return say.listed([say.value(face, kind) for face in ordered], "or")
