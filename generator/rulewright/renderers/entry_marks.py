"""The marks on a page's entries, which become ids once the page shows which place is the best.

An entry has the same id on every page, whether it is a stat block, a card or a row there.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple
from urllib.parse import quote, unquote

from markupsafe import Markup

_MARK = re.compile(r'<(\w+) data-rw-mark="([0-3]) ([01]) ([^"\s]+) ([^"\s]+) ([^"\s]+) ([^"\s]*)"')
# Search lists headings, which a row can't hold. So each has one in a template, which browsers skip.
_UNWANTED = re.compile(r"(?s)<template><h6>.*?</template>")


class ShownAs(IntEnum):
    """From the place that a link would most like to lead to."""

    LISTED = 0
    PICKED = 1
    CARD = 2
    ROW = 3


class EntryKey(NamedTuple):
    game_folder: str
    catalogue: str
    id: str

    def __str__(self) -> str:
        return f"{self.game_folder}/{self.catalogue}.{self.id}"


@dataclass(frozen=True)
class PlacedEntry:
    key: EntryKey
    name: str
    shown_as: ShownAs
    is_secret: bool
    anchor: str


def entry_mark(key: EntryKey, shown_as: ShownAs, name: str, *, is_secret: bool) -> Markup:
    texts = " ".join(quote(text, safe="") for text in (*key, name))
    return Markup('data-rw-mark="{} {} {}"').format(int(shown_as), int(is_secret), texts)


def with_entry_ids(text: str, taken: Collection[str]) -> tuple[str, list[PlacedEntry]]:
    """Each entry's first stat block gets its id, or else its first card, or else its first row."""
    best: dict[EntryKey, re.Match[str]] = {}
    for mark in _MARK.finditer(text):
        key = EntryKey(*map(unquote, mark.group(4, 5, 6)))
        if key not in best or mark[2] < best[key][2]:
            best[key] = mark
    used, entries, ids = set(taken), [], {}
    for key, mark in best.items():
        anchor = re.sub(r"[^\w-]+", "-", f"{key.catalogue}-{key.id}")
        while anchor in used:
            anchor += "-entry"
        used.add(anchor)
        ids[mark.start()] = f' id="{anchor}" data-entry'
        entries.append(
            PlacedEntry(key, unquote(mark[7]), ShownAs(int(mark[2])), mark[3] == "1", anchor)
        )
    rows = {each.key: each.anchor for each in entries if each.shown_as is ShownAs.ROW}

    def marked(found: re.Match[str]) -> str:
        if found[1] != "h6" or not text.endswith("<template>", 0, found.start()):
            return f"<{found[1]}{ids.get(found.start(), '')}"
        anchor = rows.pop(EntryKey(*map(unquote, found.group(4, 5, 6))), None)
        return f'<h6 id="{anchor}"' if anchor else "<h6"

    return _UNWANTED.sub("", _MARK.sub(marked, text)) if best else text, entries
