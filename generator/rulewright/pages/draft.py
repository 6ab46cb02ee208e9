"""A rendered page whose links are still to be resolved."""

import html
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from rulewright.markdown.headings import folded, folded_path
from rulewright.markdown.page import Page
from rulewright.pages.links.placeholders import PageLinks
from rulewright.renderers.entry_marks import PlacedEntry
from rulewright.renderers.page_context import PageContext
from rulewright.support.digests import digest

_ID = re.compile(r"""(?:id|name)=["']?([^"'\s<>]+)|\{:?[^{}\n]*?(?<=[ :{])#([^\s{}]+)[^{}\n]*\}""")


@dataclass
class Draft:
    path: PurePosixPath
    title: str
    text: str
    links: PageLinks
    context: PageContext
    # The ids of headings, by their folded texts and paths.
    headings: dict[str, str] = field(default_factory=dict)
    # None for a generated page.
    page: Page | None = None
    has_secrets: bool = False
    # Those of catalogues that it shows.
    entries: list[PlacedEntry] = field(default_factory=list)

    @cached_property
    def anchors(self) -> set[str]:
        written = (found[1] or found[2] for found in _ID.finditer(self.text))
        return self.context.anchors | set(map(html.unescape, written))

    @cached_property
    def summary(self) -> str:
        """Changes if a link to this page could lead to another place on it."""
        return digest(self.path, sorted(self.anchors), self.headings, self.entries)

    @cached_property
    def _by_folded(self) -> dict[str, str]:
        named = {folded(entry.name): entry.anchor for entry in reversed(self.entries)}
        return named | {folded(anchor): anchor for anchor in sorted(self.anchors)} | self.headings

    def anchor_for(self, written: str) -> str | None:
        """The id that is meant, whichever tool's spelling of it was written."""
        if written in self.anchors:
            return written
        if found := self._by_path(written):
            return found
        last = written.rpartition("#")[2]
        if last.startswith("^"):
            last = f"block-{last[1:]}"
        return self._by_folded.get(folded(last))

    def is_misplaced(self, written: str) -> bool:
        """Whether a heading in `Orc#Tactics` is not under the one before it."""
        is_path = "#" in written.strip("#") and "#^" not in written
        return is_path and written not in self.anchors and not self._by_path(written)

    def _by_path(self, written: str) -> str | None:
        if "#" not in written.strip("#"):
            return None
        # The sign may be the heading's own.
        return self.headings.get(folded_path(written)) or self.headings.get(folded(written))
