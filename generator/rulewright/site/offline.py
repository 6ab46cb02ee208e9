"""The service worker that keeps a hosted site on a reader's device.

It is staged with the pages, not added to the built site, so every site builder publishes it.
"""

from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import quote

from rulewright.renderers.templates import Templates
from rulewright.support.media_types import FONTS, PICTURES

WORKER = "offline-worker.js"
# Downloads are large and seldom wanted, so each is kept only once a reader has opened it.
_KEPT_AT_ONCE = frozenset({".md", ".html", ".css", ".js", *FONTS, *PICTURES})


def offline_files(
    staged_paths: Iterable[str], digest: str, directory_urls: bool, templates: Templates
) -> dict[str, bytes]:
    """`digest` changes with the site, and a changed worker is what makes browsers fetch it anew."""
    paths = [PurePosixPath(path) for path in sorted(staged_paths) if path != WORKER]
    kept = [path for path in paths if path.suffix.lower() in _KEPT_AT_ONCE]
    addresses = [quote(address_of(path, directory_urls)) for path in kept]
    return {WORKER: templates.render(f"site/{WORKER}", digest=digest, addresses=addresses).encode()}


def address_of(path: PurePosixPath, directory_urls: bool) -> str:
    if path.suffix != ".md":
        return str(path)
    if path.stem in ("index", "README"):
        return str(path.with_name("index.html"))
    return str(path.with_suffix("") / "index.html" if directory_urls else path.with_suffix(".html"))
