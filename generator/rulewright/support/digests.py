"""Short names for content, which change whenever it does."""

import hashlib
from pathlib import Path


def digest(*parts: object) -> str:
    """Each part is bytes, or something whose `repr` holds all that matters about it."""
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        total.update(len(data).to_bytes(8) + data)
    return total.hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_digest(folder: Path, pattern: str = "*") -> str:
    files = [f for f in sorted(folder.rglob(pattern)) if f.is_file() and f.suffix != ".pyc"]
    return digest([(file.relative_to(folder).as_posix(), file_digest(file)) for file in files])
