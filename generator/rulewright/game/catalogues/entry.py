"""An entry as it is read, and the id that its name gives it."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulewright.language.values import Entries
from rulewright.support.locations import Location
from rulewright.support.problems import Problem


class ReadEntry(NamedTuple):
    id: str
    fields: Entries
    where: Location
    is_secret: bool = False
    # For one from a file: where a field or else the whole entry is, and that place in words.
    locate: Callable[[str | None], tuple[Location, str]] | None = None
    # What is wrong with it unless it is secret.
    borrowed: Sequence[Problem] = ()

    def placed(self, field: str | None) -> tuple[Location, str]:
        """Where to report a fault, and what to start its message with."""
        where, words = self.locate(field) if self.locate else (self.where, "")
        return where, words and f"{words}: "


def id_of(name: str) -> str:
    """`Giant Rat (Diseased)` is `giant_rat_diseased`. A letter's accents and vowel signs stay."""
    words = [""]
    for each in name.lower():
        if each.isalnum() or (words[-1] and unicodedata.category(each)[0] == "M"):
            words[-1] += each
        elif words[-1]:
            words.append("")
    return "_".join(filter(None, words))
