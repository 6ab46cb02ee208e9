"""Every check on a project. That renders every page, so it also gives all there is to stage."""

import html
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.campaign.player import Player
from rulewright.markdown.dialect import EXTENSIONS
from rulewright.markdown.reading.front_matter import staged_front_matter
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
) -> Checked:
    """Builds nothing. It raises only if the project can't be opened."""
    problems = Problems()
    project = open_project(folder, problems, player)
    prose = _Lenient(problems) if lenient else problems
    caches = caches or {"site": Cache(), "print": Cache()}
    edition = read_edition(project, caches, problems, prose, gm=gm, pdfs=pdfs)
    check_and_draft(project, edition, progress)
    whole = compose(project, edition)
    defaults, config = _settings(project, edition, whole.nav)

    left_out = set() if pdfs else {document.path for document in whole.documents}
    linker = Linker(edition, bool(config["use_directory_urls"]), left_out, builder == "zensical")
    pages, linked = _staged_pages(linker)
    look: Files = {}
    with problems.collecting():
        games = game_looks(edition)
        looks = site_looks(whole.manuscript, games, problems)
        search = theme.has_our_search(project.config.values)
        look = theme.theme_files(project.look, edition.templates, gm, games, looks, player, search)
    reach = find_reach(project, edition, look | pages, linked, config)
    others = edition.content.other_files.items()
    files = look | {str(path): file for path, file in others if path not in reach.withheld} | pages
    made = whole.manuscript, whole.documents
    return Checked(project, problems, edition, files, *made, defaults, config, reach)


class _Lenient(Problems):
    """Passes errors on as warnings."""

    def __init__(self, problems: Problems) -> None:
        super().__init__()
        self._problems = problems

    def add(self, *problems: Problem) -> None:
        self._problems.add(*(replace(problem, severity="warning") for problem in problems))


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


def _staged_pages(linker: Linker) -> tuple[Files, Users]:
    files: Files = {}
    linked: Users = {}
    for path, draft in linker.edition.drafts.items():
        linker = replace(linker, used=set())
        entries = draft.page.front_matter if draft.page else {}
        # Themes print a title as it stands.
        front_matter = staged_front_matter(html.escape(draft.title, quote=False), entries)
        text = with_game_mark(linker.linked(draft).strip(), draft)
        files[str(path)] = f"{front_matter}{text}\n".encode()
        files |= draft.context.assets
        files |= {name: data_file(name, draft, linker) for name in draft.context.data_files}
        for target in linker.used:
            linked.setdefault(target, str(path))
    return files, linked
