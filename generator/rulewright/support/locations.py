"""An author's file as text, and places in it."""

import os
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Source:
    """A file's text, or text typed on the command line (then `path` is only a label)."""

    path: Path
    text: str = field(repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def name(self) -> str:
        """The path as the author would type it from where they are."""
        if self.path.is_absolute() and self.path.is_relative_to(Path.cwd()):
            return os.path.relpath(self.path)
        return str(self.path)

    def at(self, line: int = 1, column: int = 1) -> "Location":
        return Location(self, line, column)


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a source. Lines and columns count from 1."""

    source: Source
    line: int
    column: int

    @property
    def source_line(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if self.line <= len(lines) else ""

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


def composed(text: str) -> str:
    """One spelling for each accented letter, so that names match however they were typed."""
    return unicodedata.normalize("NFC", text)
