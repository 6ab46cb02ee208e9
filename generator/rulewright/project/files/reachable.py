"""Which of an author's pictures and other files an edition holds, and why.

A file is in if something public leads to it. Of the rest, one that hidden text names is out, with
all that it names in turn. What is left is named by nothing, and is in.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from rulewright.campaign.past.old_rules import old_rules_files
from rulewright.markdown.reading.secret_parts import resembles_secret
from rulewright.pages.edition import Edition
from rulewright.pages.links.linker import Linker
from rulewright.pages.links.placeholders import own_target
from rulewright.project.build.composing import compose
from rulewright.project.files import mentions
from rulewright.project.settings import Project
from rulewright.site.config_values import Config, theme_overrides
from rulewright.site.mkdocs_config import EXCLUDING
from rulewright.support.digests import digest
from rulewright.support.files import read_source
from rulewright.support.memory.steps import is_hurried, is_wanted, kept
from rulewright.support.problems import RulewrightError

# What to stage, by path: its content, or the file to copy.
Files = dict[str, bytes | Path]
# Each file, with the page or file that leads to it.
Users = dict[PurePosixPath, str]

_TOP = PurePosixPath("index.md")
_PLAIN_TEXT = (".txt", ".csv", ".tsv", ".excalidraw", ".drawio", ".base", ".tex")
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".xlsm", ".ods", ".numbers", ".json")
_COPY_MARK = re.compile(r"(?i)(?:[ _-]*(?:\(\d+\)|copy(?: \d+)?|old|backup))+$")


@dataclass(frozen=True)
class Reach:
    used: Users
    withheld: Users


def find_reach(
    project: Project, edition: Edition, staged: Files, linked: Users, config: Config
) -> Reach:
    """`staged` has the pages and the theme's files, and `linked` what the pages link to."""
    search = _FileSearch(edition)
    # The secrets are checked in every players' build, whether or not there are files to hide.
    secret = {} if edition.gm or is_hurried() else _linked_by_secrets(project, edition)
    if not search.files:
        return Reach({}, {})
    used = search.spread([*linked.items(), *search.public_roots(project, staged, config)])
    if is_hurried():
        # Until the secrets have been looked through, any other file may be one of theirs.
        return Reach(used, dict.fromkeys(search.files.keys() - used.keys(), ""))
    hidden = [*secret.items(), *search.hidden_roots(staged)]
    withheld = search.spread(hidden, loosely=True, without=used)
    return Reach(used, withheld)


def _linked_by_secrets(project: Project, players: Edition) -> Users:
    """Checks what only the GM's edition shows, and gives the files that it links to."""
    same = {
        path: draft
        for path, draft in players.drafts.items()
        if draft.page and not draft.has_secrets
    }
    if len(same) == len(players.all_pages):
        return {}
    edition = replace(players, gm=True, drafts=dict(same))
    for page in edition.pages:
        if page.path not in same:
            edition.add_draft(page)
    compose(project, edition)
    found: Users = {}
    for path, draft in edition.drafts.items():
        if draft.page and path not in same:
            linker = Linker(edition)
            linker.linked(draft)
            found = dict.fromkeys(linker.used, str(path)) | found
    return found


def is_copy_of(path: PurePosixPath, other: PurePosixPath) -> bool:
    """Such as beasts.xlsx, "beasts (1).csv" or "beasts - Copy.csv", beside beasts.csv."""
    stems = (_COPY_MARK.sub("", each.stem).casefold() for each in (path, other))
    are_sheets = path.suffix.lower() in _SHEETS and other.suffix.lower() in _SHEETS
    return are_sheets and path.parent == other.parent and len(set(stems)) == 1


def _text(content: bytes | Path) -> str:
    data = content if isinstance(content, bytes) else content.read_bytes()
    return data.decode(errors="replace")


def _source_text(file: Path) -> str:
    try:
        return read_source(file).text
    except RulewrightError:
        return ""


def _addresses(path: PurePosixPath, content: bytes | Path, *, comments: bool = False) -> list[str]:
    return kept(("addresses", path, comments), content, partial(_find, path, content, comments))


def _find(path: PurePosixPath, content: bytes | Path, comments: bool) -> list[str]:
    if path.suffix.lower() in mentions.MARKUP:
        return mentions.in_markup(_text(content), comments=comments)
    if path.suffix.lower() in mentions.CODE:
        return list(mentions.in_code(_text(content), comments=comments))
    return mentions.in_markdown(_text(content)) if path.suffix == ".md" else []


class _FileSearch:
    def __init__(self, edition: Edition) -> None:
        self._edition, self.files = edition, edition.content.other_files
        self._names = mentions.NameFinder(self.files)

    def spread(
        self,
        roots: Iterable[tuple[PurePosixPath, str]],
        *,
        loosely: bool = False,
        without: Mapping[PurePosixPath, str] | None = None,
    ) -> Users:
        """The roots and what they use, or `loosely` whatever they so much as name."""
        found: Users = {}
        waiting = list(roots)
        for path, user in waiting:
            if path in self.files and path not in found and path not in (without or ()):
                found[path], file = user, self.files[path]
                if not loosely:
                    waiting += self._used(_addresses(path, file), path)
                elif path.suffix.lower() in (*mentions.MARKUP, *mentions.CODE, *_PLAIN_TEXT):
                    waiting += self._named(self._names.counted(_text(file)), path)
        return found

    def public_roots(
        self, project: Project, staged: Files, config: Config
    ) -> Iterator[tuple[PurePosixPath, str]]:
        edition = self._edition
        yield _TOP.with_suffix(".html"), "the site's address"
        for name, content in staged.items():
            if (path := PurePosixPath(name)) not in edition.drafts:
                yield from self._used(_addresses(path, content), path)
            elif is_wanted(path):
                yield from self._used(self._in_page(path, content), path)
        for path, draft in edition.drafts.items():
            entries = draft.page.front_matter if draft.page else {}
            values = [node.plain() for key, node in entries.items() if not resembles_secret(key)]
            yield from self._used(mentions.in_settings(values), path)
        settings = {key: value for key, value in config.items() if key not in EXCLUDING}
        yield from self._used(mentions.in_settings(settings), _TOP, "mkdocs.yml")
        overrides = theme_overrides(config)
        for file in (project.root / overrides).rglob("*") if overrides is not None else ():
            if file.is_file():
                found = _addresses(PurePosixPath(file.name), file)
                yield from self._used(found, _TOP, f"{overrides}/{file.name}")
        for folder, game in edition.games.items():
            with suppress(RulewrightError):
                hints = game.layout.entries() if game.layout else {}
                named = [hints[key].text() for key in ("style", "cover") if key in hints]
                yield from self._used(named, PurePosixPath(folder, "rules.yaml"))

    def _in_page(self, path: PurePosixPath, content: bytes | Path) -> list[str]:
        """Kept between builds, since reading every page's HTML is slow."""
        figures = self._edition.fences.cache
        key, known = digest("addresses", figures.basis, content), figures.caches["site"]
        found: list[str] | None = known.get(key)
        if found is None:
            known.put(key, found := [*dict.fromkeys(_find(path, content, comments=False))])
        return found

    def hidden_roots(self, staged: Files) -> Iterator[tuple[PurePosixPath, str]]:
        content, counted = self._edition.content, self._names.counted
        for path, file in content.page_files.items():
            shown = mentions.HTML_COMMENT.sub("", _text(staged.get(str(path), b"")))
            yield from self._named(counted(_source_text(file)) - counted(shown), path)
        campaigns = content.campaign_files.values()
        old_rules = dict.fromkeys(file for each in campaigns for file in old_rules_files(each))
        for file in (*content.rules_files.values(), *campaigns, *old_rules):
            yield from self._named(counted(_source_text(file)), content.path_of(file))
        yield from self._hidden_by_catalogues()
        for path, file in self.files.items():
            in_comments = {*_addresses(path, file, comments=True)} - {*_addresses(path, file)}
            yield from self._named(counted("\n".join(sorted(in_comments))), path)

    def _hidden_by_catalogues(self) -> Iterator[tuple[PurePosixPath, str]]:
        """A secret entry may name its picture, and a CSV file may be saved from a workbook."""
        content = self._edition.content
        for game in self._edition.games.values():
            for source in game.sources[1:] if game.catalogues else ():
                path = PurePosixPath(
                    os.path.relpath(source.path, content.folder).replace(os.sep, "/")
                )
                yield from self._named(self._names.counted(source.text), path)
        sheets = [path for path in self.files if path.suffix.lower() in _SHEETS]
        for held in content.catalogue_files:
            yield from ((path, str(held)) for path in sheets if is_copy_of(path, held))

    def _used(
        self, addresses: Iterable[str], origin: PurePosixPath, user: str = ""
    ) -> Iterator[tuple[PurePosixPath, str]]:
        for address in addresses:
            target = (
                len(address) < 1000 and self._names.counted(f"/{address}") and own_target(address)
            )
            if target and (path := self._edition.targets.find(target, origin)[0]):
                yield path, user or str(origin)

    def _named(
        self, names: Iterable[str], user: PurePosixPath
    ) -> Iterator[tuple[PurePosixPath, str]]:
        paths = (path for name in names for path in self._names.paths[name])
        return ((path, str(user)) for path in paths if path != user)
