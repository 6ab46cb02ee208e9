"""The front page of a project that has none: its sections, as the menu has them."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from rulewright.markdown.escaping import literal
from rulewright.pages.draft import Draft
from rulewright.pages.edition import Edition
from rulewright.pages.generated.page import GeneratedPage
from rulewright.pages.navigation import Nav, automatic_nav, pages_in

HOME = PurePosixPath("index.md")
# A few pages that are in no section are the book's chapters. Past that, the rest are folded away.
_MOST_CHAPTERS = 12
_CHAPTERS_OF_MANY = 6
_NAMED_IN_A_SECTION = 3

_Drafts = dict[PurePosixPath, Draft]


@dataclass(frozen=True)
class HomeLink:
    title: str
    path: PurePosixPath
    # The titles of a section's first pages, and whether it has others.
    sample: list[str]
    has_more: bool = False


def home_page(
    edition: Edition, shown: _Drafts, site_name: str, authors: Nav | None
) -> GeneratedPage:
    nav = authors or _by_folder(edition, list(shown.values()))
    while len(nav) == 1 and (inner := _section_in(nav[0])):
        nav = inner
    links = list(_links(shown, nav))
    loose = [link for link in links if not link.sample and shown[link.path].page]
    others = loose[_CHAPTERS_OF_MANY:] if len(loose) > _MOST_CHAPTERS else []
    title = site_name or edition.templates.words("page.home")
    markdown = edition.templates.render(
        "site/home.md",
        title=literal(title),
        links={link.path: link.title for link in links},
        sections=[link for link in links if link not in others],
        others=others,
    )
    return GeneratedPage(HOME, title, markdown)


def _by_folder(edition: Edition, drafts: list[Draft]) -> Nav:
    """The menu cuts a long list into runs, so folders are kept out of those."""
    folder = PurePosixPath()
    while len(tops := {draft.path.parts[len(folder.parts)] for draft in drafts}) == 1:
        if (inner := folder / tops.pop()) == drafts[0].path:
            break
        folder = inner
    nav = automatic_nav(edition, drafts, folder)
    if len(nav) == len(tops):
        return nav
    loose = [draft for draft in drafts if draft.path.parent == folder]
    nested = [draft for draft in drafts if draft.path.parent != folder]
    return [*automatic_nav(edition, nested, folder), *automatic_nav(edition, loose, folder)]


def _section_in(entry: object) -> Nav:
    inner = next(iter(entry.values())) if isinstance(entry, dict) else entry
    return inner if isinstance(inner, list) else []


def _links(shown: _Drafts, nav: Nav) -> Iterator[HomeLink]:
    for entry in nav:
        paths = [path for path in pages_in([entry]) if path in shown]
        if not paths:
            continue
        # The menu's titles are HTML.
        named = html.unescape(next(iter(entry))) if isinstance(entry, dict) else ""
        title = named or shown[paths[0]].title
        inside = [link.title for link in _links(shown, _section_in(entry))]
        if paths[0].name == HOME.name or inside == [title]:
            inside = inside[1:]
        sample = inside[:_NAMED_IN_A_SECTION]
        yield HomeLink(title, paths[0], sample, sample != inside)
