"""A project's games as they stood at a git revision. The working tree is only read."""

import io
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rulewright.game.catalogues.files import catalogue_files
from rulewright.game.load import load_game, rules_file_in
from rulewright.game.model import Ruleset
from rulewright.source.entries.notes import MARKDOWN_SUFFIXES
from rulewright.source.yaml_reader import YAML_SUFFIXES
from rulewright.support.locations import composed
from rulewright.support.problems import Problem, Problems, RulewrightError, fail


def games_at(root: Path, revision: str, folders: list[str]) -> dict[str, Ruleset]:
    """Those of these games, by folder under content/, that the revision has."""
    commit = _git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if commit is None:
        inside = _git(root, "rev-parse", "--git-dir") is not None
        message = f'git knows no revision "{revision}"' if inside else "this project is not in git"
        fix = "Commit the rules first, or compare a house rule with --set name=value."
        fail(None, message, fix)
    listing = _git(root, "ls-tree", "-r", "-z", commit.decode().strip()) or b""
    games, problems = {}, Problems()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve()
        (copy / "mkdocs.yml").touch()
        blobs = _blobs(listing, copy)
        _write_out(root, {p: b for p, b in blobs.items() if p.suffix.lower() in YAML_SUFFIXES})
        files = {folder: rules_file_in(copy / "content" / folder) for folder in folders}
        named = {
            each.path.resolve() for file in files.values() if file for each in catalogue_files(file)
        }
        _write_out(root, {p: b for p, b in blobs.items() if _is_read(p, named)})
        for folder, file in files.items():
            if file and (game := load_game(file, problems)):
                games[folder] = game
    if problems.errors:
        raise RulewrightError(*(_at_revision(each, copy, revision) for each in problems.errors))
    return games


class Commit(NamedTuple):
    id: str
    date: str


def commits_of(root: Path, paths: list[Path], most: int) -> list[Commit]:
    """The latest that changed any of these, newest first. A project that isn't in git has none."""
    names = [str(path.resolve()) for path in paths]
    log = _git(
        root,
        "--literal-pathspecs",
        "log",
        "--no-show-signature",
        f"-{most}",
        "--format=%h %cs",
        "--",
        *names,
    )
    return [Commit(*line.split()) for line in (log or b"").decode().splitlines()]


def file_at(root: Path, revision: str, file: Path) -> str | None:
    name = f"{revision}:./{file.relative_to(root).as_posix()}"
    found = _git(root, "cat-file", "blob", "--end-of-options", name)
    return None if found is None else composed(found.decode("utf-8-sig", errors="replace"))


def _blobs(listing: bytes, copy: Path) -> dict[Path, str]:
    """Git's name for each file's content, by the file's place in the copy."""
    found = {}
    for entry in listing.decode(errors="replace").split("\0")[:-1]:
        about, _, name = entry.partition("\t")
        _, kind, blob = about.split()
        if kind == "blob" and (copy / name).resolve().is_relative_to(copy):
            found[copy / name] = blob
    return found


def _is_read(path: Path, named: set[Path]) -> bool:
    """Whether it is a catalogue's file, or a note in a catalogue's folder."""
    is_note = path.suffix.lower() in MARKDOWN_SUFFIXES
    return path in named or (is_note and not named.isdisjoint(path.parents))


def _write_out(root: Path, blobs: dict[Path, str]) -> None:
    """With one call to git, since a folder may hold thousands of notes."""
    asked = "".join(f"{blob}\n" for blob in blobs.values()).encode()
    answer = io.BytesIO(_git(root, "cat-file", "--batch", given=asked) or b"")
    for path in blobs:
        _, _, size = answer.readline().strip().rpartition(b" ")
        if not size.isdigit():
            fail(None, f"git can't give {path.name} as it was", "Fetch the whole history first.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(answer.read(int(size) + 1)[:-1])


def _at_revision(problem: Problem, copy: Path, revision: str) -> Problem:
    where = problem.where
    if where and where.source.path.is_relative_to(copy):
        label = Path(f"{revision}:{where.source.path.relative_to(copy).as_posix()}")
        where = replace(where.source, path=label).at(where.line, where.column)
    return replace(problem, where=where)


def _git(root: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, input=given, capture_output=True, check=False
        )
    except FileNotFoundError:
        fail(None, "comparing with a revision needs git", "Install git, or use --set name=value.")
    return done.stdout if done.returncode == 0 else None
