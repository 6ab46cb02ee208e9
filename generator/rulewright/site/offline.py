"""The service worker that keeps a hosted site on a reader's device.

It is staged with the pages, not added to the built site, so every site builder publishes it.
"""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from pathlib import PurePosixPath
from urllib.parse import quote

from rulewright.site.notices import ROOT, Notices
from rulewright.site.theme import MKDOCS_INDEXES, SEARCH_INDEX
from rulewright.support import limits
from rulewright.support.media_types import FONTS, PICTURES

WORKER = "offline-worker.js"
# Downloads are large and seldom wanted, so each is kept only once a reader has opened it.
_KEPT_AT_ONCE = frozenset({".md", ".html", ".css", ".js", *FONTS, *PICTURES})


def offline_files(
    staged_paths: Iterable[str], digest: str, directory_urls: bool, notices: Notices
) -> dict[str, bytes]:
    """`digest` changes with the site, and a changed worker is what makes browsers fetch it anew."""
    paths = [PurePosixPath(path) for path in sorted({*staged_paths} - {WORKER, *MKDOCS_INDEXES})]
    kept = [path for path in paths if path.suffix.lower() in _KEPT_AT_ONCE]
    addresses = [quote(address_of(path, directory_urls)) for path in kept]
    worker = notices.templates.render(
        f"site/{WORKER}",
        digest=digest,
        addresses=addresses,
        has_our_search=SEARCH_INDEX in addresses,
        not_kept=notices.page("site/not-kept.html"),
        root=ROOT,
    )
    return {WORKER: worker.encode()}


def too_large_to_keep(sizes: Mapping[str, int]) -> set[str]:
    """The largest explorers' files, which are kept only once they are used."""
    explorers: dict[str, list[str]] = {}
    for name in sorted(sizes):
        explorers.setdefault(name.rpartition("-")[0], []).append(name)
    ranked = sorted((sum(map(sizes.__getitem__, names)), names) for names in explorers.values())
    totals = accumulate(size for size, _ in ranked)
    return {
        name
        for (_, names), total in zip(ranked, totals, strict=True)
        for name in names
        if total > limits.OFFLINE_EXPLORER_BYTES
    }


def address_of(path: PurePosixPath, directory_urls: bool) -> str:
    if path.suffix != ".md":
        return str(path)
    if path.stem in ("index", "README"):
        return str(path.with_name("index.html"))
    return str(path.with_suffix("") / "index.html" if directory_urls else path.with_suffix(".html"))
