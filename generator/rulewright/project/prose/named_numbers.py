"""A game's numbers and dice, by the names that a sentence would call them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulewright.figures.catalogue.entries import shown_entries
from rulewright.game.model import Ruleset
from rulewright.language.values import Entries, as_prose, as_text
from rulewright.project.prose.averages import DICE, written_roll

NUMBER = (
    rf"(?<![\w.,/+-])(?P<number>{DICE}|[-+]?(?:\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,12}})"
    r"(?:\.\d{1,6}|/[1-9]\d{0,3})?)(?![\w%/]|[-.,:]\d|-\w)"
)

# Dice are compared as tidied text.
Amount = Fraction | str


@dataclass(frozen=True)
class NamedNumber:
    # What follows `calc:`.
    expression: str
    # Each as `folded` gives it.
    names: tuple[str, ...]
    amount: Amount
    shown: str
    # The folded name of the entry, if it is an entry's field.
    entry: str = ""


def folded(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def amount_of(text: str) -> Amount | None:
    if re.fullmatch(r"[-+]?\d[\d,]{0,15}(?:\.\d{1,9}|/[1-9]\d{0,9})?", text):
        return Fraction(text.replace(",", ""))
    if re.fullmatch(DICE, text, re.IGNORECASE) and written_roll(text):
        return re.sub(r"\s|(?<!\d)1(?=d)", "", text.lower().replace("w", "d"))
    return None


def named_numbers(game: Ruleset, *, gm: bool = True) -> Iterator[NamedNumber]:
    for name, value in game.values.items():
        if not isinstance(value, Entries):
            yield from _number(name, [name], value)
            continue
        for key, inner in value.items():
            if isinstance(key, str):
                heads = name, name.removesuffix("s")
                names = [each for head in heads for each in (f"{key} {head}", f"{head} {key}")]
                yield from _number(_inside(name, key), names, inner)
    for catalogue in game.catalogues.values():
        fields = catalogue.record.all_fields
        for id_, entry in shown_entries(game, catalogue, gm).items():
            # An entry whose name is secret has another id here.
            for key, value in entry.values.items() if entry.id == id_ else ():
                if key in fields:
                    expression = f"{_inside(catalogue.name, id_)}.{key}"
                    yield from _number(expression, [fields[key].label, key], value, entry.name)


def _inside(name: str, key: str) -> str:
    return f"{name}.{key}" if key.isidentifier() else f'{name}["{key}"]'


def _number(
    expression: str, names: list[str], value: object, entry: str = ""
) -> Iterator[NamedNumber]:
    if (amount := amount_of(as_text(value).replace("−", "-"))) is not None:
        unique = tuple(filter(None, dict.fromkeys(map(folded, names))))
        yield NamedNumber(expression, unique, amount, as_prose(value), folded(entry))
