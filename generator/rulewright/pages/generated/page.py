"""A page that nobody wrote, such as a chronicle."""

from dataclasses import dataclass
from pathlib import PurePosixPath


@dataclass(frozen=True)
class GeneratedPage:
    """Its Markdown is staged as it is."""

    path: PurePosixPath
    title: str
    markdown: str
