"""Finding the project that a folder is in."""

from collections.abc import Iterator
from pathlib import Path

_CONFIG_FILES = ("mkdocs.yml", "mkdocs.yaml")


def config_file_in(folder: Path) -> Path | None:
    return next((folder / name for name in _CONFIG_FILES if (folder / name).is_file()), None)


def projects_around(folder: Path) -> Iterator[Path]:
    """Each folder at or above this one that holds a mkdocs.yml, nearest first."""
    folder = folder.resolve()
    return filter(config_file_in, (folder, *folder.parents))


def project_around(folder: Path) -> Path | None:
    return next(projects_around(folder), None)
