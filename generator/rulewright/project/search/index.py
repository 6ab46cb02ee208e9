"""The search index, which is made from an edition's staged pages and so has none of its secrets."""

import json
from collections.abc import Callable
from functools import cache, partial
from html import escape
from pathlib import PurePosixPath
from urllib.parse import quote

from mkdocs.utils.meta import get_data

from rulewright.pages.draft import Draft
from rulewright.pages.navigation import automatic_nav, pages_in
from rulewright.project.build.checking import Checked
from rulewright.project.markdown_settings import converter, extensions_text
from rulewright.project.search.places import places_in
from rulewright.site.mkdocs_config import is_excluded
from rulewright.site.offline import address_of
from rulewright.site.theme import SEARCH_FILES, has_our_search
from rulewright.support.cache import Cache
from rulewright.support.digests import digest
from rulewright.support.problems import fail

_Rows = list[list[str]]
# With the page's address and weight.
_PageRows = tuple[str, float, _Rows]


def search_files(checked: Checked, kept: Cache) -> dict[str, bytes]:
    """The indexes by staged path, if the site has our search. `kept` holds each page's part."""
    if not has_our_search(checked.project.config.values):
        return {}
    edition, rows_of = checked.edition, _page_reader(checked, kept)
    pages: list[_PageRows] = []
    # Of two results that are as good, the earlier comes first.
    for path in pages_in(automatic_nav(edition, edition.drafts.values())):
        staged, draft = checked.files[str(path)], edition.drafts[path]
        assert isinstance(staged, bytes)
        text, front_matter = get_data(staged.decode())
        asked = front_matter.get("search") or {}
        if asked.get("exclude") is True or is_excluded(checked.config, path):
            continue
        boost = asked.get("boost")
        weight = (boost if isinstance(boost, int | float) else 1) * _weight(draft)
        address = _address(path, bool(checked.config["use_directory_urls"]))
        pages.append((address, weight, rows_of(text, draft)))
    written = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    theirs = written(_as_mkdocs_has_it(pages, checked.project.look.lang))
    # Ours is a script, since a page that is opened from a folder may not fetch a file.
    texts = f"rulewright.searchPages = {written(pages)};\n", theirs, f"var __index = {theirs}"
    return {name: text.encode() for name, text in zip(SEARCH_FILES, texts, strict=True)}


def _as_mkdocs_has_it(pages: list[_PageRows], lang: str) -> dict[str, object]:
    docs = [
        {
            "location": f"{address}#{anchor}" if anchor else address,
            "title": escape(name, quote=False),
            "text": escape("".join(texts[:1]), quote=False),
        }
        for address, _, rows in pages
        for _, anchor, name, *texts in rows
    ]
    config = {"lang": [lang.partition("-")[0]], "separator": r"[\s\-]+", "pipeline": []}
    return {"config": config, "docs": docs}


def _weight(draft: Draft) -> float:
    """A play aid repeats the rules, and a campaign's pages only tell of them."""
    if draft.page:
        return 0.8 if "aid" in draft.page.front_matter else 1
    return 1 if draft.path.name == "glossary.md" else 0.4


def _address(path: PurePosixPath, directory_urls: bool) -> str:
    address = quote(address_of(path, directory_urls))
    return address.removesuffix("index.html") if directory_urls else address


def _page_reader(checked: Checked, kept: Cache) -> Callable[[str, Draft], _Rows]:
    project, basis = checked.project, checked.edition.fences.cache.basis
    # Zensical's own extensions work only inside it.
    markdown = cache(partial(converter, project, without="zensical."))
    extensions = extensions_text(project)

    def rows_of(text: str, draft: Draft) -> _Rows:
        key = digest("search", basis, extensions, draft.title, text)
        rows: _Rows | None = kept.get(key)
        if rows is None or "snippets" in extensions:
            fresh = markdown().reset()
            try:
                html = fresh.convert(text)
            except Exception as error:
                # An extension is other people's code, and may raise anything.
                where = project.config.where("markdown_extensions")
                fail(where, f"an extension stopped on the page {draft.path}: {error}")
            rows = [place.as_row() for place in places_in(html, draft.title)]
            kept.put(key, rows)
        return rows

    return rows_of
