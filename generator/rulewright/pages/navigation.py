"""The order of a site's pages, as MkDocs' `nav`."""

import html
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from rulewright.pages.draft import Draft
from rulewright.pages.edition import Edition
from rulewright.pages.links.failed_targets import may_be_unmade
from rulewright.pages.links.placeholders import own_target
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

# A page's path, a section, or a one-entry mapping from a title to either.
NavEntry = str | dict[str, "NavEntry"] | list["NavEntry"]
Nav = list[NavEntry]

_ROOT = PurePosixPath()
_HOME = PurePosixPath("index.md")
_LONGEST_SECTION = 60


def automatic_nav(edition: Edition, drafts: Iterable[Draft], folder: PurePosixPath = _ROOT) -> Nav:
    """The index, then by `nav_order`, then by name, then generated pages as they were made."""
    groups: dict[str, list[Draft]] = {}
    for draft in drafts:
        groups.setdefault(draft.path.parts[len(folder.parts)], []).append(draft)

    def lead(name: str) -> Draft | None:
        paths = (folder / name, folder / name / "index.md")
        return next((draft for draft in groups[name] if draft.path in paths), None)

    def order(name: str) -> tuple[object, ...]:
        first = lead(name)
        if not any(draft.page for draft in groups[name]):
            return name != "index.md", True
        number = first.page.order if first and first.page else math.inf
        words = re.split(r"(\d+)", name.removesuffix(".md").casefold())
        natural = [word.zfill(20) if word.isdigit() else word for word in words]
        return name != "index.md", False, number, natural

    entries: list[tuple[str, NavEntry]] = []
    for name in sorted(groups, key=order):
        path, first = folder / name, lead(name)
        is_titled = first and str(path) not in edition.games
        title = first.title if first and is_titled else edition.folder_name(path)
        title = html.escape(title, quote=False)
        if first and first.path == path:
            entries.append((title, str(path)))
        else:
            entries.append((title, {title: automatic_nav(edition, groups[name], path)}))
    if len(entries) <= _LONGEST_SECTION:
        return [entry for _, entry in entries]
    index = [entries.pop(0)[1]] if "index.md" in groups else []
    return [*index, *_in_runs(entries)]


def _in_runs(entries: list[tuple[str, NavEntry]]) -> Nav:
    """As a dictionary's volumes are. Each page lists its whole section, so a long one is slow."""
    count = math.ceil(len(entries) / max(_LONGEST_SECTION / 2, math.sqrt(len(entries))))
    size = math.ceil(len(entries) / count)
    runs = [entries[start : start + size] for start in range(0, len(entries), size)]
    return [{f"{run[0][0]} – {run[-1][0]}": [entry for _, entry in run]} for run in runs]


def authors_nav(edition: Edition, written: Node, prose: Problems) -> Nav:
    """The author's own, less what this edition hides, plus generated and secret pages."""
    nav = _entries(edition, written, prose)
    listed = set(pages_in(nav))
    unlisted: dict[str, list[Draft]] = {}
    for draft in edition.drafts.values():
        if draft.path not in listed and (not (page := draft.page) or page.secret or page.knowers):
            unlisted.setdefault(draft.context.game_folder or ".", []).append(draft)
    for name, drafts in unlisted.items():
        folder = PurePosixPath(name)
        section = _section_of(nav, {path for path in listed if path.is_relative_to(folder)})
        entries = automatic_nav(edition, drafts, folder)
        if folder != _ROOT and section is nav:
            entries = [{html.escape(edition.folder_name(folder), quote=False): entries}]
        if folder == _ROOT and str(_HOME) in entries:
            nav.insert(0, entries.pop(0))
        (nav if folder == _ROOT else section).extend(entries)
    return nav


def _entries(edition: Edition, written: Node, prose: Problems) -> Nav:
    if isinstance(written.value, dict):
        items = list(written.value.items())
    else:
        items = [
            pair
            for item in written.items()
            for pair in (item.value.items() if isinstance(item.value, dict) else [("", item)])
        ]
    nav: Nav = []
    for title, node in items:
        entry = (
            _page(edition, node, prose)
            if isinstance(node.value, str)
            else _entries(edition, node, prose)
        )
        if entry:
            nav.append({title: entry} if title else entry)
    return nav


def _page(edition: Edition, node: Node, prose: Problems) -> str:
    name = node.text()
    if own_target(name) is None:
        return name
    path, anchor = edition.targets.find(name, _HOME)
    if path is None and may_be_unmade(edition, name):
        return ""
    if path is None and not name.startswith("/"):
        message = f'nav names "{name}", but there is no such page'
        prose.error(node.where, message, edition.targets.hint(name, _HOME))
        return ""
    if path in edition.targets.secret_pages and not edition.gm:
        return ""
    return name if path is None or anchor else str(path)


def _section_of(nav: Nav, paths: set[PurePosixPath]) -> Nav:
    """The innermost section that holds all of these pages."""
    for entry in nav:
        for section in entry.values() if isinstance(entry, dict) and paths else ():
            if isinstance(section, list) and paths <= set(pages_in(section)):
                return _section_of(section, paths)
    return nav


def pages_in(nav: Iterable[NavEntry]) -> Iterator[PurePosixPath]:
    for entry in nav:
        if isinstance(entry, str):
            yield PurePosixPath(entry)
        else:
            yield from pages_in(entry.values() if isinstance(entry, dict) else entry)
