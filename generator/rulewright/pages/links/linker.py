"""Checking each link of a finished edition, and writing it as its reader needs it."""

import html
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import quote

from rulewright.figures.text.glossary import TermSource
from rulewright.markdown.headings import folded, warn_of_misplaced_heading
from rulewright.markdown.media import may_be_picture
from rulewright.pages.draft import Draft
from rulewright.pages.edition import Edition
from rulewright.pages.inline import default_label, markdown_link, warn_of_unshown_embed
from rulewright.pages.links.failed_targets import lacks_figures, may_be_unmade
from rulewright.pages.links.placeholders import WIKI, PageLink
from rulewright.pages.links.targets import relative, split_target
from rulewright.renderers.html.terms import with_sources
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
            address = self._written_address(path, anchor, draft, link)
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

        def source(anchor: str) -> TermSource | None:
            return self.edition.term_sources[draft.context.game_folder or "."].get(anchor)

        def href(place: TermSource) -> str:
            link = PageLink("", None, draft.path, "attribute", "href")
            address = self._written_address(place.path, place.anchor, draft, link)
            return f'href="{html.escape(address)}"'

        return with_sources(draft.links.filled(draft.text, written), source, href, draft.context)

    def _written_address(
        self, path: PurePosixPath, anchor: str, draft: Draft, link: PageLink
    ) -> str:
        on_site = self._address(path, draft, link, bool(anchor))
        address = quote(draft.context.renderer.address(path, on_site))
        return address + (f"#{quote(anchor, safe='=&:/,')}" if anchor else "")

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
        is_wiki = link.target.startswith(WIKI)
        is_barred = path in edition.targets.secret_pages and not link.secret
        if is_wiki and (path is None or is_barred) and (entry := self._entry(name, link, draft)):
            return entry
        if link.is_old and (path is None or is_barred):
            return None
        if path is None and may_be_unmade(edition, name):
            return None
        if path is None and is_wiki and self._is_unshown_entry(name, link):
            return None
        if path is None:
            fix = edition.targets.hint(link.target, link.origin)
            fix = fix or (edition.entry_places.hint(name) if is_wiki else "")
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
        if is_barred:
            fix = "Move the link into a secret, or remove it."
            edition.problems.error(where, f"this public link{place} leads to a secret page", fix)
            return None
        self.used.add(path)
        target = edition.drafts.get(path)
        if not (anchor and target):
            return path, anchor
        found = target.anchor_for(anchor)
        if found is None and link.is_old:
            return None
        if found is None and anchor != "top" and not lacks_figures(edition, path):
            close = nearest(anchor, sorted(target.anchors)[:500])
            message = f'dead link{place}: {path} has no heading or anchor "#{anchor}"'
            edition.prose.error(where, message, f'Did you mean "#{close}"?' if close else "")
        elif found and target.is_misplaced(anchor):
            warn_of_misplaced_heading(anchor, where, edition.problems)
        return path, found or ""

    def _entry(self, name: str, link: PageLink, draft: Draft) -> tuple[PurePosixPath, str] | None:
        """Where an entry of that name is shown. A heading of that name there comes first."""
        edition = self.edition
        folder = edition.content.game_folder_of(link.origin)
        places = edition.entry_places.find(name, draft, folder)
        if not (places := [each for each in places if link.secret or not each[1].is_secret]):
            return None
        home, entry = places[0]
        if other := next((each.key for _, each in places if each.key != entry.key), None):
            first, second = (f"{key.catalogue}.{key.id}" for key in (entry.key, other))
            fix = f"Write [[{first}|{name}]] or [[{second}|{name}]]."
            if first == second:
                fix = f"Write [[{entry.key}|{name}]] or [[{other}|{name}]]."
            edition.problems.warn(link.where, f'several entries are called "{name}"', fix)
        self.used.add(home.path)
        return home.path, home.headings.get(folded(name), entry.anchor)

    def _is_unshown_entry(self, name: str, link: PageLink) -> bool:
        """If so, that is reported."""
        edition = self.edition
        if lacks_figures(edition, link.origin):
            return True
        for key, is_secret in edition.entry_places.unshown(name):
            if is_secret and not link.secret:
                fix = "Move the link into a secret, or remove it."
                edition.problems.error(link.where, "this public link leads to a secret entry", fix)
            else:
                pages = "page" if link.secret else "public page"
                message = f'dead link: "{name}" is in "{key.catalogue}", but no {pages} shows it'
                edition.prose.error(link.where, message, "Show it with a catalogue block.")
            return True
        return False


def unwrapped(text: str) -> str:
    """HTML without the paragraph that Markdown puts round a figure in a list or an admonition."""
    return re.sub(r"<p>(<(?:figure|div|table|aside|section|p)\b.*>)</p>", r"\1", text)
