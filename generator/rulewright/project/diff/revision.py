"""A project's games as they stood at a git revision. The working tree is only read."""

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from rulewright.game.load import load_game, rules_file_in
from rulewright.game.model import Ruleset
from rulewright.source.yaml_reader import YAML_SUFFIXES
from rulewright.support.locations import Source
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
        for entry in listing.decode(errors="replace").split("\0")[:-1]:
            about, _, name = entry.partition("\t")
            if name.endswith(YAML_SUFFIXES) and (copy / name).resolve().is_relative_to(copy):
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                (copy / name).write_bytes(_git(root, "cat-file", "blob", about.split()[2]) or b"")
        for folder in folders:
            file = rules_file_in(copy / "content" / folder)
            if file and (game := load_game(file, problems)):
                games[folder] = game
    if problems.errors:
        raise RulewrightError(*(_at_revision(each, copy, revision) for each in problems.errors))
    return games


def _at_revision(problem: Problem, copy: Path, revision: str) -> Problem:
    where = problem.where
    if where and where.source.path.is_relative_to(copy):
        label = Path(f"{revision}:{where.source.path.relative_to(copy).as_posix()}")
        where = Source(label, where.source.text).at(where.line, where.column)
    return replace(problem, where=where)


def _git(root: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=False)
    except FileNotFoundError:
        fail(None, "comparing with a revision needs git", "Install git, or use --set name=value.")
    return done.stdout if done.returncode == 0 else None
