"""Telling which parts of a page are secret, and refusing what only looks as if it were."""

import re
from difflib import SequenceMatcher

from rulewright.markdown.reading.grammar import ADMONITION
from rulewright.markdown.tree import Line, Part, walk
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

_LOOKS_LIKE_A_MARK = re.compile(
    r"""^[\s>*+\d.-]*+(?:[!?]{2,}\+?|[/:]{3,})\s*+["\[]?(\w+)|\[!\s*+(\w+)"""
    r"""|^\s*+>[\s>]*+!?\[(\w+)!?\](?![(\[])|\{:?\s*+\.(\w+)"""
)
_LOOKS_LIKE_A_KEY = re.compile(
    r"""\W*+([\w -]+?)["']?\s*+[:=]\s*+["']?(?:true|y(es)?|on)\W*$""", re.I
)
KNOWN_TO = re.compile(r"[\s,|:]++known[ -]to\b[\s:\[]*+([^\"\]]*+)\]?", re.I)
_HOW = "Start a line with !!! secret and indent the text under it, or quote it under > [!secret]."


def resembles_secret(word: str) -> bool:
    return len(word) < 12 and SequenceMatcher(None, word.lower(), "secret").ratio() >= 0.8


def is_secret_box(part: Part) -> bool:
    found = ADMONITION.match(part.head) if part.kind == "admonition" else None
    return found is not None and "secret" in found[2].lower().split()


def mark_secrets(parts: list[Part], problems: Problems) -> None:
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        _take_knowers(part, problems)
        if found := part.kind == "admonition" and ADMONITION.match(part.head):
            kinds = found[2].lower().split()
            part.secret = "secret" in kinds
            if not part.secret and (typed := next(filter(resembles_secret, kinds), None)):
                message = f'"{typed}" is not "secret", so players would see this'
                problems.error(part.where, message, 'Did you mean "secret"?')
            meant_next = following and (following.joined or not found[3])
            if part.secret and meant_next and not part.children:
                problems.error(part.where, "nothing is inside this secret", _HOW)
        if part.knowers or not part.secret:
            _refuse_stray_marks(part, problems)
            mark_secrets(part.children, problems)
    for secret in (part for part in parts if part.secret):
        for inner in walk(secret.children):
            _take_knowers(inner, problems)
            inner.secret = True


def _take_knowers(part: Part, problems: Problems) -> None:
    """Out of the box's first line, so that no edition prints them as they are written."""
    if is_secret_box(part) and (found := KNOWN_TO.search(part.head.partition('"')[0])):
        part.head = f"{part.head[: found.start()]} {part.head[found.end() :].strip()}".strip()
        where, ids = part.where, re.findall(r"[^\s,]+", found[1])
        place = where.source, where.line, where.column
        part.knowers = Node([Node(id_, *place) for id_ in ids if id_ != "and"], *place)
        if not ids:
            problems.error(where, "this secret is known to nobody", 'Put ids after "known to".')


def _refuse_stray_marks(part: Part, problems: Problems) -> None:
    words = re.findall(r"\.(\w+)", part.attributes)
    if part.kind in ("fence", "open_fence"):
        words.append(part.head.removeprefix("ad-"))
    places = [part.where] if any(map(resembles_secret, words)) else []
    if part.kind != "fence":
        for line in part.lines:
            outside_code = re.sub(r"(`+).+?\1", "", line.text)
            marks = _LOOKS_LIKE_A_MARK.finditer(outside_code)
            if any(resembles_secret(mark[mark.lastindex or 0]) for mark in marks):
                places.append(line.at())
    if part.kind in ("paragraph", "heading"):
        refuse_stray_keys(part.lines, problems)
    for where in places:
        problems.error(where, "this is not read as a secret, so players would see it", _HOW)


def refuse_stray_keys(lines: list[Line], problems: Problems) -> None:
    """For a page that is not secret, though one of these lines may have been meant to make it."""
    for line in lines:
        found = len(line.text) < 40 and _LOOKS_LIKE_A_KEY.match(line.text.partition(" #")[0])
        if found and resembles_secret(found[1]):
            fix = 'Did you mean "secret: true"? It goes between two --- lines, at the very top.'
            problems.error(line.at(), "this does not make the page secret", fix)
