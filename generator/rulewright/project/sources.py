"""Reading a project's games and pages into an edition."""

from functools import cache, partial
from importlib import metadata
from pathlib import Path, PurePosixPath

from rulewright.checks.unread import warn_of_unread
from rulewright.game.load import load_game
from rulewright.game.model import Ruleset
from rulewright.markdown.page import Page, read_page
from rulewright.markdown.reading.visibility import is_published
from rulewright.pages.content import Content, scan_content
from rulewright.pages.edition import Edition
from rulewright.pages.fences import Fences
from rulewright.pages.figure_cache import FigureCache
from rulewright.project.markdown_settings import drawn_fences, slugifier
from rulewright.project.players import Everyone
from rulewright.project.settings import Project
from rulewright.project.shared_secrets import SecretSharing
from rulewright.renderers.templates import Templates
from rulewright.support.cache import Cache
from rulewright.support.digests import digest, folder_digest
from rulewright.support.files import read_source
from rulewright.support.memory.steps import kept
from rulewright.support.problems import Problems

_LIBRARIES = ("icepool", "markdown", "pymdown-extensions", "mkdocs", "mkdocs-material")


@cache
def tool_digest() -> str:
    """By the code itself, since an install from git keeps one version number over many changes."""
    code = folder_digest(Path(__file__).parent.parent, "*.py")
    return digest(code, [metadata.version(name) for name in _LIBRARIES])


def open_caches(project: Project, gm: bool) -> dict[str, Cache]:
    folder = project.cache(gm)
    return {"site": Cache(folder / "site.json.gz"), "print": Cache(folder / "print.json.gz")}


def read_edition(
    project: Project,
    caches: dict[str, Cache],
    problems: Problems,
    prose: Problems,
    *,
    gm: bool,
    pdfs: bool,
) -> Edition:
    scan = partial(scan_content, project.content, project.root, problems)
    content = kept("content", None, scan, problems)
    templates, basis = kept("templates", project, partial(_templates, project))
    games = _games(content, problems)
    broken = content.rules_files.keys() - games.keys()
    fences = Fences(FigureCache(caches, basis), broken, drawn_fences(project))
    for path, file in content.campaign_files.items():
        if content.game_folder_of(path) is None:
            fix = "Put a rules.yaml in the folder above campaigns/."
            with problems.collecting():
                prose.error(read_source(file).at(), "this campaign belongs to no game", fix)
    pages = _pages(content, problems, prose)
    if sharing := [page for page in pages.values() if page.names_knowers]:
        find = partial(_everyone, content, games, problems)
        everyone = kept("everyone", (content, games), find, problems)
        share = SecretSharing(everyone, project.player, templates.words, problems).shared
        for page in sharing:
            key = everyone, templates
            pages[page.path] = kept(("shared", page), key, partial(share, page), problems)
    # Any page may quote any game.
    quoted = list(games.values()), [page.source.text for page in pages.values()]
    kept("unread", quoted, partial(warn_of_unread, *quoted, problems), problems, only_for="checks")
    slugify = kept("slugify", project, partial(slugifier, project))
    return Edition(
        content, games, pages, templates, fences, slugify, problems, prose, gm, pdfs, project.player
    )


def _everyone(content: Content, games: dict[str, Ruleset], problems: Problems) -> Everyone | None:
    """None if a campaign can't be replayed, since its cast would all seem misspelt."""
    everyone = Everyone(content, games, problems)
    played = sum(content.game_folder_of(path) is not None for path in content.campaign_files)
    return everyone if len(everyone.campaigns) == played else None


def _templates(project: Project) -> tuple[Templates, str]:
    """With a digest of them and of the tool."""
    templates = Templates(project.templates, project.look.lang)
    return templates, digest(tool_digest(), *map(folder_digest, templates.folders), templates.lang)


def _games(content: Content, problems: Problems) -> dict[str, Ruleset]:
    games = {}
    for folder, file in content.rules_files.items():
        with problems.collecting():
            if game := kept(("game", file), None, partial(load_game, file, problems), problems):
                games[folder] = game
    return games


def _pages(content: Content, problems: Problems, prose: Problems) -> dict[PurePosixPath, Page]:
    pages = {}
    for path, file in sorted(content.page_files.items()):
        with problems.collecting():
            place = file, path, content.game_folder_of(path)
            page = kept(
                ("page", place), None, partial(read_page, *place, problems, prose), problems
            )
            if is_published(page.front_matter, problems):
                pages[path] = page
    return pages
