"""Results kept between builds, by the content that they depend on."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

Entries = dict[str, object]


class Cache:
    """JSON values by key. It is one gzip file, so any damage shows, and then it starts afresh."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file
        self._used: Entries = {}
        try:
            self._kept = dict(json.loads(gzip.decompress(file.read_bytes()))) if file else {}
        except (OSError, EOFError, ValueError, TypeError, zlib.error):
            self._kept = {}
        self._saved = set(self._kept)

    def __len__(self) -> int:
        return len(self._kept)

    def get(self, key: str) -> Any:
        """What was `put`, as JSON gives it back, or None."""
        if (value := self._kept.pop(key, None)) is not None:
            self.put(key, value)
        return value

    def put(self, key: str, value: object) -> None:
        self._kept[key] = self._used[key] = value

    def take_used(self) -> Entries:
        """The entries used since the last call, for another process's cache to `learn`."""
        used, self._used = self._used, {}
        return used

    def learn(self, entries: Entries) -> None:
        self._kept |= entries

    def keep_latest(self, count: int) -> None:
        """Drops all but the entries that were last used."""
        self._kept, self._used = dict(list(self._kept.items())[-count:]), {}

    def save(self, *, whole_run: bool) -> None:
        """After a run that got to its end, whatever it did not ask for is dropped."""
        if whole_run:
            self._kept, self._used = self._used, {}
        if self.file and self._saved != self._kept.keys():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_bytes(gzip.compress(json.dumps(self._kept).encode(), 1, mtime=0))
            self._saved = set(self._kept)
