"""Steps whose results are kept until what they were made from changes.

A step is made from its key and from the files that it reads. Python reports each file that is
opened and each folder that is listed, so no step has to name them. Outside `StepMemory.running`,
nothing is kept.
"""

import os
import sys
import threading
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from rulewright.support.memory.watching import Watched
from rulewright.support.problems import Problem, Problems

Made = TypeVar("Made")

# Outside the project only settings, snippets and a theme's files can be the author's.
_AUTHORS_ELSEWHERE = (".yml", ".yaml", ".md", ".html", ".css", ".js")


@dataclass
class _KeptStep:
    key: object
    files: set[Path]
    problems: list[Problem]
    made: object


@dataclass
class _Pass:
    """One run through the steps."""

    memory: "StepMemory"
    wanted: Collection[object] | None
    pause: Callable[[], None]
    names: set[Hashable] = field(default_factory=set)
    # Of the pass as a whole, and then of each step that is under way.
    files: list[set[Path]] = field(default_factory=lambda: [set()])


_current: ContextVar[_Pass | None] = ContextVar("pass", default=None)


class StepMemory:
    def __init__(self, root: Path, unwatched: Collection[Path]) -> None:
        """`unwatched` are folders in which nothing is the author's."""
        self._root = f"{root}{os.sep}"
        self._unwatched = tuple(f"{folder}{os.sep}" for folder in unwatched)
        self._steps: dict[Hashable, _KeptStep] = {}
        self._watched = Watched(unwatched)
        self._changed: set[Path] = set()
        # A plugin that reads back what it writes would otherwise set off build after build.
        self._written: set[Path] = set()
        self._lock = threading.RLock()
        self._last: _Pass | None = None
        _listen()

    def has_news(self) -> bool:
        """Whether anything that was read has changed since the last call. For any thread."""
        outer = _current.set(None)
        try:
            with self._lock:
                self._changed |= (changed := self._watched.changed() - self._written)
                return bool(changed)
        finally:
            _current.reset(outer)

    @contextmanager
    def running(
        self, wanted: Collection[object] | None, pause: Callable[[], None]
    ) -> Iterator[None]:
        """With `wanted`, steps for anything else are put off. `pause` may raise to end the pass."""
        with self._lock:
            changed, self._changed = self._changed, set()
        self._steps = {
            name: step for name, step in self._steps.items() if step.files.isdisjoint(changed)
        }
        self._last = _Pass(self, wanted, pause)
        outer = _current.set(self._last)
        try:
            yield
        finally:
            _current.reset(outer)

    def forget_unused(self) -> None:
        """After a pass that got to its end."""
        if last := self._last:
            self._steps = {name: step for name, step in self._steps.items() if name in last.names}
            with self._lock:
                self._watched.keep_only(last.files[0])

    def _opened(self, path: Path, flags: object) -> None:
        """A folder that is listed has no `flags`."""
        name = f"{path}{os.sep}"
        if name.startswith(self._unwatched) or "__pycache__" in name:
            return
        if isinstance(flags, int) and flags & (os.O_WRONLY | os.O_RDWR):
            self._written.add(path)
        elif name.startswith(self._root):
            depends_on(path)
            # Asking whether a file exists is not reported, and most such files would be beside
            # one that is read. Pages are too many, and none is looked for in that way.
            if flags is not None and path.suffix != ".md":
                depends_on(path.parent)
        elif path.suffix in _AUTHORS_ELSEWHERE:
            depends_on(path)


def kept(
    name: Hashable,
    key: object,
    make: Callable[[], Made],
    problems: Problems | None = None,
    *,
    only_for: object = None,
) -> Made:
    """What `make` gives, which the caller must not change. It also repeats what `problems` heard.

    `key` holds all that `make` depends on, other than files. If `only_for` is not wanted, the last
    result will do whatever its key, as long as its files are the same.
    """
    if not (current := _current.get()):
        return make()
    steps = current.memory._steps
    current.names.add(name)
    step, problems = steps.get(name), problems or Problems()
    is_put_off = only_for is not None and not is_wanted(only_for)
    if step and (is_put_off or (step.key == key and not _has_errors(step))):
        problems.add(*step.problems)
        current.files[-1] |= step.files
    else:
        current.pause()
        current.files.append(files := set[Path]())
        try:
            with problems.overheard() as heard:
                step = steps[name] = _KeptStep(key, files, heard, make())
        finally:
            current.files.pop()
            current.files[-1] |= files
    return cast(Made, step.made)


def is_wanted(subject: object) -> bool:
    """All is, except while the preview makes the pages that are open ahead of the rest."""
    current = _current.get()
    return not current or current.wanted is None or subject in current.wanted


def is_hurried() -> bool:
    return not is_wanted(None)


def depends_on(file: Path) -> None:
    """For a file that a step depends on without opening it, such as one that is missing."""
    if current := _current.get():
        # A link is not resolved, since it may be made to lead elsewhere.
        current.files[-1].add(path := file.absolute())
        # Looking at the file opens it, which would lead back here.
        outer = _current.set(None)
        with current.memory._lock:
            current.memory._watched.add(path)
        _current.reset(outer)


def _has_errors(step: _KeptStep) -> bool:
    """A mistake's message may tell of things that the step never read."""
    return any(problem.severity == "error" for problem in step.problems)


@cache
def _listen() -> None:
    def hear(event: str, arguments: tuple[object, ...]) -> None:
        current = event in ("open", "os.listdir", "os.scandir") and _current.get()
        if current and isinstance(name := arguments[0], str | Path):
            current.memory._opened(Path(name).absolute(), arguments[2] if event == "open" else None)

    sys.addaudithook(hear)
