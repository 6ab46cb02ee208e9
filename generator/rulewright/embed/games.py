"""Finding the rules that a file's figures are about, with or without a project around it."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from rulewright.game.load import game_at, rules_file_in
from rulewright.game.model import Ruleset
from rulewright.renderers.templates import Templates
from rulewright.source.project_root import project_around

# They hold copies, or other people's files.
_NOT_SEARCHED = ("build", "node_modules", "venv")


def files_under(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = sorted(name for name in inner if name[0] != "." and name not in _NOT_SEARCHED)
        yield from (Path(folder, name) for name in sorted(names))


def root_of(file: Path) -> Path:
    """The project or the repository that it is in, or else where the command runs."""
    repository = next((folder for folder in file.parents if (folder / ".git").exists()), None)
    here = Path.cwd().resolve()
    fallback = here if file.is_relative_to(here) else file.parent
    return project_around(file.parent) or repository or fallback


class NearbyGames(Mapping[str, Ruleset]):
    """The games under a root, by the names that `game:` takes. Each is read when first used."""

    def __init__(self, root: Path, gm: bool) -> None:
        is_project = project_around(root) == root and (root / "content").is_dir()
        self._top, self._gm = root / "content" if is_project else root, gm
        self._read: dict[Path, Ruleset] = {}
        own = root / "templates"
        self.templates = Templates(own if is_project and own.is_dir() else None)

    @cached_property
    def _folders(self) -> dict[str, Path]:
        files = (f for f in files_under(self._top) if f.name in ("rules.yaml", "rules.yml"))
        return {file.parent.relative_to(self._top).as_posix(): file.parent for file in files}

    def __getitem__(self, name: str) -> Ruleset:
        return self.at(self._folders[name])

    def __contains__(self, name: object) -> bool:
        return name in self._folders

    def __iter__(self) -> Iterator[str]:
        return iter(self._folders)

    def __len__(self) -> int:
        return len(self._folders)

    def at(self, path: Path) -> Ruleset:
        """As this edition may show it."""
        if path not in self._read:
            game = game_at(path)
            self._read[path] = game if self._gm else game.for_players
        return self._read[path]

    def for_file(self, file: Path) -> Ruleset | None:
        """The nearest at or above it, or else the only one."""
        if nearest := next(filter(rules_file_in, file.parents), None):
            return self.at(nearest)
        return self[next(iter(self))] if len(self) == 1 else None
