"""A folder of Markdown notes, one to an entry, with the fields in their front matter."""

import re
from collections.abc import Iterator
from pathlib import Path

from rulewright.source.entries.rows import FileRow, FileRows, check_count, keys_of
from rulewright.source.nodes import FLAGS, Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support import limits
from rulewright.support.files import read_source
from rulewright.support.locations import Location, Source, composed
from rulewright.support.problems import Problems, fail

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
# The style of a node that holds a note's title or text.
NOTE = "note"

_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_HEADING = re.compile(r"\s*# +([^\n]+)")
# As on a page, a comment that is never closed runs to the end.
_COMMENT = re.compile(r"(?<!`)(`++)[^`\n]++\1|(%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z))", re.DOTALL)
_STRAY_KEY = re.compile(r"^[ \t]*(secret|published) *::? *(true|yes|false|no) *$", re.I | re.M)
# Obsidian's own, which say nothing of a misspelt field.
_NOT_FIELDS = ("aliases", "cssclasses", "published", "tags")


def notes_in(folder: Path) -> Iterator[Path]:
    """At any depth. The folder's index or README is a page about the notes, and not one of them."""
    for path in sorted(folder.rglob("*"), key=lambda path: (path.as_posix().casefold(), path)):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        is_note = path.suffix.lower() in MARKDOWN_SUFFIXES and path.is_file()
        if is_note and not is_hidden and path.stem.lower() not in ("index", "readme"):
            yield path


def read_notes(paths: list[Path], wanted_at: Location, problems: Problems) -> FileRows:
    check_count(len(paths), wanted_at)
    if sum(path.stat().st_size for path in paths) > limits.NOTES_BYTES:
        message = f"these notes are over the limit of {limits.NOTES_BYTES // 1_000_000} MB in all"
        fail(wanted_at, message, "Split them into several catalogues.")
    sources, rows = [], []
    for path in paths:
        with problems.collecting():
            sources.append(read_source(path, wanted_at))
            row = _note(sources[-1], problems)
            keys = {name.lower(): node.value for name, node in row.values.entries().items()}
            if FLAGS.get(str(keys.get("published")).lower()) is not False:
                rows.append(row)
    headings = {name: where for name, where in keys_of(rows).items() if name not in _NOT_FIELDS}
    return FileRows(sources, rows, headings)


def _note(source: Source, problems: Problems) -> FileRow:
    text, start, values = source.text, 0, Node({}, source)
    if opening := _OPENING.match(text):
        if not (closing := _CLOSING.search(text, opening.end())):
            fix = "End it with a line of three hyphens."
            fail(source.at(opening[0].count("\n")), "this front matter is never closed", fix)
        inside = text[opening.end() : closing.start()]
        values = parse_yaml(inside, source.at(opening[0].count("\n") + 1), problems)
        values.value, start = values.entries(), closing.end()
    if stray := _STRAY_KEY.search(text, start):
        where = source.at(text.count("\n", 0, stray.start(1)) + 1)
        fix = "It goes between two --- lines, at the very top."
        fail(where, f'"{stray[1]}" is not in the front matter, so it does nothing', fix)
    title = composed(source.path.stem)
    # A heading that only repeats the file's name spells it better, and is no part of the text.
    if (heading := _HEADING.match(text, start)) and _letters(heading[1]) in {
        _letters(name)
        for name in (title, *(n.value for n in values.entries().values()))
        if isinstance(name, str)
    }:
        title, start = heading[1].strip(), heading.end()
    body = _COMMENT.sub(lambda found: "" if found[2] else found[0], text[start:]).strip()
    end = len(source.lines), len(source.lines[-1]) + 1
    line = text.count("\n", 0, len(text) - len(text[start:].lstrip())) + 1
    return FileRow(
        values,
        title=Node(title, source, style=NOTE),
        body=Node(body or None, source, line, 1, end, NOTE),
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
