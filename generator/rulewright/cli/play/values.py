"""Asking for a value of a field's type, and naming what is in the cast."""

from collections.abc import Callable
from dataclasses import replace

from rulewright.campaign.edit_writing import by_type
from rulewright.campaign.replay.cast import Cast, read_value
from rulewright.campaign.secrets.marks import Path
from rulewright.cli.play.prompts import ask, pick
from rulewright.figures.campaign.member import is_hidden, name_of
from rulewright.game.inputs import leaves
from rulewright.language.types import Container, Field, Flag, ListOf, Record, Roster, Type
from rulewright.language.values import Data, as_entries, as_prose, as_text
from rulewright.source.nodes import Node
from rulewright.support.problems import fail


def label_at(cast: Cast, link: Path) -> str:
    """Such as "Ilsa Marrow › Tobin Reed › Rating". A list is named only at the end."""
    kind: Type = Roster(cast.roles[link[0]].record)
    names = []
    for depth, key in enumerate(link, 1):
        assert isinstance(kind, Container)
        holder, kind = kind, kind.part(key)
        if isinstance(holder, Record):
            if not isinstance(kind, Roster) or depth == len(link):
                names.append(holder.fields[key].label)
        elif isinstance(kind, Record):
            names.append(name_of(kind, as_entries(cast.at(link[:depth])), key))
        else:
            names.append(key)
    return " › ".join(names)


def ask_value(
    field: Field,
    now: Data | None = None,
    allows: Callable[[Data], bool] = lambda value: True,
) -> Node:
    """Enter keeps the value that it has `now`, or else its default."""
    kind, default = field.type, field.default if now is None else now
    if kind.is_few and (kind.is_word or isinstance(kind, Flag)):
        words = {True: "yes", False: "no"} if isinstance(kind, Flag) else {}
        legal = [each for each in kind.every or () if allows(each)]
        options = {each: (words.get(bool(each)) or kind.printed(each), each) for each in legal}
        if options:
            usual = None if default is None else options.get(default)
            chosen = pick(f"{field.label}?", list(options.values()), default=usual)
            return Node.typed(as_text(chosen))

    def read(text: str) -> Node:
        node = Node.typed(text)
        if not allows(read_value(by_type(node, kind), kind)):
            fail(None, "the rule doesn't allow that now")
        return node

    hint = "" if kind.holds_text else kind.takes
    if isinstance(kind, ListOf):
        hint = "with commas between"
    elif isinstance(kind.every, range) and len(kind.every) <= 100:
        hint = _runs([number for number in kind.every if allows(number)]) or hint
    question = f"{field.label} ({hint})" if hint else field.label
    return ask(question, read, "" if default is None else as_prose(default))


def _runs(numbers: list[int]) -> str:
    """Such as "0 to 3, 5"."""
    firsts = (n for n in numbers if n - 1 not in numbers)
    lasts = (n for n in numbers if n + 1 not in numbers)
    pairs = zip(firsts, lasts, strict=True)
    return ", ".join(f"{first} to {last}" if first < last else str(first) for first, last in pairs)


def ask_fields(record: Record, title: str = "") -> dict[str, Node]:
    """Of a new record, by dotted name: those that are to differ from their defaults."""
    found = {}
    for dotted, field in leaves(record.fields):
        is_optional = field.default is not None and not field.type.misfit(field.default)
        if is_optional and (field.type.inner_record or is_hidden(field)):
            continue
        node = ask_value(replace(field, label=f"{title} › {field.label}") if title else field)
        if read_value(by_type(node, field.type), field.type) != field.default:
            found[dotted] = node
    return found
