"""Following a project's files: after a save the open pages are made, and then all the rest."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from sysconfig import get_paths

from rulewright.campaign.player import Player
from rulewright.project.build.checking import check_project
from rulewright.project.preview.moved_pages import MovedPages
from rulewright.project.preview.showing import Showing, showing_of, site_job, spellings
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches
from rulewright.site.on_request import can_make_on_request
from rulewright.support.memory.steps import StepMemory
from rulewright.support.problems import Problems, RulewrightError

_SECONDS_BETWEEN_LOOKS = 0.1
# A project with very many files is looked at less often, so that looking stays cheap.
_RESTS_PER_LOOK = 20
# Long enough for an editor to finish saving, and for the tabs to ask for their pages.
_QUIET_SECONDS = 0.03
# Figures of earlier saves are kept as well, for an author who goes back to them.
_SPARE_FIGURES = 1000


class _OvertakenError(Exception):
    """There has been another save, or another page is wanted first."""


class Preview:
    """`outcomes` does the work, on one thread. Any other may ask for what it has made."""

    def __init__(
        self, folder: Path, scratch: Path, *, gm: bool, lenient: bool, player: Player | None = None
    ) -> None:
        self.project = open_project(folder, Problems(), player)
        self.moved = MovedPages()
        # Tells this preview from an earlier one on the same port.
        self.id = uuid.uuid4().hex
        # As of the last whole check.
        self.problems = Problems()
        self._scratch, self._gm, self._lenient = scratch, gm, lenient
        self._caches = open_caches(self.project, gm)
        # A build may be running too, and the files are its own.
        for cache in self._caches.values():
            cache.file = None
        self._most_figures = 0
        libraries = (Path(get_paths()[name]) for name in ("stdlib", "purelib", "platlib"))
        unwatched = *libraries, scratch, self.project.build
        self._memory = StepMemory(self.project.root, unwatched)
        self._next_look = 0.0
        self._can_hurry = False
        # It guards all that follows.
        self._changed = threading.Condition()
        self._turn = 0
        self._showing: Showing | None = None
        self._has_new_save = False
        # The pages that are being asked for, and those that were hurried since the last save.
        self._asked: list[str] = []
        self._hurried: set[str] = set()

    def outcomes(self) -> Iterator[Problems]:
        """Yields the problems of the project as it is, and again after each change."""
        while True:
            self._wait_for_work()
            with suppress(_OvertakenError):
                if self._is_page_waiting():
                    self._hurried = {*self._hurried, *self._asked}
                    self._show(self._made({p for name in self._hurried for p in _pages_at(name)}))
                    self._give_way()
                self._show(self._made(None))
                yield self.problems

    @property
    def version(self) -> str:
        return f"{self.id}-{self._turn}"

    def wait_for_news(self, version: str, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.version != version, seconds)

    @contextmanager
    def asking(self, name: str, seconds: float | None) -> Iterator[tuple[Showing | None, str]]:
        """What has the answer for an address, as of the latest save, and the version of that.

        It is None if the seconds have run out.
        """

        def answer() -> Showing | None:
            showing = self._showing
            return showing if showing and (showing.is_whole or showing.find(name)) else None

        own = [name] if is_page(name) else []
        with self._changed:
            self._look()
            self._asked += own
            found = self._changed.wait_for(answer, seconds), self.version
        try:
            yield found
        finally:
            with self._changed:
                for each in own:
                    self._asked.remove(each)
                self._changed.notify_all()

    def _look(self) -> None:
        started = time.thread_time()
        with self._changed:
            if self._memory.has_news():
                self._has_new_save = True
                self._announce(None)
        rest = (time.thread_time() - started) * _RESTS_PER_LOOK
        self._next_look = time.monotonic() + max(_SECONDS_BETWEEN_LOOKS, rest)

    def _announce(self, showing: Showing | None) -> None:
        self._showing = showing
        self._turn += 1
        self._changed.notify_all()

    def _wait_for_work(self) -> None:
        with self._changed:
            while self._showing and self._showing.is_whole:
                self._changed.wait_for(
                    lambda: self._has_new_save, self._next_look - time.monotonic()
                )
                self._look()
        while self._has_new_save:
            self._has_new_save, self._hurried = False, set()
            time.sleep(_QUIET_SECONDS)
            self._look()

    def _is_page_waiting(self) -> bool:
        return self._can_hurry and not self._hurried.issuperset(self._asked)

    def _stop_if_saved(self) -> None:
        if time.monotonic() >= self._next_look:
            self._look()
        if self._has_new_save:
            raise _OvertakenError

    def _give_way(self) -> None:
        """Threads share one processor, so the checks wait while a page is being sent."""
        with self._changed:
            self._changed.wait_for(
                lambda: not (self._showing and any(map(self._showing.find, self._asked))), 1
            )
        self._stop_if_saved()
        if self._is_page_waiting():
            raise _OvertakenError

    def _made(self, wanted: set[PurePosixPath] | None) -> Showing:
        problems, is_whole = Problems(), wanted is None
        try:
            with self._memory.running(wanted, self._give_way if is_whole else self._stop_if_saved):
                checked = check_project(
                    self.project.root,
                    gm=self._gm,
                    player=self.project.player,
                    lenient=self._lenient,
                    caches=self._caches,
                    on_demand=True,
                )
                problems.add(*checked.problems)
                problems.raise_errors()
                self._can_hurry = can_make_on_request(site_job(checked, self._scratch))
                if not (is_whole or self._can_hurry):
                    raise _OvertakenError
                showing = showing_of(checked, self._scratch, problems)
            if is_whole:
                self.moved.note(checked)
                self._forget_unused()
            return showing
        except RulewrightError as error:
            problems.add(*error.problems)
        except OSError as error:
            problems.error(None, f"can't read or write {error.filename}: {error.strerror}")
        # In a hurry, a mistake may be only in a step that was put off.
        return Showing(problems, is_whole=is_whole)

    def _forget_unused(self) -> None:
        self._memory.forget_unused()
        self._most_figures = self._most_figures or 3 * len(self._caches["site"]) + _SPARE_FIGURES
        for cache in self._caches.values():
            cache.keep_latest(self._most_figures)

    def _show(self, showing: Showing) -> None:
        with self._changed:
            self._look()
            self._stop_if_saved()
            if showing.is_whole:
                self.problems = showing.problems
                self._announce(showing)
            else:
                # The tabs have been told of the save, and are waiting for this.
                self._showing = showing
                self._changed.notify_all()


def is_page(name: str) -> bool:
    return name.endswith("/") or PurePosixPath(name).suffix in ("", ".html")


def _pages_at(name: str) -> Iterator[PurePosixPath]:
    """The staged pages that may have this address, and the folders that they are in."""
    yield from PurePosixPath(name, "index.md").parents
    for file in spellings(name):
        for ending in (".html", "/index.html"):
            if file.endswith(ending):
                yield PurePosixPath(f"{file.removesuffix(ending)}.md")
