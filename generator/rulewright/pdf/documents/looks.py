"""The look that a game has chosen by name, and the families of fonts that it gives by folder."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rulewright.pdf.documents.manuscript import BookSetting, Manuscript
from rulewright.support.media_types import FONTS
from rulewright.support.problems import did_you_mean

_VARIABLES = {"font": "--rw-text", "title_font": "--rw-display"}
_REGULAR, _BOLD = 400, 700
_NORMAL_WIDTH = 5


class FontFile(NamedTuple):
    path: Path
    family: str
    # A variable font has a range of them.
    weights: tuple[float, float]
    is_italic: bool
    width: int


@dataclass(frozen=True)
class ChosenLook:
    # A folder of `templates/looks/`, or nothing.
    name: str
    # By the variable that names it, a family's file for each weight, upright and italic.
    families: dict[str, dict[tuple[int, bool], FontFile]]

    def font_faces(self, address: Callable[[Path], str]) -> str:
        return "".join(
            f'@font-face {{ font-family: "{_name(faces)}"; font-weight: {weight};'
            f" font-style: {'italic' if is_italic else 'normal'};"
            f' src: url("{address(file.path)}") }}\n'
            for faces in self.families.values()
            for (weight, is_italic), file in faces.items()
        )

    @property
    def variables(self) -> str:
        return " ".join(f'{name}: "{_name(faces)}";' for name, faces in self.families.items())


def chosen_look(manuscript: Manuscript, folder: str | None) -> ChosenLook:
    given, name = manuscript.book_settings(folder), ""
    if "look" in given:
        folders = manuscript.templates.folders
        names = {path.parent.name for each in folders for path in each.glob("looks/*/look.css")}
        written = given["look"].node.text()
        name = next((each for each in names if each.lower() == written.lower()), "")
        if not name and written.lower() != "plain":
            choices = did_you_mean(written, ["plain", *sorted(names)])
            given["look"].node.fail(f'there is no look "{written}"', choices)
    keys = [key for key in _VARIABLES if key in given]
    return ChosenLook(name, {_VARIABLES[k]: _family(manuscript.content, given[k]) for k in keys})


def _name(faces: dict[tuple[int, bool], FontFile]) -> str:
    return re.sub(r"[^\w -]", "", next(iter(faces.values())).family) or "Unnamed"


def _family(content: Path, setting: BookSetting) -> dict[tuple[int, bool], FontFile]:
    node = setting.node
    folder = (content / setting.folder / node.text().replace("\\", "/")).resolve()
    # A Mac leaves a hidden file beside each of a zip's.
    paths = [
        path
        for path in (
            sorted(folder.rglob("[!.]*")) if folder.is_relative_to(content.resolve()) else ()
        )
        if path.suffix.lower() in FONTS and path.resolve().is_relative_to(content.resolve())
    ]
    if not paths:
        start = Path("content", setting.folder).as_posix()
        fix = f"Put the family's .ttf or .otf files in a folder, and name it from {start}/."
        node.fail(f'there is no folder "{node.text()}" with fonts in it', fix)
    files = [
        _read(path, path.stat().st_mtime_ns)
        or node.fail(f"{path.name} can't be read as a font", "Replace or remove the file.")
        for path in paths
    ]
    # The others are its relations, such as Garamond Display and Garamond Caption.
    family = min(files, key=lambda file: (abs(file.width - _NORMAL_WIDTH), len(file.family))).family
    if strangers := {file.family for file in files if file.family[:4] != family[:4]}:
        message = f'this folder holds both "{family}" and "{min(strangers)}"'
        node.fail(message, "Give each family a folder of its own.")
    faces: dict[tuple[int, bool], FontFile] = {}
    for is_italic in (False, True):
        alike = [file for file in files if file.is_italic == is_italic]
        for weight in (_REGULAR, _BOLD) if alike else ():
            faces[weight, is_italic] = min(alike, key=lambda f: _distance(f, weight, family))
    return faces


def _distance(file: FontFile, weight: int, family: str) -> tuple[float, ...]:
    lightest, heaviest = file.weights
    off = max(lightest - weight, weight - heaviest, 0)
    return abs(file.width - _NORMAL_WIDTH), off, lightest < heaviest, file.family != family


@lru_cache(maxsize=512)
def _read(path: Path, changed: int) -> FontFile | None:
    # Slow to import, and most projects have no use for it.
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, lazy=True) as font:
            metrics = font["OS/2"]
            axes = font["fvar"].axes if "fvar" in font else ()
            ranges = [(axis.minValue, axis.maxValue) for axis in axes if axis.axisTag == "wght"]
            weights = ranges[0] if ranges else (metrics.usWeightClass, metrics.usWeightClass)
            family, is_italic = font["name"].getBestFamilyName(), bool(metrics.fsSelection & 1)
            return FontFile(path, family or path.stem, weights, is_italic, metrics.usWidthClass)
    except Exception:
        # A damaged table may raise anything.
        return None
