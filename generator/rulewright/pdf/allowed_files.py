"""The files that a PDF may read: the project's pictures, style sheets and fonts, and no others.

They are named by addresses such as `/content/map.png` and `/templates/print/book.css`, so no
path of this machine reaches a PDF or the cache.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from rulewright.support.media_types import FONTS, PICTURES
from rulewright.support.problems import fail

FORM_FONT = "/templates/fonts/SourceSerif4-Regular.ttf"
_READABLE = (*FONTS, *PICTURES, ".css")


@dataclass(frozen=True)
class AllowedFiles:
    content: Path
    # The project's folder first, if it has one, and the built-in one last.
    templates: tuple[Path, ...]

    def find(self, address: str) -> Path | None:
        top, _, name = address.lstrip("/").partition("/")
        if PurePosixPath(name).suffix.lower() not in _READABLE or "\0" in name:
            return None
        for folder in {"content": (self.content,), "templates": self.templates}.get(top, ()):
            path = (folder / name).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file():
                return path
        return None

    @cached_property
    def fonts(self) -> list[str]:
        """The built-in fonts, and then those that the project adds."""
        addresses = (
            f"/templates/fonts/{path.name}"
            for folder in reversed(self.templates)
            for path in sorted(folder.glob("fonts/*"))
            if path.suffix.lower() in FONTS
        )
        return [address for address in dict.fromkeys(addresses) if self.find(address)]

    @property
    def added_fonts(self) -> list[str]:
        built_in = {path.name for path in self.templates[-1].glob("fonts/*")}
        return [font for font in self.fonts if PurePosixPath(font).name not in built_in]

    def glyph_widths(self, font: str) -> dict[str, tuple[int, float]]:
        """For each character of a font, its glyph's number and its width in ems."""
        # Slow to import, and a build that finds its PDFs in the cache has no use for it.
        from fontTools.ttLib import TTFont, TTLibError

        path = self.find(font)
        try:
            with TTFont(path, lazy=True) as face:
                widths, em = face["hmtx"], face["head"].unitsPerEm
                return {
                    chr(code): (face.getGlyphID(name), widths[name][0] / em)
                    for code, name in (face.getBestCmap() or {}).items()
                }
        except (TTLibError, KeyError) as error:
            fail(None, f"{path} can't be read as a font: {error}", "Replace or remove the file.")
