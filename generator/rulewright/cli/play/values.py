"""Asking for a value of a field's type, and naming what is in the cast."""

from collections.abc import Callable, Collection
from dataclasses import replace

from rulewright.campaign.edit_writing import by_type
from rulewright.campaign.legal_moves import entries_for
from rulewright.campaign.replay.cast import Cast, read_value
from rulewright.campaign.secrets.marks import Path
from rulewright.cli.play.prompts import ask, pick
from rulewright.figures.campaign.member import is_hidden, name_of
from rulewright.figures.sheets.titles import title_field
from rulewright.game.catalogues.entry import id_of
from rulewright.game.inputs import leaves
from rulewright.language.types import Container, Field, Flag, ListOf, Record, Roster, Type
from rulewright.language.values import Data, NamedEntry, as_entries, as_prose, as_text, free_id
from rulewright.source.nodes import Node
from rulewright.support.problems import fail

# What is typed for each field, by dotted name.
Typed = dict[str, Node]

_LONGEST_ID = 30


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


def ask_entry(record: Record, question: str) -> NamedEntry | None:
    """One of the catalogues' to copy, or None for a record that is to be written out."""
    options: list[tuple[str, NamedEntry | None]] = [("One of your own", None)]
    options += [(entry_label(record, each), each) for each in entries_for(record)]
    return pick(question, options) if options[1:] else None


def entry_label(record: Record, entry: NamedEntry) -> str:
    return f"{record.name_in(entry)} ({entry.path})".strip()


def id_for(record: Record, like: NamedEntry | None, fields: Typed, taken: Collection[str]) -> str:
    title = fields.get(title_field(record))
    name = like.path.partition(".")[2] if like else id_of(title.text() if title else "")
    return free_id(name[:_LONGEST_ID] or record.name, taken)


def ask_fields(record: Record, title: str = "", earlier: Typed | None = None) -> Typed:
    """Of a new record, those that are to differ from their defaults. Enter keeps `earlier` ones."""
    found: Typed = {}
    for dotted, field in leaves(record.fields):
        kind, label = field.type, f"{title} › {field.label}" if title else field.label
        is_optional = field.default is not None and not kind.misfit(field.default)
        if is_optional and (is_hidden(field) or (isinstance(kind, Roster) and field.default)):
            continue
        if isinstance(kind, Roster):
            own = {k: v for k, v in (earlier or {}).items() if k.startswith(f"{dotted}.")}
            found |= _ask_entries(kind.record, label, dotted, own)
            continue
        typed = (earlier or {}).get(dotted)
        was = read_value(by_type(typed, kind), kind) if typed else None
        node = ask_value(replace(field, label=label), was)
        if read_value(by_type(node, kind), kind) != field.default:
            found[dotted] = node
    return found


def _ask_entries(record: Record, label: str, dotted: str, found: Typed) -> Typed:
    while True:
        ids = list(dict.fromkeys(key[len(dotted) + 1 :].partition(".")[0] for key in found))
        options = [("Add one", "add"), *[("Start this list again", "clear")] * bool(ids)]
        question = f"{label}: {', '.join(ids) or 'none'} so far"
        match pick(question, options, default=("no more" if ids else "none", "")):
            case "add":
                like = ask_entry(record, f"{record.label}?")
                fields = {} if like else ask_fields(record, record.label)
                path = f"{dotted}.{id_for(record, like, fields, ids)}"
                found |= {f"{path}.{name}": node for name, node in fields.items()}
                found |= {} if fields else {path: Node.typed(like.path if like else "{}")}
            case "clear":
                found = {}
            case _:
                return found
