"""Reading an author's file from disk, and writing one that they asked for."""

from pathlib import Path

from rulewright.support import limits
from rulewright.support.locations import Location, Source, composed
from rulewright.support.problems import fail

CLOSE_IT = "If it is open in another program, close it and try again."
_AS_UTF8 = "Save it again with the encoding UTF-8."


def check_size(path: Path) -> None:
    if path.stat().st_size > limits.FILE_BYTES:
        message = f"this file is over the limit of {limits.FILE_BYTES // 1_000_000} MB"
        fail(Source(path, "").at(), message, "Split it up.")


def read_source(path: Path, wanted_at: Location | None = None, resave: str = _AS_UTF8) -> Source:
    """The file's text with plain newlines. `wanted_at` is the place that named the file."""
    start = Source(path, "").at()
    try:
        check_size(path)
        return Source(path, composed(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        where = start.source.at(before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        fail(where, "this file is not saved as UTF-8", resave)
    except OSError as error:
        fail(wanted_at or start, f"can't read {path.name}: {error.strerror}")


def visible_files(folder: Path) -> dict[str, bytes]:
    """By relative path, without hidden files and Python's bytecode."""
    paths = sorted(file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def advice_on(error: OSError) -> str:
    """Windows refuses to replace a file that is open, and says only that access is denied."""
    return CLOSE_IT if isinstance(error, PermissionError) else ""


def write_whole(path: Path, content: bytes) -> None:
    """A failed write leaves an older file as it was."""
    # Loaded here, because commands that only read should start quickly.
    from tempfile import TemporaryDirectory

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            Path(folder, "new").write_bytes(content)
            Path(folder, "new").replace(path)
    except OSError as error:
        fail(None, f"can't write {path}: {error.strerror}", advice_on(error))
