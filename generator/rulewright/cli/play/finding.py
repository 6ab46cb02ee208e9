"""Which campaign `play` is about, when it is named loosely or not at all."""

from contextlib import suppress
from pathlib import Path

from rulewright.cli.arguments import chosen_game
from rulewright.cli.play.prompts import is_terminal, pick
from rulewright.game.catalogues.entry import id_of
from rulewright.source.project_root import project_around
from rulewright.source.yaml_reader import YAML_SUFFIXES
from rulewright.support.locations import Source
from rulewright.support.problems import fail

FOLDER = "campaigns"


def campaigns_here() -> list[Path]:
    """Those below this folder or, if it has none, all of the project's."""
    here = Path.cwd()
    root = project_around(here)
    files = (root / "content").rglob("*") if root else (*here.glob("*"), *here.glob("*/*"))
    found = sorted(
        file
        for file in files
        if file.suffix in YAML_SUFFIXES and file.parent.name.lower() == FOLDER
        if not any(part[0] == "." for part in file.relative_to(root or here).parts)
    )
    return [file for file in found if file.is_relative_to(here)] or found


def split_off_file(words: tuple[str, ...]) -> tuple[Path | None, tuple[str, ...]]:
    """The first word may be the campaign's file, or that file's name without its ending."""
    if not words:
        return None, words
    # A long roll is too long for a file's name.
    with suppress(OSError):
        if Path(words[0]).is_file() or ("=" not in words[0] and words[0].endswith(YAML_SUFFIXES)):
            return Path(words[0]), words[1:]
    named = [file for file in campaigns_here() if file.stem == words[0]]
    return (which(named), words[1:]) if named else (None, words)


def which(files: list[Path]) -> Path:
    names = {Source(file, "").name: file for file in files}
    if not files:
        fail(None, "there is no campaign here", 'To start one: rulewright play --new "Its title"')
    if files[1:] and not is_terminal():
        listed = "\n".join(f"rulewright play {name} ..." for name in names)
        fail(None, f"this project has {len(files)} campaigns", f"Say which one:\n{listed}")
    return pick("Which campaign?", list(names.items())) if files[1:] else files[0]


def place_for(title: str, file: Path | None) -> Path:
    """Of a new campaign."""
    if not file:
        if not (game := chosen_game(None)):
            fail(None, "there is no game here", "Run this in a project's folder.")
        file = game.folder / FOLDER / f"{id_of(title).replace('_', '-')[:60] or 'campaign'}.yaml"
    if file.resolve().parent.name.lower() != FOLDER or file.suffix not in YAML_SUFFIXES:
        fix = f"Name a file such as content/{FOLDER}/{file.stem}.yaml."
        fail(None, f"a campaign is a YAML file in a folder called {FOLDER}", fix)
    return file
