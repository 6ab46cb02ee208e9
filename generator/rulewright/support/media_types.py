"""Kinds of file by their endings, the same on every computer."""

import mimetypes
from functools import cache
from pathlib import PurePath

# Those that both browsers and PDFs show.
PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".avif")
FONTS = (".ttf", ".otf", ".woff", ".woff2")

_NOT_IN_EVERY_PYTHON = {
    ".epub": "application/epub+zip",
    ".webp": "image/webp",
    **{suffix: f"font/{suffix[1:]}" for suffix in FONTS},
}


def media_type(file: PurePath) -> str:
    return _types().get(file.suffix.lower(), "application/octet-stream")


@cache
def _types() -> dict[str, str]:
    # The module's own functions follow Windows' registry, which may call a style sheet plain text.
    return mimetypes.MimeTypes().types_map[True] | _NOT_IN_EVERY_PYTHON
