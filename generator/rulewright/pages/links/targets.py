"""Finding the file that a link means, by the rules of MkDocs, Jekyll, GitHub or Obsidian."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulewright.markdown.page import Page
from rulewright.pages.content import Content
from rulewright.pages.links.placeholders import WIKI
from rulewright.support.digests import digest
from rulewright.support.locations import composed
from rulewright.support.problems import nearest

# Looking for a near name takes long among thousands, and nobody reads that many hints.
_MOST_HINTS = 100
_IN_CAMPAIGN = re.compile(r"\bcampaigns/([^/]+)/")


def split_target(target: str) -> tuple[str, str]:
    """The file's name and the anchor, as text."""
    name, _, anchor = target.removeprefix(WIKI).partition("#")
    name = name.partition("?")[0].replace("\\", "/")
    return composed(unquote(name)).strip(), composed(unquote(anchor)).strip()


class Targets:
    def __init__(self, content: Content, pages: Iterable[Page]) -> None:
        self._content = content
        self._exact: dict[str, PurePosixPath] = {}
        self._folded: dict[str, PurePosixPath] = {}
        self._by_name: dict[str, list[tuple[str, PurePosixPath]]] = defaultdict(list)
        self._aliases: dict[str, PurePosixPath] = {}
        self._hints: dict[str, str | None] = {}
        self.secret_pages = set()
        self._unpublished = {path.stem.casefold(): path for path in content.page_files}
        self._in_catalogues = {path.name.casefold(): path for path in content.catalogue_files}
        for page in pages:
            self.add(page.path, content.path_of(page.source.path))
            self._unpublished.pop(page.path.stem.casefold(), None)
            if page.secret:
                self.secret_pages.add(page.path)
            for key in ("permalink", "redirect_from", "aliases", "alias"):
                for alias in page.texts(key):
                    self._aliases.setdefault(_bare(alias), page.path)
        for path in content.other_files:
            self.add(path)

    def add(self, path: PurePosixPath, source_path: PurePosixPath | None = None) -> None:
        for name in dict.fromkeys([str(source_path or path), str(path)]):
            if name not in self._exact:
                self._exact[name] = path
                self._folded.setdefault(name.casefold(), path)
                self._by_name[posixpath.basename(name).casefold()].append((name.casefold(), path))

    def add_behind(self, path: PurePosixPath) -> None:
        """A generated page, which takes over no link to an author's page of the same name."""
        name = path.name.casefold()
        own = (*self._content.page_files, *self._content.other_files)
        if self._aliased(path.stem) or any(each.name.casefold() == name for each in own):
            self._exact.setdefault(str(path), path)
        self.add(path)

    def summary(self) -> str:
        """Changes if any link could lead elsewhere."""
        names = (*self._exact.items(), *self._aliases.items())
        return digest([(name, str(path)) for name, path in names], sorted(self.secret_pages))

    def find(self, target: str, origin: PurePosixPath) -> tuple[PurePosixPath | None, str]:
        """The file, if there is one, and the anchor."""
        name, anchor = split_target(target)
        is_wiki = target.startswith(WIKI)
        if "#" in target or "?" in target:
            # The sign may be part of the file's name.
            whole = composed(unquote(target.removeprefix(WIKI)))
            for cut in dict.fromkeys([whole, whole.rpartition("#")[0]]):
                if name and cut not in ("", name) and (path := self._file(cut, origin, is_wiki)):
                    return path, whole[len(cut) + 1 :]
        return (self._file(name, origin, is_wiki) if name else origin), anchor

    def _file(self, name: str, origin: PurePosixPath, is_wiki: bool) -> PurePosixPath | None:
        for path in _places(name, origin, is_wiki):
            for spelling in _spellings(path):
                if found := self._exact.get(spelling) or self._folded.get(spelling.casefold()):
                    return found
        return self._anywhere(name, origin, is_wiki) or self._aliased(name)

    def _anywhere(self, name: str, origin: PurePosixPath, is_wiki: bool) -> PurePosixPath | None:
        """Obsidian leaves out as much of a path as it can, and takes the nearest that fits."""
        fits = [
            path
            for spelling in (name.casefold(), f"{name.casefold()}.md")
            for known, path in self._by_name.get(posixpath.basename(spelling), ())
            if f"/{known}".endswith(f"/{spelling}")
        ]
        if not is_wiki:
            game = self._content.game_folder_of(origin)
            fits = [path for path in fits if self._content.game_folder_of(path) == game]
            return fits[0] if len(fits) == 1 and fits[0].stem != "index" else None

        def distance(path: PurePosixPath) -> tuple[bool, int, int]:
            shared = len(set(path.parents) & set(origin.parents))
            return path in self.secret_pages, -shared, len(path.parts)

        return min(fits, key=distance, default=None)

    def _aliased(self, name: str) -> PurePosixPath | None:
        return self._aliases.get(_bare(name))

    def _has(self, folder: str) -> bool:
        return any(folder.casefold() in name for name in self._folded)

    def hint(self, target: str, origin: PurePosixPath) -> str:
        name = posixpath.basename(split_target(target)[0].rstrip("/"))
        if held := self._in_catalogues.get(name.casefold()):
            return (
                f'{held} is read into the catalogue "{self._content.catalogue_files[held]}", so it '
                "is never published. Link to an entry by its name, as in [[Wolf]]."
            )
        if (found := _IN_CAMPAIGN.search(split_target(target)[0])) and not self._has(found[0]):
            return (
                f'There is no campaign called "{found[1]}" in this edition. '
                "If you have deleted or renamed its file, mend this link too."
            )
        if page := self._unpublished.get(name.casefold().removesuffix(".md")):
            return f"{page} is not published."
        if name not in self._hints and len(self._hints) < _MOST_HINTS:
            self._hints[name] = nearest(name if "." in name else f"{name}.md", self._by_name)
        if not (close := self._hints.get(name)):
            return ""
        path = self._anywhere(close, origin, True)
        assert path
        return f'Did you mean "{path.stem if target.startswith(WIKI) else relative(path, origin)}"?'


def relative(path: PurePosixPath, origin: PurePosixPath) -> str:
    return posixpath.relpath(f"/{path}", f"/{origin.parent}")


def _bare(address: str) -> str:
    return address.strip("/ ").removesuffix(".html").casefold()


def _places(name: str, origin: PurePosixPath, is_wiki: bool) -> Iterator[str]:
    """A book that is put in a subfolder has its root there, so each folder above may be it."""
    folders = list(origin.parents)
    if name.startswith("/"):
        names = [name.lstrip("/")]
        if not PurePosixPath(name).suffix.startswith(".md"):
            # A published address starts with the site's own folder, such as /my-game/.
            names += [rest for rest in [names[0].partition("/")[2]] if rest]
        candidates = [f"{folder}/{rest}" for rest in names for folder in reversed(folders)]
    else:
        candidates = [f"{origin.parent}/{name}"]
        if is_wiki:
            candidates += [f"{folder}/{name}" for folder in folders[1:]]
        elif name.startswith("../") and not name.endswith(".md"):
            # From the page's published address, which is a folder of its own.
            candidates.append(f"{origin.with_suffix('')}/{name}")
    return map(posixpath.normpath, candidates)


def _spellings(path: str) -> tuple[str, ...]:
    if path == ".":
        return ("index.md",)
    return path, f"{path.removesuffix('.html')}.md", f"{path}/index.md"
