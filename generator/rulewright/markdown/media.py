"""What an embedded file is, and the size or the player that shows it."""

import html
import re
from pathlib import PurePosixPath
from typing import Literal

from rulewright.support.media_types import PICTURES

Kind = Literal["picture", "audio", "video", "pdf"]

# Those that Obsidian embeds.
_SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "picture": (*PICTURES, ".bmp"),
    "audio": (".3gp", ".flac", ".m4a", ".mp3", ".ogg", ".opus", ".wav"),
    "video": (".mkv", ".mov", ".mp4", ".ogv", ".webm"),
    "pdf": (".pdf",),
}
_KINDS = {suffix: kind for kind, listed in _SUFFIXES.items() for suffix in listed}
_RARER_PICTURES = ("apng", "cur", "heic", "ico", "jfif", "jpe", "jxl", "svgz", "tif", "tiff")
_SIZE = re.compile(r"(?:^|\\?\|)\s*(\d+(?:x\d+)?)\s*$")
# A number alone may be a figure's, or a die's face.
_LARGEST_DESCRIPTION = 20
_PDF_HEIGHT = 500
# Obsidian shows these sites' own players, which would have every reader's browser call on them.
WEB_PLAYER = re.compile(
    r"(?i)https?://(?:(?:www|m|mobile)\.)?(?:youtu\.be/|youtube\.com/(?:watch|shorts|embed|live)"
    r"|(?:twitter|x)\.com/\w+/status/)"
)


def kind_of(name: str) -> Kind | None:
    return _KINDS.get(PurePosixPath(name).suffix.lower())


def may_be_picture(name: str) -> bool:
    """A browser shows more kinds than Obsidian does, and needs no ending."""
    suffix = PurePosixPath(name).suffix[1:].lower()
    return kind_of(name) == "picture" or suffix in _RARER_PICTURES or not suffix


def is_size(label: str) -> bool:
    return bool(_SIZE.match(label))


def without_size(label: str, name: str) -> tuple[str, str]:
    """The description, and the size such as "300" or "300x200" if the label ends in one."""
    found = _SIZE.search(label)
    if not found:
        return label, ""
    size = found[1]
    is_small = size.isdigit() and len(size) < 3 and int(size) <= _LARGEST_DESCRIPTION
    if "|" not in label and (is_small or size in re.findall(r"\d+(?:x\d+)?", name)):
        return label, ""
    return label[: found.start()], size


def size_attributes(size: str) -> str:
    """A picture keeps its shape, and fits within both measures."""
    width, _, height = size.partition("x")
    fitted = f' height="{height}" style="max-height: {height}px; object-fit: contain"'
    return f'width="{width}"' + fitted * bool(height) if width else ""


def player(kind: Kind, source: str, link: str, size: str, anchor: str) -> str:
    """`source` is the attribute. The link serves on paper, and where the file can't be played."""
    if kind == "pdf":
        asked = re.search(r"\bheight=(\d+)", html.unescape(anchor))
        height = asked[1] if asked else _PDF_HEIGHT
        element = f'<embed {source} type="application/pdf" height="{height}">'
    else:
        attributes = f'{source} controls preload="metadata" {size_attributes(size)}'.rstrip()
        element = f"<{kind} {attributes}></{kind}>"
    return f'<span class="rw-media">{element}{link}</span>'
