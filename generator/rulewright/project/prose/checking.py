"""`check --prose`, on a project or on any folder of Markdown."""

from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from rulewright.game.load import load_game
from rulewright.game.model import Ruleset
from rulewright.markdown.page import Page, read_page
from rulewright.pages.content import Content, scan_content
from rulewright.pages.edition import Edition
from rulewright.project.prose.averages import wrong_averages
from rulewright.project.prose.passages import read_prose
from rulewright.project.prose.table_gaps import gaps_and_overlaps
from rulewright.project.prose.typed_numbers import TypedNumbers
from rulewright.project.settings import DOCS_DIR, project_root
from rulewright.source.entries.notes import MARKDOWN_SUFFIXES
from rulewright.source.project_root import config_file_in
from rulewright.support.files import read_source
from rulewright.support.problems import Problem, Problems, RulewrightError, fail

# What other tools wrote or installed.
_NOT_THE_AUTHORS = frozenset({"site-packages", "vendor"})
_OUTPUT = frozenset({"build", "site", "site-gm", "site-for", "dist"})


def is_project(folder: Path) -> bool:
    """A plain MkDocs site has a mkdocs.yml too, but keeps its pages elsewhere."""
    try:
        config = config_file_in(project_root(folder))
    except RulewrightError:
        return False
    return bool(config and DOCS_DIR in read_source(config).text)


def check_edition_prose(edition: Edition, problems: Problems) -> None:
    numbers = _typed_numbers(edition.games, is_built=True)
    for page in edition.all_pages.values():
        problems.add(*_page_problems(page, numbers.get(page.game_folder), is_built=True))
    content = edition.content
    for path in filter(_is_markdown, content.catalogue_files):
        _check_file(content.folder / path, content, numbers, problems)


def check_folder_prose(folder: Path, problems: Problems) -> int:
    """Gives the number of files that were read."""
    folder = folder.resolve()
    unreadable = Problems()
    content = scan_content(folder, folder, unreadable)
    for each in unreadable:
        problems.warn(each.where, each.message, each.fix)
    others = [*content.other_files, *content.catalogue_files]
    files = [*content.page_files.values(), *(folder / p for p in others if _is_markdown(p))]
    files = [file for file in files if _is_authors(content.path_of(file))]
    if not files:
        fail(None, f"there are no Markdown files in {folder}", "Name the folder that has them.")
    games = {}
    for name, file in content.rules_files.items():
        with problems.collecting():
            if _is_authors(content.path_of(file)) and (game := load_game(file, problems)):
                games[name] = game
    numbers = _typed_numbers(games, is_built=False)
    if len(games) == 1:
        numbers[None] = next(iter(numbers.values()))
    for file in files:
        _check_file(file, content, numbers, problems)
    return len(files)


def _is_markdown(path: PurePosixPath) -> bool:
    return path.suffix.lower() in (*MARKDOWN_SUFFIXES, ".mdx")


def _is_authors(path: PurePosixPath) -> bool:
    return path.parts[0] not in _OUTPUT and _NOT_THE_AUTHORS.isdisjoint(path.parts)


def _typed_numbers(
    games: Mapping[str, Ruleset], *, is_built: bool
) -> dict[str | None, TypedNumbers]:
    return {name: TypedNumbers(game, is_built=is_built) for name, game in games.items()}


def _check_file(
    file: Path, content: Content, numbers: dict[str | None, TypedNumbers], problems: Problems
) -> None:
    path = content.path_of(file)
    with problems.collecting():
        # The page is another tool's, so what a build would refuse in it doesn't matter.
        page = read_page(file, path, content.game_folder_of(path), Problems(), Problems())
        problems.add(*_page_problems(page, numbers.get(page.game_folder), is_built=False))


def _page_problems(page: Page, numbers: TypedNumbers | None, is_built: bool) -> Iterator[Problem]:
    prose = read_prose(page)
    found = list(wrong_averages(prose))
    for table in prose.tables:
        found += gaps_and_overlaps(table, is_built=is_built)
    if numbers:
        found += (each for passage in prose.passages for each in numbers.problems(passage))
    return (each for each in found if each.where and each.where.line not in prose.kept_lines)
