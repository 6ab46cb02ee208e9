"""What an example starts from, gathered under the people whom it is about."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulewright.engine.action import Action
from rulewright.figures.sheets.layout import field_layout
from rulewright.figures.text.labels import shown
from rulewright.figures.text.sentences import Grammar, as_sentence
from rulewright.game.inputs import field_at
from rulewright.language import types
from rulewright.language.types import Field, Record
from rulewright.language.values import Data


class Detail(NamedTuple):
    # A record's name, or nothing for the rule's other inputs.
    owner: str
    # Such as "charm 3". Empty where the name says it all.
    text: str
    # The label of the input that the record is.
    role: str = ""


def details(
    action: Action, inputs: Mapping[str, Data], say: Grammar, *, bookkeeping: bool = False
) -> list[Detail]:
    """Inputs go by dotted name."""
    rule, found = action.rule, []
    for dotted, value in inputs.items():
        field, within = field_at(rule, dotted, None), dotted.rpartition(".")[0]
        if value == "" or (not bookkeeping and is_bookkeeping(field)):
            continue
        holder = field_at(rule, within, None) if within else None
        if isinstance(field.type, Record) and not within:
            found.append(Detail(_owner(action, dotted, field), "", field.label))
        elif holder and isinstance(holder.type, Record):
            is_name = holder.type.naming_field == field.name
            text = "" if is_name else detail(field.label, value, field.type, say)
            found.append(Detail(_owner(action, within, holder), text, holder.label * is_name))
        else:
            found.append(Detail("", detail(field.label, value, field.type, say)))
    return found


def is_bookkeeping(field: Field) -> bool:
    return field.told.is_never or field_layout(field).form == "hidden"


def detail(label: str, value: object, kind: types.Type | None, say: Grammar) -> str:
    name = say.label(label)
    if isinstance(value, bool):
        return name if value else say.words("setting.no", name=name)
    text = shown(value, kind, say.words) if kind and kind.inner_record else say.value(value, kind)
    is_number = isinstance(kind, types.Number) or kind is None
    return say.words("setting.number" if is_number else "setting.other", name=name, value=text)


def by_owner(found: Sequence[Detail], story: str, say: Grammar) -> list[Detail]:
    """One line for each. A bare name is left out if the story has it."""
    texts: dict[str, list[str]] = {}
    described = {each.owner for each in found if each.text}
    for each in found:
        if each.text:
            texts.setdefault(each.owner, []).append(each.text)
        elif each.owner not in described and each.owner not in story:
            part = say.words("setting.other", name=say.label(each.role), value=each.owner)
            texts.setdefault("", []).append(part)
    told = (
        Detail(owner, as_sentence(say.words("setting.list", details="; ".join(own))))
        for owner, own in texts.items()
    )
    return sorted(told, key=lambda each: not each.owner)


def _owner(action: Action, dotted: str, field: Field) -> str:
    assert isinstance(field.type, Record)
    first, *inner = dotted.split(".")
    return field.type.name_in(action.records.at((*action.link_to(first), *inner))) or field.label
