"""Checking each link of a finished edition, and writing it as its reader needs it."""

import html
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import quote

from rulewright.markdown.headings import warn_of_misplaced_heading
from rulewright.markdown.media import may_be_picture
from rulewright.pages.draft import Draft
from rulewright.pages.edition import Edition
from rulewright.pages.inline import default_label, markdown_link, warn_of_unshown_embed
from rulewright.pages.links.failed_targets import lacks_figures, may_be_unmade
from rulewright.pages.links.placeholders import PageLink
from rulewright.pages.links.targets import relative, split_target
from rulewright.source.yaml_reader import YAML_SUFFIXES
from rulewright.support.problems import nearest


@dataclass
class Linker:
    edition: Edition
    directory_urls: bool = False
    # Files that a link may name but that this build leaves out: the PDFs, under --no-pdf.
    left_out: Collection[PurePosixPath] = ()
    # Zensical takes an address in HTML as relative to the page's source, and MkDocs doesn't.
    html_from_source: bool = False
    # Every file that a link has led to.
    used: set[PurePosixPath] = field(default_factory=set)

    def linked(self, draft: Draft) -> str:
        """A dead link is left as its text."""

        def written(link: PageLink) -> str:
            found = self._resolved(link, draft)
            if not found or found[0] in self.left_out:
                return "" if link.form == "attribute" else link.label
            path, anchor = found
            on_site = self._address(path, draft, link, bool(anchor))
            address = quote(draft.context.renderer.address(path, on_site))
            address += f"#{quote(anchor, safe='=&:/,')}" if anchor else ""
            if link.form == "attribute":
                return f'{link.label}="{html.escape(address)}"'
            is_image = link.form == "image" and may_be_picture(path.name)
            label = link.label
            if link.form != "link" and not is_image:
                label = label or default_label(link.target)
                # A dead anchor has been reported already.
                if anchor or not self.edition.targets.find(link.target, link.origin)[1]:
                    warn_of_unshown_embed(link.where, self.edition.problems)
            return markdown_link(label, address, link.title, is_image, link.size)

        return draft.links.filled(draft.text, written)

    def _address(self, path: PurePosixPath, draft: Draft, link: PageLink, has_anchor: bool) -> str:
        if path == draft.path and has_anchor:
            return ""
        if link.form != "attribute":
            return relative(path, draft.path)
        # MkDocs turns Markdown's links into the site's addresses, but leaves those in HTML alone.
        origin = draft.path if self.html_from_source else self._published(draft.path)
        address = relative(self._published(path), origin)
        if self.directory_urls and path.suffix == ".md":
            return address.removesuffix("index.html") or "./"
        return address

    def _published(self, path: PurePosixPath) -> PurePosixPath:
        if path.suffix != ".md":
            return path
        if self.directory_urls and path.stem != "index":
            return path.with_suffix("") / "index.html"
        return path.with_suffix(".html")

    def _resolved(self, link: PageLink, draft: Draft) -> tuple[PurePosixPath, str] | None:
        edition, where = self.edition, link.where
        place = "" if where else f" on the page {draft.path}"
        path, anchor = edition.targets.find(link.target, link.origin)
        name = split_target(link.target)[0]
        if path is None and may_be_unmade(edition, name):
            return None
        if path is None:
            fix = edition.targets.hint(link.target, link.origin)
            if name.endswith(YAML_SUFFIXES):
                fix = "YAML files are never published, since they may hold secrets."
            elif name.endswith(".canvas"):
                fix = "A canvas is never published. Export it from Obsidian as a picture."
            is_shown = link.form == "image" or link.label == "src"
            what = "picture" if is_shown and may_be_picture(name) else "page or file"
            message = (
                f'dead link{place}: there is no {what} "{name}" in {edition.content.folder.name}/'
            )
            edition.prose.error(where, message, fix)
            return None
        if path in edition.targets.secret_pages and not link.secret:
            fix = "Move the link into a secret, or remove it."
            edition.problems.error(where, f"this public link{place} leads to a secret page", fix)
            return None
        self.used.add(path)
        target = edition.drafts.get(path)
        if not (anchor and target):
            return path, anchor
        found = target.anchor_for(anchor)
        if found is None and anchor != "top" and not lacks_figures(edition, path):
            close = nearest(anchor, sorted(target.anchors)[:500])
            message = f'dead link{place}: {path} has no heading or anchor "#{anchor}"'
            edition.prose.error(where, message, f'Did you mean "#{close}"?' if close else "")
        elif found and target.is_misplaced(anchor):
            warn_of_misplaced_heading(anchor, where, edition.problems)
        return path, found or ""


def unwrapped(text: str) -> str:
    """HTML without the paragraph that Markdown puts round a figure in a list or an admonition."""
    return re.sub(r"<p>(<(?:figure|div|table|aside|section|p)\b.*>)</p>", r"\1", text)
