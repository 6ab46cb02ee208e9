"""Finding the part of a page that an embed names: a heading's section, or a `^id`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.markdown.headings import folded, heading_text
from rulewright.markdown.tree import Part, walk

FOOTNOTE = re.compile(r"\[\^[^\]]+\]")


def section(parts: list[Part], anchor: str) -> list[Part] | None:
    """In `Orc#Tactics`, each heading is looked for under the one before."""
    found = parts
    for number, step in enumerate(filter(None, anchor.split("#"))):
        if not (inner := _named(found[bool(number) :], step)):
            # The sign may be the heading's own.
            return _named(parts, anchor)
        found = inner
    return found


def is_secret(found: Part, parts: list[Part]) -> bool:
    """So is a part of a footnote that only secrets use."""
    if found.secret:
        return True
    notes = [part for part in walk(parts) if part.kind == "footnote"]
    around = [note for note in notes if any(part.where == found.where for part in walk([note]))]
    if not (around and any(part.secret for part in walk(parts))):
        return False
    unread = list(parts)
    while unread:
        part = unread.pop()
        if not (part.secret or part.kind == "footnote"):
            used = FOOTNOTE.findall(f"{part.head} {part.text}")
            unread += part.children
            unread += [c for note in notes if note.head[:-1] in used for c in note.children]
            notes = [note for note in notes if note.head[:-1] not in used]
    return any(note is outer for note in notes for outer in around)


def _named(parts: list[Part], name: str) -> list[Part] | None:
    block_id = f"block-{name[1:].lower()}" if name.startswith("^") else None
    for parent, siblings in _families(parts):
        for index, part in enumerate(siblings):
            if block_id and part.anchor == block_id:
                if parent and parent.kind == "item" and index == 0 and len(siblings) > 1:
                    # An item brings those under it.
                    return [replace(parent, kind="list", children=[parent])]
                return [part]
            if part.kind == "heading" and (
                part.alias == block_id or folded(heading_text(part)) == folded(name)
            ):
                after = enumerate(siblings[index + 1 :], index + 1)
                ends = (i for i, p in after if p.kind == "heading" and p.level <= part.level)
                return siblings[index : next(ends, None)]
    return None


def _families(parts: list[Part]) -> Iterator[tuple[Part | None, list[Part]]]:
    yield None, parts
    yield from ((part, part.children) for part in walk(parts))
