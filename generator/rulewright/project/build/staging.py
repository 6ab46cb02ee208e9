"""Updating the staged pages in place, so that whatever watches them keeps watching."""

import filecmp
import shutil
from pathlib import Path

from rulewright.project.files.reachable import Files
from rulewright.support.digests import digest, file_digest


def files_digest(files: Files) -> str:
    contents = (
        file_digest(file) if isinstance(file, Path) else file for _, file in sorted(files.items())
    )
    return digest(sorted(files), *contents)


def stage(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # As text, since two paths that differ only in case are equal on Windows.
    _remove_others({str(folder / name) for name in files}, folder)
    filecmp.clear_cache()
    for name, content in files.items():
        path = folder / name
        if not _holds(path, content):
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, path)
            else:
                path.write_bytes(content)


def _remove_others(wanted: set[str], folder: Path) -> None:
    for path in list(folder.iterdir()):
        if path.is_dir() and not path.is_symlink():
            _remove_others(wanted, path)
            if not any(path.iterdir()):
                path.rmdir()
        elif str(path) not in wanted or path.is_symlink():
            path.unlink()


def _holds(path: Path, content: bytes | Path) -> bool:
    if not path.is_file():
        return False
    if isinstance(content, Path):
        return filecmp.cmp(content, path, shallow=False)
    return path.read_bytes() == content
