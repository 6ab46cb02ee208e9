"""Every file of an edition, with the reason that it is there, and those that are kept out."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from rulewright.epub.ebook import is_ebook
from rulewright.project.build.checking import Checked
from rulewright.project.files.reachable import is_copy_of
from rulewright.site.mkdocs_config import is_excluded
from rulewright.site.offline import WORKER, address_of
from rulewright.site.theme import ASSETS, SEARCH_FILES, has_our_search

Kind = Literal["page", "pdf", "epub", "figure", "theme", "used", "unnamed", "withheld"]


@dataclass(frozen=True)
class ListedFile:
    # On the site, or under content/ for what is withheld.
    path: str
    kind: Kind
    why: str


def listing(checked: Checked) -> list[ListedFile]:
    edition, reach = checked.edition, checked.reach
    content, directory_urls = edition.content, bool(checked.config["use_directory_urls"])
    found = {WORKER: ListedFile(WORKER, "theme", "keeps the site for reading offline")}
    if has_our_search(checked.project.config.values):
        for name in SEARCH_FILES:
            found[name] = ListedFile(name, "theme", "the pages' words, for search")
    for name in checked.files:
        if (path := PurePosixPath(name)) in reach.used:
            found[name] = ListedFile(name, "used", f"used by {reach.used[path]}")
        elif path in content.other_files:
            found[name] = ListedFile(
                name, "unnamed", "no page uses it, and nothing hidden names it"
            )
        elif name.startswith(ASSETS):
            found[name] = ListedFile(name, "theme", "part of the site's look")
    for path, draft in edition.drafts.items():
        source = draft.page and f"written as {content.path_of(draft.page.source.path)}"
        why = source or f"generated: {draft.title}"
        found[str(path)] = ListedFile(address_of(path, directory_urls), "page", why)
        made_for = (*draft.context.assets, *draft.context.data_files)
        found |= {name: ListedFile(name, "figure", f"made for {path}") for name in made_for}
    for made in checked.documents:
        kind: Kind = "epub" if is_ebook(made.path) else "pdf"
        found[str(made.path)] = ListedFile(str(made.path), kind, f"{made.section}: {made.title}")
    withheld = [
        ListedFile(str(path), "withheld", _why_withheld(path, user))
        for path, user in reach.withheld.items()
    ]
    for path in content.page_files.keys() - edition.drafts.keys():
        why = "a secret page" if path in edition.all_pages else "an unpublished page"
        withheld.append(ListedFile(str(content.path_of(content.page_files[path])), "withheld", why))
    for path, name in content.catalogue_files.items():
        why = f'read into the catalogue "{name}", and may hold secrets'
        withheld.append(ListedFile(str(path), "withheld", why))
    for name in [name for name in found if is_excluded(checked.config, PurePosixPath(name))]:
        found[name] = ListedFile(name, "withheld", "excluded in mkdocs.yml")
    return sorted([*found.values(), *withheld], key=lambda each: each.path)


def _why_withheld(path: PurePosixPath, user: str) -> str:
    if is_copy_of(path, PurePosixPath(user)):
        return f"looks like another copy of {user}, and nothing public uses it"
    return f"named in {user}, but nothing public uses it"
