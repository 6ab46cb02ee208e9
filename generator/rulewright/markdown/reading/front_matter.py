"""The YAML between two `---` lines at the top of a page."""

import html
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import takewhile

import yaml

from rulewright.markdown.reading.secret_parts import refuse_stray_keys, resembles_secret
from rulewright.markdown.reading.visibility import refuse_stray_drafts
from rulewright.markdown.tree import Line
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.problems import Problems, RulewrightError

_KEY = re.compile(r"[\w-]+:")
# Jekyll and Obsidian use these names too, with values that would stop the theme.
_THEME_KEYS = {
    "template": re.compile(r'".*\.html"'),
    "icon": re.compile(r'"(material|fontawesome|octicons|simple|lucide)/[\w/-]+"'),
    "hide": re.compile(r"\[.*"),
    "search": re.compile(r"\{.*"),
    "tags": re.compile(r'\[("([^"\\]|\\.)*"(, )?)+\]'),
}
# The theme puts these into its HTML as they stand.
_PRINTED_RAW = ("description", "author")


def split_front_matter(
    lines: list[Line], problems: Problems, prose: Problems
) -> tuple[dict[str, Node], list[Line]]:
    """The front matter, and the lines after it."""
    first = next((index for index, line in enumerate(lines) if line.text.strip()), 0)
    entries, rest = _split(lines, first, problems, prose)
    if not entries:
        # Up to the first blank line, or else to the end of what could not be read.
        opening = list(takewhile(lambda line: line.text.strip(), lines[first:]))
        refuse_stray_drafts(max(opening, lines[: len(lines) - len(rest)], key=len), problems)
    return entries, rest


def _split(
    lines: list[Line], first: int, problems: Problems, prose: Problems
) -> tuple[dict[str, Node], list[Line]]:
    if lines[first].text.rstrip() != "---":
        return {}, lines
    ends = (i for i in range(first + 1, len(lines)) if lines[i].text.rstrip() in ("---", "..."))
    last = next(ends, None)
    inside = lines[first + 1 : last]
    if not _opens_front_matter(inside, is_closed=last is not None):
        return {}, lines
    if last is None:
        fix = "End it with a line of three hyphens."
        prose.error(lines[first].at(), "this front matter is never closed", fix)
        return {}, lines[first + 1 :]
    entries: dict[str, Node] = {}
    text = "\n".join(line.text for line in inside)
    # Where it may have hidden the page, front matter that can't be read must stop every build.
    is_secret = re.search(r"^\W*(secret|published)\W*:", text, re.IGNORECASE | re.MULTILINE)
    faults = problems if is_secret else prose
    try:
        entries = parse_yaml(text, lines[first + 1].start, faults).entries()
    except RulewrightError as error:
        faults.add(*error.problems)
        if is_secret:
            return {}, []
    if "secret" not in entries:
        refuse_stray_keys(inside, problems)
    return entries, lines[last + 1 :]


def _opens_front_matter(inside: list[Line], is_closed: bool) -> bool:
    """A page may also start with a rule, which has prose after it."""
    typed = next((line.text for line in inside if line.text.strip() and line.text[0] != "#"), None)
    if typed is None:
        return is_closed and not any(line.text.strip() for line in inside)
    is_loose_key = inside[0].text.strip() and re.match(r"[^:*\[]{1,40}:", typed)
    return bool(_KEY.match(typed.lstrip(" \t\"'")) or is_loose_key)


def staged_front_matter(title: str, entries: Mapping[str, Node]) -> str:
    """Always written, or MkDocs would take a first line such as `Example: a rescue` for it."""
    values: dict[str, object] = {}
    for name, node in entries.items():
        if name in _PRINTED_RAW:
            if isinstance(text := node.value, str):
                values[name] = html.escape(text) if re.search('["<>]', text) else text
        elif name in _THEME_KEYS:
            if _THEME_KEYS[name].fullmatch(json.dumps(node.plain())):
                values[name] = node.plain() if name == "tags" else _typed(node)
        elif name != "title" and not resembles_secret(name):
            values[name] = _typed(node)
    dump = partial(yaml.safe_dump, allow_unicode=True, sort_keys=False, width=10**6)
    quoted = dump(title, default_style='"')
    return f"---\ntitle: {quoted}{dump(values) if values else ''}---\n\n"


def _typed(node: Node) -> object:
    """As MkDocs reads it. An impossible date stays text, or MkDocs would print it all as prose."""
    if isinstance(node.value, list):
        return [_typed(item) for item in node.value]
    if isinstance(node.value, dict):
        # Zensical takes only text as a key.
        return {name: _typed(entry) for name, entry in node.value.items()}
    if node.value and not node.style:
        with suppress(yaml.YAMLError, ValueError):
            if isinstance(value := yaml.safe_load(node.value), int | float | date):
                return value
    return node.value
