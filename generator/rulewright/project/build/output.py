"""Putting a finished site in the place of the last one, so that one of the two is always whole."""

import ctypes
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from rulewright.project.settings import PLAYERS_DIR, Project
from rulewright.support.digests import digest
from rulewright.support.files import CLOSE_IT
from rulewright.support.problems import fail

_CURRENT_FOLDER = -100
_EXCHANGE = 2


def refuse_unsafe_folders(project: Project, gm: bool) -> None:
    """A build empties both of its output folders, so neither may hold anything of the author's."""
    site, staged = project.site(gm), project.staged(gm).resolve()
    sources = [project.content.resolve(), (project.root / "templates").resolve()]
    where = project.config.where("site_dir") if project.config.nodes("site_dir") else None
    for folder, others in ((site, [*sources, project.build.resolve()]), (staged, sources)):
        if any(folder.is_relative_to(other) or other.is_relative_to(folder) for other in others):
            message = f"a build would clear {folder}, which holds or is among the project's sources"
            fail(where, message, "Give the output a folder of its own, such as site.")
    public, private = replace(project, player=None).site(gm=False), project.root / PLAYERS_DIR
    if project.player and (site.is_relative_to(public) or public.is_relative_to(private)):
        message = f"a player's own edition goes in {private}, which is where the site is published"
        fail(where, message, "Name another folder as site_dir in mkdocs.yml.")
    if site.exists() and not (site.is_dir() and _is_empty_or_built(site)):
        message = f"a build would clear {site}, which is neither empty nor a built site"
        fail(
            where, message, "Move what it holds, or name another folder as site_dir in mkdocs.yml."
        )


def _is_empty_or_built(site: Path) -> bool:
    names = {path.name for path in site.iterdir() if not path.name.startswith(".")}
    marks = ("assets/rulewright", "search/search_index.json", "sitemap.xml.gz", "search.json")
    return not names or any((site / mark).exists() for mark in marks)


def keep_from_git(folder: Path) -> None:
    """The project's own .gitignore may not know of the folder."""
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")


def signature(site: Path) -> str:
    """Changes if any file of a built site is touched."""
    files = sorted(path for path in site.rglob("*") if path.relative_to(site).parts[0][0] != ".")
    return digest([(str(path), (stat := path.lstat()).st_size, stat.st_mtime_ns) for path in files])


def replace_site(new: Path, site: Path) -> None:
    """Hidden files at the top, such as .gitignore, are the author's and are kept."""
    site.parent.mkdir(parents=True, exist_ok=True)
    if new.stat().st_dev != site.parent.stat().st_dev:
        beside = site.with_name(f".{site.name}-new")
        shutil.rmtree(beside, ignore_errors=True)
        new = Path(shutil.move(new, beside))
    if not site.exists():
        new.rename(site)
        return
    for kept in site.glob(".*"):
        if kept.is_dir():
            shutil.copytree(kept, new / kept.name, symlinks=True, dirs_exist_ok=True)
        else:
            shutil.copy2(kept, new / kept.name)
    try:
        _exchange(new, site)
    except PermissionError:
        # Windows won't rename a folder while a file in it is open, and names only the folder.
        if file := next(filter(_is_stuck, sorted(site.rglob("*.*"))), None):
            fail(None, f"can't replace {file}", f"The last site is as it was. {CLOSE_IT}")
        raise
    shutil.rmtree(new, ignore_errors=True)


def _is_stuck(file: Path) -> bool:
    """Giving a file its own name changes nothing, but is refused as any rename would be."""
    try:
        file.rename(file)
    except PermissionError:
        return file.is_file()
    return False


def _exchange(first: Path, second: Path) -> None:
    """In one step where the system can, since a kill between two renames would leave no site."""
    names = os.fsencode(first), os.fsencode(second)
    if sys.platform == "linux" and (rename := getattr(ctypes.CDLL(None), "renameat2", None)):
        if rename(_CURRENT_FOLDER, names[0], _CURRENT_FOLDER, names[1], _EXCHANGE) == 0:
            return
    aside = first.with_name(f"{first.name}-old")
    shutil.rmtree(aside, ignore_errors=True)
    try:
        second.rename(aside)
        first.rename(second)
    finally:
        if aside.exists():
            aside.rename(first if second.exists() else second)
