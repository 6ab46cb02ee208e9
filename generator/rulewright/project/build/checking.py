"""Every check on a project. That renders every page, so it also gives all there is to stage."""

import html
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from rulewright.campaign.player import Player
from rulewright.markdown.dialect import EXTENSIONS
from rulewright.markdown.reading.front_matter import staged_front_matter
from rulewright.pages.draft import Draft
from rulewright.pages.edition import Edition
from rulewright.pages.links.data_files import data_file
from rulewright.pages.links.linker import Linker
from rulewright.pages.navigation import Nav
from rulewright.pdf.documents.listing import Document
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.project.build.composing import compose
from rulewright.project.build.drafting import Progress, check_and_draft
from rulewright.project.files.reachable import Files, Reach, Users, find_reach
from rulewright.project.settings import Project, open_project
from rulewright.project.sources import read_edition
from rulewright.site import theme
from rulewright.site.config_values import Config, names_in
from rulewright.site.theme_games import game_looks, with_game_mark
from rulewright.site.theme_looks import site_looks
from rulewright.support.cache import Cache
from rulewright.support.digests import digest
from rulewright.support.memory.steps import is_wanted, kept
from rulewright.support.problems import Problem, Problems


@dataclass(frozen=True)
class Checked:
    project: Project
    problems: Problems
    edition: Edition
    # All but the PDFs, which are `documents` still to be made from `manuscript`.
    files: Files
    manuscript: Manuscript
    documents: list[Document]
    # MkDocs' settings: Rulewright's alone, and with the author's over them.
    defaults: Config
    config: Config
    reach: Reach
    # What makes each of the explorers' data files, if they are left out of `files`.
    on_demand: dict[str, Callable[[], bytes]]


def check_project(
    folder: Path,
    *,
    gm: bool = False,
    player: Player | None = None,
    lenient: bool = False,
    pdfs: bool = True,
    builder: str = "mkdocs",
    caches: dict[str, Cache] | None = None,
    progress: Progress = lambda work, done, total: None,
    on_demand: bool = False,
) -> Checked:
    """Builds nothing. It raises only if the project can't be opened."""
    problems = Problems()
    project = kept("settings", None, partial(open_project, folder, problems, player), problems)
    prose = _Lenient(problems) if lenient else problems
    caches = caches or {"site": Cache(), "print": Cache()}
    edition = read_edition(project, caches, problems, prose, gm=gm, pdfs=pdfs)
    edition.fences.on_demand = on_demand
    check_and_draft(project, edition, progress)
    whole = compose(project, edition)
    defaults, config = _settings(project, edition, whole.nav)

    left_out = set() if pdfs else {document.path for document in whole.documents}
    linker = Linker(edition, bool(config["use_directory_urls"]), left_out, builder == "zensical")
    pages, linked, unmade = _staged_pages(linker)
    look: Files = {}
    with problems.collecting():
        make = partial(_look, project, edition, whole.manuscript)
        look = kept("look", edition.basis, make, problems)
    reach = find_reach(project, edition, look | pages, linked, config)
    others = edition.content.other_files.items()
    files = look | {str(path): file for path, file in others if path not in reach.withheld} | pages
    made = whole.manuscript, whole.documents
    return Checked(project, problems, edition, files, *made, defaults, config, reach, unmade)


class _Lenient(Problems):
    """Passes errors on as warnings."""

    def __init__(self, problems: Problems) -> None:
        super().__init__()
        self._problems = problems

    def add(self, *problems: Problem) -> None:
        self._problems.add(*(replace(problem, severity="warning") for problem in problems))


def _look(project: Project, edition: Edition, manuscript: Manuscript) -> Files:
    games = game_looks(edition)
    looks = site_looks(manuscript, games, edition.problems)
    search = theme.has_our_search(project.config.values)
    return theme.theme_files(
        project.look, edition.templates, edition.gm, games, looks, project.player, search
    )


def _settings(project: Project, edition: Edition, nav: Nav) -> tuple[Config, Config]:
    authors, words = project.config.values, edition.templates.words
    defaults = theme.site_defaults(project.look, words, authors, len(edition.games))
    # MkDocs leaves out a folder called templates, which a rulebook may well have.
    defaults |= {"markdown_extensions": EXTENSIONS, "exclude_docs": "!/templates/"}
    if not any("nav" in name or "awesome" in name for name in names_in(authors.get("plugins"))):
        defaults["nav"] = nav
    config = theme.site_config(defaults, authors, words if edition.gm else None)
    if project.player:
        config["site_name"] = words(
            "site.player_name", name=config["site_name"], player=project.player.name
        )
    return defaults, config | {"nav": nav} if authors.get("nav") else config


def _staged_pages(linker: Linker) -> tuple[Files, Users, dict[str, Callable[[], bytes]]]:
    """A page that is not wanted yet has only its front matter, which the menu needs."""
    edition = linker.edition
    files: Files = {}
    linked: Users = {}
    unmade: dict[str, Callable[[], bytes]] = {}
    summaries = [draft.summary for draft in edition.drafts.values()]
    places = digest(edition.targets.summary(), summaries, edition.term_sources)
    for path, draft in edition.drafts.items():
        head = kept(("head", path), (draft.title, draft.page), partial(_front_matter, draft))
        key = edition.basis, places, draft.text, draft.links
        link = partial(_linked, linker, draft)
        text, used = kept(("links", path), key, link, edition.problems, only_for=path)
        files[str(path)] = head
        if is_wanted(path):
            files |= {str(path): head + text, **draft.context.assets}
            own = replace(linker, used={*used})
            data = {name: partial(data_file, name, draft, own) for name in draft.context.data_files}
            if edition.fences.on_demand:
                unmade |= data
            else:
                files |= {name: make() for name, make in data.items()}
            for target in own.used:
                linked.setdefault(target, str(path))
    return files, linked, unmade


def _front_matter(draft: Draft) -> bytes:
    entries = draft.page.front_matter if draft.page else {}
    # Themes print a title as it stands.
    return staged_front_matter(html.escape(draft.title, quote=False), entries).encode()


def _linked(linker: Linker, draft: Draft) -> tuple[bytes, set[PurePosixPath]]:
    linker = replace(linker, used=set())
    return f"{with_game_mark(linker.linked(draft).strip(), draft)}\n".encode(), linker.used
