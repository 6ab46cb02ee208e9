"""Finds a game's files, and gathers their sections into one set of names."""

from dataclasses import dataclass, field
from pathlib import Path

from rulewright.game import shapes
from rulewright.game.reading import known_keys
from rulewright.source.nodes import Node
from rulewright.source.project_root import project_around
from rulewright.source.shapes import Shape
from rulewright.source.yaml_reader import YAML_SUFFIXES, read_yaml
from rulewright.support.locations import Source
from rulewright.support.problems import Problems, RulewrightError, fail


@dataclass
class GameFiles:
    folder: Path
    sources: list[Source] = field(default_factory=list)
    # The keys of the rules file itself.
    top: dict[str, Node] = field(default_factory=dict)
    sections: dict[str, dict[str, Node]] = field(
        default_factory=lambda: {name: {} for name in shapes.SECTIONS}
    )


def rules_file_in(folder: Path) -> Path | None:
    found = [path for suffix in YAML_SUFFIXES if (path := folder / f"rules{suffix}").is_file()]
    if len(found) > 1:
        message = "this folder holds both rules.yaml and rules.yml"
        fail(Source(found[1], "").at(), message, "Remove one of them.")
    return found[0] if found else None


def read_game_files(rules_file: Path, problems: Problems) -> GameFiles:
    files = GameFiles(rules_file.parent)
    files.top = _gather(files, read_yaml(rules_file, problems), shapes.GAME, problems)
    return files


def _gather(files: GameFiles, root: Node, shape: Shape, problems: Problems) -> dict[str, Node]:
    files.sources.append(root.source)
    _check_format(root.entries().get("format"))
    keys = known_keys(root, shape, problems)
    for section, gathered in files.sections.items():
        with problems.collecting():
            for name, node in keys[section].entries().items() if section in keys else ():
                if first := gathered.get(name):
                    message = f'"{name}" is given twice, first at {first.key_where}'
                    problems.error(node.key_where, message, "Remove or rename one of them.")
                gathered.setdefault(name, node)
    included = keys.get("include")
    if included:
        for item in [included] if isinstance(included.value, str) else included.items():
            try:
                root = read_yaml(_included_path(files, item), problems, item.where)
                _gather(files, root, shapes.INCLUDED, problems)
            except RulewrightError as error:
                # Going on without the file would report every name that it declares.
                problems.add(*error.problems)
                raise
    return keys


def _check_format(node: Node | None) -> None:
    if node and node.value is not None and (version := node.whole()) != shapes.FORMAT:
        if version < 1:
            node.fail(f"there is no format {version}", f"Write format: {shapes.FORMAT}.")
        message = f"this file is in format {version}, and this Rulewright reads {shapes.FORMAT}"
        node.fail(message, "Upgrade Rulewright to open it.")


def _included_path(files: GameFiles, item: Node) -> Path:
    name = item.text().replace("\\", "/")
    if not name.isprintable() or not name:
        item.fail("this is not the name of a file")
    path = item.source.path.parent / name
    if not path.resolve().is_relative_to(project_around(files.folder) or files.folder.resolve()):
        item.fail(f'"{name}" is outside the project', "Move the file into the project.")
    if any(path.resolve() == source.path.resolve() for source in files.sources):
        item.fail(f'"{name}" is part of this game already', "Include each file once.")
    return path
