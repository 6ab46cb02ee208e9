"""Checking each game and drafting each page, with other processes to share the long sums.

The others only fill the cache, starting from the far end of the list. So the result is the same
whether they do much, nothing, or die.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path, PurePosixPath

from rulewright.campaign.player import Player
from rulewright.checks.rules import check_game
from rulewright.game.model import Ruleset
from rulewright.pages.edition import Edition
from rulewright.project.settings import Project, open_project
from rulewright.project.sources import open_caches, read_edition, tool_digest
from rulewright.renderers.pdf import PdfRenderer
from rulewright.support.cache import Cache, Entries
from rulewright.support.digests import digest
from rulewright.support.memory.steps import is_hurried, kept
from rulewright.support.problems import Problem, Problems
from rulewright.support.processes import Parcel, worker_pool

# Hears what is being done, and how many of how many are done.
Progress = Callable[[str, int, int], None]
# A game's folder, or a page's path.
_Task = str | PurePosixPath
# By the name of the renderer whose cache they are for.
_Entries = dict[str, Entries]

# About what it costs to start a process, so a build that is mostly cached starts none.
SECONDS_ALONE = 1.0


def check_and_draft(project: Project, edition: Edition, progress: Progress) -> None:
    tasks: list[_Task] = [*edition.games, *(page.path for page in edition.pages)]
    caches = edition.fences.cache.caches
    others = 0 if is_hurried() else (os.cpu_count() or 1) - 1
    shared: dict[_Task, Future[Parcel[_Entries]]] = {}
    uncached_seconds = 0.0
    with ExitStack() as stack:
        for done, task in enumerate(tasks):
            progress("Checking", done, len(tasks))
            if others and not shared and uncached_seconds >= SECONDS_ALONE:
                pool = stack.enter_context(worker_pool(others))
                where = (
                    project.root,
                    edition.gm,
                    project.player,
                    edition.pdfs,
                    edition.fences.on_demand,
                )
                shared = {t: pool.submit(_ahead, *where, t) for t in reversed(tasks[done:])}
            if (ahead := shared.get(task)) and ahead.done() and not ahead.exception():
                for output, entries in ahead.result().take().items():
                    caches[output].learn(entries)
            started, known = time.process_time(), len(caches["site"])
            _do(task, edition)
            if len(caches["site"]) > known:
                uncached_seconds += time.process_time() - started
    progress("Checking", len(tasks), len(tasks))


def _do(task: _Task, edition: Edition) -> None:
    if isinstance(task, str):
        game = edition.games[task]
        check = partial(_checked, game, edition.fences.cache.caches["site"])
        edition.problems.add(*kept(("checks", task), game, check, only_for="checks"))
    else:
        edition.add_draft(edition.all_pages[task])


def _ahead(
    root: Path, gm: bool, player: Player | None, pdfs: bool, on_demand: bool, task: _Task
) -> _Entries:
    edition = _edition(root, gm, player, pdfs)
    edition.fences.on_demand = on_demand
    _do(task, edition)
    if pdfs and not on_demand and not isinstance(task, str):
        edition.draft(edition.all_pages[task], PdfRenderer())
    return {output: each.take_used() for output, each in edition.fences.cache.caches.items()}


@cache
def _edition(root: Path, gm: bool, player: Player | None, pdfs: bool) -> Edition:
    unheard = Problems()
    project = open_project(root, unheard, player)
    return read_edition(project, open_caches(project, gm), unheard, unheard, gm=gm, pdfs=pdfs)


def _checked(game: Ruleset, results: Cache) -> list[Problem]:
    # Messages name paths from where the command runs.
    key = digest("checks", tool_digest(), game.digest, str(game.folder), str(Path.cwd()))
    sources = {str(source.path): source for source in game.sources}
    if (rows := results.get(key)) is not None:
        return [Problem(place and sources[place[0]].at(*place[1:]), *rest) for place, *rest in rows]
    found = Problems()
    with found.collecting():
        check_game(game, found)
    if all(not problem.where or str(problem.where.source.path) in sources for problem in found):
        results.put(key, [_as_row(problem) for problem in found])
    return list(found)


def _as_row(problem: Problem) -> list[object]:
    where = problem.where
    place = where and [str(where.source.path), where.line, where.column]
    return [place, problem.message, problem.fix, problem.severity]
