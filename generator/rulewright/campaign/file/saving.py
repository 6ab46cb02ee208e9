"""Changing a campaign file so that neither a kill nor a second writer loses anything."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import Timeout

from rulewright.support.files import advice_on, read_source, write_whole
from rulewright.support.locations import Location, Source
from rulewright.support.locks import locked
from rulewright.support.problems import fail

_WAIT_SECONDS = 120


class HeldFile:
    """A file that no other run of Rulewright can change for now."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._saved = self._path.read_bytes()
        self.source = read_source(path)
        # As it is on disk, with its own line ends and byte order mark.
        self.text = self._saved.decode()

    def replace(self, text: str) -> None:
        """The file is at every moment either all old or all new."""
        start = Source(self.source.path, "").at()
        if not os.access(self._path, os.W_OK):
            fail(start, "this file is read-only")
        draft = _beside(self._path, "new")
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(self._path, draft)
            if self._path.read_bytes() != self._saved:
                message = "another program saved this file just now, so nothing was written"
                fail(start, message, "Run the command again.")
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def held(path: Path, seen: str | None = None) -> Iterator[HeldFile]:
    """Waits for other runs. A change that rests on the text as it was `seen` needs just that."""
    with _lock_on(path, read_source(path).at()):
        file = HeldFile(path)
        if seen not in (None, file.source.text):
            message = "this file has changed meanwhile, so nothing was written"
            fail(file.source.at(), message, "Look at it again first.")
        yield file


def create(path: Path, text: str) -> None:
    start = Source(path, "").at()
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
    with _lock_on(path, start):
        if path.exists():
            fail(start, "this file is there already", "To start another campaign, name a new file.")
        write_whole(path, text.encode())


@contextmanager
def _lock_on(path: Path, start: Location) -> Iterator[None]:
    lock = _beside(path.resolve(), "lock")
    try:
        with locked(lock, f"another change to {path.name}", _WAIT_SECONDS):
            yield
    except Timeout:
        fail(start, "another run of Rulewright is still changing this file", "Wait, or stop it.")
    except OSError as error:
        fix = f"The file is as it was. {advice_on(error)}".strip()
        fail(start, f"can't write {path.name}: {error.strerror}", fix)


def _beside(path: Path, suffix: str) -> Path:
    """Hidden, so that a build passes it by."""
    return path.with_name(f".{path.name}.{suffix}")
