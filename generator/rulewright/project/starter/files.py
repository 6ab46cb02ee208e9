"""The files of a new project."""

import json
import os
import posixpath
import re
from contextlib import ExitStack
from importlib import resources
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rulewright.figures.text.words import BUILT_IN_TEMPLATES
from rulewright.project.schema import schema_files
from rulewright.project.starter.wheel import own_wheel
from rulewright.support.files import visible_files
from rulewright.support.problems import fail

_GAMES = Path(str(resources.files("rulewright_games")))
_STARTER = BUILT_IN_TEMPLATES / "starter"
_WORKFLOW = ".github/workflows/pages.yml"
_CAMPAIGN_ROW = re.compile(rb"^\|.*\]\(campaigns/.*\n", re.MULTILINE)


def built_in_games() -> list[str]:
    return sorted(file.parent.name for file in _GAMES.glob("*/rules.yaml"))


class StarterGame(NamedTuple):
    """What goes in the content folder. With no `title`, the site takes its folder's name."""

    files: dict[str, bytes]
    title: str = ""


def built_in_game(name: str) -> StarterGame:
    """No page leads to its sample campaign, which is in the menu, so that may be deleted."""
    files = visible_files(_GAMES / name)
    return StarterGame(files | {"index.md": _CAMPAIGN_ROW.sub(b"", files["index.md"])})


def write_project(
    folder: Path, game: StarterGame | None, requirement: str | None = None
) -> list[str]:
    """Gives the names of files that were there already, which are left as they are.

    `requirement` is what the workflow tells pip to install.
    """
    files = _project_files(folder.resolve().name, game)
    if not os.path.lexists(folder / _WORKFLOW):
        files |= _with_rulewright(files[_WORKFLOW], requirement)
    there = [name for name in files if os.path.lexists(folder / name)]
    if clashes := [name for name in there if name.startswith(("mkdocs.", "content/"))]:
        fail(
            None,
            f"{folder / clashes[0]} is there already, so nothing was written",
            "Name another folder.",
        )
    _write_all({folder / name: content for name, content in files.items() if name not in there})
    return there


def _write_all(files: dict[Path, bytes]) -> None:
    """If it can't, it takes away what it has made."""
    with ExitStack() as undoing:
        for path, content in files.items():
            try:
                for folder in reversed(path.parents):
                    if not folder.is_dir():
                        folder.mkdir()
                        undoing.callback(folder.rmdir)
                with path.open("xb") as file:
                    undoing.callback(path.unlink)
                    file.write(content)
            except OSError as error:
                fail(None, f"can't write {error.filename or path}: {error.strerror}")
        undoing.pop_all()


def _project_files(name: str, game: StarterGame | None) -> dict[str, bytes]:
    # Packaging leaves out hidden files, so the starter spells their dot as a word.
    files = {
        path.replace("dot-", "."): content for path, content in visible_files(_STARTER).items()
    }
    if game:
        files = {
            path: content for path, content in files.items() if not path.startswith("content/")
        }
        files |= {f"content/{path}": content for path, content in game.files.items()}
    for path in files:
        if path.startswith("content/") and path.endswith(".yaml"):
            files[path] = _schema_line(PurePosixPath(path)) + files[path]
    title = re.sub("[-_]+", " ", name).strip() or "My game"
    if game and game.title:
        # The theme puts the site's name into its HTML as it stands.
        title = game.title.translate(str.maketrans('<>"', "‹›”"))
    site_name = json.dumps(title[:1].upper() + title[1:], ensure_ascii=False)
    files["mkdocs.yml"] = files["mkdocs.yml"].replace(
        b"SITE_NAME", site_name.encode(errors="replace")
    )
    return files | {path: text.encode() for path, text in schema_files().items()}


def _with_rulewright(workflow: bytes, requirement: str | None) -> dict[str, bytes]:
    """The workflow and, unless pip has somewhere else to look, the wheel that it installs."""
    files = {}
    if not requirement:
        name, wheel = own_wheel()
        files[f".github/{name}"], requirement = wheel, f"./.github/{name}"
    return files | {_WORKFLOW: workflow.replace(b"REQUIREMENT", requirement.encode())}


def _schema_line(path: PurePosixPath) -> bytes:
    schema = "campaign" if path.parent.name == "campaigns" else "rules"
    address = posixpath.relpath(f"/schemas/{schema}.json", f"/{path.parent}")
    return f"# yaml-language-server: $schema={address}\n".encode()
