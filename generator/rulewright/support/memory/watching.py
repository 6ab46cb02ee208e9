"""Telling whether files and folders have changed since they were read."""

import stat
import time
import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# Some disks keep times to two seconds, so until then only its content shows a second save.
_SETTLING_SECONDS = 2.5
_LARGEST_REREAD = 1_000_000


@dataclass(frozen=True)
class _Sighting:
    # A file's times and size, a folder's names, or None where there is nothing.
    mark: object = None
    checksum: int | None = None


class Watched:
    def __init__(self, ignored: Collection[Path]) -> None:
        """It is no change when one of the `ignored` folders comes or goes."""
        self._ignored = set(ignored)
        self._seen: dict[Path, _Sighting] = {}

    def add(self, path: Path) -> None:
        """Before it is read, so that a save in between is not missed."""
        if path not in self._seen:
            self._seen[path] = _sighting(path, self._ignored)

    def keep_only(self, paths: set[Path]) -> None:
        self._seen = {path: seen for path, seen in self._seen.items() if path in paths}

    def changed(self) -> set[Path]:
        """Each change is given once."""
        found = set()
        for path, seen in list(self._seen.items()):
            now = _sighting(path, self._ignored)
            if now != seen:
                self._seen[path] = now
                was_rewritten = seen.checksum is not None and seen.checksum != _checksum(path)
                if now.mark != seen.mark or was_rewritten:
                    found.add(path)
        return found


def _sighting(path: Path, ignored: set[Path]) -> _Sighting:
    with suppress(OSError, ValueError):
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            # Editors keep hidden files and backups beside the one that is open.
            names = {each.name for each in path.iterdir()}
            names -= {each.name for each in ignored if each.parent == path}
            return _Sighting({name for name in names if name[0] != "." and name[-1] != "~"})
        if stat.S_ISREG(status.st_mode):
            mark = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
            is_settling = abs(time.time() - status.st_mtime) < _SETTLING_SECONDS
            is_reread = is_settling and status.st_size <= _LARGEST_REREAD
            return _Sighting(mark, _checksum(path) if is_reread else None)
    return _Sighting()


def _checksum(path: Path) -> int | None:
    with suppress(OSError):
        return zlib.crc32(path.read_bytes())
    return None
