"""Changing, adding and taking out anywhere in a campaign's text, while all else in it stays."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from rulewright.campaign.file.editing import YamlSpan, YamlText, inline, line_end, lines_of, prose
from rulewright.campaign.file.saving import HeldFile
from rulewright.language.values import as_text
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support import limits
from rulewright.support.locations import Source, composed
from rulewright.support.problems import Problems, RulewrightError, fail

# The keys and the places in lists that lead to a value, such as ("sessions", 0, "events").
Address = tuple[str | int, ...]
# What stands between two places in the old text, and what is to stand there.
_Splice = tuple[int, int, str]
_Pair = tuple[YamlSpan, YamlSpan]


class Rewrite:
    """Gathers edits. Each address is that of the text as it was before any of them."""

    def __init__(self, file: HeldFile, root: Node, text: str | None = None) -> None:
        """`root` is what the file says, or else what another `text` for it does."""
        self._file, self._root, self._document = file, root, YamlText(text or file.text)
        self._text, self._newline = self._document.text, self._document.newline
        self._splices: list[_Splice] = []
        # What the new text must say: for a list's item, the items that take its place.
        self._meant: dict[Address, list[object]] = {}
        self._inserted: dict[Address, Sequence[object]] = {}

    def change(self, address: Address, keys: Mapping[str, object]) -> None:
        """Makes a mapping read so. Only what differs is written anew."""
        node, span = self._at(address)
        self._meant[address] = [keys]
        if _is_mapping(node, span) or not address:
            self._splices += self._changed(node, span, keys, len(address))
        else:
            self._splices.append((span.start, span.end, " " * (not node.value) + inline(keys)))

    def erase(self, address: Address, places: Collection[int]) -> list[str]:
        """Takes items out of a list, and gives them as they were written."""
        span = self._list_at(address)
        self._meant |= {(*address, place): [] for place in places}
        items = [span.children[place] for place in sorted(places)]
        if span.flow:
            self._splices += self._without([(each, each) for each in span.children], places)
            return [self._text[item.start : item.end] for item in items]
        lines = [(self._document.dash_line(i), line_end(self._text, i.end)) for i in items]
        self._splices += [(start - len(self._newline), end, "") for start, end in lines]
        return [self._text[start:end] for start, end in lines]

    def insert(self, address: Address, place: int, items: list[Mapping[str, object]]) -> None:
        """Into a list that is not empty. A comment above an item stays with that item."""
        document, span = self._document, self._list_at(address)
        self._inserted[*address, place] = items
        near = span.children[max(place - 1, 0)]
        if span.flow:
            new = ", ".join(map(inline, items))
            at, new = (near.end, f", {new}") if place else (near.start, f"{new}, ")
        else:
            indent = document.dash_column(near)
            new = "".join(self._newline + line for line in lines_of(items, indent))
            key = self._pair(self._at(address[:-1])[1], address[-1])[0]
            at = document.below((near if place else key).end, indent + 1)
        self._splices.append((at, at, new))

    def checked(self) -> tuple[str, Node]:
        """The new text, and what it says."""
        parts, done = [self._document.mark], 0
        for start, end, new in sorted(self._splices, key=lambda splice: splice[:2]):
            parts += [self._text[done:start], new]
            done = max(done, end)
        text = "".join([*parts, self._text[done:]])
        holders = {a[:end] for a in (*self._meant, *self._inserted) for end in range(len(a))}
        return text, verified(self._file, text, self._expected(self._root, (), holders)[0])

    def _expected(self, node: Node, address: Address, holders: set[Address]) -> list[object]:
        if address not in holders:
            return self._meant.get(address, [node])
        if isinstance(node.value, dict):
            entries = node.value.items()
            return [{k: self._expected(each, (*address, k), holders)[0] for k, each in entries}]
        found: list[object] = []
        for place, item in enumerate([*node.items(), None]):
            found += self._inserted.get((*address, place), ())
            found += self._expected(item, (*address, place), holders) if item else ()
        return [found]

    def _at(self, address: Address) -> tuple[Node, YamlSpan]:
        node, span = self._root, self._document.root
        for key in address:
            if not span.children:
                refuse_layout(self._file)
            if isinstance(key, int):
                node, span = node.items()[key], span.children[key]
            else:
                node, span = node.entries()[key], self._pair(span, key)[1]
        return node, span

    def _list_at(self, address: Address) -> YamlSpan:
        span = self._at(address)[1]
        return span if span.children else refuse_layout(self._file)

    def _pair(self, span: YamlSpan, key: str | int) -> _Pair:
        return span.entry(str(key)) or refuse_layout(self._file)

    def _changed(
        self, node: Node, span: YamlSpan, keys: Mapping[str, object], depth: int
    ) -> Iterator[_Splice]:
        old = node.entries()
        pairs = list(zip(span.children[::2], span.children[1::2], strict=True))
        names = [composed(key.scalar or "") for key, _ in pairs]
        differ = {k: new for k, new in keys.items() if k not in old or plain(old[k]) != plain(new)}
        for name, (key, value) in zip(names, pairs, strict=True):
            if name in differ and name in old:
                new = differ.pop(name)
                if new and isinstance(new, Mapping) and _is_mapping(old[name], value):
                    yield from self._changed(old[name], value, new, depth + 1)
                else:
                    yield self._replaced(span, (key, value), new, depth)
        gone = {place for place, name in enumerate(names) if name in old and name not in keys}
        if span.flow:
            yield from self._without(pairs, gone)
            if differ:
                at = pairs[-1][1].end if pairs else span.end - 1
                at = max(at, pairs[-1][0].end) if pairs else at
                yield at, at, ", " * (len(gone) < len(pairs)) + inline(differ)[1:-1]
        else:
            yield from self._changed_lines(span, pairs, gone, differ, depth)

    def _changed_lines(
        self, span: YamlSpan, pairs: list[_Pair], gone: set[int], new: dict[str, object], depth: int
    ) -> Iterator[_Splice]:
        indent = self._document.column(pairs[0][0].start) if pairs else 0
        lines = [_entry_lines(key, value, indent, depth) for key, value in new.items()]
        for place in sorted(gone):
            key, value = pairs[place]
            start, end = key.start, line_end(self._text, max(key.end, value.end))
            if place:
                yield start - indent - len(self._newline), end, ""
            elif lines:
                # The first key may share its line with a "- ".
                yield start, end, self._newline.join(lines.pop(0))[indent:]
            else:
                yield start, len(self._text) - len(self._text[end:].lstrip()), ""
        if lines:
            end = max(pairs[-1][0].end, span.end) if pairs else len(self._text.rstrip())
            at = self._document.below(end, indent + 1)
            text = "".join(self._newline + line for entry in lines for line in entry)
            yield at, at, text if self._text else text.lstrip() + self._newline

    def _replaced(self, holder: YamlSpan, pair: _Pair, new: object, depth: int) -> _Splice:
        """The comments inside the old value follow the new one."""
        key, value = pair
        end, indent = max(key.end, value.end), self._document.column(key.start)
        comments = "".join(f"  {each}" for each in self._comments(key.end, value))
        if holder.flow:
            comments += (self._newline + " " * indent) * bool(comments)
            return key.end, end, f": {inline(new)}{comments}"
        first, *more = _entry_lines("", new, indent, depth)
        return key.end, end, self._newline.join([first[first.index(":") :] + comments, *more])

    def _comments(self, start: int, span: YamlSpan) -> Iterator[str]:
        """Those from `start` to the span's end."""
        for child in span.children:
            yield from self._comments(start, child)
            start = max(start, child.end)
        end = span.end if span.scalar is None else span.start
        yield from re.findall(r"#[^\r\n]*", self._text[start:end])

    def _without(self, items: list[_Pair], gone: Collection[int]) -> Iterator[_Splice]:
        """Of those in brackets. Each takes a comma along, but no comment."""
        ends = [max(first.end, last.end) for first, last in items]
        for place in sorted(gone):
            start, end = items[place][0].start, ends[place]
            if any(earlier not in gone for earlier in range(place)):
                start, gap = ends[place - 1], self._text[ends[place - 1] : start]
            elif items[place + 1 :]:
                end, gap = items[place + 1][0].start, self._text[end : items[place + 1][0].start]
            else:
                comma = re.compile(r"\s*,").match(self._text, end)
                end, gap = comma.end() if comma else end, ""
            yield start, end, re.sub(r"^(\s*),", r"\1", gap) if "#" in gap else ""


def _is_mapping(node: Node, span: YamlSpan) -> bool:
    """One that is written out there, and is no alias."""
    return isinstance(node.value, dict) and bool(span.children or span.flow)


def _entry_lines(key: str, value: object, indent: int, depth: int) -> list[str]:
    """The cast, each member and each list of records gets lines of its own."""
    lead = f"{' ' * indent}{inline(key)}:"
    if value and isinstance(value, Mapping):
        is_nested = all(isinstance(each, Mapping) for each in value.values())
        if depth < 2 or (depth == 2 and is_nested):
            inner = (_entry_lines(k, each, indent + 2, depth + 1) for k, each in value.items())
            return [lead, *(line for lines in inner for line in lines)]
    return [f"{lead} {prose(value)}"]


def verified(file: HeldFile, text: str, expected: object) -> Node:
    """A new text for the file, read. It must say just what was meant."""
    if len(text.encode()) > limits.FILE_BYTES:
        fix = "Start a new campaign file, with the cast as it is now."
        fail(file.source.at(), "this file would pass the limit on a file's size", fix)
    plain_text = composed(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    try:
        root = parsed(Source(file.source.path, plain_text))
    except RulewrightError:
        refuse_layout(file)
    return root if plain(root) == plain(expected) else refuse_layout(file)


def refuse_layout(file: HeldFile) -> NoReturn:
    message = "that part of the file can't be changed without changing something else"
    fail(file.source.at(), message, "Write it out in full, with no alias (*) or merge (<<).")


def parsed(source: Source) -> Node:
    problems = Problems()
    root = parse_yaml(source.text, source.at(), problems)
    problems.raise_errors()
    return root


def plain(value: object) -> Any:
    """A copy in dicts, lists and texts, with None for all that is empty, to compare."""
    if isinstance(value, Node):
        value = value.value
    if isinstance(value, dict):
        return {composed(key): plain(item) for key, item in value.items()} or None
    if isinstance(value, list | tuple):
        return [plain(item) for item in value] or None
    return None if value is None else composed(as_text(value)).rstrip() or None
