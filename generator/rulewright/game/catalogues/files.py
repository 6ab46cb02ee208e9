"""The file or folder that a catalogue's `from` names."""

from pathlib import Path
from typing import NamedTuple

from rulewright.game.files import read_game_files
from rulewright.source.entries.notes import notes_in
from rulewright.source.nodes import Node
from rulewright.source.project_root import project_around
from rulewright.support.memory.steps import depends_on
from rulewright.support.problems import Problems, did_you_mean, nearest


def source_path(node: Node, game_folder: Path) -> Path:
    """It need not exist."""
    name = node.text().strip().replace("\\", "/")
    if "://" in name:
        node.fail("a catalogue can't be read from the web", "Download the file into the project.")
    if not name.isprintable() or not name or len(name.encode()) > 250:
        node.fail("this is not the name of a file")
    path = node.source.path.parent / name
    _check_inside(path, node, game_folder)
    depends_on(path)
    if node.source.path.resolve().is_relative_to(path.resolve()):
        fix = "Keep the notes in a folder of their own, and name that."
        node.fail(f'"{name}" holds the rules themselves', fix)
    return path


def files_at(path: Path, node: Node, game_folder: Path) -> list[Path]:
    """The file itself, or a folder's notes."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        beside = [each.name for each in path.parent.glob("[!.]*")]
        fix = did_you_mean(path.name, beside) if nearest(path.name, beside) else ""
        fix = fix or f"The path starts from the folder of {node.source.path.name}."
        node.fail(f'there is no file or folder "{node.text().strip()}"', fix)
    notes = list(notes_in(path))
    for note in filter(Path.is_symlink, notes):
        _check_inside(note, node, game_folder)
    return notes


def _check_inside(path: Path, node: Node, game_folder: Path) -> None:
    roots = (project_around(game_folder) or game_folder, node.source.path.parent)
    if not any(path.resolve().is_relative_to(root.resolve()) for root in roots):
        node.fail(f'"{path.name}" is outside the project', "Move it into the project.")


class CatalogueFiles(NamedTuple):
    catalogue: str
    # What `from` names, and the files there.
    path: Path
    files: list[Path]


def catalogue_files(rules_file: Path) -> list[CatalogueFiles]:
    """Known even while the game has mistakes, which loading it reports."""
    found, unheard = [], Problems()
    with unheard.collecting():
        game = read_game_files(rules_file, unheard)
        for name, node in game.sections["catalogues"].items():
            with unheard.collecting():
                if named := node.entries().get("from"):
                    path = source_path(named, game.folder)
                    files = files_at(path, named, game.folder) if path.exists() else []
                    found.append(CatalogueFiles(name, path, files))
    return found
