"""A file's media type, the same on every computer."""

import mimetypes
from functools import cache
from pathlib import PurePath

_NOT_IN_EVERY_PYTHON = {
    ".webp": "image/webp",
    **{f".{kind}": f"font/{kind}" for kind in ("otf", "ttf", "woff", "woff2")},
}


def media_type(file: PurePath) -> str:
    return _types().get(file.suffix.lower(), "application/octet-stream")


@cache
def _types() -> dict[str, str]:
    # The module's own functions follow Windows' registry, which may call a style sheet plain text.
    return mimetypes.MimeTypes().types_map[True] | _NOT_IN_EVERY_PYTHON
