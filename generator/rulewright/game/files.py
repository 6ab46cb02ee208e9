"""Finds a game's files, and gathers their sections into one set of names."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.game import base_game, shapes
from rulewright.game.reading import known_keys
from rulewright.source.nodes import Node
from rulewright.source.project_root import project_around
from rulewright.source.shapes import Shape
from rulewright.source.yaml_reader import YAML_SUFFIXES, read_yaml
from rulewright.support.locations import Source
from rulewright.support.memory.steps import depends_on
from rulewright.support.problems import Problems, RulewrightError, did_you_mean, fail


@dataclass
class GameFiles:
    folder: Path
    sources: list[Source] = field(default_factory=list)
    # The keys of the rules file itself.
    top: dict[str, Node] = field(default_factory=dict)
    sections: dict[str, dict[str, Node]] = field(
        default_factory=lambda: {name: {} for name in shapes.SECTIONS}
    )
    # The files of the games that it extends, and the items of `without` by the name that they drop.
    inherited: frozenset[Path] = frozenset()
    dropped: dict[str, Node] = field(default_factory=dict)


def rules_file_in(folder: Path) -> Path | None:
    found = [path for suffix in YAML_SUFFIXES if (path := folder / f"rules{suffix}").is_file()]
    if len(found) > 1:
        message = "this folder holds both rules.yaml and rules.yml"
        fail(Source(found[1], "").at(), message, "Remove one of them.")
    return found[0] if found else None


def read_game_files(
    rules_file: Path, problems: Problems, heirs: tuple[Path, ...] = ()
) -> GameFiles:
    """`heirs` are the rules files that led here by `extends`."""
    files = GameFiles(rules_file.parent)
    files.top = _gather(files, read_yaml(rules_file, problems), shapes.GAME, problems)
    extends, without = files.top.get("extends"), files.top.get("without")
    if extends and extends.value is not None:
        heirs = (*heirs, rules_file.resolve())
        _extend(files, read_game_files(_base_file(extends, heirs), problems, heirs), problems)
    elif without and without.value:
        message = "this game extends no other, so there is nothing to drop"
        problems.error(without.key_where, message, "Add extends, with the other game's folder.")
    return files


def _extend(files: GameFiles, base: GameFiles, problems: Problems) -> None:
    without = files.top.get("without")
    dropped = base_game.drop(base.sections, without, problems) if without else {}
    files.sections = base_game.inherit(base.sections, files.sections)
    files.dropped = base.dropped | dropped
    files.inherited = frozenset(source.path for source in base.sources)
    files.sources += base.sources
    if limit := base.top.get("explode_limit"):
        files.top = {"explode_limit": limit} | files.top


def _base_file(node: Node, heirs: tuple[Path, ...]) -> Path:
    if isinstance(node.value, list):
        node.fail("a game can extend only one other", "Write its folder, such as ../core.")
    folder = node.source.path.parent
    # Without the dots, a problem in it has one place, whichever game comes upon it.
    path = Path(os.path.normpath(_path_in_project(folder, node, "game")))
    file = rules_file_in(path) if path.is_dir() else path
    if not (file and file.is_file() and file.suffix in YAML_SUFFIXES):
        beside = sorted(folder.resolve().parent.glob("*/rules.y*ml"))
        others = [f"../{each.parent.name}" for each in beside if each not in heirs]
        fix = did_you_mean(node.text(), others) or "Name a folder that holds a rules.yaml."
        node.fail(f'there is no game in "{node.text()}"', fix)
    if file.resolve() in heirs:
        circle = [*heirs[heirs.index(file.resolve()) :], file.resolve()]
        names = " → ".join(each.parent.name for each in circle)
        node.fail(f"a game may not extend itself: {names}", "Remove one of these.")
    return file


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


def _path_in_project(folder: Path, item: Node, what: str) -> Path:
    name = item.text().replace("\\", "/")
    if not name.isprintable() or not name or max(map(len, name.encode().split(b"/"))) > 255:
        item.fail(f"this is not the name of a {what}")
    path = item.source.path.parent / name
    if not path.resolve().is_relative_to(project_around(folder) or folder.resolve()):
        fix = f"Move the {what} into the project, which is the folder that holds mkdocs.yml."
        item.fail(f'"{name}" is outside the project', fix)
    depends_on(path)
    return path


def _included_path(files: GameFiles, item: Node) -> Path:
    path = _path_in_project(files.folder, item, "file")
    if any(path.resolve() == source.path.resolve() for source in files.sources):
        item.fail(f'"{item.text()}" is part of this game already', "Include each file once.")
    return path
