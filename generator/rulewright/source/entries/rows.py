"""What every kind of file comes down to: rows of named values that know their place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.locations import Location, Source
from rulewright.support.problems import fail

# Spaces that can't be seen come along with pasted text.
_ASIDE = re.compile(r"[\s_\u00ad\u200b\ufeff]+")


@dataclass(frozen=True, slots=True)
class FileRow:
    """One entry as its file has it."""

    values: Node
    # As messages name it, such as "row 4". Empty where the file's name says it all.
    label: str = ""
    # Its key in a mapping by id.
    key: str | None = None
    # A note's title, and its text.
    title: Node | None = None
    body: Node | None = None


@dataclass
class FileRows:
    sources: list[Source]
    rows: list[FileRow]
    # Each column's heading, or each key that some entry has, and where it first stands.
    headings: dict[str, Location]
    # In a sheet, the letters of each heading's column.
    letters: dict[str, str] = field(default_factory=dict)
    # What the file's program puts between thousands: "," or ".", "" for nothing, None if unknown.
    thousands: str | None = ""
    other_sheets: Sequence[str] = ()


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Two names are the same one if they differ only in case, spaces and `_`."""
    return _ASIDE.sub("", name).casefold()


def keys_of(rows: list[FileRow]) -> dict[str, Location]:
    found: dict[str, Location] = {}
    for row in rows:
        for name, node in row.values.entries().items():
            if name not in found:
                found[name] = node.key_where
    return found


def check_count(count: int, where: Location) -> None:
    if count > limits.CATALOGUE_ENTRIES:
        message = f"this is over the limit of {limits.CATALOGUE_ENTRIES:,} entries in a catalogue"
        fail(where, message, "Split it into several catalogues.")
