"""A page's headings: their levels, and the ids that links point at."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import combinations

from markdown.extensions import toc

from rulewright.markdown.dialect import plain_text
from rulewright.markdown.reading.grammar import ATTRIBUTES
from rulewright.markdown.tree import Line, Part, walk
from rulewright.support.locations import Location
from rulewright.support.problems import Problems

_TRAILING_ATTRIBUTES = re.compile(rf"\s*{ATTRIBUTES.pattern}\s*$")
_OWN_ID = re.compile(r"""(?:^|\s)(?:#|id=["']?)([^\s"']+)""")
_NOT_SHOWN = re.compile(
    r"`calc:[^`]*`|!\[\[.*?\]\]|!\[.*?\]\(.*?\)|\[\^.*?\]|\[\[[^\]|]*\||\[\[|\]\]"
)
# Python-Markdown is sure to give these the id that we do, so it need not be written out.
_SIMPLE = re.compile(r"[A-Za-z0-9À-ÿ ,.:;'’?!()/&–—-]+")

Slugify = Callable[[str], str]


def default_slug(text: str) -> str:
    """Python-Markdown's, but for words that it would drop, such as those in Greek."""
    letters = unicodedata.normalize("NFKD", text)
    if any(letter.isalpha() and not letter.isascii() for letter in letters):
        return toc.slugify_unicode(text, "-")
    return toc.slugify(text, "-")


def folded(anchor: str) -> str:
    """What the ids that GitHub, Jekyll and MkDocs give one heading have in common."""
    letters = unicodedata.normalize("NFKD", anchor.casefold())
    return "".join(letter for letter in letters if letter.isalnum()) or anchor


def heading_text(heading: Part) -> str:
    text = _TRAILING_ATTRIBUTES.sub("", heading.text)
    return plain_text(_NOT_SHOWN.sub("", text.replace("\n", " ")))


def name_headings(parts: list[Part], slugify: Slugify) -> dict[str, str]:
    """Gives each heading its id. Returns the ids by the folded texts that may stand for them."""
    headings = [part for part in walk(parts) if part.kind == "heading"]
    for heading in headings:
        if heading.lines and (found := _TRAILING_ATTRIBUTES.search(heading.lines[-1].text)):
            last = heading.lines[-1]
            heading.lines = [*heading.lines[:-1], Line(last.start, last.text[: found.start()])]
            heading.attributes += f" {found[1].strip()}"
        if own := _OWN_ID.search(heading.attributes):
            heading.anchor = own[1]
    used = {heading.anchor for heading in headings if heading.anchor}
    by_text: dict[str, str] = {}
    for heading in headings:
        text = heading_text(heading)
        if not heading.anchor:
            slug = slugify(text)
            heading.anchor = toc.unique(slug, used)
            is_sure = _SIMPLE.fullmatch(heading.text) and heading.anchor.isascii()
            if not is_sure or "&" in heading.text.replace("& ", ""):
                heading.attributes += f" #{heading.anchor}"
        by_text.setdefault(folded(text), heading.anchor)
        if heading.alias:
            by_text.setdefault(folded(heading.alias), heading.anchor)
    for path, anchor in _paths(parts):
        by_text.setdefault(path, anchor)
    return by_text


def _paths(parts: list[Part]) -> Iterator[tuple[str, str]]:
    """Each way to name a heading after some of those that it is under, with its id."""
    embedded = {id(inner) for part in walk(parts) if part.page for inner in walk(part.children)}
    above: list[tuple[int, str]] = []
    for heading in (p for p in walk(parts) if p.kind == "heading" and id(p) not in embedded):
        above = [outer for outer in above if outer[0] < heading.level]
        name = folded(heading_text(heading))
        for count in range(1, len(above) + 1):
            for outer in combinations((text for _, text in above), count):
                yield "#".join([*outer, name]), heading.anchor
        above.append((heading.level, name))


def folded_path(anchor: str) -> str:
    return "#".join(folded(step) for step in anchor.split("#") if step)


def warn_of_misplaced_heading(anchor: str, where: Location | None, problems: Problems) -> None:
    outer, _, last = anchor.rpartition("#")
    message = f'there is no "{last}" under "{outer}", so the page\'s first "{last}" is taken'
    problems.warn(where, message, "Name the headings that it stands under, or it alone.")


def with_one_title(parts: list[Part], title: Part) -> list[Part]:
    """A page's contents list and the rulebook's both need exactly one top heading."""
    headings = [part for part in walk(parts) if part.kind == "heading"]
    tops = [heading for heading in headings if heading.level == 1]
    own = own_title(parts)
    if any(top is not own for top in tops):
        first = next(i for i, part in enumerate(headings) if part.level == 1 and part is not own)
        for heading in headings[first:]:
            heading.level = min(6, heading.level + (heading is not own))
    has_title = own or any(part.kind == "html" and "<h1" in part.text for part in parts)
    return parts if has_title else [title, *parts]


def own_title(parts: list[Part]) -> Part | None:
    """The first heading, if it is a top one, with no more than pictures or the like before it."""
    headings = [part for part in parts if part.kind == "heading"]
    if not headings or headings[0].level > 1:
        return None
    is_alone = all(heading.level > 1 for heading in headings[1:])
    return headings[0] if is_alone or parts[0] is headings[0] else None
